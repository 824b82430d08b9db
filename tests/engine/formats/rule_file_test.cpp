#include <sstream>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/json.hpp"
#include "entail/formats/rule_table.hpp"
#include "formats/rules/rule_lines.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"

namespace entail {
namespace {

std::string prune_rule_text(const std::string& text, const std::string& background_text = "",
                            const PruneOptions& options = {}) {
  const RuleFile file = test::make_rule_file(text);
  const KnowledgeBase background =
      background_text.empty() ? KnowledgeBase{} : test::make_knowledge(background_text);
  std::ostringstream out;
  write_rules(out, file, background, prune(file.knowledge, background, options));
  return out.str();
}

Base make_saved_base() {
  return {{"a", "b, c", "unused"},
          {{{{}, {0}}, 3}, {{{0, 1}, {}, true}, 0}},
          {{"known \"1\".rules"}, 2, true, false}};
}

TEST(RuleFile, DeclarationsDefineTheNamesAndTheirOrder) {
  EXPECT_EQ(test::make_knowledge("a -> b\nattributes: c, b\nAttributes: a, c\n").get_attributes(),
            (Vocabulary{"c", "b", "a"}));
  const Diagnostic error =
      test::catch_diagnostic([] { test::make_knowledge("attributes: cat, dog\ncat -> dgo\n"); });
  EXPECT_THAT(error, test::IsDiagnostic(DiagnosticCode::unknown_name, 2, "\"dgo\""));
  EXPECT_THAT(to_string(error), testing::HasSubstr("\"dog\""));
}

TEST(RuleFile, PruningPreservesTheRemainingText) {
  EXPECT_EQ(prune_rule_text("# head\r\n a->b   # kept\r\n\r\na -> c # goes\r\n# tail\r\nb ->c"),
            "# head\r\n a->b   # kept\r\n\r\n# tail\r\nb ->c");
  EXPECT_EQ(prune_rule_text(""), "");
  EXPECT_EQ(prune_rule_text("a -> b\n", "a -> b\n"), "");
}

TEST(RuleFile, PruningIsIdempotent) {
  const std::string pruned =
      prune_rule_text("a -> b  # support 2\nb -> c  # support 1\n", "b -> c\n");
  EXPECT_EQ(
      pruned,
      "# entail: relative to \"test.rules\"\n# entail: checksum 08ad8bcf\na -> b  # support 2\n");
  EXPECT_EQ(prune_rule_text(pruned, "b -> c\n"), pruned);
  EXPECT_THAT(get_pruned_metadata(test::make_rule_file(pruned), test::make_knowledge("b -> c"), {})
                  .background_files,
              testing::ElementsAre("test.rules"));
}

TEST(RuleFile, ShorteningKeepsCommentsButNoStaleSupport) {
  EXPECT_EQ(
      prune_rule_text("a->b\n  a, b -> c # mine\nb,a -> d  # support 4\ne -> a,b  # support 2\n",
                      "", {.shorten = true}),
      "a->b\n  a -> c # mine\na -> d\ne -> a  # support 2\n");
}

TEST(RuleFile, PruningRecordsTheBackgroundFiles) {
  const std::string pruned =
      prune_rule_text("a -> b  # support 2\nb -> c  # support 1\n", "a -> b\n");
  EXPECT_EQ(
      pruned,
      "# entail: relative to \"test.rules\"\n# entail: checksum f93ec9f7\nb -> c  # support 1\n");
  EXPECT_EQ(prune_rule_text(pruned, "a -> b\n"), pruned);
}

TEST(RuleFile, WritesABaseWithItsMetadata) {
  std::ostringstream out;
  write_rules(out, make_saved_base());
  EXPECT_EQ(out.str(), R"(# entail: incomplete (stopped before the end)
# entail: begin
# entail: version 2
# entail: relative to "known \"1\".rules"
# entail: min-support 2
# entail: constrained
attributes: a, "b, c", unused
-> a  # support 3
a, "b, c" -> false  # support 0
# entail: end
)");
}

TEST(Json, ABaseHasTheDocumentedKeys) {
  std::ostringstream out;
  write_json(out, make_saved_base());
  EXPECT_EQ(out.str(), R"({
  "attributes": ["a", "b, c", "unused"],
  "implications": [
    {"premise": [], "conclusion": ["a"], "support": 3},
    {"premise": ["a", "b, c"], "conclusion": [], "support": 0, "impossible": true}
  ],
  "version": 2,
  "relative_to": ["known \"1\".rules"],
  "min_support": 2,
  "constrained": true,
  "complete": false
}
)");
}

TEST(RuleFile, EveryMetadataFieldRoundTripsInEveryFormat) {
  Base base = make_saved_base();
  base.metadata.serialized_scales = "a = yes-no";
  base.metadata.background_checksums = {"08ad8bcf"};
  base.metadata.has_full_row = base.metadata.has_partial_support = base.metadata.is_supremum = true;
  std::ostringstream text;
  std::ostringstream json;
  std::ostringstream csv;
  write_rules(text, base);
  write_json(json, base);
  write_csv(csv, base);
  test::TemporaryDirectory directory;
  for (const auto& path :
       {directory.write_file("b.rules", text.str()), directory.write_file("b.json", json.str()),
        directory.write_file("b.csv", csv.str())}) {
    const RuleFile file = read_rules(path);
    EXPECT_EQ(file.knowledge.get_attributes(), base.attributes);
    EXPECT_EQ(file.knowledge.get_statements(), oracle::to_statements(base.rules));
    EXPECT_EQ(file.metadata, base.metadata);
    EXPECT_EQ(file.spans.at(0).support, 3U);
  }
}

TEST(RuleFile, TheNoBaseMarkerMustStartAComment) {
  const std::string marker = "# entail: no base of a context, but tests";
  EXPECT_EQ(test::make_rule_file(marker + "\ra -> b\r").no_base_description, "tests");
  EXPECT_EQ(test::make_rule_file("a -> \"" + marker + "\"").no_base_description, "");
}

TEST(Json, PruningEditsTheRuleLanguageFormOfTheFile) {
  test::TemporaryDirectory directory;
  const RuleFile file = read_rules(directory.write_file("r.json", R"({"implications": [
      {"premise": ["a"], "conclusion": ["b"], "support": 2},
      {"premise": ["b", "a"], "conclusion": ["c"], "support": 1},
      {"premise": ["a"], "conclusion": ["b"], "support": 2}]})"));
  std::ostringstream out;
  write_rules(out, file, {}, prune(file.knowledge, {}, {.shorten = true}));
  EXPECT_EQ(out.str(),
            "# entail: begin\nattributes: a, b, c\na -> b  # support 2\na -> c\n# entail: end\n");
}

