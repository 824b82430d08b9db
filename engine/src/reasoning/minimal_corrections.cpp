#include "reasoning/minimal_corrections.hpp"

#include <ranges>

namespace entail {

void CorrectionEnumerator::add_soft_statement(const Statement& statement, std::size_t id) {
  const sat::Literal selector = solver_->create_variable();
  encoder_.encode_statement(statement, selector);
  selectors_.emplace_back(id, selector);
  assumptions_.push_back({selector});
}

std::optional<std::vector<std::size_t>> CorrectionEnumerator::find_next_correction() {
  while (true) {
    const auto literals =
        assumptions_ | std::views::transform(&Assumption::literal) | std::ranges::to<std::vector>();
    if (is_satisfiable(*solver_, {.assumptions = literals, .stop = stop_})) break;
    if (!relax_core()) return std::nullopt;
  }
  std::vector<std::size_t> correction;
  std::vector<sat::Literal> blocking_clause;
  for (const auto& [id, selector] : selectors_) {
    if (solver_->get_value(selector)) continue;
    correction.push_back(id);
    blocking_clause.push_back(selector);
  }
  solver_->add_clause(blocking_clause);
  return correction;
}

/// Replaces the assumptions of the solver's core by weaker ones. Returns false if the core is
/// empty.
bool CorrectionEnumerator::relax_core() {
  std::vector<Assumption> core;
  for (Assumption& assumption : std::exchange(assumptions_, {})) {
    (solver_->is_failed_assumption(assumption.literal) ? core : assumptions_)
        .push_back(std::move(assumption));
  }
  std::vector<sat::Literal> violations;
  for (Assumption& assumption : core) {
    violations.push_back(~assumption.literal);
    assume_at_most(std::move(assumption.counted), assumption.max_count + 1);
  }
  assume_at_most(std::move(violations), 1);
  return !core.empty();
}

void CorrectionEnumerator::assume_at_most(std::vector<sat::Literal> counted,
                                          std::size_t max_count) {
  if (max_count >= counted.size()) return;
  const sat::Literal guard = solver_->create_variable();
  encoder_.encode_at_most(counted, max_count, guard);
  assumptions_.push_back({guard, std::move(counted), max_count});
}

}  // namespace entail
