#include "association_rules/rule_filter.hpp"

namespace entail {
namespace {

bool has_lower_confidence(const RuleCounts& left, const RuleCounts& right) {
  return std::uint64_t{left.support} * right.premise_support <
         std::uint64_t{right.support} * left.premise_support;
}

}  // namespace

FilterVerdict RuleFilter::classify_rule(const RuleCandidate& candidate) {
  const auto& [premise, conclusion, counts, parent_counts] = candidate;
  const std::size_t length = premise.size();
  if (reasoner_.is_known(premise, conclusion, counts)) {
    // Only the most general known rules are worth reporting.
    for (std::size_t index = 0; length > 1 && index < length; ++index) {
      const RuleCounts general = count_without_item(candidate, index);
      if (reasoner_.is_known(general_, conclusion, general)) return FilterVerdict::redundant;
    }
    return FilterVerdict::known;
  }
  const SignificanceTest& significance = problem_->significance;
  if (!significance.is_significant(counts, parent_counts, length)) return FilterVerdict::chance;
  for (std::size_t index = 0; index + 1 < length; ++index) {
    const RuleCounts general = count_without_item(candidate, index);
    if (!has_lower_confidence(general, counts)) return FilterVerdict::redundant;
    if (!significance.is_significant(counts, general, length)) return FilterVerdict::chance;
  }
  reasoner_.compute_closure(premise, closure_);
  const std::vector<AttributeRole>& roles = problem_->model->roles;
  const Attribute column = roles[problem_->model->items[conclusion].attribute].column;
  std::erase_if(closure_,
                [&](Item item) { return problem_->model->get_role(item).column == column; });
  general_.clear();
  const bool is_redundant = is_dominated(candidate) || has_dominating_premise(candidate, 0);
  return is_redundant ? FilterVerdict::redundant : FilterVerdict::accepted;
}

RuleCounts RuleFilter::count_without_item(const RuleCandidate& candidate, std::size_t index) {
  general_.assign_range(candidate.premise);
  general_.erase(general_.begin() + static_cast<std::ptrdiff_t>(index));
  return counter_.count_rule(general_, candidate.conclusion);
}

bool RuleFilter::has_dominating_premise(const RuleCandidate& candidate, std::size_t first) {
  throw_if_stopped(problem_->stop);
  const ItemModel& model = *problem_->model;
  const auto get_group = [&](Item item) { return model.get_role(item).group; };
  for (std::size_t index = first; index < closure_.size(); ++index) {
    const Item item = closure_[index];
    if (std::ranges::contains(general_, get_group(item), get_group)) continue;
    general_.push_back(item);
    if (is_dominated(candidate) || (general_.size() < candidate.premise.size() &&
                                    has_dominating_premise(candidate, index + 1))) {
      return true;
    }
    general_.pop_back();
  }
  return false;
}

bool RuleFilter::is_dominated(const RuleCandidate& candidate) {
  const std::span<const Item> premise = candidate.premise;
  if (std::ranges::equal(general_, premise)) return false;
  const bool is_equivalent = reasoner_.is_equivalent(general_, premise);
  // The search has compared the prefixes, and `classify_rule` the subsets with one item fewer.
  if (!is_equivalent &&
      (std::ranges::equal(general_, premise.first(general_.size())) ||
       (general_.size() + 1 == premise.size() && std::ranges::includes(premise, general_)))) {
    return false;
  }
  const RuleCounts general = counter_.count_rule(general_, candidate.conclusion);
  // Objects that violate the knowledge can make the support of a more general premise lower.
  if (general.support < problem_->settings->min_support) return false;
  const ItemModel& model = *problem_->model;
  return is_equivalent
             ? is_shortlex_less(model.to_attributes(general_), model.to_attributes(premise))
             : !has_lower_confidence(general, candidate.counts);
}

}  // namespace entail
