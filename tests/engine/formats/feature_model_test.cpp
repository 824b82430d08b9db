#include "entail/formats/feature_model.hpp"

#include <sstream>

#include <fmt/core.h>

#include "entail/support/limits.hpp"
#include "formats/feature_models/readers.hpp"
#include "support/diagnostics.hpp"
#include "support/feature_models.hpp"
#include "support/fixtures.hpp"

namespace entail {
namespace {

using enum DiagnosticCode;
using test::catch_diagnostic;
using test::IsDiagnostic;
using testing::ElementsAre;

/// Returns six lines that declare the root R with the optional features A, B and C.
std::string get_flat_uvl_tree() {
  return "features\n R\n  optional\n   A\n   B\n   C\n";
}

RuleFile parse_uvl_text(const std::string& text) {
  return parse_uvl(decode_text("model.uvl", text));
}

RuleFile parse_xml_text(const std::string& text) {
  return parse_feature_ide(decode_text("model.xml", text));
}

/// The content of `<struct>` is in line 2, and that of `<constraints>` in line 3.
std::string make_xml_model(const std::string& structure, const std::string& rules = "") {
  return fmt::format(
      "<featureModel>\n<struct>{}</struct>\n<constraints>{}</constraints>\n</featureModel>",
      structure, rules);
}

std::string make_flat_xml_model(const std::string& rules) {
  return make_xml_model(
      R"(<and name="R"><feature name="A"/><feature name="B"/><feature name="C"/></and>)", rules);
}

std::vector<oracle::Mask> enumerate_configurations(const RuleFile& file) {
  return oracle::enumerate_models(file.knowledge.get_statements(),
                                  file.knowledge.get_attributes().size());
}

std::string convert_model(const RuleFile& file, FileFormat format) {
  std::ostringstream out;
  (format == FileFormat::uvl ? write_uvl : write_feature_ide)(out, *file.feature_model);
  return out.str();
}

/// Returns the text of `file` without the constraints at `indices`.
std::string remove_constraints(const RuleFile& file, const std::vector<std::size_t>& indices) {
  const std::vector<Statement>& statements = file.knowledge.get_statements();
  PruneResult pruned{{statements.begin(), statements.end()}};
  for (const std::size_t index : indices) {
    pruned.kept.at(file.knowledge.find_statements(StatementRole::written).at(index)).reset();
  }
  std::ostringstream out;
  write_pruned_feature_model(out, file, pruned);
  return out.str();
}

std::string repeat_token(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t index = 0; index < count; ++index) result += text;
  return result;
}

struct InvalidModel {
  std::string text;
  DiagnosticCode code;
  std::size_t line;
  std::string value = {};
};

TEST(FeatureModelFormats, ReadersAndWritersAgreeWithTheDefinition) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::Random random(seed);
    const auto model = test::generate_feature_model(random, 1 + (seed % 9), seed % 4);
    SCOPED_TRACE(model.to_uvl());
    const std::vector<oracle::Mask> expected = model.enumerate_configurations();
    const RuleFile file = parse_uvl_text(model.to_uvl());
    ASSERT_EQ(enumerate_configurations(file), expected);
    ASSERT_EQ(enumerate_configurations(parse_uvl_text(convert_model(file, FileFormat::uvl))),
              expected);
    const RuleFile xml = parse_xml_text(convert_model(file, FileFormat::feature_ide));
    ASSERT_EQ(enumerate_configurations(xml), expected);
    ASSERT_EQ(enumerate_configurations(parse_uvl_text(convert_model(xml, FileFormat::uvl))),
              expected);
  }
}

TEST(FeatureModelFormats, StatementsHaveRolesAndSourceLines) {
  const KnowledgeBase knowledge = parse_uvl_text(
                                      "features\n R\n  alternative\n   A\n\n   B\n   "
                                      "C\nconstraints\n A => !B // why\n (A\n |C)")
                                      .knowledge;
  std::vector<std::size_t> lines;
  for (const SourceLocation& source : knowledge.get_sources()) lines.push_back(source.line);
  EXPECT_THAT(lines, ElementsAre(2, 3, 4, 6, 7, 9, 10));
  EXPECT_THAT(knowledge.find_statements(StatementRole::written), ElementsAre(5, 6));
  EXPECT_EQ(knowledge.get_statements()[1], Statement(Cardinality{{1, 1}, {1, 2, 3}, {0}}));
  EXPECT_EQ(knowledge.get_statements()[5], Statement(Implication{{1, 2}, {}, true}));
  EXPECT_EQ(knowledge.get_sources()[5].text, "A => !B");
  EXPECT_EQ(knowledge.get_sources()[6].text, "A | C");
  EXPECT_TRUE(knowledge.has_declared_attributes());
}

