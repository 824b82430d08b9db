// A guess leaves out, merges or retypes data only on decisive evidence.

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/scale_file.hpp"
#include "support/dates.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using enum DiagnosticCode;
using test::IsDiagnostic;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class TableInference : public testing::Test {
 protected:
  struct Case {
    std::string text;
    std::string expected;
    std::string scales = {};
  };

  struct ErrorCase {
    std::string text;
    DiagnosticCode code;
    std::size_t line;
    std::string value;
    std::string scales = {};
  };

  Data read_text_data(const std::string& text, const std::string& scales = {},
                      DataOptions options = {}) {
    options.table.format = FileFormat::table;
    parse_scales({"scales", scales}, options);
    return read_data(directory_.write_file("t.csv", text), options);
  }

  /// Reads `batch` with the scales that were saved for `first`.
  Data read_batch(const std::string& first, const std::string& batch, bool is_update) {
    const Text saved{"saved", read_text_data(first).serialized_scales};
    return read_text_data(
        batch, {}, is_update ? extend_saved_scales(saved, {}) : enforce_saved_scales(saved, {}));
  }

  /// Returns the attributes of each object, with `|` between objects.
  static std::string format_intents(const Data& data) {
    std::vector<std::string> rows;
    for (const AttributeSet& row : data.context.get_rows()) {
      std::vector<std::string> names;
      for (const Attribute attribute : get_set_bits(row)) {
        names.push_back(data.context.get_attributes().get_name(attribute));
      }
      rows.push_back(fmt::to_string(fmt::join(names, " ")));
    }
    return fmt::to_string(fmt::join(rows, "|"));
  }

  /// Also checks that the saved scales and the scale file reproduce the context.
  void expect_intents(const std::vector<Case>& cases) {
    for (const auto& [text, expected, scales] : cases) {
      const Data data = read_text_data(text, scales);
      EXPECT_EQ(format_intents(data), expected) << text;
      const Data saved =
          read_text_data(text, {}, enforce_saved_scales({"saved", data.serialized_scales}, {}));
      EXPECT_EQ(saved.context, data.context) << data.serialized_scales;
      EXPECT_EQ(saved.serialized_scales, data.serialized_scales);
      EXPECT_THAT(saved.scale_violations, testing::IsEmpty()) << text;
      EXPECT_EQ(read_text_data(text, format_scale_file(data.scaling.value())).context,
                data.context);
    }
  }

  void expect_errors(const std::vector<ErrorCase>& cases) {
    for (const auto& [text, code, line, value, scales] : cases) {
      EXPECT_THAT(test::catch_diagnostic([&] { read_text_data(text, scales); }),
                  IsDiagnostic(code, line, value))
          << text;
    }
  }

  test::TemporaryDirectory directory_;
};

TEST_F(TableInference, SkipsRowsOnlyOnDecisiveEvidence) {
  expect_intents({
      {"a,b\nmany,none\n2,3\n2,3\n", "a=many b=none|a=2 b=3|a=2 b=3"},
      {"a,b\nK,A\n2,3\n2,3\n", "a=K b=A|a=2 b=3|a=2 b=3"},
      {"a,b\nkg/m^2,µs\n2,3\n2,3\n", "a=2 b=3|a=2 b=3"},
      {"id,a\n-,$\n1,3\n2,3\n", "a=3|a=3"},
      {"a,b\nstone,hands\n2,3\n2,3\n", "a=2 b=3|a=2 b=3", "* = skip: units"},
      {"name,a\nu,2\nv,3\ntotal,5\n", "a=2|a=3|a=5"},
      {"name,a,b\nu,2,4\nv,3,4\ntotal,5,9\n", "a=2 b=4|a=3 b=4|a=5 b=9"},
      {"name,a,b\nu,2,4\nv,3,4\ntotal,5,8\n", "a=2 b=4|a=3 b=4"},
      {"name,a\nu,2\nv,3\nTotal,6\n", "a=2|a=3", "* = skip: totals"},
      {"rare,,\nred,3,4\nred,3,4\nred,3,4\n",
       "column 1=rare|column 1=red column 2=3 column 3=4|column 1=red column 2=3 column 3=4|"
       "column 1=red column 2=3 column 3=4"},
      {"p,q\nx,x\n,\nx,\n,\n", "p q||p|"},
      {",a\nu,5\nu,5\nu,5\n", "column 1=u a=5|column 1=u a=5|column 1=u a=5"},
      {"p,q\nyes,no\n,\nno,yes\n", "p|q"},
  });
}

