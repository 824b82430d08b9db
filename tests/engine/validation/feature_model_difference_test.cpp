#include <algorithm>
#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "entail/formats/difference.hpp"
#include "entail/formats/feature_model.hpp"
#include "support/feature_models.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"
#include "support/public_data.hpp"

namespace entail {
namespace {

using oracle::Mask;
using testing::ElementsAre;

KnowledgeBase make_feature_knowledge(const std::string& text) {
  return parse_uvl({"model.uvl", text}).knowledge;
}

/// A random model with its configurations, and its findings by their definitions.
struct AnalyzedModel {
  explicit AnalyzedModel(test::RandomFeatureModel source)
      : model(std::move(source)), configurations(model.enumerate_configurations()) {
    const auto count_selections = [&](FeatureId id) {
      return std::ranges::count_if(configurations,
                                   [&](Mask mask) { return ((mask >> id) & 1U) != 0; });
    };
    for (FeatureId id = 0; id < model.tree.features.size(); ++id) {
      const Mask bit = Mask{1} << id;
      features |= bit;
      const auto count = count_selections(id);
      if (count == 0) dead |= bit;
      if (count == std::ssize(configurations)) core |= bit;
      if (count > 0 && model.tree.is_declared_optional(id) &&
          count == count_selections(model.tree.find_parent(id).value())) {
        false_optional |= bit;
      }
    }
  }

