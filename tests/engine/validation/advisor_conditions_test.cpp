// Compares `Advisor` on conditions with brute force over all valuations.

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <ranges>
#include <sstream>

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/answers.hpp"
#include "entail/formats/dimacs.hpp"
#include "support/diagnostics.hpp"
#include "support/drat.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

/// Maps a variable to its value, and an opaque attribute to 0 or 1.
using Valuation = std::map<std::string, double>;

constexpr std::string_view kPreamble =
    "variable count: integer 0..4\nvariable mass: number\nvariable code: 1, 2, 3\np -> p\nq -> q\n";
constexpr std::size_t kPreambleLineCount = 5;

/// A clause whose literals are names that `ConditionUniverse` can evaluate.
struct NamedClause {
  Names premise = {};
  Names alternatives = {};

  [[nodiscard]] std::string to_text() const {
    return fmt::format("{} -> {}", fmt::join(premise, ", "),
                       fmt::join(alternatives.empty() ? Names{"false"} : alternatives, " | "));
  }
};

/// All conditions with the constants 1 to 3, and one valuation for each way to satisfy them.
class ConditionUniverse {
 public:
  ConditionUniverse() {
    for (const char* name : {"p", "q"})
      add_atom(name, name, [](double value) { return value == 1; });
    for (const double constant : {1, 2, 3}) {
      for (const char* variable : {"count", "mass", "code"}) add_conditions(variable, constant);
    }
    for (const auto [count, mass, code, flags] :
         std::views::cartesian_product(std::views::iota(0, 5), std::views::iota(1, 8),
                                       std::views::iota(1, 4), std::views::iota(0, 4))) {
      valuations.push_back({{"count", count},
                            {"mass", mass / 2.0},
                            {"code", code},
                            {"p", flags % 2},
                            {"q", flags < 2 ? 0 : 1}});
    }
  }

  NamedClause generate_clause(test::Random& random) const {
    NamedClause clause;
    for (Names* side : {&clause.premise, &clause.alternatives}) {
      for (std::size_t remaining = random.generate_bool(85) ? 1 + random.generate_integer(1) : 0;
           remaining > 0; --remaining) {
        side->push_back(
            names_[random.generate_integer(random.generate_bool(30) ? 1 : names_.size() - 1)]);
      }
    }
    return clause;
  }

  [[nodiscard]] bool is_true_in(const NamedClause& clause, const Valuation& valuation) const {
    const auto is_true = [&](const std::string& name) { return predicates_.at(name)(valuation); };
    return !std::ranges::all_of(clause.premise, is_true) ||
           std::ranges::any_of(clause.alternatives, is_true);
  }

  [[nodiscard]] bool is_counterexample(const Valuation& valuation,
                                       const std::vector<NamedClause>& rules,
                                       const NamedClause& goal) const {
    return !is_true_in(goal, valuation) && std::ranges::all_of(rules, [&](const NamedClause& rule) {
      return is_true_in(rule, valuation);
    });
  }

  [[nodiscard]] bool is_entailed(const std::vector<NamedClause>& rules,
                                 const NamedClause& goal) const {
    return std::ranges::none_of(valuations, [&](const Valuation& valuation) {
      return is_counterexample(valuation, rules, goal);
    });
  }

  std::vector<Valuation> valuations;

 private:
  void add_atom(const std::string& name, const std::string& variable,
                const std::function<bool(double)>& predicate) {
    names_.push_back(name);
    predicates_[name] = [=](const Valuation& valuation) {
      return predicate(valuation.at(variable));
    };
  }

  void add_conditions(const std::string& variable, double constant) {
    const auto add_comparison = [&](const char* symbol, auto compare_values) {
      add_atom(fmt::format("{}{}{}", variable, symbol, constant), variable,
               [=](double value) { return compare_values(value, constant); });
    };
    add_comparison("=", std::equal_to{});
    add_comparison("!=", std::not_equal_to{});
    if (variable == "code") return;
    add_comparison("<", std::less{});
    add_comparison("<=", std::less_equal{});
    add_comparison(">", std::greater{});
    add_comparison(">=", std::greater_equal{});
    if (constant == 1) return;
    add_atom(fmt::format("1<{}<={}", variable, constant), variable,
             [=](double value) { return 1 < value && value <= constant; });
  }

  Names names_;
  std::map<std::string, std::function<bool(const Valuation&)>> predicates_;
};

Valuation parse_valuation(const Names& model) {
  // A variable that no condition uses has no value in `model`, so it gets an arbitrary one.
  Valuation valuation = {{"count", 0}, {"mass", 0}, {"code", 1}, {"p", 0}, {"q", 0}};
  for (const std::string& name : model) {
    const std::size_t offset = name.find('=');
    valuation.at(name.substr(0, offset)) =
        offset == std::string::npos ? 1 : std::stod(name.substr(offset + 1));
  }
  return valuation;
}

