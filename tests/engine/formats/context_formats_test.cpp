#include "entail/formats/context_formats.hpp"

#include <map>
#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/bases/base.hpp"
#include "entail/formats/data_file.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/public_data.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using test::IsDiagnostic;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using NamedIncidences = std::set<std::pair<std::string, std::string>>;

NamedIncidences get_incidences(const Context& context) {
  NamedIncidences incidences;
  for (std::size_t object = 0; object < context.get_rows().size(); ++object) {
    for (const Attribute attribute : get_set_bits(context.get_rows()[object])) {
      incidences.emplace(context.get_objects()[object],
                         context.get_attributes().get_name(attribute));
    }
  }
  return incidences;
}

Vocabulary generate_special_names(test::Random& random, std::size_t count) {
  const std::vector<std::string> fragments = {
      "a b",   ",",   ";",     "\"", "'",  "\\",   "=1+1", "-",    "@", "<x>",
      "&amp;", "]]>", "é",     "水", "%",  "#",    "{",    "|",    "1", "0",
      "2.5",   "x",   "false", "?",  "NA", "name", "a\tb", "a\nb", "B", "object"};
  Vocabulary names;
  while (names.size() < count) {
    std::string name = fragments[random.generate_integer(fragments.size() - 1)];
    if (random.generate_bool(40)) name += fragments[random.generate_integer(fragments.size() - 1)];
    names.add_name(name);
  }
  return names;
}

Context generate_special_context(unsigned seed) {
  test::Random random(seed);
  Context context(generate_special_names(random, random.generate_integer(4)));
  const std::size_t count = context.get_attributes().size();
  const Vocabulary objects = generate_special_names(random, random.generate_integer(4));
  for (const std::string& name : objects.get_names()) {
    context.add_object(name, to_set(random.generate_attributes(count, 50), count));
  }
  return context;
}

class ContextFormats : public testing::Test {
 protected:
  Data read_content(const std::string& name, const std::string& text,
                    const DataOptions& options = {}) {
    return read_data(directory_.write_file(name, text), options);
  }

  Context round_trip_context(const Context& context, FileFormat format, char separator = ',') {
    std::ostringstream out;
    losses_ = write_context(out, context, format, separator);
    text_ = out.str();
    return read_content("c", text_, {{.format = format}}).context;
  }

  test::TemporaryDirectory directory_;
  std::vector<Diagnostic> losses_;
  std::string text_;
};

TEST_F(ContextFormats, RoundTripNamesWithSpecialCharacters) {
  using enum FileFormat;
  for (unsigned seed = 0; seed < 400; ++seed) {
    const Context context = generate_special_context(seed);
    for (const FileFormat format : {cross, arff, cex, json}) {
      ASSERT_EQ(round_trip_context(context, format), context) << text_;
      EXPECT_THAT(losses_, ElementsAre());
    }
    ASSERT_EQ(round_trip_context(context, cross, '\t'), context) << text_;
    ASSERT_EQ(get_incidences(round_trip_context(context, pairs)), get_incidences(context)) << text_;
    try {
      EXPECT_EQ(round_trip_context(context, cxt), context);
    } catch (const Error& error) {
      EXPECT_THAT(error.get_diagnostic(), IsDiagnostic(DiagnosticCode::not_representable, 0, "\n"));
    }
  }
}

TEST_F(ContextFormats, RoundTripWithFormatDetection) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const Context context = test::Random(seed).generate_context(1 + (seed % 5));
    for (const std::string name : {"c.csv", "c.arff", "c.cex", "c.cxt"}) {
      std::ostringstream out;
      write_context(out, context, find_context_format(name).value());
      ASSERT_EQ(read_content(name, out.str()).context, context) << out.str();
      ASSERT_EQ(read_content("no extension", out.str()).context, context) << out.str();
    }
  }
}

