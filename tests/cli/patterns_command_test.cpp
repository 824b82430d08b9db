#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/paths.hpp"
#include "support/program.hpp"

namespace entail {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class PatternsCommand : public test::ProgramTest {
 protected:
  PatternsCommand() {
    for (const char* name : {"flowers.csv", "visits.csv"}) {
      std::filesystem::copy(test::get_source_directory() / "examples" / name,
                            directory_.get_path());
    }
  }

  /// Returns the intent of all `rows` of a table with one column `x`, or stderr if the run fails.
  std::string get_common_intent(const std::string& rows, const std::string& options = "") {
    directory_.write_file("x.tsv", "x\n" + rows);
    const Result result =
        run_script("entail patterns x.tsv -q --header --no-names --separator tab " + options);
    return result.exit_code == 0 ? result.out.substr(0, result.out.find("  #")) : result.err;
  }
};

TEST_F(PatternsCommand, ListsRulesOnThePresenceOfValuesLast) {
  directory_.write_file("x.csv", "id,a,b\nr,1,5\ns,2,6\nt,3,9\nu,4,7\nblank,,\n");
  const Result result = run_script("entail patterns x.csv --implications | grep -o 'support .'");
  EXPECT_THAT(result.out, StartsWith("support 3\n"));
  EXPECT_THAT(result.out,
              testing::EndsWith("support 1\nsupport 4\nsupport 4\nsupport 4\nsupport 4\n"));
}

TEST_F(PatternsCommand, ListsConceptsOfMixedColumns) {
  const Result result = run_script("entail patterns visits.csv --sequences pages --min-support 2");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, R"(# entail: min-support 2
{age in 20..39, pages contains item cart, bought has book}  # support 3: first, second, third
{age in 20..39, pages contains search item cart, bought has book}  # support 2: first, second
{age in 20..29, pages contains home, pages contains item cart, bought has book}  # support 2: first, third
{age in 25..39, pages contains item cart pay, bought has book}  # support 2: second, third
)");
  EXPECT_THAT(result.err,
              testing::ContainsRegex("interval.*: age\nset.*: bought\nsequence.*: pages\n"));
}

TEST_F(PatternsCommand, CountsConceptWithEmptyExtent) {
  EXPECT_EQ(run_script("entail patterns flowers.csv --columns 'petal length' --count").out, "22\n");
  EXPECT_EQ(run_script("entail patterns flowers.csv --columns 2 --count --min-support 1").out,
            "21\n");
}

TEST_F(PatternsCommand, ImplicationsUseConditionsAndCanBeParsed) {
  const std::string command = "entail patterns flowers.csv --implications --columns 2,species";
  EXPECT_THAT(run_script(command).out,
              HasSubstr("\npetal length in 1..1.9 -> species=setosa  # support 2\n"));
  EXPECT_EQ(run_script(command + " | entail prune -").exit_code, 0);
  const auto json = nlohmann::json::parse(run_script(command + " --format json").out);
  EXPECT_EQ(json["implications"][0]["conclusion"][0], "petal length in 1..6.1");
}

TEST_F(PatternsCommand, RepresentationContextHasSameConceptCount) {
  for (const std::string projection :
       {"", "--grid 2", "--length-below 2 --length-below 'petal width=0.6'",
        "--total-length-below 2", "--total-length-below 3 --grid 0.5 --columns 2,4"}) {
    const std::string command = "entail patterns flowers.csv " + projection;
    const Result direct = run_script(command + " --count");
    EXPECT_EQ(direct.exit_code, 0);
    EXPECT_EQ(run_script(command + " --context -o r.cxt && entail concepts r.cxt --count").out,
              direct.out);
  }
}

TEST_F(PatternsCommand, TotalLengthCapAppliesToSelectedColumnsOnly) {
  const std::string command = "entail patterns flowers.csv --total-length-below 1 --min-support 2";
  EXPECT_THAT(run_script(command).out, HasSubstr("\n{species=setosa}  # support 2: a, b\n"));
  EXPECT_THAT(run_script(command + " --columns 2").out, HasSubstr("\n{petal length in 1..1.9}  #"));
}

TEST_F(PatternsCommand, ProjectionsCombineByTheirMeet) {
  EXPECT_EQ(get_common_intent("0.1\n0.3\n", "--length-below 0.3"), "{x in 0.1..0.3}");
  EXPECT_EQ(get_common_intent("0.1\n0.3\n", "--grid 0.2"), "{x in 0..0.4}");
  EXPECT_EQ(get_common_intent("0.1\n0.3\n", "--grid 0.2 --length-below 0.3"), "{}");
  EXPECT_EQ(get_common_intent("0.1\n0.3\n", "--grid 0.2 --grid x=1"), "{x in 0..1}");
  EXPECT_EQ(get_common_intent("abcd\nabxd\n", "--sequences x --least-length 2"), "{x contains ab}");
}

TEST_F(PatternsCommand, ParsesCellNotations) {
  EXPECT_EQ(get_common_intent("[1, 2]\n[-3;0]\n-1..+4.5\n2\n"), "{x in -3..4.5}");
  EXPECT_EQ(get_common_intent("[1, inf]\n0\n"), "{x>=0}");
  EXPECT_EQ(get_common_intent("10-19\n-5--1\n", "--intervals x"), "{x in -5..19}");
  EXPECT_EQ(get_common_intent("10-19\n10-19\n"), "{x=10-19}");
  EXPECT_EQ(get_common_intent("2\n?\n3\n"), "{}");
  EXPECT_EQ(get_common_intent("2\n3\n", "--sets x"), "{}");
  EXPECT_EQ(get_common_intent("New York; Rome\nOslo;New York;\n", "--sets x"), "{x has New York}");
  EXPECT_EQ(get_common_intent("a -> b -> c\nb->c\n", "--sequences x"), "{x contains b c}");
  EXPECT_EQ(get_common_intent("log in>pay\nlog in>pay>quit\n", "--sequences x"),
            "{x contains log in>pay}");
  EXPECT_EQ(get_common_intent("äöü\nöüä\n", "--sequences x"), "{x contains ä, x contains öü}");
  EXPECT_EQ(get_common_intent("1231\n31000000\n", "--sequences x --least-length 2"),
            "{x contains 31}");
  EXPECT_EQ(get_common_intent("007\n007\n"), "{x=007}");
  EXPECT_EQ(get_common_intent("a|b\na|b\n"), "{\"x=a|b\"}");
}