/// Expects that each step follows from its rule, if any, and from the values that it cites.
void check_condition_steps(const ConditionUniverse& universe, const std::vector<NamedClause>& rules,
                           const Reason& reason, const NamedClause& goal) {
  NamedClause assigned{goal.premise};
  for (const DerivationStep& step : reason.steps) {
    std::vector<NamedClause> used;
    if (!step.relates_conditions)
      used.push_back(rules.at(step.statement.line - kPreambleLineCount - 1));
    for (const std::string& name : step.has) {
      NamedClause claim = assigned;
      claim.alternatives.push_back(name);
      EXPECT_TRUE(universe.is_entailed(used, claim)) << step.statement.text;
    }
    for (const std::string& name : step.lacks) {
      NamedClause claim = assigned;
      claim.premise.push_back(name);
      EXPECT_TRUE(universe.is_entailed(used, claim)) << step.statement.text;
    }
    EXPECT_TRUE(!step.has.empty() || !step.lacks.empty() || universe.is_entailed(used, assigned));
    assigned.premise.append_range(step.has);
    assigned.alternatives.append_range(step.lacks);
  }
}

void check_condition_answer(const ConditionUniverse& universe,
                            const std::vector<NamedClause>& rules, Advisor& advisor,
                            const NamedClause& goal) {
  SCOPED_TRACE(goal.to_text());
  const Answer answer = advisor.ask(goal.to_text());
  ASSERT_EQ(answer.follows, universe.is_entailed(rules, goal) ? QueryResult::yes : QueryResult::no);
  if (answer.follows == QueryResult::no) {
    const Valuation valuation = parse_valuation(answer.counterexample);
    EXPECT_TRUE(universe.is_counterexample(valuation, rules, goal));
    EXPECT_THAT(valuation.at("count"), testing::AnyOf(0, 1, 2, 3, 4));
    EXPECT_THAT(valuation.at("code"), testing::AnyOf(1, 2, 3));
    return;
  }
  check_condition_steps(universe, rules, answer.reason, goal);
  const Certificate certificate = make_certificate(advisor, answer);
  EXPECT_TRUE(test::is_drat_refutation(certificate.cnf, certificate.proof));
}

TEST(AdvisorConditions, AnswersAgreeWithBruteForceOverValuations) {
  const ConditionUniverse universe;
  for (unsigned seed = 0; seed < 60; ++seed) {
    test::Random random(seed);
    std::vector<NamedClause> rules;
    std::string text(kPreamble);
    while (rules.size() < 1 + (seed % 7)) {
      rules.push_back(universe.generate_clause(random));
      if (universe.is_entailed(rules, {})) {
        rules.pop_back();
      } else {
        text += rules.back().to_text() + '\n';
      }
    }
    SCOPED_TRACE(text);
    Advisor advisor(test::make_knowledge(text));
    const Vocabulary names = advisor.get_knowledge().get_attributes();
    for (int index = 0; index < 8; ++index)
      check_condition_answer(universe, rules, advisor, universe.generate_clause(random));
    EXPECT_EQ(advisor.get_knowledge().get_attributes(), names);
  }
}

TEST(AdvisorConditions, AChainOfThresholdsIsOneStep) {
  Advisor advisor(test::make_knowledge("age>=18 -> adult\nage>=21 -> a\nage>=25 -> b\n"));
  const Answer answer = advisor.ask("age>=30 -> adult");
  std::ostringstream text;
  write_text(text, answer);
  EXPECT_EQ(text.str(),
            "yes: age>=30 -> adult\n  age>=30, so age>=18\n  test.rules:1: age>=18 -> adult  # so "
            "adult\n");
  EXPECT_THAT(answer.reason.statements,
              testing::ElementsAre(testing::Field(&SourceLocation::line, 1U),
                                   testing::Field(&SourceLocation::text, "age>=30 -> age>=18")));
}

TEST(AdvisorConditions, AddsAttributesAndConditionsAfterLoading) {
  Advisor advisor(test::make_knowledge("age>=18 -> adult\nadult -> voter\n"));
  advisor.withdraw(1);
  EXPECT_THAT(test::catch_diagnostic([&] { return advisor.add("adult -> retired"); }),
              test::HasCode(DiagnosticCode::unknown_name));
  advisor.add_attribute("retired");
  const StatementId id = advisor.add("age >= 65 -> retired");
  EXPECT_EQ(advisor.ask("age>70 -> retired, adult").follows, QueryResult::yes);
  EXPECT_EQ(advisor.ask("adult -> voter").follows, QueryResult::no);
  advisor.withdraw(id);
  advisor.restore_statement(1);
  EXPECT_THAT(advisor.find_consequences({"age=70"}).forced,
              testing::UnorderedElementsAre("age>=18", "age>=65", "adult", "voter"));
  EXPECT_THAT(test::catch_diagnostic([&] { return advisor.add_attribute("height>2"); }),
              test::HasCode(DiagnosticCode::unknown_name));
}

TEST(AdvisorConditions, AnAddedAttributeIsDistinctFromAuxiliaryVariables) {
  Advisor advisor(
      parse_dimacs({"test.cnf", "c 1 a\nc 2 b\np cnf 3 2\n-1 3 0\n-3 2 0\n"}).knowledge);
  EXPECT_EQ(advisor.ask("a -> b").follows, QueryResult::yes);
  advisor.add_attribute("c");
  EXPECT_EQ(advisor.ask("a -> b").follows, QueryResult::yes);
  EXPECT_EQ(advisor.ask("a -> c").counterexample, (Names{"a", "b"}));
}

}  // namespace
}  // namespace entail
