#include "entail/validation/advisor.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/dimacs.hpp"
#include "entail/formats/findings.hpp"
#include "support/diagnostics.hpp"
#include "support/drat.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using oracle::Mask;
using oracle::Statements;

/// Checks an `Advisor` against brute force on a copy of its statements.
class AdvisorReferenceModel {
 public:
  AdvisorReferenceModel(std::size_t attribute_count, std::size_t unused_count)
      : attribute_count_(attribute_count),
        advisor_(test::to_knowledge_base({}, attribute_count, unused_count)) {}

  void add_statement(const Statement& statement) {
    active_[advisor_.add(statement, {.line = statements_.size() + 1})] = statement;
    statements_.push_back(statement);
  }

  void toggle_statement(test::Random& random) {
    if (statements_.empty()) return;
    const StatementId id = random.generate_integer(statements_.size() - 1);
    if (active_.erase(id) > 0) {
      advisor_.withdraw(id);
    } else {
      active_[id] = statements_[id];
      advisor_.restore_statement(id);
    }
  }

  void check_goal(const Statement& goal) {
    Statements active;
    for (const auto& [id, statement] : active_) active.push_back(statement);
    std::vector<Mask> models = oracle::enumerate_models(active, attribute_count_);
    if (models.empty()) {
      EXPECT_THROW(advisor_.ask({goal, {}}), Contradiction);
      return;
    }
    std::erase_if(models, [&](Mask model) { return oracle::satisfies(model, goal); });
    const Answer answer = advisor_.ask({goal, {}});
    ASSERT_EQ(answer.follows, models.empty() ? QueryResult::yes : QueryResult::no);
    if (models.empty()) {
      check_reason(answer);
      check_steps(answer);
      return;
    }
    const Mask counterexample = test::to_mask(answer.counterexample);
    std::erase_if(models, [&](Mask model) { return (model & ~counterexample) != 0; });
    EXPECT_EQ(models, std::vector{counterexample});
  }

 private:
  void check_reason(const Answer& answer) const {
    const std::vector<StatementId>& ids = answer.reason.ids;
    for (std::size_t omitted = 0; omitted <= ids.size(); ++omitted) {
      Statements subset;
      for (std::size_t index = 0; index < ids.size(); ++index) {
        if (index != omitted) subset.push_back(active_.at(ids[index]));
      }
      EXPECT_EQ(oracle::entails(subset, answer.question.statement, attribute_count_),
                omitted == ids.size());
    }
    const Certificate certificate = make_certificate(advisor_, answer);
    EXPECT_TRUE(test::is_drat_refutation(certificate.cnf, certificate.proof)) << certificate.cnf;
  }

  /// Each step must follow from its statement and the preceding steps, and the last must derive the
  /// goal or a conflict.
  void check_steps(const Answer& answer) const {
    if (answer.reason.steps.empty()) return;
    Mask has = oracle::to_mask(get_statement_premise(answer.question.statement));
    Mask lacks = 0;
    std::vector<Mask> compatible;
    for (const DerivationStep& step : answer.reason.steps) {
      compatible =
          oracle::enumerate_models({active_.at(step.statement.line - 1)}, attribute_count_);
      const auto is_incompatible = [&](Mask set) {
        return (has & ~set) != 0 || (lacks & set) != 0;
      };
      std::erase_if(compatible, is_incompatible);
      has |= test::to_mask(step.has);
      lacks |= test::to_mask(step.lacks);
      EXPECT_TRUE(std::ranges::none_of(compatible, is_incompatible));
    }
    EXPECT_TRUE(compatible.empty() || oracle::satisfies(has, answer.question.statement));
  }

  std::size_t attribute_count_;
  Advisor advisor_;
  Statements statements_;
  std::map<StatementId, Statement> active_;
};

TEST(Advisor, AgreesWithBruteForceUnderAdditionsAndWithdrawals) {
  for (unsigned seed = 0; seed < 160; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t attribute_count = seed % 9;
    AdvisorReferenceModel reference(attribute_count, seed % 2 == 0 ? 0 : 600);
    for (const Statement& statement :
         test::generate_planted_statements(random, attribute_count, 60)) {
      reference.check_goal(statement);
      reference.add_statement(statement);
      while (random.generate_bool(50)) reference.toggle_statement(random);
      reference.check_goal(random.generate_statement(attribute_count));
    }
    for (int index = 0; index < 3; ++index) {
      reference.check_goal(random.generate_cardinality(attribute_count));
      reference.add_statement(random.generate_cardinality(attribute_count));
      reference.check_goal(random.generate_implication(attribute_count));
    }
  }
}

