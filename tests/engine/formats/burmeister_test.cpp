#include "entail/formats/burmeister.hpp"

#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

Context parse_cxt(std::string_view bytes) {
  return parse_burmeister(decode_text("t.cxt", bytes));
}

std::string format_cxt(const Context& context) {
  std::ostringstream out;
  write_burmeister(out, context);
  return out.str();
}

constexpr std::string_view kCanonicalCxt = "B\n\n2\n3\n\n1\nb\na\nb\né\nX.X\n...\n";

TEST(Burmeister, ReadsNamesAndIncidence) {
  Context expected({"a", "b", "é"});
  expected.add_object("1", to_set({0, 2}, 3));
  expected.add_object("b", to_set({}, 3));
  EXPECT_EQ(parse_cxt(kCanonicalCxt), expected);
  EXPECT_EQ(format_cxt(expected), kCanonicalCxt);
}

TEST(Burmeister, AcceptsLayoutVariants) {
  for (const char* variant : {
           "B\n\n2\n3\n\n1\nb\na\nb\né\nx.x\n...",
           "B\nA name\n2\n3\n\n1\nb\na\nb\né\nX.X\n...\n",
           "B\n2024\n2\n3\n1\nb\na\nb\né\nX.X\n...\n",
           "B\n2\n3\n1\nb\na\nb\né\nX.X\n...\n",
           "B\n\n2\n3\n1\nb\na\nb\né\nX.X\n...\n\n\n",
           "\uFEFFB\r\n\r\n2\r\n3\r\n\r\n1\r\nb\r\na\r\nb\r\né\r\nX.X\r\n...\r\n",
           "B\r\r2\r3\r\r1\rb\ra\rb\ré\rX.X\r...\r",
           "\nB \n \n 2\t\n3 \n\n1 \n b\na\nb\u00a0\né\n X.X \n... \n",
           "B\n\n2\n3\n\n1\nb\n\na\nb\né\n\nX.X\n\n...\n",
           "B\n\n2\n3\n\n1\nb\na\nb\né\nX X\n   \n",
           "B\n\n2\n3\n\n1\nb\na\nb\né\n\nX X\n   ",
           "B\n\n2\n3\n\n1\nb\na\nb\né\nX X\n\nSource: a book\n",
           "B\n\n2\n3\n\n1\nb\na\nb\né\nX.X\n...\n\nSource: a book\n.\n",
       }) {
    EXPECT_EQ(parse_cxt(variant), parse_cxt(kCanonicalCxt)) << variant;
  }
}

TEST(Burmeister, LeadingSpacesAreCellsInBlankNotation) {
  EXPECT_EQ(parse_cxt("B\n\n3\n3\n\ng\nh\ni\na\nb\nc\n  X\n\nX\n"),
            parse_cxt("B\n\n3\n3\n\ng\nh\ni\na\nb\nc\n..X\n...\nX..\n"));
}

TEST(Burmeister, AcceptsEmptyAndDuplicateObjectNames) {
  EXPECT_THAT(parse_cxt("B\n\n3\n1\n\n\ng\ng\na\nX\n.\nX\n").get_objects(),
              testing::ElementsAre("", "g", "g"));
}

