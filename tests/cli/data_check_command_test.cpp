#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "entail/formats/data_file.hpp"
#include "support/program.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class DataCheckCommandTest : public test::ProgramTest {
 protected:
  /// Returns `data_line:kind:line` for each violation, and then `data_line:?` for each undetermined
  /// row.
  std::vector<std::string> list_violations(const std::string& arguments) {
    const Result result = run_script("entail validate --format json " + arguments);
    const auto json = nlohmann::json::parse(result.out, nullptr, false);
    if (json.is_discarded()) return {result.err};
    std::vector<std::string> entries;
    for (const auto& entry : json.at("violations")) {
      entries.push_back(fmt::format("{}:{}:{}", entry.at("data_line").get<int>(),
                                    entry.at("kind").get<std::string>(), entry.value("line", 0)));
    }
    EXPECT_EQ(result.exit_code, entries.empty() ? 0 : 1);
    for (const auto& entry : json.at("undetermined"))
      entries.push_back(entry.at("data_line").dump() + ":?");
    return entries;
  }

  void write_inputs(std::string_view rules, std::string_view table) {
    directory_.write_file("r.rules", rules);
    directory_.write_file("t.csv", table);
  }
};

TEST_F(DataCheckCommandTest, EvaluatesConditionsOnCells) {
  struct Case {
    const char* rules;
    const char* table;
    std::vector<std::string> expected;
  };
  const std::vector<Case> cases = {
      {"state=void -> paid", "id,state,paid\n1,open,no\n2,sent,yes\n", {}},
      {"\"state=void\" -> paid", "id,state,paid\n1,open,no\n2,open,yes\n", {}},
      {"p -> q\np -> r",
       "id,p,q,r\n1,no,yes,yes\n2,yes,no,no\n",
       {"3:statement:1", "3:statement:2"}},
      {"p -> q\nq -> r",
       "id,p,q,r\n1,yes,?,no\n2,no,?,no\n3,no,no,yes\n4,yes,yes,yes\n",
       {"2:conflict:2", "3:?"}},
      {"variable kg: number 0..90\nkg>80 -> big",
       "id,kg,big\n1,95,no\n2,-1,yes\n3,90,yes\n",
       {"2:value:1", "2:statement:2", "3:value:1"}},
      {"variable kg: integer", "id,kg\n1,2\n2,2.5\n", {"3:value:1"}},
      {"variable risk: High, Low", "id,risk\n1,High\n2,Hihg\n3,High\n", {"3:value:1"}},
      {"-> kg>1", "id,kg\n1,2\n2,heavy\n3,0\n", {"3:value:1", "4:statement:1"}},
      {"-> p", "id,p\n1,yes\n2,maybe\n3,no\n", {"3:value:0", "4:statement:1"}},
      {"-> id>7", "id,p\n7,yes\n8,no\n9,no\n", {"2:statement:1"}},
      {"-> kg>0.1", "id,kg\n1,0.10\n2,0.100000000000000001\n", {"2:statement:1"}},
      {"-> 1<kg<=2.5", "id;kg\n1;2,5\n2;2,6\n3;1\n", {"3:statement:1", "4:statement:1"}},
      {"-> kg>9007199254740992",
       "id,kg\n1,9007199254740993\n2,9007199254740992\n",
       {"3:statement:1"}},
      {"-> due<2024-02-01", "id,due\n1,31.01.2024\n2,01.02.2024\n", {"3:statement:1"}},
      {"-> paid=yes", "id,paid\n1,TRUE\n2,FALSE\n", {"3:statement:1"}},
      {"-> qty>0", "id,qty\n1,1\n2,0\n", {"3:statement:1"}},
      {"tag=a -> tag=b | tag=z",
       "id,tag\n1,a;b\n2,a;c\n3,b;c\n4,b\n5,a;b;c\n6,c\n",
       {"3:statement:1"}},
  };
  for (const auto& [rules, table, expected] : cases) {
    write_inputs(rules, table);
    EXPECT_EQ(list_violations("r.rules --data t.csv"), expected) << rules;
  }
}

