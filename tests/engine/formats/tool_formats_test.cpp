// The formats of Weka, Galicia and Concept Explorer, as those tools read them.

#include "engine/formats/data_fixture.hpp"
#include "formats/data_readers.hpp"

namespace entail {
namespace {

using testing::ElementsAre;
using ToolFormats = test::DataFileTest;

/// Returns the cells of a one-column ARFF table of `type`.
std::vector<std::string> parse_arff_cells(const std::string& type, const std::string& rows) {
  const RawTable table =
      parse_arff({"t", "@relation r\n@attribute a " + type + "\n@data\n" + rows});
  std::vector<std::string> cells;
  cells.reserve(table.line_numbers.size());
  for (std::size_t row = 0; row < table.line_numbers.size(); ++row) {
    cells.emplace_back(table.columns.front().get_text(row));
  }
  return cells;
}

TEST_F(ToolFormats, ArffSeparatorsAreRunsOfCommasAndWhitespace) {
  const std::string header = "@relation r\n@attribute a{u v}\n@attribute b {p,,'q r',}\n@data\n";
  for (const char* row :
       {"v 'q r'", "v,\t\"q r\",", ",v,,'q r'%c", "{0 v 1 'q r',}", "v,'q r',{2}"}) {
    EXPECT_EQ(format_content("t.arff", header + row), "1: a=v b=q r") << row;
  }
  using enum DiagnosticCode;
  expect_errors("t.arff", {{header + "v,p {x}", syntax_error, 5},
                           {header + "{0 v", syntax_error, 5},
                           {header + "V,p", invalid_value, 5, "'V'"},
                           {"@relation r\n@attribute a relational\n", unsupported_construct, 2}});
}

TEST_F(ToolFormats, ArffValuesFollowTheirDeclaredType) {
  EXPECT_THAT(parse_arff_cells("real[0,9]", "007\n+7.0\n-08\n.5e1f\nNaN\n?"),
              ElementsAre("7", "7", "-8", "5", "", ""));
  EXPECT_THAT(parse_arff_cells("string", "007\n'?'"), ElementsAre("007", "?"));
  EXPECT_THAT(parse_arff_cells("{}", "?\n{}"), ElementsAre("", ""));
  EXPECT_THAT(parse_arff_cells("date", "2024-02-01T09:05:00"), ElementsAre("2024-02-01 09:05:00"));
  EXPECT_THAT(parse_arff_cells("date d/M/yyyy", "1/2/2024"), ElementsAre("2024-02-01"));
  EXPECT_THAT(parse_arff_cells("date yyyyMMdd", "20240201"), ElementsAre("2024-02-01"));
  EXPECT_THAT(parse_arff_cells("date MMM", "May"), ElementsAre("May"));
}

TEST_F(ToolFormats, SlfIsReadAndValidated) {
  const std::string names = "[Lattice]\n2\n2\n[Objects]\nold oak\nelm\n[Attributes]\np\nq\n";
  const std::string header = names + "[relation]\n";
  EXPECT_EQ(format_content("t", header + "0 1 \n\n1\t1"), "old oak: q | elm: p q");
  using enum DiagnosticCode;
  expect_errors("t.slf", {{header + "0 1\n", truncated_input, 11},
                          {header + "0 1\n1\n", row_length_mismatch, 12, "1 cell"},
                          {header + "0 2\n", syntax_error, 11, "'2'"},
                          {header + "0 1\n1 1\n1 0\n", syntax_error, 13, "'1 0'"},
                          {names + "r\n", syntax_error, 10, "'r'"},
                          {"[Lattice]\n0\n2\n[Objects]\n[Attributes]\np\np\n", duplicate_name, 7},
                          {"[Lattice]\n2000000000\n1\n", limit_exceeded, 3}});
}

TEST_F(ToolFormats, CexNameJoinsTextAndCdata) {
  EXPECT_EQ(read_content("t.cex",
                         "<ConceptualSystem><Contexts><Context><Attributes><Attribute><Name>a"
                         "<![CDATA[<]]> <![CDATA[&]]>b</Name></Attribute></Attributes></Context>"
                         "</Contexts></ConceptualSystem>")
                .context,
            Context({"a< &b"}));
}

}  // namespace
}  // namespace entail
