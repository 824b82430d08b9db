#include "tables/cell_parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "entail/support/text.hpp"
#include "support/parse_as.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

using namespace std::string_view_literals;

constexpr std::array kYes = {"yes"sv, "y"sv, "true"sv, "t"sv, "1"sv, "x"sv, "×"sv, "✓"sv, "✔"sv};
constexpr std::array kNo = {"no"sv, "n"sv, "false"sv, "f"sv, "0"sv, "."sv, "-"sv};
constexpr std::array kUnits = {"%"sv, "$"sv, "€"sv, "£"sv, "¥"sv};
constexpr std::array kGroupSeparators = {" "sv, "'"sv, "\u2019"sv, "\u00A0"sv, "\u202F"sv};
constexpr std::size_t kDigitGroupSize = 3;

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

/// Moves the leading digits of `text` to the end of `output`, and returns their count.
std::size_t consume_digits(std::string_view& text, std::string& output) {
  const auto count =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  output += text.substr(0, count);
  text.remove_prefix(count);
  return count;
}

/// Removes a unit from the start or end of `text`, and returns it.
std::string_view consume_unit(std::string_view& text) {
  if (text.empty() || (is_digit(text.front()) && is_digit(text.back()))) return {};
  for (const std::string_view unit : kUnits) {
    if (!consume_prefix(text, unit)) {
      if (!text.ends_with(unit)) continue;
      text.remove_suffix(unit.size());
    }
    text = trim_whitespace(text);
    return unit;
  }
  return {};
}

/// Removes a leading sign from `text`, and returns true for a minus sign.
bool consume_sign(std::string_view& text) {
  return !consume_prefix(text, "+") &&
         (consume_prefix(text, "-") || consume_prefix(text, "\u2212"));
}

bool consume_group_separator(std::string_view& text, char decimal_mark) {
  return consume_prefix(text, decimal_mark == '.' ? "," : ".") ||
         std::ranges::any_of(kGroupSeparators, [&](std::string_view separator) {
           return consume_prefix(text, separator);
         });
}

}  // namespace

std::optional<bool> parse_boolean(std::string_view text) {
  if (text.size() > "false"sv.size()) return std::nullopt;
  const std::string lowercase = to_lower_case(text);
  if (std::ranges::contains(kYes, lowercase)) return true;
  if (std::ranges::contains(kNo, lowercase)) return false;
  return std::nullopt;
}

std::optional<Quantity> parse_quantity(std::string_view text, char decimal_mark) {
  bool is_negative = consume_sign(text);
  const std::string_view unit = consume_unit(text);
  if (!is_negative && !unit.empty()) is_negative = consume_sign(text);

  std::string digits;
  const std::size_t leading_count = consume_digits(text, digits);
  if (leading_count > 1 && digits.front() == '0') return std::nullopt;
  if (leading_count > 0 && leading_count <= kDigitGroupSize && digits.front() != '0') {
    while (!text.empty() && consume_group_separator(text, decimal_mark)) {
      if (consume_digits(text, digits) != kDigitGroupSize) return std::nullopt;
    }
  }
  if (text.empty() && digits.size() > std::numeric_limits<double>::digits10) return std::nullopt;
  if (consume_prefix(text, {&decimal_mark, 1})) {
    digits += '.';
    consume_digits(text, digits);
  }
  const bool has_exponent = text.starts_with('e') || text.starts_with('E');
  if (!text.empty() && !has_exponent) return std::nullopt;
  const std::optional<double> number = parse_number<double>(digits.append(text));
  if (!number) return std::nullopt;
  return Quantity{is_negative && *number != 0 ? -*number : *number, unit};
}

bool is_number_like(std::string_view text) {
  return parse_quantity(text) || parse_quantity(text, ',') ||
         (!text.empty() && std::ranges::all_of(text, is_digit));
}

std::string format_shortest_number(double number) {
  return fmt::to_string(number);
}

std::vector<std::size_t> compute_natural_order(std::span<const std::string> texts) {
  std::vector<double> prefixes(texts.size(), std::numeric_limits<double>::infinity());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::string& text = texts[index];
    if (!is_digit(text[text.starts_with('-') ? 1 : 0])) continue;
    std::from_chars(text.data(), text.data() + text.size(), prefixes[index],
                    std::chars_format::fixed);
  }
  std::vector<std::size_t> order(texts.size());
  std::ranges::iota(order, 0UZ);
  std::ranges::sort(order, {},
                    [&](std::size_t index) { return std::tie(prefixes[index], texts[index]); });
  return order;
}

std::optional<std::pair<std::size_t, std::size_t>> parse_version(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view minor_text = point < text.size() ? text.substr(point + 1) : "0";
  const std::optional<std::size_t> major = parse_count(text.substr(0, point));
  const std::optional<std::size_t> minor = parse_count(minor_text);
  if (!major || !minor || (minor_text.size() > 1 && minor_text.starts_with('0'))) {
    return std::nullopt;
  }
  return std::pair(*major, *minor);
}

}  // namespace entail
