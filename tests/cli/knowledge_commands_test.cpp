#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/drat.hpp"
#include "support/program.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class KnowledgeCommands : public test::ProgramTest {
 protected:
  KnowledgeCommands() {
    directory_.write_file("k.rules",
                          "-> thing\na -> b\nb -> a, c\na -> c\nd -> false\nd, a -> c\n");
    directory_.write_file("bad.rules", "-> a\nx -> y\na -> false\n");
  }

  void expect_output(const std::string& command, int expected_code,
                     const std::string& expected_output) {
    const Result result = run_script("entail " + command);
    EXPECT_EQ(result.exit_code, expected_code) << command << '\n' << result.err;
    EXPECT_EQ(result.out, expected_output) << command;
  }
};

TEST_F(KnowledgeCommands, AskPrintsAReasonOrACounterexample) {
  expect_output("ask '-> thing' k.rules", 0, "yes: -> thing\n  k.rules:1: -> thing  # so thing\n");
  expect_output("ask 'c -> a' -k k.rules", 1, "no: c -> a\n  counter-example: thing, c\n");
  expect_output("ask 'c -> a' k.rules --format json", 1, R"({
  "question": {"text": "c -> a"},
  "follows": false,
  "counterexample": ["thing", "c"],
  "complete": true
}
)");
  EXPECT_THAT(run_script("entail ask 'a -> b' k.rules --format json").out, HasSubstr(R"("because": [
    {"file": "k.rules", "line": 2, "text": "a -> b"}
  ])"));
}

TEST_F(KnowledgeCommands, AskKeepsCommasInsideNestedFcaRBrackets) {
  directory_.write_file("fcar.txt", "Rule 1: {a} -> {f(x, y, g(z)), b}\nRule 2: {y} -> {c}\n");
  EXPECT_EQ(run_script("entail ask 'a -> b' fcar.txt").exit_code, 0);
  EXPECT_EQ(run_script("entail ask 'a -> c' fcar.txt").exit_code, 1);
}

TEST_F(KnowledgeCommands, AskReadsAQuestionFileAndCertifiesEachYes) {
  directory_.write_file("q.rules", "b -> c\nc -> b\n");
  const Result result =
      run_script("mkdir p; touch p/question-2.drat; entail ask q.rules k.rules --certificate p");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr("\nno: q.rules:2: c -> b\n"));
  EXPECT_TRUE(test::is_drat_refutation(directory_.read_file("p/question-1.cnf"),
                                       directory_.read_file("p/question-1.drat")));
  EXPECT_EQ(run_script("ls p").out, "question-1.cnf\nquestion-1.drat\n");
  EXPECT_THAT(run_script("entail ask missing.rules k.rules").err,
              AllOf(HasSubstr("missing.rules: "), HasSubstr("[read-failed]")));
}

TEST_F(KnowledgeCommands, AskReportsCertificateFailuresAsErrors) {
  const Result blocked =
      run_script("mkdir -p p/question.drat/entry; entail ask 'c -> a' k.rules --certificate p");
  EXPECT_EQ(blocked.exit_code, 2);
  EXPECT_THAT(blocked.err, HasSubstr("p/question.drat"));
  const Result traced =
      run_script("CADICAL_API_TRACE=trace entail ask 'a -> b' k.rules --certificate q");
  EXPECT_EQ(traced.exit_code, 2);
  EXPECT_THAT(traced.err, HasSubstr("CADICAL_API_TRACE"));
}

TEST_F(KnowledgeCommands, PrintsCompletionsAndClosures) {
  expect_output("ask --has b --lacks d k.rules", 0,
                "yes: the description can be completed\n  completion: thing, a, b, c\n");
  expect_output("ask --has a --lacks b k.rules", 1,
                "no: the description cannot be completed\n  k.rules:2: a -> b  # so b\n");
  expect_output("closure a k.rules", 0, "forced: thing, b, c\nruled out: d\n");
  expect_output("closure '' k.rules", 0, "forced: thing\nruled out: d\n");
  expect_output("closure d k.rules", 1,
                "impossible: d\n  k.rules:5: d -> false  # violated: d is true\n");
}

TEST_F(KnowledgeCommands, ValidateListsFindingsWithTheirLines) {
  expect_output("validate k.rules", 0, R"(k.rules:5: dead: d
k.rules:4: redundant, removable: a -> c
k.rules:6: vacuous, removable: d, a -> c
k.rules:1: core: thing
k.rules:2: equivalent: a, b
consistent: 6 statements over 5 attributes; 1 dead; 2 redundant (1 vacuous, 2 removable); 1 core; 1 equivalent group
)");
  EXPECT_EQ(run_script("entail validate k.rules --strict").exit_code, 1);
  EXPECT_EQ(run_script("echo 'a -> b' | entail validate - --strict").exit_code, 0);
  expect_output(
      "validate k.rules --explain k.rules:4", 0,
      "yes: k.rules:4: a -> c\n  k.rules:2: a -> b  # so b\n  k.rules:3: b -> a, c  # so c\n");
  EXPECT_THAT(run_script("entail validate k.rules --explain d").out,
              StartsWith("yes: d -> false\n"));
  EXPECT_EQ(run_script("entail validate k.rules --explain c").exit_code, 1);
  EXPECT_EQ(run_script("entail validate k.rules --explain 9").exit_code, 2);
}

