#include "tables/header_evidence.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "entail/model/table.hpp"
#include "entail/support/text.hpp"
#include "tables/cell_parser.hpp"
#include "tables/date_inference.hpp"
#include "tables/set_inference.hpp"

namespace entail {
namespace {

constexpr std::size_t kHeaderSampleRows = 50;
constexpr std::size_t kMinYear = 1800;
constexpr std::size_t kMaxYear = 2100;

bool is_boolean_text(std::string_view text) {
  return parse_boolean(text).has_value();
}

bool is_number_or_date(std::string_view text) {
  return is_number_like(text) || is_date_like(text);
}

bool is_year(std::string_view text) {
  const std::size_t number = parse_count(text).value_or(0);
  return number >= kMinYear && number <= kMaxYear;
}

/// Compares the cells of one row with a sample of the cells below them.
class HeaderCandidate {
 public:
  HeaderCandidate(const RawTable& table, std::size_t row, std::span<const std::string> markers)
      : table_(&table), row_(row), markers_(markers) {}

  void add_cell_evidence(const RawColumn& column, HeaderEvidence& evidence) const {
    const std::string_view text = column.get_text(row_);
    if (is_missing_marker(text, markers_)) {
      if (&column != &table_->columns.front() && count_values_below(column) > 0)
        ++evidence.missing_count;
      return;
    }
    const bool is_number = is_number_like(text);
    const bool is_date = is_date_like(text);
    const bool is_above_quantities = (!is_number && is_above(column, is_number_like)) ||
                                     (!is_date && is_above(column, is_date_like));
    if (!is_above_quantities &&
        (is_number || is_date || (text.size() > 1 && is_boolean_text(text)) ||
         is_repeated_below(column) || has_item_below(column))) {
      ++evidence.data_count;
      return;
    }
    ++evidence.unique_count;
    const bool has_other_type = is_above_quantities || is_above(column, is_boolean_text);
    if (has_other_type) ++evidence.type_mismatch_count;
    if (has_other_type || 2 * column.dictionary.size() <= column.cells.size() + 2) {
      ++evidence.mismatch_count;
    }
  }

  [[nodiscard]] bool has_empty_corner() const {
    const RawColumn& first = table_->columns.front();
    const auto is_above_booleans = [&](const RawColumn& column) {
      return is_above(column, is_boolean_text);
    };
    return first.get_text(row_).empty() &&
           table_->count_nonempty_cells(row_) + 1 == table_->columns.size() &&
           !is_repeated_below(first) &&
           (2 * first.dictionary.size() > first.cells.size() ||
            std::ranges::all_of(std::span(table_->columns).subspan(1), is_above_booleans));
  }

  /// Recognizes `name,1,2,3` above Booleans or text, also with dates in place of the numbers, and
  /// `country,2019,2020` above other numbers. Any further cell must be text that does not recur.
  [[nodiscard]] bool has_numeric_labels() const {
    const RawColumn& first = table_->columns.front();
    if (is_number_like(first.get_text(row_)) || is_repeated_below(first)) return false;
    const auto is_not_boolean = [](std::string_view cell) { return !is_boolean_text(cell); };
    const auto is_not_year = [](std::string_view cell) { return !is_year(cell); };
    std::set<std::string_view> labels;
    bool is_cross_table = true;
    bool has_years = true;
    bool is_above_text = true;
    for (const RawColumn& column : std::span(table_->columns).subspan(1)) {
      const std::string_view text = column.get_text(row_);
      if (!is_number_or_date(text)) {
        if (is_missing_marker(text, markers_) || is_repeated_below(column)) return false;
        continue;
      }
      if (!labels.insert(text).second) return false;
      is_cross_table = is_cross_table && count_below(column, is_not_boolean) == 0;
      has_years = has_years && is_year(text) && is_above(column, is_not_year);
      is_above_text = is_above_text && has_only_text_below(column);
    }
    return labels.size() > 1 && first.cells.size() > row_ + 2 &&
           (has_years ||
            ((is_cross_table || is_above_text) && !std::ranges::all_of(labels, is_boolean_text)));
  }

 private:
  /// Returns how many sampled cells of `column` have a value that satisfies `predicate`.
  [[nodiscard]] std::size_t count_below(const RawColumn& column, const auto& predicate) const {
    std::size_t count = 0;
    const std::size_t end = std::min(column.cells.size(), row_ + kHeaderSampleRows);
    for (std::size_t index = row_ + 1; index < end; ++index) {
      const std::string_view text = column.get_text(index);
      if (!is_missing_marker(text, markers_) && predicate(text)) ++count;
    }
    return count;
  }

  [[nodiscard]] std::size_t count_values_below(const RawColumn& column) const {
    return count_below(column, [](std::string_view) { return true; });
  }

  /// Returns whether `column` has sampled values, and 80% of them satisfy `predicate`.
  [[nodiscard]] bool is_above(const RawColumn& column, const auto& predicate) const {
    const std::size_t match_count = count_below(column, predicate);
    return match_count > 0 && 5 * match_count >= 4 * count_values_below(column);
  }

  [[nodiscard]] bool has_only_text_below(const RawColumn& column) const {
    return count_values_below(column) > 1 && count_below(column, is_number_or_date) == 0;
  }

  [[nodiscard]] bool is_repeated_below(const RawColumn& column) const {
    return std::ranges::contains(std::span(column.cells).subspan(row_ + 1), column.cells[row_]);
  }

  /// Returns whether the sampled cells of `column` are sets, and one of them shares an item with
  /// the candidate cell. A single letter is as likely to be a column name.
  [[nodiscard]] bool has_item_below(const RawColumn& column) const {
    const std::string_view text = column.get_text(row_);
    if (text.size() < 2) return false;
    std::vector<std::string> cells;
    const std::size_t end = std::min(column.cells.size(), row_ + kHeaderSampleRows);
    for (std::size_t index = row_ + 1; index < end; ++index) {
      cells.emplace_back(column.get_text(index));
    }
    const char separator = detect_item_separator(cells);
    if (separator == 0) return false;
    const std::vector<std::string_view> items = split_set_items(text, separator);
    const auto is_candidate_item = [&](std::string_view item) {
      return std::ranges::contains(items, item);
    };
    return std::ranges::any_of(cells, [&](const std::string& cell) {
      return std::ranges::any_of(split_set_items(cell, separator), is_candidate_item);
    });
  }

  const RawTable* table_;
  std::size_t row_;
  std::span<const std::string> markers_;
};

}  // namespace

HeaderEvidence collect_header_evidence(const RawTable& table, std::size_t row,
                                       std::span<const std::string> missing_markers) {
  const HeaderCandidate candidate(table, row, missing_markers);
  HeaderEvidence evidence{.has_empty_corner = candidate.has_empty_corner(),
                          .has_numeric_labels = candidate.has_numeric_labels()};
  for (const RawColumn& column : table.columns) candidate.add_cell_evidence(column, evidence);
  return evidence;
}

std::string to_string(const HeaderEvidence& evidence) {
  if (evidence.has_empty_corner) return "its first cell is empty, above names";
  if (evidence.has_numeric_labels) return "its numbers are unlike the cells below them";
  return fmt::format("{} with text that does not recur, {} unlike their columns, {} like data",
                     format_count(evidence.unique_count, "cell"), evidence.mismatch_count,
                     evidence.data_count);
}

}  // namespace entail
