#include "entail/encoders/encoder.hpp"

#include <algorithm>
#include <utility>

#include "clause_writer.hpp"

namespace entail {
namespace {

/// An implication with a side of at most this size is expanded into one clause per conclusion
/// attribute. The size stays linear, and no auxiliary variable has to be assigned on every query.
constexpr std::size_t kMaxExpandedSideSize = 32;

void encode_clause(ClauseWriter& writer, const ClauseView& clause) {
  Clause literals = negate_literals(writer.get_literals(*clause.premise));
  if (clause.alternatives.size() == 1 &&
      std::min(literals.size(), clause.alternatives.front().size()) <= kMaxExpandedSideSize) {
    for (const Attribute attribute : clause.alternatives.front()) {
      literals.push_back(writer.get_literal(attribute));
      writer.add_clause(literals);
      literals.pop_back();
    }
    return;
  }
  for (const Attributes& alternative : clause.alternatives) {
    literals.push_back(writer.encode_conjunction(writer.get_literals(alternative)));
  }
  writer.add_clause(std::move(literals));
}

void encode_negated_clause(ClauseWriter& writer, const ClauseView& clause) {
  writer.add_units(writer.get_literals(*clause.premise));
  for (const Attributes& alternative : clause.alternatives) {
    writer.add_clause(negate_literals(writer.get_literals(alternative)));
  }
}

void encode_cardinality(ClauseWriter& writer, const Cardinality& cardinality) {
  const Clause literals = writer.get_literals(cardinality.attributes);
  const Clause exemptions = negate_literals(writer.get_literals(cardinality.premise));
  writer.add_at_least(literals, cardinality.bound.min_count, exemptions);
  writer.add_at_most(literals, cardinality.bound.max_count, exemptions);
}

void encode_negated_cardinality(ClauseWriter& writer, const Cardinality& cardinality) {
  const Clause literals = writer.get_literals(cardinality.attributes);
  const std::size_t min_count = cardinality.bound.min_count;
  const std::size_t max_count = cardinality.bound.max_count;
  writer.add_units(writer.get_literals(cardinality.premise));
  if (min_count > literals.size()) return;
  Clause violations;
  if (min_count > 0) {
    violations.push_back(
        writer.encode_at_least(negate_literals(literals), literals.size() - min_count + 1));
  }
  if (max_count < literals.size()) {
    violations.push_back(writer.encode_at_least(literals, max_count + 1));
  }
  writer.add_clause(std::move(violations));
}

/// Exactly one row selector is true, and an attribute is true if and only if the selected row
/// contains it. The encoding is linear in the total size of the rows.
void encode_constraint(ClauseWriter& writer, const ConstraintContext& constraint) {
  Clause row_selectors;
  std::vector<Clause> support_clauses;
  support_clauses.reserve(constraint.scope.size());
  for (const Attribute attribute : constraint.scope)
    support_clauses.push_back({~writer.get_literal(attribute)});
  for (const Attributes& row : constraint.rows) {
    const sat::Literal row_selector = row_selectors.emplace_back(writer.create_variable());
    for (const Attribute attribute : row) {
      writer.add_clause({~row_selector, writer.get_literal(attribute)});
      support_clauses.at(constraint.scope.index_of(constraint.scope.find(attribute)))
          .push_back(row_selector);
    }
  }
  for (Clause& support_clause : support_clauses) writer.add_clause(std::move(support_clause));
  writer.add_at_most(row_selectors, 1);
  writer.add_clause(std::move(row_selectors));
}

void encode_negated_constraint(ClauseWriter& writer, const ConstraintContext& constraint) {
  for (const Attributes& row : constraint.rows) {
    Clause differences;
    for (const Attribute attribute : constraint.scope) {
      const sat::Literal literal = writer.get_literal(attribute);
      differences.push_back(row.contains(attribute) ? ~literal : literal);
    }
    writer.add_clause(std::move(differences));
  }
}

void encode_with_polarity(ClauseWriter writer, const Statement& statement, bool value) {
  if (const std::optional<ClauseView> clause = to_clause_view(statement)) {
    (value ? encode_clause : encode_negated_clause)(writer, *clause);
  } else if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
    (value ? encode_cardinality : encode_negated_cardinality)(writer, *cardinality);
  } else if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    (value ? encode_constraint : encode_negated_constraint)(writer, *constraint);
  } else {
    encode_formula(writer, std::get<Formula>(statement), value);
  }
}

}  // namespace

Encoder::Encoder(sat::ClauseSink& sink, std::size_t attribute_count) : sink_(&sink) {
  literals_.reserve(attribute_count);
  while (literals_.size() < attribute_count) literals_.push_back(sink.create_variable());
}

void Encoder::encode_statement(const Statement& statement, std::optional<sat::Literal> guard) {
  encode_with_polarity(ClauseWriter(*this, *sink_, guard), statement, true);
}

void Encoder::encode_negation(const Statement& statement, std::optional<sat::Literal> guard) {
  encode_with_polarity(ClauseWriter(*this, *sink_, guard), statement, false);
}

void Encoder::encode_at_most(sat::Literals literals, std::size_t max_count, sat::Literal guard) {
  ClauseWriter(*this, *sink_, {})
      .add_at_most({literals.begin(), literals.end()}, max_count, {~guard});
}

}  // namespace entail
