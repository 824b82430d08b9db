#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/program.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class DiagnoseCommandTest : public test::ProgramTest {
 protected:
  DiagnoseCommandTest() {
    directory_.write_file("ward.csv", R"(name,fever,cough,rash,illness
Ann,yes,yes,no,flu
Bob,yes,yes,no,flu
Cy,yes,no,yes,measles
Di,no,yes,no,cold
Ed,no,no,yes,?
Flo,yes,no,no,flu
)");
    directory_.write_file("new.csv", R"(name,fever,cough,rash,illness
Gus,yes,yes,no,flu
Hal,yes,yes,yes,?
Ida,no,no,no,cold
Jo,yes,no,yes,flu
)");
  }
};

TEST_F(DiagnoseCommandTest, WritesRulesAndListsInseparableObjects) {
  const Result result = run_script("entail diagnose ward.csv --target illness=flu --cover");
  EXPECT_EQ(result.out,
            R"(# entail: begin
# entail: version 2
# entail: scales name = names; fever = yes-no; cough = yes-no; rash = yes-no; illness = nominal with gaps: cold, flu, measles; * = skip: none
# entail: no base of a context, but diagnostic tests
attributes: fever, cough, rash, illness=cold, illness=flu, illness=measles

# illness=flu: 2 of 3 objects covered by 1 good test
# Flo cannot be separated: Cy, of another class, has all its attributes

fever, cough -> illness=flu  # support 2
  # covers Ann, Bob
# entail: end
)");
  EXPECT_THAT(result.err, AllOf(HasSubstr("1 object"), HasSubstr("--dichotomic"),
                                HasSubstr("2 of 3 objects and excludes 2"),
                                EndsWith("1 cannot be separated\n")));
}

TEST_F(DiagnoseCommandTest, DiagnosesEachClassOfAColumn) {
  EXPECT_EQ(run_script("entail diagnose ward.csv --target illness --irredundant --format csv").out,
            R"(test,target,kind,support,attributes,essential,objects
1,illness=flu,good,2,"fever, cough","fever, cough","Ann, Bob"
1,illness=flu,irredundant,2,"fever, cough",,
2,illness=measles,good,1,"fever, rash",rash,Cy
2,illness=measles,irredundant,1,rash,,
)");
}

TEST_F(DiagnoseCommandTest, OutputIsReadableAsRules) {
  for (const std::string file : {"tests.rules", "tests.json"}) {
    ASSERT_EQ(
        run_script("entail diagnose ward.csv --target illness --irredundant -o " + file).exit_code,
        0);
    EXPECT_EQ(run_script("entail ask 'rash, cough -> illness=measles' " + file).exit_code, 0);
    EXPECT_EQ(run_script("entail ask 'fever -> illness=flu' " + file).exit_code, 1);
    EXPECT_EQ(run_script("grep -v Ed ward.csv | entail validate --data - " + file).exit_code, 0);
    const Result pruned = run_script("entail prune " + file);
    EXPECT_THAT(pruned.out, AllOf(HasSubstr("rash -> illness=measles  # support 1"),
                                  Not(HasSubstr("fever, rash ->"))));
  }
  EXPECT_THAT(directory_.read_file("tests.json"),
              HasSubstr(R"({"target": "illness=measles", "attributes": ["fever", "rash"], )"
                        R"("support": 1, "essential": ["rash"], "irredundant": [["rash"]], )"
                        R"("objects": ["Cy"]})"));
}

TEST_F(DiagnoseCommandTest, ClassifiesNewObjects) {
  const std::string command = "entail diagnose ward.csv --irredundant --classify new.csv --target ";
  const Result result = run_script(command + "illness=flu");
  EXPECT_EQ(result.out, R"(Gus: positive
  illness=flu by {fever, cough} (support 2)
Hal: contradictory
  illness=flu by {fever, cough} (support 2)
  not illness=flu by {rash} (support 1)
Ida: undecided
Jo: negative (incorrect)
  not illness=flu by {rash} (support 1)
)");
  EXPECT_THAT(result.err, EndsWith("4 objects: 1 positive, 1 negative, 1 contradictory, "
                                   "1 undecided; 1 correct, 1 incorrect\n"));
  EXPECT_THAT(run_script(command + "illness --format csv").out,
              EndsWith("Jo,positive,illness=measles,no,1,illness=measles by {rash} (support 1)\n"));
  EXPECT_THAT(run_script(command + "illness --format json").out,
              HasSubstr(R"({"name": "Hal", "verdict": "contradictory", )"
                        R"("classes": ["illness=flu", "illness=measles"], "fired": [0, 1]})"));
}

TEST_F(DiagnoseCommandTest, DoesNotScoreUnlabelledObjects) {
  directory_.write_file("bare.csv", "name,rash,cough,fever\nGus,no,yes,yes\nJo,yes,no,yes\n");
  EXPECT_THAT(run_script("entail diagnose ward.csv --target illness=flu --classify bare.csv").err,
              EndsWith("1 positive, 1 negative, 0 contradictory, 0 undecided\n"));
  directory_.write_file("old.cxt", "B\n\n2\n2\n\nAnn\nBob\nfever\nill\nXX\n..\n");
  directory_.write_file("bare.cxt", "B\n\n1\n1\n\nGus\nfever\nX\n");
  EXPECT_EQ(run_script("entail diagnose old.cxt --target ill --classify bare.cxt").out,
            "Gus: positive\n  ill by {fever} (support 1)\n");
}