TEST_F(TableInference, DetectsHeadersOfNumbers) {
  expect_intents({
      {"kind,7,8\nu,1,0\nv,0,1\n", "7|8"},
      {"land,2023,2024\nu,5,6\nv,5,7\n", "2023=5 2024=6|2023=5 2024=7"},
      {"land,2023,2024,zone\nu,5,6,p\nv,5,7,p\n", "2023=5 2024=6 zone=p|2023=5 2024=7 zone=p"},
      {"name,2024-05-01,2024-05-02\nu,1,0\nv,0,1\n", "2024-05-01|2024-05-02"},
      {"name,7,8\nu,red,blue\nv,red,red\n", "7=red 8=blue|7=red 8=red"},
      {"u,1,0\nv,0,1\nw,1,1\n", "column 2|column 3|column 2 column 3"},
      {"2024-05-01,red\n2024-05-02,blue\n",
       "column 1<=2024-05-01 column 2=red|column 1>2024-05-01 column 2=blue"},
  });
}

TEST_F(TableInference, DistinguishesIdentifiersCodesAndQuantities) {
  const auto get_first_attribute = [&](const std::string& header, int period) {
    std::string text = header + ",kind\n";
    for (int row = 0; row < 36; ++row) text += fmt::format("{},u\n", 1 + (row % period));
    return read_text_data(text).context.get_attributes().get_name(0);
  };
  for (const std::string header : {"OrderNo", "customer_id", "ORDERID", "Invoice Number", "zip"}) {
    EXPECT_EQ(get_first_attribute(header, 36), "kind=u") << header;
    EXPECT_EQ(get_first_attribute(header, 12), header + "=1");
  }
  expect_intents({{"NO;kind\n0,5;u\n1,5;u\n", "NO=0.5 kind=u|NO=1.5 kind=u"}});
  EXPECT_EQ(get_first_attribute("patient", 36), "kind=u");
  for (const std::string header : {"day", "COVID", "lines of code", "atomic number"}) {
    EXPECT_EQ(get_first_attribute(header, 36), header + "<=12");
  }
}

TEST_F(TableInference, KeepsColumnsWithRecurringValues) {
  std::string text = "id,town,remark\n";
  for (int row = 0; row < 900; ++row) text += fmt::format("{},t{},r{}\n", row, row % 300, row);
  const Data data = read_text_data(text);
  EXPECT_EQ(data.context.get_attributes().size(), 300U);
  EXPECT_THAT(data.scaling.value().get_layout().ignored_columns, ElementsAre("remark"));
}

TEST_F(TableInference, MarkerAmongSimilarWordsIsAValue) {
  expect_intents({
      {"id,v\n1,EMEA\n2,NA\n", "v=EMEA|v=NA"},
      {"id,v\n1,positive\n2,null\n", "v=positive|v=null"},
      {"id,v,w\n1,DE,NA\n2,NA,4\n", "v=DE|v=NA w=4"},
      {"id,v,w\n1,green,null\n2,null,4\n", "v=green|w=4"},
      {"id,v\n1,red\n2,NA\n", "v=red|"},
      {"id,v\n1,M\n2,NA\n", "v=M|"},
      {"id,v\n1,YES\n2,NA\n", "v|"},
      {"id,v\n1,EU\n2,NA\n", "v=EU|", "* = missing: NA"},
  });
  EXPECT_EQ(format_intents(read_batch("id,v\n1,EU\n2,NA\n", "id,v\n3,NA\n", false)), "v=NA");
}