TEST_F(DataCheckCommandTest, RejectsConditionsThatItCannotEvaluate) {
  for (const auto& [rules, value] : {std::pair("p -> p\nmas>3 -> p", "\"mass\""),
                                     {"p -> p\nvariable size: number", "size"},
                                     {"p -> p\ncity>3 -> p", "Ulm"},
                                     {"p -> p\nmass -> p", "mass"}}) {
    write_inputs(rules, "id,mass,city,p\n1,2.5,Ulm,yes\n2,4,Ulm,no\n");
    for (const char* command :
         {"validate r.rules --data t.csv", "base t.csv -q -k r.rules --scale city=ignore"}) {
      const Result result = run_script(std::string("entail ") + command);
      EXPECT_EQ(result.exit_code, 2) << rules;
      EXPECT_THAT(result.err, HasSubstr("r.rules:2: "));
      if (command[0] == 'v') {
        EXPECT_THAT(result.err, HasSubstr(value));
      }
    }
  }
}

TEST_F(DataCheckCommandTest, NewValueHidesNoOtherViolation) {
  directory_.write_file("old.csv", "id,city,p\n1,Ulm,yes\n2,Bonn,no\n3,Ulm,yes\n4,Bonn,no\n");
  directory_.write_file("new.csv", "id,city,p\n5,Kiel,yes\n6,Kiel,no\n7,,no\n");
  ASSERT_EQ(run_script("entail base old.csv -o b.rules").exit_code, 0);
  EXPECT_THAT(list_violations("b.rules --data new.csv"),
              ElementsAre("2:value:0", StartsWith("2:statement:"), "3:value:0", "4:?"));
}