TEST_F(ContextFormats, ReportInformationLoss) {
  Context context({"a", "unused", "b"});
  context.add_object("g", AttributeSet(3, 0b101));
  context.add_object("h", AttributeSet(3));
  context.add_object("g", AttributeSet(3, 0b100));
  EXPECT_EQ(get_incidences(round_trip_context(context, FileFormat::fimi)),
            (NamedIncidences{{"1", "1"}, {"1", "3"}, {"3", "3"}}));
  EXPECT_EQ(text_, "1 3\n\n3\n");
  const auto is_loss = [](const char* value) {
    return IsDiagnostic(DiagnosticCode::information_lost, 0, value);
  };
  EXPECT_THAT(losses_, ElementsAre(is_loss("object names"), is_loss("attribute names"),
                                   is_loss(": unused")));
  round_trip_context(context, FileFormat::pairs);
  EXPECT_EQ(text_, "g,a\ng,b\ng (2),b\n");
  EXPECT_THAT(losses_, ElementsAre(is_loss("g (2)"), is_loss(": h"), is_loss(": unused")));
  for (const FileFormat format : {FileFormat::cross, FileFormat::pairs, FileFormat::cex}) {
    EXPECT_THAT(test::catch_diagnostic([&] { round_trip_context(Context({" a"}), format); }),
                IsDiagnostic(DiagnosticCode::not_representable, 0, "\" a\""));
  }
}

TEST_F(ContextFormats, EscapeFormulasAndMarkup) {
  round_trip_context(Context({"=1+1"}), FileFormat::cross);
  EXPECT_EQ(text_, ",'=1+1\n");
  round_trip_context(Context({"<b>"}), FileFormat::cex);
  EXPECT_THAT(text_, HasSubstr("<Name>&lt;b&gt;</Name>"));
}

TEST_F(ContextFormats, AmbiguousFormatProducesNoteWithOption) {
  const std::string text = "g,a\ng,b\nh,a\n";
  EXPECT_EQ(get_incidences(read_content("p.csv", text).context),
            (NamedIncidences{{"g", "a"}, {"g", "b"}, {"h", "a"}}));
  EXPECT_THAT(read_content("p.csv", text).diagnostics,
              Contains(IsDiagnostic(DiagnosticCode::inferred_layout, 0, "data_format=table")));
  EXPECT_EQ(read_content("p.csv", text, {{.format = FileFormat::table}}).context.get_rows().size(),
            3U);
  EXPECT_THAT(read_content("p.csv", text + "h,a\n").diagnostics,
              Contains(IsDiagnostic(DiagnosticCode::inferred_layout, 0, "data_format=pairs")));
  EXPECT_THAT(read_content("t.dat", "2 10 0\n1 2 0\n").context.get_attributes().get_names(),
              ElementsAre("1", "2", "10"));
  EXPECT_THAT(read_content("t.dat", "2 10\n1 2\n").diagnostics,
              Contains(IsDiagnostic(DiagnosticCode::inferred_layout, 0, "data_format=table")));
  EXPECT_TRUE(read_content("t.dat", "2 2\n3   1\n").scaling);
}

TEST_F(ContextFormats, InvalidInputReportsCodeLineAndValue) {
  const std::string cex =
      "<ConceptualSystem><Contexts><Context>\n<Objects><Object><Name>g</Name>\n";
  using enum DiagnosticCode;
  for (const auto& [name, text, code, line, value] :
       std::vector<std::tuple<std::string, std::string, DiagnosticCode, std::size_t, std::string>>{
           {"c.cex", cex, syntax_error, 2, "XML"},
           {"c.cex", "<a/>", wrong_content, 1, "<Context>"},
           {"c.cex",
            cex + "<Intent><HasAttribute AttributeIdentifier='4'/></Intent></Object></Objects>"
                  "</Context></Contexts></ConceptualSystem>",
            unknown_name, 3, "\"4\""},
           {"c.json", "{\n\"objects\": [", syntax_error, 2, "c.json"},
           {"c.json", "[]", invalid_input, 0, "conexp-clj"},
           {"c.json", R"({"objects": [1], "attributes": [], "incidence": [[1, "a"]]})",
            unknown_name, 0, "\"a\""},
           {"c.json", R"({"attributes": ["a", "a"]})", duplicate_name, 0, "\"a\""},
           {"c.arff", "@relation r\n@attribute a real\n", truncated_input, 2, "@data"},
           {"c.xls", "PK", unsupported_format, 0, "CSV"},
       }) {
    const std::filesystem::path path = directory_.write_file(name, text);
    EXPECT_THAT(test::catch_diagnostic([&] { read_data(path); }), IsDiagnostic(code, line, value))
        << text;
  }
}

