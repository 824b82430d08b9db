// The filters that depend only on a rule and its generalisations: known, redundant and chance.
#pragma once

#include <stop_token>

#include "association_rules/itemset_counter.hpp"
#include "association_rules/mining_knowledge.hpp"
#include "association_rules/search_settings.hpp"
#include "association_rules/significance.hpp"

namespace entail {

enum class FilterVerdict : std::uint8_t { accepted, known, redundant, chance };

/// A rule in the search.
struct RuleCandidate {
  std::span<const Item> premise;
  Item conclusion = 0;
  RuleCounts counts = {};
  RuleCounts parent_counts = {};  ///< Those without the last item of `premise`.
};

/// The inputs of a search, which all threads share.
struct SearchProblem {
  const ItemModel* model;
  const SearchSettings* settings;
  const MiningKnowledge* knowledge;
  SignificanceTest significance;
  std::stop_token stop;
};

/// The filter state of one thread.
class RuleFilter {
 public:
  explicit RuleFilter(const SearchProblem& problem)
      : problem_(&problem),
        counter_(*problem.model),
        reasoner_(*problem.knowledge, *problem.model) {}

  /// Requires that the confidence of `candidate` exceeds its base rate. The cheap tests run first,
  /// so a rule that fails several filters may get any of their verdicts. Throws `Stopped`.
  FilterVerdict classify_rule(const RuleCandidate& candidate);

 private:
  /// Sets `general_` to the premise of `candidate` without its item at `index`, and counts it.
  RuleCounts count_without_item(const RuleCandidate& candidate, std::size_t index);
  /// Searches the supersets of `general_` that add items of `closure_` from index `first` on.
  bool has_dominating_premise(const RuleCandidate& candidate, std::size_t first);
  /// Returns whether the premise `general_` makes `candidate` redundant.
  bool is_dominated(const RuleCandidate& candidate);

  const SearchProblem* problem_;
  ItemsetCounter counter_;
  PremiseReasoner reasoner_;
  std::vector<Item> general_;
  std::vector<Item> closure_;
};

}  // namespace entail