TEST_F(DataCheckCommandTest, WritesTextAndCsv) {
  write_inputs("p -> city=Ulm\n", "id,p,city\n=1+1,yes,\"A\x1b,B\"\nr2,no,Ulm\nr3,no,Ulm\n");
  const Result text = run_script("entail validate r.rules --data t.csv");
  EXPECT_THAT(text.out,
              AllOf(StartsWith("failed: 1 of 3 "), HasSubstr("t.csv:2: "), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(
      run_script("entail validate r.rules --data t.csv --format csv").out,
      StartsWith("data_line,object,kind,file,line,statement,cells\n2,'=1+1,statement,r.rules,1,"));
}

TEST_F(DataCheckCommandTest, AbsentItemIsFalse) {
  directory_.write_file("r.rules", "tea -> milk\njam -> bread\n");
  directory_.write_file("b.txt", "tea,milk\n\ntea,bread\nbread\n");
  EXPECT_THAT(list_violations("r.rules --data b.txt --data-format baskets"),
              ElementsAre("3:statement:1"));
}

TEST_F(DataCheckCommandTest, AskCountsTheRowsBehindARule) {
  directory_.write_file("t.csv",
                        "id,age,p\n1,30,no\n2,18,yes\n3,40,yes\n4,17,no\n5,50,?\n6,?,no\n");
  const Result result = run_script("entail ask 'age >= 18 -> p' --data t.csv --format json");
  EXPECT_EQ(result.exit_code, 1);
  const auto json = nlohmann::json::parse(result.out);
  EXPECT_EQ(json.at("support"), 2);
  EXPECT_EQ(json.at("premise_support"), 3);
  EXPECT_EQ(json.at("exceptions").dump(),
            R"([{"cells":{"age":"30","p":"no"},"data_line":2,"object":"1"}])");
  EXPECT_EQ(json.at("undetermined").at(0).at("data_line"), 6);
  EXPECT_EQ(run_script("entail ask 'age<18, p -> false' --data t.csv --format csv").exit_code, 0);
}

TEST_F(DataCheckCommandTest, ConditionsPruneABaseAndItsUpdate) {
  write_inputs("variable kg: number 0..99\nkg>30 -> big\n",
               "id,kg,big\n1,10,no\n2,20,yes\n3,60,yes\n");
  directory_.write_file("next.csv", "id,kg,big\n4,70,yes\n5,5,no\n");
  directory_.write_file("bad.csv", "id,kg,big\n6,40,no\n7,60,yes\n");
  ASSERT_EQ(
      run_script("entail base t.csv --scale kg=cuts:50 -k r.rules --check -o b.rules").exit_code,
      0);
  for (const char* command :
       {"true", "entail base next.csv --update b.rules -k r.rules -o b.rules"}) {
    ASSERT_EQ(run_script(command).exit_code, 0);
    EXPECT_EQ(run_script("entail ask 'kg>50 -> big' b.rules").exit_code, 1);
    EXPECT_EQ(run_script("entail ask 'kg>50 -> big' b.rules r.rules").exit_code, 0);
    EXPECT_EQ(run_script("entail ask 'kg>55 -> kg>50' b.rules").exit_code, 0);
  }
  // Only the cell violates the knowledge; its bin does not.
  const Result result = run_script("entail base bad.csv --update b.rules -k r.rules");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, AllOf(HasSubstr("\"6\""), HasSubstr("r.rules:2")));
  directory_.write_file("r.rules", "variable kg: number 0..98\nkg>30 -> big\n");
  EXPECT_EQ(run_script("entail base next.csv --update b.rules -k r.rules").exit_code, 2);
}

TEST_F(DataCheckCommandTest, DiagnoseSavesItsScales) {
  directory_.write_file(
      "a.csv", "id,kg,big\n1,1.5,no\n2,2.5,no\n3,3.5,no\n4,7.5,yes\n5,8.5,yes\n6,9.5,yes\n");
  directory_.write_file("b.csv", "id,kg,big\n7,0.5,no\n8,12,no\n");
  for (const std::string file : {"d.rules", "d.json"}) {
    ASSERT_EQ(run_script("entail diagnose a.csv --target big -o " + file).exit_code, 0);
    EXPECT_THAT(list_violations(file + " --data b.csv"), ElementsAre(StartsWith("3:statement:")));
  }
}

TEST_F(DataCheckCommandTest, CheckpointResumesWithItsReadingOfTheTable) {
  const auto path =
      directory_.write_file("t.csv",
                            "id,day,p\n1,2024-01-01,yes\n2,2024-01-02,no\n3,2024-01-01,yes\n4,2024-"
                            "01-03,no\n5,2024-01-04,no\n6,2024-01-04,no\n");
  const Data data = read_data(path, {.table = {.uses_legacy_inference = true}});
  ASSERT_NE(data.context, read_data(path).context);
  const Base base =
      find_base(data, {}, {.long_run = {.checkpoint_path = directory_.get_path() / "state"}});
  std::ostringstream expected;
  write_rules(expected, base);
  EXPECT_EQ(run_script("entail base t.csv --checkpoint state").out, expected.str());
}

TEST_F(DataCheckCommandTest, WarnsOfConstantsThatMatchNoCellBecauseOfTheirSpelling) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"state = 'open' -> paid", R"(has no value "'open'", but has "open")"},
      {"state != Open -> paid", R"(has no value "Open", but has "open")"},
      {"paid = true -> state = open\npaid = yes -> state = sent", R"("true" and "yes")"}};
  const std::string table = "id,state,paid\n1,open,no\n2,sent,yes\n3,open,no\n";
  const std::string command = "entail validate r.rules --data t.csv";
  for (const auto& [rules, expected] : cases) {
    write_inputs(rules, table);
    EXPECT_THAT(run_script(command).err, HasSubstr(expected)) << rules;
  }
  write_inputs("state = void -> paid = Yes\nstate = open -> paid = false", table);
  EXPECT_THAT(run_script(command).err, Not(HasSubstr("warning")));
}

TEST_F(DataCheckCommandTest, NoisyDataPointsToMine) {
  std::string table = "id,p,q\n";
  for (int row = 0; row < 40; ++row)
    table += fmt::format("{},{},{}\n", row, row % 2 == 0, row % 3 == 0);
  directory_.write_file("t.csv", table);
  directory_.write_file("exact.csv", "id,p,q\n1,yes,yes\n2,no,no\n");
  for (const std::string command : {"entail base ", "entail diagnose --target q "}) {
    EXPECT_THAT(run_script(command + "t.csv").err, HasSubstr("'mine'"));
    EXPECT_THAT(run_script(command + "exact.csv").err, Not(HasSubstr("'mine'")));
  }
}

}  // namespace
}  // namespace entail
