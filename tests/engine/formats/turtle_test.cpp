#include "entail/formats/turtle.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/diagnostics.hpp"

namespace entail {
namespace {

using test::IsDiagnostic;
using testing::ElementsAre;
using testing::StartsWith;
using Strings = std::vector<std::string>;

constexpr const char* kPrefixLine =
    "@prefix : <x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n";

Interpretation parse_test_graph(const std::string& turtle) {
  return parse_graphs(std::vector<Text>{{"g.ttl", kPrefixLine + turtle}});
}

Diagnostic get_parse_error(const std::string& turtle) {
  return test::catch_diagnostic([&] { parse_test_graph(turtle); });
}

Strings list_facts(const Interpretation& graph) {
  Strings facts;
  for (const auto& [iri, instances] : graph.classes) {
    for (const auto individual : get_set_bits(instances))
      facts.push_back(graph.individuals[individual] + ' ' + iri);
  }
  for (const auto& [iri, edges] : graph.roles) {
    for (const auto& [from, to] : edges) {
      facts.push_back(graph.individuals[from] + ' ' + iri + ' ' + graph.individuals[to]);
    }
  }
  return facts;
}

TEST(Turtle, TypesAreClassesAndOtherPropertiesAreRoles) {
  const Interpretation graph = parse_test_graph(
      ":a a :B, :A, owl:Thing, owl:NamedIndividual, [] ; :r :b, :b .\r\n"
      "<x:b> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <x:A> . :c :name \"c\", 7 .");
  EXPECT_THAT(list_facts(graph), ElementsAre("x:a x:A", "x:b x:A", "x:a x:B", "x:a x:r x:b"));
  EXPECT_THAT(graph.individuals, ElementsAre("x:a", "x:b", "x:c"));
  EXPECT_THAT(graph.diagnostics,
              ElementsAre(IsDiagnostic(DiagnosticCode::ignored_data, 0, "2 triples"),
                          IsDiagnostic(DiagnosticCode::ignored_data, 0, "1 triple")));
}

TEST(Turtle, ResolvesRelativeIrisAgainstBase) {
  EXPECT_THAT(list_facts(parse_test_graph("@base <http://x/y/> . @prefix p: <z#> . <a> a p:A .")),
              ElementsAre("http://x/y/a http://x/y/z#A"));
  EXPECT_THAT(parse_test_graph("<a> a :A .").individuals, ElementsAre(StartsWith("file:///")));
}

TEST(Turtle, RemovesDotSegmentsFromRelativeIris) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<pets/../tom>", "http://x/y/z/tom"},
      {"<./g/.>", "http://x/y/z/g/"},
      {"<g/..>", "http://x/y/z/"},
      {"</../g>", "http://x/g"},
      {"<g//./h..>", "http://x/y/z/g//h.."},
      {"<g?a/../b#c/./d>", "http://x/y/z/g?a/../b#c/./d"},
      {"<http://x/a/../b>", "http://x/a/../b"},
      {"@prefix p: <a/../b/> . p:c", "http://x/y/z/b/c"},
      {"@base <a/../b/> . <../c>", "http://x/y/z/c"}};
  for (const auto& [subject, iri] : cases) {
    EXPECT_THAT(parse_test_graph("@base <http://x/y/z/> . " + subject + " a :A .").individuals,
                ElementsAre(iri));
  }
}

TEST(Turtle, FilesShareIrisButNotBlankNodes) {
  const Text text{"g.nt", "_:n <x:r> <x:a> .\n"};
  EXPECT_EQ(parse_graphs(std::vector{text, text}).individuals.size(), 3U);
}

TEST(Turtle, AcceptsEmptyGraph) {
  EXPECT_TRUE(parse_graphs(std::vector<Text>{{"g.ttl", ""}}).individuals.empty());
  EXPECT_THAT(parse_test_graph("# nothing").diagnostics,
              ElementsAre(test::HasCode(DiagnosticCode::empty_input)));
}

TEST(Turtle, ErrorsHaveCodeAndLine) {
  EXPECT_THAT(get_parse_error("\n:a :r q:b ."),
              IsDiagnostic(DiagnosticCode::unknown_name, 3, "q:b"));
  EXPECT_THAT(get_parse_error(":a a owl:Nothing ."),
              IsDiagnostic(DiagnosticCode::invalid_value, 2, "owl:Nothing"));
  EXPECT_THAT(get_parse_error("_:B1 :r :a .\n_:b1 :r :a ."),
              IsDiagnostic(DiagnosticCode::ambiguous_name, 3, "_:b1"));
  for (const char* invalid : {":a :r :b :c .\n", "<a b> :r :c .\n", "<?xml version=\"1.0\"?>\n",
                              ":g { :a :r :b . }\n", "} :a :r :b .\n"}) {
    EXPECT_THAT(get_parse_error(invalid), IsDiagnostic(DiagnosticCode::syntax_error, 2, "g.ttl"))
        << invalid;
  }
}

TEST(Turtle, RejectsTruncatedStatement) {
  const std::string complete = R"(<x:a> :r [ a :B ; :s ( :c "d" ) ], """e"""@en ; a :A .)";
  EXPECT_NO_THROW(parse_test_graph(complete));
  for (std::size_t size = 1; size < complete.size(); ++size) {
    EXPECT_EQ(get_parse_error(complete.substr(0, size)).location, (SourceLocation{"g.ttl", 2}))
        << size;
  }
}

TEST(Turtle, LimitsNestingDepthButNotLength) {
  const auto repeat_text = [](const std::string& part) {
    std::string text;
    for (int count = 0; count < 3000; ++count) text += part;
    return text;
  };
  EXPECT_THAT(get_parse_error(":a :r " + repeat_text("[ :r ")),
              IsDiagnostic(DiagnosticCode::limit_exceeded, 2, "1000"));
  EXPECT_THAT(get_parse_error(":a :r " + repeat_text("( ")),
              IsDiagnostic(DiagnosticCode::limit_exceeded, 2, "1000"));
  EXPECT_NO_THROW(
      parse_test_graph(repeat_text("[ :r ( [ :r :b ] ( :c ) () [] ) ] :r [] . ( :a ) :r :b .\n")));
  EXPECT_NO_THROW(parse_test_graph(":a :r ( " + repeat_text("[ :r :b ] ") + ") ."));
}

TEST(Turtle, SelectsClassesAndRolesByAnyNameForm) {
  const Interpretation complete = parse_test_graph(":a a :A, :B, :Cat, <y:A> ; :r :a ; :s :a .");
  Interpretation graph = complete;
  select_classes(graph, Strings{"Cat", "<y:A>", ":A", "x:A"});
  select_roles(graph, Strings{"s"});
  EXPECT_THAT(list_facts(graph), ElementsAre("x:a x:A", "x:a x:Cat", "x:a y:A", "x:a x:s x:a"));
  EXPECT_THAT(test::catch_diagnostic([&] { select_classes(graph, Strings{"A"}); }),
              IsDiagnostic(DiagnosticCode::ambiguous_name, 0, "<y:A>"));
  EXPECT_THAT(test::catch_diagnostic([&] { select_classes(graph, Strings{"cat"}); }),
              IsDiagnostic(DiagnosticCode::unknown_name, 0, "\"Cat\""));
}

}  // namespace
}  // namespace entail
