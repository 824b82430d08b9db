#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "language/statement_text.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string normalize_line(const std::string& line) {
  const KnowledgeBase parsed = test::make_knowledge(line);
  return StatementWriter(parsed.get_attributes()).format_statement(parsed.get_statements().at(0));
}

TEST(Language, ParsesEachKindOfStatement) {
  const Vocabulary names = {"a", "b", "two words"};
  const auto parse_text = [&](const char* text) { return parse_statement(text, names); };
  EXPECT_EQ(parse_text("a -> b, two words"), Statement(Implication{{0}, {1, 2}}));
  EXPECT_EQ(parse_text("-> a"), Statement(Implication{{}, {0}}));
  EXPECT_EQ(parse_text("b, a -> false"), Statement(Implication{{0, 1}, {}, true}));
  EXPECT_EQ(parse_text("a -> a, b | two words"), Statement(CumulatedClause{{0}, {{0, 1}, {2}}}));
  EXPECT_EQ(parse_text("exactly one: a, b"),
            Statement(Cardinality{Cardinality::Bound::exactly_one, {0, 1}}));
  EXPECT_EQ(parse_text("at most one: b"),
            Statement(Cardinality{Cardinality::Bound::at_most_one, {1}}));
  EXPECT_EQ(parse_text("at least one: a"),
            Statement(Cardinality{Cardinality::Bound::at_least_one, {0}}));
  EXPECT_EQ(parse_text("allowed {a, b}: {}, {b}"), Statement(ConstraintContext{{0, 1}, {{}, {1}}}));
  EXPECT_EQ(parse_text("formula: !two words"),
            Statement(Formula{Formula::Kind::negation, {Formula::make_atom(2)}}));
}

TEST(Language, AppliesOperatorPrecedence) {
  const Vocabulary names = {"a", "b", "c", "d", "e"};
  for (const auto& [plain, parenthesized] :
       Pairs{{"!a & b | c -> d <-> e", "((((!a) & b) | c) -> d) <-> e"},
             {"a <-> b -> c | d & !e", "a <-> (b -> (c | (d & (!e))))"},
             {"a -> b -> c", "a -> (b -> c)"}}) {
    EXPECT_EQ(parse_statement("formula: " + plain, names),
              parse_statement("formula: " + parenthesized, names));
  }
}

TEST(Language, AcceptsWhitespaceCaseAndRedundancy) {
  for (const auto& [line, expected] : Pairs{
           {"  a,b->c  # why", "a, b -> c"},
           {"a,\tb\u00a0->\u00a0c\u00a0", "a, b -> c"},
           {"a, a -> b, b", "a -> b"},
           {"a -> b | false", "a -> b"},
           {"a -> FALSE", "a -> false"},
           {"true -> a", "-> a"},
           {"Exactly  ONE : a, b", "exactly one: a, b"},
           {"ALLOWED{a}:{a},{}", "allowed {a}: {a}, {}"},
           {"Formula:a<->True", "formula: a <-> true"},
           {R"("a" -> "\u00e9")", "a -> é"},
           {"age=10-19, petal width<=0.8 -> Label of activity: lying",
            "age=10-19, petal width<=0.8 -> Label of activity: lying"},
           {"class=- -> >10, f(x)", "class=- -> >10, f(x)"},
           {"formula one -> allowed", "formula one -> allowed"},
       }) {
    EXPECT_EQ(normalize_line(line), expected);
  }
}

