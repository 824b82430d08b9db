#include "tables/name_inference.hpp"

#include <algorithm>
#include <cmath>

#include "entail/support/text.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"
#include "tables/column_names.hpp"
#include "tables/date_inference.hpp"
#include "tables/set_inference.hpp"

namespace entail {
namespace {

constexpr std::size_t kLabelSampleRows = 20;

/// Returns the first number if `column` has at least 3 consecutive integers and nothing else.
std::optional<std::size_t> find_first_row_number(const RawColumn& column) {
  if (column.cells.size() < 3) return std::nullopt;
  const std::size_t first = parse_count(column.get_text(0)).value_or(0);
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (parse_count(column.get_text(row)) != first + row) return std::nullopt;
  }
  return first;
}

/// Returns whether `text` is not empty, a number, a date, an interval or a set.
bool is_label(std::string_view text) {
  const bool is_interval = text.starts_with('[') || text.contains("..");
  return !text.empty() && !is_number_like(text) && !is_date_like(text) && !is_interval &&
         !text.starts_with('{');
}

/// Returns whether `text` is a number that is no integer under either decimal mark.
bool is_fraction(std::string_view text) {
  bool is_number = false;
  for (const char decimal_mark : {'.', ','}) {
    const std::optional<Quantity> quantity = parse_quantity(text, decimal_mark);
    if (quantity && quantity->number == std::floor(quantity->number)) return false;
    is_number = is_number || quantity;
  }
  return is_number;
}

/// Returns whether most cells in a sample of `column` satisfy `predicate`.
bool has_mostly_matching_cells(const RawColumn& column, const auto& predicate) {
  const std::size_t sample_size = std::min(column.cells.size(), kLabelSampleRows);
  std::size_t match_count = 0;
  for (std::size_t row = 0; row < sample_size; ++row) {
    if (predicate(column.get_text(row))) ++match_count;
  }
  return 2 * match_count > sample_size;
}

bool has_mostly_unique_cells(const RawColumn& column) {
  // The dictionary size is an upper bound that avoids a pass over most columns.
  if (2 * column.dictionary.size() < column.cells.size()) return false;
  std::vector<std::size_t> frequencies = column.compute_frequencies();
  if (const std::optional<Attribute> blank = column.dictionary.find_attribute("")) {
    frequencies[*blank] = std::min(frequencies[*blank], 1UZ);
  }
  return is_mostly_unique(frequencies, column.cells.size());
}

/// Returns the evidence that `column` has the object names, or the empty text if it is not
/// decisive.
std::string_view find_cell_evidence(const RawColumn& column, bool is_first) {
  if (!has_mostly_unique_cells(column)) return {};
  const std::size_t row_count = column.cells.size();
  const ColumnRole role = classify_column_name(column.name);
  if ((role == ColumnRole::identifier || (role == ColumnRole::code && is_first)) &&
      !has_mostly_matching_cells(column, is_fraction)) {
    return "its header is that of an identifier, and its cells are unique";
  }
  // Under another header, consecutive numbers may be measurements, such as doses or days.
  if (const std::optional<std::size_t> first = find_first_row_number(column);
      first && is_first &&
      (role == ColumnRole::entity ||
       (column.name.empty() && *first <= 1 && row_count >= kMinIdentifierRows))) {
    return "it numbers the rows";
  }
  const auto is_name = [&](std::string_view text) {
    return is_label(text) && (row_count > 2 || !parse_boolean(text));
  };
  if (((is_first && !column.is_declared) || row_count >= kMinIdentifierRows) &&
      role != ColumnRole::version && has_mostly_matching_cells(column, is_name) &&
      detect_item_separator(column.dictionary.get_names()) == 0) {
    return "its cells are unique text";
  }
  return {};
}

/// Like `find_cell_evidence`, by the rules of version 0.3.0.
std::string_view find_legacy_cell_evidence(const RawColumn& column, bool is_first) {
  const std::size_t row_count = column.cells.size();
  if (row_count == 0 || 10 * column.count_distinct_values() < 9 * row_count) return {};
  const std::string name = to_lower_case(column.name);
  const auto is_name = [&](std::string_view text) {
    return (is_label(text) || is_date_like(text)) && (row_count > 2 || !parse_boolean(text));
  };
  const bool has_names =
      name == "id" || name == "name" || name == "#" || name == "index" || name.ends_with("_id") ||
      name.ends_with(" id") || column.name.ends_with("ID") || column.name.ends_with("Id") ||
      (is_first && find_first_row_number(column).value_or(2) <= 1) ||
      ((is_first || row_count >= kMinIdentifierRows) && has_mostly_matching_cells(column, is_name));
  return has_names ? "version 0.3.0 selected it" : "";
}

/// Values that recur under an empty corner cell are data, unless the table is a cross table.
bool has_name_header(const RawTable& table, std::size_t index, const TableOptions& options) {
  const RawColumn& column = table.columns[index];
  if (!table.has_header) return false;
  if (!column.name.empty()) return column.is_string && column.name.starts_with("name");
  const auto has_booleans = [](const RawColumn& other) {
    return has_mostly_matching_cells(
        other, [](std::string_view text) { return text.empty() || parse_boolean(text); });
  };
  return options.uses_legacy_inference ||
         2 * column.count_distinct_values() >= column.cells.size() ||
         std::ranges::all_of(std::span(table.columns).subspan(index + 1), has_booleans);
}

}  // namespace

std::string_view find_name_evidence(const RawTable& table, std::size_t index, bool is_first,
                                    const TableOptions& options) {
  if (is_first && has_name_header(table, index, options))
    return "it is first, and has no header of its own";
  return options.uses_legacy_inference ? find_legacy_cell_evidence(table.columns[index], is_first)
                                       : find_cell_evidence(table.columns[index], is_first);
}

}  // namespace entail
