// The scale file keywords, indexed by `Scale::Kind` and by `Scale::Discretization`.
#pragma once

#include <array>
#include <string_view>

namespace entail {

inline constexpr std::array<std::string_view, 9> kScaleKindKeywords = {
    "auto", "yes-no", "dichotomic", "nominal", "bins", "ordinal", "interordinal", "file", "set"};
inline constexpr std::array<std::string_view, 4> kDiscretizationKeywords = {"values", "cuts",
                                                                            "quantiles", "width"};
/// The keywords for the item separator of a set scale, parallel to `kItemSeparatorSymbols`.
inline constexpr std::array<std::string_view, 5> kItemSeparatorKeywords = {"semicolon", "comma",
                                                                           "bar", "slash", "space"};
inline constexpr std::string_view kItemSeparatorSymbols = ";,|/ ";

}  // namespace entail
