// Compares results with those published for public data sets.

#include "support/public_data.hpp"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "entail/compliance/bind_conditions.hpp"
#include "entail/encoders/encoder.hpp"
#include "entail/entail.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"

namespace entail {
namespace {

namespace fs = std::filesystem;
using test::PublicData;

constexpr const char* kWaterConstraints =
    "exactly one: stagnant, running\nexactly one: inland, maritime\n"
    "exactly one: constant, temporary\n";

TEST_F(PublicData, PaperExamplesHaveThePublishedRuleCounts) {
  std::string rules;
  for (const Row& row : read_expected_results("paper")) {
    if (row[1] == "none") {
      rules = "";
    } else if (row[1] == "all three") {
      rules = kWaterConstraints;
    } else if (row[1].starts_with("and ")) {
      rules.append("\n").append(row[1], 4);
    } else {
      rules = row[1];
    }
    const Base base = find_base(read_context(get_directory("paper") / row[0]),
                                test::make_knowledge(rules), {.pruning = {.single_pass = true}});
    EXPECT_EQ(std::to_string(base.rules.size()), row[2]) << row[0] << ": " << row[1];
  }
}

TEST_F(PublicData, BodiesOfWaterKeepThePapersFourRules) {
  const Context water = read_context(get_directory("paper") / "bodies_of_water.cxt");
  const KnowledgeBase expected = test::make_knowledge(
      "temporary -> natural, stagnant, inland\nmaritime -> natural, stagnant, constant\n"
      "artificial -> inland, constant\nnatural, artificial, inland, constant -> false\n");
  for (const bool single_pass : {false, true}) {
    const Base base = find_base(water, test::make_knowledge(kWaterConstraints),
                                {.pruning = {.single_pass = single_pass}});
    EXPECT_EQ(oracle::to_statements(base.rules),
              expected.translate_statements(water.get_attributes()));
  }
}

TEST_F(PublicData, BothGeneratorsMatchConexpClj) {
  std::size_t file_count = 0;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(get_directory("conexp-clj-bases"))) {
    if (entry.path().extension() != ".cxt") continue;
    ++file_count;
    const Context data = read_context(entry.path());
    for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::next_closures}) {
      std::vector<Statement> rules;
      for (const auto& [rule, support] : find_base(data, {}, {.algorithm = algorithm}).rules) {
        const Attributes complement =
            get_set_bits(~to_set(rule.premise, data.get_attributes().size()));
        rules.emplace_back(
            Implication{rule.premise, rule.impossible ? complement : rule.conclusion});
      }
      const KnowledgeBase expected = read_knowledge({entry.path().string() + "-implications"});
      EXPECT_TRUE(
          std::ranges::is_permutation(rules, expected.translate_statements(data.get_attributes())))
          << entry.path();
    }
  }
  EXPECT_EQ(file_count, 17U);
}

TEST_F(PublicData, BothGeneratorsMatchThePublishedRuleCounts) {
  for (const Row& row : read_expected_results("contexts")) {
    const Context data = read_context(get_directory("contexts") / row[0]);
    const std::vector<Rule> rules = find_base(data).rules;
    EXPECT_EQ(std::to_string(rules.size()), row[4]) << row[0];
    EXPECT_EQ(std::to_string(find_base(data, {}, {.min_support = 1}).rules.size()), row[5])
        << row[0];
    EXPECT_EQ(find_base(data, {}, {.algorithm = Algorithm::next_closures}).rules, rules) << row[0];
  }
}

TEST_F(PublicData, LargeBasesMatchAtAnyThreadCount) {
  for (const Row& row : read_expected_results("bases")) {
    const Context data = read_context(get_directory("bases") / row[0]);
    const std::vector<Rule> rules = find_base(data, {}, {}, {1}).rules;
    EXPECT_EQ(std::to_string(rules.size()), row[4]) << row[0];
    EXPECT_TRUE(find_base(data, {}, {}, {4}).rules == rules) << row[0];
  }
}

