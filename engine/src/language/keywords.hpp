// The keywords of the rule language. They match in any letter case and with any spacing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "entail/encoders/statement.hpp"

namespace entail {

enum class Keyword : std::uint8_t { attributes, formula, allowed };

std::string_view get_spelling(Keyword keyword);

/// Compares `text` with the lower-case `word`.
bool equals_ignoring_case(std::string_view text, std::string_view word);

/// Removes the lower-case `word` and the whitespace after it from `text`. Returns false unless
/// `text` starts with `word`, followed by whitespace or the end.
bool consume_leading_word(std::string_view& text, std::string_view word);

/// Removes a leading keyword and its colon from `text`. Returns `std::nullopt` if there is none.
std::optional<Keyword> consume_keyword(std::string_view& text);

/// Removes a leading `exactly N:`, `at most N:`, `at least N:` or `between N and M:` from `text`.
/// A count is `one`, or digits if `allows_digits` is set. Returns `std::nullopt` if there is none.
std::optional<Cardinality::Bound> consume_bound(std::string_view& text, bool allows_digits = true);

/// Formats `bound` as `consume_bound` reads it.
std::string format_bound(Cardinality::Bound bound);

}  // namespace entail
