// Tables with one row per object and item: pair lists, and long tables with further columns.
#pragma once

#include <cstdint>

#include "formats/csv/csv_rows.hpp"
#include "formats/data_readers.hpp"

namespace entail {

/// Returns whether the first pair of `read_rows` names the columns.
bool has_pair_header(const RowSource& read_rows);

enum class PairEvidence : std::uint8_t {
  none,
  repeated_objects,  ///< There are two columns, and the first has duplicates.
  decisive,
};

/// Returns what the header and the cells of `table` say for reading it as a pair list.
PairEvidence find_pair_evidence(const RawTable& table);

/// Adds a note to `table` if two of its columns are named like those of a long table.
void add_long_table_note(RawTable& table);

/// Returns the context of a table with two columns. The first has the objects, unless the header
/// shows the reverse.
DataSource convert_pair_list(RawTable table, const TableOptions& options);

/// Returns the context of the columns `options.object_column` and `options.item_column`.
DataSource convert_long_table(RawTable table, const TableOptions& options);

}  // namespace entail
