#include "entail/encoders/encoder.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>

#include <gtest/gtest.h>

#include "support/oracle.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using oracle::Mask;

/// A solver that has a statement under one guard and its negation under another.
class GuardedEncoding {
 public:
  GuardedEncoding(const Statement& statement, std::size_t attribute_count)
      : attribute_count_(attribute_count), encoder_(*solver_, attribute_count) {
    encoder_.encode_statement(statement, statement_guard_);
    encoder_.encode_negation(statement, negation_guard_);
  }

  bool has_model(Mask set, std::vector<sat::Literal> guards) {
    for (Attribute attribute = 0; attribute < attribute_count_; ++attribute) {
      const sat::Literal literal = encoder_.get_literal(attribute);
      guards.push_back(((set >> attribute) & 1U) != 0 ? literal : ~literal);
    }
    return solver_->solve_query({guards}) == sat::Outcome::satisfiable;
  }

  void expect_truth_value(Mask set, bool expected) {
    EXPECT_EQ(has_model(set, {statement_guard_}), expected) << "set " << set;
    EXPECT_EQ(has_model(set, {negation_guard_}), !expected) << "set " << set;
    EXPECT_TRUE(has_model(set, {})) << "set " << set;
  }

 private:
  std::size_t attribute_count_;
  std::unique_ptr<sat::Solver> solver_ = sat::make_cadical();
  Encoder encoder_;
  sat::Literal statement_guard_ = solver_->create_variable();
  sat::Literal negation_guard_ = solver_->create_variable();
};

Attributes make_range(Attribute begin, Attribute end) {
  Attributes attributes;
  while (begin < end) attributes.insert(attributes.end(), begin++);
  return attributes;
}

class StatementKindTest : public testing::TestWithParam<std::size_t> {};

TEST_P(StatementKindTest, EvaluationAndEncodingAgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t attribute_count = seed % 7;
    const Statement statement = random.generate_statement(attribute_count, GetParam());
    GuardedEncoding encoded(statement, attribute_count);
    for (Mask set = 0; set < Mask{1} << attribute_count; ++set) {
      const bool expected = oracle::satisfies(set, statement);
      EXPECT_EQ(is_satisfied_by(statement, AttributeSet(attribute_count, set)), expected);
      encoded.expect_truth_value(set, expected);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Encoder, StatementKindTest,
                         testing::Range<std::size_t>(0, std::variant_size_v<Statement>));

TEST(Encoder, SequentialCounterEnforcesCardinalityBounds) {
  constexpr Attribute kAttributeCount = 30;
  for (const auto bound : {Cardinality::Bound::exactly_one, Cardinality::Bound::at_most_one}) {
    const Statement statement = Cardinality{bound, make_range(0, kAttributeCount)};
    GuardedEncoding encoded(statement, kAttributeCount);
    for (Attribute first = 0; first <= kAttributeCount; ++first) {
      for (Attribute second = first; second <= kAttributeCount; ++second) {
        const Mask set = ((Mask{1} << first) | (Mask{1} << second)) & ~(Mask{1} << kAttributeCount);
        encoded.expect_truth_value(set, oracle::satisfies(set, statement));
      }
    }
  }
}

TEST(Encoder, CardinalityWithAnyBoundsAndAPremiseAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t attribute_count = seed % 9;
    const Statement statement = random.generate_cardinality(attribute_count);
    GuardedEncoding encoded(statement, attribute_count);
    for (Mask set = 0; set < Mask{1} << attribute_count; ++set) {
      const bool expected = oracle::satisfies(set, statement);
      EXPECT_EQ(is_satisfied_by(statement, AttributeSet(attribute_count, set)), expected);
      encoded.expect_truth_value(set, expected);
    }
  }
}

