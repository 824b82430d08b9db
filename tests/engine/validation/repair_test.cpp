#include "entail/validation/repair.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/feature_model.hpp"
#include "support/diagnostics.hpp"
#include "support/feature_models.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using oracle::Mask;
using oracle::Statements;

/// Returns, by brute force, the subset-minimal sets of `soft` indices that some model of `hard`
/// violates.
std::set<Mask> find_minimal_violations(const Statements& hard, const Statements& soft,
                                       std::size_t attribute_count) {
  std::set<Mask> violations;
  for (const Mask model : oracle::enumerate_models(hard, attribute_count)) {
    Mask violated = 0;
    for (std::size_t index = 0; index < soft.size(); ++index) {
      if (!oracle::satisfies(model, soft[index])) violated |= Mask{1} << index;
    }
    violations.insert(violated);
  }
  std::set<Mask> minimal;
  for (const Mask violated : violations) {  // A subset is numerically smaller, so it comes first.
    if (std::ranges::none_of(minimal, [&](Mask subset) { return (subset & ~violated) == 0; }))
      minimal.insert(violated);
  }
  return minimal;
}

/// Expects that `result` has the smallest `max_count` (0 for all) of `expected`, smallest first.
void expect_smallest_repairs(const RepairResult& result, std::set<Mask> expected,
                             std::size_t max_count, const auto& to_mask) {
  EXPECT_TRUE(result.complete);
  EXPECT_EQ(result.consistent, expected.erase(0) > 0 ? QueryResult::yes : QueryResult::no);
  ASSERT_EQ(result.repairs.size(),
            max_count == 0 ? expected.size() : std::min(max_count, expected.size()));
  for (const Repair& repair : result.repairs) {
    const Mask removed = to_mask(repair);
    ASSERT_EQ(expected.erase(removed), 1U);
    for (const Mask other : expected) EXPECT_LE(std::popcount(removed), std::popcount(other));
  }
}

/// Compares the statement repairs of `knowledge` with brute force. Its tree must have a model.
void check_statement_repairs(const KnowledgeBase& knowledge, std::size_t max_count) {
  const std::vector<StatementId> written = knowledge.find_statements(StatementRole::written);
  const std::set<Mask> expected = find_minimal_violations(
      knowledge.select_statements(knowledge.find_statements(StatementRole::tree)).get_statements(),
      knowledge.select_statements(written).get_statements(), knowledge.get_attributes().size());
  if (expected.empty()) return;
  expect_smallest_repairs(find_statement_repairs(knowledge, {max_count}), expected, max_count,
                          [&](const Repair& repair) {
                            EXPECT_EQ(repair.statements, knowledge.get_sources(repair.ids));
                            Mask removed = 0;
                            for (const StatementId id : repair.ids)
                              removed |= Mask{1}
                                         << (std::ranges::find(written, id) - written.begin());
                            return removed;
                          });
}

void check_choice_repairs(const KnowledgeBase& knowledge, test::Random& random,
                          std::size_t max_count) {
  const Vocabulary& names = knowledge.get_attributes();
  const Attributes has = random.generate_attributes(names.size(), 55);
  const Attributes lacks = random.generate_attributes(names.size(), 35);
  Statements choices(2 * names.size(), Implication{});
  for (const Attribute attribute : has) choices[attribute] = Implication{{}, {attribute}};
  for (const Attribute attribute : lacks)
    choices[names.size() + attribute] = Implication{{attribute}, {}, true};
  const std::set<Mask> expected =
      find_minimal_violations(knowledge.get_statements(), choices, names.size());
  const auto find_repairs = [&] {
    return find_choice_repairs(knowledge, get_names(has, names), get_names(lacks, names),
                               {max_count});
  };
  if (expected.empty()) {
    EXPECT_THROW(find_repairs(), Contradiction);
    return;
  }
  expect_smallest_repairs(find_repairs(), expected, max_count, [&](const Repair& repair) {
    Mask removed = 0;
    for (const std::string& name : repair.has) removed |= Mask{1} << names.get_attribute(name);
    for (const std::string& name : repair.lacks)
      removed |= Mask{1} << (names.size() + names.get_attribute(name));
    return removed;
  });
}

