#include "reasoning/sat_oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace entail {
namespace {

/// Retired goal guards slow every query, so the solver is rebuilt above this count.
constexpr std::size_t kMaxGoalGuardCount = 1000;

/// The square root balances the selectors assumed per query against the reloads per pass.
std::size_t compute_window_size(std::size_t statement_count) {
  constexpr double kWindowFactor = 4;
  return 1 +
         static_cast<std::size_t>(kWindowFactor * std::sqrt(static_cast<double>(statement_count)));
}

}  // namespace

void SatOracle::notify_toggled(StatementId id) {
  if (!is_in_window(id)) toggled_.push_back(id);
}

Decision SatOracle::decide_goal(const Statement& goal) {
  const Encoder& encoder = synchronize_solver().encoder;
  const auto* rule = std::get_if<Implication>(&goal);
  if (rule == nullptr) return solve_under_assumptions({encode_negated_goal(goal)}, {});
  std::vector<sat::Literal> premise;
  std::vector<sat::Literal> negated_attributes;
  for (const Attribute attribute : rule->premise) premise.push_back(encoder.get_literal(attribute));
  for (const Attribute attribute : rule->conclusion) {
    negated_attributes.push_back(~encoder.get_literal(attribute));
  }
  if (rule->impossible) return solve_under_assumptions(std::move(premise), {});
  return solve_under_assumptions(std::move(premise), negated_attributes);
}

bool SatOracle::has_smaller_counterexample(const Statement& goal, const AttributeSet& bound,
                                           const AttributeSet& minimized) {
  const Encoder& encoder = synchronize_solver().encoder;
  std::vector<sat::Literal> assumptions = {encode_negated_goal(goal)};
  std::vector<sat::Literal> negated_attributes;
  for (Attribute attribute = 0; attribute < bound.size(); ++attribute) {
    if (!has_attribute(minimized, attribute)) continue;
    (bound[attribute] ? negated_attributes : assumptions)
        .push_back(~encoder.get_literal(attribute));
  }
  return solve_under_assumptions(std::move(assumptions), negated_attributes) == Decision::refuted;
}

/// Returns a guard literal that implies the negation of `goal`. The next query retires it.
sat::Literal SatOracle::encode_negated_goal(const Statement& goal) {
  const sat::Literal guard = state_->goal_guard.emplace(state_->solver->create_variable());
  state_->encoder.encode_negation(goal, guard);
  ++state_->goal_guard_count;
  return guard;
}

Decision SatOracle::solve_under_assumptions(std::vector<sat::Literal> assumptions,
                                            std::optional<sat::Literals> clause) {
  // Assume the selectors first, so that the goal propagates through the guarded statements.
  const auto goal_assumption_count = static_cast<std::ptrdiff_t>(assumptions.size());
  for (const auto& [id, selector] : state_->selectors) {
    assumptions.push_back(theory_->active[id] ? selector : ~selector);
  }
  std::ranges::rotate(assumptions, assumptions.begin() + goal_assumption_count);
  return is_satisfiable(*state_->solver, {assumptions, clause, theory_->stop}) ? Decision::refuted
                                                                               : Decision::entailed;
}

AttributeSet SatOracle::get_model() const {
  return read_model(*state_->solver, state_->encoder, theory_->attribute_count);
}

std::vector<StatementId> SatOracle::get_core() const {
  std::vector<StatementId> ids;
  for (const auto& [id, selector] : state_->selectors) {
    if (theory_->active[id] && state_->solver->is_failed_assumption(selector)) ids.push_back(id);
  }
  return ids;
}

SatOracle::SolverState& SatOracle::synchronize_solver() {
  const auto is_processed = [&](StatementId id) { return state_ && id < state_->is_loaded.size(); };
  // The last withdrawn statement and its neighbours are the most likely to be toggled next.
  const auto withdrawn =
      std::ranges::find_if(toggled_.rbegin(), toggled_.rend(), [&](StatementId id) {
        return !theory_->active[id] && (!state_ || (is_processed(id) && state_->is_loaded[id]));
      });
  if (withdrawn != toggled_.rend()) move_window(*withdrawn);
  if (!state_ || state_->goal_guard_count > kMaxGoalGuardCount) {
    state_ = std::make_unique<SolverState>(theory_->attribute_count);
  }
  if (const std::optional<sat::Literal> retired_guard =
          std::exchange(state_->goal_guard, std::nullopt)) {
    state_->solver->add_clause(std::array{~*retired_guard});
  }
  for (const StatementId id : std::exchange(toggled_, {})) {
    if (is_processed(id) && !state_->is_loaded[id]) load_statement(id);
  }
  for (StatementId id = state_->is_loaded.size(); id < theory_->statements.size(); ++id) {
    theory_->poll_stop_token(id);
    state_->is_loaded.push_back(false);
    load_statement(id);
  }
  return *state_;
}

void SatOracle::load_statement(StatementId id) {
  std::optional<sat::Literal> selector;
  if (is_in_window(id)) {
    selector = state_->selectors.emplace_back(id, state_->solver->create_variable()).second;
  } else if (!theory_->active[id]) {
    return;
  }
  state_->encoder.encode_statement(theory_->statements[id], selector);
  state_->is_loaded[id] = true;
}

bool SatOracle::is_in_window(StatementId id) const {
  return mode_ == SelectorMode::all || (window_begin_ <= id && id < window_end_);
}

void SatOracle::move_window(StatementId id) {
  const std::size_t size = compute_window_size(theory_->statements.size());
  window_begin_ = id - (id % size);
  window_end_ = window_begin_ + size;
  state_.reset();
}

}  // namespace entail
