#include "model/variable_encoding.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace entail {
namespace {

/// Returns the clause `premise -> a | b | ...` over the members of `alternatives`.
Statement make_disjunction(Attributes premise, const Attributes& alternatives) {
  CumulatedClause clause{std::move(premise)};
  for (const Attribute attribute : alternatives) clause.alternatives.push_back({attribute});
  return to_statement(std::move(clause));
}

bool is_lower_bound(const Comparison& comparison) {
  return comparison.op >= Operator::greater;
}

}  // namespace

VariableEncoding::VariableEncoding(const VariableDomain& variable,
                                   std::vector<ConditionAttribute> conditions)
    : variable_(&variable), conditions_(std::move(conditions)) {
  for (const auto& [attribute, condition] : conditions_) {
    const Comparison& comparison = condition->comparison;
    if (comparison.op == Operator::equal) equalities_.emplace(comparison.constant, attribute);
    if (!comparison.is_threshold()) continue;
    has_thresholds_ = true;
    if (condition->upper_bound) continue;
    (is_lower_bound(comparison) ? above_ : below_)
        .emplace(make_cut(variable, comparison), attribute);
  }
}

/// Returns the comparisons that define `condition`. With thresholds, it is their disjunction if
/// its operator is `!=`, and else their conjunction.
std::vector<Comparison> VariableEncoding::get_definition(const Condition& condition) const {
  using enum Operator;
  if (condition.upper_bound) return {condition.comparison, *condition.upper_bound};
  const auto& [op, constant] = condition.comparison;
  if (op == not_equal) {
    if (has_thresholds_) return {{less, constant}, {greater, constant}};
    return {{equal, constant}};
  }
  if (op != equal || !has_thresholds_ || !variable_->has_value(constant)) return {};
  return {{greater_equal, constant}, {less_equal, constant}};
}

std::optional<Attribute> VariableEncoding::find_comparison(const Comparison& comparison) const {
  if (comparison.op == Operator::equal) {
    const auto found = equalities_.find(comparison.constant);
    return found == equalities_.end() ? std::nullopt : std::optional(found->second);
  }
  const Thresholds& thresholds = is_lower_bound(comparison) ? above_ : below_;
  const auto [first, last] = thresholds.equal_range(make_cut(*variable_, comparison));
  return first == last ? std::nullopt : std::optional(first->second);
}

std::vector<Condition> VariableEncoding::find_missing_conditions() const {
  std::vector<Condition> missing;
  std::set<std::pair<Operator, Constant>> added;
  for (const ConditionAttribute& item : conditions_) {
    for (Comparison& comparison : get_definition(*item.condition)) {
      if (!find_comparison(comparison) &&
          added.emplace(comparison.op, comparison.constant).second) {
        missing.push_back({variable_->name, std::move(comparison)});
      }
    }
  }
  return missing;
}

std::vector<Statement> VariableEncoding::derive_statements() const {
  std::vector<Statement> statements;
  for (const auto& [attribute, condition] : conditions_) {
    const auto& [op, constant] = condition->comparison;
    if (op == Operator::equal && !variable_->has_value(constant)) {
      statements.push_back(make_disjunction({attribute}, {}));
    }
  }
  if (has_thresholds_) {
    add_chains(statements);
    add_threshold_statements(statements);
    add_definitions(statements);
  } else {
    add_equality_statements(statements);
    add_inequality_statements(statements);
  }
  return statements;
}

void VariableEncoding::add_chains(std::vector<Statement>& statements) const {
  for (const Thresholds* thresholds : {&above_, &below_}) {
    for (const auto& [first, second] : *thresholds | std::views::pairwise) {
      const bool is_same_cut = first.first == second.first;
      if (is_same_cut || thresholds == &above_) {
        statements.emplace_back(Implication{{second.second}, {first.second}});
      }
      if (is_same_cut || thresholds == &below_) {
        statements.emplace_back(Implication{{first.second}, {second.second}});
      }
    }
  }
}

/// States that one of `thresholds` is true if the variable has a value.
void VariableEncoding::add_cover_clause(std::vector<Statement>& statements,
                                        const Attributes& thresholds) const {
  if (!variable_->is_optional) {
    statements.push_back(make_disjunction({}, thresholds));
    return;
  }
  // Every condition implies the weakest threshold of one direction.
  Attributes weakest;
  if (!above_.empty()) weakest.insert(above_.begin()->second);
  if (!below_.empty()) weakest.insert(below_.rbegin()->second);
  for (const Attribute premise : weakest) {
    if (!thresholds.contains(premise))
      statements.push_back(make_disjunction({premise}, thresholds));
  }
}

void VariableEncoding::add_threshold_statements(std::vector<Statement>& statements) const {
  for (const auto& [cut, attribute] : above_) {
    if (cut.infinity > 0) {
      statements.push_back(make_disjunction({attribute}, {}));
    } else if (cut.infinity < 0) {
      add_cover_clause(statements, {attribute});
    } else if (const auto covering = below_.lower_bound(cut); covering != below_.end()) {
      add_cover_clause(statements, {attribute, covering->second});
    }
  }
  for (const auto& [cut, attribute] : below_) {
    if (cut.infinity < 0) {
      statements.push_back(make_disjunction({attribute}, {}));
    } else if (cut.infinity > 0) {
      add_cover_clause(statements, {attribute});
    } else if (const auto disjoint = above_.lower_bound(cut); disjoint != above_.end()) {
      statements.push_back(make_disjunction({attribute, disjoint->second}, {}));
    }
  }
}