TEST(Repair, AgreesWithBruteForceOnRandomStatements) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t attribute_count = seed % 8;
    Statements statements = random.generate_statements(attribute_count, seed % 2 == 0 ? 24 : 5);
    statements.emplace_back(random.generate_cardinality(attribute_count));
    const KnowledgeBase knowledge = test::to_knowledge_base(statements, attribute_count);
    check_statement_repairs(knowledge, seed % 5);
    check_choice_repairs(knowledge, random, seed % 5);
  }
}

TEST(Repair, AgreesWithBruteForceOnRandomFeatureModels) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const KnowledgeBase knowledge =
        parse_uvl({"model.uvl", test::generate_uvl_model(random, 2 + (seed % 8), seed % 11)})
            .knowledge;
    check_statement_repairs(knowledge, seed % 4);
    check_choice_repairs(knowledge, random, seed % 4);
  }
}

TEST(Repair, FindsAMinimumRepairOfManyIndependentConflicts) {
  constexpr std::size_t kConflictCount = 60;
  std::string rules;
  for (std::size_t index = 0; index < kConflictCount; ++index)
    rules += fmt::format("-> a{0}\na{0} -> b{0}\nb{0} -> false\n", index);
  const RepairResult result = find_statement_repairs(test::make_knowledge(rules));
  EXPECT_THAT(
      result.repairs,
      testing::AllOf(testing::SizeIs(3),
                     testing::Each(testing::Field(&Repair::ids, testing::SizeIs(kConflictCount)))));
}

TEST(Repair, NeverRemovesWhatConditionsImply) {
  const RepairResult result =
      find_statement_repairs(test::make_knowledge("-> age>=21\nage>=18 -> false\n"), {0});
  ASSERT_EQ(result.repairs.size(), 2U);
  EXPECT_THAT(result.repairs[0].statements,
              testing::ElementsAre(testing::Field(&SourceLocation::line, 1U)));
  EXPECT_THAT(result.repairs[1].statements,
              testing::ElementsAre(testing::Field(&SourceLocation::line, 2U)));
}

TEST(Repair, ChoicesMayHaveNewConditions) {
  const KnowledgeBase knowledge =
      test::make_knowledge("age<18 -> minor\nminor, licence -> false\n");
  const RepairResult result = find_choice_repairs(knowledge, {"age = 12", "licence", "age<15"}, {});
  ASSERT_EQ(result.repairs.size(), 2U);
  EXPECT_EQ(result.repairs[0].has, Names{"licence"});
  EXPECT_THAT(result.repairs[1].has, testing::UnorderedElementsAre("age=12", "age<15"));
  EXPECT_THAT(
      test::catch_diagnostic([&] { return find_choice_repairs(knowledge, {"license"}, {}); }),
      test::HasCode(DiagnosticCode::unknown_name));
}

TEST(Repair, RemovesATreeStatementOnlyIfNoOtherRepairExists) {
  KnowledgeBase knowledge =
      parse_uvl({"model.uvl", "features\n\tCar\n\t\tmandatory\n\t\t\tEngine\n"}).knowledge;
  knowledge.append_knowledge(test::make_knowledge("Engine -> false\n"));
  EXPECT_EQ(find_statement_repairs(knowledge).repairs.size(), 1U);
  const RepairResult result =
      find_statement_repairs(knowledge, {.background_files = {"test.rules"}});
  ASSERT_EQ(result.repairs.size(), 2U);
  for (const Repair& repair : result.repairs)
    EXPECT_EQ(knowledge.get_role(repair.ids.at(0)), StatementRole::tree);
  EXPECT_THROW(find_statement_repairs(knowledge, {.background_files = {"test.rules", "model.uvl"}}),
               Contradiction);
}

TEST(Repair, CancellationGivesAnIncompleteResult) {
  const std::stop_source stop;
  stop.request_stop();
  const RepairResult result = find_statement_repairs(test::make_knowledge("-> a\na -> false\n"), {},
                                                     {.stop = stop.get_token()});
  EXPECT_FALSE(result.complete);
  EXPECT_EQ(result.consistent, QueryResult::unknown);
}

}  // namespace
}  // namespace entail
