// Reads the cells of delimited text or of a worksheet as baskets, as pairs or as a table.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/csv/csv_rows.hpp"
#include "formats/data_readers.hpp"

namespace entail {

struct CellGrid {
  std::string file;
  RowSource read_rows;
  RowSource read_baskets;  ///< Like `read_rows`, in the syntax of a basket file.
  /// Returns the rows below the title and the header. Called at most once, after the readers.
  std::function<RawTable(const TableOptions&)> parse_table;
  /// Converts a raw table that is not a list of pairs.
  DataSource (*convert_table)(RawTable, const TableOptions&) = nullptr;
  std::string_view text = {};  ///< The content of a text file, which may name its items.
};

/// Reads `grid` in `options.format`, or in the format that its cells indicate.
DataSource parse_grid(const CellGrid& grid, const TableOptions& options);

/// Returns a note on a detected format, with the `alternative` that overrides it.
Diagnostic make_format_note(std::string message, FileFormat alternative);

}  // namespace entail
