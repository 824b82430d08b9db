// Detects columns whose cells have several values, such as `Go;SQL`.
#pragma once

#include <span>
#include <string>

namespace entail {

/// Returns the separator under which the distinct `texts` of a column are sets, or 0 if the
/// evidence is not decisive: they must be in braces, or have items that recur at different indices.
char detect_item_separator(std::span<const std::string> texts);

/// Returns the separator for `texts` that are known to be sets: the detected one, else the first of
/// `;`, `|` and `,` that occurs, else `;`.
char select_item_separator(std::span<const std::string> texts);

}  // namespace entail
