#include "entail/formats/dimacs.hpp"

#include <sstream>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/language/make_knowledge_base.hpp"
#include "formats/knowledge_readers.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using Strings = std::vector<std::string>;

RuleFile parse_cnf(std::string text) {
  return parse_dimacs({"test.cnf", std::move(text)});
}

Strings get_source_texts(const KnowledgeBase& knowledge) {
  Strings texts;
  for (const SourceLocation& source : knowledge.get_sources()) texts.push_back(source.text);
  return texts;
}

std::string prune_cnf(const RuleFile& file, const PruneOptions& options = {}) {
  std::ostringstream text;
  write_rules(text, file, {}, prune(file.knowledge, {}, options));
  return text.str();
}

TEST(Dimacs, UnnamedVariablesAreAuxiliaryOnlyIfAnyIsNamed) {
  const KnowledgeBase numbered = parse_cnf("p cnf 3 2\n-1 2 3 0\n-2 -3 0\n").knowledge;
  EXPECT_EQ(get_source_texts(numbered), (Strings{"1 -> 2 | 3", "2, 3 -> false"}));
  EXPECT_EQ(numbered.get_auxiliary_count(), 0U);
  const KnowledgeBase named = parse_cnf("c 3 two words\nc 1 a\np cnf 9 1\n-1 2 3 0\n").knowledge;
  EXPECT_EQ(get_source_texts(named), Strings{"a -> two words | aux 2"});
  EXPECT_EQ(named.get_auxiliary_count(), 1U);
}

TEST(Dimacs, RemarksAreNotNames) {
  for (const std::string remark :
       {"3 variables, 2 clauses", "2 clauses", "1 2 0 is not needed", "1 0", "3 colours, 2 nodes",
        "3 variables\nc 2 clauses", "3 Variables in total\nc 2 clauses in total", "3 colours",
        "2 Queens.", "3 pigeons\nc 2 holes", "3 colours per node\nc 2 nodes in total",
        "3 colours in total\nc encoded directly\nc 2 edges per node"}) {
    EXPECT_EQ(parse_cnf("c " + remark + "\np cnf 3 0\n").knowledge.get_attributes(),
              (Vocabulary{"1", "2", "3"}))
        << remark;
  }
}

TEST(Dimacs, ReadsNameTables) {
  const std::vector<std::pair<std::string, Vocabulary>> cases = {
      {"c 1 pump\nc 2 variable speed\nc 3 clause\n", {"pump", "variable speed", "clause"}},
      {"c 1 a b\nc\n\nc 3 variable speed\n", {"a b", "variable speed"}},
      {"c 3 colours, 2 nodes\nc 1 a\nc 2 b\nc 3 c\n", {"a", "b", "c"}},
      {"c 3 variables\nc 1 a\nc 2 b c\n", {"a", "b c"}},
      {"c 1 a b\nc part two\nc 2 c d\nc part three\nc 3 e f\n", {"a b", "c d", "e f"}},
      {"c 2 \"two words\"\n", {"two words"}},
      {"c 1 doors\nc 2 wheels\n", {"doors", "wheels"}},
      {"c 2 \"wheels\"\n", {"wheels"}},
      {"c 1 a\nc 2 k!0\nc 3 _X12_m\n", {"a"}},
      {"c 1 \"k!0\"\nc 2 _Xen\nc 3 k!\n", {"k!0", "_Xen", "k!"}},
      {"c 1 A bool\nc 2 B nonbool \"x y\"\nc 3 k!7\n", {"A", "B"}},
      {"c 1 A bool\nc 2 B\n", {"A bool", "B"}},
      {"c 1 unsigned int\nc 2 long int\n", {"unsigned int", "long int"}}};
  for (const auto& [comments, names] : cases) {
    EXPECT_EQ(parse_cnf(comments + "p cnf 3 0\n").knowledge.get_attributes().get_names(),
              names.get_names())
        << comments;
  }
}

TEST(Dimacs, GeneratedNamesAreAuxiliary) {
  KnowledgeBase merged = parse_cnf("c 1 a\nc 2 k!0\np cnf 2 2\n2 0\n-2 1 0\n").knowledge;
  merged.append_knowledge(parse_cnf("c 1 b\nc 2 k!0\np cnf 2 2\n-2 0\n2 -1 0\n").knowledge);
  EXPECT_EQ(test::find_projected_models(merged), std::vector<oracle::Mask>{1});
}

TEST(Dimacs, AcceptsAnyWhitespaceAndCommentLayout) {
  for (const char* text : {"c 1 a\nc 2 b\np cnf 2 2\n-1 c first\nc same clause\n2 0\n1 0\n",
                           "c 1 a\r\nc 2 b\r\np cnf 2 2\r\n-1 2 0\r\n1 0",
                           "p  cnf\t2 2 \n -1\n2 0 1\t0\nc 1 a\nc 2 b \n",
                           "c 2019 by someone\nc\nc 1 a\nc 1 a\nc 2 b\n\np cnf 2 2\n-1 2 0 c "
                           "why\nc 1 -2 0\n1 1 0\n%\n0\n"}) {
    EXPECT_TRUE(has_dimacs_header(text));
    EXPECT_EQ(get_source_texts(parse_cnf(text).knowledge), (Strings{"a -> b", "-> a"})) << text;
  }
  EXPECT_FALSE(has_dimacs_header("cat -> pet\np cnf 1 1 -> x\n"));
}

