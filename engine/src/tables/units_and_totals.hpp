// Detects spreadsheet rows that are not objects: a units row and a totals row. If `is_expected`,
// the options or the saved scales say that the table has such a row, and weaker evidence suffices.
#pragma once

#include <string_view>

#include "tables/raw_table.hpp"

namespace entail {

/// Returns whether the first row of `table` has only unit symbols such as `cm` above numeric
/// columns. If `is_expected`, any text is a unit.
bool has_units_row(const RawTable& table, std::span<const std::string> missing_markers,
                   bool is_expected);

/// Returns whether the last row of `table` has a total label or an empty name, and otherwise only
/// column sums and means. If `is_expected`, the label suffices.
bool has_totals_row(const RawTable& table, bool is_expected);

/// Returns whether `text` is a label such as `Total` or `Sum:`.
bool is_total_label(std::string_view text);

}  // namespace entail