void VariableEncoding::add_definitions(std::vector<Statement>& statements) const {
  for (const auto& [attribute, condition] : conditions_) {
    Attributes thresholds;
    for (const Comparison& comparison : get_definition(*condition)) {
      thresholds.insert(find_comparison(comparison).value());
    }
    if (thresholds.empty()) continue;
    const bool is_disjunction = condition->comparison.op == Operator::not_equal;
    for (const Attribute threshold : thresholds) {
      statements.emplace_back(is_disjunction ? Implication{{threshold}, {attribute}}
                                             : Implication{{attribute}, {threshold}});
    }
    statements.push_back(is_disjunction ? make_disjunction({attribute}, thresholds)
                                        : make_disjunction(thresholds, {attribute}));
  }
}

void VariableEncoding::add_equality_statements(std::vector<Statement>& statements) const {
  for (const auto& [attribute, condition] : conditions_) {
    if (condition->comparison.op != Operator::equal) continue;
    const Attribute first = equalities_.at(condition->comparison.constant);
    if (first == attribute) continue;
    statements.emplace_back(Implication{{attribute}, {first}});
    statements.emplace_back(Implication{{first}, {attribute}});
  }
  const auto attributes = equalities_ | std::views::values | std::ranges::to<std::vector>();
  const bool is_open = !variable_->is_ordered() && variable_->values.empty();
  const bool is_exhaustive = !is_open && !find_unnamed_value();
  const Attributes values(attributes.begin(), attributes.end());
  if (is_exhaustive && !variable_->is_optional) {
    statements.emplace_back(Cardinality{Cardinality::Bound::exactly_one, values});
    return;
  }
  if (values.size() > 1)
    statements.emplace_back(Cardinality{Cardinality::Bound::at_most_one, values});
  // `add_inequality_statements` extends this clause to the other conditions with `!=`.
  const auto inequality = std::ranges::find(conditions_, Operator::not_equal, [](const auto& item) {
    return item.condition->comparison.op;
  });
  if (is_exhaustive && inequality != conditions_.end()) {
    statements.push_back(make_disjunction({inequality->attribute}, values));
  }
}

/// The variable has a value if and only if `x!=c` or `x=c` is true. For an optional variable, the
/// first such pair is made equivalent to each other one.
void VariableEncoding::add_inequality_statements(std::vector<Statement>& statements) const {
  Attributes first_pair;
  const auto add_presence_clause = [&](Attribute premise, const Attributes& pair) {
    if (!pair.contains(premise)) statements.push_back(make_disjunction({premise}, pair));
  };
  for (const auto& [attribute, condition] : conditions_) {
    if (condition->comparison.op != Operator::not_equal) continue;
    const Attributes pair = {attribute, equalities_.at(condition->comparison.constant)};
    statements.push_back(make_disjunction(pair, {}));
    if (!variable_->is_optional) {
      statements.push_back(make_disjunction({}, pair));
      continue;
    }
    if (first_pair.empty()) first_pair = pair;
    add_presence_clause(attribute, first_pair);
    for (const Attribute premise : first_pair) add_presence_clause(premise, pair);
  }
  if (first_pair.empty()) return;
  for (const Attribute equality : equalities_ | std::views::values) {
    add_presence_clause(equality, first_pair);
  }
}

/// Returns a value that no condition with `=` names, if the domain is ordered or closed and has
/// one.
std::optional<Constant> VariableEncoding::find_unnamed_value() const {
  if (!variable_->is_ordered() && variable_->values.empty()) return std::nullopt;
  DomainCut lower{-1};
  for (const Constant& value : equalities_ | std::views::keys) {
    if (!variable_->has_value(value)) continue;
    const DomainCut upper = make_cut(*variable_, value, false);
    if (lower < upper) return select_value(*variable_, lower, upper);
    lower = make_cut(*variable_, value, true);
  }
  if (lower.infinity > 0) return std::nullopt;
  return select_value(*variable_, lower, {1});
}

std::optional<Constant> VariableEncoding::find_value(const AttributeSet& model) const {
  const auto is_true = [&](const ConditionAttribute& item) { return model.test(item.attribute); };
  if (variable_->is_optional && std::ranges::none_of(conditions_, is_true)) return std::nullopt;
  for (const auto& [value, attribute] : equalities_) {
    if (model.test(attribute)) return value;
  }
  if (!has_thresholds_) return find_unnamed_value();
  DomainCut lower{-1};
  DomainCut upper{1};
  for (const Thresholds* thresholds : {&above_, &below_}) {
    for (const auto& [cut, attribute] : *thresholds) {
      if (model.test(attribute) == (thresholds == &above_)) {
        lower = std::max(lower, cut);
      } else {
        upper = std::min(upper, cut);
      }
    }
  }
  return select_value(*variable_, lower, upper);
}

}  // namespace entail
