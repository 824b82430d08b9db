// Tests `base` and `convert` on tables and on multiple input files.

#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/burmeister.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class TablesProgram : public test::ProgramTest {
 protected:
  TablesProgram() {
    std::filesystem::copy(test::get_source_directory() / "examples/zoo.csv", directory_.get_path());
    run_script("head -6 zoo.csv >first.csv; (head -1 zoo.csv; tail -5 zoo.csv) >second.csv");
  }
};

constexpr const char* kZooBase =
    "# entail: begin\n"
    "# entail: version 2\n"
    "# entail: scales animal = names; covering = nominal: feathers, fur, scales; "
    R"(legs = nominal numbers: 0, 2, 4; lays eggs = yes-no; flies = yes-no; * = skip: none
attributes: covering=feathers, covering=fur, covering=scales, legs=0, legs=2, legs=4, lays eggs, flies
exactly one: covering=feathers, covering=fur, covering=scales
exactly one: legs=0, legs=2, legs=4
flies -> legs=2  # support 3
legs=2, lays eggs -> covering=feathers  # support 3
covering=scales -> lays eggs  # support 3
covering=feathers -> legs=2, lays eggs  # support 3
legs=0 -> covering=scales, lays eggs  # support 2
# entail: end
)";

TEST_F(TablesProgram, ConceptsAndExploreUseSavedScales) {
  run_script("entail base zoo.csv --scale legs=cuts:1 -o zoo.rules");
  const std::string intents = run_script("entail concepts zoo.csv --scale legs=cuts:1").out;
  EXPECT_THAT(intents, HasSubstr("legs>1"));
  for (const std::string scale_option : {"", " --scale legs=cuts:1"}) {
    EXPECT_THAT(run_script("entail concepts zoo.csv -k zoo.rules" + scale_option).out,
                EndsWith(intents));
    for (const char* data : {"--data zoo.csv", ""}) {
      const Result result = run_script(
          "rm -f j; entail explore j -k zoo.rules --expert-data zoo.csv " + (data + scale_option));
      EXPECT_EQ(result.exit_code, 0) << data << scale_option << result.err;
      EXPECT_THAT(result.out, HasSubstr("legs>1"));
    }
  }
  EXPECT_THAT(
      run_script("entail explore part -k zoo.rules --data first.csv --expert-data zoo.csv").out,
      HasSubstr("covering=scales"));
}

TEST_F(TablesProgram, ReadsATableWithDefaultOptions) {
  const Result result = run_script("entail base zoo.csv");
  EXPECT_EQ(result.out, kZooBase);
  for (const char* expected : {"--no-header", "\"animal\"", "--no-names", ": lays eggs, flies\n",
                               ": covering, legs\n", "\n5 rules; 5 more"}) {
    EXPECT_THAT(result.err, HasSubstr(expected));
  }
  EXPECT_EQ(run_script("tr , '\\t' <zoo.csv | entail base -").out, kZooBase);
}

TEST_F(TablesProgram, WithoutScaleKnowledgeTheBaseIsCanonical) {
  const Result result = run_script("entail base zoo.csv --no-scale-knowledge");
  EXPECT_THAT(result.out, Not(HasSubstr("exactly one")));
  EXPECT_THAT(result.out, HasSubstr("\nlegs=2, legs=4 -> false  # support 0\n"));
  EXPECT_THAT(result.err, EndsWith("\n10 rules\n"));
}

TEST_F(TablesProgram, ScaleOptionOverridesScaleFile) {
  directory_.write_file("zoo.scales", "legs = ordinal\ncovering = ignore\nflies = yes-no\n");
  EXPECT_THAT(run_script("entail base zoo.csv --scales zoo.scales --scale flies=dichotomic").out,
              HasSubstr("\nattributes: legs>=2, legs>=4, lays eggs, flies, not flies\n"));
}

TEST_F(TablesProgram, ConvertRoundTripsThroughEveryFormat) {
  const Result result = run_script(
      "entail convert zoo.csv -o a.cxt && entail convert a.cxt -o b.cex && "
      "entail convert b.cex -o c.json && entail convert c.json -o d.arff && "
      "entail convert d.arff -o e.tsv && entail convert - --format cxt <e.tsv");
  EXPECT_EQ(result.out, directory_.read_file("a.cxt"));
  EXPECT_THAT(result.out, HasSubstr("\n10\n8\n\nsparrow\n"));
  EXPECT_THAT(result.err, HasSubstr("--format scale-rules"));
  EXPECT_THAT(run_script("entail convert a.cxt -o f.fimi").err, HasSubstr("object names"));
  EXPECT_THAT(run_script("entail convert zoo.csv -o z.rules").err, HasSubstr("[wrong-content]"));
  directory_.write_file("z.rules", "a -> b\n");
  EXPECT_THAT(run_script("entail convert z.rules -o z.cex").err, HasSubstr("[wrong-content]"));
}

