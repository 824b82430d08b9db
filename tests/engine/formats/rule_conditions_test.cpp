// Conditions, counting statements, approximate rules and supports in the rule file formats.

#include <algorithm>
#include <array>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/json.hpp"
#include "entail/formats/rule_table.hpp"
#include "language/statement_text.hpp"
#include "language/variable_declaration.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/valuations.hpp"

namespace entail {
namespace {

RuleFile read_rule_content(const std::string& name, std::string_view content) {
  test::TemporaryDirectory directory;
  return read_rules(directory.write_file(name, content));
}

/// Returns `file` after a round trip through the rule language, CSV and JSON.
std::vector<RuleFile> convert_to_each_format(const RuleFile& file) {
  const std::vector<Statement>& statements = file.knowledge.get_statements();
  std::array<std::ostringstream, 3> outputs;
  write_rules(outputs[0], file);
  write_csv(outputs[1], file);
  write_json(outputs[2], file, {}, {{statements.begin(), statements.end()}});
  return {read_rule_content("r.rules", outputs[0].view()),
          read_rule_content("r.csv", outputs[1].view()),
          read_rule_content("r.json", outputs[2].view())};
}

oracle::Statements translate_written_statements(const KnowledgeBase& knowledge,
                                                const Vocabulary& names) {
  return knowledge.select_statements(knowledge.find_statements(StatementRole::written))
      .translate_statements(names);
}

void expect_lossless_conversions(const std::string& text) {
  SCOPED_TRACE(text);
  const RuleFile file = test::make_rule_file(text);
  const Vocabulary& names = file.knowledge.get_attributes();
  for (const RuleFile& converted : convert_to_each_format(file)) {
    EXPECT_TRUE(
        std::ranges::is_permutation(translate_written_statements(converted.knowledge, names),
                                    translate_written_statements(file.knowledge, names)));
    EXPECT_EQ(collect_declared_names(converted.knowledge), collect_declared_names(file.knowledge));
    EXPECT_EQ(format_declaration_lines(converted.knowledge),
              format_declaration_lines(file.knowledge));
    EXPECT_EQ(converted.metadata, file.metadata);
  }
}

TEST(RuleConditions, ConversionsKeepRandomRules) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    test::Random random(seed);
    expect_lossless_conversions(test::ConditionGenerator(random, 3).generate_rules(5));
  }
}

TEST(RuleConditions, ConversionsKeepUnusualNames) {
  for (const char* text :
       {R"-(city = "Bonn, DE", "tag=a", tag=b -> "weight (kg)" >= 1e1)-",
        R"-(formula: !("f(x)" > 1) | a != "x => y" -> "b!=c" & income = ">50K")-",
        "x>0.1000000000000000000001, x<1e30, zip=007, zip=\"\" -> x=1e-7",
        "variable v: 1.1, 1.10\nvariable \"a:b\": optional \"only\"\nv=1.10 -> \"a:b\"=only",
        R"(variable s: "optional", "a..b", "x#y", text
variable t: text optional
s=text -> t=1.0)",
        "variable speed -> \"at most 2: a\", \"a and b\", size>=L\n-> a, b",
        "variable c: black and white, sepia\nc=black and white -> white",
        "# entail: begin\nattributes: x>1, x>2\nx>1 -> x>2  # support 2\n# entail: end"}) {
    expect_lossless_conversions(text);
  }
}

TEST(RuleConditions, CommaInsideNumberIsSyntaxError) {
  for (const char* text : {"income > 1,000 -> rich", "a -> x<=1,5", "x = 2,500.75, a -> b"}) {
    EXPECT_THAT(test::catch_diagnostic([&] { test::make_knowledge(text); }),
                test::IsDiagnostic(DiagnosticCode::syntax_error, 1, "comma"))
        << text;
  }
  for (const char* text : {"x>1, 5 -> a", "x>1,2<y<3 -> a", "1,2 -> 3"}) {
    EXPECT_NO_THROW(test::make_knowledge(text)) << text;
  }
}

TEST(RuleConditions, ReversedOperatorIsSyntaxError) {
  for (const char* text : {"age => 18 -> adult", "age =<17 -> minor", "day => 2024-01-01 -> a"}) {
    EXPECT_THAT(test::catch_diagnostic([&] { test::make_knowledge(text); }),
                test::IsDiagnostic(DiagnosticCode::syntax_error, 1, "invalid operator"))
        << text;
  }
  for (const char* text : {"income =>50K -> a", "size = >5 -> a", "size=<5 -> a"}) {
    EXPECT_NO_THROW(test::make_knowledge(text)) << text;
  }
}

