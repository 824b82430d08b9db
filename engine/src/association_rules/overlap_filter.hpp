#pragma once

#include "association_rules/ranked_search.hpp"

namespace entail {

/// Removes each of `ranked.rules` that is similar to a better one that remains, counts it in
/// `ranked.dropped`, and keeps at most `top` rules. If cancelled, keeps only the first ones.
void remove_overlapping_rules(const SearchProblem& problem, RankedRules& ranked);

}  // namespace entail
