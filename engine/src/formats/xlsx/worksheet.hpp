#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "entail/support/text.hpp"
#include "formats/xlsx/number_format.hpp"
#include "tables/raw_table.hpp"

namespace entail {

/// What the cells of all sheets refer to.
struct Workbook {
  std::string file;
  std::size_t archive_size = 0;
  std::vector<std::string> shared_strings = {};
  std::vector<NumberFormat> number_formats = {};  ///< Indexed by cell style.
  bool uses_1904_epoch = false;
};

enum class SheetContent : std::uint8_t {
  empty,
  notes,  ///< At most one row has several cells.
  table,
};

/// Classifies `sheet` without parsing it. A damaged sheet is a `table`, so it is never skipped.
SheetContent classify_sheet(const Text& sheet);

/// Returns the non-empty rows of `sheet`, with their row numbers as line numbers. Uses the decimal
/// mark and the skipped line count of `options`. Throws `FileError`.
RawTable parse_worksheet(const Text& sheet, const Workbook& workbook, const TableOptions& options);

}  // namespace entail
