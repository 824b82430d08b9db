// Tests the findings of `validate` for feature models and conditions, and against a baseline.

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "entail/formats/feature_model.hpp"
#include "entail/model/condition.hpp"
#include "entail/model/feature_tree.hpp"
#include "entail/validation/report.hpp"
#include "support/feature_models.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"
#include "support/public_data.hpp"

namespace entail {
namespace {

using oracle::Mask;
using test::PublicData;
using Lines = std::vector<std::size_t>;
using TruthColumn = std::vector<bool>;

/// Findings in a form that compares as a whole.
struct FindingLists {
  Names dead = {};
  Names core = {};
  Names false_optional = {};
  std::set<Names> equivalent = {};
  Lines redundant = {};

  [[nodiscard]] auto to_tuple() const {
    return std::tie(dead, core, false_optional, equivalent, redundant);
  }
};

FindingLists to_finding_lists(const Report& report) {
  FindingLists lists{
      report.dead, report.core, report.false_optional, {std::from_range, report.equivalent}};
  for (const Redundancy& redundancy : report.redundant) {
    if (!redundancy.is_in_baseline) lists.redundant.push_back(redundancy.statement.line);
  }
  return lists;
}

TruthColumn get_truth_column(const std::vector<Mask>& models, Attribute attribute) {
  TruthColumn column;
  for (const Mask model : models) column.push_back(((model >> attribute) & 1U) != 0);
  return column;
}

/// Returns the `candidates` that satisfy all written statements, except the one at `omitted_index`.
std::vector<Mask> filter_models(std::vector<Mask> candidates, const KnowledgeBase& knowledge,
                                std::size_t omitted_index = SIZE_MAX) {
  for (const std::size_t index : knowledge.find_statements(StatementRole::written)) {
    if (index == omitted_index) continue;
    std::erase_if(candidates, [&](Mask model) {
      return !oracle::satisfies(model, knowledge.get_statements()[index]);
    });
  }
  return candidates;
}

Names find_false_optional_features(const KnowledgeBase& knowledge,
                                   const std::vector<Mask>& models) {
  const Vocabulary& names = knowledge.get_attributes();
  Attributes features;
  for (const auto& tree : knowledge.get_feature_trees()) {
    for (const FeatureGroup& group : tree->groups) {
      if (group.kind == GroupKind::mandatory) continue;
      if (group.children.size() == 1 && group.min_count > 0) continue;
      const Attribute parent = names.get_attribute(tree->features[group.parent].name);
      for (const FeatureId id : group.children) {
        const Attribute child = names.get_attribute(tree->features[id].name);
        const TruthColumn column = get_truth_column(models, child);
        if (std::ranges::contains(column, true) && column == get_truth_column(models, parent)) {
          features.insert(child);
        }
      }
    }
  }
  return get_names(features, names);
}

/// Applies the definitions. `background_models` are the models without the written statements.
FindingLists compute_expected_findings(const KnowledgeBase& knowledge,
                                       const std::vector<Mask>& background_models) {
  const std::vector<Mask> models = filter_models(background_models, knowledge);
  FindingLists expected{.false_optional = find_false_optional_features(knowledge, models)};
  std::map<TruthColumn, Names> groups;
  std::set<TruthColumn> background_columns;
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) == AttributeKind::implicit) continue;
    const std::string& name = knowledge.get_attributes().get_name(attribute);
    const TruthColumn column = get_truth_column(models, attribute);
    if (!std::ranges::contains(column, true)) {
      expected.dead.push_back(name);
    } else if (!std::ranges::contains(column, false)) {
      expected.core.push_back(name);
    } else if (background_columns.insert(get_truth_column(background_models, attribute)).second) {
      groups[column].push_back(name);
    }
  }
  for (const Names& group : groups | std::views::values) {
    if (group.size() > 1) expected.equivalent.insert(group);
  }
  for (const std::size_t index : knowledge.find_statements(StatementRole::written)) {
    if (filter_models(background_models, knowledge, index) == models) {
      expected.redundant.push_back(knowledge.get_sources()[index].line);
    }
  }
  return expected;
}

