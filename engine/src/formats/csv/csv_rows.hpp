// Splits delimited text into rows and cells, using libcsv.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "entail/formats/data_file.hpp"
#include "entail/support/text.hpp"

namespace entail {

struct CsvRow {
  std::span<const std::string_view> cells;  ///< Trimmed. Valid only during the callback.
  std::size_t line = 0;                     ///< The line number at which the row starts.
};

/// Returns false to stop reading.
using RowVisitor = std::function<bool(const CsvRow&)>;
/// Passes the rows of a file to a visitor, from the first row on every call.
using RowSource = std::function<void(const RowVisitor&)>;

struct CsvDialect {
  char separator = ',';
  std::size_t column_count = 0;  ///< The most frequent cell count in the sampled rows.
  std::size_t skipped_line_count = 0;
  bool keeps_empty_rows = false;  ///< Whether a row that has only separators is visited.
  /// If set, returns the part to parse of each line that starts a row. An empty part is skipped.
  std::function<std::string_view(std::string_view)> filter_line = {};
};

/// Returns the separator that a first line such as `sep=;` declares, as Excel writes it.
std::optional<char> find_declared_separator(std::string_view content);

/// Returns the dialect of `text`. Uses `options.separator` if it is set, and otherwise the
/// separator that gives the most consistent cell count in the first rows.
CsvDialect detect_dialect(const Text& text, const TableOptions& options);

/// Calls `visit_row` for each row of `text` with a non-empty cell, until it returns false. Throws
/// `FileError` for a misplaced or unclosed quote.
void read_csv_rows(const Text& text, const CsvDialect& dialect, const RowVisitor& visit_row);

}  // namespace entail
