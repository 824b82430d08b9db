#include "compliance/row_truth.hpp"

#include <bit>
#include <vector>

namespace entail {
namespace {

using RowValues = std::span<const RowTruth>;

RowTruth evaluate_conjunction(const Attributes& attributes, RowValues values) {
  RowTruth result = ~RowTruth{};
  for (const Attribute attribute : attributes) result &= values[attribute];
  return result;
}

/// A binary counter for each row, stored as one bitset per digit.
class RowCounter {
 public:
  /// Counts the `attributes` whose `member` in `values` is 1.
  RowCounter(const Attributes& attributes, RowValues values, BlockRows RowTruth::* member)
      : digits_(static_cast<std::size_t>(std::bit_width(attributes.size()))) {
    for (const Attribute attribute : attributes) {
      BlockRows carry = values[attribute].*member;
      for (auto digit = digits_.begin(); carry.any(); ++digit) {
        *digit ^= carry;
        carry &= ~*digit;
      }
    }
  }

  [[nodiscard]] BlockRows find_rows_with_at_least(std::uint64_t count) const {
    BlockRows rows = ~BlockRows();
    for (const BlockRows& digit : digits_) {
      rows = count % 2 == 1 ? rows & digit : rows | digit;
      count /= 2;
    }
    return count == 0 ? rows : BlockRows();
  }

 private:
  std::vector<BlockRows> digits_;
};

RowTruth evaluate_bounds(const Cardinality& cardinality, RowValues values) {
  const auto [min_count, max_count] = cardinality.bound;
  if (min_count > max_count) return {};
  const RowCounter lower(cardinality.attributes, values, &RowTruth::is_true);
  const RowCounter upper(cardinality.attributes, values, &RowTruth::may_be_true);
  const auto evaluate_at_least = [&](std::uint64_t count) {
    return RowTruth{lower.find_rows_with_at_least(count), upper.find_rows_with_at_least(count)};
  };
  return evaluate_at_least(min_count) &= ~evaluate_at_least(std::uint64_t{max_count} + 1);
}

RowTruth evaluate_constraint(const ConstraintContext& constraint, RowValues values) {
  RowTruth result;
  for (const Attributes& row : constraint.rows) {
    RowTruth match = evaluate_conjunction(row, values);
    if (match.may_be_true.none()) continue;
    for (const Attribute attribute : constraint.scope) {
      if (!row.contains(attribute)) match &= ~values[attribute];
    }
    result |= match;
  }
  return result;
}

RowTruth evaluate_formula(const Formula& formula, RowValues values) {
  using enum Formula::Kind;
  if (formula.kind == attribute) return values[formula.attribute];
  RowTruth result = formula.kind == conjunction ? ~RowTruth{} : RowTruth{};
  for (const Formula& operand : formula.operands) {
    const RowTruth value = evaluate_formula(operand, values);
    if (formula.kind == conjunction) {
      result &= value;
    } else if (formula.kind != disjunction && &operand == formula.operands.data()) {
      result = ~value;
    } else if (formula.kind == disjunction || formula.kind == implication) {
      result |= value;
    } else {
      RowTruth converse = ~result;
      converse |= ~value;
      (result |= value) &= converse;
    }
  }
  return result;
}

}  // namespace

RowTruth evaluate_statement(const Statement& statement, std::span<const RowTruth> values) {
  if (const auto* formula = std::get_if<Formula>(&statement)) {
    return evaluate_formula(*formula, values);
  }
  if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    return evaluate_constraint(*constraint, values);
  }
  RowTruth result = ~evaluate_premise(statement, values);
  if (const std::optional<ClauseView> clause = to_clause_view(statement)) {
    for (const Attributes& alternative : clause->alternatives) {
      result |= evaluate_conjunction(alternative, values);
    }
    return result;
  }
  return result |= evaluate_bounds(std::get<Cardinality>(statement), values);
}

RowTruth evaluate_premise(const Statement& statement, std::span<const RowTruth> values) {
  if (const auto* formula = std::get_if<Formula>(&statement);
      formula != nullptr && formula->kind == Formula::Kind::implication) {
    return evaluate_formula(formula->operands.front(), values);
  }
  const auto* cardinality = std::get_if<Cardinality>(&statement);
  return evaluate_conjunction(
      cardinality != nullptr ? cardinality->premise : get_statement_premise(statement), values);
}

}  // namespace entail