/// Checks `validate` on `knowledge`, for all kinds and for one. Returns the full report.
Report check_findings(const KnowledgeBase& knowledge, const std::vector<Mask>& background_models,
                      unsigned seed) {
  Report report = validate(knowledge, {.explain = true}, {.threads = 1 + (seed % 2)});
  EXPECT_EQ(report.consistent, !filter_models(background_models, knowledge).empty());
  if (!report.consistent) return report;
  const FindingLists expected = compute_expected_findings(knowledge, background_models);
  EXPECT_EQ(to_finding_lists(report).to_tuple(), expected.to_tuple());
  for (const auto& [name, cause] : report.dead_causes) {
    EXPECT_TRUE(std::ranges::contains(report.dead, name));
    EXPECT_TRUE(std::ranges::contains(report.dead, cause));
    EXPECT_FALSE(report.dead_causes.contains(cause));
  }
  const std::array<std::pair<FindingKind, FindingLists>, 5> selections = {{
      {FindingKind::dead, {.dead = expected.dead}},
      {FindingKind::core, {.core = expected.core}},
      {FindingKind::false_optional, {.false_optional = expected.false_optional}},
      {FindingKind::equivalent, {.equivalent = expected.equivalent}},
      {FindingKind::redundant, {.redundant = expected.redundant}},
  }};
  const auto& [kind, selected] = selections.at(seed % selections.size());
  EXPECT_EQ(to_finding_lists(validate(knowledge, {.kinds = {kind}})).to_tuple(),
            selected.to_tuple());
  return report;
}

KnowledgeBase generate_model_knowledge(unsigned seed) {
  test::Random random(seed);
  return parse_uvl({"m.uvl", test::generate_uvl_model(random, 1 + (seed % 9), seed % 5)}).knowledge;
}

std::vector<Mask> enumerate_tree_models(const KnowledgeBase& knowledge) {
  return oracle::enumerate_models(
      knowledge.select_statements(knowledge.find_statements(StatementRole::tree)).get_statements(),
      knowledge.get_attributes().size());
}

TEST(Findings, OfFeatureModelsAgreeWithBruteForce) {
  std::map<FindingKind, std::size_t> counts;
  for (unsigned seed = 0; seed < 450; ++seed) {
    SCOPED_TRACE(seed);
    const KnowledgeBase model = generate_model_knowledge(seed);
    const Report report = check_findings(model, enumerate_tree_models(model), seed);
    for (const FindingKind kind : get_all_finding_kinds()) {
      counts[kind] += report.count_findings(kind);
    }
  }
  using enum FindingKind;
  for (const FindingKind kind : {conflict, dead, false_optional, redundant, core, equivalent}) {
    EXPECT_GT(counts[kind], 0U) << "no seed has a finding of kind " << static_cast<int>(kind);
  }
}

std::string generate_condition_rules(test::Random& random) {
  const auto generate_name = [&]() -> std::string {
    constexpr std::array kOperators = {"<", "<=", ">", ">=", "=", "!="};
    const std::size_t value = random.generate_integer(5);
    switch (random.generate_integer(4)) {
      case 0:
        return value < 3 ? "a" : "b";
      case 1:
        return fmt::format("{} < x <= {}", value % 3, (value % 3) + 2);
      default:
        return fmt::format("x {} {}", kOperators.at(random.generate_integer(5)), value);
    }
  };
  std::string text = "variable x: integer 0..5\n";
  for (std::size_t count = random.generate_integer(4); count > 0; --count) {
    text += generate_name();
    if (random.generate_bool(30)) text += ", " + generate_name();
    text += " -> " + (random.generate_bool(15) ? "false" : generate_name()) + "\n";
  }
  return text;
}

/// Evaluates the conditions on each value of `x`, without the derived statements.
std::vector<Mask> enumerate_integer_valuations(const KnowledgeBase& knowledge) {
  std::vector<Mask> valuations;
  for (unsigned valuation = 0; valuation < 6 * 4; ++valuation) {
    const Constant value = Constant::parse_any(std::to_string(valuation / 4));
    Mask mask = 0;
    for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
      const Condition* condition = knowledge.find_condition(attribute);
      const unsigned bit = knowledge.get_attributes().get_name(attribute) == "a" ? 1 : 2;
      const bool is_true =
          condition != nullptr ? condition->is_true_for(value) : (valuation & bit) != 0;
      if (is_true) mask |= Mask{1} << attribute;
    }
    valuations.push_back(mask);
  }
  return valuations;
}

TEST(Findings, OfConditionsAgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    test::Random random(seed);
    const std::string text = generate_condition_rules(random);
    SCOPED_TRACE(text);
    const KnowledgeBase knowledge = parse_rules({"k.rules", text}).knowledge;
    check_findings(knowledge, enumerate_integer_valuations(knowledge), seed);
  }
}

