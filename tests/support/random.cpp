#include "support/random.hpp"

#include <string>
#include <utility>

namespace entail::test {

Attributes Random::generate_attributes(std::size_t attribute_count, std::size_t percent) {
  Attributes selected;
  for (Attribute attribute = 0; attribute < attribute_count; ++attribute) {
    if (generate_bool(percent)) selected.insert(attribute);
  }
  return selected;
}

Implication Random::generate_implication(std::size_t attribute_count) {
  if (generate_bool(15)) return {generate_attributes(attribute_count, 55), {}, true};
  return {generate_attributes(attribute_count, 30), generate_attributes(attribute_count, 30)};
}

Cardinality Random::generate_cardinality(std::size_t attribute_count) {
  Cardinality cardinality{
      {}, generate_attributes(attribute_count, 65), generate_attributes(attribute_count, 15)};
  const auto generate_count = [&] {
    return static_cast<std::uint32_t>(generate_integer(cardinality.attributes.size() + 1));
  };
  if (generate_bool(60)) cardinality.bound.min_count = generate_count();
  if (generate_bool(70)) cardinality.bound.max_count = generate_count();
  if (cardinality.bound.min_count > cardinality.bound.max_count && generate_bool(90)) {
    std::swap(cardinality.bound.min_count, cardinality.bound.max_count);
  }
  return cardinality;
}

Statement Random::generate_statement(std::size_t attribute_count, std::size_t kind) {
  switch (kind) {
    case 0:
      return generate_implication(attribute_count);
    case 1: {
      CumulatedClause clause{generate_attributes(attribute_count, 25)};
      for (std::size_t remaining = generate_integer(4); remaining > 0; --remaining) {
        clause.alternatives.push_back(generate_attributes(attribute_count, 35));
      }
      return clause;
    }
    case 2:
      return Cardinality{kSimpleBounds.at(generate_integer(2)),
                         generate_attributes(attribute_count, 50)};
    case 3: {
      ConstraintContext constraint{generate_attributes(attribute_count, 50)};
      for (std::size_t remaining = generate_integer(generate_bool(10) ? 40 : 6); remaining > 0;
           --remaining) {
        Attributes& row = constraint.rows.emplace_back();
        for (const Attribute attribute : constraint.scope) {
          if (generate_bool(50)) row.insert(attribute);
        }
      }
      return constraint;
    }
    default:
      return generate_formula(attribute_count, 3);
  }
}

Statement Random::generate_statement(std::size_t attribute_count) {
  return generate_statement(attribute_count, generate_bool(45) ? 0 : generate_integer(4));
}

std::vector<Statement> Random::generate_statements(std::size_t attribute_count,
                                                   std::size_t max_count) {
  std::vector<Statement> all;
  for (std::size_t remaining = generate_integer(max_count); remaining > 0; --remaining)
    all.push_back(generate_statement(attribute_count));
  return all;
}

Formula Random::generate_formula(std::size_t attribute_count, std::size_t depth) {
  if (depth == 0 || generate_bool(15)) {
    if (attribute_count == 0)
      return {generate_bool(50) ? Formula::Kind::conjunction : Formula::Kind::disjunction};
    return Formula::make_atom(static_cast<Attribute>(generate_integer(attribute_count - 1)));
  }
  Formula result{static_cast<Formula::Kind>(1 + generate_integer(4))};
  std::size_t arity = result.kind == Formula::Kind::negation ? 1 : 2;
  if (result.kind == Formula::Kind::conjunction || result.kind == Formula::Kind::disjunction) {
    arity = generate_integer(3);
  }
  while (result.operands.size() < arity)
    result.operands.push_back(generate_formula(attribute_count, depth - 1));
  return result;
}

Context Random::generate_context(std::size_t object_count, std::size_t attribute_count,
                                 std::size_t percent) {
  Context result(make_vocabulary(attribute_count));
  for (std::size_t object = 0; object < object_count; ++object) {
    result.add_object(std::to_string(object),
                      to_set(generate_attributes(attribute_count, percent), attribute_count));
  }
  return result;
}

Context Random::generate_context(std::size_t attribute_count) {
  const std::size_t object_count = generate_integer(14);
  return generate_context(object_count, attribute_count, 10 * generate_integer(10));
}

Vocabulary make_vocabulary(std::size_t attribute_count) {
  Vocabulary result;
  while (result.size() < attribute_count)
    result.add_name(std::to_string(result.size()).insert(0, 1, 'a'));
  return result;
}

}  // namespace entail::test
