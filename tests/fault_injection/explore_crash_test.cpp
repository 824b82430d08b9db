// Acts as the expert and kills the program at random times. An answer is acknowledged once the next
// question has been written.

#include <csignal>
#include <fstream>
#include <sys/stat.h>
#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "engine/exploration/hidden_domain.hpp"
#include "support/child_process.hpp"
#include "support/fixtures.hpp"
#include "support/paths.hpp"

namespace entail {
namespace {

constexpr std::size_t kAttributeCount = 12;
constexpr std::size_t kMaxQuestionLength = 1000;

/// Forwards questions to standard output, and reads answers from the named pipe `answers`.
constexpr const char* kScript = R"(cd "$1"; echo $$
exec "$0" explore journal -q --attributes a0,a1,a2,a3,a4,a5,a6,a7,a8,a9,a10,a11 \
  --expert 'cat <&3 & exec cat >&4' 3<answers 4>&1 >/dev/null 2>>errors)";

class ExploreCrashTest : public testing::Test {
 protected:
  ExploreCrashTest() {
    while (domain_.size() < 40)
      domain_.push_back(random_.generate_integer((1U << kAttributeCount) - 1));
    mkfifo((directory_.get_path() / "answers").c_str(), S_IRWXU);
  }

  /// Sends `answer_count` answers, waits `microseconds`, and kills the program. Returns the number
  /// of acknowledged answers.
  std::size_t run_and_kill(std::size_t answer_count, std::size_t microseconds) {
    ChildProcess entail(
        {"sh", "-c", kScript, test::get_program_path().string(), directory_.get_path().string()});
    const pid_t pid = std::stoi(entail.read_line(kMaxQuestionLength, {}).value_or(""));
    std::ofstream pipe(directory_.get_path() / "answers");
    std::size_t question_count = 0;
    for (; question_count < answer_count; ++question_count) {
      const std::optional<std::string> question = entail.read_line(kMaxQuestionLength, {});
      if (!question) break;
      pipe << answer_question(nlohmann::json::parse(*question)) << '\n' << std::flush;
    }
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    kill(pid, SIGKILL);
    pipe.close();
    question_count += static_cast<std::size_t>(std::ranges::count(entail.read_to_end({}), '\n'));
    EXPECT_THAT(entail.wait_for_exit({}), testing::Optional(testing::EndsWith("signal 9")))
        << directory_.read_file("errors");
    return std::max<std::size_t>(question_count, 1) - 1;
  }

  /// Returns the reply to `request`, and appends the expected journal entry to `sent_`.
  nlohmann::json answer_question(const nlohmann::json& request) {
    const auto parse_attributes = [&](const char* key) {
      Attributes attributes;
      for (const std::string item : request.at(key))
        attributes.insert(names_.find_attribute(item).value_or(0));
      return attributes;
    };
    const Question question{parse_attributes("premise"), parse_attributes("conclusion")};
    sent_.push_back({sent_.size() + 1, question.premise, question.conclusion,
                     Implication{question.premise, question.conclusion}});
    const Reply reply = test::answer_from_domain(domain_, kAttributeCount, question, 60, random_);
    const auto* example = std::get_if<Example>(&reply);
    if (example == nullptr) return {{"holds", true}};
    const std::string name = "x" + std::to_string(sent_.size());
    sent_.back().content = Example{name, example->has, example->lacks};
    nlohmann::json json = {{"holds", false}, {"name", name}};
    for (const Attribute attribute : get_set_bits(~example->get_unknown_attributes())) {
      json[example->has[attribute] ? "has" : "lacks"].push_back(names_.get_name(attribute));
    }
    return json;
  }

  test::TemporaryDirectory directory_;
  test::Random random_{1};
  Vocabulary names_ = test::make_vocabulary(kAttributeCount);
  std::vector<oracle::Mask> domain_;
  std::vector<ExpertAnswer> sent_;
};

TEST_F(ExploreCrashTest, LosesNoAcknowledgedAnswerInTwoHundredKills) {
  const std::filesystem::path journal = directory_.get_path() / "journal";
  for (int kills = 0; kills < 200; ++kills) {
    SCOPED_TRACE(kills);
    // Restart periodically, so that the exploration never completes.
    if (kills % 20 == 0) {
      std::filesystem::remove(journal);
      sent_.clear();
    }
    const std::size_t previous_count = sent_.size();
    const std::size_t answer_count = random_.generate_integer(3);
    const std::size_t acknowledged =
        run_and_kill(answer_count, random_.generate_integer(answer_count == 0 ? 20'000 : 2'000));
    const std::vector<ExpertAnswer> recorded = Exploration::open(journal, {names_}).get_answers();
    ASSERT_GE(recorded.size(), previous_count + acknowledged);
    ASSERT_LE(recorded.size(), sent_.size());
    sent_.resize(recorded.size());
    ASSERT_EQ(recorded, sent_);
  }
}

}  // namespace
}  // namespace entail