TEST(FeatureModelFormats, UvlOperatorsHaveThePrecedenceOfTheGrammar) {
  for (const auto& [text, parenthesized] :
       std::vector<std::pair<std::string, std::string>>{{"!A & B | C", "((!A) & B) | C"},
                                                        {"A | B & C", "A | (B & C)"},
                                                        {"A | B => C", "(A | B) => C"},
                                                        {"A => B => C", "(A => B) => C"},
                                                        {"A <=> B => C", "A <=> (B => C)"}}) {
    const std::string header = get_flat_uvl_tree() + "constraints\n ";
    EXPECT_EQ(parse_uvl_text(header + text).knowledge.get_statements(),
              parse_uvl_text(header + parenthesized).knowledge.get_statements())
        << text;
  }
}

TEST(FeatureModelFormats, UvlSpellingDoesNotChangeTheStatements) {
  const KnowledgeBase expected =
      parse_uvl_text(get_flat_uvl_tree() + "constraints\n A => B").knowledge;
  for (const std::string text :
       {"features\r\n\tR\r\n\t\toptional\r\n\t\t\tA\r\n\t\t\tB\r\n\t\t\tC\r\nconstraints\r\n\tA=>"
        "B\r\n",
        "features\r R\r  optional\r   A\r   B\r   C\rconstraints\r A => B",
        "// a\nnamespace n.m\ninclude\n Boolean.*\n\nfeatures // b\n /* c\n*/\n \"R\"\t\n  "
        "[0..*]\n// d\n"
        "   Boolean A\n \n   B {}\n   C\nconstraints\n (\"A\" /* e */ =>\n\nB)\n\n /* f */",
        "features\n R {abstract, a 'x, // y}', b {c [1, -.5, true]}, d \"z.\",\n constraint A => "
        "B}\n"
        "  optional\n   A\n   B\n  optional\n      C",
        "features\n R\n  optional\n   A\n   B\n   C {constraints [A => B]}\nconstraints\n"}) {
    const KnowledgeBase knowledge = parse_uvl_text(text).knowledge;
    EXPECT_EQ(knowledge.get_attributes(), expected.get_attributes()) << text;
    EXPECT_EQ(knowledge.get_statements(), expected.get_statements()) << text;
    EXPECT_TRUE(has_uvl_header(text)) << text;
  }
  EXPECT_FALSE(has_uvl_header("features\nwheel\nbell\n"));
}

