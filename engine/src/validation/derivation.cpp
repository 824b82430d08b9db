#include "validation/derivation.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/model/condition.hpp"
#include "entail/reasoning/backbone.hpp"
#include "language/reason_sources.hpp"
#include "reasoning/subproblem.hpp"
#include "validation/choices.hpp"

namespace entail {
namespace {

struct Propagation {
  StatementId id = 0;
  PartialDescription implied = {};   ///< Empty if the statement is violated.
  PartialDescription assigned = {};  ///< The values of its attributes before this step.

  [[nodiscard]] bool is_violation() const { return implied == PartialDescription{}; }
};

/// Propagates each statement in isolation, until the goal is derived or a statement is violated.
class Propagator {
 public:
  /// If `lacks` is set, those attributes start as false, and negative literals are derived too.
  Propagator(const KnowledgeBase& knowledge, const std::vector<StatementId>& reason,
             const ClauseView& goal, const std::optional<Attributes>& lacks)
      : statements_(&knowledge.get_statements()),
        goal_(goal),
        derives_negatives_(lacks.has_value()),
        has_(to_set(*goal.premise,
                    knowledge.get_attributes().size() + knowledge.get_auxiliary_count())),
        lacks_(to_set(lacks.value_or(Attributes{}), has_.size())),
        queue_(reason.begin(), reason.end()) {
    for (const StatementId id : reason) {
      for (const Attribute attribute : collect_attributes((*statements_)[id])) {
        occurrences_[attribute].push_back(id);
      }
    }
  }

  std::vector<Propagation> run_propagation(const std::stop_token& stop) {
    std::vector<Propagation> propagations;
    for (; !goal_.has_alternative_in(has_); queue_.pop_front()) {
      if (queue_.empty()) return {};
      PartialDescription assigned;
      for (const Attribute attribute : collect_attributes((*statements_)[queue_.front()])) {
        if (has_[attribute]) assigned.has.insert(attribute);
        if (lacks_[attribute]) assigned.lacks.insert(attribute);
      }
      const std::optional<PartialDescription> implied = propagate_statement(queue_.front(), stop);
      if (implied == PartialDescription{}) continue;
      propagations.push_back(
          {queue_.front(), implied.value_or(PartialDescription{}), std::move(assigned)});
      if (!implied) break;
    }
    return propagations;
  }

 private:
  /// Returns the new values that statement `id` implies, or `std::nullopt` if it is violated.
  std::optional<PartialDescription> propagate_statement(StatementId id,
                                                        const std::stop_token& stop) {
    const Subproblem subproblem(*statements_, {id}, Implication{});
    PartialDescription given;
    for (Attribute local = 0; local < subproblem.attributes.size(); ++local) {
      if (has_[subproblem.get_original_attribute(local)]) given.has.insert(local);
      if (lacks_[subproblem.get_original_attribute(local)]) given.lacks.insert(local);
    }
    Reasoner reasoner(subproblem.attributes.size(), subproblem.statements, stop);
    const std::optional<PartialDescription> forced = backbone(reasoner, given);
    if (!forced) return std::nullopt;
    PartialDescription implied;
    for (const Attribute local : forced->has)
      assign_attribute(subproblem.get_original_attribute(local), has_, implied.has);
    for (const Attribute local : derives_negatives_ ? forced->lacks : Attributes{}) {
      assign_attribute(subproblem.get_original_attribute(local), lacks_, implied.lacks);
    }
    return implied;
  }

  void assign_attribute(Attribute attribute, AttributeSet& assigned, Attributes& added) {
    if (assigned.test_set(attribute)) return;
    added.insert(attribute);
    const std::vector<StatementId>& occurrences = occurrences_[attribute];
    queue_.insert(queue_.end(), occurrences.begin(), occurrences.end());
  }

