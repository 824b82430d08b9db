#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "support/random.hpp"
#include "support/sanitizers.hpp"

namespace entail {
namespace {

using testing::HasSubstr;
using testing::Not;

class MineCommand : public test::ProgramTest {
 protected:
  void SetUp() override {
    for (const char* name : {"parcels.csv", "parcels.rules"}) {
      std::filesystem::copy(test::get_source_directory() / "examples" / name,
                            directory_.get_path());
    }
  }

  /// Writes `dense.dat`, which has far too many rules to finish.
  void write_dense_baskets() {
    test::Random random(1);
    std::string text;
    for (std::size_t row = 0; row < 300; ++row) {
      text += fmt::format("{}\n", fmt::join(random.generate_attributes(80, 85), " "));
    }
    directory_.write_file("dense.dat", text);
  }
};

TEST_F(MineCommand, AllFormatsShowTheSameRule) {
  directory_.write_file("b.txt", "=tea,milk\n=tea,milk\n=tea\nsalt\nsalt\nsalt,milk\nsalt\nsalt\n");
  const std::string command = "entail mine b.txt --data-format baskets --all --target milk ";
  for (const char* order : {"", "--sort lift"}) {
    EXPECT_THAT(run_script(command + order).out,
                HasSubstr("=tea -> milk  # 2 of 3, 67%, lift 1.8\n"));
    EXPECT_THAT(
        run_script(command + order + " --format csv").out,
        testing::MatchesRegex("premise,conclusion,support,premise_support,confidence,lift,p_value\n"
                              "'=tea,milk,2,3,0.6+,1.7+8?7?,0.2857\n"));
    const auto json = nlohmann::json::parse(run_script(command + order + " --format json").out);
    EXPECT_EQ(json["complete"], true);
    EXPECT_EQ(json["rules"], nlohmann::json::parse(R"([{"premise": ["=tea"], "conclusion": ["milk"],
        "support": 2, "premise_support": 3, "confidence": 0.6666666666666666,
        "lift": 1.7777777777777777, "p_value": 0.2857}])"));
  }
  const Result empty = run_script(command + "--min-confidence 70% --format json");
  EXPECT_EQ(nlohmann::json::parse(empty.out)["rules"], nlohmann::json::array());
  EXPECT_THAT(empty.err, HasSubstr("--min-confidence"));
}

TEST_F(MineCommand, KnowledgeWithConditionsDropsRulesAndExplainsThem) {
  const std::string command = "entail mine parcels.csv --target late=yes --max-length 1";
  EXPECT_THAT(run_script(command).out, HasSubstr("\nweight>"));
  const Result result = run_script(command + " -k parcels.rules -v");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, Not(HasSubstr("\nweight>")));
  EXPECT_THAT(result.err, HasSubstr("parcels.rules:6: weight > 20 -> late"));
}

TEST_F(MineCommand, ConditionsOnBooleanColumnsDropKnownRules) {
  for (const char* rule : {"weight > 20 -> late = yes", "weight > 20 -> late != no",
                           "weight > 20, late = no -> false"}) {
    directory_.write_file("known.rules", rule);
    const Result result =
        run_script("entail mine parcels.csv --target late=yes --max-length 1 -k known.rules");
    EXPECT_EQ(result.exit_code, 0) << rule;
    EXPECT_THAT(result.out, Not(HasSubstr("\nweight>"))) << rule;
  }
}

TEST_F(MineCommand, SavedRulesCanBeCheckedButNotReasonedWith) {
  for (const char* file : {"mined.rules", "mined.json", "mined.csv"}) {
    ASSERT_EQ(run_script(fmt::format("entail mine parcels.csv -o {}", file)).exit_code, 0);
    EXPECT_EQ(run_script(fmt::format("entail validate {} --data parcels.csv", file)).exit_code,
              std::string_view(file).ends_with("csv") ? 2 : 0)
        << file;
    for (const char* command :
         {"entail prune", "entail closure late", "entail mine parcels.csv -k"}) {
      EXPECT_EQ(run_script(fmt::format("{} {}", command, file)).exit_code, 2) << command << file;
    }
  }
}