/// Checks a pruned base with a plain SAT solver, independently of `Reasoner`.
void expect_equivalent_and_irredundant(const std::vector<Rule>& kept, const Base& canonical,
                                       const KnowledgeBase& background) {
  const auto solver = sat::make_cadical();
  Encoder encoder(*solver, canonical.attributes.size());
  for (const Statement& statement : background.translate_statements(canonical.attributes)) {
    encoder.encode_statement(statement);
  }
  const auto is_entailed = [&](const Implication& rule, std::vector<sat::Literal> assumptions) {
    std::vector<sat::Literal> missing;
    for (const Attribute attribute : rule.premise) {
      assumptions.push_back(encoder.get_literal(attribute));
    }
    for (const Attribute attribute : rule.conclusion) {
      missing.push_back(~encoder.get_literal(attribute));
    }
    const sat::Query query{assumptions,
                           rule.impossible ? std::nullopt : std::optional(sat::Literals(missing))};
    return solver->solve_query(query) == sat::Outcome::unsatisfiable;
  };
  std::vector<sat::Literal> selectors;
  for (const Rule& rule : kept) {
    encoder.encode_statement(rule.implication, selectors.emplace_back(solver->create_variable()));
  }
  for (auto rule = kept.rbegin(); rule != kept.rend(); ++rule) {
    const std::array own_selector = {selectors.back()};
    selectors.pop_back();
    ASSERT_FALSE(is_entailed(rule->implication, selectors));
    solver->add_clause(own_selector);
  }
  for (const Rule& rule : canonical.rules) ASSERT_TRUE(is_entailed(rule.implication, {}));
}

TEST_F(PublicData, PruningMatchesThePublishedCounts) {
  for (const Row& row : read_expected_results("pruning")) {
    SCOPED_TRACE(row[1]);
    const Context data = read_context(get_directory("pruning") / row[0]);
    const KnowledgeBase background = read_rules(get_directory("pruning") / row[1]).knowledge;
    const auto find_pruned_rules = [&](const PruneOptions& pruning) {
      return find_base(data, background, {.pruning = pruning}).rules;
    };
    const Base canonical = find_base(data);
    EXPECT_EQ(canonical.rules.size(), std::stoul(row[2]));
    EXPECT_EQ(find_pruned_rules({.single_pass = true}).size(), std::stoul(row[3]));
    EXPECT_LE(find_pruned_rules({.prefer = PruningPreference::fewest}).size(), std::stoul(row[4]));
    const std::vector<Rule> kept = find_pruned_rules({});
    EXPECT_LE(kept.size(), std::stoul(row[3]));
    expect_equivalent_and_irredundant(kept, canonical, bind_conditions(background, data));
  }
}

TEST_F(PublicData, ReadsOrRejectsContextsOfOtherTools) {
  const std::map<std::string, DiagnosticCode> expected_errors = {
      {"really-xml-my.cxt", DiagnosticCode::syntax_error},
      {"duplicate-attributes-mushroom.cxt", DiagnosticCode::duplicate_name},
      {"latin1-graphs.cxt", DiagnosticCode::invalid_encoding}};
  std::size_t read_count = 0;
  std::size_t error_count = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(get_directory("formats/cxt"))) {
    SCOPED_TRACE(entry.path());
    const auto read_entry = [&] { return read_context(entry.path()); };
    if (const auto expected = expected_errors.find(entry.path().filename().string());
        expected != expected_errors.end()) {
      EXPECT_THAT(test::catch_diagnostic(read_entry), test::HasCode(expected->second));
      ++error_count;
    } else {
      EXPECT_NO_THROW(read_entry());
      ++read_count;
    }
  }
  EXPECT_EQ(read_count, 13U);
  EXPECT_EQ(error_count, expected_errors.size());
}

}  // namespace
}  // namespace entail