TEST(FeatureModelFormats, InvalidUvlIsRefusedWithItsLine) {
  const std::string header = get_flat_uvl_tree() + "constraints\n ";
  std::string deep_tree = "features\n";
  for (std::size_t depth = 0; depth <= kMaxNestingDepth; ++depth) {
    deep_tree += fmt::format("{0} F{1}\n{0}  or\n", std::string(2 * depth, ' '), depth);
  }
  const std::vector<InvalidModel> models = {
      {"", empty_input, 0},
      {"features\n", empty_input, 1},
      {"a -> b\n", syntax_error, 1},
      {"features\n R\n S\n", syntax_error, 3, "S"},
      {"features\n R\n optional\n  A\n", syntax_error, 3, "optional"},
      {"features\n R\n  A\n", syntax_error, 3, "A"},
      {"features\n R\n  or\n", syntax_error, 3},
      {"features\n R\n  or\n     A\n    B\n", syntax_error, 5},
      {"features\n R\n  [2..1]\n   A\n", empty_range, 3},
      {"features\n 1R\n", syntax_error, 2, "1R"},
      {"features\n R-1\n", syntax_error, 2, "-1"},
      {"features\n R\u00a0\n", syntax_error, 2, "U+00A0"},
      {"features\n \"R.1\"\n", syntax_error, 2},
      {"features\n \"R\x1b\"\n", invalid_value, 2},
      {"features\n R {a 'b}\n", syntax_error, 2},
      {"features\n R {a {constraint R}}\n", syntax_error, 2},
      {"features\n R\n/* a\n\n", syntax_error, 3},
      {"features\n m.R\n", unknown_name, 2, "m.R"},
      {"features\n R\nimports\n m\n", syntax_error, 3},
      {"include\n Logic\n" + get_flat_uvl_tree(), syntax_error, 2, "Logic"},
      {get_flat_uvl_tree() + "   A\n", duplicate_name, 7, "A"},
      {get_flat_uvl_tree() + "   D {entail_name 'A'}\n", duplicate_name, 7, "A"},
      {get_flat_uvl_tree() + "constraints\nA => B\n", syntax_error, 8},
      {header + "A => D", unknown_name, 8, "D"},
      {header + "A -> B", syntax_error, 8, "->"},
      {header + "(A => B\n C", syntax_error, 8},
      {header + "A => B)", syntax_error, 8},
      {header + "A &\n B", syntax_error, 8},
      {"features\n Integer R\n", unsupported_construct, 2, "Type"},
      {"features\n R cardinality [1..3]\n", unsupported_construct, 2,
       "Arithmetic.feature-cardinality"},
      {header + "A.price + B.price < 3", unsupported_construct, 8, "Arithmetic"},
      {header + "A => 3 > B.price", unsupported_construct, 8, "Arithmetic"},
      {header + "sum(price) > 3", unsupported_construct, 8, "Arithmetic.aggregate-function"},
      {header + "A.color == 'red'", unsupported_construct, 8, "Type.string-constraints"},
      {header + "A.is_new", unknown_name, 8, "Arithmetic"},
      {header + repeat_token("(", 5000), limit_exceeded, 8},
      {header + repeat_token("!", 5000) + "A", limit_exceeded, 8},
      {header + repeat_token("A => ", 5000) + "A", limit_exceeded, 8},
      {"features\n R {a " + repeat_token("[", 5000), limit_exceeded, 2},
      {deep_tree, limit_exceeded, (2 * kMaxNestingDepth) + 2},
  };
  for (const InvalidModel& model : models) {
    EXPECT_THAT(catch_diagnostic([&] { parse_uvl_text(model.text); }),
                IsDiagnostic(model.code, model.line, model.value))
        << truncate_text(model.text, 200);
  }
}

