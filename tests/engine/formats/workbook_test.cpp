#include <fmt/core.h>

#include "engine/formats/data_fixture.hpp"
#include "formats/xlsx/number_format.hpp"
#include "support/archives.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

using test::make_workbook_parts;
using test::make_zip;
using Workbooks = test::DataFileTest;

/// Returns the `<row>` elements of the comma-separated `text`, with inline strings.
std::string format_sheet_rows(std::string_view text) {
  std::string xml;
  for (const Line& line : split_lines(text)) {
    xml += "<row>";
    for (const std::string_view cell : split_fields(line.text, ",")) {
      xml += fmt::format("<c t='inlineStr'><is><t>{}</t></is></c>", cell);
    }
    xml += "</row>";
  }
  return xml;
}

std::string make_workbook(const std::string& rows) {
  return make_zip(make_workbook_parts({rows}));
}

TEST_F(Workbooks, EqualTheirCsv) {
  const std::string strings =
      "<si><t>Visits</t></si><si><t>id</t></si><si><t>day</t></si><si><t>paid</t></si>"
      "<si><r><t>a</t></r><r><t> </t></r><r><t>&amp;_x00E9_</t></r><rPh><t>x</t></rPh></si>";
  const std::string styles =
      "<numFmts><numFmt numFmtId='164' formatCode='dd/mm/yy'/></numFmts>"
      "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs>";
  const std::string rows =
      "<row r='1'><c r='A1' t='s'><v>0</v></c></row>"
      "<row r='3'><c t='s'><v>1</v></c><c t='s'><v>2</v></c><c t='s'><v>4</v></c>"
      "<c t='s'><v>3</v></c><c r='Z3' s='1'/></row>"
      "<row r='4'><c><v>1</v></c><c s='1'><v>45322</v></c><c><v>0.30000000000000004</v></c>"
      "<c t='b'><v>1</v></c></row>"
      "<row r='5'><c><v>2</v></c><c s='2'><v>45323</v></c><c r='D5' t='b'><v>0</v></c></row>"
      "<row r='6'><c t='str'><f>A5+1</f><v>3</v></c><c t='d'><v>2024-01-31</v></c>"
      "<c><f>0.3</f><v>0.3</v></c><c t='e'><v>#N/A</v></c></row>";
  const Data expected =
      read_content("t.csv",
                   "Visits,,,\n,,,\nid,day,a &é,paid\n1,2024-01-31,0.3,TRUE\n2,2024-02-01,,FALSE\n"
                   "3,2024-01-31,0.3,#N/A\n");
  ASSERT_EQ(expected.context.get_rows().size(), 3U);
  test::ZipEntries parts = make_workbook_parts({rows}, strings, styles);
  EXPECT_EQ(read_content("t.xlsx", make_zip(parts)).context, expected.context);
  EXPECT_EQ(read_content("t", make_zip(parts)).serialized_scales, expected.serialized_scales);
  EXPECT_THAT(read_table(directory_.get_path() / "t").line_numbers, testing::ElementsAre(4, 5, 6));

  // The Open XML SDK writes a namespace prefix.
  for (auto& [name, xml] : parts) {
    for (std::size_t offset = 0; (offset = xml.find('<', offset)) != std::string::npos; ++offset) {
      xml.insert(offset + (xml[offset + 1] == '/' ? 2 : 1), "x:");
    }
  }
  EXPECT_EQ(read_content("t.xlsx", make_zip(parts)).context, expected.context);
}

TEST_F(Workbooks, HaveAllReadingsOfCsv) {
  std::string long_text = "order,item\n";
  for (int row = 0; row < 2000; ++row) long_text += fmt::format("{},item {}\n", row / 3, row % 7);
  for (const auto& [text, options] : std::vector<std::pair<std::string, TableOptions>>{
           {"a,b,c\nb,a,\nc,,\n", {}},
           {"a,b\nc,d\n", {FileFormat::baskets}},
           {"a,b\nX,X\n,\nX,\n", {}},
           {",order,item\n,1,a\n,1,b\n", {}},
           {"u,v,w\n1,a,b\n1,a,c\n", {.object_column = "u", .item_column = "w"}},
           {"x,y\n,1\n2,0\n", {.format = FileFormat::cross, .skipped_line_count = 1}},
           {long_text, {}}}) {
    EXPECT_EQ(format_content("t.xlsx", make_workbook(format_sheet_rows(text)), options),
              format_content("t.csv", text, options));
  }
}

TEST_F(Workbooks, DecimalCommasInTextDoNotChangeStoredNumbers) {
  const auto read_cell = [&](const std::string& number, const char* column) {
    const std::string rows = format_sheet_rows("a,b\n") + "<row><c><v>" + number +
                             "</v></c><c t='str'><v>2,5</v></c></row>";
    const Table table = read_table(directory_.write_file("t.xlsx", make_workbook(rows)));
    return table.get_column(column).get_text(0);
  };
  EXPECT_EQ(read_cell("1.5", "b"), "2.5");
  EXPECT_EQ(read_cell("1.234", "a"), "1.234");
}