  const std::vector<Statement>* statements_;
  ClauseView goal_;
  bool derives_negatives_;
  AttributeSet has_;
  AttributeSet lacks_;
  std::deque<StatementId> queue_;
  std::map<Attribute, std::vector<StatementId>> occurrences_;
};

/// Rewrites `assigned` of each derived statement in terms of the values that other statements or
/// the premise gave. A chain of thresholds then depends only on its first one.
void collapse_derived_steps(std::vector<Propagation>& propagations,
                            const KnowledgeBase& knowledge) {
  std::map<Attribute, const PartialDescription*> origins;
  for (auto& [id, implied, assigned] : propagations) {
    if (knowledge.get_role(id) != StatementRole::derived) continue;
    PartialDescription origin;
    for (const auto values : {&PartialDescription::has, &PartialDescription::lacks}) {
      for (const Attribute attribute : assigned.*values) {
        if (const auto earlier = origins.find(attribute); earlier != origins.end()) {
          origin.has.insert(earlier->second->has.begin(), earlier->second->has.end());
          origin.lacks.insert(earlier->second->lacks.begin(), earlier->second->lacks.end());
        } else {
          (origin.*values).insert(attribute);
        }
      }
      for (const Attribute attribute : implied.*values) origins.emplace(attribute, &assigned);
    }
    assigned = std::move(origin);
  }
}

/// Returns the source of `step`, which applies a derived statement, as `age>=21, so age>=18`.
SourceLocation describe_condition_step(const DerivationStep& step, const Propagation& propagation,
                                       const KnowledgeBase& knowledge) {
  const Attribute attribute =
      *collect_attributes(knowledge.get_statements()[propagation.id]).begin();
  const VariableDomain& variable =
      *knowledge.find_variable(knowledge.find_condition(attribute)->variable);
  const std::string premise =
      format_literals(get_names(propagation.assigned.has, knowledge.get_attributes()),
                      get_names(propagation.assigned.lacks, knowledge.get_attributes()));
  const std::string conclusion = format_literals(step.has, step.lacks);
  if (!premise.empty() && !conclusion.empty()) return {.text = premise + ", so " + conclusion};
  // These steps may depend on a range or a list, so they cite the declaration.
  SourceLocation source = variable.is_declared ? variable.source : SourceLocation{};
  source.text = conclusion.empty()
                    ? fmt::format("no value of {} satisfies {}", variable.name, premise)
                    : fmt::format("every value of {} satisfies {}", variable.name, conclusion);
  return source;
}

/// Keeps only the implied attributes that occur in `goal` or in a later step, and omits steps that
/// imply none of them.
std::vector<DerivationStep> trim_derivation(const std::vector<Propagation>& propagations,
                                            const KnowledgeBase& knowledge, const Statement& goal) {
  const std::optional<Vocabulary> labels =
      knowledge.get_auxiliary_count() > 0 ? std::optional(knowledge.get_labels()) : std::nullopt;
  const Vocabulary& names = labels ? *labels : knowledge.get_attributes();
  AttributeSet relevant = to_set(collect_attributes(goal), names.size());
  const auto get_relevant_names = [&](const Attributes& attributes) {
    Names selected;
    for (const Attribute attribute : attributes) {
      if (relevant[attribute]) selected.push_back(names.get_name(attribute));
    }
    return selected;
  };
  std::vector<DerivationStep> steps;
  for (const Propagation& propagation : std::views::reverse(propagations)) {
    const auto& [id, implied, assigned] = propagation;
    DerivationStep step{knowledge.get_sources()[id], get_relevant_names(implied.has),
                        get_relevant_names(implied.lacks)};
    if (step.has.empty() && step.lacks.empty() && !steps.empty()) continue;
    if (propagation.is_violation()) {
      step.true_attributes = get_names(assigned.has, names);
      step.false_attributes = get_names(assigned.lacks, names);
    }
    step.relates_conditions = knowledge.get_role(id) == StatementRole::derived;
    if (step.relates_conditions)
      step.statement = describe_condition_step(step, propagation, knowledge);
    steps.push_back(std::move(step));
    for (const Attribute attribute : assigned.has) relevant.set(attribute);
    for (const Attribute attribute : assigned.lacks) relevant.set(attribute);
  }
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace

Reason build_reason(const KnowledgeBase& knowledge, std::vector<StatementId> ids,
                    const Statement& goal, const Attributes& lacks, const std::stop_token& stop) {
  std::vector<Propagation> propagations;
  if (const std::optional<ClauseView> clause = to_clause_view(goal)) {
    // Prefer a derivation without negative literals, which is easier to read.
    propagations = Propagator(knowledge, ids, *clause, std::nullopt).run_propagation(stop);
    if (propagations.empty())
      propagations = Propagator(knowledge, ids, *clause, lacks).run_propagation(stop);
  }
  collapse_derived_steps(propagations, knowledge);
  std::vector<SourceLocation> sources =
      collect_reason_sources(knowledge, ids, collect_attributes(goal));
  return {std::move(ids), std::move(sources), trim_derivation(propagations, knowledge, goal)};
}

}  // namespace entail
