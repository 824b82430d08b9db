#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/exploration/hidden_domain.hpp"
#include "entail/formats/burmeister.hpp"
#include "entail/formats/exploration.hpp"
#include "support/diagnostics.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"
#include "support/paths.hpp"

namespace entail {
namespace {

using test::catch_diagnostic;
using test::HasCode;
using test::IsDiagnostic;

class JournalTest : public testing::Test {
 protected:
  Exploration open_journal(const ExplorationInputs& inputs = {}) {
    return Exploration::open(path_, inputs);
  }
  void write_journal(std::string_view bytes) {
    // Truncating an existing file forces a sync on some file systems.
    std::filesystem::remove(path_);
    directory_.write_file("journal", bytes);
  }
  [[nodiscard]] std::string read_journal_bytes() const { return directory_.read_file("journal"); }

  static ExplorationInputs make_inputs() {
    return {
        Vocabulary{"a", "b", "c, \"d\"\n\u00e9"},
        Sample{"data.cxt", parse_partial_burmeister({"data.cxt", "B\n\n1\n2\n\nx\nb\na\n?X\n"})},
        test::make_knowledge("formula: a | !(b & b) <-> true\nallowed {a, b}: {}, {a}, {a, b}")};
  }

  /// Contains every event type and change type.
  const std::string fixture_ =
      read_text(test::get_source_directory() / "tests/fixtures/journal-version-1.jsonl").content;
  test::TemporaryDirectory directory_;
  std::filesystem::path path_ = directory_.get_path() / "journal";
};

TEST_F(JournalTest, ReadsVersionOne) {
  write_journal(fixture_);
  const ExplorationResult result = collect_result(open_journal());
  std::ostringstream out;
  write_rules(out, result);
  write_burmeister(out, result.context);
  EXPECT_EQ(out.str(), R"(# entail: begin
# entail: version 2
# entail: relative to "known.rules"
attributes: size=large, size=small, flies, wings
at most one: size=large, size=small
size=large -> wings
size=small -> flies
size=large, flies, wings -> false
# entail: end
B

4
4

robin
émeu
cat
eagle
size=large
size=small
flies
wings
.XXX
X..X
....
..XX
)");
  EXPECT_EQ(read_journal_bytes(), fixture_);
}

TEST_F(JournalTest, ResumesAtTheSameQuestionWithTheSameState) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    std::filesystem::remove(path_);
    test::Random random(seed);
    std::vector<oracle::Mask> domain;
    while (domain.size() < 6) domain.push_back(random.generate_integer(31));
    std::optional<Question> open_question;
    ExplorationResult before;
    for (bool complete = false; !complete;) {
      Exploration exploration = open_journal({test::make_vocabulary(5)});
      EXPECT_EQ(exploration.get_examples(), before.context.examples);
      EXPECT_EQ(exploration.rules(), before.rules);
      test::CallbackExpert expert([&](const Question& question) -> Reply {
        EXPECT_EQ(std::exchange(open_question, std::nullopt).value_or(question), question);
        if (random.generate_bool(60))
          return test::answer_from_domain(domain, 5, question, 20, random);
        open_question = question;
        return Pause{};
      });
      complete = exploration.run(expert) == Exploration::Status::complete;
      before = collect_result(exploration);
      EXPECT_EQ(Exploration::read_journal(path_).get_answers(), exploration.get_answers());
    }
    EXPECT_TRUE(open_journal().is_complete());
  }
}

TEST_F(JournalTest, TruncationAtAnyBytePreservesCompleteLines) {
  const std::size_t first_line = fixture_.find('\n');
  for (std::size_t size = first_line; size <= fixture_.size(); ++size) {
    SCOPED_TRACE(size);
    const std::string_view complete_lines(fixture_.data(), fixture_.rfind('\n', size) + 1);
    write_journal(complete_lines);
    const std::vector<ExpertAnswer> expected = Exploration::read_journal(path_).get_answers();
    write_journal(fixture_.substr(0, size));
    Exploration exploration = open_journal();
    ASSERT_EQ(exploration.get_answers(), expected);
    EXPECT_EQ(exploration.has_recovered_journal(), size > complete_lines.size());
    if (size % 97 != 0 && size + 1 != complete_lines.size()) continue;
    exploration.record_reply({{}, {0}}, Postponement{});
    EXPECT_TRUE(read_journal_bytes().starts_with(complete_lines));
    EXPECT_EQ(Exploration::read_journal(path_).get_answers().size(), expected.size() + 1);
  }
}

TEST_F(JournalTest, RecoversFromATornHeaderAndTrailingZeros) {
  for (const std::size_t size : {0U, 1U, 30U, 100U}) {
    write_journal(fixture_.substr(0, size));
    EXPECT_THAT(catch_diagnostic([&] { open_journal(); }), HasCode(DiagnosticCode::empty_input));
    open_journal({Vocabulary{"a"}});
    EXPECT_EQ(open_journal().get_schema().attributes, Vocabulary{"a"});
  }
  write_journal(fixture_ + std::string(500, '\0'));
  EXPECT_TRUE(open_journal().is_complete());
}

