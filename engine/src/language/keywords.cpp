#include "language/keywords.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// Indexed by `Keyword`.
constexpr std::array<std::string_view, 3> kSpellings = {"attributes", "formula", "allowed"};

bool is_same_letter(char letter, char lower) {
  return letter == lower || letter == lower - ('a' - 'A');
}

/// Returns the trimmed text after the prefix `word`.
std::optional<std::string_view> skip_word(std::string_view text, std::string_view word) {
  if (!equals_ignoring_case(text.substr(0, word.size()), word)) return std::nullopt;
  return trim_whitespace(text.substr(word.size()));
}

std::optional<std::uint32_t> consume_count(std::string_view& text, bool allows_digits) {
  if (const std::optional<std::string_view> remainder = skip_word(text, "one")) {
    text = *remainder;
    return 1;
  }
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  if (digits.empty() || !allows_digits) return std::nullopt;
  text = trim_whitespace(text.substr(digits.size()));
  // No statement has this many attributes, so all larger counts are equivalent.
  constexpr std::size_t kMaxCount = Cardinality::kUnbounded - 1;
  return static_cast<std::uint32_t>(std::min(parse_count(digits).value_or(kMaxCount), kMaxCount));
}

/// Consumes a bound up to its colon. `text` is unspecified if there is none.
std::optional<Cardinality::Bound> consume_bound_words(std::string_view& text, bool allows_digits) {
  using Bound = Cardinality::Bound;
  if (consume_leading_word(text, "exactly")) {
    const auto count = consume_count(text, allows_digits);
    return count ? std::optional(Bound{*count, *count}) : std::nullopt;
  }
  if (consume_leading_word(text, "at")) {
    const bool is_upper = consume_leading_word(text, "most");
    if (!is_upper && !consume_leading_word(text, "least")) return std::nullopt;
    const auto count = consume_count(text, allows_digits);
    if (!count) return std::nullopt;
    return is_upper ? Bound{0, *count} : Bound{*count};
  }
  if (!consume_leading_word(text, "between")) return std::nullopt;
  const auto min_count = consume_count(text, allows_digits);
  if (!min_count || !consume_leading_word(text, "and")) return std::nullopt;
  const auto max_count = consume_count(text, allows_digits);
  return max_count ? std::optional(Bound{*min_count, *max_count}) : std::nullopt;
}

}  // namespace

std::string_view get_spelling(Keyword keyword) {
  return kSpellings.at(static_cast<std::size_t>(keyword));
}

bool equals_ignoring_case(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, is_same_letter);
}

bool consume_leading_word(std::string_view& text, std::string_view word) {
  const std::optional<std::string_view> remainder = skip_word(text, word);
  if (!remainder || (!remainder->empty() && remainder->data() == text.data() + word.size())) {
    return false;
  }
  text = *remainder;
  return true;
}

std::optional<Keyword> consume_keyword(std::string_view& text) {
  for (std::size_t index = 0; index < kSpellings.size(); ++index) {
    const auto keyword = static_cast<Keyword>(index);
    const std::optional<std::string_view> remainder = skip_word(text, get_spelling(keyword));
    if (!remainder || !remainder->starts_with(keyword == Keyword::allowed ? '{' : ':')) continue;
    text = remainder->substr(keyword == Keyword::allowed ? 0 : 1);
    return keyword;
  }
  return std::nullopt;
}

std::optional<Cardinality::Bound> consume_bound(std::string_view& text, bool allows_digits) {
  std::string_view remainder = text;
  const std::optional<Cardinality::Bound> bound = consume_bound_words(remainder, allows_digits);
  if (!bound || !consume_prefix(remainder, ":")) return std::nullopt;
  text = remainder;
  return bound;
}

std::string format_bound(Cardinality::Bound bound) {
  const auto format_single = [](std::string_view words, std::uint32_t count) {
    return fmt::format("{} {}:", words, count == 1 ? "one" : std::to_string(count));
  };
  if (bound.max_count == Cardinality::kUnbounded) return format_single("at least", bound.min_count);
  if (bound.min_count == 0) return format_single("at most", bound.max_count);
  if (bound.min_count == bound.max_count) return format_single("exactly", bound.min_count);
  return fmt::format("between {} and {}:", bound.min_count, bound.max_count);
}

}  // namespace entail
