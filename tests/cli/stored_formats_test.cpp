// Files that version 0.3.0 wrote must open completely in every later version. The journal and
// checkpoint fixtures are tested with their modules.

#include <filesystem>

#include <gtest/gtest.h>

#include "support/paths.hpp"
#include "support/program.hpp"

namespace entail {
namespace {

class StoredFormats : public test::ProgramTest {
 protected:
  StoredFormats() {
    std::filesystem::copy(test::get_source_directory() / "tests/fixtures/saved-0.3.0",
                          directory_.get_path());
  }

  void expect_file_as_output(const std::string& arguments, const std::string& expected_file) {
    const Result result = run_script("entail " + arguments);
    EXPECT_EQ(result.exit_code, 0) << arguments << ": " << result.err;
    EXPECT_EQ(result.out, directory_.read_file(expected_file)) << arguments;
  }
};

TEST_F(StoredFormats, SavedBasesKeepAllRulesAndMetadata) {
  for (const std::string file : {"base.rules", "base.json", "base.csv"}) {
    expect_file_as_output("convert " + file + " --format rules", "base.rules");
  }
}

TEST_F(StoredFormats, SavedBasesCanBeUpdated) {
  // The result differs from that of 0.3.0 in the version mark, and in marking its lower bounds.
  run_script(
      "sed -e '1a# entail: version 2' -e '/-> false/!s/# support /&>= /' updated.rules >expected");
  for (const std::string file : {"base.rules", "base.json", "base.csv"}) {
    expect_file_as_output("base batch.csv -k known.rules --update " + file, "expected");
  }
}

TEST_F(StoredFormats, JournalsResumeWithTheirOriginalInputs) {
  const std::string expert = R"( --expert 'while read -r q; do echo "{\"holds\": true}"; done')";
  const Result zips = run_script("entail explore zips.jsonl --data zips.csv" + expert);
  EXPECT_TRUE(zips.out.contains("\nzip>16350 -> big\n")) << zips.out << zips.err;
  const Result tags =
      run_script("entail explore tags.jsonl --attributes tag=a,tag=b,x -k tags.rules" + expert);
  EXPECT_TRUE(tags.out.contains("\n-> tag=a, tag=b, x\n")) << tags.out << tags.err;
}

TEST_F(StoredFormats, ScaleFileGivesTheSameContext) {
  expect_file_as_output("convert visits.csv --scales visits.scales --format cxt", "visits.cxt");
}

}  // namespace
}  // namespace entail