TEST(Dimacs, ErrorsHaveACodeALineAndAValue) {
  using enum DiagnosticCode;
  const std::vector<std::tuple<std::string, DiagnosticCode, std::size_t, std::string>> cases = {
      {"", syntax_error, 0, "p cnf"},
      {"1 2 0\n", syntax_error, 1, "'1 2 0'"},
      {"p cnf 2\n", syntax_error, 1, "'p cnf 2'"},
      {"p cnf 2 1\np cnf 2 1\n", syntax_error, 2, "line 1"},
      {"p cnf 2000000000 1\n", limit_exceeded, 1, "4000000"},
      {"p cnf 2 2000000000\n1 0\n", truncated_input, 1, "2000000000 clauses"},
      {"p cnf 2 1\n1 0\n2 0\n", syntax_error, 1, "1 clause"},
      {"p cnf 2 1\n1 2", truncated_input, 2, "test.cnf"},
      {"p cnf 2 2\n1\nc no terminator\n2 0", truncated_input, 1, "2 clauses"},
      {"p cnf 2 1\n1 -3 0\n", invalid_value, 2, "-3"},
      {"p cnf 2 1\n99999999999999999999999 0\n", invalid_value, 2, "99999999999999999999999"},
      {"p cnf 2 1\n1, 2 0\n", syntax_error, 2, "'1,'"},
      {"c 1 a\nc 2 a\np cnf 2 0\n", duplicate_name, 2, "\"a\""},
      {"c 1 a\nc 1 b\np cnf 2 0\n", ambiguous_name, 2, "\"b\""}};
  for (const auto& [text, code, line, value] : cases) {
    EXPECT_THAT(test::catch_diagnostic([&] { parse_cnf(text); }),
                test::IsDiagnostic(code, line, value))
        << text;
  }
}

TEST(Dimacs, SpecialNamesAndMetadataRoundTrip) {
  const Vocabulary names = {"",   " a ",   "a\nb",      "\"q\"", "0",           "2 0",
                            "12", "aux 1", "variables", "3 0 x", "größe, \"x\""};
  const ResultMetadata metadata = {{"known.rules"}, 3, false, false};
  std::ostringstream text;
  write_dimacs(text, make_knowledge_base(names, {}), metadata);
  EXPECT_EQ(parse_cnf(text.str()).knowledge.get_attributes(), names);
  EXPECT_EQ(parse_cnf(text.str()).metadata, metadata);
}

TEST(Dimacs, NamesThatResembleOtherCommentsRoundTrip) {
  for (const Vocabulary& names : std::vector<Vocabulary>{{"two words"},
                                                         {"k!0", "_X1", "a"},
                                                         {"A bool", "B tristate"},
                                                         {"clauses", "variables"}}) {
    std::ostringstream text;
    write_dimacs(text, make_knowledge_base(names, {}));
    EXPECT_EQ(parse_cnf(text.str()).knowledge.get_attributes(), names) << text.str();
  }
}

TEST(Dimacs, AuxiliariesArePrivateToTheirFile) {
  KnowledgeBase merged = parse_cnf("c 1 a\np cnf 2 2\n2 0\n-2 1 0\n").knowledge;
  merged.append_knowledge(parse_cnf("c 1 b\np cnf 2 2\n-2 0\n2 -1 0\n").knowledge);
  merged.append_knowledge(test::make_knowledge("aux 2 -> b\n"));
  EXPECT_EQ(test::find_projected_models(merged), std::vector<oracle::Mask>{1});
  const RuleFile file = parse_cnf("c 1 a\np cnf 2 1\n2 0\n");
  EXPECT_TRUE(prune(file.knowledge, file.knowledge).removals.empty());
  EXPECT_TRUE(prune(file.knowledge, test::make_knowledge("-> aux 2\n")).removals.empty());
}

TEST(Dimacs, PruningPreservesTheTextAndUpdatesTheHeader) {
  EXPECT_EQ(prune_cnf(parse_cnf(
                "c mine\r\np cnf 3  5\r\n-1  2 0\r\n -1\r\n3 0 c why\r\n2 -1 0 -2 3 0 3 -2 0\r\n")),
            "c mine\r\np cnf 3  2\r\n-1  2 0\r\n -2 3 0 \r\n");
  EXPECT_EQ(prune_cnf(parse_cnf("c 3 a\np cnf 3 2\n-3 1 0\n2 -1 -3 0\n"), {.shorten = true}),
            "c 3 a\np cnf 3 2\n-3 1 0\n-3 2 0\n");
}

TEST(Dimacs, PruningPreservesTheModels) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::Random random(seed);
    const RuleFile file = parse_cnf(test::generate_dimacs(random, 1 + (seed % 5), seed % 3, 14));
    if (test::find_projected_models(file.knowledge).empty()) continue;
    const RuleFile pruned = parse_cnf(prune_cnf(file, {.shorten = seed % 2 == 0}));
    EXPECT_EQ(test::find_projected_models(pruned.knowledge),
              test::find_projected_models(file.knowledge))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace entail