TEST_F(PatternsCommand, RejectsInvalidCellsAndOptions) {
  const auto contains_error = [](const std::string& code, const std::string& value) {
    return testing::AllOf(HasSubstr('[' + code + ']'), HasSubstr(value));
  };
  EXPECT_THAT(get_common_intent("1..2\n3..x\n"),
              testing::AllOf(contains_error("invalid-value", "3..x"), HasSubstr("x.tsv:3: ")));
  EXPECT_THAT(get_common_intent("[3, 1]\n"),
              testing::AllOf(contains_error("invalid-value", "[3, 1]"), HasSubstr("x.tsv:2: ")));
  directory_.write_file("old.cxt", "B\n\n1\n1\n\nAnn\na\nX\n");
  EXPECT_THAT(run_script("entail patterns old.cxt --ignore a").err,
              contains_error("conflicting-options", "old.cxt"));
  EXPECT_THAT(get_common_intent("a\n", "--grid 1"), contains_error("invalid-option", "x.tsv"));
  EXPECT_THAT(get_common_intent("a\n", "--grid x=1"), contains_error("invalid-option", "\"x\""));
  EXPECT_THAT(get_common_intent("2\n", "--grid 1 --grid 2"),
              contains_error("conflicting-options", "1 and 2"));
  EXPECT_THAT(get_common_intent("2\n", "--grid 0"), contains_error("invalid-option", "--grid"));
  EXPECT_THAT(get_common_intent("2\n", "--least-length 2"),
              contains_error("missing-option", "--sequences"));
  EXPECT_THAT(get_common_intent("a\n", "--sets x --sequences x"),
              contains_error("conflicting-options", "\"x\""));
  EXPECT_THAT(get_common_intent("2\n", "--columns y"), contains_error("unknown-column", "\"y\""));
  EXPECT_THAT(get_common_intent("2\n3\n", "--max-concepts 3"),
              contains_error("limit-exceeded", "3 concepts"));
  EXPECT_THAT(get_common_intent("2\n", "--count --format dot"),
              contains_error("unsupported-format", "dot"));
  EXPECT_THAT(get_common_intent("2\n", "-o x.cxt"),
              contains_error("unsupported-format", "--context"));
  for (const std::string extension : {".rules", ".csv", ".cex", ".json --format text"}) {
    EXPECT_EQ(run_script("entail patterns flowers.csv --context -o x" + extension).exit_code, 2)
        << extension;
  }
}

TEST_F(PatternsCommand, ReportsNonNumericCellInNumericColumn) {
  EXPECT_THAT(run_script("sed s/1.9/1.9x/ flowers.csv | entail patterns - --count").err,
              testing::ContainsRegex(R"("petal length".*'1\.9x')"));
}

TEST_F(PatternsCommand, DrawsTheLatticeAndWritesJson) {
  EXPECT_THAT(run_script("entail patterns flowers.csv --grid 2 --format dot").out,
              testing::AllOf(HasSubstr("graph"), HasSubstr("species=setosa")));
  const auto json = nlohmann::json::parse(
      run_script("entail patterns flowers.csv --columns species --format json").out);
  EXPECT_EQ(json["concepts"][1], nlohmann::json::parse(R"(
    {"intent": ["species=setosa"], "extent": ["a", "b"], "support": 2})"));
  EXPECT_EQ(json["concepts"][4]["impossible"], true);
  EXPECT_EQ(json["complete"], true);
}

TEST_F(PatternsCommand, TimeoutMarksOutputIncompleteAndLimitsTheList) {
  std::string table;
  for (int row = 0; row < 200; ++row) {
    for (int column = 2; column < 22; ++column) table += std::to_string(row * column % 211) + ".5,";
    table.back() = '\n';
  }
  directory_.write_file("exponential.csv", table);
  const Result result = run_script("entail patterns exponential.csv --count --timeout 0.5");
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, StartsWith("# entail: incomplete"));
  const Result list =
      run_script("entail patterns exponential.csv --timeout 0.5 --max-concepts 1000000000");
  EXPECT_EQ(list.exit_code, 3);
  EXPECT_LE(std::ranges::count(list.out, '\n'), 1001);
}

TEST_F(PatternsCommand, DoesNotParseItemsAsNumbers) {
  EXPECT_EQ(get_common_intent("101 102\n101 103\n", "--sets x"), "{x has 101}");
  EXPECT_EQ(get_common_intent("1,234\n1,235\n", "--sets 1"), "{x has 1}");
  EXPECT_EQ(get_common_intent("1 200 300\n2 200 300\n", "--sequences x"), "{x contains 200 300}");
  directory_.write_file("two.tsv", "s\tn\n1,5\t1.234\n");
  EXPECT_THAT(run_script("entail patterns two.tsv --header --sets s").out,
              StartsWith("{s has 1, s has 5, n=1.234}"));
}

}  // namespace
}  // namespace entail
