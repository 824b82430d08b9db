#include "support/oracle.hpp"

#include <algorithm>
#include <bit>
#include <ostream>
#include <utility>

namespace entail {

void PrintTo(const Rule& rule, std::ostream* out) {
  for (const Attribute attribute : rule.implication.premise) *out << attribute << ' ';
  *out << (rule.implication.impossible ? "-> false" : "->");
  for (const Attribute attribute : rule.implication.conclusion) *out << ' ' << attribute;
  *out << " #" << rule.support;
}

namespace oracle {
namespace {

bool is_subset(Mask subset, Mask superset) {
  return (subset & ~superset) == 0;
}

Mask make_full_mask(std::size_t attribute_count) {
  return (Mask{1} << attribute_count) - 1;
}

Attributes to_attributes(Mask set) {
  Attributes attributes;
  for (; set != 0; set &= set - 1) attributes.insert(static_cast<Attribute>(std::countr_zero(set)));
  return attributes;
}

bool evaluate_formula(Mask set, const Formula& formula) {
  std::vector<bool> values;
  values.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) values.push_back(evaluate_formula(set, operand));
  const auto true_count = static_cast<std::size_t>(std::count(values.begin(), values.end(), true));
  switch (formula.kind) {
    case Formula::Kind::attribute:
      return ((set >> formula.attribute) & 1U) != 0;
    case Formula::Kind::negation:
      return true_count == 0;
    case Formula::Kind::conjunction:
      return true_count == values.size();
    case Formula::Kind::disjunction:
      return true_count > 0;
    case Formula::Kind::implication:
      return !values.at(0) || values.at(1);
    default:
      return true_count != 1;
  }
}

/// Returns the set at `position` of the lectic order, with attribute 0 as the most significant bit.
Mask get_lectic_set(Mask position, std::size_t attribute_count) {
  Mask set = 0;
  for (std::size_t digit = 0; digit < attribute_count; ++digit) {
    set = (set << 1U) | ((position >> digit) & 1U);
  }
  return set;
}

Statements remove_statement(Statements statements, std::size_t position) {
  statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(position));
  return statements;
}

}  // namespace

Mask to_mask(const Attributes& attributes) {
  Mask set = 0;
  for (const Attribute attribute : attributes) set |= Mask{1} << attribute;
  return set;
}

Mask to_mask(const AttributeSet& set) {
  return set.to_ulong();
}

bool satisfies(Mask set, const Statement& statement) {
  const auto contains_all = [&](const Attributes& attributes) {
    return is_subset(to_mask(attributes), set);
  };
  if (const auto* rule = std::get_if<Implication>(&statement)) {
    return !contains_all(rule->premise) || (!rule->impossible && contains_all(rule->conclusion));
  }
  if (const auto* clause = std::get_if<CumulatedClause>(&statement)) {
    return !contains_all(clause->premise) ||
           std::ranges::any_of(clause->alternatives, contains_all);
  }
  if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
    const auto count =
        static_cast<std::uint32_t>(std::popcount(set & to_mask(cardinality->attributes)));
    return !contains_all(cardinality->premise) ||
           (count >= cardinality->bound.min_count && count <= cardinality->bound.max_count);
  }
  if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    return std::ranges::any_of(constraint->rows, [&](const Attributes& row) {
      return to_mask(row) == (set & to_mask(constraint->scope));
    });
  }
  return evaluate_formula(set, std::get<Formula>(statement));
}

std::vector<Mask> enumerate_models(const Statements& statements, std::size_t attribute_count) {
  std::vector<Mask> result;
  for (Mask set = 0; set <= make_full_mask(attribute_count); ++set) {
    const auto is_true = [&](const Statement& statement) { return satisfies(set, statement); };
    if (std::ranges::all_of(statements, is_true)) result.push_back(set);
  }
  return result;
}

bool entails(const Statements& statements, const Statement& goal, std::size_t attribute_count) {
  return std::ranges::all_of(enumerate_models(statements, attribute_count),
                             [&](Mask model) { return satisfies(model, goal); });
}

Mask compute_closure(const std::vector<Mask>& sets, Mask set, std::size_t attribute_count) {
  Mask intersection = make_full_mask(attribute_count);
  for (const Mask other : sets) {
    if (is_subset(set, other)) intersection &= other;
  }
  return intersection;
}