TEST_F(JournalTest, RejectsAnyModifiedByteWithoutChangingTheFile) {
  for (std::size_t offset = 0; offset < fixture_.size(); ++offset) {
    std::string corrupted = fixture_;
    corrupted[offset] ^= 1;
    write_journal(corrupted);
    ASSERT_THROW(open_journal(), FileError) << offset;
    ASSERT_EQ(read_journal_bytes(), corrupted);
  }
}

TEST_F(JournalTest, ReportsTheLineAndTypeOfCorruption) {
  const auto get_open_error = [&](const std::string& content) {
    write_journal(content);
    const Diagnostic error = catch_diagnostic([&] { open_journal({Vocabulary{"a"}}); });
    EXPECT_EQ(read_journal_bytes(), content);
    return error;
  };
  const std::vector<Line> lines = split_lines(fixture_);
  EXPECT_THAT(get_open_error(std::string(lines[0].text_with_terminator) +
                             std::string(lines[2].text_with_terminator)),
              IsDiagnostic(DiagnosticCode::corrupt_file, 2));
  EXPECT_THAT(get_open_error("my notes"), IsDiagnostic(DiagnosticCode::wrong_content, 1));
  EXPECT_THAT(get_open_error(R"({"journal":"entail exploration","version":2,"more":[]})"),
              IsDiagnostic(DiagnosticCode::unsupported_version, 1, "version 2"));
  EXPECT_THAT(catch_diagnostic([&] { Exploration::open(directory_.get_path()); }),
              IsDiagnostic(DiagnosticCode::write_failed, 0, "Is a directory"));
  EXPECT_THAT(
      catch_diagnostic([&] { Exploration::read_journal(directory_.get_path() / "absent"); }),
      IsDiagnostic(DiagnosticCode::read_failed, 0, "absent"));
}

TEST_F(JournalTest, AcceptsByteOrderMarkCrlfAndBlankLines) {
  std::string saved = "\xEF\xBB\xBF";
  for (const Line& line : split_lines(fixture_)) saved.append(line.text).append("\r\n");
  write_journal(saved + "\r\n");
  open_journal().record_reply({}, Withdrawal{1});
  EXPECT_TRUE(open_journal().get_answers().front().withdrawn);
}

TEST_F(JournalTest, AllowsOneWriterAndConcurrentReaders) {
  {
    Exploration first = open_journal(make_inputs());
    EXPECT_THAT(catch_diagnostic([&] { open_journal(); }), HasCode(DiagnosticCode::file_locked));
    EXPECT_EQ(Exploration::read_journal(path_).get_examples(), first.get_examples());
    std::filesystem::copy_file(path_, directory_.get_path() / "copy");
    std::filesystem::rename(directory_.get_path() / "copy", path_);
    EXPECT_THAT(catch_diagnostic([&] { first.record_reply({{}, {0}}, Postponement{}); }),
                HasCode(DiagnosticCode::concurrent_modification));
  }
  EXPECT_TRUE(open_journal().get_answers().empty());
}

TEST_F(JournalTest, ResumesOnlyWithMatchingInputs) {
  const Schema schema = open_journal(make_inputs()).get_schema();
  EXPECT_EQ(open_journal(make_inputs()).get_schema().knowledge.get_statements(),
            schema.knowledge.get_statements());
  EXPECT_EQ(open_journal().get_schema().sample.context, schema.sample.context);
  const auto get_open_error = [&](const ExplorationInputs& other) {
    return catch_diagnostic([&] { open_journal(other); });
  };
  EXPECT_NO_THROW(
      open_journal({.knowledge = test::make_knowledge("allowed {b, a}: {}, {a}, {b, a}  # again\n"
                                                      "formula: a | !(b & b) <-> true")}));
  EXPECT_THAT(get_open_error({Vocabulary{"a", "b", "e"}}),
              IsDiagnostic(DiagnosticCode::input_mismatch, 0, "\"e\""));
  EXPECT_THAT(get_open_error({.knowledge = test::make_knowledge("a -> b")}),
              IsDiagnostic(DiagnosticCode::input_mismatch, 0, "'a -> b'"));
  EXPECT_THAT(
      get_open_error({.sample = Sample{"data.cxt", parse_partial_burmeister(
                                                       {"", "B\n\n1\n2\n\nx\nb\na\n.X\n"})}}),
      IsDiagnostic(DiagnosticCode::input_mismatch, 0, "object 1 (\"x\")"));
}

TEST_F(JournalTest, DistinguishesAuxiliaryVariablesFromAttributes) {
  const Vocabulary names{"a", "aux 1"};
  const ExplorationInputs supplied{
      names,
      {},
      KnowledgeBase(names, {Implication{{0}, {2}}, Implication{{2}, {1}}}, {{}, {}}, {}, {1})};
  open_journal(supplied);
  EXPECT_TRUE(open_journal(supplied).explain_statement(Implication{{0}, {1}}).has_value());
  EXPECT_FALSE(open_journal().explain_statement(Implication{{1}, {0}}).has_value());
}

TEST_F(JournalTest, IsNotCreatedForInvalidInputs) {
  EXPECT_THROW(open_journal(), FileError);
  EXPECT_THROW(open_journal({Vocabulary{"a"}, {}, test::make_knowledge("a -> b")}), FileError);
  EXPECT_TRUE(directory_.list_files().empty());
}

}  // namespace
}  // namespace entail