TEST(Findings, AgainstABaselineAreTheDifferenceOfTheReports) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const KnowledgeBase model = generate_model_knowledge(seed);
    const std::vector<std::size_t> constraints = model.find_statements(StatementRole::written);
    const std::vector<Mask> tree_models = enumerate_tree_models(model);
    if (constraints.empty() || filter_models(tree_models, model).empty()) continue;
    std::vector<std::size_t> indices = model.find_statements(StatementRole::tree);
    indices.append_range(constraints | std::views::drop(1) | std::views::reverse);
    const KnowledgeBase old_model = model.select_statements(indices);

    FindingLists expected = compute_expected_findings(model, tree_models);
    const FindingLists old_findings = compute_expected_findings(old_model, tree_models);
    for (const auto member :
         {&FindingLists::dead, &FindingLists::core, &FindingLists::false_optional}) {
      std::erase_if(expected.*member, [&](const std::string& name) {
        return std::ranges::contains(old_findings.*member, name);
      });
    }
    std::erase_if(expected.equivalent,
                  [&](const Names& group) { return old_findings.equivalent.contains(group); });
    std::erase_if(expected.redundant, [&](std::size_t line) {
      return std::ranges::contains(old_findings.redundant, line);
    });
    FindingLists actual = to_finding_lists(validate(model, {.baseline = &old_model}));
    // Which of two identical constraints is the new one is arbitrary.
    EXPECT_EQ(actual.redundant.size(), expected.redundant.size());
    actual.redundant = expected.redundant;
    EXPECT_EQ(actual.to_tuple(), expected.to_tuple());
    EXPECT_FALSE(validate(model, {.baseline = &model}).has_findings());
  }
}

TEST(Findings, BaselineMatchesStatementsByContent) {
  struct Case {
    const char* old_text;
    const char* new_text;
    Lines new_redundant;
    std::size_t new_vacuous_count = 0;
  };
  for (const auto& [old_text, new_text, new_redundant, new_vacuous_count] :
       std::vector<Case>{{"a -> c\na, b -> c\n", "\nb,a->c  # remark\na -> c\n", {}},
                         {"a -> c\na, b -> c\n", "a -> c\na, b -> c\na, b -> c\n", {3}},
                         {"a -> c\na, b -> c\n", "a -> c\na, d -> c\n", {2}},
                         {"a -> b\nformula: !a | (b | c)\n", "a -> b\nformula: (c | b) | !a\n", {}},
                         {"a -> b\nformula: a -> b\n", "b -> a\nformula: b -> a\n", {1, 2}},
                         {"x > 1 -> a\nx > 2 -> a\n", "x>2.0 -> a\nx>1 -> a\n", {}},
                         {"a -> c\na, b -> c\n", "a -> c\na, b -> c\na, b -> false\n", {}, 1},
                         {"-> a\na -> false\nb -> b\n", "b -> b\n", {1}}}) {
    SCOPED_TRACE(new_text);
    const KnowledgeBase baseline = test::make_knowledge(old_text);
    const Report report = validate(test::make_knowledge(new_text), {.baseline = &baseline});
    EXPECT_EQ(to_finding_lists(report).redundant, new_redundant);
    EXPECT_EQ(report.count_findings(FindingKind::vacuous), new_vacuous_count);
  }
}

TEST(Findings, DeadAttributesNameTheirRootCause) {
  using Causes = std::map<std::string, std::string>;
  const std::string tree =
      "features\n R\n  optional\n   X\n   P\n    mandatory\n     M\n    alternative\n     A\n"
      "     B\nconstraints\n";
  for (const auto& [constraints, expected] : std::vector<std::pair<std::string, Causes>>{
           {" P => X\n P => !X\n", {{"A", "P"}, {"B", "P"}, {"M", "P"}}},
           {" M => X\n M => !X\n", {{"A", "M"}, {"B", "M"}, {"P", "M"}}},
           {" !A\n !B\n", {{"M", "B"}, {"P", "B"}}},
           {" !P\n !A\n", {{"B", "P"}, {"M", "P"}}},
           {" X => A\n A => !M\n", {{"X", "A"}}},
           {" A => B\n X => !R\n", {}}}) {
    SCOPED_TRACE(constraints);
    EXPECT_EQ(validate(parse_uvl({"m.uvl", tree + constraints}).knowledge).dead_causes, expected);
  }
  EXPECT_EQ(
      validate(test::make_knowledge("x > 9 -> b\nx > 5 -> a\na, x > 5 -> false\n")).dead_causes,
      (Causes{{"x>9", "x>5"}}));
}

TEST_F(PublicData, FeatureModelsHaveTheirPublishedFalseOptionalFeatures) {
  for (const Row& row : read_expected_results("feature-models")) {
    SCOPED_TRACE(row[0]);
    const Report report =
        validate(read_knowledge({get_directory("feature-models") / (row[0] + ".xml")}),
                 {.kinds = {FindingKind::dead, FindingKind::core, FindingKind::false_optional}});
    EXPECT_EQ(row, (Row{row[0], std::to_string(report.outline.size()),
                        std::to_string(report.statement_count), std::to_string(report.core.size()),
                        std::to_string(report.dead.size()),
                        std::to_string(report.false_optional.size())}));
  }
}

}  // namespace
}  // namespace entail
