#include "entail/encoders/statement.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace entail {
namespace {

/// Calls `on_list` for each attribute list in `statement`, and `on_formula` for each subformula.
/// `Kind` may be const-qualified.
template <class Kind, class OnList, class OnFormula>
void visit_parts(Kind& statement, const OnList& on_list, const OnFormula& on_formula) {
  using Unqualified = std::remove_const_t<Kind>;
  if constexpr (std::is_same_v<Unqualified, Statement>) {
    std::visit([&](auto& kind) { visit_parts(kind, on_list, on_formula); }, statement);
  } else if constexpr (std::is_same_v<Unqualified, Implication>) {
    on_list(statement.premise);
    on_list(statement.conclusion);
  } else if constexpr (std::is_same_v<Unqualified, CumulatedClause>) {
    on_list(statement.premise);
    std::ranges::for_each(statement.alternatives, on_list);
  } else if constexpr (std::is_same_v<Unqualified, Cardinality>) {
    on_list(statement.premise);
    on_list(statement.attributes);
  } else if constexpr (std::is_same_v<Unqualified, ConstraintContext>) {
    on_list(statement.scope);
    std::ranges::for_each(statement.rows, on_list);
  } else {
    on_formula(statement);
    for (auto& operand : statement.operands) visit_parts(operand, on_list, on_formula);
  }
}

bool has_valid_arity(const Formula& formula) {
  switch (formula.kind) {
    case Formula::Kind::attribute:
      return formula.operands.empty();
    case Formula::Kind::negation:
      return formula.operands.size() == 1;
    case Formula::Kind::implication:
    case Formula::Kind::equivalence:
      return formula.operands.size() == 2;
    default:
      return true;
  }
}

[[noreturn]] void throw_malformed_statement(const std::string& message) {
  throw std::invalid_argument("validate_statement: " + message);
}

void validate_attribute(Attribute attribute, std::size_t attribute_count) {
  if (attribute < attribute_count) return;
  throw_malformed_statement("attribute is " + std::to_string(attribute) + ", expected less than " +
                            std::to_string(attribute_count) + " (the attribute count)");
}

}  // namespace

bool Cardinality::is_simple() const {
  return premise.empty() && (bound == Bound::exactly_one || bound == Bound::at_most_one ||
                             bound == Bound::at_least_one);
}

Attributes collect_attributes(const Statement& statement) {
  std::vector<Attribute> attributes;
  visit_parts(
      statement,
      [&](const Attributes& list) {
        attributes.insert(attributes.end(), list.begin(), list.end());
      },
      [&](const Formula& formula) {
        if (formula.kind == Formula::Kind::attribute) attributes.push_back(formula.attribute);
      });
  return {attributes.begin(), attributes.end()};
}

Statement renumber_attributes(const Statement& statement,
                              const std::function<Attribute(Attribute)>& map_attribute) {
  Statement result = statement;
  visit_parts(
      result,
      [&](Attributes& list) {
        auto numbers = list.extract_sequence();
        for (Attribute& attribute : numbers) attribute = map_attribute(attribute);
        list.adopt_sequence(std::move(numbers));
      },
      [&](Formula& formula) {
        if (formula.kind == Formula::Kind::attribute) {
          formula.attribute = map_attribute(formula.attribute);
        }
      });
  return result;
}

void validate_statement(const Statement& statement, std::size_t attribute_count) {
  visit_parts(
      statement,
      [&](const Attributes& list) {
        if (!list.empty()) validate_attribute(*list.rbegin(), attribute_count);
      },
      [&](const Formula& formula) {
        if (!has_valid_arity(formula)) {
          throw_malformed_statement("formula.operands.size() is " +
                                    std::to_string(formula.operands.size()) +
                                    ", which is not the arity of formula.kind");
        }
        if (formula.kind == Formula::Kind::attribute) {
          validate_attribute(formula.attribute, attribute_count);
        }
      });
  const auto* rule = std::get_if<Implication>(&statement);
  if (rule != nullptr && rule->impossible && !rule->conclusion.empty()) {
    throw_malformed_statement("impossible is true, but conclusion is not empty");
  }
  if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    for (const Attribute attribute : std::views::join(constraint->rows)) {
      if (constraint->scope.contains(attribute)) continue;
      throw_malformed_statement("row attribute " + std::to_string(attribute) + " is not in scope");
    }
  }
}

std::optional<ClauseView> to_clause_view(const Statement& statement) {
  if (const auto* rule = std::get_if<Implication>(&statement)) return ClauseView(*rule);
  if (const auto* clause = std::get_if<CumulatedClause>(&statement)) return ClauseView(*clause);
  return std::nullopt;
}

const Attributes& get_statement_premise(const Statement& statement) {
  static const Attributes kEmptyPremise;
  const std::optional<ClauseView> clause = to_clause_view(statement);
  return clause ? *clause->premise : kEmptyPremise;
}

Statement to_statement(CumulatedClause clause) {
  if (clause.alternatives.size() > 1) return clause;
  if (clause.alternatives.empty()) return Implication{std::move(clause.premise), {}, true};
  return Implication{std::move(clause.premise), std::move(clause.alternatives.front())};
}

}  // namespace entail
