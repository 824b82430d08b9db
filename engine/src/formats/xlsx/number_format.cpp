#include "formats/xlsx/number_format.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <fmt/core.h>

#include "support/dates.hpp"
#include "support/parse_as.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr std::int64_t kSecondsPerDay = 86'400;
/// Later serial numbers are after the year 9999 in some epoch.
constexpr double kMaxSerialDay = 2'957'003;

/// Returns the first section of `code` in lower case, without literals, colours and locales.
std::string get_format_symbols(std::string_view code) {
  std::string symbols;
  for (std::size_t index = 0; index < code.size() && code[index] != ';'; ++index) {
    const char symbol = code[index];
    if (symbol == '\\' || symbol == '_' || symbol == '*') {
      ++index;
    } else if (symbol == '"' || symbol == '[') {
      const std::size_t end =
          std::min(code.find(symbol == '"' ? '"' : ']', index + 1), code.size());
      // `[h]` and `[mm]` are elapsed times.
      if (symbol == '[' && code.find_first_not_of("hHmMsS", index + 1) == end) symbols += 'h';
      index = end;
    } else {
      symbols += symbol;
    }
  }
  return to_lower_case(symbols);
}

std::string format_time(std::int64_t seconds) {
  return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string format_serial_date(double serial, const NumberFormat& format, bool uses_1904_epoch) {
  constexpr int kUnixEpochIn1900 = 25'569;
  constexpr int kUnixEpochIn1904 = 24'107;
  constexpr int kFirstOfMarch1900 = 61;
  const std::int64_t seconds = std::llround(serial * kSecondsPerDay);
  if (!format.has_date) return format_time(seconds);
  int day = static_cast<int>(seconds / kSecondsPerDay);
  // Excel counts a 29 February 1900, which did not exist.
  if (!uses_1904_epoch && day < kFirstOfMarch1900) ++day;
  std::string text = format_iso_date(day - (uses_1904_epoch ? kUnixEpochIn1904 : kUnixEpochIn1900));
  if (format.has_time && seconds % kSecondsPerDay != 0) {
    text += ' ' + format_time(seconds % kSecondsPerDay);
  }
  return text;
}

}  // namespace

NumberFormat get_builtin_number_format(unsigned id) {
  const auto is_between = [&](unsigned first, unsigned last) { return id >= first && id <= last; };
  // The identifiers from 27 to 36 and from 50 to 58 are East Asian dates and times.
  const bool is_time = is_between(18, 21) || is_between(32, 33) || is_between(45, 47);
  return {.has_date = !is_time && (is_between(14, 22) || is_between(27, 36) || is_between(50, 58)),
          .has_time = is_time || id == 22,
          .is_percentage = is_between(9, 10)};
}

NumberFormat parse_number_format(std::string_view code) {
  const std::string symbols = get_format_symbols(code);
  const bool has_time = symbols.contains('h') || symbols.contains('s');
  const bool is_padded = symbols.find_first_not_of('0') == std::string::npos;
  return {.has_date = symbols.contains('y') || symbols.contains('d') ||
                      (symbols.contains('m') && !has_time),
          .has_time = has_time,
          .is_percentage = symbols.contains('%'),
          .min_digit_count = is_padded ? symbols.size() : 0};
}

std::optional<std::string> format_cell_number(std::string_view value, const NumberFormat& format,
                                              bool uses_1904_epoch, char decimal_mark) {
  const std::optional<double> number = parse_number<double>(value);
  if (!number) return std::nullopt;
  if ((format.has_date || format.has_time) && *number >= 0 && *number <= kMaxSerialDay) {
    return format_serial_date(*number, format, uses_1904_epoch);
  }
  if (!format.is_percentage && value.find_first_not_of("0123456789") == std::string_view::npos) {
    return fmt::format("{:0>{}}", value, format.min_digit_count);
  }
  // Spreadsheets show 15 digits, so that 0.1 + 0.2 equals 0.3.
  std::string text = format.is_percentage ? fmt::format("{:.15g}%", 100 * *number)
                                          : fmt::format("{:.15g}", *number);
  std::ranges::replace(text, '.', decimal_mark);
  return text;
}

}  // namespace entail