TEST(Burmeister, InvalidInputReportsCodeLineAndValue) {
  using enum DiagnosticCode;
  for (const auto& [text, code, line, value] :
       std::vector<std::tuple<std::string, DiagnosticCode, std::size_t, std::string>>{
           {"", empty_input, 1, "t.cxt"},
           {"a,b\n1,0\n", syntax_error, 1, "'a,b'"},
           {"B\n\n2\n", truncated_input, 3, "attribute count"},
           {"B\n\n-1\n1\n", syntax_error, 3, "'-1'"},
           {"B\n\n1\nmany\n", syntax_error, 4, "'many'"},
           {"B\n\n2000000000\n2000000000\n\ng\n", limit_exceeded, 3, "objects"},
           {"B\n\n2\n1\n\ng\nh\na\nX\n", truncated_input, 9, "1 line"},
           {"B\n\n1\n2\n\ng\na\nb\nX", row_length_mismatch, 9, "1 cell"},
           {"B\n\n1\n2\n\ng\na\nb\nX?\n", missing_value, 9, "cell 2"},
           {"B\n\n1\n2\n\ng\na\nb\n10\n", syntax_error, 9, "'10'"},
           {"B\n\n1\n2\n\ng\na\na\nXX\n", duplicate_name, 8, "line 7"},
           {"B\n\n1\n1\n\ng\na\nX\nX\n", syntax_error, 9, "1 object and 1 attribute"},
           {"B\n\n1\n2\n\ng\na\nb\n X\nX \n", syntax_error, 10, "1 object"},
           {"B\n\n1\n1\n\ng\na\nX\nremark\nB\n", syntax_error, 10, "1 object"},
           {"B\n\n1\n3\n\ng\na\nb\nc\n X", row_length_mismatch, 10, "1 cell"},
           {"B\n\n1\n1\n\ng\ncaf\xe9\nX\n", invalid_encoding, 7, "UTF-8"},
       }) {
    EXPECT_THAT(test::catch_diagnostic([&] { parse_cxt(text); }),
                test::IsDiagnostic(code, line, value))
        << text;
  }
}

TEST(Burmeister, RoundTripsContextsOfAnyShape) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    const Context context = test::Random(seed).generate_context(seed < 200 ? seed % 4 : seed - 200);
    ASSERT_EQ(parse_cxt(format_cxt(context)), context) << "seed " << seed;
  }
}

TEST(Burmeister, RejectsTruncatedFiles) {
  for (std::size_t length = 0; length + 1 < kCanonicalCxt.size(); ++length) {
    EXPECT_THROW(parse_cxt(kCanonicalCxt.substr(0, length)), FileError) << length;
  }
}

TEST(Burmeister, RejectsUnrepresentableNames) {
  for (const char* name : {"two\nlines", " padded", ""}) {
    EXPECT_THAT(test::catch_diagnostic([&] { format_cxt(Context({name})); }),
                test::IsDiagnostic(DiagnosticCode::not_representable, 0, name));
  }
}

TEST(Burmeister, RoundTripsAConstraintContext) {
  const KnowledgeBase knowledge =
      test::make_knowledge("x -> y\nallowed {over 2, over 5}: {}, {over 2}\n");
  const auto& constraint = std::get<ConstraintContext>(knowledge.get_statements().back());
  test::TemporaryDirectory directory;
  const RuleFile file = read_rules(directory.write_file(
      "scale.CXT", format_cxt(to_context(constraint, knowledge.get_attributes()))));
  EXPECT_THAT(file.knowledge.translate_statements(knowledge.get_attributes()),
              testing::ElementsAre(constraint));
}

TEST(Burmeister, KeepsUnknownCellsInAPartialContext) {
  const std::string text = "B\n\n2\n9\n\nx\ny\n1\n2\n3\n4\n5\n6\n7\n8\n9\nX?......?\n????????X\n";
  const PartialContext context = parse_partial_burmeister({"some.cxt", text});
  EXPECT_EQ(get_set_bits(context.examples.at(0).has), (Attributes{0}));
  EXPECT_EQ(get_set_bits(context.examples.at(0).get_unknown_attributes()), (Attributes{1, 8}));
  EXPECT_TRUE(context.examples.at(1).lacks.none());
  std::ostringstream out;
  write_burmeister(out, context);
  EXPECT_EQ(out.str(), text);

  const auto catch_row_error = [](const std::string& row) {
    return test::catch_diagnostic(
        [&] { parse_partial_burmeister({"some.cxt", "B\n\n1\n2\n\nx\na\nb\n" + row}); });
  };
  EXPECT_THAT(catch_row_error("?"),
              test::IsDiagnostic(DiagnosticCode::row_length_mismatch, 9, "1 cell"));
  EXPECT_THAT(catch_row_error("?-"), test::IsDiagnostic(DiagnosticCode::syntax_error, 9, "'?-'"));
}

}  // namespace
}  // namespace entail
