// Runs each command with exhausted memory, a full disk, a closed pipe, a timeout and SIGINT.

#include <csignal>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/burmeister.hpp"
#include "support/program.hpp"
#include "support/random.hpp"
#include "support/sanitizers.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

struct CommandCase {
  std::string command;
  std::string large_output;  ///< Arguments for a fast run with more output than a pipe buffers.
  std::string intractable;   ///< Arguments for a run that does not finish.
  std::string partial_output_prefix;  ///< Empty if a cancelled run has no partial result.
};

void PrintTo(const CommandCase& test_case, std::ostream* out) {
  *out << test_case.command;
}

std::vector<CommandCase> list_command_cases() {
  const std::string incomplete = "# entail: incomplete";
  return {
      {"ask", "large.rules large.rules", "'0 in 0 -> false' hard.rules",
       "unknown: 0 in 0 -> false\n"},
      {"axioms", "large.nt", "hard.nt", incomplete},
      {"base", "large.cxt", "hard.cxt", incomplete},
      {"closure", "start large.rules", "'' hard.rules", "unknown: "},
      {"concepts", "large.cxt", "hard.cxt --count", incomplete},
      {"convert", "large.json --format rules", "fifo --format json", ""},
      {"diagnose", "large.cxt --target a0 --format json", "hard.cxt --target a0", incomplete},
      {"diff", "large.rules /dev/null --format json", "hard.rules large.rules", ""},
      {"explore", "journal --expert-data large.cxt", "journal --expert-data hard.cxt", incomplete},
      {"mine", "large.cxt --all --max-length 2",
       "hard.cxt --top 0 --max-length 0 --significance none", incomplete},
      {"patterns", "large.cxt", "hard.cxt --count", incomplete},
      {"prune", "large.rules", "hard.rules", incomplete},
      {"repair", "conflict.rules --max-repairs 60", "hard.rules", "unknown: "},
      {"validate", "large.rules --format json", "hard.rules", ""},
  };
}

class FaultInjectionTest : public test::ProgramTest {
 protected:
  FaultInjectionTest() {
    write_data("large", test::Random(2).generate_context(24, 8, 60), std::string(8000, 'x'));
    write_data("hard", test::Random(1).generate_context(300, 120, 50), "");
    std::string rules;
    std::string last = "start";
    for (std::size_t number = 0; number < 300; ++number) {
      const std::string name = std::string(900, 'x') + std::to_string(number);
      rules.append(last).append(" -> ").append(name).append("\n");
      last = name;
    }
    directory_.write_file("large.rules", rules + last + " -> start\n");
    directory_.write_file("conflict.rules", "-> start\n" + rules + last + " -> false\n");
    directory_.write_file("hard.rules", test::make_pigeonhole_rules(20));
    directory_.write_file("existing", "old");
    run_script("mkfifo fifo; entail convert large.rules -o large.json");
  }

  void expect_files_unchanged() {
    EXPECT_EQ(directory_.read_file("existing"), "old");
    EXPECT_THAT(directory_.list_files(), testing::Each(testing::Not(StartsWith("."))))
        << "a temporary file remains";
  }

 private:
  /// Writes `data` to `stem`.cxt and `stem`.nt, appending `padding` to all names but the first.
  void write_data(const std::string& stem, const Context& data, const std::string& padding) {
    Vocabulary names;
    for (const std::string& name : data.get_attributes().get_names()) {
      names.add_name(names.size() == 0 ? name : name + padding);
    }
    Context padded(names);
    std::ostringstream graph;
    for (std::size_t object = 0; object < data.get_rows().size(); ++object) {
      padded.add_object(std::to_string(object), data.get_rows()[object]);
      for (const Attribute attribute : get_set_bits(data.get_rows()[object])) {
        graph << "<urn:" << object << "> a <urn:" << names.get_name(attribute) << "> .\n";
      }
    }
    std::ostringstream context;
    write_burmeister(context, padded);
    directory_.write_file(stem + ".cxt", context.str());
    directory_.write_file(stem + ".nt", graph.str());
  }
};

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest requires it for a parameterized fixture.
class EachCommand : public FaultInjectionTest, public testing::WithParamInterface<CommandCase> {
 protected:
  static std::string get_large_command() { return build_command(GetParam().large_output); }
  static std::string get_hard_command() { return build_command(GetParam().intractable); }

