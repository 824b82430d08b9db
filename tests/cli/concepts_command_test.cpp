#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/burmeister.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class ConceptsCommandTest : public test::ProgramTest {
 protected:
  ConceptsCommandTest() {
    directory_.write_file("pets.cxt",
                          "B\n\n3\n2\n\nbat\n=cat\nowl, barn\n@fur\nflies\nXX\nX.\n.X\n");
  }
};

TEST_F(ConceptsCommandTest, ListsConceptsInEachFormat) {
  const Result result = run_script("entail concepts pets.cxt");
  EXPECT_EQ(result.out, R"({}  # support 3: bat, =cat, "owl, barn"
{flies}  # support 2: bat, "owl, barn"
{@fur}  # support 2: bat, =cat
{@fur, flies}  # support 1: bat
)");
  EXPECT_EQ(result.err, "4 concepts\n");
  EXPECT_EQ(run_script("entail concepts pets.cxt --format csv --intents").out,
            "support,intent\n3,\n2,flies\n2,'@fur\n1,\"'@fur, flies\"\n");
  EXPECT_THAT(run_script("entail concepts pets.cxt --format csv").out,
              HasSubstr("\n2,flies,\"bat, \"\"owl, barn\"\"\"\n"));
  EXPECT_EQ(run_script("entail concepts pets.cxt --min-support 70% --format json").out, R"({
  "attributes": ["@fur", "flies"],
  "concepts": [
    {"intent": [], "extent": ["bat", "=cat", "owl, barn"], "support": 3}
  ],
  "version": 2,
  "min_support": 3,
  "complete": true
}
)");
}

TEST_F(ConceptsCommandTest, CountsConcepts) {
  EXPECT_EQ(run_script("entail concepts pets.cxt --count").out, "4\n");
  EXPECT_EQ(run_script("entail concepts pets.cxt --count --format csv --min-support 2").out,
            "count\n3\n");
  EXPECT_EQ(run_script("entail concepts pets.cxt --count --format json").out,
            "{\n  \"count\": 4,\n  \"version\": 2,\n  \"complete\": true\n}\n");
  EXPECT_EQ(run_script("entail concepts pets.cxt --count -o count.svg").exit_code, 2);
}

TEST_F(ConceptsCommandTest, FiltersByKnowledge) {
  directory_.write_file("known.rules", "flies -> @fur\n");
  const Result result = run_script("entail concepts pets.cxt -k known.rules --intents");
  EXPECT_EQ(result.out, R"(# entail: relative to "known.rules"
{}  # support 3
{@fur}  # support 2
{@fur, flies}  # support 1
)");
  EXPECT_THAT(result.err, HasSubstr("owl, barn"));
  EXPECT_EQ(run_script("echo '-> false' | entail concepts pets.cxt -k -").exit_code, 1);
}

TEST_F(ConceptsCommandTest, WritesDiagram) {
  EXPECT_EQ(run_script("entail concepts pets.cxt -o pets.svg").exit_code, 0);
  EXPECT_THAT(directory_.read_file("pets.svg"),
              AllOf(HasSubstr(">@fur<"), HasSubstr(">owl, barn<")));
  EXPECT_THAT(run_script("entail concepts pets.cxt --format dot --intents").out,
              AllOf(StartsWith("graph"), HasSubstr(">@fur<"), Not(HasSubstr("barn"))));

  const Result result = run_script("PATH=. \"$ENTAIL\" concepts pets.cxt -o pets.svg");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("[child-process-failed]"), HasSubstr("Graphviz")));
  EXPECT_THAT(directory_.read_file("pets.svg"), HasSubstr("</svg>"));
}

TEST_F(ConceptsCommandTest, EnforcesLimitsAndTimeout) {
  std::ostringstream text;
  write_burmeister(text, test::Random(1).generate_context(300, 120, 50));
  directory_.write_file("large.cxt", text.str());
  for (const std::string limit : {"--format dot", "--max-concepts 1000"}) {
    const Result result = run_script("entail concepts large.cxt " + limit);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, AllOf(HasSubstr("[limit-exceeded]"), HasSubstr("--min-support")));
  }
  const Result cancelled = run_script("entail concepts large.cxt --count --timeout 0.5");
  EXPECT_EQ(cancelled.exit_code, 3);
  EXPECT_THAT(cancelled.out, testing::AnyOf(StartsWith("# entail: incomplete"), ""));
}

}  // namespace
}  // namespace entail