TEST(RuleConditions, ReadsJsonWrittenByHand) {
  const KnowledgeBase knowledge = read_rule_content("r.json", R"({
      "variables": [{"name": "age", "type": "integer", "min": 0}, {"name": "risk"}],
      "implications": [{"premise": ["tag=a", {"variable": "age", "operator": ">=", "value": 18.0}],
                        "conclusion": [{"variable": "risk", "operator": "!=", "value": "High"}]}]})")
                                      .knowledge;
  EXPECT_THAT(
      format_declaration_lines(knowledge),
      testing::ElementsAre("attributes: tag=a", "variable age: integer 0..", "variable risk"));
  EXPECT_EQ(StatementWriter(knowledge.get_attributes())
                .format_statement(knowledge.get_statements().at(0)),
            "tag=a, age>=18 -> risk!=High");

  using enum DiagnosticCode;
  const std::string rules =
      R"("implications": [{"premise": [], "conclusion": [{"variable": "x", "operator": "=", "value": 1}]}]})";
  EXPECT_TRUE(read_rule_content("r.json", R"({"version": 2.0, "complete": true, )" + rules)
                  .knowledge.has_conditions());
  EXPECT_THAT(
      test::catch_diagnostic([&] { read_rule_content("r.json", R"({"variables": [], )" + rules); }),
      test::IsDiagnostic(unknown_name, 0, "x=1"));
  const std::vector<std::pair<std::string, DiagnosticCode>> cases = {
      {R"({"variable": "x", "operator": "~", "value": 1})", invalid_value},
      {R"({"variable": "x", "operator": "<"})", invalid_input},
      {R"({"variable": "x", "operator": "<", "value": "big"})", type_mismatch},
      {R"({"variable": "x", "operator": "<", "value": 1, "negated": true})", invalid_input},
      {R"({"variable": "x", "operator": "=", "value": 1, "upper_operator": "<", "upper_value": 2})",
       invalid_value}};
  for (const auto& [condition, code] : cases) {
    const std::string json =
        R"({"implications": [{"conclusion": [], "premise": [)" + condition + "]}]}";
    EXPECT_THAT(test::catch_diagnostic([&] { read_rule_content("r.json", json); }),
                test::HasCode(code))
        << condition;
  }
}

TEST(RuleConditions, SavedScalesAreRelatedOnlyInVersionedResults) {
  const std::string body =
      "# entail: scales x = bins cuts: 5\nattributes: x<=5, x>5\n# entail: end\n";
  KnowledgeBase current = test::make_knowledge("# entail: begin\n# entail: version 2\n" + body);
  const Statement goal = current.import_statements(parse_question("x>=7 -> x>5")).at(0);
  EXPECT_TRUE(oracle::entails(current.get_statements(), goal, current.get_attributes().size()));
  EXPECT_EQ(test::make_knowledge("# entail: begin\n" + body).find_variable("x"), nullptr);
}

TEST(CountingSyntax, ParsesEachForm) {
  const Vocabulary names = {"a", "b", "p"};
  const std::vector<std::pair<std::string, Cardinality>> cases = {
      {"at most 2: a, b", {{0, 2}, {0, 1}}},
      {"AT  LEAST 0 : a", {{0}, {0}}},
      {"exactly 1: a, b", {{1, 1}, {0, 1}}},
      {"p -> between one and 2: a, b", {{1, 2}, {0, 1}, {2}}},
      {"at least 99999999999999999999999:", {{Cardinality::kUnbounded - 1}}}};
  for (const auto& [text, expected] : cases) {
    EXPECT_TRUE(parse_statement(text, names) == Statement(expected)) << text;
  }
}

TEST(CountingSyntax, RoundTripKeepsModels) {
  const Vocabulary names = test::make_vocabulary(4);
  test::Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Statement statement = random.generate_cardinality(names.size());
    const std::string text = StatementWriter(names).format_statement(statement);
    EXPECT_EQ(oracle::enumerate_models({parse_statement(text, names)}, names.size()),
              oracle::enumerate_models({statement}, names.size()))
        << text;
  }
}

TEST(RuleNames, ConnectivesAndNoBreakSpacesInsideNames) {
  const std::vector<std::pair<std::string, Vocabulary>> cases = {
      {"black and white -> white", {"black and white", "white"}},
      {"\"a and b\" -> a, b", {"a and b", "a", "b"}},
      {"attributes: a or b, a, b\na or b -> a", {"a or b", "a", "b"}},
      {"two\u00A0words -> a\na ->\u00A0two words", {"two words", "a"}},
      {"attributes: two words, a\ntwo\u202Fwords -> a", {"two words", "a"}},
      {"attributes: x\u00A0y, x y\nx\u00A0y -> x y", {"x\u00A0y", "x y"}}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(test::make_knowledge(text).get_attributes().get_names(), expected.get_names())
        << text;
  }
}