TEST(Language, SyntaxErrorsNameTheOffendingTokenOrTheCorrectForm) {
  for (const auto& [line, expected_value] : Pairs{
           {"a & b -> c", "'a, b -> c'"},
           {"a -> !b", "'a, b -> false'"},
           {"a <-> b", "'formula: a <-> b'"},
           {"a<->b", "'formula: a <-> b'"},
           {"a ->", "'false'"},
           {"a -> # b", "'false'"},
           {"a, b", "'a'"},
           {"a => b", "'a => b'"},
           {"exactly one a, b", "'exactly one a'"},
           {"a --> b", "'-->'"},
           {"a ->> b", "'->>'"},
           {"a -> b -> c", "'formula:'"},
           {"a | b -> c", "'|'"},
           {"a,, b -> c", "','"},
           {"a -> b,", "end of the line"},
           {"a -> b |", "end of the line"},
           {"a -> b, false", "'false'"},
           {"false -> a", "'false'"},
           {"a -> b;", "'b;'"},
           {"a -> (b, c) | d", "'(b'"},
           {"formula: a => b", "'a => b'"},
           {"formula: ~a | b", "'~a'"},
           {"formula: a ∧ b", "'a ∧ b'"},
           {"{a} -> {b}", "'{'"},
           {"a -> b, exactly one: c, d", "'exactly one:'"},
           {"exactly one: a -> b", "'->'"},
           {"at most one: a & b", "'&'"},
           {"\"a -> b", "\"a -> b"},
           {"5\" disk -> b", "'5'"},
           {"\"a\" b -> c", "'b'"},
           {R"("a\q" -> b)", R"("a\q")"},
           {"allowed {a}: {b}", "\"b\""},
           {"allowed {a} {a}", "':'"},
           {"allowed {a}: {a", "'}'"},
           {"formula: a, b -> c", "','"},
           {"formula: (a | b", "')'"},
           {"formula: f(x)", "'('"},
           {"formula:", "end of the line"},
       }) {
    const Diagnostic error =
        test::catch_diagnostic([&] { test::make_knowledge("# first\n" + line); });
    EXPECT_THAT(error, test::IsDiagnostic(DiagnosticCode::syntax_error, 2, expected_value)) << line;
    EXPECT_EQ(error.location.file, "test.rules");
  }
}

TEST(Language, LimitsTheNestingDepth) {
  for (const char symbol : {'(', '!'}) {
    const std::string text = "# first\nformula: " + std::string(500'000, symbol);
    EXPECT_THAT(test::catch_diagnostic([&] { test::make_knowledge(text); }),
                test::IsDiagnostic(DiagnosticCode::limit_exceeded, 2, "1000"));
  }
}

const Pairs& get_special_names() {
  static const Pairs kNames = {{"two words", "two words"},
                               {"10-19", "10-19"},
                               {"7", "7"},
                               {"é ß 水", "é ß 水"},
                               {"x<", "x<"},
                               {">y", ">y"},
                               {"z-", "z-"},
                               {"[a]", "[a]"},
                               {"f(x)", "f(x)"},
                               {":", ":"},
                               {"back\\slash", "back\\slash"},
                               {"allowed", "allowed"},
                               {"falsely", "falsely"},
                               {"a,b", R"("a,b")"},
                               {"a|b", R"("a|b")"},
                               {"R&D", R"("R&D")"},
                               {"no!", R"("no!")"},
                               {"C#", R"("C#")"},
                               {"{}", R"("{}")"},
                               {"5\"", R"("5\"")"},
                               {"a->b", R"("a->b")"},
                               {"true", R"("true")"},
                               {"False", R"("False")"},
                               {"Formula: 1", R"("Formula: 1")"},
                               {"attributes:", R"("attributes:")"},
                               {" padded", R"(" padded")"},
                               {"", R"("")"},
                               {"two\nlines", R"("two\nlines")"}};
  return kNames;
}

TEST(Language, QuotesNamesOnlyWhereNecessary) {
  for (const auto& [name, expected] : get_special_names()) {
    const Vocabulary names = {name};
    EXPECT_EQ(StatementWriter(names).format_statement(Implication{{}, {0}}), "-> " + expected);
  }
  EXPECT_EQ(normalize_line(R"x(formula: "f(x)" & "g")x"), R"x(formula: "f(x)" & g)x");
}

TEST(Language, RoundTripPreservesTheModels) {
  for (unsigned seed = 0; seed < 4000; ++seed) {
    test::Random random(seed);
    Vocabulary names;
    while (names.size() < seed % 6) {
      names.add_name(
          get_special_names()[random.generate_integer(get_special_names().size() - 1)].first);
    }
    const StatementWriter writer(names);
    const Statement statement = random.generate_statement(names.size(), random.generate_integer(4));
    const std::string text =
        writer.format_declaration() + '\n' + writer.format_statement(statement);
    const KnowledgeBase parsed = test::make_knowledge(text);
    ASSERT_EQ(parsed.get_attributes(), names) << text;
    ASSERT_EQ(oracle::enumerate_models(parsed.get_statements(), names.size()),
              oracle::enumerate_models({statement}, names.size()))
        << text;
  }
}

}  // namespace
}  // namespace entail
