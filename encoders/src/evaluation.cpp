#include <algorithm>

#include "entail/encoders/statement.hpp"

namespace entail {
namespace {

bool is_true(const Implication& rule, const AttributeSet& set) {
  return ClauseView(rule).is_true_in(set);
}

bool is_true(const CumulatedClause& clause, const AttributeSet& set) {
  return ClauseView(clause).is_true_in(set);
}

bool is_true(const Cardinality& cardinality, const AttributeSet& set) {
  if (!has_all_attributes(set, cardinality.premise)) return true;
  const std::size_t count = count_intersection(set, cardinality.attributes);
  return cardinality.bound.min_count <= count && count <= cardinality.bound.max_count;
}

bool is_true(const ConstraintContext& constraint, const AttributeSet& set) {
  const std::size_t count = count_intersection(set, constraint.scope);
  return std::ranges::any_of(constraint.rows, [&](const Attributes& row) {
    return row.size() == count && has_all_attributes(set, row);
  });
}

bool is_true(const Formula& formula, const AttributeSet& set) {
  const auto is_operand_true = [&](const Formula& operand) { return is_true(operand, set); };
  const std::vector<Formula>& operands = formula.operands;
  switch (formula.kind) {
    case Formula::Kind::attribute:
      return has_attribute(set, formula.attribute);
    case Formula::Kind::negation:
      return !is_operand_true(operands.at(0));
    case Formula::Kind::conjunction:
      return std::ranges::all_of(operands, is_operand_true);
    case Formula::Kind::disjunction:
      return std::ranges::any_of(operands, is_operand_true);
    case Formula::Kind::implication:
      return !is_operand_true(operands.at(0)) || is_operand_true(operands.at(1));
    case Formula::Kind::equivalence:
      break;
  }
  return is_operand_true(operands.at(0)) == is_operand_true(operands.at(1));
}

}  // namespace

bool ClauseView::has_alternative_in(const AttributeSet& set) const {
  return std::ranges::any_of(alternatives, [&](const Attributes& alternative) {
    return has_all_attributes(set, alternative);
  });
}

bool is_satisfied_by(const Statement& statement, const AttributeSet& set) {
  return std::visit([&](const auto& kind) { return is_true(kind, set); }, statement);
}

}  // namespace entail
