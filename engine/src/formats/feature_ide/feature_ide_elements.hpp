#pragma once

#include <array>
#include <string_view>

namespace entail {

/// The element of each `Formula::Kind`.
inline constexpr auto kFormulaElements =
    std::to_array<std::string_view>({"var", "not", "conj", "disj", "imp", "eq"});

}  // namespace entail
