// `entail explore` with programs and data as the expert.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "entail/exploration/exploration.hpp"
#include "support/program.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class ExploreCommandTest : public test::ProgramTest {
 protected:
  ExploreCommandTest() {
    directory_.write_file(
        "birds.cxt",
        "B\n\n4\n4\n\nrobin\nkiwi\nbat\ncat\nbird\nmammal\nwings\nflies\nX.XX\nX.X.\n.XXX\n.X..\n");
    directory_.write_file("some.cxt",
                          "B\n\n2\n4\n\nkiwi\nbat\nbird\nmammal\nwings\nflies\nX??.\n?X?X\n");
    directory_.write_file(
        "known.rules",
        "attributes: bird, mammal, wings, flies\nexactly one: bird, mammal\nflies -> wings\n");
    directory_.write_file("agree", R"(while read -r question; do echo '{"holds": true}'; done)");
  }
};

constexpr const char* kNewRules = R"(# entail: begin
# entail: version 2
# entail: relative to "known.rules"
attributes: bird, mammal, wings, flies
bird -> wings
mammal, wings -> flies
# entail: end
)";

TEST_F(ExploreCommandTest, AnswersFromDataAndResumes) {
  const std::string command =
      "entail explore j --data some.cxt -k known.rules --expert-data birds.cxt";
  const Result result = run_script(command);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, kNewRules);
  EXPECT_THAT(result.err, StartsWith("2 rules and 4 examples after"));
  const std::string journal = directory_.read_file("j");
  for (const std::string& resume_command : {command, std::string("entail explore j </dev/null")}) {
    EXPECT_EQ(run_script(resume_command).out, kNewRules);
  }
  EXPECT_EQ(directory_.read_file("j"), journal);
  EXPECT_EQ(run_script("entail explore j --export rules -o r.json && entail prune r.json").out,
            kNewRules);

  const Result other = run_script("entail explore j --data birds.cxt");
  EXPECT_EQ(other.exit_code, 2);
  EXPECT_THAT(other.err, AllOf(HasSubstr("[input-mismatch]"), HasSubstr("4 objects")));
}

TEST_F(ExploreCommandTest, RulesAreIndependentOfTheJobCount) {
  for (const std::string jobs : {"1", "4"}) {
    const Result result = run_script(
        "rm -f j; entail explore j --data birds.cxt -k known.rules --expert 'tee -a asked | sh "
        "agree' --jobs " +
        jobs);
    EXPECT_EQ(result.out, kNewRules);
  }
  EXPECT_THAT(directory_.read_file("asked"),
              StartsWith(R"({"premise":["bird"],"conclusion":["wings"]})"
                         "\n"));
}

TEST_F(ExploreCommandTest, ExportsAnIncompleteExploration) {
  ASSERT_EQ(run_script("entail explore j --data some.cxt -k known.rules </dev/null").exit_code, 0);
  const Result rules = run_script("entail explore j --export rules");
  EXPECT_EQ(rules.exit_code, 0);
  EXPECT_THAT(rules.out, StartsWith("# entail: incomplete"));
  EXPECT_THAT(run_script("entail explore j --export examples -o e.cxt; cat e.cxt").out,
              testing::EndsWith("\nX.?.\n.XXX\n"));
  const auto json =
      nlohmann::json::parse(run_script("entail explore j --export examples --format json").out);

  EXPECT_EQ(json["examples"][0],
            R"({"name": "kiwi", "has": ["bird"], "lacks": ["mammal", "flies"]})"_json);
}

TEST_F(ExploreCommandTest, TreatsMissingValuesAsUnknownAndScalesAsBackground) {
  directory_.write_file("t.csv", "name,size,flies\nrobin,small,yes\nkiwi,?,no\nemu,large,?\n");
  const std::string command = "entail explore j --data t.csv -q </dev/null; ";
  const Result result =
      run_script(command + command +
                 "entail explore j -q --export examples; entail explore j -q --export rules");
  EXPECT_THAT(result.out, HasSubstr("flies\n.XX\n??.\nX.?\n"));
  EXPECT_THAT(result.out, HasSubstr("one: size=large, size=small\n"));
  EXPECT_THAT(run_script("entail explore other --expert-data t.csv").err,
              AllOf(HasSubstr("[missing-value]"), HasSubstr("\"kiwi\"")));
}

