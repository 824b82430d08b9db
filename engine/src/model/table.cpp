#include "entail/model/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "entail/model/vocabulary.hpp"
#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/scanning.hpp"

namespace entail {

bool Column::has_missing_values() const {
  return std::ranges::contains(cells, kMissing);
}

std::vector<std::size_t> Column::compute_frequencies() const {
  return count_cells(cells, values.size());
}

std::vector<std::size_t> Column::count_cells(std::span<const Cell> indices,
                                             std::size_t value_count) {
  std::vector<std::size_t> counts(value_count);
  for (const Cell cell : indices) {
    if (cell != kMissing) ++counts[cell];
  }
  return counts;
}

std::vector<std::string_view> split_set_items(std::string_view text, char separator) {
  const auto strip_delimiters = [](std::string_view& part, char opening, char closing) {
    const bool is_enclosed =
        part.size() >= 2 && part.starts_with(opening) && part.find(closing, 1) == part.size() - 1;
    if (is_enclosed) part = part.substr(1, part.size() - 2);
    return is_enclosed;
  };
  const bool is_literal = strip_delimiters(text, '{', '}') || strip_delimiters(text, '[', ']');
  std::vector<std::string_view> items = split_fields(text, {&separator, 1});
  for (std::string_view& item : items) {
    if (is_literal && !strip_delimiters(item, '"', '"')) strip_delimiters(item, '\'', '\'');
  }
  std::erase(items, std::string_view());
  return items;
}

const Column* Table::find_column(std::string_view name) const {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) {
    found = std::ranges::find(columns, parse_count(name).value_or(SIZE_MAX), &Column::position);
  }
  return found == columns.end() ? nullptr : &*found;
}

const Column& Table::get_column(std::string_view name) const {
  if (const Column* found = find_column(name)) return *found;
  if (layout.name_column == name) {
    throw FileError(DiagnosticCode::unknown_column, {file},
                    fmt::format("column \"{}\" is not a data column: it has the object names",
                                truncate_text(name)),
                    Hint("use {} to read it as data", {{"no_names"}}));
  }
  Vocabulary names;
  for (const Column& column : columns) names.add_name(column.name);
  throw FileError(DiagnosticCode::unknown_column, {file},
                  names.format_unknown_name(name, "column"));
}

}  // namespace entail
