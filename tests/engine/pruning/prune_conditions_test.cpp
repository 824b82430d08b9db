// Pruning rules with conditions, and feature models.

#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/feature_model.hpp"
#include "entail/pruning/prune.hpp"
#include "support/fixtures.hpp"
#include "support/valuations.hpp"

namespace entail {
namespace {

std::string format_pruned_file(const RuleFile& file, const KnowledgeBase& background = {},
                               const PruneOptions& options = {}) {
  std::ostringstream out;
  write_rules(out, file, background, prune(file.knowledge, background, options));
  return out.str();
}

TEST(PruneConditions, KeepsValuationsAndLeavesNoRedundantRule) {
  std::size_t removed_count = 0;
  for (unsigned seed = 0; seed < 80; ++seed) {
    test::Random random(seed);
    test::ConditionGenerator generator(random, 1 + (seed % 2));
    const RuleFile file = test::make_rule_file(generator.generate_rules(5));
    const KnowledgeBase background = test::make_knowledge(generator.generate_rules(1));
    SCOPED_TRACE(file.text + "given " + background.get_sources().front().text);
    std::vector<test::Valuation> valuations = generator.enumerate_valuations();
    std::erase_if(valuations,
                  [&](const auto& item) { return !test::is_model_of(item, background); });
    const auto select_models = [&](const KnowledgeBase& knowledge) {
      std::vector<test::Valuation> models = valuations;
      std::erase_if(models, [&](const auto& item) { return !test::is_model_of(item, knowledge); });
      return models;
    };
    const std::vector<test::Valuation> expected = select_models(file.knowledge);
    if (expected.empty()) {
      EXPECT_THROW(prune(file.knowledge, background), Contradiction);
      continue;
    }
    const KnowledgeBase pruned =
        test::make_knowledge(format_pruned_file(file, background, {.shorten = seed % 3 == 0}));
    EXPECT_EQ(select_models(pruned), expected);
    const std::vector<std::size_t> kept = pruned.find_statements(StatementRole::written);
    removed_count += file.spans.size() - kept.size();
    for (const std::size_t index : kept) {
      std::vector<std::size_t> others = kept;
      std::erase(others, index);
      EXPECT_GT(select_models(pruned.select_statements(others)).size(), expected.size()) << index;
    }
  }
  EXPECT_GT(removed_count, 50U);
}

TEST(PruneConditions, ReasonHasOneStepForAChainOfThresholds) {
  const KnowledgeBase rules = test::make_knowledge("x>1 -> a\nx>2 -> b\nx>3 -> c\nx>4 -> a");
  EXPECT_THAT(prune(rules, {}, {.explain = true}).removals.at(0).reason.value(),
              testing::ElementsAre(rules.get_sources()[0], SourceLocation{.text = "x>4 -> x>1"}));
}

TEST(PruneConditions, OpaqueNamesStayOpaque) {
  EXPECT_EQ(format_pruned_file(test::make_rule_file("tag=a -> x\ntag=b -> y\n\"tag=a\", y -> x\n")),
            "\"tag=a\" -> x\ntag=b -> y\n");
  EXPECT_EQ(
      format_pruned_file(test::make_rule_file("\"n>1\", a -> b\n-> a\n"), {}, {.shorten = true}),
      "\"n>1\" -> b\n-> a\n");
  test::TemporaryDirectory directory;
  const RuleFile list = read_rules(directory.write_file("l.txt", "Rule 1: {tag=a} -> {tag=b}\n"));
  EXPECT_FALSE(test::make_knowledge(format_pruned_file(list)).has_conditions());
}

TEST(PruneFeatureModel, RemovesOnlyCrossTreeConstraints) {
  const std::string tree =
      "features\n\tCar\n\t\tmandatory\n\t\t\tEngine\n\t\toptional\n\t\t\tRadio\n\t\t\tUSB\n";
  // The second constraint entails a statement of the tree.
  const std::string kept = "\tUSB => Radio & Car  // required\n";
  EXPECT_EQ(
      format_pruned_file(parse_uvl({"car.uvl", tree + "constraints\n\tRadio => Engine\n" + kept})),
      tree + "constraints\n" + kept);
}

}  // namespace
}  // namespace entail