using PublicFormats = test::PublicData;

TEST_F(PublicFormats, ExportsOfDifferentToolsAreEqual) {
  const auto read_incidences = [](const char* file) {
    return get_incidences(read_data(get_directory("formats") / file).context);
  };
  EXPECT_EQ(read_incidences("csv/pairs-digits.csv").size(), 47U);
  for (const char* file : {"conexp-clj-json/digits-context.json",
                           "conexp-clj-json/digits-context1.1.json", "cxt/bom-crlf-digits.cxt"}) {
    EXPECT_EQ(read_incidences(file), read_incidences("csv/pairs-digits.csv")) << file;
  }
  for (const char* file : {"cex/eu_countries.cex", "cxt/eu_countries_burmeister.cxt"}) {
    EXPECT_EQ(read_incidences(file), read_incidences("csv/conexp-ng-eu_countries.csv")) << file;
  }
}

TEST_F(PublicFormats, EveryValidFileIsRead) {
  const std::map<std::string, DiagnosticCode> invalid_files = {
      {"latin1-graphs.cxt", DiagnosticCode::invalid_encoding},
      {"duplicate-attributes-mushroom.cxt", DiagnosticCode::duplicate_name}};
  for (const char* name : {"tables", "formats"}) {
    std::size_t valid_count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(get_directory(name))) {
      const std::filesystem::path& path = entry.path();
      if (entry.is_directory() || path.parent_path().filename() == "implications") continue;
      if (const auto found = invalid_files.find(path.filename()); found != invalid_files.end()) {
        EXPECT_THAT(test::catch_diagnostic([&] { read_data(path); }), test::HasCode(found->second));
      } else {
        EXPECT_NO_THROW(read_data(path)) << path;
        ++valid_count;
      }
    }
    EXPECT_GE(valid_count, 10U) << name;
  }
}

TEST_F(PublicFormats, TablesHaveThePublishedShape) {
  for (const auto& [file, objects, columns] :
       std::vector<std::tuple<const char*, std::size_t, std::size_t>>{
           {"adult.data", 32561, 15},
           {"agaricus-lepiota.data", 8124, 23},
           {"cryotherapy.csv", 90, 7},
           {"diagnosis.data", 120, 8},
           {"exasens.csv", 399, 8},
           {"heart.dat", 270, 14},
           {"house-votes-84.data", 435, 17},
           {"iris.data", 150, 5},
           {"soybean.csv", 683, 36},
           {"zoo.data", 101, 17}}) {
    const Table table = read_table(get_directory("tables") / file);
    EXPECT_EQ(table.objects.size(), objects) << file;
    EXPECT_EQ(table.columns.size(), columns) << file;
  }
  EXPECT_THAT(read_table(get_directory("tables") / "post-operative.data").get_column("9").values,
              ElementsAre("A", "I", "S"));
  EXPECT_EQ(read_table(get_directory("tables") / "diagnosis.data").get_column("1").get_number(0),
            35.5);
}

TEST_F(PublicFormats, MushroomsHaveThePublishedBase) {
  DataOptions options;
  options.scales.choices = {{"*", {Scale::Kind::nominal}}};
  options.table.missing_markers = {};
  const Data data = read_data(get_directory("tables") / "agaricus-lepiota.data", options);
  const Base base = find_base(data);
  EXPECT_EQ(base.rules.size() + base.removed_count, 2323U);
  EXPECT_LT(base.rules.size(), 250U);
  EXPECT_EQ(find_base(read_data(get_directory("formats") / "fimi/mushroom.dat")).rules.size(),
            2323U);
}

}  // namespace
}  // namespace entail
