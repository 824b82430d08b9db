// In a table, the position of a cell has a meaning, so a value stays in its column and may recur in
// its row. In baskets, an item occurs at any position, once per row, and rows differ in length.

#include "formats/baskets/basket_layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include <fmt/core.h>

#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"
#include "tables/raw_table.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxBasketSampleCells = 4000;
constexpr std::size_t kMinBasketSampleRows = 30;

/// The letters of the column names that tools write above baskets, as in `Item 1`, `V1` and `0`.
constexpr auto kItemColumnStems = std::to_array<std::string_view>(
    {"item", "items", "product", "products", "article", "articles", "v", ""});

using SampledRow = std::vector<Attribute>;

/// Counts over the sampled baskets, without their header and their names.
struct BasketCounts {
  std::size_t cell_count = 0;
  std::size_t measurement_count = 0;     ///< Cells with a Boolean word, or a number like 2.5 or -1.
  std::size_t bit_count = 0;             ///< Cells with 0 or 1.
  std::size_t empty_cell_row_count = 0;  ///< Rows with an empty cell before an item.
  std::size_t duplicate_row_count = 0;   ///< Rows that have an item twice.
  std::size_t recurring_item_count = 0;
  std::size_t multi_position_item_count = 0;  ///< Items that occur at several positions.
};

class BasketSample {
 public:
  BasketSample(const RowSource& read_rows, const TableOptions& options) {
    std::size_t cell_count = 0;
    read_rows([&](const CsvRow& row) {
      SampledRow& cells = rows_.emplace_back();
      for (const std::string_view cell : row.cells) cells.push_back(texts_.add_name(cell));
      is_padded_ = is_padded_ && cells.size() == rows_.front().size();
      cell_count += cells.size();
      return cell_count < kMaxBasketSampleCells || rows_.size() < kMinBasketSampleRows;
    });
    frequencies_.resize(texts_.size());
    for (SampledRow& row : rows_) {
      while (!row.empty() && is_padding(texts_.get_name(row.back()), options)) row.pop_back();
      for (const Attribute cell : row) ++frequencies_[cell];
    }
    std::erase_if(rows_, [](const SampledRow& row) { return row.empty(); });
  }

  BasketAnalysis analyze_rows(const TableOptions& options) && {
    BasketAnalysis analysis{{.has_marker_padding = is_padded_}};
    BasketLayout& layout = analysis.layout;
    if (rows_.empty()) return analysis;
    if (options.has_header != false) {
      layout.header_row_count = std::max(count_header_rows(), options.has_header ? 1UZ : 0UZ);
    }
    rows_.erase(rows_.begin(),
                rows_.begin() + static_cast<std::ptrdiff_t>(layout.header_row_count));
    if (rows_.empty()) return analysis;
    if (options.name_column ? !options.name_column->empty() : has_basket_names()) {
      layout.first_cell_role = FirstCellRole::basket_name;
    } else if (has_item_counts()) {
      layout.first_cell_role = FirstCellRole::item_count;
    }
    const BasketCounts counts = count_cells(layout.first_cell_role == FirstCellRole::item ? 0 : 1);
    analysis.verdict = select_verdict(counts, layout.header_row_count > 0);
    analysis.evidence = fmt::format(
        "the first {} differ in length, and {} of their {} recurring items occur at "
        "several positions",
        format_count(rows_.size(), "row"), counts.multi_position_item_count,
        counts.recurring_item_count);
    return analysis;
  }

 private:
  [[nodiscard]] bool is_padding(std::string_view text, const TableOptions& options) const {
    return is_padded_ ? is_missing_marker(text, options.missing_markers) : text.empty();
  }

  /// Returns whether no text of `row` occurs anywhere else, which is typical of a header or title.
  [[nodiscard]] bool has_only_unique_cells(const SampledRow& row) const {
    return std::ranges::all_of(row, [&](Attribute cell) {
      return frequencies_[cell] == 1 || texts_.get_name(cell).empty();
    });
  }

  /// The first cell may name another column, as in `id,items`.
  [[nodiscard]] bool is_basket_header(const SampledRow& row) const {
    const std::string stem = get_letters(texts_.get_name(row.back()));
    if (!std::ranges::contains(kItemColumnStems, stem)) return false;
    for (std::size_t index = 1; index < row.size(); ++index) {
      if (get_letters(texts_.get_name(row[index])) != stem) return false;
    }
    if (stem.size() > 1) return has_only_unique_cells(row);
    // Short stems are valid items, so they need consecutive numbers above items of another form.
    const SampledRow& last = rows_.back();
    const std::string& text = texts_.get_name(row.back());
    const std::size_t number = parse_count(std::string_view(text).substr(stem.size())).value_or(0);
    return number > 0 && number <= row.size() && number + 2 >= row.size() &&
           !has_digit(texts_.get_name(last.back()));
  }

  [[nodiscard]] std::size_t count_header_rows() const {
    for (std::size_t index = 0; index + 1 < rows_.size(); ++index) {
      if (is_basket_header(rows_[index])) return index + 1;
      if (rows_[index].size() > 1 || !has_only_unique_cells(rows_[index])) break;
    }
    return 0;
  }

