// Concatenates the rows of tables that have the same columns.

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "tables/raw_table.hpp"

namespace entail {
namespace {

/// Appends the cells of `column` to `output`, with their raw values if `uses_raw_values`.
void append_cells(RawColumn& output, const Column& column, bool uses_raw_values) {
  const bool is_raw = uses_raw_values && !column.raw_values.empty();
  std::vector<Column::Cell> indices;
  for (const std::string& value : is_raw ? column.raw_values : column.values) {
    indices.push_back(output.dictionary.add_name(value));
  }
  for (const Column::Cell cell : is_raw ? column.raw_cells : column.cells) {
    output.cells.push_back(cell == Column::kMissing ? cell : indices[cell]);
  }
  output.is_declared = output.is_declared && column.is_declared;
}

bool is_text(const Column& column) {
  return column.numbers.empty() && !column.values.empty();
}

/// Copies the raw values from `tables` to `combined`, which was built from normalized values. If
/// the column is text in any table, its raw values become its values.
void restore_raw_values(Column& combined, std::span<const Table> tables) {
  bool has_text = is_text(combined);
  bool has_raw_values = false;
  for (const Table& table : tables) {
    const Column& part = table.get_column(combined.name);
    has_text = has_text || is_text(part);
    has_raw_values = has_raw_values || !part.raw_values.empty();
  }
  if (has_raw_values) {
    RawColumn raw;
    for (const Table& table : tables) append_cells(raw, table.get_column(combined.name), true);
    combined.raw_values = raw.dictionary.get_names();
    combined.raw_cells = std::move(raw.cells);
  }
  const bool is_raw_text = is_text(combined) && !has_raw_values;
  if (has_text && !is_raw_text && combined.kind != Column::Kind::yes_no) {
    combined = to_raw_text_column(combined);
  }
}

/// Throws `FileError` if `checked` lacks a column of `reference`.
void validate_columns(const Table& checked, const Table& reference) {
  for (const Column& column : reference.columns) {
    if (std::ranges::contains(checked.columns, column.name, &Column::name)) continue;
    throw FileError(DiagnosticCode::column_mismatch, {checked.file},
                    fmt::format("cannot combine the tables: column \"{}\" of '{}' is missing",
                                truncate_text(column.name), reference.file));
  }
}

}  // namespace

Table concatenate_tables(std::span<const Table> tables, const TableOptions& options) {
  if (tables.empty()) {
    throw std::invalid_argument("concatenate_tables: tables.size() is 0, expected at least 1");
  }
  const Table& first = tables.front();
  Table result{.layout = first.layout};
  std::vector<RawColumn> columns(first.columns.size(), {.is_declared = true});
  for (const Column& column : first.columns) {
    result.columns.push_back({column.name, column.position});
  }
  for (const Table& table : tables) {
    validate_columns(table, first);
    validate_columns(first, table);
    if (!result.layout.date_order) result.layout.date_order = table.layout.date_order;
    if (result.layout.skipped_rows && table.layout.skipped_rows) {
      result.layout.skipped_rows->has_units |= table.layout.skipped_rows->has_units;
      result.layout.skipped_rows->has_totals |= table.layout.skipped_rows->has_totals;
    }
    result.file += (&table == &first ? "" : ", ") + table.file;
    for (const std::string& name : table.objects) {
      result.objects.push_back(
          table.layout.name_column ? name : std::to_string(result.objects.size() + 1));
    }
    for (std::size_t index = 0; index < columns.size(); ++index) {
      append_cells(columns[index], table.get_column(result.columns[index].name), false);
    }
  }
  result.line_numbers.resize(result.objects.size());
  // Types are inferred again: a column may have only 0 and 1 in one table, and 2 in another.
  infer_column_types(result, std::move(columns),
                     {.decimal_mark = '.',
                      .missing_markers = {},
                      .reference_layout = options.reference_layout,
                      .scale_choices = options.scale_choices},
                     ',');
  for (Column& column : result.columns) restore_raw_values(column, tables);
  return result;
}

}  // namespace entail