TEST_F(ExploreCommandTest, ExpertFailurePreservesEarlierAnswers) {
  for (const auto& [failure_script, code, value] :
       std::vector<std::tuple<std::string, std::string, std::string>>{
           {"exit 5", "[expert-failed]", "code 5"},
           {"kill -9 $$", "[expert-failed]", "signal 9"},
           {"echo yes", "[expert-failed]", "output: yes"},
           {R"(printf '{"holds": tr')", "[expert-failed]", R"(output: {"holds": tr)"},
           {R"(printf '"\377"\n')", "[expert-failed]", "JSON object"},
           {R"(echo '{"holds": "true"}')", "[expert-failed]", ": \"holds\""},
           {R"(echo '{"holds": true, "lacks": ["bird"]}')", "[expert-failed]",
            R"("has" and "lacks")"},
           {R"(echo '{"holds": false, "has": "bird"}')", "[expert-failed]", ": \"has\""},
           {R"(echo '{"holds": false, "has": ["brid"]}')", "[expert-failed]", "attribute \"brid\""},
           {R"(echo '{"holds": false}')", "[invalid-answer]", "\"mammal\""},
           {R"(echo '{"holds": false, "has": ["mammal", "wings", "bird"]}')", "[invalid-answer]",
            "exactly one: bird, mammal"}}) {
    SCOPED_TRACE(failure_script);
    directory_.write_file(
        "expert", R"(read -r q; printf '\n{"holds": true}\r\n'; read -r q; )" + failure_script);
    const Result result = run_script(
        "rm -f j; entail explore j --data birds.cxt -k known.rules --expert 'exec sh expert'");
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, AllOf(HasSubstr(code), HasSubstr(value),
                                  HasSubstr("question: mammal, wings -> flies")));
    EXPECT_EQ(Exploration::read_journal(directory_.get_path() / "j").get_answers().size(), 1U);
  }
  EXPECT_EQ(run_script("entail explore j --expert 'sh agree'").out, kNewRules);
}

TEST_F(ExploreCommandTest, TimeoutCancelsAnUnresponsiveExpert) {
  const Result result = run_script(
      "entail explore j --attributes a,b </dev/null; entail explore j --expert 'cat "
      ">/dev/null' --jobs 2 --timeout 0.5");
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("timeout"));
}

TEST_F(ExploreCommandTest, WithdrawsAnAnswerOfACompleteExploration) {
  ASSERT_EQ(run_script("entail explore j --attributes bird,wings --expert 'sh agree'").out,
            "# entail: begin\n# entail: version 2\nattributes: bird, wings\n-> bird, wings\n# "
            "entail: end\n");
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_EQ(run_script("entail explore j --withdraw 1 --expert-data birds.cxt").out,
              "# entail: begin\n# entail: version 2\nattributes: bird, wings\nbird -> wings\n# "
              "entail: end\n");
  }
}

