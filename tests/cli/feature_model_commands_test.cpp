#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace entail {
namespace {

using testing::HasSubstr;

class FeatureModelCommands : public test::ProgramTest {
 protected:
  FeatureModelCommands() { directory_.write_file("bike.uvl", model_); }

  nlohmann::json run_diff(const std::string& arguments) {
    return nlohmann::json::parse(run_script("entail diff --format json " + arguments).out);
  }

  std::string model_ =
      "features\n\tBike\n\t\talternative\n\t\t\tRim\n\t\t\tDisc\n\t\t[1..2]\n\t\t\tBell\n"
      "\t\t\t\"a=1\"\n\t\t\t\"a=2\"\nconstraints\n\tBell => Rim // why\n";
};

TEST_F(FeatureModelCommands, EveryConversionIsEquivalent) {
  for (const std::string extension : {"uvl", "xml", "rules", "json", "csv", "cnf"}) {
    const Result result =
        run_script("out=out." + extension +
                   "; entail convert bike.uvl -o $out && entail diff bike.uvl - <$out");
    EXPECT_EQ(result.exit_code, 0) << extension << '\n' << result.out << result.err;
  }
}

TEST_F(FeatureModelCommands, RulesCannotBecomeAFeatureModel) {
  const Result result = run_script("echo 'a -> b' >a.rules; entail convert a.rules -o a.uvl");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("[not-representable]"));
  EXPECT_THAT(directory_.list_files(), testing::Not(testing::Contains("a.uvl")));
}

TEST_F(FeatureModelCommands, AnOutputCannotReplaceAnImport) {
  directory_.write_file("shop.uvl", "imports\n bike\nfeatures\n bike.Bike");
  EXPECT_EQ(run_script("entail convert shop.uvl -o bike.uvl").exit_code, 2);
  EXPECT_EQ(directory_.read_file("bike.uvl"), model_);
}

TEST_F(FeatureModelCommands, DiffNamesTheConsequencesOfAnEdit) {
  directory_.write_file("new.uvl", model_ + "\tBell => Disc\n");
  const nlohmann::json difference = run_diff("bike.uvl new.uvl");
  EXPECT_EQ(difference.at("relation"), "stronger");
  EXPECT_EQ(difference.at("newly_dead"), nlohmann::json::array({"Bell"}));
  EXPECT_EQ(difference.at("gained").at(0).at("line"), 12);
  EXPECT_EQ(run_diff("new.uvl bike.uvl").at("no_longer_dead"), nlohmann::json::array({"Bell"}));
}

TEST_F(FeatureModelCommands, NamesOfTheBackgroundKnowledgeAreNotFalse) {
  directory_.write_file("old.uvl", "features\n Bike\n  optional\n   Bell\n   Lamp");
  directory_.write_file("new.uvl", "features\n Bike\n  optional\n   Bell");
  directory_.write_file("other.rules", "Bell -> Loud");
  directory_.write_file("lamp.rules", "Lamp -> Bike");
  const nlohmann::json difference = run_diff("old.uvl new.uvl -k other.rules");
  EXPECT_EQ(difference.at("relation"), "stronger");
  EXPECT_EQ(difference.at("removed_features").at(0).at("name"), "Lamp");
  EXPECT_EQ(run_diff("old.uvl new.uvl -k lamp.rules").at("relation"), "equivalent");
}

}  // namespace
}  // namespace entail
