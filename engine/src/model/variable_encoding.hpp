// The propositional encoding of the conditions on one variable.
//
// Each threshold cuts the domain in two. Chains of implications order the thresholds of one
// direction, and binary clauses connect the two directions. Intervals, `=` and `!=` are defined by
// thresholds. If the variable has no threshold, `=` is encoded by one cardinality statement and
// `!=` is defined by `=`. The size is linear in the number of conditions.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "entail/encoders/statement.hpp"
#include "model/domain_cut.hpp"

namespace entail {

struct ConditionAttribute {
  Attribute attribute = 0;
  const Condition* condition = nullptr;
};

class VariableEncoding {
 public:
  /// `variable` and the conditions must outlive the encoding.
  VariableEncoding(const VariableDomain& variable, std::vector<ConditionAttribute> conditions);

  /// Returns the further conditions that the other member functions require.
  [[nodiscard]] std::vector<Condition> find_missing_conditions() const;

  /// Returns statements whose models are the truth assignments that the values of the variable
  /// produce, and the empty set if it is optional.
  [[nodiscard]] std::vector<Statement> derive_statements() const;

  /// Returns a value that produces `model`. Returns `std::nullopt` if the variable has no value,
  /// or if it is unordered and has a value that no condition names.
  [[nodiscard]] std::optional<Constant> find_value(const AttributeSet& model) const;

 private:
  using Thresholds = std::multimap<DomainCut, Attribute>;

  [[nodiscard]] std::vector<Comparison> get_definition(const Condition& condition) const;
  [[nodiscard]] std::optional<Attribute> find_comparison(const Comparison& comparison) const;
  [[nodiscard]] std::optional<Constant> find_unnamed_value() const;

  void add_chains(std::vector<Statement>& statements) const;
  void add_cover_clause(std::vector<Statement>& statements, const Attributes& thresholds) const;
  void add_threshold_statements(std::vector<Statement>& statements) const;
  void add_definitions(std::vector<Statement>& statements) const;
  void add_equality_statements(std::vector<Statement>& statements) const;
  void add_inequality_statements(std::vector<Statement>& statements) const;

  const VariableDomain* variable_;
  std::vector<ConditionAttribute> conditions_;
  Thresholds above_;                          ///< The conditions with `>` or `>=`.
  Thresholds below_;                          ///< The conditions with `<` or `<=`.
  std::map<Constant, Attribute> equalities_;  ///< The first condition with `=` for each constant.
  bool has_thresholds_ = false;               ///< Includes intervals.
};

}  // namespace entail
