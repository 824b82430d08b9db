#include "formats/results/data_rows.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "formats/results/data_check_parts.hpp"
#include "support/csv_cell.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

/// Quotes `text` if it is ambiguous in a list of cells, or has a control character.
std::string quote_cell_if_needed(const std::string& text) {
  std::string quoted = quote_string(truncate_text(text));
  const bool is_plain =
      quoted.size() == text.size() + 2 && !text.empty() && text != "?" && !text.contains(',');
  return is_plain ? text : quoted;
}

}  // namespace

const std::string* find_cell_text(const Column& column, std::size_t row) {
  if (column.is_missing(row)) return nullptr;
  const bool has_raw_text = !column.raw_cells.empty() && column.raw_cells[row] != Column::kMissing;
  return has_raw_text ? &column.raw_values[column.raw_cells[row]] : &column.get_text(row);
}

std::vector<const Column*> find_columns(const Table& table, const std::vector<std::string>& names) {
  std::vector<const Column*> columns;
  for (const std::string& name : names) {
    const auto column = std::ranges::find(table.columns, name, &Column::name);
    if (column != table.columns.end()) columns.push_back(&*column);
  }
  return columns;
}

std::size_t get_data_line(const Table& table, std::size_t row) {
  return row < table.line_numbers.size() ? table.line_numbers[row] : 0;
}

std::string format_cells(const Table& table, std::size_t row,
                         const std::vector<std::string>& columns) {
  std::string text;
  for (const Column* column : find_columns(table, columns)) {
    const std::string* cell = find_cell_text(*column, row);
    text += fmt::format("{}{}={}", text.empty() ? "" : ", ", quote_cell_if_needed(column->name),
                        cell != nullptr ? quote_cell_if_needed(*cell) : "?");
  }
  return text;
}

SourceLocation describe_row(const Table& table, std::size_t row,
                            const std::vector<std::string>& columns) {
  const std::string cells = format_cells(table, row, columns);
  return {table.file, get_data_line(table, row),
          fmt::format("row {}{}{}", quote_string(table.objects[row]), cells.empty() ? "" : ": ",
                      cells)};
}

void write_row_lines(std::ostream& out, const Table& table, std::span<const std::size_t> rows,
                     std::size_t row_count, const std::vector<std::string>& columns,
                     std::size_t max_count) {
  const std::size_t listed_count = std::min(max_count, rows.size());
  for (const std::size_t row : rows.first(listed_count)) {
    out << "  " << to_string(describe_row(table, row, columns)) << '\n';
  }
  if (listed_count < row_count) {
    out << fmt::format("  ... and {}\n", format_count(row_count - listed_count, "more row"));
  }
}

void write_row_members(JsonWriter& json, const Table& table, std::size_t row,
                       const std::vector<std::string>& columns) {
  json.write_key("object").write_string(table.objects[row]);
  const std::size_t line = get_data_line(table, row);
  json.write_key("data_line").write_raw_value(line > 0 ? std::to_string(line) : "null");
  json.write_key("cells").write_object([&] {
    for (const Column* column : find_columns(table, columns)) {
      const std::string key = quote_string(column->name);
      const std::string* cell = find_cell_text(*column, row);
      json.write_key(std::string_view(key).substr(1, key.size() - 2))
          .write_raw_value(cell != nullptr ? quote_string(*cell) : "null");
    }
  });
}

void append_row_identity(std::string& text, const Table& table, std::size_t row) {
  if (const std::size_t line = get_data_line(table, row); line > 0) text += std::to_string(line);
  append_csv_cell(text += ',', table.objects[row]);
}

std::string format_confidence_value(const SupportCounts& counts, const char* fallback) {
  if (counts.premise_support == 0) return fallback;
  return fmt::format(
      "{:.6g}", static_cast<double>(counts.support) / static_cast<double>(counts.premise_support));
}

std::string format_row_share(std::size_t part, std::size_t total) {
  if (total == 0) return "0 of 0";
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(total);
  return fmt::format("{} of {} ({:.1f}%)", part, total,
                     part < total ? std::min(percent, 99.9) : percent);
}

}  // namespace entail