TEST_F(TablesProgram, ConvertsDatFilesToJsonAsData) {
  directory_.write_file("baskets.dat", "1 2\n2 3 4\n");
  const Result result = run_script("entail convert baskets.dat --format json");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, testing::HasSubstr(R"("attributes": ["1", "2", "3", "4"])"));
}

TEST_F(TablesProgram, ConvertWritesTheScalesAsChoicesAndAsKnowledge) {
  EXPECT_EQ(
      run_script("entail convert zoo.csv -o z.scales && entail base zoo.csv --scales z.scales").out,
      kZooBase);
  EXPECT_THAT(
      run_script("entail convert zoo.csv -o z.cxt && entail convert zoo.csv --format scale-rules "
                 "-o z.rules && entail base z.cxt -k z.rules")
          .err,
      HasSubstr("5 rules; 5 more"));
}

TEST_F(TablesProgram, SavedBaseIncludesScaleKnowledge) {
  run_script("entail base zoo.csv -o z.rules; entail base zoo.csv -o z.json");
  for (const std::string saved : {" z.rules", " z.json"}) {
    EXPECT_EQ(run_script("entail ask 'covering=fur, lays eggs -> legs=4'" + saved).exit_code, 0);
    EXPECT_EQ(run_script("entail ask 'covering=fur -> legs=4'" + saved).exit_code, 1);
  }
}

TEST_F(TablesProgram, ConcatenatesTables) {
  EXPECT_EQ(run_script("entail base first.csv second.csv").out, kZooBase);
}

TEST_F(TablesProgram, UpdateCanOverwriteItsBase) {
  const Result result = run_script(
      "entail base -q first.csv -o zoo.rules && "
      "entail base second.csv --update zoo.rules -o zoo.rules");
  EXPECT_THAT(result.err, HasSubstr(": covering=scales, legs=0, legs=4"));
  EXPECT_THAT(result.err, HasSubstr("5 objects"));
  EXPECT_THAT(directory_.read_file("zoo.rules"), HasSubstr("\nflies -> legs=2  # support >= 0\n"));
  EXPECT_THAT(directory_.read_file("zoo.rules"), HasSubstr("# entail: partial support"));
}

TEST_F(TablesProgram, CombiningRuleFilesRequiresAnOption) {
  directory_.write_file("one.rules", "a -> b\nb -> c\n");
  directory_.write_file("two.rules", "a -> c\nc -> b\n");
  EXPECT_THAT(run_script("entail base one.rules two.rules").err,
              AllOf(HasSubstr("[wrong-content]"), HasSubstr("--infimum")));
  EXPECT_THAT(run_script("entail base one.rules two.rules --infimum").out,
              EndsWith("attributes: a, b, c\na -> b, c  # support >= 0\n# entail: end\n"));
  EXPECT_THAT(
      run_script("entail base one.rules two.rules --supremum").out,
      EndsWith(
          "c -> b  # support 0\nb -> c  # support 0\na -> b, c  # support 0\n# entail: end\n"));
}

TEST_F(TablesProgram, UpdateAssumesOnlyTheKnowledgeOfTheSavedBase) {
  directory_.write_file("o1.csv", "name,a,b,c\nA,1,0,0\nB,0,1,1\n");
  directory_.write_file("o2.csv", "name,a,b,c\nD,1,1,0\n");
  directory_.write_file("k1.rules", "a, c -> false\n");
  directory_.write_file("k2.rules", "a -> b\n");
  directory_.write_file("k3.rules", "c -> b\n");
  run_script("entail base o1.csv -k k1.rules -o o.rules; mkdir new; cp k2.rules new/k1.rules");
  const std::string update = "entail base o2.csv --update o.rules -k k1.rules -k ";
  EXPECT_EQ(run_script(update + "k2.rules").exit_code, 1);
  EXPECT_EQ(run_script(update + "new/k1.rules").exit_code, 1);
  EXPECT_EQ(run_script(update + "k3.rules").exit_code, 0);
}

TEST_F(TablesProgram, EqualNumbersMergeOnlyUnderNumericScales) {
  directory_.write_file("v.csv", "name,v\nA,3.1\nB,3.10\nC,1E2\nD,100\n");
  const Result merged = run_script("entail base v.csv --scale 'v=nominal numbers'");
  EXPECT_THAT(merged.out, HasSubstr("\nattributes: v=3.1, v=100\n"));
  EXPECT_THAT(merged.err, HasSubstr("'3.1' and '3.10'"));
  const Result nominal = run_script("entail base v.csv");
  EXPECT_THAT(nominal.out, HasSubstr("\nattributes: v=1E2, v=3.1, v=3.10, v=100\n"));
  EXPECT_THAT(nominal.err, Not(HasSubstr("'3.10'")));
  EXPECT_THAT(run_script("entail base v.csv --scale 'v=ordinal:3.1,3.10,100,1E2'").out,
              HasSubstr("v>=1E2 -> v>=100"));
  EXPECT_THAT(run_script("entail base v.csv v.csv --scale v=nominal").out,
              HasSubstr("v=3.1, v=3.10,"));
}

