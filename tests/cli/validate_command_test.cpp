#include <algorithm>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace entail {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class ValidateCommand : public test::ProgramTest {
 protected:
  ValidateCommand() {
    const std::string tree =
        "features\n Lamp\n  mandatory\n   Power\n    alternative\n     Mains\n     Battery\n"
        "  optional\n   Heater\n    optional\n     Fan\n   Dimmer\n    optional\n     Remote\n"
        "constraints\n Heater => Mains\n";
    directory_.write_file("clean.uvl", tree);
    directory_.write_file("old.uvl", tree + " Dimmer => Remote\n");
    directory_.write_file("moved.uvl", "\n\n" + tree + " Dimmer => Remote\n");
    directory_.write_file("new.uvl", tree + " Dimmer => Remote\n Heater => Battery\n");
    directory_.write_file("empty.rules", "# no statements\n");
    directory_.write_file("names.rules", "attributes: a, b\n");
    directory_.write_file("k.rules", "a -> b\na -> b\n");
    directory_.write_file("t.csv", "id,a,b\n1,yes,no\n2,yes,yes\n3,no,no\n4,no,yes\n");
  }

  json read_json_report(const std::string& arguments) {
    return json::parse(run_script("entail validate " + arguments).out);
  }
};

TEST_F(ValidateCommand, ExitCodeFollowsTheFailureCriteria) {
  struct Case {
    std::string arguments;
    int exit_code;
    std::string diagnostic = {};
  };
  for (const auto& [arguments, exit_code, diagnostic] :
       std::vector<Case>{{"new.uvl", 0},
                         {"clean.uvl --strict", 0},
                         {"clean.uvl --fail-on core", 1},
                         {"old.uvl --strict", 1},
                         {"old.uvl --strict --only dead", 0},
                         {"old.uvl --fail-on dead", 0},
                         {"old.uvl --fail-on dead,false-optional", 1},
                         {"old.uvl --fail-on dead --fail-on false_optional", 1},
                         {"moved.uvl --baseline old.uvl --strict", 0},
                         {"new.uvl --baseline old.uvl", 1},
                         {"new.uvl --baseline old.uvl --fail-on false-optional", 0},
                         {"old.uvl --baseline new.uvl", 0},
                         {"k.rules --baseline empty.rules", 1},
                         {"old.uvl --fail-on deadly", 2},
                         {"old.uvl --fail-on ''", 2},
                         {"old.uvl --fail-on dead --only core", 2, "[conflicting-options]"},
                         {"k.rules --baseline names.rules -o names.rules", 2, "[path-conflict]"},
                         {"empty.rules", 0, "empty.rules"},
                         {"empty.rules --strict", 2, "[empty-input]"},
                         {"old.uvl empty.rules --fail-on dead", 2, "[empty-input]"},
                         {"- --strict </dev/null", 2, "[empty-input]"},
                         {"names.rules --strict", 0},
                         {"k.rules --data t.csv", 1},
                         {"k.rules --data t.csv --max-violations 1", 0},
                         {"k.rules --data t.csv --max-violations 25%", 0},
                         {"k.rules --data t.csv --max-violations 24.9%", 1},
                         {"k.rules --data t.csv --max-violations 1 --strict", 1},
                         {"k.rules --max-violations 1", 2, "[missing-option]"},
                         {"k.rules --format csv", 2, "[missing-option]"}}) {
    const Result result = run_script("entail validate " + arguments);
    EXPECT_EQ(result.exit_code, exit_code) << arguments << '\n' << result.err;
    EXPECT_THAT(result.err, HasSubstr(diagnostic)) << arguments;
  }
}

TEST_F(ValidateCommand, TextLeadsWithRootCausesAndFailures) {
  EXPECT_THAT(run_script("entail validate new.uvl").out,
              ContainsRegex("^new.uvl:9: dead: Heater.*\nnew.uvl:11: dead: Fan.*Heater.*\n"
                            "new.uvl:14: false-optional: Remote.*Dimmer.*\nnew.uvl:2: core: Lamp"));
  EXPECT_THAT(run_script("entail validate new.uvl --baseline old.uvl").out,
              StartsWith("failed: 2 new dead\nnew.uvl:9: dead: Heater"));
  const std::string data_output = run_script("entail validate k.rules --data t.csv").out;
  EXPECT_THAT(data_output, StartsWith("failed: 1 of 4 "));
  EXPECT_THAT(data_output, testing::Not(HasSubstr("k.rules:2: redundant")));
  EXPECT_THAT(run_script("entail validate k.rules --data t.csv -v").out,
              HasSubstr("k.rules:2: redundant"));
  EXPECT_THAT(run_script("entail validate k.rules --data t.csv --max-violations 1 --strict").out,
              ContainsRegex("^failed: 2 redundant\n.*\npassed: "));
}

TEST_F(ValidateCommand, JsonHasOnlyTheSelectedKinds) {
  const json report = read_json_report("new.uvl --only dead --fail-on dead --format json");
  EXPECT_EQ(report["dead"], json({"Heater", "Fan"}));
  EXPECT_EQ(report["dead_causes"], json::parse(R"([{"attribute": "Fan", "cause": "Heater"}])"));
  EXPECT_EQ(report["core"], json::array());
  EXPECT_EQ(report["false_optional"], json::array());
  EXPECT_EQ(report["finished"], json({"conflict", "dead"}));
  EXPECT_EQ(report["failed_on"], json({"dead"}));
}

