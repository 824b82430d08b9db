#pragma once

#include <vector>

#include "association_rules/rule_filter.hpp"
#include "association_rules/rule_rank.hpp"
#include "entail/detail/execution_context.hpp"

namespace entail {

struct RankedRules {
  std::vector<RankedRule> rules = {};
  std::vector<RankedRule> known_rules = {};  ///< May include some that rank below `rules`.
  DroppedCounts dropped = {};
  bool complete = true;
};

/// Returns the best `capacity` rules, or all for 0, that pass `RuleFilter`. Both lists are sorted.
/// If cancelled, returns the best rules found so far.
RankedRules search_ranked_rules(const SearchProblem& problem, std::size_t capacity,
                                const ExecutionContext& context);

}  // namespace entail