TEST_F(TableInference, KeepsVersionNumbersDistinct) {
  expect_intents({
      {"id,v\n1,2.1\n2,2.10\n3,3\n", "v=2.1|v=2.10|v=3"},
      {"id,v\n1,2.9\n2,2.10\n", "v=2.9|v=2.10"},
      {"id,release\n1,2.10\n2,2.11\n", "release=2.10|release=2.11"},
      {"id,v\n1,2.10\n2,2.9\n3,2.1\n", "v>=2.9 v>=2.10|v>=2.9|", "v = ordinal"},
      {"id,v\n1,2.1\n2,2.10\n", "v=2.1|v=2.1", "v = nominal numbers"},
      {"id,v\n1,2.50\n2,2.10\n", "v=2.5|v=2.1"},
      {"id,v\n1,2.0\n2,2\n", "v=2|v=2"},
      {"id,v\n1,1E2\n2,100\n", "v=1E2|v=100"},
  });
}

TEST_F(TableInference, ReadsDatesInCommonNotations) {
  for (const std::string cells :
       {"2024-01-31\n2024-02-01", "2024/1/31\n2024/2/1", "31.01.2024\n1.2.2024",
        "31/01/2024\n01/02/2024", "1/31/2024\n2/1/2024", "31-Jan-2024\n1 February 2024",
        "\"Jan 31, 2024\"\n\"Feb 1, 2024\"", "2024-01-31T23:59:59Z\n2024-02-01 0:00"}) {
    expect_intents({{"day\n" + cells, "day<=2024-01-31|day>2024-01-31"},
                    {"day\n" + cells, "|day>=2024-02-01", "day = ordinal"},
                    {"day\n" + cells, "day>2024-01-30|day>2024-01-30", "day = cuts: 2024-01-30"}});
  }
  expect_intents({
      {"day\n2024-01-01\n2024-01-10\n", "day<=2024-01-05|day>2024-01-05", "day = width: 2"},
      {"day\n01/02/2024\n", "day=01/02/2024", "day = nominal"},
      {"day\n01/02/2024\n", "day<=2024-01-02", "* = dates: mdy"},
      {"a,b\n01/02/2024,13/02/2024\n", "a<=2024-02-01 b<=2024-02-13"},
  });
  EXPECT_EQ(format_intents(read_batch("day\n1/31/2024\n2/1/2024\n", "day\n1/2/2024\n", false)),
            "day<=2024-01-31");
  expect_errors({
      {"day\n03/03/2024\n04/05/2024\n", ambiguous_table, 3, "2024-05-04 or 2024-04-05"},
      {"day\n04/05/2024\n", ambiguous_table, 2, "date_order=mdy", "day = cuts: 2024-01-01"},
      {"day\n2023-02-28\n2023-02-29\n", invalid_value, 3, "'2023-02-29'"},
      {"day\n2024-01-01\n", invalid_value, 2, "'2024-01-01'", "day = cuts: 5"},
      {"day\n5\n", invalid_value, 2, "'5'", "day = cuts: 2024-01-01"},
      {"day\n5\n", invalid_scale, 0, "2024-01-01", "day = cuts: 2024-01-01, 30000"},
  });
}

TEST(Dates, IsoTextRoundTripsInAscendingOrder) {
  EXPECT_EQ(parse_iso_date("1970-01-02"), 1);
  EXPECT_EQ(parse_iso_date("1900-02-29"), std::nullopt);
  for (int day = -30000; day < 30000; day += 97) {
    ASSERT_EQ(parse_iso_date(format_iso_date(day)), day);
    ASSERT_LT(format_iso_date(day), format_iso_date(day + 1));
  }
}