TEST_F(ExploreCommandTest, RejectsInvalidUsageWithoutCreatingAJournal) {
  ASSERT_EQ(run_script("entail convert birds.cxt -o birds.json").exit_code, 0);
  directory_.write_file("plain.rules", "a -> b\n");
  directory_.write_file("wrong.rules", "wings -> flies\n");
  for (const auto& [arguments, exit_code, code, value] :
       std::vector<std::tuple<std::string, int, std::string, std::string>>{
           {"j", 2, "empty-input", "--attributes"},
           {"j -k plain.rules", 2, "empty-input", "'attributes:'"},
           {"j --attributes 'a -> b'", 2, "invalid-option", "'a -> b'"},
           {"j --attributes 'a, b #2'", 2, "invalid-option", "'#'"},
           {"j --attributes a --data birds.cxt", 2, "unknown-name", "birds.cxt: "},
           {"j --attributes a --jobs 2", 2, "missing-option", "--expert"},
           {"j --attributes a -o ./j", 2, "path-conflict", "./j"},
           {"j --attributes a -o a.cxt", 2, "unsupported-format", "--export examples"},
           {"j --export examples -o a.rules", 2, "unsupported-format", ".rules"},
           {"j --export examples -o a.cxt --format json", 2,
            "(unsupported-format|conflicting-options)", ".cxt"},
           {"j --export examples -o a.json --format text", 2,
            "(unsupported-format|conflicting-options)", ".json"},
           {"j --export examples -o a.cex", 2, "unsupported-format", ".cex"},
           {"j --data birds.cxt --ignore bird", 2, "conflicting-options", "birds.cxt: "},
           {"j --data birds.json --scale bird=nominal", 2, "conflicting-options", "birds.json: "},
           {"j --attributes a --scale a=nominal", 2, "missing-option", "--data"},
           {"j --attributes a --no-header", 2, "missing-option", "--data"},
           {"j --export rules", 2, "read-failed", "No such file"},
           {"birds.cxt --attributes a", 2, "wrong-content", "birds.cxt:1: "},
           {"j --expert-data some.cxt", 2, "missing-value", "'?'"},
           {"j --data birds.cxt -k wrong.rules", 1, "violation", "\"kiwi\" violates wrong.rules:1"},
           {"j --expert-data birds.cxt -k wrong.rules", 1, "violation", "\"kiwi\""},
           {"j --expert-data birds.cxt --attributes a", 2, "unknown-name", "\"a\""}}) {
    SCOPED_TRACE(arguments);
    const Result result = run_script("entail explore " + arguments + " </dev/null");
    EXPECT_EQ(result.exit_code, exit_code);
    EXPECT_THAT(result.err, AllOf(testing::ContainsRegex("\\[" + code + "]"), HasSubstr(value)));
    EXPECT_FALSE(std::filesystem::remove(directory_.get_path() / "j"));
  }
}

TEST_F(ExploreCommandTest, ValidatesExpertDataAgainstEarlierAnswers) {
  ASSERT_EQ(run_script("entail explore j --attributes bird,wings --expert 'sh agree'").exit_code,
            0);
  const std::string journal = directory_.read_file("j");
  const Result result = run_script("entail explore j --expert-data birds.cxt");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, AllOf(HasSubstr("[violation]"),
                                HasSubstr("\"bat\" violates answer 1: -> bird, wings")));
  EXPECT_EQ(directory_.read_file("j"), journal);
}

TEST_F(ExploreCommandTest, ExportedJsonRoundTrips) {
  ASSERT_EQ(
      run_script("entail explore j --data some.cxt; entail explore j --export examples -o e.json; "
                 "entail explore k --data e.json")
          .exit_code,
      0);
  EXPECT_EQ(run_script("entail explore k --export examples").out, directory_.read_file("some.cxt"));
  EXPECT_THAT(run_script("entail base e.json").err,
              AllOf(HasSubstr("[missing-value]"), HasSubstr("\"kiwi\""), HasSubstr("\"mammal\"")));
  EXPECT_EQ(run_script("entail explore all --data birds.cxt; entail explore all --export examples "
                       "--format json | entail base -")
                .out,
            run_script("entail base birds.cxt").out);

  directory_.write_file("t.csv", "name,size\nrobin,small\nemu,large\n");
  const auto json =
      nlohmann::json::parse(run_script("entail explore t --data t.csv -o t.rules; "
                                       "entail explore t --export rules --format json")
                                .out);
  EXPECT_EQ(json["scales"], R"(["at most one: size=large, size=small"])"_json);
}