TEST(FeatureModelFormats, InvalidXmlIsRefusedWithItsLine) {
  const std::vector<InvalidModel> models = {
      {"<featureModel>\n<struct>\n</featureModel>", syntax_error, 3},
      {"\n<project/>", wrong_content, 2, "project"},
      {make_xml_model(""), empty_input, 1},
      {make_xml_model("<feature/>"), invalid_value, 2},
      {make_xml_model(R"(<feature name="&#xD800;"/>)"), invalid_encoding, 2},
      {make_xml_model(R"(<feature name="R"/><feature name="S"/>)"), invalid_input, 2},
      {make_xml_model(R"(<or name="R"><feature name="R"/></or>)"), duplicate_name, 2, "R"},
      {make_xml_model(R"(<and name="R"><xor name="A"/></and>)"), unsupported_construct, 2, "xor"},
      {make_xml_model(R"(<and name="R"><feature name="A" required="true"/></and>)"),
       unsupported_construct, 2, "required"},
      {make_xml_model(R"(<and name="R"><feature name="A" mandatory="yes"/></and>)"), invalid_value,
       2, "yes"},
      {make_flat_xml_model("<rule/>"), invalid_input, 3},
      {make_flat_xml_model("<rule><var>A</var><var>B</var></rule>"), invalid_input, 3},
      {make_flat_xml_model("<rule><imp><var>A</var></imp></rule>"), invalid_input, 3, "imp"},
      {make_flat_xml_model("<rule><not><xor/></not></rule>"), unsupported_construct, 3, "xor"},
      {make_flat_xml_model("<rule>A</rule>"), unsupported_construct, 3},
      {make_flat_xml_model("<rule>\n<var>D</var></rule>"), unknown_name, 4, "D"},
      {make_flat_xml_model("<rule>" + repeat_token("<not>", 5000) + "<var>A</var>" +
                           repeat_token("</not>", 5000) + "</rule>"),
       limit_exceeded, 3},
  };
  for (const InvalidModel& model : models) {
    EXPECT_THAT(catch_diagnostic([&] { parse_xml_text(model.text); }),
                IsDiagnostic(model.code, model.line, model.value))
        << truncate_text(model.text, 200);
  }
}

TEST(FeatureModelFormats, XmlGroupsIgnoreMandatoryAndAtMostOneCounts) {
  EXPECT_THAT(
      enumerate_configurations(parse_xml_text(make_xml_model(
          R"(<alt name="R"><feature mandatory="true" name="A"/><feature name="B"/></alt>)"))),
      ElementsAre(0b011, 0b101));
  EXPECT_THAT(
      enumerate_configurations(parse_xml_text(make_flat_xml_model(
          "<rule><atmost1><var> A </var><var>B</var><not><var>C</var></not></atmost1></rule>"))),
      ElementsAre(0b0001, 0b1001, 0b1011, 0b1101));
}

TEST(FeatureModelFormats, ConversionKeepsNamesAndAttributes) {
  const RuleFile original = parse_xml_text(make_xml_model(
      R"(<or abstract="true" name="M.2"><feature hidden="true" name="M_2"><description>a &lt; b</description>)"
      R"(<attribute name="price" type="double" value="1.5"/><attribute name="code" type="string" value="7"/>)"
      R"(</feature><feature name="Bob's 3.5&quot; %27"/><feature name="or"/></or>)",
      "<rule><imp><var>or</var><var>Bob's 3.5\" %27</var></imp></rule>"));
  const RuleFile uvl = parse_uvl_text(convert_model(original, FileFormat::uvl));
  for (const RuleFile& file : {uvl, parse_xml_text(convert_model(uvl, FileFormat::feature_ide))}) {
    EXPECT_THAT(file.knowledge.get_attributes().get_names(),
                ElementsAre("M.2", "M_2", "Bob's 3.5\" %27", "or"));
    EXPECT_EQ(file.knowledge.get_statements(), original.knowledge.get_statements());
    const std::vector<Feature>& features = file.feature_model->tree.features;
    EXPECT_TRUE(features[0].is_abstract);
    EXPECT_EQ(features[1].attributes,
              (std::vector<FeatureAttribute>{{"hidden", "true"},
                                             {"featureDescription__", "'a < b'"},
                                             {"price", "1.5"},
                                             {"code", "'7'"}}));
  }
}

TEST(FeatureModelFormats, ConversionReportsWhatItCannotKeep) {
  std::ostringstream out;
  EXPECT_THAT(write_feature_ide(out, *parse_uvl_text(get_flat_uvl_tree()).feature_model),
              ElementsAre());
  EXPECT_THAT(write_uvl(out, *parse_uvl_text(get_flat_uvl_tree() + "// a").feature_model),
              ElementsAre(test::HasCode(information_lost)));
  EXPECT_THAT(write_feature_ide(
                  out, *parse_uvl_text(get_flat_uvl_tree() + "  or\n   D\n   E").feature_model),
              ElementsAre(IsDiagnostic(information_lost, 0, "R")));
  std::string wide_group = "features\n R\n  [50]\n";
  for (int index = 0; index < 100; ++index) wide_group += fmt::format("   F{}\n", index);
  EXPECT_THAT(
      catch_diagnostic([&] { write_feature_ide(out, *parse_uvl_text(wide_group).feature_model); }),
      IsDiagnostic(not_representable, 3));
}

TEST(FeatureModelFormats, PruningKeepsAllOtherBytes) {
  struct Case {
    std::string text;
    std::vector<std::size_t> removed_indices;
    std::string expected;
  };
  const auto make_root = [](const std::string& attributes) {
    return "features\n R {" + attributes + "}\n";
  };
  const std::string section = "\uFEFFfeatures\r\n R\r\nconstraints // a\r\n";
  const std::string list = make_root("constraints [R, !R,  !!R]");
  for (const auto& [text, removed_indices, expected] : std::vector<Case>{
           {section + "\tR // b\r\n\t// c\r\n\t(R\r\n| R)\r\n\t!R",
            {0, 1},
            section + "\t// c\r\n\t!R"},
           {section + "\tR\r\n// b", {0}, "\uFEFFfeatures\r\n R\r\n// b"},
           {list, {0}, make_root("constraints [!R,  !!R]")},
           {list, {0, 1}, make_root("constraints [!!R]")},
           {list, {1, 2}, make_root("constraints [R]")},
           {list, {0, 2}, make_root("constraints [!R]")},
           {list, {0, 1, 2}, make_root("constraints []")},
           {make_root("constraint R, a 1, constraint !R, b"), {0, 1}, make_root("a 1, b")}}) {
    EXPECT_EQ(remove_constraints(parse_uvl_text(text), removed_indices), expected);
  }
  const std::string kept = "<rule><var>B</var></rule>";
  const RuleFile xml = parse_xml_text(make_flat_xml_model(
      "\n\t<rule><!-- </rule> --><tags a='/>'><rule></rule><b/></tags>\n<var>A</var></rule >\n\t" +
      kept + "<rule><var>C</var></rule>\n"));
  EXPECT_EQ(remove_constraints(xml, {0, 2}), make_flat_xml_model("\n\t" + kept + "\n"));
}

class UvlImports : public testing::Test {
 protected:
  RuleFile parse_main_file(const std::string& text) {
    return parse_uvl({directory_.write_file("main.uvl", text).string(), text});
  }

  test::TemporaryDirectory directory_;
};

TEST_F(UvlImports, ResolveRelativeToTheImportingFile) {
  std::filesystem::create_directory(directory_.get_path() / "parts");
  directory_.write_file("parts/tyre.uvl", "features\n Tyre\n  optional\n   Spikes");
  const auto wheel = directory_.write_file(
      "parts/wheel.uvl",
      "imports\n tyre\nfeatures\n Wheel\n  mandatory\n   tyre.Tyre\nconstraints\n Wheel => Wheel");
  const RuleFile file = parse_main_file(
      "imports\n parts.wheel as front\n parts.wheel as rear\n"
      "features\n Bike\n  mandatory\n   front.Wheel\n   rear.Wheel\n"
      "constraints\n front.tyre.Spikes => rear.tyre.Spikes");
  EXPECT_THAT(file.knowledge.get_attributes().get_names(),
              ElementsAre("Bike", "front.Wheel", "front.tyre.Tyre", "front.tyre.Spikes",
                          "rear.Wheel", "rear.tyre.Tyre", "rear.tyre.Spikes"));
  EXPECT_THAT(enumerate_configurations(file), ElementsAre(0b0110111, 0b1110111, 0b1111111));
  const CrossTreeConstraint& imported = file.feature_model->constraints.at(0);
  EXPECT_EQ(imported.source, (SourceLocation{wheel.string(), 8, "Wheel => Wheel"}));
  EXPECT_EQ(imported.span.end, 0U);
  EXPECT_EQ(parse_uvl_text(convert_model(file, FileFormat::uvl)).knowledge.get_attributes(),
            file.knowledge.get_attributes());
}

TEST_F(UvlImports, InstancesOfAConstraintFormOneStatement) {
  directory_.write_file("part.uvl", "features\n P\n  optional\n   A\nconstraints\n P => A");
  const RuleFile file = parse_main_file(
      "imports\n part as left\n part as right\nfeatures\n R\n  optional\n   left.P\n   right.P");
  EXPECT_EQ(file.knowledge.find_statements(StatementRole::written).size(), 1U);
  EXPECT_THAT(enumerate_configurations(file), ElementsAre(0b00001, 0b00111, 0b11001, 0b11111));
}

TEST_F(UvlImports, InvalidImportsAreRefusedWithTheirLine) {
  directory_.write_file("cyclic.uvl", "\nimports\n main\nfeatures\n C");
  directory_.write_file("level0.uvl", "features\n R\n  or\n   A");
  for (int level = 1; level < 40; ++level) {
    directory_.write_file(
        fmt::format("level{}.uvl", level),
        fmt::format("imports\n level{0} as a\n level{0} as b\nfeatures\n R\n  or\n   a.R\n   b.R",
                    level - 1));
  }
  const std::vector<InvalidModel> models = {
      {"imports\n absent\nfeatures\n R", read_failed, 2, "absent.uvl"},
      {"imports\n main\nfeatures\n R", import_cycle, 2, "main.uvl"},
      {"imports\n cyclic\nfeatures\n R", import_cycle, 3, "cyclic.uvl"},
      {"imports\n \"/level0\"\nfeatures\n R", syntax_error, 2},
      {"imports\n level0 as a\n level1 as a\nfeatures\n R", duplicate_name, 3},
      {"imports\n level0\nfeatures\n level0.A", unknown_name, 4, "level0.R"},
      {"imports\n level0\nfeatures\n R\nconstraints\n level0.A", unknown_name, 6, "level0.A"},
      {"imports\n level39\nfeatures\n level39.R", limit_exceeded, 8},
  };
  for (const InvalidModel& model : models) {
    EXPECT_THAT(catch_diagnostic([&] { parse_main_file(model.text); }),
                IsDiagnostic(model.code, model.line, model.value))
        << model.text;
  }
}

}  // namespace
}  // namespace entail