 private:
  static std::string build_command(const std::string& arguments) {
    return "\"$ENTAIL\" " + GetParam().command + " -q --threads 2 " + arguments;
  }
};

TEST_P(EachCommand, FailsOnAFullDisk) {
  for (const std::string& script :
       {"ulimit -f 1; " + get_large_command() + " -o existing",
        "ulimit -f 1; " + get_large_command() + " >result", get_large_command() + " >/dev/full",
        get_large_command() + " -o /dev/full", get_large_command() + " >&-"}) {
    const Result result = run_script(script);
    EXPECT_EQ(result.exit_code, 2) << script;
    EXPECT_THAT(result.err, HasSubstr("[write-failed]")) << script;
  }
  expect_files_unchanged();
  EXPECT_LE(run_script(get_large_command()).exit_code, 1) << "a journal must still open";
}

TEST_P(EachCommand, FailsOnAClosedPipe) {
  const std::string script =
      "{ " + get_large_command() + "; echo $? >code; } | true; exit $(cat code)";
  const Result signalled =
      run_script("export ENTAIL; env --default-signal=PIPE sh -c '" + script + '\'');
  EXPECT_EQ(signalled.exit_code, 128 + SIGPIPE);
  EXPECT_EQ(signalled.err, "");
  const Result ignored = run_script("trap '' PIPE; " + script);
  EXPECT_EQ(ignored.exit_code, 2);
  EXPECT_EQ(ignored.err, "entail: <stdout>: cannot write: Broken pipe [write-failed]\n");
}

TEST_P(EachCommand, TimeoutYieldsTheExpectedPartialOutput) {
  constexpr std::size_t kMaxMilliseconds = 20'000;
  const std::string& prefix = GetParam().partial_output_prefix;
  Result result;
  // A timeout that expires while the input is being read yields no output, so it is doubled.
  for (std::size_t milliseconds = 100; milliseconds < kMaxMilliseconds; milliseconds *= 2) {
    result = run_script(get_hard_command() + " --timeout " + std::to_string(milliseconds) + "e-3");
    ASSERT_EQ(result.exit_code, 3);
    ASSERT_THAT(result.err, AllOf(HasSubstr("timeout"), EndsWith("[cancelled]\n")));
    if (prefix.empty() || !result.out.empty()) break;
  }
  EXPECT_THAT(result.out, StartsWith(prefix));
  EXPECT_EQ(result.out.empty(), prefix.empty());
  EXPECT_THAT(result.err, HasSubstr(prefix.empty() ? "no result" : "incomplete"));
}

TEST_P(EachCommand, SigintLeavesTheOutputFileUnchanged) {
  // The signal stays pending until the program monitors it.
  const Result interrupted =
      run_script("env --block-signal=INT timeout --foreground --preserve-status -s INT 0.2 " +
                 get_hard_command() + " -o existing");
  EXPECT_EQ(interrupted.exit_code, 3);
  EXPECT_EQ(interrupted.out, "");
  EXPECT_THAT(interrupted.err, HasSubstr("cancelled by a signal"));
  expect_files_unchanged();
}

TEST_P(EachCommand, ExitsCleanlyAtAnyMemoryLimit) {
  if (test::kHasSanitizer) GTEST_SKIP() << "memory cannot be limited under a sanitizer";
  const auto run_with_limit = [&](std::size_t megabytes, const std::string& command) {
    // Small stacks leave most of the limit to the computation.
    return run_script("ulimit -s 512; ulimit -v " + std::to_string(megabytes << 10U) + "; " +
                      command);
  };
  std::size_t megabytes = 256;
  ASSERT_EQ(run_with_limit(megabytes, "entail --version").exit_code, 0);
  for (std::size_t step = megabytes / 2; step > 0; step /= 2) {
    if (run_with_limit(megabytes - step, "entail --version").exit_code == 0) megabytes -= step;
  }
  const Result expected = run_script(get_large_command() + "; code=$?; rm -f journal; exit $code");
  const std::size_t min_megabytes = megabytes;
  for (Result result;
       (result = run_with_limit(megabytes, get_large_command() + " -o existing")).exit_code !=
       expected.exit_code;) {
    ASSERT_EQ(result.exit_code, 3) << megabytes << " MB: " << result.err;
    ASSERT_THAT(result.err, EndsWith("[resource-exhausted]\n"));
    expect_files_unchanged();
    megabytes += 1 + ((megabytes - min_megabytes) / 8);
  }
  EXPECT_GT(megabytes, min_megabytes);
  EXPECT_TRUE(directory_.read_file("existing") == expected.out);
}