TEST_F(MineCommand, InvalidOptionsAreErrorsWithoutOutput) {
  for (const char* options :
       {"--target lat", "--all --target lat", "--min-confidence 80", "--max-overlap 101%",
        "--significance 0", "--all --significance 0.05", "--all -k parcels.rules", "--sort p",
        "--target 'weight>99'", "-o parcels.csv"}) {
    const Result result = run_script(fmt::format("entail mine parcels.csv {}", options));
    EXPECT_EQ(result.exit_code, 2) << options;
    EXPECT_EQ(result.out, "") << options;
  }
}

TEST_F(MineCommand, ATimeoutGivesWellFormedIncompleteOutputAndKeepsFiles) {
  write_dense_baskets();
  for (const char* options : {"--max-length 0 --significance none",
                              "--all --min-confidence 100% "
                              "--min-support 60"}) {
    const std::string command = fmt::format("entail mine dense.dat --timeout 0.3 {} ", options);
    const Result result = run_script(command + "--format json");
    EXPECT_EQ(result.exit_code, 3);
    // On a slow machine, the timeout can expire before the search starts.
    if (!result.out.empty()) {
      EXPECT_EQ(nlohmann::json::parse(result.out)["complete"], false);
    }
    directory_.write_file("old.rules", "old");
    EXPECT_EQ(run_script(command + "-o old.rules").exit_code, 3);
    EXPECT_EQ(directory_.read_file("old.rules"), "old");
  }
}

TEST_F(MineCommand, AllRulesAreStreamed) {
  write_dense_baskets();
  EXPECT_EQ(run_script("entail mine dense.dat --all | head -n 5000 | wc -l").out, "5000\n");
}

TEST_F(MineCommand, WideBasketsNeedNoBitPerCell) {
  if (test::kHasSanitizer) GTEST_SKIP() << "memory cannot be limited";
  // A bit per cell would take 1.25 GB.
  std::string text;
  for (std::size_t row = 0; row < 100'000; ++row) {
    text += fmt::format("{}{}\n", row + 3, row % 1000 == 0 ? " 1 2" : "");
  }
  directory_.write_file("wide.dat", text);
  EXPECT_THAT(
      run_script("ulimit -v 600000; entail mine wide.dat --data-format fimi --threads 2").out,
      HasSubstr("\n1 -> 2  # 100 of 100, 100%, lift 1000.0\n"));
}

TEST_F(MineCommand, RulesOfOneHalfHoldOnTheOtherUnlessItsTargetIsShuffled) {
  const std::filesystem::path path = test::get_data_directory() / "mining/churn.csv";
  if (!exists(path)) GTEST_SKIP() << path << " does not exist";
  const Text text = read_text(path);
  std::vector<Line> lines = split_lines(text.content);
  const std::span rows = std::span(lines).subspan(1);
  std::size_t pass_count = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::ranges::shuffle(rows, std::mt19937(seed));
    std::array<std::string, 3> files;
    files.fill(std::string(lines.front().text) + '\n');
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const std::string_view row = rows[index].text;
      const std::string_view other_row = rows[(index + 2) % rows.size()].text;
      files.at(index % 2).append(row).push_back('\n');
      if (index % 2 == 0) continue;
      files[2].append(row.substr(0, row.rfind(',')));
      files[2].append(other_row.substr(other_row.rfind(','))).push_back('\n');
    }
    directory_.write_file("first.csv", files[0]);
    directory_.write_file("second.csv", files[1]);
    directory_.write_file("shuffled.csv", files[2]);
    ASSERT_EQ(run_script("entail mine first.csv --target Churn -o mined.rules").exit_code, 0);
    pass_count +=
        run_script("entail validate mined.rules --data second.csv").exit_code == 0 ? 1U : 0U;
    EXPECT_EQ(run_script("entail validate mined.rules --data shuffled.csv").exit_code, 1);
  }
  EXPECT_GE(pass_count, 18U);
}

}  // namespace
}  // namespace entail
