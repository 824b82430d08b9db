// A number is stored as its shortest positional spelling, so equal numbers have equal text and
// comparison needs no arithmetic.

#include <algorithm>
#include <cstdlib>

#include "entail/model/condition.hpp"
#include "support/dates.hpp"
#include "support/parse_as.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// Limits both the length of a number's text and the magnitude of its exponent.
constexpr int kMaxDigitCount = 1000;

bool has_only_digits(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

/// Removes a leading sign from `text`, and returns whether it was a minus.
bool consume_sign(std::string_view& text) {
  return !consume_prefix(text, "+") && (consume_prefix(text, "-") || consume_prefix(text, "−"));
}

/// Returns the canonical spelling of `digits` times ten to the power of `exponent`.
std::string format_decimal(bool is_negative, std::string digits, int exponent) {
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return "0";
  for (; digits.back() == '0'; ++exponent) digits.pop_back();
  const auto shift = static_cast<std::size_t>(std::abs(exponent));
  if (exponent >= 0) {
    digits.append(shift, '0');
  } else {
    if (digits.size() <= shift) digits.insert(0, shift + 1 - digits.size(), '0');
    digits.insert(digits.size() - shift, 1, '.');
  }
  return is_negative ? '-' + digits : digits;
}

/// Adds 1 to `digits`, or subtracts 1 from them if `is_decrement` is set and they are positive.
void step_digits(std::string& digits, bool is_decrement) {
  digits.insert(0, 1, '0');
  auto digit = digits.rbegin();
  for (; *digit == (is_decrement ? '0' : '9'); ++digit) *digit = is_decrement ? '9' : '0';
  *digit = static_cast<char>(*digit + (is_decrement ? -1 : 1));
}

/// Returns the nearest number with `decimal_count` decimals that is above or below `number`.
std::string step_decimal(std::string_view number, std::size_t decimal_count, bool is_upward) {
  const bool is_negative = consume_prefix(number, "-") || (number == "0" && !is_upward);
  const std::size_t point = std::min(number.find('.'), number.size());
  const std::string_view fraction = number.substr(std::min(point + 1, number.size()));
  std::string digits = std::string(number.substr(0, point)).append(fraction);
  digits.resize(point + decimal_count, '0');
  const bool is_toward_zero = is_negative == is_upward;
  // Dropping decimals has already moved the number toward zero.
  if (!is_toward_zero || fraction.size() <= decimal_count) step_digits(digits, is_toward_zero);
  return format_decimal(is_negative, std::move(digits), -static_cast<int>(decimal_count));
}

std::string step_date(std::string_view date, int day_count) {
  return format_iso_date(parse_iso_date(date).value() + day_count);
}

std::strong_ordering compare_magnitudes(std::string_view left, std::string_view right) {
  const auto order =
      std::min(left.find('.'), left.size()) <=> std::min(right.find('.'), right.size());
  return std::is_neq(order) ? order : left <=> right;
}

}  // namespace

std::optional<Constant> Constant::parse_number(std::string_view text) {
  if (text.size() > kMaxDigitCount) return std::nullopt;
  const bool is_negative = consume_sign(text);
  int exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view suffix = text.substr(mark + 1);
    const bool is_fraction = consume_sign(suffix);
    const std::optional<unsigned> magnitude = entail::parse_number<unsigned>(suffix);
    if (!magnitude || *magnitude > kMaxDigitCount) return std::nullopt;
    exponent = static_cast<int>(*magnitude) * (is_fraction ? -1 : 1);
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<int>(digits.size() - point);
  }
  if (digits.empty() || !has_only_digits(digits)) return std::nullopt;
  return Constant(Kind::number, format_decimal(is_negative, std::move(digits), exponent));
}

std::optional<Constant> Constant::parse_date(std::string_view text) {
  if (!parse_iso_date(text)) return std::nullopt;
  return Constant(Kind::date, std::string(text));
}

Constant Constant::parse_any(std::string_view text) {
  if (std::optional<Constant> date = parse_date(text)) return std::move(*date);
  const bool is_code = text.size() > 1 && text[0] == '0' && has_only_digits(text.substr(1, 1));
  std::optional<Constant> number = is_code ? std::nullopt : parse_number(text);
  return number ? std::move(*number) : make_text(text);
}

Constant Constant::get_successor(std::size_t decimal_count) const {
  return {kind_,
          kind_ == Kind::date ? step_date(text_, 1) : step_decimal(text_, decimal_count, true)};
}

Constant Constant::get_predecessor() const {
  return {kind_, kind_ == Kind::date ? step_date(text_, -1) : step_decimal(text_, 0, false)};
}

std::strong_ordering Constant::operator<=>(const Constant& other) const {
  if (kind_ != other.kind_) return kind_ <=> other.kind_;
  if (kind_ == Kind::text) return text_ <=> other.text_;
  const bool is_negative = text_.starts_with('-');
  if (is_negative != other.text_.starts_with('-')) {
    return is_negative ? std::strong_ordering::less : std::strong_ordering::greater;
  }
  return is_negative ? compare_magnitudes(other.text_, text_)
                     : compare_magnitudes(text_, other.text_);
}

}  // namespace entail