TEST_F(ValidateCommand, ExplainsAFeatureByNameOrByLine) {
  const auto get_reason_lines = [&](const std::string& subject) {
    const json result = read_json_report("new.uvl --format json --explain " + subject);
    std::vector<std::vector<int>> lines;
    for (const json& answer : result["answers"]) {
      EXPECT_EQ(answer["follows"], true);
      lines.emplace_back();
      for (const json& source : answer["because"]) lines.back().push_back(source["line"]);
    }
    return lines;
  };
  using ReasonLines = std::vector<std::vector<int>>;
  EXPECT_EQ(get_reason_lines("Remote"), ReasonLines{{17}});
  EXPECT_EQ(get_reason_lines("new.uvl:14"), ReasonLines{{17}});
  EXPECT_THAT(get_reason_lines("Heater").at(0), testing::IsSupersetOf({5, 16, 18}));
  EXPECT_EQ(run_script("entail validate new.uvl --explain Mains").exit_code, 1);
}

TEST_F(ValidateCommand, SarifLocatesEachFinding) {
  const auto list_results = [&](const std::string& arguments) {
    const json log = read_json_report(arguments + " --format sarif");
    EXPECT_EQ(log["version"], "2.1.0");
    std::string text;
    for (const json& result : log["runs"][0]["results"]) {
      const json& location = result["locations"][0]["physicalLocation"];
      text += fmt::format("{} {} {}:{}\n", result["level"].get<std::string>(),
                          result["ruleId"].get<std::string>(),
                          location["artifactLocation"]["uri"].get<std::string>(),
                          location["region"]["startLine"].get<int>());
    }
    return text;
  };
  EXPECT_EQ(list_results("./new.uvl --baseline old.uvl"),
            "error dead new.uvl:9\nerror dead new.uvl:11\n");
  EXPECT_EQ(list_results("old.uvl"),
            "warning false-optional old.uvl:14\nnote equivalent old.uvl:12\n");
  EXPECT_EQ(list_results("k.rules --data t.csv --only violations"),
            "error violations t.csv:2\nerror violations t.csv:2\n");
  directory_.write_file("a b#.rules", "-> a\na -> false\n");
  EXPECT_EQ(list_results("'a b#.rules'"), "error conflict a%20b%23.rules:2\n");

  directory_.write_file("markup.rules", "\"[x](y) {0}\" -> false\n");
  const json log = read_json_report("markup.rules --format sarif");
  EXPECT_THAT(log["runs"][0]["results"][0]["message"]["text"].get<std::string>(),
              HasSubstr(R"(\[x\](y) {{0}})"));
}

TEST_F(ValidateCommand, PageHasTheTreeWithItsFindings) {
  const std::string page = run_script("entail validate new.uvl --format html").out;
  const std::size_t begin = page.find('{', page.find("id=\"content\""));
  const json content = json::parse(page.substr(begin, page.find("</script>", begin) - begin));
  const std::vector<json> tables = content["tables"];
  const auto tree =
      std::ranges::find_if(tables, [](const json& table) { return !table["rows"].empty(); });
  ASSERT_NE(tree, tables.end());
  EXPECT_EQ((*tree)["depths"], json({0, 1, 2, 2, 1, 2, 1, 2}));
  EXPECT_EQ((*tree)["markedRows"], json({4, 7}));
  EXPECT_EQ((*tree)["rows"][7],
            json({"Remote", "optional", "false-optional; equivalent", "new.uvl:14"}));
}

TEST_F(ValidateCommand, TimeoutKeepsTheFinishedAnalyses) {
  // The pigeonhole principle is a tautology: it constrains no attribute, but is hard to prove.
  constexpr int kHoleCount = 14;
  std::string principle = "formula: false";
  for (int pigeon = 0; pigeon <= kHoleCount; ++pigeon) {
    std::string no_hole = " | true";
    for (int hole = 0; hole < kHoleCount; ++hole) {
      no_hole += fmt::format(" & !p{}_{}", pigeon, hole);
      for (int other = 0; other < pigeon; ++other) {
        principle += fmt::format(" | p{0}_{2} & p{1}_{2}", pigeon, other, hole);
      }
    }
    principle += no_hole;
  }
  directory_.write_file("hard.rules", principle + "\n-> a\nb -> false\n");
  const Result result = run_script("entail validate hard.rules --timeout 2 --format json");
  EXPECT_EQ(result.exit_code, 3);
  const json report = json::parse(result.out);
  EXPECT_EQ(report["complete"], false);
  EXPECT_EQ(report["core"], json({"a"}));
  EXPECT_EQ(report["dead"], json({"b"}));
  EXPECT_THAT(report["finished"], testing::Contains("dead"));
  EXPECT_THAT(report["finished"], testing::Not(testing::Contains("redundant")));
}

}  // namespace
}  // namespace entail