  /// Basket names are unique and have one form, such as `T100`, which no item has.
  [[nodiscard]] bool has_basket_names() const {
    const std::string stem = get_letters(texts_.get_name(rows_.front().front()));
    const auto has_name_form = [&](Attribute cell) {
      return has_digit(texts_.get_name(cell)) && get_letters(texts_.get_name(cell)) == stem;
    };
    const auto has_leading_name = [&](const SampledRow& row) {
      return has_name_form(row.front()) &&
             std::ranges::none_of(row | std::views::drop(1), has_name_form);
    };
    return rows_.size() > 2 && std::ranges::all_of(rows_, has_leading_name) &&
           has_unique_first_cells() && !has_item_counts();
  }

  [[nodiscard]] bool has_item_counts() const {
    return rows_.size() > 2 && std::ranges::all_of(rows_, [&](const SampledRow& row) {
             return parse_count(texts_.get_name(row.front())) == row.size() - 1 &&
                    !parse_count(texts_.get_name(row.back()));
           });
  }

  static bool is_measurement(std::string_view text) {
    // A single letter may be an item.
    return !parse_count(text) && (is_number_like(text) || (text.size() > 1 && parse_boolean(text)));
  }

  [[nodiscard]] BasketCounts count_cells(std::size_t first_position) const {
    struct Occurrences {
      std::size_t count = 0;
      std::size_t position = 0;
      const SampledRow* row = nullptr;
      bool has_several_positions = false;
    };
    BasketCounts counts;
    std::vector<Occurrences> items(texts_.size());
    for (const SampledRow& row : rows_) {
      bool has_empty_cell = false;
      bool has_duplicate = false;
      for (std::size_t position = first_position; position < row.size(); ++position) {
        if (texts_.get_name(row[position]).empty()) {
          has_empty_cell = true;
          continue;
        }
        Occurrences& item = items[row[position]];
        has_duplicate = has_duplicate || item.row == &row;
        item = {item.count + 1, position, &row,
                item.has_several_positions || (item.count > 0 && item.position != position)};
      }
      counts.empty_cell_row_count += has_empty_cell ? 1 : 0;
      counts.duplicate_row_count += has_duplicate ? 1 : 0;
    }
    for (const auto [text, item] : std::views::zip(texts_.get_names(), items)) {
      counts.cell_count += item.count;
      if (item.count > 0 && is_measurement(text)) counts.measurement_count += item.count;
      if (text == "0" || text == "1") counts.bit_count += item.count;
      counts.recurring_item_count += item.count > 1 ? 1 : 0;
      counts.multi_position_item_count += item.has_several_positions ? 1 : 0;
    }
    return counts;
  }

  /// Returns whether the first row of `length` cells or more could be the header of a table.
  [[nodiscard]] bool has_table_header(std::size_t length) const {
    for (const SampledRow& row : rows_) {
      if (!has_only_unique_cells(row)) return false;
      if (row.size() >= length) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_unique_first_cells() const {
    Vocabulary names;
    for (const SampledRow& row : rows_) names.add_name(texts_.get_name(row.front()));
    return names.size() == rows_.size();
  }

  [[nodiscard]] BasketVerdict select_verdict(const BasketCounts& counts,
                                             bool has_basket_header) const {
    const std::size_t row_count = rows_.size();
    std::map<std::size_t, std::size_t> length_counts;
    for (const SampledRow& row : rows_) ++length_counts[row.size()];
    const auto [common_length, common_count] = *std::ranges::max_element(
        length_counts, {}, [](const auto& entry) { return entry.second; });
    const bool is_regular = 5 * common_count >= 4 * row_count;
    // Padded rows are also a valid table, so they need stronger evidence.
    if (counts.multi_position_item_count == 0 ||
        (is_regular ? 2 : 3) * counts.multi_position_item_count < counts.recurring_item_count ||
        (is_padded_ ? 10 : 3) * counts.duplicate_row_count > row_count ||
        (is_padded_ ? 20 : 4) * counts.empty_cell_row_count > row_count ||
        10 * counts.measurement_count > counts.cell_count ||
        2 * counts.bit_count > counts.cell_count) {
      return BasketVerdict::table;
    }
    if (length_counts.size() == 1) {
      return has_table_header(common_length) ? BasketVerdict::table : BasketVerdict::possible;
    }
    if (has_basket_header) return BasketVerdict::baskets;
    // R omits the column of row names from the header.
    if (common_count + 1 == row_count && has_table_header(common_length - 1) &&
        has_unique_first_cells()) {
      return BasketVerdict::table;
    }
    const std::size_t width =
        2 * common_count > row_count && !is_padded_ ? common_length : length_counts.rbegin()->first;
    return has_table_header(width) || (is_regular && is_padded_) ? BasketVerdict::possible
                                                                 : BasketVerdict::baskets;
  }

  Vocabulary texts_;
  std::vector<std::size_t> frequencies_;  ///< Indexed like `texts_`.
  std::vector<SampledRow> rows_;          ///< Without padding, and never empty.
  bool is_padded_ = true;                 ///< All rows have the same number of cells.
};

}  // namespace

BasketAnalysis analyze_baskets(const RowSource& read_rows, const TableOptions& options) {
  return BasketSample(read_rows, options).analyze_rows(options);
}

std::span<const std::string_view> strip_padding(std::span<const std::string_view> cells,
                                                std::span<const std::string> markers) {
  while (!cells.empty() && is_missing_marker(cells.back(), markers)) {
    cells = cells.first(cells.size() - 1);
  }
  return cells;
}

std::string get_letters(std::string_view text) {
  std::string letters;
  for (const char character : to_lower_case(text)) {
    if (character >= 'a' && character <= 'z') letters += character;
  }
  return letters;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace entail
