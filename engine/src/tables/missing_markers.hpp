#pragma once

#include <span>
#include <vector>

#include "tables/parsed_column.hpp"

namespace entail {

/// Decides for each default missing marker in a column whether it is a value, as `NA` is among `EU`
/// and `SA`, and if so adds it to the texts in `parsed_columns`. Returns notes on both readings.
std::vector<Diagnostic> resolve_missing_markers(const Table& table,
                                                std::span<const RawColumn> raw_columns,
                                                std::span<ParsedColumn> parsed_columns,
                                                const TableOptions& options);

}  // namespace entail