INSTANTIATE_TEST_SUITE_P(FaultInjectionTest, EachCommand, testing::ValuesIn(list_command_cases()),
                         testing::PrintToStringParamName());

TEST_F(FaultInjectionTest, EveryCommandHasACase) {
  std::string names;
  for (const CommandCase& test_case : list_command_cases()) names += test_case.command + '\n';
  EXPECT_EQ(run_script("entail --help | grep -oE '^  [a-z]+  ' | tr -d ' ' | sort").out, names);
}

/// Cancels a command that has started to write a complete result.
constexpr const char* kCancelWhileWriting =
    "\"$ENTAIL\" concepts large.cxt -q >fifo & exec <fifo; head -c 1; kill $!; ";

TEST_F(FaultInjectionTest, CancellationWhileWritingAppendsATruncationMarker) {
  const Result result = run_script(kCancelWhileWriting + std::string("sleep 0.3; cat; wait $!"));
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, EndsWith("\n\"entail: output truncated here\n"));
  EXPECT_EQ(
      run_script("printf 'a -> b\\n\"entail: output truncated here\\n' | entail prune -").exit_code,
      2);
}

TEST_F(FaultInjectionTest, CancellationEndsABlockedWrite) {
  const Result result = run_script(kCancelWhileWriting + std::string("wait $!"));
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, AllOf(HasSubstr("truncated"), EndsWith("[cancelled]\n")));
  EXPECT_EQ(run_script("entail prune large.rules -o fifo --timeout 0.2").exit_code, 3);
}

TEST_F(FaultInjectionTest, SighupCancelsUnlessItIsIgnored) {
  const auto send_sighup = [&](const std::string& disposition) {
    return run_script("timeout --foreground --preserve-status -s HUP 0.2 env --" + disposition +
                      "-signal=HUP \"$ENTAIL\" base hard.cxt -q --timeout 1 -o existing")
        .err;
  };
  EXPECT_THAT(send_sighup("block"), HasSubstr("cancelled by a signal"));
  EXPECT_THAT(send_sighup("ignore"), HasSubstr("cancelled by the timeout"));
  expect_files_unchanged();
}

TEST_F(FaultInjectionTest, TruncationIsDetectedInTheRulesOfEachCommand) {
  for (const std::string command :
       {"base large.cxt", "diagnose large.cxt --target a0",
        "explore journal --expert-data large.cxt", "patterns large.cxt --implications"}) {
    EXPECT_EQ(run_script("entail " + command + " | entail convert - -o complete.rules").exit_code,
              0)
        << command;
    EXPECT_THAT(run_script("head -n -2 complete.rules | entail prune -").err,
                HasSubstr("[truncated-input]"))
        << command;
  }
}

TEST_F(FaultInjectionTest, MessagesToAClosedStreamDoNotCorruptAJournal) {
  const std::string explore = "entail explore journal --expert-data large.cxt -v --log -o result";
  EXPECT_EQ(run_script(explore + " 2>&-").exit_code, 0);
  EXPECT_EQ(run_script(explore).exit_code, 0);
}

TEST_F(FaultInjectionTest, ExistingCertificatesSurviveAFullDiskAndATimeout) {
  const std::string print_command = "cat proof/question.cnf proof/question.drat";
  run_script("echo '-> start' | entail ask '-> start' - --certificate proof");
  const std::string expected = run_script(print_command).out;
  ASSERT_THAT(expected, HasSubstr("p cnf"));
  for (const std::string ask :
       {"ulimit -f 1; entail ask \"start -> $(tail -1 large.rules | cut -d' ' -f1)\" large.rules",
        "entail ask '0 in 0 -> false' hard.rules --timeout 0.2"}) {
    run_script(ask + " --certificate proof");
    EXPECT_EQ(run_script(print_command).out, expected);
  }
}

TEST_F(FaultInjectionTest, FailsIfTheHelpCannotBeWritten) {
  EXPECT_EQ(run_script("entail --help >/dev/full").exit_code, 2);
}

}  // namespace
}  // namespace entail
