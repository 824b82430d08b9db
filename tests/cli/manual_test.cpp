// Tests `--help`, the man page and the completions, which share their option declarations.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/program.hpp"

namespace entail {
namespace {

using testing::HasSubstr;

class Manual : public test::ProgramTest {
 protected:
  /// Returns the matches of the `grep -E` `pattern` in the help of `command`, without spaces.
  std::vector<std::string> search_help(const std::string& command, const std::string& pattern) {
    const std::string lines =
        run_script("entail " + command + " --help | grep -oE '" + pattern + "' | tr -d ' '").out;
    std::vector<std::string> words;
    for (const Line& line : split_lines(lines)) words.emplace_back(line.text);
    return words;
  }

  std::vector<std::string> list_commands() { return search_help("", "^  [a-z]+  "); }

  /// Returns the bash completions for the last of `words`.
  std::string complete_words(const std::string& words) {
    directory_.write_file("complete.bash",
                          "source <(\"$1\" --generate bash); COMP_WORDS=(entail " + words + R"()
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _entail entail "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")");
    return run_script("bash complete.bash \"$ENTAIL\"").out;
  }
};

TEST_F(Manual, EachHelpHasAnExampleAndAtMost100Columns) {
  ASSERT_EQ(list_commands().size(), 14U);
  const std::string overview = run_script("entail --help").out;
  EXPECT_THAT(overview, HasSubstr("Example:\n  entail "));
  for (const Line& line : split_lines(overview)) EXPECT_LE(line.text.size(), 100U) << line.text;
  for (const std::string& command : list_commands()) {
    const Result help = run_script("entail " + command + " --help");
    EXPECT_EQ(help.exit_code, 0);
    EXPECT_EQ(run_script("entail help " + command).out, help.out);
    EXPECT_THAT(help.out.substr(help.out.find("Example:\n")), HasSubstr(" entail " + command));
    for (const Line& line : split_lines(help.out)) EXPECT_LE(line.text.size(), 100U) << line.text;
  }
}

TEST_F(Manual, EveryOptionIsInTheManPageAndTheCompletions) {
  const std::string page = run_script("entail --generate man | tr -d '\\\\'").out;
  const std::string zsh = run_script("entail --generate zsh").out;
  const std::string fish = run_script("entail --generate fish").out;
  for (const std::string& command : list_commands()) {
    const std::size_t start = page.find(".SS \"entail " + command);
    const std::string section = page.substr(start, page.find(".SS", start + 1) - start);
    const std::string bash = complete_words(command + " --");
    const std::vector<std::string> options = search_help(command, "^  --[a-z-]+");
    ASSERT_FALSE(options.empty());
    for (const std::string& option : options) {
      EXPECT_THAT(section, HasSubstr("fB" + option + "fR"));
      EXPECT_THAT(bash, HasSubstr(option));
      EXPECT_THAT(zsh, HasSubstr('*' + option + '['));
      EXPECT_THAT(fish, HasSubstr(command + "' -l " + option.substr(2)));
    }
  }
}

TEST_F(Manual, BashCompletesCommandsOptionsAndChoicesAndLeavesFilesToTheShell) {
  EXPECT_EQ(complete_words("con"), "concepts convert");
  EXPECT_EQ(complete_words("base x.csv --min"), "--min-support");
  EXPECT_EQ(complete_words("prune --format ''"), "text json csv");
  EXPECT_EQ(complete_words("base -k ''"), "");
  EXPECT_EQ(complete_words("base ''"), "");
}

}  // namespace
}  // namespace entail