TEST_F(ExploreCommandTest, ReplacesControlCharactersInExampleNames) {
  directory_.write_file("t.csv", "name,a,b\n\"x\ny\",yes,yes\n");
  directory_.write_file("expert", R"(read -r q
printf '%s\n' '{"holds": false, "name": "two\nlines\u0000", "lacks": ["a", "b"]}'; sh agree)");
  ASSERT_EQ(run_script("entail explore j --data t.csv --names name --expert 'sh expert'").exit_code,
            0);
  EXPECT_THAT(run_script("entail explore j --export examples").out,
              HasSubstr("\nx y\ntwo lines\n"));
}

TEST_F(ExploreCommandTest, RejectsAnExampleThatContradictsAnEarlierOneOfItsName) {
  directory_.write_file("expert", R"(read -r q
echo '{"holds": false, "name": "kiwi", "has": ["a"], "lacks": ["b"]}'; read -r q
echo "{\"holds\": false, \"name\": \"$1\", \"has\": [\"b\"], \"lacks\": [\"a\"]}"; sh agree)");
  const Result result = run_script("entail explore j --attributes a,b --expert 'sh expert kiwi'");
  EXPECT_NE(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("\"kiwi\" of answer 1 has \"a\""));
  EXPECT_EQ(run_script("entail explore k --attributes a,b --expert 'sh expert bat'").exit_code, 0);
  // The rows of expert data may share a name.
  directory_.write_file("frogs.cxt", "B\n\n2\n2\n\nfrog\nfrog\na\nb\nX.\n.X\n");
  EXPECT_EQ(run_script("entail explore l --expert-data frogs.cxt").exit_code, 0);
}

TEST_F(ExploreCommandTest, NeverAsksWhatTheConditionsEntail) {
  directory_.write_file("age.rules", "age >= 16 -> adult\n");
  const std::string command =
      "entail explore j --attributes 'age>=18, age >= 21, adult' -k age.rules";
  directory_.write_file("expert", R"(read -r q
echo '{"holds": false, "lacks": ["age>=18", "age >= 21", "adult"]}'; tee questions | sh agree)");
  ASSERT_EQ(run_script(command + " --expert 'sh expert'").exit_code, 0);
  // `adult -> age>=18, age >= 21` is the only open question.
  EXPECT_EQ(run_script("grep -c premise questions; grep -c '.premise.: *..adult.]' questions").out,
            "1\n1\n");
  EXPECT_EQ(run_script(command + " --expert false").exit_code, 0);
  EXPECT_EQ(run_script("entail explore j --expert false").exit_code, 0);
  EXPECT_EQ(run_script("entail explore k --attributes adult -k age.rules").exit_code, 2);
}

TEST_F(ExploreCommandTest, RelatesConditionsToTheScalesOfATable) {
  directory_.write_file("t.csv", "id,mass,heavy\nu,10,no\nv,20,no\nw,60,yes\nx,70,yes\n");
  directory_.write_file("mass.rules", "mass>30 -> heavy\n");
  for (const std::string sample : {"", " --data t.csv"}) {
    const Result result = run_script(
        "rm -f j; entail explore j --expert-data t.csv --scale mass=cuts:50 -k mass.rules" +
        sample);
    EXPECT_THAT(result.out, HasSubstr("heavy -> mass>50\n")) << result.err;
    EXPECT_THAT(result.out, testing::Not(HasSubstr("\nmass>50 -> heavy")));
  }
}

TEST_F(ExploreCommandTest, NeverOverwritesTheJournal) {
  const Result result =
      run_script("ln -s j link; entail explore j --expert-data birds.cxt -o link");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_EQ(run_script("entail explore j --expert-data birds.cxt").exit_code, 0);
}

TEST_F(ExploreCommandTest, AcceptsExpertDataWithAValueAbsentFromTheSample) {
  directory_.write_file("few.csv", "name,size,flies\nrobin,small,yes\nemu,large,no\n");
  directory_.write_file("all.csv", directory_.read_file("few.csv") + "duck,medium,yes\n");
  const Result result = run_script("entail explore j --data few.csv --expert-data all.csv");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, HasSubstr("size=small -> flies"));
  EXPECT_THAT(result.out, testing::Not(HasSubstr("\nflies -> size=small")));
}

}  // namespace
}  // namespace entail
