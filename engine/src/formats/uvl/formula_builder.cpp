#include "formats/uvl/formula_builder.hpp"

#include <algorithm>

#include "support/limit_checks.hpp"

namespace entail {

void FormulaBuilder::add_operator(Formula::Kind kind) {
  if (kind != Formula::Kind::negation) apply_operators(kind);
  operators_.emplace_back(kind);
}

void FormulaBuilder::open_parenthesis() {
  check_nesting(location_.file, location_.line, ++parenthesis_depth_);
  operators_.emplace_back();
}

void FormulaBuilder::close_parenthesis() {
  apply_operators(Formula::Kind::equivalence);
  operators_.pop_back();
  --parenthesis_depth_;
}

Formula FormulaBuilder::build_formula() {
  apply_operators(Formula::Kind::equivalence);
  return std::move(operands_.back().formula);
}

void FormulaBuilder::apply_operators(Formula::Kind max_kind) {
  for (; !operators_.empty() && operators_.back() && *operators_.back() <= max_kind;
       operators_.pop_back()) {
    const Formula::Kind kind = *operators_.back();
    Operand last = std::move(operands_.back());
    operands_.pop_back();
    if (kind == Formula::Kind::negation) {
      operands_.push_back({{kind}, 0});
    } else if (Operand& first = operands_.back();
               first.formula.kind != kind || kind >= Formula::Kind::implication) {
      Formula parent{kind};
      parent.operands.push_back(std::move(first.formula));
      first = {std::move(parent), first.depth + 1};
    }
    Operand& result = operands_.back();
    result.formula.operands.push_back(std::move(last.formula));
    result.depth = std::max(result.depth, last.depth + 1);
    check_nesting(location_.file, location_.line, result.depth);
  }
}

}  // namespace entail
