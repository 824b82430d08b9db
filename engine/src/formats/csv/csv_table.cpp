// Reads delimited text into a raw table.

#include <algorithm>
#include <utility>

#include "entail/support/errors.hpp"
#include "formats/csv/csv_rows.hpp"
#include "formats/data_readers.hpp"

namespace entail {
namespace {

/// Appends `row` to `table`, or to `short_rows` if it is too short and `table` has no row yet.
void append_csv_row(const CsvRow& row, RawTable& table, std::vector<ShortRow>& short_rows) {
  std::span<const std::string_view> cells = row.cells;
  const std::size_t column_count = table.columns.size();
  if (std::ranges::all_of(cells, &std::string_view::empty)) {
    if (cells.size() == column_count) table.empty_row_lines.push_back(row.line);
    return;
  }
  if (table.line_numbers.empty()) {
    while (cells.size() > column_count && cells.back().empty()) {
      cells = cells.first(cells.size() - 1);
    }
    if (cells.size() < column_count) {
      short_rows.push_back({{cells.begin(), cells.end()}, row.line});
      return;
    }
  }
  if (cells.size() != column_count) throw_row_length_error(table, row.line, cells.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    table.columns[index].append_cell(cells[index]);
  }
  table.line_numbers.push_back(row.line);
}

}  // namespace

RawTable parse_csv(const Text& text, const TableOptions& options) {
  CsvDialect dialect = detect_dialect(text, options);
  dialect.keeps_empty_rows = true;
  RawTable table{.file = text.name,
                 .columns = std::vector<RawColumn>(dialect.column_count),
                 .is_cross_table = options.format == FileFormat::cross,
                 .separator = dialect.separator};
  std::vector<ShortRow> short_rows;
  read_csv_rows(text, dialect, [&](const CsvRow& row) {
    append_csv_row(row, table, short_rows);
    return true;
  });
  if (table.line_numbers.empty()) {
    throw FileError(DiagnosticCode::empty_input, {table.file, 1}, "the file has no rows");
  }
  infer_row_roles(table, options, std::move(short_rows));
  return table;
}

}  // namespace entail
