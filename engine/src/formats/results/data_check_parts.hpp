// The parts of a `DataReport` that the writers of a validation report embed.
#pragma once

#include <string>

#include "entail/validation/data_check.hpp"
#include "formats/json/json_writer.hpp"

namespace entail {

/// Writes the top-level members `passed`, `rows`, `violating_rows`, `max_violations`,
/// `violation_counts`, `violations`, `undetermined` and `rules`.
void write_json_members(JsonWriter& json, const DataReport& report);

/// Returns the file and the line of `row`, with its name and its cells in `columns` as the text.
SourceLocation describe_row(const Table& table, std::size_t row,
                            const std::vector<std::string>& columns);

/// Returns the saved and the current confidence of `comparison`, with their counts.
std::string format_comparison(const RuleComparison& comparison);

}  // namespace entail
