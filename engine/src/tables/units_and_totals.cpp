#include "tables/units_and_totals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

/// Returns the number in `text`, 1 for a yes value, and 0 for other text.
double parse_summand(std::string_view text, char decimal_mark) {
  if (const auto quantity = parse_quantity(text, decimal_mark)) return quantity->number;
  return parse_boolean(text).value_or(false) ? 1 : 0;
}

/// How the last cell of a column relates to the cells above it.
struct ColumnTotal {
  bool is_sum = false;
  bool is_mean = false;
  std::size_t term_count = 0;  ///< The non-zero cells above it.
};

ColumnTotal compute_column_total(const RawColumn& column) {
  constexpr double kSumTolerance = 1e-9;
  constexpr double kMeanTolerance = 0.01;  // Means are rounded.
  const std::size_t last = column.cells.size() - 1;
  ColumnTotal result;
  for (const char decimal_mark : {'.', ','}) {
    double sum = 0;
    double value_count = 0;
    std::size_t term_count = 0;
    for (std::size_t row = 0; row < last; ++row) {
      const double value = parse_summand(column.get_text(row), decimal_mark);
      sum += value;
      value_count += column.get_text(row).empty() ? 0 : 1;
      term_count += value == 0 ? 0 : 1;
    }
    const std::optional<Quantity> total = parse_quantity(column.get_text(last), decimal_mark);
    if (!total) continue;
    const double magnitude = std::abs(total->number);
    if (std::abs(total->number - sum) <= kSumTolerance * magnitude) {
      return {.is_sum = true, .term_count = term_count};
    }
    result.is_mean = result.is_mean || std::abs((total->number * value_count) - sum) <=
                                           kMeanTolerance * magnitude * value_count;
  }
  return result;
}

/// Returns whether the last cells of `columns` are sums, or means if `allows_means`. One sum of two
/// terms may be a coincidence, unless `has_further_evidence`.
bool has_column_totals(const std::vector<const RawColumn*>& columns, bool allows_means,
                       bool has_further_evidence) {
  std::size_t term_count = 0;
  for (const RawColumn* column : columns) {
    const ColumnTotal total = compute_column_total(*column);
    if (!total.is_sum && !(allows_means && total.is_mean)) return false;
    // A sum of one term is only a repeated value.
    if (total.term_count >= 2) term_count += total.term_count;
  }
  return term_count >= (has_further_evidence ? 2U : 3U);
}

bool is_unit_symbol(std::string_view word) {
  constexpr std::string_view kPrefixed = "m g s l L t A V W Wh J N Pa Hz B bit mol bar cal eV Ω U";
  constexpr std::string_view kPlain =
      "% ‰ $ € £ ¥ ° °C °F K h hr hrs min sec d day days week weeks month months y yr year years "
      "in ft yd mi lb lbs oz gal ha mph rpm bpm ppm ppb psi dB mmHg deg rad px pcs IU EUR USD GBP "
      "CHF JPY";
  const auto is_listed = [](std::string_view symbol, std::string_view list) {
    return std::ranges::contains(split_fields(list, " "), symbol);
  };
  if (is_listed(word, kPlain) || is_listed(word, kPrefixed)) return true;
  return std::ranges::any_of(split_fields("n µ μ u m c d h k K M G T", " "), [&](auto prefix) {
    return word.starts_with(prefix) && is_listed(word.substr(prefix.size()), kPrefixed);
  });
}

/// Returns whether `text` is in brackets, or consists of unit symbols, as `kg/m^2` does.
bool is_unit(std::string_view text) {
  if ((text.starts_with('(') && text.ends_with(')')) ||
      (text.starts_with('[') && text.ends_with(']'))) {
    return true;
  }
  std::string words(text);
  for (const std::string_view symbol : {"/", "*", "·", "^", "-", "1", "2", "3", "²", "³"}) {
    boost::replace_all(words, symbol, " ");
  }
  std::vector<std::string_view> symbols = split_fields(words, " ");
  std::erase(symbols, std::string_view());
  return !symbols.empty() && std::ranges::all_of(symbols, is_unit_symbol);
}

/// Returns whether `text` labels a units row, or stands in it for a column without a unit.
bool is_unit_placeholder(std::string_view text) {
  constexpr std::array kPlaceholders = {"-", "–", "[-]", "(-)", "unit", "units"};
  return std::ranges::contains(kPlaceholders, to_lower_case(text));
}

bool has_unique_names(const RawColumn& column) {
  return column.count_distinct_values() == column.cells.size() &&
         !is_number_like(column.get_text(0));
}

bool has_only_booleans(const RawColumn& column) {
  for (std::size_t row = 0; row < column.cells.size(); ++row) {
    if (!column.get_text(row).empty() && !parse_boolean(column.get_text(row))) return false;
  }
  return true;
}

}  // namespace

bool has_units_row(const RawTable& table, std::span<const std::string> missing_markers,
                   bool is_expected) {
  bool has_unit = false;
  for (const RawColumn& column : table.columns) {
    if (column.cells.empty() || is_missing_marker(column.get_text(0), missing_markers)) continue;
    const std::string_view text = column.get_text(0);
    if (is_unit_placeholder(text)) continue;
    if (is_number_like(text) || (!is_expected && !is_unit(text))) return false;
    std::size_t number_count = 0;
    for (std::size_t row = 1; row < column.cells.size(); ++row) {
      if (is_missing_marker(column.get_text(row), missing_markers)) continue;
      if (!is_number_like(column.get_text(row))) return false;
      ++number_count;
    }
    // `y` or `t` above a column of 0 and 1 is a value, not a unit.
    if (number_count < (is_expected ? 1U : 2U) || has_only_booleans(column)) return false;
    // A capital letter may be a grade or a playing card.
    has_unit = has_unit || is_expected || text.size() > 1 || to_lower_case(text) == text;
  }
  return has_unit;
}

bool has_totals_row(const RawTable& table, bool is_expected) {
  if (table.line_numbers.size() < (is_expected ? 2 : 3)) return false;
  const std::size_t last = table.line_numbers.size() - 1;
  std::vector<const RawColumn*> numeric_columns;
  bool has_label = false;
  bool has_empty_name = false;
  bool has_empty_cell = false;
  for (const RawColumn& column : table.columns) {
    const std::string_view text = column.get_text(last);
    if (is_number_like(text)) {
      numeric_columns.push_back(&column);
    } else if (text.empty()) {
      has_empty_name = has_empty_name || has_unique_names(column);
      has_empty_cell = has_empty_cell || std::ranges::count(column.cells, column.cells[last]) == 1;
    } else if (!is_total_label(text) || std::exchange(has_label, true) ||
               std::ranges::count(column.cells, column.cells[last]) > 1) {
      return false;
    }
  }
  if (has_label) return is_expected || has_column_totals(numeric_columns, true, has_empty_cell);
  return has_empty_name && has_column_totals(numeric_columns, false, is_expected);
}

bool is_total_label(std::string_view text) {
  constexpr std::array kLabels = {"total", "totals", "grand total", "sum",
                                  "summe", "gesamt", "totale",      "totaal"};
  if (text.ends_with(':')) text.remove_suffix(1);
  return std::ranges::contains(kLabels, to_lower_case(text));
}

}  // namespace entail
