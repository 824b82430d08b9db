#include "clause_writer.hpp"

#include <utility>

namespace entail {

Clause negate_literals(Clause literals) {
  for (sat::Literal& literal : literals) literal = ~literal;
  return literals;
}

Clause ClauseWriter::get_literals(const Attributes& attributes) const {
  Clause result;
  result.reserve(attributes.size() + 2);  // Includes a conclusion literal and the guard.
  for (const Attribute attribute : attributes) result.push_back(get_literal(attribute));
  return result;
}

void ClauseWriter::add_clause(Clause clause) {
  if (guard_) clause.push_back(~*guard_);
  sink_->add_clause(clause);
}

void ClauseWriter::add_units(const Clause& literals) {
  for (const sat::Literal literal : literals) add_clause({literal});
}

sat::Literal ClauseWriter::encode_conjunction(const Clause& literals) {
  if (literals.size() == 1) return literals.front();
  const sat::Literal conjunction = create_variable();
  for (const sat::Literal literal : literals) add_clause({~conjunction, literal});
  return conjunction;
}

sat::Literal ClauseWriter::encode_disjunction(Clause literals) {
  if (literals.size() == 1) return literals.front();
  const sat::Literal disjunction = create_variable();
  literals.push_back(~disjunction);
  add_clause(std::move(literals));
  return disjunction;
}

}  // namespace entail