TEST_F(KnowledgeCommands, ValidateTruncatesLongListsAndNamesViolatingRows) {
  const std::string command_prefix = "seq 25 | sed 's/$/ -> false/' | entail validate - ";
  EXPECT_THAT(run_script(command_prefix).out,
              HasSubstr("dead: 10\n... and 15 more dead attributes\n"));
  EXPECT_THAT(run_script(command_prefix + "-v").out, HasSubstr("dead: 25\n"));
  directory_.write_file("d.cxt", "B\n\n2\n2\n\nvalid\ninvalid\na\nb\nXX\nX.\n");
  const Result result = run_script("echo 'a -> b' | entail validate - --data d.cxt");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.out,
            "failed: 1 of 2 rows violates 1 statement\n<stdin>:1: violated by 1 row: a -> b\n"
            "  d.cxt: row \"invalid\"\n");
}

TEST_F(KnowledgeCommands, InconsistentKnowledgeReportsOnlyItsConflict) {
  for (const std::string command :
       {"ask 'x -> y' bad.rules", "ask --has x bad.rules", "closure x bad.rules",
        "diff k.rules bad.rules", "validate bad.rules --explain 1"}) {
    const Result result = run_script("entail " + command);
    EXPECT_EQ(result.exit_code, 1) << command;
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, HasSubstr("bad.rules:1: -> a\n  bad.rules:3: a -> false"));
  }
  expect_output("validate bad.rules", 1,
                "bad.rules:1: conflict: -> a\nbad.rules:3: conflict: a -> false\n"
                "contradictory: 3 statements over 3 attributes; 2 in conflict\n");
}

TEST_F(KnowledgeCommands, AnswerIsUnknownAfterTimeout) {
  directory_.write_file("hard.rules", test::make_pigeonhole_rules(16) + "x -> x\n");
  expect_output("ask 'x -> false' hard.rules --timeout 1", 3, "unknown: x -> false\n");
}

TEST_F(KnowledgeCommands, DiffShowsBothDirections) {
  directory_.write_file("old.rules", "a -> b\nb -> c\n");
  directory_.write_file("new.rules", "a -> c\nc -> b\n");
  expect_output("diff old.rules new.rules", 1, R"(incomparable
new.rules:2: gained: c -> b
old.rules:2: lost: b -> c
no longer allowed: c
newly allowed: b
)");
  directory_.write_file("f.rules", "formula: a & b | c & !d\n");
  expect_output("convert f.rules -o f.cnf && entail diff f.rules f.cnf", 0, "equivalent\n");
  EXPECT_THAT(run_script("entail convert f.cnf -o back.rules").err,
              HasSubstr("[not-representable]"));
}

TEST_F(KnowledgeCommands, BaseWithScalesRoundTripsThroughCsv) {
  directory_.write_file("t.csv", "colour,size\nred,big\nblue,small\nred,small\n");
  expect_output(
      "base t.csv -o b.rules && entail base t.csv -o b.csv && entail prune b.csv -o p.csv && "
      "entail convert p.csv -o back.rules && cmp b.rules back.rules",
      0, "");
  EXPECT_THAT(run_script("entail base t.csv --format html").out,
              HasSubstr("exactly one: size=big"));
}

TEST_F(KnowledgeCommands, ConexpJsonAcceptsOnlyImplications) {
  const Result result =
      run_script("printf 'a -> b\\nc -> false' | entail convert - --format conexp-json");
  EXPECT_THAT(result.out, HasSubstr(R"({"premise": ["c"], "conclusion": ["a", "b"]})"));
  EXPECT_THAT(result.err, HasSubstr("'false'"));
  expect_output("convert - --format conexp-json <<END\na -> b | c\nEND", 2, "");
}

TEST_F(KnowledgeCommands, DetectsEachFormatOnStandardInput) {
  for (const std::string format : {"rules", "json", "csv", "dimacs"}) {
    expect_output("convert k.rules --format " + format + " | entail diff k.rules -", 0,
                  "equivalent\n");
  }
  expect_output("closure '' - <<END\nB\n\n1\n1\n\ng\nm\nX\nEND", 0,
                "forced: m\nruled out: (no attributes)\n");
}

TEST_F(KnowledgeCommands, RejectsOutputThatOverwritesAnInputOrHasAWrongExtension) {
  directory_.write_file("t.csv", "colour,size\nred,big\nblue,small\n");
  const std::string before = run_script("cat t.csv k.rules").out;
  for (const char* command :
       {"base t.csv -o ./t.csv", "validate k.rules -o k.rules",
        "prune bad.rules -k k.rules -o k.rules", "convert t.csv -o t.csv", "base t.csv -o b.cnf",
        "prune k.rules -o p.cnf", "concepts t.csv -o l.png", "base t.csv -o b.cxt"}) {
    expect_output(command, 2, "");
  }
  EXPECT_EQ(run_script("cat t.csv k.rules").out, before);
  expect_output("prune k.rules -o k.rules", 0, "");
}

TEST_F(KnowledgeCommands, AskNotesTheMinimumSupportOfABase) {
  directory_.write_file("cut.rules", "# entail: min-support 5\na -> b\n");
  EXPECT_THAT(run_script("entail ask 'b -> a' cut.rules").err,
              AllOf(HasSubstr("cut.rules"), HasSubstr(" 5")));
}

TEST_F(KnowledgeCommands, NameListRejectsAnUnquotedCommentCharacter) {
  directory_.write_file("c.rules", "C -> pointers\n\"C#\" -> objects\n");
  for (const std::string command :
       {"closure 'C#' c.rules", "ask --has 'C#' c.rules", "ask --lacks 'objects, C#' c.rules"}) {
    const Result result = run_script("entail " + command);
    EXPECT_EQ(result.exit_code, 2) << command;
    EXPECT_THAT(result.err, AllOf(HasSubstr("'#'"), HasSubstr("[syntax-error]")));
  }
  EXPECT_THAT(run_script("entail closure '\"C#\"' c.rules").out, StartsWith("forced: objects\n"));
}

}  // namespace
}  // namespace entail