std::vector<Rule> compute_canonical_base(const Context& data, const Statements& constraint) {
  const std::size_t count = data.get_attributes().size();
  std::vector<Mask> rows;
  for (const AttributeSet& row : data.get_rows()) rows.push_back(to_mask(row));
  const std::vector<Mask> allowed = enumerate_models(constraint, count);
  std::vector<Mask> closed_sets;
  for (Mask set = 0; set <= make_full_mask(count); ++set) {
    if (compute_closure(rows, set, count) == set && compute_closure(allowed, set, count) == set) {
      closed_sets.push_back(set);
    }
  }
  const auto count_support = [&](Mask set) {
    return static_cast<std::size_t>(
        std::ranges::count_if(rows, [&](Mask row) { return is_subset(set, row); }));
  };

  std::vector<std::pair<Mask, Mask>> pseudo_intents;
  std::vector<Rule> rules;
  for (Mask position = 0; position <= make_full_mask(count); ++position) {
    const Mask set = get_lectic_set(position, count);
    const auto is_respected = [&](const auto& smaller) {
      return !is_subset(smaller.first, set) || is_subset(smaller.second, set);
    };
    if (compute_closure(rows, set, count) == set || compute_closure(allowed, set, count) != set ||
        !std::ranges::all_of(pseudo_intents, is_respected)) {
      continue;
    }
    const Mask closed = compute_closure(closed_sets, set, count);
    pseudo_intents.emplace_back(set, closed);
    const bool impossible = count_support(set) == 0;
    rules.push_back(
        {{to_attributes(set), to_attributes(impossible ? 0 : closed & ~set), impossible},
         count_support(closed)});
  }
  return rules;
}

std::vector<std::size_t> find_kept_indices(const Statements& statements,
                                           const Statements& background,
                                           std::size_t attribute_count, bool single_pass) {
  std::vector<std::size_t> positions;
  Statements kept;
  for (std::size_t position = 0; position < statements.size(); ++position) {
    if (entails(concatenate_statements(kept, background), statements[position], attribute_count))
      continue;
    positions.push_back(position);
    kept.push_back(statements[position]);
  }
  for (std::size_t index = kept.size(); !single_pass && index-- > 0;) {
    if (!entails(concatenate_statements(remove_statement(kept, index), background), kept[index],
                 attribute_count))
      continue;
    kept = remove_statement(kept, index);
    positions.erase(positions.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return positions;
}

bool has_redundant(const Statements& statements, const Statements& background,
                   std::size_t attribute_count) {
  for (std::size_t index = 0; index < statements.size(); ++index) {
    if (entails(concatenate_statements(remove_statement(statements, index), background),
                statements[index], attribute_count)) {
      return true;
    }
  }
  return false;
}

bool can_be_shortened(const Statements& statements, const Statements& background,
                      std::size_t attribute_count) {
  Statements theory = concatenate_statements(statements, background);
  const std::vector<Mask> original_models = enumerate_models(theory, attribute_count);
  std::vector<Attributes*> sides;
  for (std::size_t index = 0; index < statements.size(); ++index) {
    if (auto* rule = std::get_if<Implication>(&theory[index])) {
      sides.insert(sides.end(), {&rule->premise, &rule->conclusion});
    } else if (auto* clause = std::get_if<CumulatedClause>(&theory[index])) {
      sides.push_back(&clause->premise);
      for (Attributes& alternative : clause->alternatives) sides.push_back(&alternative);
    }
  }
  for (Attributes* side : sides) {
    for (const Attribute attribute : Attributes(*side)) {
      side->erase(attribute);
      if (enumerate_models(theory, attribute_count) == original_models) return true;
      side->insert(attribute);
    }
  }
  return false;
}

Statements concatenate_statements(Statements first, const Statements& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Statements to_statements(const std::vector<Rule>& rules) {
  Statements statements;
  for (const Rule& rule : rules) statements.emplace_back(rule.implication);
  return statements;
}

std::vector<Rule> sort_by_support(std::vector<Rule> rules) {
  std::ranges::stable_sort(rules, std::greater{}, &Rule::support);
  return rules;
}

}  // namespace oracle
}  // namespace entail
