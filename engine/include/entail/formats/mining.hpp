// Reads data for `find_association_rules`, and writes its results.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include "entail/association_rules/mining.hpp"
#include "entail/formats/data_file.hpp"

namespace [[gnu::visibility("default")]] entail {

struct MiningDataOptions {
  /// See `MiningData::targets`. A threshold such as `age>40` may also be a target.
  std::vector<std::string> targets = {};
  DataOptions data = {};
  bool expects_errors = false;  ///< Text among numbers makes a column nominal, and is no error.
};

/// Like `read_data`, but keeps baskets sparse, and has other default scales: both values of a
/// yes/no column, unless all columns are yes/no, and thresholds in both directions for numbers and
/// dates. Those are the cuts that best separate the targets, or else quantiles.
MiningData read_mining_data(const std::filesystem::path& path,
                            const MiningDataOptions& options = {});

/// Writes one rule per line with its counts. The text is marked as approximate and has the scales,
/// so that it can be checked against later data.
void write_text(std::ostream& out, const MiningResult& result);
/// Writes the same content as `write_text`, with each rule's p-value.
void write_json(std::ostream& out, const MiningResult& result);
/// Writes one row per rule, without the scales.
void write_csv(std::ostream& out, const MiningResult& result);
/// Writes a page with the rules that were mined from `data`, and samples of their objects.
/// `subject` names the data.
void write_html(std::ostream& out, const MiningResult& result, const MiningData& data,
                std::string_view subject);

struct StreamSummary {
  std::size_t rule_count = 0;
  bool complete = true;
};

/// Writes each rule of `data` within the thresholds of `options` as soon as it is found, in an
/// order that depends only on `data`. `format` is `text`, `json` or `csv`. Requires `options.all`
/// and no `top`. If cancelled, the output is still well formed. Throws like
/// `find_association_rules`.
StreamSummary write_all_rules(std::ostream& out, FileFormat format, const MiningData& data,
                              const MiningOptions& options = {.all = true},
                              const Control& control = {});

void write_text(std::ostream& out, const CellExceptions& exceptions);
void write_json(std::ostream& out, const CellExceptions& exceptions);
void write_csv(std::ostream& out, const CellExceptions& exceptions);
void write_html(std::ostream& out, const CellExceptions& exceptions, const MiningData& data,
                std::string_view subject);

}  // namespace entail
