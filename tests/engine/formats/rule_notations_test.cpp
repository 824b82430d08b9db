// The CSV rule format, and the implication lists of conexp-clj and fcaR.

#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/rule_table.hpp"
#include "entail/language/make_knowledge_base.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/public_data.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using test::IsDiagnostic;
using test::PublicData;

/// Reads `content` from a file called `name`, and returns `line: text` for each statement.
std::string read_statements(const std::string& name, std::string_view content) {
  test::TemporaryDirectory directory;
  const RuleFile file = read_rules(directory.write_file(name, content));
  std::string text;
  for (const SourceLocation& source : file.knowledge.get_sources()) {
    text += std::to_string(source.line) + ": " + source.text + '\n';
  }
  return text;
}

Diagnostic catch_read_error(const std::string& name, std::string_view content) {
  return test::catch_diagnostic([&] { read_statements(name, content); });
}

TEST(ImplicationLists, ReadsConexpClj) {
  EXPECT_EQ(read_statements("l", "((#{} ⟶ #{\"a b\" 2})\r\n (#{\"x, \\\"y\\\"\" :k} ==> #{}))\n"),
            "1: -> a b, 2\n2: \"x, \\\"y\\\"\", :k -> true\n");
  EXPECT_EQ(read_statements("l", "#{(#{a} ⟶ #{b}), (#{b} ⟶ #{c})}"), "1: a -> b\n1: b -> c\n");
  EXPECT_EQ(read_statements("l", "#{[(#{a} ⟶ #{b})]}"), "1: a -> b\n");
}

TEST(ImplicationLists, ReadsFcaR) {
  EXPECT_EQ(read_statements("l.txt",
                            "Implication set with 2 implications.\nRule 1: {} -> {a&b}\n"
                            "Rule 2: {two\n  words, c} ->\n  {d}\n"),
            "2: -> \"a&b\"\n3: two words, c -> d\n");
  EXPECT_EQ(read_statements("l", "a,b->c;\na, d->c; c->a\n"), "1: a,b->c\n2: a, d->c\n2: c->a\n");
}

TEST(ImplicationLists, KeepsCommasInsideFcaRBrackets) {
  EXPECT_EQ(read_statements("l.txt", "Rule 1: {age is (0, 18], h is [0.5, 2], x} -> {pupil}\n"),
            "1: \"age is (0, 18]\", \"h is [0.5, 2]\", x -> pupil\n");
}

TEST(ImplicationLists, DoNotMatchValidRuleLanguage) {
  for (const std::string line : {"a;b -> c;d", "formula: a -> b; c -> d", "(x) -> y",
                                 "Rule 1: a -> b", "Implication set with x -> y"}) {
    EXPECT_EQ(read_statements("l.rules", line), "1: " + line + '\n');
  }
}

TEST(ImplicationLists, RejectsTruncatedAndFuzzyInput) {
  using enum DiagnosticCode;
  EXPECT_THAT(catch_read_error("l", "((#{a} ⟶ #{b})\n(#{b} ⟶ #{c})"),
              IsDiagnostic(truncated_input, 2));
  EXPECT_THAT(catch_read_error("l", "(#{a} ⟶ #{\"b"), IsDiagnostic(truncated_input, 1));
  EXPECT_THAT(catch_read_error("l", "(#{[a 1]} ⟶ #{b})"), IsDiagnostic(syntax_error, 1, "[a 1]"));
  EXPECT_THAT(catch_read_error("l", "Implication set with 2 implications.\nRule 1: {a} -> {b}"),
              IsDiagnostic(truncated_input, 0, "2 implications"));
  EXPECT_THAT(catch_read_error("l", "Rule 1: {a} -> {b,"),
              IsDiagnostic(syntax_error, 1, "{a} -> {b,"));
  EXPECT_THAT(catch_read_error("l", "Rule 1: {a [0.5]} -> {b}"),
              IsDiagnostic(invalid_value, 1, "a [0.5]"));
}

TEST_F(PublicData, ReadsImplicationListsOfOtherTools) {
  for (const auto& [name, count] : {std::pair{"conexp-clj-printed-music.txt", 6U},
                                    {"fcaR-ex_implications", 3U},
                                    {"fcaR-printed-planets.txt", 10U},
                                    {"digits-implication.json", 6U}}) {
    EXPECT_EQ(read_rules(get_directory("formats") / "implications" / name)
                  .knowledge.get_statements()
                  .size(),
              count);
  }
}

TEST(RuleTable, WritesOneRowPerRuleAndEscapesFormulas) {
  const Base base{{"=1+1", "b, c", "d"},
                  {{{{0}, {1, 2}}, 3}, {{{}, {2}}, 2}, {{{1}, {}, true}, 0}}};
  std::ostringstream text;
  write_csv(text, base);
  EXPECT_EQ(text.str(), R"(premise,conclusion,support,given
'=1+1,"""b, c"", d",3,# entail: begin
,d,2,# entail: version 2
"""b, c""",false,0,"attributes: =1+1, ""b, c"", d"
,,,# entail: end
)");
}

TEST(RuleTable, RandomKnowledgeWithSpecialNamesRoundTrips) {
  const Vocabulary names = {"=x", "'=y", "a;b", " \"q\" ", "two\nlines", "-1", "@", "false"};
  for (unsigned seed = 0; seed < 100; ++seed) {
    const KnowledgeBase knowledge =
        make_knowledge_base(names, test::Random(seed).generate_statements(names.size(), 6));
    const RuleFile file{knowledge,
                        {.min_support = 2},
                        {},
                        std::vector<RuleFile::Span>(knowledge.get_statements().size())};
    std::ostringstream rules;
    std::ostringstream table;
    write_rules(rules, file);
    write_csv(table, file);
    test::TemporaryDirectory directory;
    const RuleFile reread = read_rules(directory.write_file("r.csv", table.str()));
    EXPECT_EQ(reread.knowledge.get_attributes(), names);
    EXPECT_EQ(reread.metadata, file.metadata);
    EXPECT_THAT(
        reread.knowledge.get_statements(),
        testing::UnorderedElementsAreArray(test::make_knowledge(rules.str()).get_statements()))
        << table.str();
  }
}

TEST(RuleTable, AcceptsAnySeparatorCaseAndColumnOrder) {
  for (const char* text :
       {"Premise, Conclusion\n\"a, b\",c\n", "conclusion;note;premise\nc;why;a, b\n",
        "\"premise\"\t\"conclusion\"\t\na, b\tc\t\n"}) {
    EXPECT_EQ(read_statements("r.csv", text), "2: a, b -> c\n");
  }
  EXPECT_THAT(catch_read_error("r.csv", "premise,conclusion\nunity,C#\n"),
              IsDiagnostic(DiagnosticCode::syntax_error, 2, "C#"));
}

TEST(RuleTable, AcceptsASupportWithAZeroFraction) {
  test::TemporaryDirectory directory;
  const auto path = directory.write_file("r.csv", "premise,conclusion,support\na,b,30.0\n");
  EXPECT_EQ(read_rules(path).spans.at(0).support, 30U);
}

TEST(RuleTable, RejectsADataTable) {
  EXPECT_THAT(catch_read_error("t.csv", "name,age\nx,3\n"),
              IsDiagnostic(DiagnosticCode::wrong_content, 1, "entail base"));
}

}  // namespace
}  // namespace entail