TEST_F(TableInference, DetectsSets) {
  expect_intents({
      {"id,v\n1,a|b\n2,b\n3,\n", "v=a v=b|v=b|"},
      {"id,v\n1,\"b, a\"\n2,\"a, b\"\n", "v=a v=b|v=a v=b"},
      {"id,v\n1,\"{a, c}\"\n2,{}\n", "v=a v=c|"},
      {"id,v\n1,\"['a', 'b']\"\n2,['b']\n", "v=a v=b|v=b"},
      {"id,v\n1,\"Lyon, FR\"\n2,\"Nice, FR\"\n", "v=Lyon, FR|v=Nice, FR"},
      {"id,v\n1,\"[1, 2]\"\n2,\"[2, 3]\"\n", "v=[1, 2]|v=[2, 3]"},
      {"id,v\n1,a;b\n2,b\n", "v=a;b|v=b", "v = nominal"},
      {"id,v\n1,\"1,2\"\n2,3\n", "v=1 v=2|v=3", "v = set"},
      {"id,v\n1,a b\n2,c\n", "v=a v=b|v=c", "v = set by space"},
      {"id,v\n1,a;b\n2,c\n", "v=a|", "v = set with others: a"},
  });
  expect_errors({{"id,v\n1,a\n2,a;b\n", scale_mismatch, 3, "'b'", "v = set: a"}});
  const std::string first = "id,v\n1,a;c\n2,c\n";
  EXPECT_EQ(format_intents(read_batch(first, "id,v\n3,c;b\n", true)), "v=b v=c");
  const Data checked = read_batch(first, "id,v\n3,c;b\n4,a\n", false);
  EXPECT_EQ(format_intents(checked), "v=c|v=a");
  EXPECT_THAT(checked.unlisted_objects, ElementsAre(ObjectSet(2, 0b01)));
}

TEST_F(TableInference, SetScaleEqualsTheItemsOfEachCell) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    test::Random random(seed);
    std::string text = "id,v\n0,a\n";
    std::string expected = "v=a";
    for (int row = 1; row < 10; ++row) {
      std::vector<std::string> items;
      std::set<std::string> names;
      for (std::size_t count = random.generate_integer(4); count-- > 0;) {
        items.emplace_back(1, static_cast<char>('a' + random.generate_integer(5)));
        names.insert("v=" + items.back());
      }
      text += fmt::format("{},{}\n", row, fmt::join(items, " ; "));
      expected += fmt::format("|{}", fmt::join(names, " "));
    }
    expect_intents({{text, expected, "v = set"}});
  }
}

TEST_F(TableInference, SavedScalesDetermineTheSkippedRows) {
  const std::string rows = "u,2,4\nv,3,4\n";
  const std::string batch = "name,a,b\n,kg,cm\n" + rows + "Total,5,8\n";
  EXPECT_THAT(read_batch("name,a,b\n" + rows, batch, false).context.get_objects(),
              ElementsAre("", "u", "v", "Total"));
  EXPECT_THAT(
      read_batch(batch, "name,a,b\n,kg,cm\nw,2,4\nTotal,2,4\n", false).context.get_objects(),
      ElementsAre("w"));
  EXPECT_THAT(read_batch(batch, "name,a,b\n" + rows, true).serialized_scales,
              HasSubstr("skip: units, totals"));
  // Version 0.3.0 did not record them.
  const Text unversioned{"saved", "name = names; a = cuts: 2; b = cuts: 4"};
  EXPECT_THAT(
      read_text_data(batch, {}, enforce_saved_scales(unversioned, {})).context.get_objects(),
      ElementsAre("u", "v"));
}

