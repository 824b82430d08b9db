// Builds and prints the formulas of cross-tree constraints.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "entail/encoders/statement.hpp"

namespace entail {

Formula make_negation(Formula operand);
Formula make_implication(Formula premise, Formula conclusion);

/// Returns a formula, without auxiliary variables, that is true if at least `min_count` of
/// `literals` are, or `std::nullopt` if it would exceed `kMaxCountingLiterals`. Requires
/// `1 <= min_count <= literals.size()`.
std::optional<Formula> make_threshold_formula(std::span<const Formula> literals,
                                              std::size_t min_count);

/// Returns `name`, in double quotes unless it is a plain UVL identifier.
std::string quote_uvl_name(std::string_view name);

/// Formats `formula` in UVL syntax. `names` has the text of each attribute.
std::string format_uvl_formula(const Formula& formula, std::span<const std::string> names);

}  // namespace entail
