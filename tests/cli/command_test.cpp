// Tests the options, messages and exit codes of the built program.

#include <array>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/burmeister.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Program : public test::ProgramTest {
 protected:
  Program() {
    directory_.write_file("birds.cxt",
                          "B\n\n4\n4\n\nrobin\nkiwi\nbat\ncat\nbird\nmammal\nwings\nflies\n"
                          "X.XX\nX.X.\n.XXX\n.X..\n");
    directory_.write_file("known.rules", "exactly one: bird, mammal\nflies -> wings\n");
  }

  /// Writes a context with too many intents for any run to finish.
  void write_intractable_context() {
    std::ostringstream text;
    write_burmeister(text, test::Random(1).generate_context(300, 120, 50));
    directory_.write_file("intractable.cxt", text.str());
  }
};

constexpr const char* kPrunedBase = R"(# entail: begin
# entail: version 2
# entail: relative to "known.rules"
# entail: checksum e3ce8de0
attributes: bird, mammal, wings, flies
bird -> wings  # support 2
mammal, wings -> flies  # support 1
# entail: end
)";

TEST_F(Program, PrintsTheNewRulesAndASummary) {
  const Result result = run_script("entail base birds.cxt -k known.rules");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, kPrunedBase);
  EXPECT_THAT(result.err, StartsWith("2 rules; 1 more"));
}

TEST_F(Program, ExecutionOptionsDoNotChangeTheOutput) {
  for (const std::string arguments :
       {"-k known.rules birds.cxt --threads 3", "- <birds.cxt --knowledge=known.rules -o -",
        "birds.cxt -k known.rules --algorithm next-closures --prefer fewest --timeout 600"}) {
    const Result result = run_script("entail base -q " + arguments);
    EXPECT_EQ(result.out, kPrunedBase) << arguments;
    EXPECT_EQ(result.err, "");
  }
}

TEST_F(Program, PruningASavedBaseGivesThePrunedBase) {
  EXPECT_EQ(run_script("entail base birds.cxt | entail prune - -k known.rules").out, kPrunedBase);
  EXPECT_EQ(run_script("entail base birds.cxt -o b.json && entail prune b.json -k known.rules").out,
            kPrunedBase);
  EXPECT_THAT(directory_.read_file("b.json"), StartsWith("{\n  \"attributes\""));
}

TEST_F(Program, AcceptsSeveralKnowledgeFilesAndConstraintContexts) {
  directory_.write_file("kind.cxt", "B\n\n2\n2\n\n1\n2\nmammal\nbird\nX.\n.X\n");
  const Result result = run_script("echo 'bird -> wings' | entail base birds.cxt -k kind.cxt -k -");
  EXPECT_THAT(result.out, EndsWith("flies\nflies -> wings  # support 2\n"
                                   "mammal, wings -> flies  # support 1\n# entail: end\n"));
}

TEST_F(Program, MinSupportIsACountOrAPercentage) {
  const Result result = run_script("entail base birds.cxt --min-support 26%");
  EXPECT_THAT(result.out,
              StartsWith("# entail: begin\n# entail: version 2\n# entail: min-support 2\n"));
  EXPECT_EQ(result.err, "2 rules\n");
  EXPECT_EQ(run_script("entail base birds.cxt --min-support 2").out, result.out);
}

TEST_F(Program, PruneSupportsShortenAndSinglePass) {
  EXPECT_EQ(
      run_script("echo 'flies, mammal -> wings, bat' | entail prune - -k known.rules --shorten")
          .out,
      "flies, mammal -> bat\n");
  directory_.write_file("r.rules", "a -> c\na -> b\nb -> c\n");
  EXPECT_EQ(run_script("entail prune r.rules --single-pass").out, directory_.read_file("r.rules"));
}

TEST_F(Program, PrunesAFileInPlaceAndPrintsReasons) {
  directory_.write_file("r.rules", "a -> c\na -> b\nb -> c\n");
  const Result result = run_script("entail prune r.rules -v -o r.rules");
  EXPECT_EQ(directory_.read_file("r.rules"), "a -> b\nb -> c\n");
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(result.err,
            "removed r.rules:1: a -> c\n  which follows from\n"
            "    r.rules:2: a -> b\n    r.rules:3: b -> c\n2 rules kept, 1 removed\n");
}