TEST_F(TableInference, UpdateRejectsMissingCellsUnderYesNo) {
  for (const std::string batch : {"3,yes,\n", "3,yes,?\n", "3,yes,\n4,no,yes\n"}) {
    EXPECT_THAT(test::catch_diagnostic(
                    [&] { read_batch("id,a,b\n1,yes,no\n2,no,yes\n", "id,a,b\n" + batch, true); }),
                IsDiagnostic(missing_value, 2, "\"b\""));
  }
  EXPECT_EQ(format_intents(read_batch("id,a,b\n1,red,x\n2,red,\n", "id,a,b\n3,red,\n", true)),
            "a=red");
  EXPECT_EQ(format_intents(read_batch("id,b\n1,yes\n2,no\n3,\n", "id,b\n4,\n5,yes\n", true)), "|b");
}

TEST_F(TableInference, LegacyInferenceReproducesTheEarlierReading) {
  const std::string text =
      "dose,zip,v,w,day\n1,11,3.1,EU,2024-01-01\n2,12,3.10,NA,2024-01-01\n"
      "3,13,3.1,a;b,2024-01-01\n4,14,3.1,b,2024-01-01\n";
  EXPECT_THAT(read_text_data(text, {}, {{.uses_legacy_inference = true}})
                  .context.get_attributes()
                  .get_names(),
              ElementsAre("zip<=11", "11<zip<=13", "zip>13", "v=3.1", "w=EU", "w=a;b", "w=b",
                          "day=2024-01-01"));
}

TEST_F(TableInference, TableWithoutAttributesIsAnError) {
  expect_errors({{"name\nu\nv\n", empty_input, 0, "\"name\""},
                 {"id,v\n1,4\n", empty_input, 0, ": v", "v = ignore"}});
}

TEST_F(TableInference, ReportsEvidenceOnRequest) {
  const std::string text = "id,mass\n1,4.5\n2,7\n";
  const auto evidence = IsDiagnostic(inferred_type, 0, "4.5 to 7");
  EXPECT_THAT(read_text_data(text).diagnostics, Not(Contains(evidence)));
  EXPECT_THAT(read_text_data(text, {}, {{.reports_evidence = true}, {.reports_evidence = true}})
                  .diagnostics,
              testing::IsSupersetOf({evidence, IsDiagnostic(inferred_scale, 0, "\"mass\"")}));
}

TEST_F(TableInference, RejectsOptionsThatDoNotApplyToTheFormat) {
  const auto context = directory_.write_file("c.cxt", "B\n\n1\n1\n\nu\np\nX\n");
  const auto table = directory_.write_file("t.csv", "name,p\nv,1\nw,0\n");
  const auto arff = directory_.write_file("t.arff", "@relation r\n@attribute p real\n@data\n4\n");
  for (const auto& [path, options, name] :
       std::vector<std::tuple<std::filesystem::path, DataOptions, std::string>>{
           {context, {{.separator = ';'}}, "separator"},
           {context, {{.missing_markers = {"-"}}}, "missing"},
           {context, {.scales = {.bin_count = 4}}, "bins"},
           {arff, {{.has_header = false}}, "no_header"},
           {arff, {{.decimal_mark = ','}}, "decimal"},
           {arff, {{.skipped_line_count = 1}}, "skip"},
           {table, {{.sheet = "2"}}, "sheet"},
       }) {
    EXPECT_THAT(test::catch_diagnostic([&] { read_data(path, options); }),
                IsDiagnostic(conflicting_options, 0, name));
  }
  EXPECT_THAT(
      read_data_files(std::vector{table, context}, {{.separator = ','}}).context.get_objects(),
      ElementsAre("v", "w", "u"));
}

TEST_F(TableInference, DeclaredValuesKeepTheirLetterCase) {
  const Table table = read_table(
      directory_.write_file("t.arff", "@relation r\n@attribute v {y,Y,n}\n@data\ny\nY\nn\n"));
  EXPECT_THAT(table.get_column("v").values, ElementsAre("y", "Y", "n"));
}

}  // namespace
}  // namespace entail
