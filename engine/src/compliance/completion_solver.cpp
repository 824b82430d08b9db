#include "compliance/completion_solver.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace entail {

CompletionSolver::CompletionSolver(const RowReader& reader, std::stop_token stop)
    : reader_(&reader),
      stop_(std::move(stop)),
      encoder_(*solver_, reader.get_variable_count()),
      group_members_(reader.get_group_count()),
      selectors_(2 * reader.get_knowledge().get_statements().size()) {
  for (Attribute attribute = 0; attribute < reader.get_variable_count(); ++attribute) {
    group_members_[reader.get_group(attribute)].push_back(attribute);
  }
  while (domain_selectors_.size() < reader.get_group_count()) {
    domain_selectors_.push_back(solver_->create_variable());
  }
  for (const Statement& statement : reader.get_domain_statements()) {
    const Attribute first_attribute = *collect_attributes(statement).begin();
    encoder_.encode_statement(statement, domain_selectors_[reader.get_group(first_attribute)]);
  }
}

bool CompletionSolver::can_violate(const RowPattern& row) {
  const auto [literals, unknown] = make_assumptions(row);
  const auto first_auxiliary =
      unknown.lower_bound(reader_->get_knowledge().get_attributes().size());
  if (first_auxiliary == unknown.end()) {
    return solve_with(literals, {}, get_selectors(row.statements, true));
  }
  return search_violation(row, literals, std::vector(unknown.begin(), first_auxiliary),
                          std::vector(first_auxiliary, unknown.end()));
}

bool CompletionSolver::search_violation(const RowPattern& row, Literals fixed,
                                        std::span<const Attribute> unknown,
                                        std::span<const Attribute> auxiliaries) {
  const Literals negations = get_selectors(row.statements, true);
  if (!solve_with(fixed, get_selectors(row.statements, false))) return solve_with(fixed, {});
  Literals auxiliary_values;
  for (const Attribute auxiliary : auxiliaries) {
    const sat::Literal literal = encoder_.get_literal(auxiliary);
    auxiliary_values.push_back(solver_->get_value(literal) ? literal : ~literal);
  }
  // No branch is needed if `auxiliary_values` suit every completion.
  if (unknown.empty() || !solve_with(fixed, auxiliary_values, negations)) return false;
  fixed.push_back(encoder_.get_literal(unknown.front()));
  if (search_violation(row, fixed, unknown.subspan(1), auxiliaries)) return true;
  fixed.back() = ~fixed.back();
  return search_violation(row, std::move(fixed), unknown.subspan(1), auxiliaries);
}

bool CompletionSolver::can_satisfy(const RowPattern& row) {
  return solve_with(make_assumptions(row).literals, get_selectors(row.statements, false));
}

std::vector<std::size_t> CompletionSolver::find_conflict(const RowPattern& row) {
  std::vector<std::size_t> conflict = row.statements;
  std::erase_if(conflict, [&](std::size_t statement) {
    return !solver_->is_failed_assumption(selectors_[2 * statement].value());
  });
  // An empty domain is a conflict without any statement.
  if (conflict.empty()) return {row.statements.front()};
  const Literals literals = make_assumptions(row).literals;
  for (std::size_t index = conflict.size(); index-- > 0 && conflict.size() > 1;) {
    std::vector<std::size_t> others = conflict;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
    if (!solve_with(literals, get_selectors(others, false))) conflict = std::move(others);
  }
  return conflict;
}

std::optional<AttributeSet> CompletionSolver::find_default_values() {
  if (!solve_with(domain_selectors_, {})) return std::nullopt;
  AttributeSet values(reader_->get_variable_count());
  for (Attribute attribute = 0; attribute < values.size(); ++attribute) {
    values[attribute] = solver_->get_value(encoder_.get_literal(attribute));
  }
  return values;
}

void CompletionSolver::copy_completion(const RowPattern& row, AttributeSet& values) const {
  std::set<std::size_t> groups;
  for (const Attribute attribute : make_assumptions(row).unknown) {
    if (!groups.insert(reader_->get_group(attribute)).second) continue;
    for (const Attribute member : group_members_[reader_->get_group(attribute)]) {
      values[member] = solver_->get_value(encoder_.get_literal(member));
    }
  }
}

CompletionSolver::Assumptions CompletionSolver::make_assumptions(const RowPattern& row) const {
  Literals literals;
  std::vector<Attribute> unknown;
  auto value = row.values.begin();
  for (const std::size_t statement : row.statements) {
    for (const Attribute attribute : reader_->get_statement_attributes(statement)) {
      const sat::Literal literal = encoder_.get_literal(attribute);
      if (*value == '?') {
        unknown.push_back(attribute);
        literals.push_back(domain_selectors_[reader_->get_group(attribute)]);
      } else {
        literals.push_back(*value == '1' ? literal : ~literal);
      }
      ++value;
    }
  }
  std::ranges::sort(literals);
  literals.erase(std::ranges::unique(literals).begin(), literals.end());
  return {std::move(literals), Attributes(unknown.begin(), unknown.end())};
}

CompletionSolver::Literals CompletionSolver::get_selectors(std::span<const std::size_t> statements,
                                                           bool is_negated) {
  Literals literals;
  for (const std::size_t index : statements) {
    std::optional<sat::Literal>& selector = selectors_[(2 * index) + (is_negated ? 1 : 0)];
    if (!selector) {
      selector = solver_->create_variable();
      const Statement& statement = reader_->get_knowledge().get_statements()[index];
      is_negated ? encoder_.encode_negation(statement, selector)
                 : encoder_.encode_statement(statement, selector);
    }
    literals.push_back(*selector);
  }
  return literals;
}

bool CompletionSolver::solve_with(Literals assumptions, const Literals& more_assumptions,
                                  std::optional<sat::Literals> clause) {
  assumptions.append_range(more_assumptions);
  const sat::Outcome outcome = solver_->solve_query({assumptions, clause, stop_});
  if (outcome == sat::Outcome::stopped) throw Stopped();
  return outcome == sat::Outcome::satisfiable;
}

}  // namespace entail
