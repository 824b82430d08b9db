#include "formats/arff/date_pattern.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/core.h>

#include "support/dates.hpp"
#include "support/parse_as.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// The pattern letters for the year, month, day, hour, minute and second.
constexpr std::string_view kDateFieldLetters = "yMdHms";

bool is_pattern_letter(char symbol) {
  return std::isalpha(static_cast<unsigned char>(symbol)) != 0;
}

}  // namespace

std::optional<std::string> convert_date(std::string_view text, std::string_view pattern) {
  std::array<unsigned, kDateFieldLetters.size()> fields = {};
  bool is_quoted = false;
  while (!pattern.empty()) {
    const char symbol = pattern.front();
    if (symbol == '\'' || is_quoted || !is_pattern_letter(symbol)) {
      is_quoted = is_quoted != (symbol == '\'');
      if (symbol != '\'' && !consume_prefix(text, {&symbol, 1})) return std::nullopt;
      pattern.remove_prefix(1);
      continue;
    }
    const std::size_t width = std::min(pattern.find_first_not_of(symbol), pattern.size());
    pattern.remove_prefix(width);
    // Only adjacent fields, as in `yyyyMMdd`, have a fixed width.
    const bool is_fixed = !pattern.empty() && is_pattern_letter(pattern.front());
    const std::string_view digits =
        text.substr(0, is_fixed ? width : text.find_first_not_of("0123456789"));
    const std::optional<unsigned> number = parse_number<unsigned>(digits);
    const std::size_t index = kDateFieldLetters.find(symbol);
    if (!number || index >= fields.size() || (index == 0 && digits.size() != 4))
      return std::nullopt;
    fields[index] = *number;
    text.remove_prefix(digits.size());
  }
  const auto [year, month, day, hour, minute, second] = fields;
  const std::optional<int> day_number = to_day_number(year, month, day);
  if (!text.empty() || year == 0 || !day_number) return std::nullopt;
  if (hour == 0 && minute == 0 && second == 0) return format_iso_date(*day_number);
  return fmt::format("{} {:02}:{:02}:{:02}", format_iso_date(*day_number), hour, minute, second);
}

}  // namespace entail