TEST(Advisor, ConsequencesAndCompletionsMatchProjectedModels) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t attribute_count = 1 + (seed % 5);
    const KnowledgeBase knowledge =
        parse_dimacs({"test.cnf", test::generate_dimacs(random, attribute_count, seed % 4, 12)})
            .knowledge;
    std::vector<Mask> models = test::find_projected_models(knowledge);
    if (models.empty()) continue;
    Advisor advisor(knowledge);
    const Names has =
        get_names(random.generate_attributes(attribute_count, 25), knowledge.get_attributes());
    const Names lacks =
        get_names(random.generate_attributes(attribute_count, 25), knowledge.get_attributes());

    std::erase_if(models, [&](Mask model) { return (test::to_mask(has) & ~model) != 0; });
    const Consequences consequences = advisor.find_consequences(has);
    ASSERT_EQ(consequences.possible, models.empty() ? QueryResult::no : QueryResult::yes);
    Mask always_false = models.empty() ? 0 : (Mask{1} << attribute_count) - 1;
    Mask always_true = always_false & ~test::to_mask(has);
    for (const Mask model : models) {
      always_true &= model;
      always_false &= ~model;
    }
    EXPECT_EQ(test::to_mask(consequences.forced), always_true);
    EXPECT_EQ(test::to_mask(consequences.ruled_out), always_false);

    std::erase_if(models, [&](Mask model) { return (test::to_mask(lacks) & model) != 0; });
    const Completion completion = advisor.find_completion(has, lacks);
    ASSERT_EQ(completion.possible, models.empty() ? QueryResult::no : QueryResult::yes);
    EXPECT_EQ(std::ranges::count(models, test::to_mask(completion.example)),
              models.empty() ? 0 : 1);
  }
}

TEST(Advisor, ListsDerivationStepsInPropagationOrder) {
  Advisor advisor(test::make_knowledge("c, x -> d\nb -> c, unused\na -> b\nq -> d\n"));
  std::ostringstream text;
  write_text(text, advisor.ask("a, x -> d"));
  EXPECT_EQ(text.str(), R"(yes: a, x -> d
  test.rules:3: a -> b  # so b
  test.rules:2: b -> c, unused  # so c
  test.rules:1: c, x -> d  # so d
)");
}

TEST(Advisor, DerivationCanHaveNegativeLiterals) {
  Advisor advisor(test::make_knowledge("a -> b | c\na, b -> false\n"));
  std::ostringstream text;
  write_text(text, advisor.ask("a -> c"));
  EXPECT_EQ(text.str(),
            "yes: a -> c\n  test.rules:2: a, b -> false  # so not b\n"
            "  test.rules:1: a -> b | c  # so c\n");
}

TEST(Advisor, CancelledQueryIsUnknownAndAdvisorRemainsUsable) {
  Advisor advisor(test::make_knowledge("a -> b\n"));
  std::stop_source stop_source;
  stop_source.request_stop();
  EXPECT_EQ(advisor.ask("a -> b", stop_source.get_token()).follows, QueryResult::unknown);
  EXPECT_EQ(advisor.find_completion({"a"}, {}, stop_source.get_token()).possible,
            QueryResult::unknown);
  EXPECT_EQ(advisor.find_consequences({"a"}, stop_source.get_token()).possible,
            QueryResult::unknown);
  EXPECT_EQ(advisor.ask("a -> b").follows, QueryResult::yes);
}

TEST(Advisor, ViolatedStepNamesTheAssignedAttributesOfItsStatement) {
  const auto format_answer = [](const char* rules, const char* question) {
    std::ostringstream text;
    write_text(text, Advisor(test::make_knowledge(rules)).ask(question));
    return text.str();
  };
  EXPECT_THAT(format_answer("at most one: a, b, c\nx -> y", "a, c, x -> false"),
              testing::EndsWith("# violated: a and c are both true\n"));
  EXPECT_THAT(format_answer("a, b, c -> false", "a, b, c -> false"),
              testing::EndsWith("# violated: a, b and c are all true\n"));
  EXPECT_THAT(format_answer("a, b -> false\na, c -> false\na -> b | c", "a -> false"),
              testing::EndsWith("# violated: a is true; b and c are both false\n"));
}

TEST(Advisor, UnknownAttributeErrorSuggestsTheClosestName) {
  Advisor advisor(test::make_knowledge("wings -> flies\n"));
  const auto expect_suggestion = [](const char* name, const auto& call) {
    const Diagnostic diagnostic = test::catch_diagnostic(call);
    EXPECT_THAT(diagnostic, test::HasCode(DiagnosticCode::unknown_name));
    EXPECT_THAT(to_string(diagnostic), testing::HasSubstr(name));
  };
  expect_suggestion("wings", [&] { advisor.ask("wigns -> flies"); });
  expect_suggestion("flies", [&] { advisor.add("wings -> flys"); });
  expect_suggestion("wings", [&] { advisor.find_consequences({"wing"}); });
}

TEST(Certificate, PigeonholeProofVerifiesOnlyWithItsLemmas) {
  Advisor advisor(test::make_knowledge(test::make_pigeonhole_rules(4) + "x -> x\n"));
  const Statement first = advisor.get_knowledge().get_statements().front();
  advisor.withdraw(0);
  const Attributes holes = collect_attributes(first);
  const Answer answer = advisor.ask({Implication{{*holes.begin()}, {}, true}, {}});
  ASSERT_EQ(answer.follows, QueryResult::yes);
  const Certificate certificate = make_certificate(advisor, answer);
  EXPECT_TRUE(test::is_drat_refutation(certificate.cnf, certificate.proof));
  EXPECT_FALSE(test::is_drat_refutation(certificate.cnf, "0\n"));
  EXPECT_FALSE(test::is_drat_refutation("p cnf 2 1\n1 2 0\n", "-1 0\n-2 0\n0\n"));
}

}  // namespace
}  // namespace entail
