// A truncated file is an error in every format that can detect truncation.

#include <sstream>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/context_formats.hpp"
#include "entail/formats/data_file.hpp"
#include "entail/formats/dimacs.hpp"
#include "entail/formats/json.hpp"
#include "entail/formats/rule_table.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/paths.hpp"

namespace entail {
namespace {

template <class Writer>
std::string capture_output(const Writer& write_output) {
  std::ostringstream out;
  write_output(out);
  return out.str();
}

class Truncation : public testing::Test {
 protected:
  /// Expects `read_file` to accept `text`, and to reject each prefix that includes `start` and
  /// lacks more than the final line feed.
  template <class Reader>
  void expect_errors(const std::string& name, const std::string& text, const Reader& read_file,
                     std::string_view start = {}) {
    read_file(directory_.write_file(name, text));
    for (std::size_t size = text.find(start) + start.size(); size + 1 < text.size(); ++size) {
      EXPECT_THROW(read_file(directory_.write_file(name, text.substr(0, size))), FileError)
          << name << ":\n"
          << text.substr(0, size);
    }
  }

  std::string format_saved_base() {
    return capture_output([&](auto& out) { write_rules(out, base_); });
  }

  test::TemporaryDirectory directory_;
  Data data_ = read_data(test::get_source_directory() / "examples/zoo.csv");
  Base base_ = find_base(data_);
};

TEST_F(Truncation, IsDetectedInContexts) {
  for (const char* name : {"a.cxt", "a.cex", "a.json"}) {
    const FileFormat format = find_context_format(name).value();
    expect_errors(name,
                  capture_output([&](auto& out) { write_context(out, data_.context, format); }),
                  [](const auto& path) { read_data(path); });
  }
}

TEST_F(Truncation, IsDetectedInSavedBasesOfEveryFormat) {
  const RuleFile file = test::make_rule_file(format_saved_base());
  const std::string json = capture_output([&](auto& out) { write_json(out, base_); });
  const RuleFile json_file = read_rules(directory_.write_file("b.json", json));
  const KnowledgeBase background = test::make_knowledge("flies -> legs=2\n");
  const PruneResult pruned = prune(file.knowledge, background);
  expect_errors("a.json", json, read_rules);
  expect_errors("a.cnf", capture_output([&](auto& out) { write_dimacs(out, file.knowledge); }),
                read_rules);
  for (const std::string& text :
       {format_saved_base(), capture_output([&](auto& out) { write_rules(out, file); }),
        capture_output([&](auto& out) { write_rules(out, file, background, pruned); }),
        capture_output([&](auto& out) { write_rules(out, json_file, background, pruned); })}) {
    EXPECT_THAT(text, testing::StartsWith("# entail: begin\n"));
    expect_errors("a.rules", text, read_rules, "begin");
  }
  for (const std::string& text :
       {capture_output([&](auto& out) { write_csv(out, base_); }),
        capture_output([&](auto& out) { write_csv(out, file); }),
        capture_output([&](auto& out) { write_csv(out, file, background, pruned); })}) {
    expect_errors("a.csv", text, read_rules, "begin");
    EXPECT_THAT(read_rules(directory_.write_file("a.csv", text)).text,
                testing::EndsWith("# entail: end\n"));
  }
}

TEST_F(Truncation, IsDetectedInImplicationLists) {
  expect_errors("a.txt", "((#{a} ⟶ #{b})\n (#{b} ⟶ #{c}))\n", read_rules, "(");
  expect_errors("a.txt",
                "Implication set with 2 implications.\nRule 1: {a} -> {b}\nRule 2: {b} -> {c}\n",
                read_rules, "I");
}

TEST_F(Truncation, IsNotReportedForAnEditedBase) {
  const std::string complete = format_saved_base();
  const std::size_t count = test::make_knowledge(complete).get_statements().size();
  const auto remove_line = [&](std::string text, std::string_view line) {
    return text.erase(text.find(line), line.size());
  };
  const std::string truncated = remove_line(complete, "# entail: end\n");
  EXPECT_THAT(test::catch_diagnostic([&] { test::make_knowledge(truncated); }),
              test::IsDiagnostic(DiagnosticCode::truncated_input, 11, "# entail: end"));
  EXPECT_THAT(test::catch_diagnostic([&] { test::make_knowledge(truncated + complete); }),
              test::HasCode(DiagnosticCode::truncated_input));
  for (const auto& [text, expected_count] :
       {std::pair(remove_line(truncated, "# entail: begin\n"), count),
        {remove_line(complete, "flies -> legs=2  # support 3\n"), count - 1},
        {complete + "flies -> lays eggs\n", count + 1},
        {complete + complete, 2 * count}}) {
    EXPECT_EQ(test::make_knowledge(text).get_statements().size(), expected_count);
  }
}

}  // namespace
}  // namespace entail