TEST(RuleMetadata, MarkersMayHaveNoBreakSpaces) {
  EXPECT_FALSE(
      test::make_rule_file("\u00A0#\u00A0entail:\u00A0incomplete\na -> b").metadata.complete);
  EXPECT_THAT(
      test::catch_diagnostic([] { test::make_rule_file("\u00A0#\u00A0entail: begin\na -> b"); }),
      test::HasCode(DiagnosticCode::truncated_input));
}

TEST(RuleMetadata, LowerBoundSupportsAreMarked) {
  const Base base{.attributes = {"a", "b"},
                  .rules = {{{{0}, {1}}, 3}, {{{0, 1}, {}, true}, 0}},
                  .metadata = {.has_partial_support = true}};
  std::ostringstream out;
  write_rules(out, base);
  const RuleFile file = test::make_rule_file(out.str());
  for (const RuleFile& converted : convert_to_each_format(file)) {
    EXPECT_THAT(converted.text,
                testing::HasSubstr("a -> b  # support >= 3\na, b -> false  # support 0\n"));
    EXPECT_EQ(converted.spans.at(0).support, 3U);
    EXPECT_EQ(converted.metadata, base.metadata);
  }
}

TEST(ApproximateRules, AreRefusedForReasoningAndKeepTheirCounts) {
  struct Case {
    std::string name;
    std::string content;
    std::size_t premise_support = 0;
  };
  const std::vector<Case> cases = {
      {"r.rules", "# entail: approximate\na -> b  # 91 of 94, 97%, lift 2.5\n", 94},
      {"r.json",
       R"({"rules": [{"premise": ["a"], "conclusion": "b", "support": 91, "premise_support": 94, "confidence": 0.97}]})",
       94},
      {"r.json",
       R"({"implications": [{"premise": ["a"], "conclusion": ["b"], "support": 0.2, "confidence": 0.4}]})"},
      {"r.csv", "premise,conclusion,support,confidence\na,b,91,0.97\n"},
      {"r.json", R"({"implications": [{"premise": ["a"], "conclusion": ["b"], "Conf": 0.4}]})"},
      {"r.csv", "premise,conclusion,conf\na,b,0.4\n"},
      {"r.txt", "Confidence;Premise;Conclusion\n1;a;b\n"}};
  for (const Case& item : cases) {
    SCOPED_TRACE(item.content);
    test::TemporaryDirectory directory;
    const auto path = directory.write_file(item.name, item.content);
    const auto is_refusal = test::HasCode(DiagnosticCode::approximate_rules);
    EXPECT_THAT(test::catch_diagnostic([&] { read_rules(path); }), is_refusal);
    EXPECT_THAT(test::catch_diagnostic([&] { read_knowledge({path}); }), is_refusal);
    const StatementOrigin origin = read_unresolved_knowledge({path}).get_origin(0);
    EXPECT_EQ(origin.role, StatementRole::approximate);
    EXPECT_EQ(origin.premise_support, item.premise_support);
  }
  const char* const exact =
      R"({"implications": [{"premise": ["a"], "conclusion": ["b"], "confidence": 1.0}]})";
  EXPECT_EQ(read_rule_content("r.json", exact).knowledge.get_role(0), StatementRole::written);
  EXPECT_EQ(test::make_knowledge("a -> b  # 91 of 94").get_role(0), StatementRole::written);
}

TEST(RuleTableCells, ReadsSupportsInSpreadsheetNotation) {
  const auto read_support = [](const std::string& cell) {
    return read_rule_content("r.csv", "premise;conclusion;support\na;b;" + cell + '\n')
        .spans.at(0)
        .support;
  };
  for (const char* cell : {"3", "3.0", "3,0", "3e0", "3.00E+00", ">=3"})
    EXPECT_EQ(read_support(cell), 3U) << cell;
  for (const char* cell : {"", "n/a", "NaN", "0.25", "25%"})
    EXPECT_EQ(read_support(cell), std::nullopt) << cell;
  for (const char* cell : {"-1", "2.5", "many"}) {
    EXPECT_THAT(test::catch_diagnostic([&] { read_support(cell); }),
                test::IsDiagnostic(DiagnosticCode::invalid_value, 2, cell));
  }
}

TEST(RuleTableCells, HeaderMayFollowTitleLines) {
  for (const char* content : {"sep=;\r\n\r\npremise;conclusion\r\na, b;c\r\n",
                              "Rules, May 2024\n,\nconclusion,premise\nc,\"a, b\"\n"}) {
    const KnowledgeBase knowledge = read_rule_content("r.csv", content).knowledge;
    ASSERT_EQ(knowledge.get_sources().size(), 1U);
    EXPECT_EQ(knowledge.get_sources()[0].text, "a, b -> c");
    EXPECT_EQ(knowledge.get_sources()[0].line, 4U);
  }
}

}  // namespace
}  // namespace entail