TEST_F(Program, LogPrintsStepTimesAndVerboseDoesNot) {
  const Result logged = run_script("entail base birds.cxt -k known.rules -q --log");
  EXPECT_EQ(logged.out, kPrunedBase);
  EXPECT_THAT(logged.err, AllOf(HasSubstr(" took "), Not(HasSubstr("follows from"))));
  EXPECT_THAT(run_script("entail base birds.cxt -k known.rules -v").err,
              AllOf(Not(HasSubstr(" took ")), HasSubstr("follows from")));
}

TEST_F(Program, CheckReportsSuccessAndDoesNotChangeTheOutput) {
  for (const std::string arguments :
       {"base birds.cxt", "base birds.cxt birds.cxt -k known.rules --single-pass",
        "base birds.cxt -k known.rules --constrained --min-support 2",
        "prune known.rules --shorten"}) {
    const Result result = run_script("entail " + arguments + " --check");
    EXPECT_EQ(result.exit_code, 0) << arguments;
    EXPECT_THAT(result.err, StartsWith("Verification passed.\n"));
    EXPECT_EQ(result.out, run_script("entail " + arguments).out);
  }
}

TEST_F(Program, ViolatedKnowledgeExitsWithOneUnlessConstrained) {
  directory_.write_file("violated.rules", "wings -> flies\n");
  const Result rejected = run_script("entail base birds.cxt -k violated.rules");
  EXPECT_EQ(rejected.exit_code, 1);
  EXPECT_EQ(rejected.out, "");
  EXPECT_THAT(rejected.err, AllOf(HasSubstr("[violation]\n"), HasSubstr("--constrained")));
  const Result allowed = run_script("entail base birds.cxt -k violated.rules --constrained");
  EXPECT_EQ(allowed.exit_code, 0);
  EXPECT_THAT(allowed.out, HasSubstr("\nbird -> wings, flies  # support 1\n"));
  for (const Result* result : {&rejected, &allowed}) {
    EXPECT_THAT(result->err,
                AllOf(HasSubstr("\"kiwi\""), HasSubstr("violated.rules:1: wings -> flies")));
  }
}

TEST_F(Program, ContradictionExitsWithOneAndListsTheConflict) {
  const Result result = run_script("echo '-> bird, mammal' | entail prune - -k known.rules");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr("[contradiction]\n"));
  EXPECT_THAT(result.err, EndsWith("  known.rules:1: exactly one: bird, mammal\n"
                                   "  <stdin>:1: -> bird, mammal\n"));
}

TEST_F(Program, InvalidInputExitsWithTwoAndLeavesTheOutputUnchanged) {
  directory_.write_file("typo.rules", "\nbird -> wigns\n");
  directory_.write_file("out", "old");
  for (const auto& [arguments, code, value] : std::vector<std::array<std::string, 3>>{
           {"base birds.cxt -k typo.rules", "unknown-name", "entail: typo.rules:2: "},
           {"base known.rules", "wrong-content", "entail: known.rules: "},
           {"prune missing.rules", "read-failed", "missing.rules: cannot read: No such file"},
           {"prune .", "read-failed", ".: cannot read: Is a directory"},
           {"prune - -k -", "path-conflict", "'-'"},
           {"base birds.cxt known.rules", "wrong-content", "--infimum"},
           {"base birds.cxt --min-support 101%", "invalid-option", "'101%' for --min-support"},
           {"base birds.cxt --min-support nan%", "invalid-option", "'nan%' for --min-support"},
           {"base birds.cxt --min-support 0.5", "invalid-option", "'0.5' for --min-support"},
           {"base birds.cxt --threads 0", "invalid-option", "'0' for --threads"},
           {"base birds.cxt --timeout nan", "invalid-option", "'nan' for --timeout"},
           {"base birds.cxt --format xml", "invalid-option", "text|json|csv|html"},
           {"base birds.cxt --constrained --single-pass", "conflicting-options", "--single-pass"},
           {"base birds.cxt --constrained --infimum", "conflicting-options", "--infimum"},
           {"base birds.cxt --supremum -k known.rules", "conflicting-options", "--knowledge"},
           {"base birds.cxt --check --supremum", "conflicting-options", "--check"},
           {"base birds.cxt known.rules --check --infimum", "conflicting-options", "known.rules"},
           {"base birds.cxt --check --constrained --shorten", "conflicting-options", "--shorten"},
           {"base birds.cxt --checkpoint-every 1", "missing-option", "--checkpoint FILE"},
           {"concepts birds.cxt --count --format svg", "unsupported-format", "svg"},
           {"-q base birds.cxt", "unknown-option", "'-q'"},
           {"prune known.rules extra", "invalid-option", "'extra'"},
           {"ask known.rules 'bird -> wings'", "invalid-option", "'bird -> wings'"},
           {"base", "missing-option", "DATA"},
       }) {
    SCOPED_TRACE(arguments);
    const Result result = run_script("entail " + arguments + " -o out");
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, AllOf(HasSubstr(" [" + code + "]\n"), HasSubstr(value)));
    EXPECT_EQ(directory_.read_file("out"), "old");
  }
  EXPECT_EQ(run_script("entail").exit_code, 2);
}