  test::RandomFeatureModel model;
  std::vector<Mask> configurations;
  Mask features = 0;
  Mask dead = 0;
  Mask core = 0;
  Mask false_optional = 0;
};

/// Checks the `statements` of `goal` that `premises` does not entail, and the `witness`.
void check_direction(const AnalyzedModel& goal, const AnalyzedModel& premises,
                     const std::vector<SourceLocation>& statements,
                     const std::optional<Names>& witness) {
  ASSERT_EQ(witness.has_value(),
            !std::ranges::includes(goal.configurations, premises.configurations));
  if (witness) {
    EXPECT_TRUE(std::ranges::contains(premises.configurations, test::to_mask(*witness)));
    EXPECT_FALSE(std::ranges::contains(goal.configurations, test::to_mask(*witness)));
  }
  std::vector<SourceLocation> expected;
  const RuleFile file = parse_uvl({"model.uvl", goal.model.to_uvl()});
  for (std::size_t index = 0; index < goal.model.constraints.size(); ++index) {
    const auto is_violating = [&](Mask mask) {
      return !oracle::satisfies(mask, goal.model.constraints[index]);
    };
    if (std::ranges::any_of(premises.configurations, is_violating)) {
      expected.push_back(file.feature_model->constraints.at(index).source);
    }
  }
  EXPECT_EQ(statements, expected);
}

void check_finding_changes(const Difference& difference, const AnalyzedModel& before,
                           const AnalyzedModel& after) {
  EXPECT_EQ(test::to_mask(difference.newly_dead), after.dead & ~before.dead);
  EXPECT_EQ(test::to_mask(difference.newly_core), after.core & ~before.core);
  EXPECT_EQ(test::to_mask(difference.newly_false_optional),
            after.false_optional & ~before.false_optional);
  EXPECT_EQ(test::to_mask(difference.no_longer_dead), before.dead & ~after.dead & after.features);
  EXPECT_EQ(test::to_mask(difference.no_longer_core), before.core & ~after.core & after.features);
  EXPECT_EQ(test::to_mask(difference.no_longer_false_optional),
            before.false_optional & ~after.false_optional & after.features);
}

TEST(CompareFeatureModels, AgreesWithBruteForce) {
  std::set<Relation> relations;
  for (unsigned seed = 0; seed < 600; ++seed) {
    test::Random random(seed);
    const std::size_t feature_count = 2 + (seed % 7);
    const AnalyzedModel before(
        test::generate_feature_model(random, feature_count, random.generate_integer(2)));
    // The second model has another tree, or the same tree with other constraints.
    const bool has_same_tree = random.generate_bool(40);
    auto edited = test::generate_feature_model(
        random, has_same_tree ? feature_count : feature_count - 1 + random.generate_integer(2),
        random.generate_integer(2));
    if (has_same_tree) edited.tree = before.model.tree;
    const AnalyzedModel after(std::move(edited));
    SCOPED_TRACE(before.model.to_uvl() + after.model.to_uvl());
    const auto compare_models = [&] {
      return compare(make_feature_knowledge(before.model.to_uvl()),
                     make_feature_knowledge(after.model.to_uvl()), {.threads = 1});
    };
    if (before.configurations.empty() || after.configurations.empty()) {
      EXPECT_THROW(compare_models(), Contradiction);
      continue;
    }
    const Difference difference = compare_models();
    relations.insert(difference.relation);
    check_direction(after, before, difference.gained, difference.no_longer_allowed);
    check_direction(before, after, difference.lost, difference.newly_allowed);
    check_finding_changes(difference, before, after);
    // Every change of the configurations is explained by a listed edit.
    const auto& [added, removed, moved, changed] = difference.tree.value();
    const std::size_t edit_count = added.size() + removed.size() + moved.size() + changed.size();
    EXPECT_TRUE(!has_same_tree || edit_count == 0);
    EXPECT_TRUE(difference.relation == Relation::equivalent ||
                edit_count + difference.gained.size() + difference.lost.size() > 0);
  }
  EXPECT_EQ(relations.size(), 4U);
}

TEST(CompareFeatureModels, AddingOrRemovingASiblingDoesNotChangeAFeature) {
  const KnowledgeBase one_member = make_feature_knowledge("features\n R\n  alternative\n   A");
  const KnowledgeBase two_members =
      make_feature_knowledge("features\n R\n  alternative\n   A\n   B");
  EXPECT_THAT(compare(one_member, two_members).tree.value().changed, ElementsAre());
  EXPECT_THAT(compare(two_members, one_member).tree.value().changed, ElementsAre());
}

TEST(CompareFeatureModels, ClassifiesTreeEdits) {
  const Difference difference =
      compare(make_feature_knowledge(
                  "features\n R\n  optional\n   A\n   B\n   Old\n  [1..1]\n   C\n   D\n   E\n   F"),
              make_feature_knowledge("features\n R\n  mandatory\n   A\n    or\n     B\n     New\n"
                                     "  alternative\n   C\n   D\n  alternative\n   E\n   F"));
  const auto match_edit = [](const char* name, std::size_t line,
                             std::optional<FeaturePosition> before,
                             std::optional<FeaturePosition> after) {
    return testing::FieldsAre(name, SourceLocation{"model.uvl", line}, std::move(before),
                              std::move(after));
  };
  const FeaturePosition optional_in_root{"R", "optional"};
  const FeaturePosition alternative_in_root{"R", "alternative"};
  const TreeDifference& tree = difference.tree.value();
  EXPECT_THAT(tree.added, ElementsAre(match_edit("New", 7, {}, {{"A", "or"}})));
  EXPECT_THAT(tree.removed, ElementsAre(match_edit("Old", 6, optional_in_root, {})));
  EXPECT_THAT(tree.moved, ElementsAre(match_edit("B", 6, optional_in_root, {{"A", "or"}})));
  EXPECT_THAT(tree.changed,
              ElementsAre(match_edit("A", 4, optional_in_root, {{"R", "mandatory"}}),
                          match_edit("E", 12, alternative_in_root, alternative_in_root),
                          match_edit("F", 13, alternative_in_root, alternative_in_root)));
  EXPECT_THAT(difference.gained, ElementsAre());
}

TEST(CompareFeatureModels, SummaryFitsOneScreenAndALargerLimitListsAll) {
  const auto make_model = [](const char* prefix) {
    std::string tree = "features\n R\n  optional\n";
    std::string constraints = "constraints\n";
    for (int index = 0; index < 40; ++index) {
      tree += fmt::format("   P{0}\n    optional\n     {1}{0}\n", index, prefix);
      constraints += fmt::format(" P{0} => {1}{0}\n", index, prefix);
    }
    return make_feature_knowledge(tree + constraints);
  };
  const Difference difference = compare(make_model("Old"), make_model("New"));
  std::ostringstream summary;
  write_text(summary, difference);
  EXPECT_LE(std::ranges::count(summary.view(), '\n'), 24);
  EXPECT_THAT(summary.str(), testing::HasSubstr("P0 => New0"));
  std::ostringstream full;
  write_text(full, difference, SIZE_MAX);
  EXPECT_THAT(full.str(), testing::HasSubstr("P39 => New39"));
}

TEST(CompareDeclaredAttributes, AnAttributeThatADeclaringSideLacksIsFalse) {
  const auto compare_rules = [](const char* before, const char* after) {
    return compare(test::make_knowledge(before), test::make_knowledge(after)).relation;
  };
  EXPECT_EQ(compare_rules("attributes: a, b\nb -> a", "attributes: a"), Relation::stronger);
  EXPECT_EQ(compare_rules("attributes: a", "b -> a"), Relation::weaker);
  EXPECT_EQ(compare_rules("attributes: a", "b -> false"), Relation::equivalent);
  EXPECT_EQ(compare_rules("a -> a", "attributes: a, b"), Relation::equivalent);
  EXPECT_EQ(compare_rules("attributes: a", "age>=21 -> age>=18"), Relation::equivalent);
}

class PublicFeatureModels : public test::PublicData {};

TEST_F(PublicFeatureModels, EachIsEquivalentToItsTwinAndItsConversions) {
  for (const Row& row : read_expected_results("feature-models")) {
    if (std::stoul(row.at(1)) > 1000) continue;
    SCOPED_TRACE(row.at(0));
    const std::filesystem::path path = get_directory("feature-models") / row.at(0);
    const RuleFile file = read_rules(path.string() + ".xml");
    EXPECT_EQ(file.feature_model->tree.features.size(), std::stoul(row.at(1)));
    EXPECT_EQ(file.feature_model->constraints.size(), std::stoul(row.at(2)));
    std::ostringstream uvl;
    write_uvl(uvl, *file.feature_model);
    std::vector others = {make_feature_knowledge(uvl.str()),
                          test::round_trip_dimacs(file.knowledge)};
    if (const std::string twin = path.string() + ".uvl"; std::filesystem::exists(twin)) {
      others.push_back(read_rules(twin).knowledge);
    }
    for (const KnowledgeBase& other : others) {
      EXPECT_EQ(compare(file.knowledge, other).relation, Relation::equivalent);
    }
  }
}

}  // namespace
}  // namespace entail
