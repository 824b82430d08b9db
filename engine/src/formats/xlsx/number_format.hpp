// A workbook stores dates, times and percentages as numbers, which only their format tells apart.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace entail {

struct NumberFormat {
  bool has_date = false;
  bool has_time = false;
  bool is_percentage = false;
  std::size_t min_digit_count = 0;  ///< 5 for the format `00000` of a postal code.
};

/// Returns the format that ECMA-376 predefines for `id`.
NumberFormat get_builtin_number_format(unsigned id);

/// Classifies a format code such as `dd/mm/yyyy` or `0.0%`.
NumberFormat parse_number_format(std::string_view code);

/// Returns the stored number `value` as cell text, with dates in ISO form. Unlike a spreadsheet, it
/// does not round to the decimals of `format`. Returns `std::nullopt` if `value` is not a number.
std::optional<std::string> format_cell_number(std::string_view value, const NumberFormat& format,
                                              bool uses_1904_epoch, char decimal_mark);

}  // namespace entail