TEST_F(TablesProgram, ColumnWithTextInAnyFileComparesRawValues) {
  directory_.write_file("a.csv", "name,n,b\nA,3.10,no\nB,3.1,yes\nC,beta,yes\n");
  directory_.write_file("b.csv", "name,n,b\nD,3.10,yes\nE,3.10,yes\n");
  run_script("entail base a.csv -o a.rules; entail base b.csv -o b.rules");
  for (const std::string files : {"b.csv --update a.rules", "a.csv b.csv", "b.csv a.csv"}) {
    EXPECT_EQ(run_script("entail base -o all.rules " + files).exit_code, 0);
    EXPECT_EQ(run_script("entail ask 'n=3.10, b -> false' all.rules").exit_code, 1) << files;
  }
  EXPECT_THAT(run_script("entail base a.csv --update b.rules").err,
              AllOf(HasSubstr("[ambiguous-table]"), HasSubstr("'3.10'")));
  EXPECT_THAT(run_script("entail base b.csv --update b.rules").out,
              HasSubstr("attributes: n=3.1, b\n"));
}

TEST_F(TablesProgram, UpdateKeepsMissingMarkersAndDecimalMark) {
  directory_.write_file("a.csv", "name;n\nA;1,5\nB;2,5\nC;-999\n");
  directory_.write_file("b.csv", "name;n\nD;-999\nE;1,234\n");
  run_script("entail base a.csv --missing -999 --scale n=cuts:2 -o a.rules");
  const Result result = run_script("entail base b.csv --update a.rules");
  EXPECT_THAT(result.out, HasSubstr("scales * = missing: -999; * = decimal: comma; name = names"));
  EXPECT_THAT(result.err, HasSubstr(": -999\n"));
}

TEST_F(TablesProgram, CrossTableBaseRecordsScales) {
  directory_.write_file("a.csv", "no,a,b\n1,yes,no\n2,no,yes\n");
  directory_.write_file("b.csv", "no,a,b\n4,yes,yes\n5,no,no\n");
  directory_.write_file("short.csv", "no,a\n4,yes\n");
  directory_.write_file("invalid.csv", "no,a,b\n4,maybe,no\n");
  run_script("entail base a.csv --names no -o a.rules; entail convert b.csv --names no -o b.cxt");
  const std::string update = "entail base --update a.rules ";
  EXPECT_THAT(run_script(update + "b.csv").out, HasSubstr("\nattributes: a, b\n"));
  EXPECT_THAT(run_script(update + "b.cxt").out, HasSubstr("\nattributes: a, b\n"));
  EXPECT_THAT(run_script(update + "short.csv").err,
              AllOf(HasSubstr("[unknown-column]"), HasSubstr("\"b\"")));
  EXPECT_THAT(run_script(update + "invalid.csv").err,
              AllOf(HasSubstr("[invalid-value]"), HasSubstr("'maybe'")));
}

TEST_F(TablesProgram, CombinedBaseInheritsMetadata) {
  directory_.write_file("k.rules", "flies -> legs=2\n");
  directory_.write_file("incomplete.rules", "# entail: incomplete\na -> b\n");
  run_script(
      "entail base zoo.csv --min-support 3 -o frequent.rules; entail base zoo.csv -k k.rules -o "
      "z.rules");
  for (const std::string command : {"entail base --infimum ", "entail base --supremum "}) {
    EXPECT_THAT(
        run_script(command + "frequent.rules -o c.rules; entail base zoo.csv --update c.rules").err,
        AllOf(HasSubstr("[unusable-base]"), HasSubstr("--min-support")));
    EXPECT_THAT(directory_.read_file("c.rules"), HasSubstr("# entail: scales animal = names"));
    EXPECT_THAT(run_script(command + "incomplete.rules").err, HasSubstr("[incomplete-input]"));
  }
  EXPECT_THAT(run_script("entail base z.rules --supremum").out,
              HasSubstr("relative to \"k.rules\""));
  EXPECT_THAT(run_script("entail base z.rules --infimum").err,
              AllOf(HasSubstr("[missing-knowledge]"), HasSubstr("k.rules")));
  EXPECT_THAT(run_script("entail base z.rules --infimum -k k.rules").out,
              HasSubstr("relative to \"k.rules\""));
}