TEST(Json, APrunedFileListsRemovalsAndRoundTrips) {
  const RuleFile file = test::make_rule_file("a -> b\nat most one: b, c\na, c -> false\n");
  std::ostringstream out;
  write_json(out, file, {}, prune(file.knowledge, {}, {.explain = true}));
  EXPECT_THAT(out.str(),
              testing::HasSubstr(
                  R"({"file": "test.rules", "line": 3, "text": "a, c -> false", "because": [)"
                  R"({"file": "test.rules", "line": 1, "text": "a -> b"}, )"
                  R"({"file": "test.rules", "line": 2, "text": "at most one: b, c"}]})"));
  test::TemporaryDirectory directory;
  EXPECT_EQ(read_rules(directory.write_file("p.json", out.str())).knowledge.get_statements(),
            test::make_knowledge("a -> b\nat most one: b, c\n").get_statements());
}

TEST(Json, RejectsOtherDocuments) {
  test::TemporaryDirectory directory;
  using enum DiagnosticCode;
  const std::vector<std::tuple<std::string, DiagnosticCode, std::size_t, std::string>> cases = {
      {"{\n\"attributes\": [\n,]}", syntax_error, 3, "x.json"},
      {"[1]", invalid_input, 0, "x.json"},
      {R"({"attributes": ["a"]})", invalid_input, 0, "'implications'"},
      {R"({"attributes": ["a"], "implications": [{"premise": ["b"], "conclusion": []}]})",
       unknown_name, 0, "\"b\""}};
  for (const auto& [text, code, line, value] : cases) {
    const std::filesystem::path path = directory.write_file("x.json", text);
    EXPECT_THAT(test::catch_diagnostic([&] { read_rules(path); }),
                test::IsDiagnostic(code, line, value));
  }
}

}  // namespace
}  // namespace entail