TEST_F(Program, SuggestsOnlyASimilarCommandOrOption) {
  for (const auto& [arguments, code, hint] : std::vector<std::array<std::string, 3>>{
           {"bsae birds.cxt", "unknown-command", "did you mean 'base'?"},
           {"concept birds.cxt", "unknown-command", "did you mean 'concepts'?"},
           {"summarize birds.cxt", "unknown-command", "run with --help"},
           {"base birds.cxt --min-suport=2", "unknown-option", "did you mean '--min-support'?"},
           {"base birds.cxt --confidence 2", "unknown-option", "run with --help"},
           {"base birds.cxt --top", "unknown-option", "run with --help"},
           {"--verison", "unknown-option", "did you mean '--version'?"},
       }) {
    const Result result = run_script("entail " + arguments);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_THAT(result.err, AllOf(HasSubstr(" [" + code + "]\n  "), HasSubstr(hint))) << arguments;
  }
}

TEST_F(Program, RejectsTheExtensionOfAnUnsupportedOutputFormat) {
  for (const std::string extension : {".pptx", ".pdf", ".html", ".cxt"}) {
    const Result result = run_script("entail concepts birds.cxt -o lattice" + extension);
    EXPECT_EQ(result.exit_code, 2) << extension;
    EXPECT_THAT(result.err, AllOf(HasSubstr("[unsupported-format]"), HasSubstr(extension)));
  }
  EXPECT_EQ(run_script("entail concepts birds.cxt -o lattice.txt").exit_code, 0);
  EXPECT_EQ(run_script("entail concepts birds.cxt -o lattice.html --format text").exit_code, 0);
}

TEST_F(Program, RejectsAContextFormatThatConflictsWithTheExtension) {
  const Result result = run_script("entail patterns birds.cxt --context -o out.json");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("[unsupported-format]"), HasSubstr(".json")));
  EXPECT_THAT(run_script("entail explore j --export examples --format json -o out.cxt").err,
              AllOf(HasSubstr("[conflicting-options]"), HasSubstr("out.cxt")));
}

TEST_F(Program, UnwritableOutputFailsBeforeTheComputation) {
  write_intractable_context();
  const Result result = run_script("entail base intractable.cxt -o missing/out");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, AllOf(StartsWith("entail: missing/out: "), HasSubstr("[write-failed]")));
}

TEST_F(Program, TimeoutMarksTheOutputIncompleteAndReplacesNoFile) {
  write_intractable_context();
  const Result text = run_script("entail base intractable.cxt --timeout 0.3");
  EXPECT_EQ(text.exit_code, 3);
  EXPECT_THAT(text.out, StartsWith("# entail: incomplete"));
  EXPECT_THAT(text.err, AllOf(HasSubstr("timeout"), EndsWith("[cancelled]\n")));

  directory_.write_file("hard.rules", test::make_pigeonhole_rules(20));
  const Result json = run_script("entail prune hard.rules --timeout 0.3 --format json");
  EXPECT_EQ(json.exit_code, 3);
  EXPECT_THAT(json.out, EndsWith("\"complete\": false\n}\n"));
  EXPECT_EQ(run_script("entail prune hard.rules --timeout 0.3 -o hard.rules").exit_code, 3);
  EXPECT_EQ(directory_.read_file("hard.rules"), test::make_pigeonhole_rules(20));
}

TEST_F(Program, SigintCancelsTheComputationOrABlockedRead) {
  write_intractable_context();
  const std::string command = "timeout --foreground --preserve-status -s INT 0.5 \"$ENTAIL\" base ";
  const Result computing = run_script(command + "intractable.cxt");
  EXPECT_EQ(computing.exit_code, 3);
  EXPECT_THAT(computing.out, StartsWith("# entail: incomplete"));
  const Result waiting = run_script("mkfifo fifo; " + command + "fifo");
  EXPECT_EQ(waiting.exit_code, 3);
  EXPECT_THAT(waiting.err, AllOf(HasSubstr("signal"), EndsWith("[cancelled]\n")));
}

}  // namespace
}  // namespace entail
