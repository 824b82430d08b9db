// Tests `ask`, `closure` and `repair` on choices and conditions.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace entail {
namespace {

class ChoiceCommands : public test::ProgramTest {
 protected:
  ChoiceCommands() {
    directory_.write_file("k.rules",
                          "exactly one: tea, coffee\ncoffee -> cup\ntea, milk -> false\n");
    directory_.write_file("t.csv", "id,age,adult\n1,17,no\n2,18,yes\n3,40,no\n");
    directory_.write_file("bad.rules", "-> a\na -> false\n");
    directory_.write_file("age.rules",
                          "variable age: integer 0..120\nage>=18 -> adult\nage>=20 -> senior\n");
  }

  nlohmann::json run_json(const std::string& arguments, int expected_code) {
    const Result result = run_script("entail " + arguments + " --format json");
    EXPECT_EQ(result.exit_code, expected_code) << arguments << '\n' << result.err;
    return nlohmann::json::parse(result.out);
  }
};

TEST_F(ChoiceCommands, JsonHasTheExpectedValues) {
  struct Case {
    const char* arguments;
    int exit_code;
    const char* pointer;
    const char* expected;
  };
  for (const auto& [arguments, exit_code, pointer, expected] : std::vector<Case>{
           {"closure '' k.rules --lacks tea", 0, "/forced", R"(["coffee", "cup"])"},
           {"closure '' k.rules --lacks cup", 0, "/ruled_out", R"(["coffee", "milk"])"},
           {"closure milk k.rules --lacks cup", 1, "/possible", "false"},
           {"closure '' k.rules --lacks tea --explain cup", 0, "/state", R"("forced")"},
           {"closure '' k.rules --lacks tea --explain cup", 0, "/steps/1/line", "2"},
           {"closure tea k.rules --explain milk", 0, "/state", R"("ruled_out")"},
           {"closure tea k.rules --explain milk", 0, "/because/0/line", "3"},
           {"closure tea k.rules --explain cup", 0, "/false_in", R"(["tea"])"},
           {"closure tea k.rules --explain tea", 0, "/state", R"("selected")"},
           {"closure 'tea, milk' k.rules --explain cup", 1, "/conflict/0/line", "3"},
           {"closure 'age = 19' age.rules", 0, "/ruled_out", R"(["age>=20"])"},
           {"ask 'age>18 -> senior' age.rules", 1, "/counterexample", R"(["age=19", "adult"])"},
           {"ask --has tea --has milk k.rules", 1, "/has", R"(["tea", "milk"])"},
           {"ask 'age>17 -> adult' --data t.csv", 1, "/premise_support", "2"},
           {"ask 'age<=17 -> false' --data t.csv --names id age.rules", 1, "/premise_support", "1"},
           {"repair k.rules", 0, "/repairs", "[]"},
           {"repair k.rules --has coffee --lacks tea", 0, "/consistent", "true"},
           {"repair k.rules --has 'tea, coffee, milk'", 1, "/repairs/0/retract", R"(["tea"])"},
           {"repair k.rules --has 'tea, coffee, milk'", 1, "/repairs/1/retract",
            R"(["coffee", "milk"])"},
           {"repair k.rules --has coffee --lacks cup", 1, "/repairs/1/lacks", R"(["cup"])"},
           {"repair bad.rules", 1, "/repairs/1/remove/0/line", "2"},
       }) {
    EXPECT_EQ(run_json(arguments, exit_code).at(nlohmann::json::json_pointer(pointer)),
              nlohmann::json::parse(expected))
        << arguments;
  }
}

TEST_F(ChoiceCommands, RepairLimitsItsResultsAndKeepsBackgroundKnowledge) {
  EXPECT_EQ(run_json("repair bad.rules --max-repairs 1", 1).at("repairs").size(), 1U);
  directory_.write_file("milk.rules", "-> tea\n-> milk\n");
  EXPECT_EQ(run_json("repair milk.rules k.rules --max-repairs 0", 1).at("repairs").size(), 3U);
  EXPECT_EQ(run_json("repair milk.rules -k k.rules --max-repairs 0", 1).at("repairs").size(), 2U);
  EXPECT_EQ(run_json("repair milk.rules -k - <k.rules", 1).at("repairs").size(), 2U);
}

TEST_F(ChoiceCommands, InvalidInputNamesItsCodeOrOption) {
  struct Case {
    const char* arguments;
    int exit_code;
    const char* cause;
  };
  for (const auto& [arguments, exit_code, cause] : std::vector<Case>{
           {"closure '' k.rules --lacks cofee", 2, "[unknown-name]"},
           {"closure '' k.rules --explain cofee", 2, "[unknown-name]"},
           {"repair k.rules --has cofee", 2, "[unknown-name]"},
           {"ask k.rules --data t.csv", 2, "[conflicting-options]"},
           {"ask 'tea -> cup' k.rules --format csv", 2, "[unsupported-format]"},
           {"ask 'tea -> cup' k.rules --ignore id", 2, "--data"},
           {"repair bad.rules --has a", 1, "[contradiction]"},
           {"ask 'height>2 -> adult' age.rules", 2, "[unknown-name]"},
           {"ask 'age=old -> adult' age.rules", 2, "[type-mismatch]"},
       }) {
    const Result result = run_script(std::string("entail ") + arguments);
    EXPECT_EQ(result.exit_code, exit_code) << arguments;
    EXPECT_THAT(result.err, testing::HasSubstr(cause)) << arguments;
  }
}

}  // namespace
}  // namespace entail
