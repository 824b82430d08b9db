// Decides from the first rows of a file whether they are baskets or a table.
#pragma once

#include <cstdint>

#include "formats/csv/csv_rows.hpp"

namespace entail {

enum class FirstCellRole : std::uint8_t { item, basket_name, item_count };

/// The cells of a basket file that are not items.
struct BasketLayout {
  std::size_t header_row_count = 0;  ///< Includes a title above the header.
  FirstCellRole first_cell_role = FirstCellRole::item;
  bool has_marker_padding = false;  ///< Missing-value markers at the end of a row are padding.
};

enum class BasketVerdict : std::uint8_t {
  table,
  possible,  ///< The rows resemble baskets, but the evidence is not decisive.
  baskets,
};

struct BasketAnalysis {
  BasketLayout layout = {};
  BasketVerdict verdict = BasketVerdict::table;
  std::string evidence = {};  ///< The counts that support the verdict `baskets`.
};

/// Analyzes the first rows of `read_rows`. `options` override the header and the basket names.
BasketAnalysis analyze_baskets(const RowSource& read_rows, const TableOptions& options);

/// Returns `cells` without its trailing empty cells and `markers`.
std::span<const std::string_view> strip_padding(std::span<const std::string_view> cells,
                                                std::span<const std::string> markers);

/// Returns the ASCII letters of `text` in lower case, such as `item` for `Item 2`.
std::string get_letters(std::string_view text);

bool has_digit(std::string_view text);

}  // namespace entail
