#include "formats/registry.hpp"

#include <array>
#include <sstream>
#include <stdexcept>
#include <tuple>
#include <unistd.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/bases/combining.hpp"
#include "formats/result_writer.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"

namespace entail {
namespace {

class Registry : public testing::Test {
 protected:
  static constexpr std::string_view kTable = "id,a,b,c\n1,yes,yes,no\n2,no,yes,no\n3,no,no,yes\n";

  /// Returns the base of `kTable` in `format`.
  std::string format_base(FileFormat format) {
    std::ostringstream out;
    write_result(out, {format}, find_base(read_data(table_paths_.front())));
    return out.str();
  }

  /// Returns the result of `read_sources` for a pipe that contains `content`.
  static InputSet read_pipe(std::string_view content) {
    std::array<int, 2> descriptors = {};
    EXPECT_EQ(::pipe(descriptors.data()), 0);
    EXPECT_EQ(::write(descriptors[1], content.data(), content.size()), std::ssize(content));
    ::close(descriptors[1]);
    const std::filesystem::path path = "/dev/fd/" + std::to_string(descriptors[0]);
    InputSet inputs = read_sources({&path, 1});
    ::close(descriptors[0]);
    return inputs;
  }

  test::TemporaryDirectory directory_;
  std::vector<std::filesystem::path> table_paths_ = {directory_.write_file("t.csv", kTable)};
};

TEST_F(Registry, IdentifiesBySignatureThenExtensionThenFirstLine) {
  constexpr ContentKind kData = ContentKind::data;
  constexpr ContentKind kKnowledge = ContentKind::knowledge;
  const std::vector<std::tuple<std::string, std::string, FileFormat, ContentKind>> cases = {
      {"a.csv", "c comment\np cnf 1 0\n", FileFormat::dimacs, kKnowledge},
      {"a.tsv", "Premise\tConclusion\n", FileFormat::csv, kKnowledge},
      {"a.csv", "support;conclusion;premise\n", FileFormat::csv, kKnowledge},
      {"a.csv", "id,premise,conclusion\n", FileFormat::table, kData},
      {"a.cxt", "<?xml version=\"1.0\"?><!-- <a> --><ConceptualSystem>", FileFormat::cex, kData},
      {"a.json", R"({ "attributes" : ["}"], "implications" : []})", FileFormat::json, kKnowledge},
      {"a.json", R"({"attributes": ["implications"]})", FileFormat::json, kData},
      {"a.json", R"({"rows": {"implications": 1}})", FileFormat::json, kData},
      {"a.CSV", "B\n1\n", FileFormat::table, kData},
      {"a.rules", "# premise, conclusion\n", FileFormat::rules, kKnowledge},
      {"a.txt", "B\n\n0\n0\n", FileFormat::cxt, kData},
      {"a.txt", "# entail: begin\n", FileFormat::rules, kKnowledge},
      {"a.txt", "(#{a} ⟶ #{b})", FileFormat::conexp_list, kKnowledge},
      {"a.txt", "Rule 1: {a} -> {b}", FileFormat::fcar, kKnowledge},
      {"a.html", "% comment\n@RELATION r\n", FileFormat::arff, kData},
      {"a.dat", "B\n\n0\n0\n", FileFormat::cxt, kData},
      {"a.dat.gz", "1 2\n", FileFormat::fimi, kData},
      {"a.data", "# entail: begin\n", FileFormat::rules, kKnowledge},
      {"a.txt", "[Lattice]\n", FileFormat::slf, kData},
      {"a.txt", "% no @relation\na b\n", FileFormat::automatic, ContentKind::unknown},
      {"a.txt", "a -> b\n", FileFormat::automatic, ContentKind::unknown}};
  for (const auto& [name, content, format, kind] : cases) {
    const Input input = read_input(directory_.write_file(name, content));
    EXPECT_EQ(input.descriptor->format, format) << content;
    EXPECT_EQ(input.get_kind(), kind) << content;
  }
}

TEST_F(Registry, DecodesBeforeIdentifying) {
  std::string utf16 = "\xFF\xFE";
  for (const char byte : format_base(FileFormat::csv)) utf16 += {byte, '\0'};
  const std::filesystem::path path = directory_.write_file("b.csv", utf16);
  EXPECT_EQ(read_sources({&path, 1}).rule_sets.size(), 1U);
}

TEST_F(Registry, ReadsAndIdentifiesAPipeOnce) {
  EXPECT_EQ(read_pipe(kTable).data.context.get_rows().size(), 3U);
  for (const FileFormat format : {FileFormat::rules, FileFormat::json, FileFormat::csv}) {
    EXPECT_EQ(read_pipe(format_base(format)).rule_sets.size(), 1U) << get_format_name(format);
  }
}

TEST_F(Registry, UpdatesABaseWithAnyLineTerminator) {
  const std::string base = format_base(FileFormat::rules);
  const auto read_statements = [&](std::string_view text) {
    const InputSet inputs = read_update(directory_.write_file("b.rules", text), table_paths_);
    return inputs.rule_sets.at(0).get_statements();
  };
  std::string with_carriage_returns = base;
  std::ranges::replace(with_carriage_returns, '\n', '\r');
  EXPECT_EQ(read_statements(with_carriage_returns), read_statements(base));
  EXPECT_EQ(read_statements(base.substr(0, base.size() - 1)), read_statements(base));
  // Without an end marker, a missing terminator may mean that the last line is truncated.
  EXPECT_THAT(test::catch_diagnostic([&] { read_statements("attributes: a\n-> a  # support 1"); }),
              test::HasCode(DiagnosticCode::truncated_input));
}

TEST_F(Registry, RejectsTheWrongKindOfContent) {
  const std::filesystem::path formula = directory_.write_file("m.cnf", "p cnf 2 1\n-1 2 0\n");
  EXPECT_THAT(test::catch_diagnostic([&] { read_data(formula); }),
              test::IsDiagnostic(DiagnosticCode::wrong_content, 0, "DIMACS"));
  const std::filesystem::path context = directory_.write_file("t.cex", "<ConceptualSystem/>");
  EXPECT_THAT(test::catch_diagnostic([&] { read_rules(context); }),
              test::IsDiagnostic(DiagnosticCode::wrong_content, 0, "Concept Explorer"));
}

TEST_F(Registry, AnExplicitDataFormatOverridesTheDetection) {
  const std::filesystem::path path = directory_.write_file("r.csv", "premise,conclusion\na,b\n");
  EXPECT_EQ(read_table(path, {.format = FileFormat::table, .has_header = true}).objects.size(), 1U);
}

TEST_F(Registry, MapsOutputExtensionsToFormats) {
  EXPECT_EQ(find_output_format("a.CSV"), FileFormat::csv);
  EXPECT_EQ(find_output_format("a.ctx"), FileFormat::cxt);
  EXPECT_EQ(find_output_format("a.pptx"), FileFormat::unsupported);
  EXPECT_EQ(find_output_format("a.xlsx"), FileFormat::unsupported);
  EXPECT_EQ(find_output_format("a.dat"), std::nullopt);
  EXPECT_EQ(find_output_format("a.txt"), std::nullopt);
  EXPECT_EQ(find_output_format("a"), std::nullopt);
}

TEST_F(Registry, RejectsUnsupportedFormats) {
  for (const auto& [name, content, format] : std::vector<std::array<std::string, 3>>{
           {"a.parquet", "a,b\n", "Parquet"},
           {"a.csv", "PAR1\x15\xff", "Parquet"},
           {"a.xlsx", "\xD0\xCF\x11\xE0", ".xls"},
           {"a.ods", "PK\x03\x04", "OpenDocument"},
           {"a", "PK\x03\x04", "ZIP"},
           {"a.tar.gz", "a", "tar"},
           {"a.xml", "<?xml version='1.0'?>\n<feature_model name='a'>", "SXFM"},
           {"a.xml", "<?xml version='1.0'?><graphml/>", "XML"},
           {"a.csv", "<!DOCTYPE html>\n<html>", "HTML"},
           {"a.txt", "g:\ta b ;\n", "Colibri"},
           {"a.txt", "@CONVERTED_FROM_TEXT\n1 2 -1 3 -1 -2\n", "SPMF"},
           {"a.txt", "1 2:8:5 3\n", "SPMF"},
           {"a.txt", "%%MatrixMarket matrix\n", "Matrix Market"}}) {
    const std::filesystem::path path = directory_.write_file(name, content);
    const auto is_rejection = test::IsDiagnostic(DiagnosticCode::unsupported_format, 0, format);
    EXPECT_THAT(test::catch_diagnostic([&] { read_rules(path); }), is_rejection) << content;
    EXPECT_THAT(test::catch_diagnostic([&] { read_data(path); }), is_rejection) << content;
  }
  EXPECT_THROW(format_base(FileFormat::svg), std::invalid_argument);
}

}  // namespace
}  // namespace entail
