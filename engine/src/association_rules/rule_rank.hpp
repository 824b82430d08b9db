#pragma once

#include <compare>
#include <limits>

#include "entail/association_rules/mining.hpp"

namespace entail {

/// A greater key is a better rule. The default is below that of every rule.
struct RankKey {
  double measure = std::numeric_limits<double>::lowest();
  double score = 0;

  auto operator<=>(const RankKey&) const = default;
};

inline RankKey compute_rank_key(const RuleCounts& counts, RuleMeasure measure) {
  const double score = counts.get_score();
  if (measure == RuleMeasure::confidence) return {counts.get_confidence(), score};
  if (measure == RuleMeasure::lift) return {counts.get_lift(), score};
  return {measure == RuleMeasure::support ? counts.support : score, score};
}

/// Returns an upper bound on the key of each rule that extends the premise: at best, it keeps all
/// supporting objects and has no exception.
inline RankKey compute_rank_bound(RuleCounts counts, RuleMeasure measure) {
  counts.premise_support = counts.support;
  return compute_rank_key(counts, measure);
}

struct RankedRule {
  RankKey key;
  AssociationRule rule;
};

/// A total order, so that the result does not depend on the order in which rules are found.
inline bool is_ranked_before(const RankedRule& left, const RankedRule& right) {
  if (left.key != right.key) return left.key > right.key;
  if (left.rule.premise == right.rule.premise) return left.rule.conclusion < right.rule.conclusion;
  return is_shortlex_less(left.rule.premise, right.rule.premise);
}

}  // namespace entail
