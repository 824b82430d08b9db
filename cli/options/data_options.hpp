// The options of the commands that read data.
#pragma once

#include "options/option_set.hpp"
#include "workflows/data_input.hpp"

namespace entail::cli {

inline constexpr const char* kDataHelp =
    "A table (CSV, TSV, .xlsx, ARFF), baskets, or a context (.cxt, .cex, .json, .slf), or -";

/// Adds the options that control how a table is parsed.
void add_table_options(OptionSet& options, DataSettings& settings);

/// Adds the table options, and the options that select scales.
void add_data_options(OptionSet& options, DataSettings& settings);

/// Adds `--no-scale-knowledge`, for a command that uses the knowledge that the scales imply.
void add_scale_knowledge_option(OptionSet& options, DataSettings& settings);

}  // namespace entail::cli