TEST_F(DiagnoseCommandTest, RejectsAMissingOrUnknownTarget) {
  for (const auto& [option, code, value] :
       {std::tuple{"", "[missing-option]", "--target"},
        {"--target ilness", "[invalid-target]", "\"illness\""},
        {"--target illness=mumps", "[invalid-target]", "'illness=cold', 'illness=flu'"}}) {
    const Result result = run_script(std::string("entail diagnose ward.csv ") + option);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, AllOf(HasSubstr(code), HasSubstr(value)));
  }
}

TEST_F(DiagnoseCommandTest, TreatsLowCardinalityIntegersAsClasses) {
  directory_.write_file("t.csv", "x,class\na,1\nb,2\nc,3\nd,4\na,1\n");
  const std::string command = "entail diagnose t.csv --data-format table --no-names --target ";
  for (const std::string target : {"class", "class=3"}) {
    EXPECT_THAT(run_script(command + target).out, HasSubstr("x=c -> class=3")) << target;
  }
  EXPECT_THAT(run_script(command + "class --scale class=cuts:2").out, HasSubstr("x=c -> class>2"));
}

TEST_F(DiagnoseCommandTest, AlignsNewObjectsWithoutAHeader) {
  directory_.write_file("a.data", "p,u,k\np,u,l\ne,v,k\ne,v,l\n");
  const std::string command = " | entail diagnose a.data --no-header --target 1=p --classify -";
  for (const std::string rows : {R"(printf 'u,k\nv,k\n')", R"(printf 'p,u,k\n,v,k\n')"}) {
    EXPECT_THAT(run_script(rows + command).out,
                AllOf(HasSubstr("1: positive"), HasSubstr("2: negative")));
  }
  for (const std::string rows : {R"(printf 'u\nv\n')", R"(printf 'x,p,u,k\nx,e,v,k\n')"}) {
    const Result result = run_script(rows + command);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("has 3 [column-mismatch]"));
  }
}

TEST_F(DiagnoseCommandTest, InterpretsEmptyLabelsLikeTheTrainingData) {
  directory_.write_file("words.csv", "name,a,b,ill\nAnn,yes,no,yes\nBob,no,yes,no\n");
  directory_.write_file("crosses.csv", "name,a,b,ill\nAnn,x,,x\nBob,,x,\n");
  directory_.write_file("some.csv", "name,a,b,ill\nCy,yes,no,yes\nDi,yes,no,\n");
  directory_.write_file("none.csv", "name,a,b,ill\nCy,yes,no,\nDi,yes,no,\n");
  const std::string command = "entail diagnose --target ill --classify ";
  EXPECT_THAT(run_script(command + "some.csv words.csv").err, EndsWith("1 correct, 0 incorrect\n"));
  EXPECT_THAT(run_script(command + "none.csv words.csv").err, EndsWith("0 undecided\n"));
  EXPECT_THAT(run_script(command + "some.csv crosses.csv").err,
              EndsWith("1 correct, 1 incorrect\n"));
}

TEST_F(DiagnoseCommandTest, CountsAnUnseenClassAsNegative) {
  directory_.write_file("mumps.csv", "name,fever,cough,rash,illness\nGus,yes,yes,no,mumps\n");
  EXPECT_THAT(run_script("entail diagnose ward.csv --target illness=flu --classify mumps.csv").out,
              HasSubstr("Gus: positive (incorrect)"));
}

TEST_F(DiagnoseCommandTest, UpdateRejectsDiagnosisOutput) {
  directory_.write_file("old.cxt", "B\n\n2\n2\n\nAnn\nBob\nfever\nill\nXX\n..\n");
  for (const std::string producer :
       {"diagnose old.cxt --target ill", "diagnose old.cxt --target ill --format json",
        "diagnose old.cxt --target ill | entail prune - --format json",
        "patterns old.cxt --implications", "patterns old.cxt --implications --format json"}) {
    const Result result =
        run_script(std::string(producer.ends_with("json") ? "f=a.json" : "f=a.rules") +
                   "; entail " + producer + " >$f; entail base old.cxt --update $f");
    EXPECT_EQ(result.exit_code, 2) << producer;
    EXPECT_THAT(result.err, HasSubstr("[unusable-base]")) << producer;
  }
  for (const std::string conversion : {"convert t.rules -o c.rules", "convert t.rules -o c.csv",
                                       "prune t.rules -o c.csv", "prune t.rules -o c.rules"}) {
    EXPECT_THAT(run_script("rm -f c.*; entail diagnose old.cxt --target ill -o t.rules; entail " +
                           conversion + "; entail base old.cxt --update c.*")
                    .err,
                HasSubstr("diagnostic tests [unusable-base]"))
        << conversion;
  }
}

}  // namespace
}  // namespace entail
