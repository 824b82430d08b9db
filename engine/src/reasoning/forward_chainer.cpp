#include "reasoning/forward_chainer.hpp"

#include <limits>
#include <span>

namespace entail {
namespace {

using Case = std::span<const Attribute>;

/// Above these limits, the SAT solver is faster.
constexpr std::size_t kMaxChainingRounds = 256;
constexpr double kMaxCaseCombinations = 64;

/// The case count of a formula. It exceeds every limit, so formulas are never split.
constexpr std::size_t kUnknownCaseCount = std::numeric_limits<std::size_t>::max();

/// Calls `visit` with each attribute set whose addition to `set` satisfies the violated
/// `statement`, or raises its count towards the lower bound. Formulas have no cases.
template <class Visit>
void for_each_case(const Statement& statement, const AttributeSet& set, const Visit& visit) {
  if (const auto* clause = std::get_if<CumulatedClause>(&statement)) {
    for (const Attributes& alternative : clause->alternatives) visit(alternative);
  } else if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
    if (count_intersection(set, cardinality->attributes) > cardinality->bound.max_count) return;
    for (const Attribute& attribute : cardinality->attributes) {
      if (!set[attribute]) visit(Case(&attribute, 1));
    }
  } else if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    const std::size_t present_count = count_intersection(set, constraint->scope);
    for (const Attributes& row : constraint->rows) {
      if (count_intersection(set, row) == present_count) visit(row);
    }
  }
}

std::size_t count_cases(const Statement& statement, const AttributeSet& set) {
  std::size_t case_count = std::holds_alternative<Formula>(statement) ? kUnknownCaseCount : 0;
  for_each_case(statement, set, [&](Case) { ++case_count; });
  return case_count;
}

bool is_upper_bound(const Statement& statement) {
  const auto* cardinality = std::get_if<Cardinality>(&statement);
  return cardinality != nullptr ? cardinality->has_upper_bound()
                                : std::holds_alternative<ConstraintContext>(statement);
}

}  // namespace

ForwardChainer::ForwardChainer(const Theory& theory)
    : theory_(&theory), clauses_(theory), set_(theory.attribute_count) {}

Decision ForwardChainer::decide_goal(const Statement& goal) {
  const std::optional<ClauseView> clause = to_clause_view(goal);
  if (!clause) return Decision::undecided;
  truncate_trail(0);
  load_new_statements();
  core_.clear();
  remaining_rounds_ = kMaxChainingRounds;
  has_branched_ = false;
  return search_model(*clause->premise, *clause);
}

void ForwardChainer::load_new_statements() {
  clauses_.load_new_statements();
  for (; loaded_count_ < theory_->statements.size(); ++loaded_count_) {
    const Statement& statement = theory_->statements[loaded_count_];
    if (to_clause_view(statement)) continue;
    constraints_.push_back(loaded_count_);
    if (!is_upper_bound(statement)) continue;
    upper_bounds_.resize(theory_->attribute_count);
    for (const Attribute attribute : collect_attributes(statement))
      upper_bounds_[attribute].push_back(loaded_count_);
  }
}

Decision ForwardChainer::search_model(std::span<const Attribute> added, const ClauseView& goal) {
  if (add_attributes(added, goal)) return Decision::entailed;
  std::size_t trail_size = 0;
  do {
    if (remaining_rounds_ == 0) return Decision::undecided;
    --remaining_rounds_;
    trail_size = trail_.size();
    violated_clauses_.clear();
    if (clauses_.visit_applicable_clauses([&](StatementId id) { return apply_clause(id, goal); })) {
      return Decision::entailed;
    }
  } while (trail_.size() > trail_size);

  const std::optional<Split> split = find_narrowest_split();
  if (!split) return Decision::refuted;
  if (split->case_count > 1 && split->combination_count > kMaxCaseCombinations)
    return Decision::undecided;
  core_.push_back(split->id);
  has_branched_ = has_branched_ || split->case_count > 1;
  Decision decision = Decision::entailed;
  for_each_case(theory_->statements[split->id], set_, [&](Case attributes) {
    if (decision != Decision::entailed) return;
    decision = search_model(attributes, goal);
    if (decision == Decision::entailed) truncate_trail(trail_size);
  });
  return decision;
}

/// Applies clause `id`. Returns true if the working set satisfies `goal` or is in conflict.
bool ForwardChainer::apply_clause(StatementId id, const ClauseView& goal) {
  const ClauseView clause = to_clause_view(theory_->statements[id]).value();
  if (clause.alternatives.size() > 1) {
    if (!clause.has_alternative_in(set_)) violated_clauses_.push_back(id);
    return false;
  }
  core_.push_back(id);
  return clause.alternatives.empty() || add_attributes(clause.alternatives.front(), goal);
}

/// Adds `attributes`. Returns true if the working set satisfies `goal` or is in conflict.
bool ForwardChainer::add_attributes(std::span<const Attribute> attributes, const ClauseView& goal) {
  const std::size_t trail_size = trail_.size();
  for (const Attribute attribute : attributes) {
    if (set_[attribute]) continue;
    clauses_.insert(attribute);
    set_.set(attribute);
    trail_.push_back(attribute);
  }
  if (goal.has_alternative_in(set_)) return true;
  if (upper_bounds_.empty()) return false;
  // Check upper bounds eagerly: a conflicting set would keep growing and match most of the trie.
  for (const Attribute attribute : std::span(trail_).subspan(trail_size)) {
    for (const StatementId id : upper_bounds_[attribute]) {
      const Statement& upper_bound = theory_->statements[id];
      if (!theory_->active[id] || is_satisfied_by(upper_bound, set_) ||
          count_cases(upper_bound, set_) > 0)
        continue;
      core_.push_back(id);
      return true;
    }
  }
  return false;
}

std::optional<ForwardChainer::Split> ForwardChainer::find_narrowest_split() {
  std::optional<Split> narrowest;
  double combination_count = 1;
  for (const std::vector<StatementId>* ids : {&violated_clauses_, &constraints_}) {
    for (const StatementId id : *ids) {
      const Statement& statement = theory_->statements[id];
      if (!theory_->active[id] || is_satisfied_by(statement, set_)) continue;
      const std::size_t case_count = count_cases(statement, set_);
      combination_count *= static_cast<double>(case_count);
      if (!narrowest || case_count < narrowest->case_count) narrowest = {id, case_count};
    }
  }
  if (narrowest) narrowest->combination_count = combination_count;
  return narrowest;
}

void ForwardChainer::truncate_trail(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) {
    clauses_.erase(trail_.back());
    set_.reset(trail_.back());
  }
}

}  // namespace entail