TEST(Encoder, LargeCardinalityHoldsExactlyWithinItsBounds) {
  // Bounds near 150 select the sorting network, and the others a sequential counter.
  constexpr Attribute kAttributeCount = 301;
  std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
  for (const Cardinality::Bound bound :
       {Cardinality::Bound{0, 1}, {3, 5}, {140, 151}, {297, 299}}) {
    const auto solver = sat::make_cadical();
    Encoder encoder(*solver, kAttributeCount);
    encoder.encode_statement(Cardinality{bound, make_range(0, kAttributeCount)});
    std::vector<Attribute> order = make_range(0, kAttributeCount).extract_sequence();
    for (std::uint32_t count = std::max(bound.min_count, 2U) - 2; count <= bound.max_count + 2;
         ++count) {
      std::ranges::shuffle(order, engine);
      std::vector<sat::Literal> assumptions;
      for (const Attribute attribute : order) {
        const sat::Literal literal = encoder.get_literal(attribute);
        assumptions.push_back(assumptions.size() < count ? literal : ~literal);
      }
      EXPECT_EQ(solver->solve_query({assumptions}) == sat::Outcome::satisfiable,
                bound.min_count <= count && count <= bound.max_count)
          << count;
    }
  }
}

TEST(Encoder, LongImplicationRequiresAllPremiseAttributes) {
  const Statement statement = Implication{make_range(0, 40), make_range(20, 60)};
  GuardedEncoding encoded(statement, 60);
  const Mask all = oracle::to_mask(make_range(0, 60));
  encoded.expect_truth_value(all, true);
  for (Attribute missing = 0; missing < 60; ++missing) {
    encoded.expect_truth_value(all & ~(Mask{1} << missing), missing < 40);
    encoded.expect_truth_value(all & ~(Mask{1} << missing) & ~(Mask{1} << 59U), missing < 40);
  }
}

struct CountingSink final : sat::ClauseSink {
  sat::Literal create_variable() override { return sat::Literal(variable_count++); }
  void add_clause(sat::Literals clause) override { literal_count += clause.size(); }
  sat::Variable variable_count = 0;
  std::size_t literal_count = 0;
};

TEST(Encoder, SizeIsLinear) {
  constexpr Attribute kAttributeCount = 1000;
  const Attributes half = make_range(0, kAttributeCount / 2);
  CumulatedClause pairs{half};
  ConstraintContext nominal{make_range(0, kAttributeCount)};
  Formula terms{Formula::Kind::disjunction};
  Formula parity = Formula::make_atom(0);
  for (Attribute next = 0; next < kAttributeCount; next += 2) {
    pairs.alternatives.push_back({next, next + 1});
    nominal.rows.push_back({next});
    terms.operands.push_back(
        {Formula::Kind::conjunction, {Formula::make_atom(next), Formula::make_atom(next + 1)}});
    parity = {Formula::Kind::equivalence, {Formula::make_atom(next), parity}};
  }
  for (const Statement& statement : std::vector<Statement>{
           Implication{half, make_range(kAttributeCount / 2, kAttributeCount)}, pairs,
           Cardinality{Cardinality::Bound::exactly_one, make_range(0, kAttributeCount)}, nominal,
           terms, parity}) {
    CountingSink counter;
    Encoder(counter, kAttributeCount).encode_statement(statement);
    EXPECT_GT(counter.literal_count, kAttributeCount / 2);
    EXPECT_LT(counter.literal_count, 10 * kAttributeCount) << "kind " << statement.index();
  }
}

TEST(Statement, ValidationRejectsMalformedStatements) {
  for (const Statement& statement :
       std::vector<Statement>{Implication{{0}, {3}}, Implication{{0}, {1}, true},
                              CumulatedClause{{}, {{0}, {3}}}, ConstraintContext{{0}, {{1}}},
                              Formula::make_atom(3), Formula{Formula::Kind::negation}}) {
    EXPECT_THROW(validate_statement(statement, 3), std::invalid_argument);
  }
}

}  // namespace
}  // namespace entail