TEST_F(Workbooks, SelectASheetOnlyIfItIsTheOnlyOneWithData) {
  const std::string first = format_sheet_rows("order,item\n1,a\n");
  const std::string second = format_sheet_rows("order,item\n2,b\n");
  test::ZipEntries parts = make_workbook_parts({"<row><c s='1'/></row>", first, second});
  EXPECT_EQ(format_content("t.xlsx", make_zip(parts), {.sheet = "S3"}), "2: b");
  EXPECT_EQ(format_content("t.xlsx", make_zip(parts), {.sheet = "2"}), "1: a");
  const std::string notes = format_sheet_rows("Read me\nPrices are net\n");
  const std::string annotated = make_zip(make_workbook_parts({notes, first}));
  EXPECT_EQ(format_content("t.xlsx", annotated), "1: a");
  EXPECT_THAT(read_content("t.xlsx", annotated).diagnostics,
              testing::Contains(test::IsDiagnostic(DiagnosticCode::ignored_data, 0, "S1")));
  using enum DiagnosticCode;
  expect_errors("t.xlsx",
                {{make_zip(make_workbook_parts({notes, notes})), ambiguous_table, 0, "S1, S2"},
                 {make_zip(parts), ambiguous_table, 0, "S2, S3"},
                 {make_zip(parts), unknown_name, 0, "\"4\"", {.sheet = "4"}},
                 {make_zip(parts), empty_input, 0, "", {.sheet = "1"}}});
  std::string& workbook = parts["xl/workbook.xml"];
  workbook.insert(workbook.find("name='S2'"), "state='hidden' ");
  EXPECT_EQ(format_content("t.xlsx", make_zip(parts)), "2: b");
}

TEST_F(Workbooks, InvalidInputReportsCodeLineAndValue) {
  using enum DiagnosticCode;
  const std::string valid = make_workbook(format_sheet_rows("a\nb\n"));
  std::string damaged = valid;
  damaged[damaged.find("xl/S1.xml") + 20] ^= 1;
  std::string wide_rows = "<row><c r='XFD1'><v>1</v></c></row>";
  for (int row = 0; row < 2000; ++row) wide_rows += "<row><c><v>1</v></c></row>";
  expect_errors(
      "t.xlsx",
      {{make_workbook("<row r='7'><c r='AB7'><f>1</f><v/></c></row>"), missing_value, 7, "AB7"},
       {make_workbook("<row><c t='s'><v>9</v></c></row>"), corrupt_file, 1, "'9'"},
       {make_workbook("<row><c><v>z</v></c></row>"), corrupt_file, 1, "'z'"},
       {make_workbook("<row r='2'><c><v>1</v></c></row><row r='2'/>"), corrupt_file, 0, "row 2"},
       {make_workbook("<row><c r='B1'><v>1</v></c><c r='A1'/></row>"), corrupt_file, 0, "column 1"},
       {make_workbook("<row><c><v>1</v></row>"), corrupt_file, 0, "S1.xml"},
       {make_workbook(wide_rows), limit_exceeded},
       {make_workbook(""), empty_input},
       {make_zip({{"a.csv", "a"}}), corrupt_file, 0, ".rels"},
       {damaged, corrupt_file, 0, "S1.xml"},
       {valid.substr(0, valid.size() - 30), corrupt_file, 0, "ZIP"},
       {valid, conflicting_options, 0, "ARFF", {FileFormat::arff}},
       {"a,b\n", wrong_content, 0, "data_format=table"}});
}

TEST_F(Workbooks, RejectADeclaredSizeOverTheExpansionLimit) {
  std::string bytes = make_workbook(format_sheet_rows("a\nb\n"));
  // In a directory entry, the most significant byte of the size is 19 bytes before the name.
  bytes[bytes.rfind("xl/S1.xml") - 19] = 0x7F;
  expect_errors("t.xlsx", {{bytes, DiagnosticCode::limit_exceeded}});
}

TEST(NumberFormats, ConvertStoredNumbersToCellText) {
  for (const auto& [code, value, expected] : std::vector<std::array<const char*, 3>>{
           {"General", "1.5E-3", "0.0015"},
           {"0.0", "1.26", "1.26"},
           {"0 \"days\"", "3", "3"},
           {"[Red]#,##0\\ \\m;d", "3", "3"},
           {"00000", "501", "00501"},
           {"0%", "0.07", "7%"},
           {"[$-409]mmm yy", "45322.75", "2024-01-31"},
           {"yyyy-mm-dd h:mm", "45322.75", "2024-01-31 18:00:00"},
           {"yyyy-mm-dd h:mm", "45322.9999999999", "2024-02-01"},
           {"m/d/yy", "59", "1900-02-28"},
           {"m/d/yy", "61", "1900-03-01"},
           {"[h]:mm", "1.5", "36:00:00"}}) {
    EXPECT_EQ(format_cell_number(value, parse_number_format(code), false, '.'), expected) << code;
  }
  EXPECT_EQ(format_cell_number("0", get_builtin_number_format(14), true, '.'), "1904-01-01");
  EXPECT_EQ(format_cell_number("1.5", get_builtin_number_format(2), false, ','), "1,5");
}

}  // namespace
}  // namespace entail