TEST_F(TablesProgram, CombiningDetectsModifiedKnowledge) {
  const std::string knowledge = "flies -> legs=2\ncovering=scales -> lays eggs\n";
  for (const std::string save_command :
       {"entail base zoo.csv -k k.rules -o z.rules",
        "entail base zoo.csv -k k.rules -o z.json; entail convert z.json -o z.rules",
        "entail base zoo.csv -k k.rules -o z.csv; entail convert z.csv -o z.rules",
        "entail base zoo.csv | entail prune - -k k.rules -o z.rules"}) {
    directory_.write_file("k.rules", knowledge);
    run_script(save_command);
    for (const std::string command : {"entail base first.csv --update z.rules -k k.rules",
                                      "entail base z.rules --infimum -k k.rules"}) {
      directory_.write_file(
          "k.rules",
          "# Sorted\r\ncovering=scales -> lays eggs  # comment\r\n\r\nflies -> legs=2\r\n");
      EXPECT_EQ(run_script(command).exit_code, 0) << save_command;
      for (const std::string& edited :
           {knowledge.substr(16), knowledge + "legs=0 -> lays eggs\n"}) {
        directory_.write_file("k.rules", edited);
        const Result result = run_script(command);
        EXPECT_EQ(result.exit_code, 2) << save_command;
        EXPECT_THAT(result.err, AllOf(HasSubstr("[modified-knowledge]"), HasSubstr("z.rules: "),
                                      HasSubstr("k.rules")));
      }
    }
  }
  EXPECT_EQ(
      run_script("grep -v checksum z.rules >old.rules; entail base first.csv --update old.rules -k "
                 "k.rules")
          .exit_code,
      0);
}

TEST_F(TablesProgram, SavedBaseValidatesRowsWithItsScales) {
  run_script("entail base zoo.csv -o z.rules");
  EXPECT_EQ(run_script("entail validate z.rules --data first.csv").exit_code, 0);
  EXPECT_EQ(run_script("entail base first.csv -k z.rules").exit_code, 0);

  directory_.write_file("a.csv",
                        "id,n,cap,ok\nA,1.5,red,no\nB,2.5,?,no\nC,3.5,red,yes\nD,4.5,blue,yes\n");
  directory_.write_file("b.csv", "id,n,cap,ok\nE,1.2,red,no\nF,70,blue,yes\n");
  directory_.write_file("c.csv", "id,n,cap,ok\nG,2.5,pink,no\nH,big,red,no\nI,1,red,maybe\n");
  run_script("entail base a.csv --bins 2 -o a.rules");
  EXPECT_EQ(run_script("entail validate a.rules --data b.csv").exit_code, 0);
  for (const std::string command : {"-k a.rules", "a.rules --infimum", "a.rules --supremum"}) {
    EXPECT_THAT(run_script("entail base b.csv " + command).out,
                HasSubstr("\nattributes: n<=2.5, n>2.5, cap=blue, cap=red, ok\n"));
  }
  for (const std::string arguments : {"validate a.rules --data c.csv", "base c.csv -k a.rules"}) {
    const Result result = run_script("entail " + arguments);
    EXPECT_EQ(result.exit_code, 1);
    for (const std::string value : {"'pink'", "'big'", "'maybe'"}) {
      EXPECT_THAT(result.out + result.err, HasSubstr("which has no value " + value));
    }
  }
  EXPECT_THAT(
      run_script(
          "entail base a.csv --scale n=cuts:2 -o b.rules; entail base a.rules b.rules --infimum")
          .err,
      AllOf(HasSubstr("[scale-mismatch]"), HasSubstr("\"n\"")));
}

TEST_F(TablesProgram, BaseStaysCompleteInEveryFormat) {
  for (const std::string scale : {"nominal", "interordinal"}) {
    run_script("entail base zoo.csv -o z.rules --scale legs=" + scale);
    for (const std::string command : {"entail convert z.rules -o ", "entail prune z.rules -o "}) {
      for (const std::string file : {"c.json", "c.csv"}) {
        EXPECT_EQ(run_script(command + file).exit_code, 0);
        const Result result = run_script("entail base first.csv -o u.rules --update " + file);
        EXPECT_EQ(result.exit_code, 0) << command << file << result.err;
        EXPECT_EQ(run_script("entail diff z.rules u.rules").exit_code, 0) << command << file;
      }
    }
  }
}

TEST_F(TablesProgram, ALongRunSuggestsASupportThreshold) {
  std::ostringstream text;
  write_burmeister(text, test::Random(1).generate_context(300, 120, 50));
  directory_.write_file("large.cxt", text.str());
  const Result result = run_script(
      "$ENTAIL base large.cxt --threads 1 --timeout 60 -o out 2>stderr & "
      "until grep -qs -e min-support -e cancelled stderr; do sleep 0.1; done; kill $!; wait $!");
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(directory_.read_file("stderr"), HasSubstr("--min-support 5%"));
}

}  // namespace
}  // namespace entail
