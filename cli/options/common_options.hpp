// The options that several commands share.
#pragma once

#include <span>

#include "entail/model/names.hpp"
#include "entail/pruning/prune.hpp"
#include "options/option_set.hpp"
#include "options/run_options.hpp"
#include "workflows/concept_listing.hpp"

namespace entail::cli {

inline constexpr const char* kKnowledgeHelp =
    "Rule files, feature models (.uvl, .xml), DIMACS (.cnf), constraint contexts (.cxt) or saved "
    "results (.json), or -";

/// Parses `text` as a count or a percentage of the objects. Throws `InvalidValueError`.
MinSupport parse_object_count(const std::string& text);

/// Returns each of `formats` with its keyword.
Choices<FileFormat> make_format_choices(std::span<const FileFormat> formats);

/// Adds `--output`, `--verbose`, and `--format` with the choices `formats`.
void add_output_options(OptionSet& options, WorkflowRequest& request,
                        std::span<const FileFormat> formats);

/// Adds `--threads`, `--timeout`, `--quiet` and `--log`.
void add_run_options(OptionSet& options, RunOptions& run_options);

void add_knowledge_option(OptionSet& options, Paths& paths);

void add_min_support_option(OptionSet& options, MinSupport& min_support, const std::string& help);

/// Adds a repeatable option `name` that appends comma-separated names to `target`.
void add_names_option(OptionSet& options, const std::string& name, Names& target,
                      const std::string& help);
void add_names_option(OptionSet& options, const std::string& name, std::optional<Names>& target,
                      const std::string& help);

/// Adds `--single-pass`, `--prefer`, `--shorten` and `--check`. `default_preference` is the keyword
/// for `PruningPreference::earlier`.
void add_pruning_options(OptionSet& options, PruneOptions& pruning, bool& verifies_result,
                         const std::string& default_preference);

/// Adds `--count`, `--intents` and `--max-concepts`.
void add_listing_options(OptionSet& options, ConceptListing& listing);

}  // namespace entail::cli
