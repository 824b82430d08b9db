#include "reasoning/row_completer.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "support/oracle.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

constexpr std::size_t kAttributeCount = 10;

/// The stride between attribute indices, chosen so that every word of `RowBits` is used.
constexpr Attribute kAttributeStride = 28;

Statement spread_attributes(const Statement& statement) {
  return renumber_attributes(statement,
                             [](Attribute attribute) { return attribute * kAttributeStride; });
}

/// Returns scales on consecutive attributes, and `rule_count` rules with premises long enough to
/// keep the theory satisfiable in most cases.
oracle::Statements make_table_knowledge(test::Random& random, std::size_t rule_count) {
  oracle::Statements statements;
  for (Attribute next = 0; next < kAttributeCount;) {
    Cardinality scale{
        test::kSimpleBounds.at(random.generate_bool(70) ? 0 : random.generate_integer(2))};
    for (std::size_t value_count = 1 + random.generate_integer(3);
         value_count > 0 && next < kAttributeCount; --value_count) {
      scale.attributes.insert(next++);
    }
    if (random.generate_bool(90)) statements.emplace_back(scale);
  }
  for (std::size_t rule = 0; rule < rule_count; ++rule) {
    const Attributes premise =
        random.generate_attributes(kAttributeCount, rule_count > 100 ? 70 : 30);
    const bool impossible = random.generate_bool(50);
    statements.emplace_back(Implication{
        premise, random.generate_attributes(impossible ? 0 : kAttributeCount, 12), impossible});
  }
  return statements;
}

/// Checks clause goals under additions and withdrawals. Returns the number of undecided goals.
std::size_t check_against_brute_force(test::Random& random, const oracle::Statements& statements) {
  Theory theory{((kAttributeCount - 1) * kAttributeStride) + 1};
  RowCompleter completer(theory);
  std::size_t undecided = 0;
  for (const std::size_t size : {statements.size() / 2, statements.size()}) {
    while (theory.statements.size() < size) {
      theory.statements.push_back(spread_attributes(statements[theory.statements.size()]));
      theory.active.push_back(true);
    }
    for (int query = 0; query < 6 && size > 0; ++query) {
      const StatementId toggled = random.generate_integer(size - 1);
      theory.active[toggled].flip();
      completer.notify_toggled(toggled);
      oracle::Statements active;
      for (StatementId id = 0; id < size; ++id) {
        if (theory.active[id]) active.push_back(statements[id]);
      }

      const Statement goal = random.generate_statement(kAttributeCount, random.generate_integer(1));

      const Decision decision = completer.decide_goal(spread_attributes(goal));
      undecided += decision == Decision::undecided ? 1 : 0;
      if (decision == Decision::entailed) {
        EXPECT_TRUE(oracle::entails(active, goal, kAttributeCount));
      } else if (decision == Decision::refuted) {
        const auto is_true = [&](const Statement& statement) {
          return is_satisfied_by(spread_attributes(statement), completer.get_model());
        };
        EXPECT_TRUE(std::ranges::all_of(active, is_true) && !is_true(goal));
      }
    }
  }
  return undecided;
}

TEST(RowCompleter, DecidesEveryClauseGivenScalesAndImplications) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t rule_count = seed % 50 == 0 ? 1300 : random.generate_integer(14);
    EXPECT_EQ(check_against_brute_force(random, make_table_knowledge(random, rule_count)), 0U);
  }
}

TEST(RowCompleter, IsCorrectOrUndecidedGivenOtherStatementKinds) {
  std::size_t undecided = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    undecided += check_against_brute_force(
        random, oracle::concatenate_statements(random.generate_statements(kAttributeCount, 4),
                                               make_table_knowledge(random, 5)));
  }
  EXPECT_GT(undecided, 0U);
}

}  // namespace
}  // namespace entail
