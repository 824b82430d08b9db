// Compares each decision procedure with brute force, bypassing the reasoner's selection.

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "reasoning/forward_chainer.hpp"
#include "reasoning/model_repairer.hpp"
#include "reasoning/row_completer.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using DecisionCounts = std::map<Decision, std::size_t>;

enum class TheoryShape : std::uint8_t { horn, three_cnf, mixed, counting };

Statement generate_ternary_clause(test::Random& random, std::size_t attribute_count) {
  CumulatedClause clause;
  for (int literal = 0; literal < 3; ++literal) {
    const auto attribute = static_cast<Attribute>(random.generate_integer(attribute_count - 1));
    if (random.generate_bool(50)) {
      clause.premise.insert(attribute);
    } else {
      clause.alternatives.push_back({attribute});
    }
  }
  return to_statement(std::move(clause));
}

oracle::Statements generate_theory(test::Random& random, std::size_t attribute_count,
                                   TheoryShape shape) {
  if (shape == TheoryShape::mixed) {
    return test::generate_planted_statements(random, attribute_count, 40);
  }
  if (shape == TheoryShape::counting) {
    oracle::Statements statements = test::generate_planted_statements(random, attribute_count, 10);
    for (int index = 0; index < 5; ++index)
      statements.emplace_back(random.generate_cardinality(attribute_count));
    return statements;
  }
  // Five clauses per variable is just above the satisfiability threshold of random 3-CNF.
  oracle::Statements statements(shape == TheoryShape::horn ? 10 : 5 * attribute_count);
  std::ranges::generate(statements, [&] {
    return shape == TheoryShape::horn ? Statement(random.generate_implication(attribute_count))
                                      : generate_ternary_clause(random, attribute_count);
  });
  return statements;
}

Statement generate_goal(test::Random& random, std::size_t attribute_count, TheoryShape shape) {
  if (shape == TheoryShape::horn) return random.generate_implication(attribute_count);
  if (shape == TheoryShape::counting && random.generate_bool(30))
    return random.generate_cardinality(attribute_count);
  return random.generate_statement(attribute_count);
}

template <DecisionProcedure Procedure>
Decision check_decision(Procedure& procedure, const Theory& theory, const Statement& goal,
                        bool has_core) {
  oracle::Statements active;
  for (StatementId id = 0; id < theory.statements.size(); ++id) {
    if (theory.active[id]) active.push_back(theory.statements[id]);
  }
  const Decision decision = procedure.decide_goal(goal);
  if (decision == Decision::refuted) {
    const auto is_true = [model = oracle::to_mask(procedure.get_model())](const auto& statement) {
      return oracle::satisfies(model, statement);
    };
    EXPECT_TRUE(std::ranges::all_of(active, is_true));
    EXPECT_FALSE(is_true(goal));
  }
  if (decision != Decision::entailed) return decision;
  EXPECT_TRUE(oracle::entails(active, goal, theory.attribute_count));
  if constexpr (CoreProducingProcedure<Procedure>) {
    if (!has_core) return decision;
    oracle::Statements core;
    for (const StatementId id : procedure.get_core()) {
      EXPECT_TRUE(theory.active.at(id));
      core.push_back(theory.statements.at(id));
    }
    EXPECT_TRUE(oracle::entails(core, goal, theory.attribute_count));
  }
  return decision;
}

/// Interleaves additions, withdrawals and queries on `make_procedure(theory, sat_oracle)`. Goals
/// are implications for `TheoryShape::horn`, and statements of any kind otherwise.
DecisionCounts check_procedure(const auto& make_procedure, TheoryShape shape, bool has_core) {
  DecisionCounts counts;
  for (unsigned seed = 0; seed < 64; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    Theory theory{1 + (seed % 8)};
    SatOracle sat_oracle(theory, SatOracle::SelectorMode::windowed);
    auto procedure = make_procedure(theory, sat_oracle);
    for (const Statement& statement : generate_theory(random, theory.attribute_count, shape)) {
      theory.statements.push_back(statement);
      theory.active.push_back(true);
      while (random.generate_bool(30)) {
        const StatementId id = random.generate_integer(theory.statements.size() - 1);
        theory.active[id].flip();
        sat_oracle.notify_toggled(id);
        if constexpr (requires { procedure.notify_toggled(id); }) procedure.notify_toggled(id);
      }
      const Statement goal = generate_goal(random, theory.attribute_count, shape);
      ++counts[check_decision(procedure, theory, goal, has_core)];
    }
  }
  EXPECT_GT(counts[Decision::entailed], 50U);
  EXPECT_GT(counts[Decision::refuted], 50U);
  return counts;
}

class DecisionProcedureTest : public testing::TestWithParam<TheoryShape> {};

TEST_P(DecisionProcedureTest, ForwardChainerAgreesWithBruteForce) {
  const auto make_chainer = [](const Theory& theory, SatOracle&) { return ForwardChainer(theory); };
  const DecisionCounts counts = check_procedure(make_chainer, GetParam(), true);
  EXPECT_EQ(counts.contains(Decision::undecided), GetParam() != TheoryShape::horn);
}

TEST_P(DecisionProcedureTest, RowCompleterAgreesWithBruteForce) {
  const auto make_completer = [](const Theory& theory, SatOracle&) { return RowCompleter(theory); };
  const DecisionCounts counts = check_procedure(make_completer, GetParam(), false);
  EXPECT_EQ(counts.contains(Decision::undecided), GetParam() != TheoryShape::horn);
}

TEST_P(DecisionProcedureTest, ModelRepairerAgreesWithBruteForce) {
  const auto make_repairer = [](const Theory& theory, SatOracle& sat_oracle) {
    return ModelRepairer(theory, sat_oracle);
  };
  DecisionCounts counts = check_procedure(make_repairer, GetParam(), true);
  EXPECT_LT(counts[Decision::undecided], counts[Decision::entailed] + counts[Decision::refuted]);
}

TEST_P(DecisionProcedureTest, SatOracleAgreesWithBruteForceAndAlwaysDecides) {
  using enum SatOracle::SelectorMode;
  for (const auto mode : {windowed, all}) {
    const auto make_oracle = [&](const Theory& theory, SatOracle&) {
      return SatOracle(theory, mode);
    };
    EXPECT_FALSE(
        check_procedure(make_oracle, GetParam(), mode == all).contains(Decision::undecided));
  }
}

INSTANTIATE_TEST_SUITE_P(Reasoner, DecisionProcedureTest,
                         testing::Values(TheoryShape::horn, TheoryShape::three_cnf,
                                         TheoryShape::mixed, TheoryShape::counting));

}  // namespace
}  // namespace entail
