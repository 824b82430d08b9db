// Constants, the syntax of conditions, and the statements that are derived from conditions.

#include <algorithm>
#include <ranges>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/model/condition.hpp"
#include "language/statement_text.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/valuations.hpp"

namespace entail {
namespace {

using test::make_knowledge;
using NameVector = std::vector<std::string>;

TEST(Constant, NumbersHaveOneSpelling) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"18", "18"},  {"+018.00", "18"}, {"1.8E1", "18"},       {"1e3", "1000"}, {"-0.0", "0"},
      {".5", "0.5"}, {"5.", "5"},       {"-25e-4", "-0.0025"}, {"−3", "-3"},    {"120e-1", "12"}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(Constant::parse_number(text).value().get_text(), expected);
  }
  for (const char* text :
       {"", "-", ".", "1.2.3", "1e", "e1", "1e1001", "1,5", "0x1", "inf", "1e+-2"}) {
    EXPECT_FALSE(Constant::parse_number(text)) << text;
  }
  EXPECT_EQ(Constant::parse_any("007"), Constant::make_text("007"));
  EXPECT_EQ(Constant::parse_any("2023-02-29").get_kind(), Constant::Kind::text);
}

TEST(Constant, ComparesDecimalsExactly) {
  const NameVector ascending = {"-1e30",
                                "-10",
                                "-9.5",
                                "-9",
                                "-0.1",
                                "0",
                                "1e-40",
                                "0.1",
                                "0.10000000000000000001",
                                "9",
                                "9.5",
                                "10",
                                "9007199254740992",
                                "9007199254740993"};
  for (const auto& [left_index, left] : std::views::enumerate(ascending)) {
    for (const auto& [right_index, right] : std::views::enumerate(ascending)) {
      EXPECT_TRUE((Constant::parse_any(left) <=> Constant::parse_any(right)) ==
                  (left_index <=> right_index))
          << left << ' ' << right;
    }
  }
}

TEST(Constant, FindsNeighboringValues) {
  // The value, its predecessor, its successor, and its successor with one decimal.
  const std::vector<NameVector> cases = {
      {"0", "-1", "1", "0.1"},       {"99", "98", "100", "99.1"},
      {"100", "99", "101", "100.1"}, {"-1", "-2", "0", "-0.9"},
      {"0.95", "0", "1", "1"},       {"-0.05", "-1", "0", "0"},
      {"-2.5", "-3", "-2", "-2.4"},  {"2024-02-29", "2024-02-28", "2024-03-01", "2024-03-01"}};
  for (const NameVector& expected : cases) {
    const Constant value = Constant::parse_any(expected[0]);
    EXPECT_EQ((NameVector{value.get_text(), value.get_predecessor().get_text(),
                          value.get_successor().get_text(), value.get_successor(1).get_text()}),
              expected);
  }
}

TEST(ConditionSyntax, NormalizesSpelling) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {" age  >= 18 ", "age>=18"},
      {"18 <= age", "age>=18"},
      {"age ≤ 5", "age<=5"},
      {"a == b c", "a=b c"},
      {"a <> 1", "a!=1"},
      {"18 < age <= 65", "18<age<=65"},
      {"65 >= age > 18", "18<age<=65"},
      {"income=<=50K", "income=<=50K"},
      {"income=>50K", R"(income=">50K")"},
      {R"("a" = "b")", "a=b"},
      {"p(x=1) > 0", R"-("p(x=1)">0)-"},
      {R"(city != "Bonn, DE")", R"(city!="Bonn, DE")"}};
  for (const auto& [text, expected] : cases) {
    const Condition condition = parse_condition(text).value();
    EXPECT_EQ(format_condition(condition), expected);
    EXPECT_EQ(parse_condition(expected), condition);
  }
  for (const char* text :
       {"age", ">50K", "a=", "List<int>", "f(x=1)", "1<x>2", R"(a="b" c)", "1<x=2"}) {
    EXPECT_FALSE(parse_condition(text)) << text;
  }
}

/// Expects that the derived statements allow exactly the attribute sets that values produce, and
/// that `describe_model` finds such a value for each.
void expect_exact_encoding(const KnowledgeBase& knowledge,
                           const test::ConditionGenerator& generator) {
  const Vocabulary& names = knowledge.get_attributes();
  std::set<oracle::Mask> expected;
  for (const test::Valuation& valuation : generator.enumerate_valuations()) {
    expected.insert(test::evaluate_names(names, valuation));
  }
  const KnowledgeBase derived =
      knowledge.select_statements(knowledge.find_statements(StatementRole::derived));
  ASSERT_THAT(oracle::enumerate_models(derived.get_statements(), names.size()),
              testing::UnorderedElementsAreArray(expected));
  const test::SampleVariable& variable = generator.get_variables().front();
  const VariableDomain& domain = *knowledge.find_variable(variable.name);
  for (const oracle::Mask mask : expected) {
    const NameVector description = knowledge.describe_model(AttributeSet(names.size(), mask));
    test::Valuation valuation = test::parse_valuation(description);
    if (valuation.contains(variable.name)) {
      EXPECT_TRUE(domain.has_value(domain.parse_value(valuation[variable.name]).value()));
    } else if (!domain.is_optional || std::ranges::any_of(description, [](const std::string& name) {
                 return name.contains("!=");
               })) {
      // Only an open, unordered variable can have a value that the description does not name.
      ASSERT_TRUE(!domain.is_ordered() && domain.values.empty());
      valuation[variable.name] = "other";
    }
    EXPECT_EQ(test::evaluate_names(names, valuation), mask);
  }
}

TEST(ConditionEncoding, MatchesValuationsAfterLoadingAndAfterEachExtension) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    test::Random random(seed);
    test::ConditionGenerator generator(random, 1);
    std::string text = generator.format_declarations() + "-> " + generator.generate_condition();
    for (std::size_t count = random.generate_integer(2); count > 0; --count) {
      text += ", " + generator.generate_condition();
    }
    KnowledgeBase knowledge = make_knowledge(text);
    while (knowledge.get_attributes().size() <= 7 && random.generate_bool(70)) {
      const KnowledgeBase before = knowledge;
      const std::string name = generator.generate_condition();
      text += "\nthen " + name;
      const Attribute attribute = knowledge.import_names({&name, 1}).at(0);
      EXPECT_EQ(knowledge.get_attributes().get_name(attribute), name);
      EXPECT_EQ(knowledge.get_attribute_kind(attribute), AttributeKind::condition);
      EXPECT_TRUE(std::ranges::starts_with(knowledge.get_statements(), before.get_statements()));
      EXPECT_TRUE(std::ranges::starts_with(knowledge.get_attributes().get_names(),
                                           before.get_attributes().get_names()));
    }
    SCOPED_TRACE(text);
    expect_exact_encoding(knowledge, generator);
    knowledge.resolve_conditions();
    expect_exact_encoding(knowledge, generator);
  }
}

TEST(ConditionEncoding, SharedConditionsHaveOneVocabulary) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    test::Random random(seed);
    test::ConditionGenerator generator(random, 1);
    const std::string prefix = generator.format_declarations() + "-> ";
    KnowledgeBase first = make_knowledge(prefix + generator.generate_condition());
    KnowledgeBase second = make_knowledge(prefix + generator.generate_condition());
    first.share_conditions(second);
    SCOPED_TRACE(seed);
    EXPECT_THAT(first.get_attributes().get_names(),
                testing::UnorderedElementsAreArray(second.get_attributes().get_names()));
    expect_exact_encoding(first, generator);
    expect_exact_encoding(second, generator);
  }
}

TEST(ConditionEncoding, IsLinear) {
  constexpr std::size_t kConstantCount = 300;
  std::string text = "variable x: optional\nvariable e: optional\n";
  for (std::size_t index = 0; index < kConstantCount; ++index) {
    for (const char* prefix : {"x<", "x>=", "x=", "x!=", "-1<x<", "e=", "e!="}) {
      text += prefix + std::to_string(index) + " -> a\n";
    }
  }
  const KnowledgeBase knowledge = make_knowledge(text);
  std::size_t literal_count = 0;
  for (const std::size_t index : knowledge.find_statements(StatementRole::derived)) {
    literal_count += collect_attributes(knowledge.get_statements()[index]).size();
  }
  EXPECT_LT(literal_count, 15UZ * 7 * kConstantCount);
}

NameVector get_condition_names(const KnowledgeBase& knowledge) {
  NameVector names;
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) != AttributeKind::condition) continue;
    names.push_back(knowledge.get_attributes().get_name(attribute));
  }
  return names;
}

TEST(ConditionResolution, DistinguishesConditionsFromOpaqueNames) {
  const std::vector<std::pair<std::string, NameVector>> cases = {
      {"age >= 18, age>=18.0, 18<=age -> a", {"age>=18"}},
      {"tag=a, \"tag=b\" -> x\ntag=b -> y", {"tag=a"}},
      {"tag=a -> x\n\"tag=a\" -> y\ntag = a -> z", {}},
      {"attributes: tag=a, x\nvariable tag\ntag=a, tag=b -> x", {"tag=b"}},
      {"doors=2.0, doors=5more, zip=01234, zip=1234 -> a",
       {"doors=2", "doors=5more", "zip=01234", "zip=1234"}},
      {"hour=08, hour>7 -> a", {"hour=8", "hour>7"}},
      {"variable v: 1.1, 1.10\nv=1.10 -> a", {"v=1.10"}},
      {"variable v: text\nv=1.0, v=1 -> a", {"v=1.0", "v=1"}},
      {"size>=L, List<int> -> a", {}},
      {"# entail: begin\ntag=a, at most 2: b -> x\n# entail: end", {}},
      {"# entail: begin\n# entail: version 2\ntag=a -> x\n# entail: end", {"tag=a"}}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(get_condition_names(make_knowledge(text)), expected) << text;
  }
}

TEST(ConditionResolution, ConsidersAllInputs) {
  test::TemporaryDirectory directory;
  const auto rules = directory.write_file("a.rules", "attributes: a\nx >= 1, x=many, x>2 -> a");
  const auto names =
      directory.write_file("b.rules", "attributes: x >= 1, x=many\nvariable x: integer");
  for (const auto& paths : {std::vector{rules, names}, std::vector{names, rules}}) {
    EXPECT_EQ(get_condition_names(read_knowledge(paths)), NameVector{"x>2"});
  }
  KnowledgeBase knowledge = make_knowledge("x >= 1, x>2, 0<y<1 -> a");
  knowledge.append_knowledge(make_knowledge("attributes: x >= 1, y>0"));
  EXPECT_EQ(get_condition_names(knowledge), (NameVector{"x>2", "0<y<1"}));
  EXPECT_EQ(knowledge.find_condition(knowledge.find_attribute("y>0").value()), nullptr);
  knowledge.resolve_conditions({"x>2"});
  EXPECT_EQ(get_condition_names(knowledge), NameVector{"0<y<1"});
}

bool is_entailed(KnowledgeBase knowledge, std::string_view question) {
  const Statement goal = knowledge.import_statements(parse_question(question)).at(0);
  return oracle::entails(knowledge.get_statements(), goal, knowledge.get_attributes().size());
}

TEST(ConditionResolution, RelatesScaleAttributes) {
  KnowledgeBase knowledge = make_knowledge("attributes: x<=5, x>5, a\nx>5 -> a");
  const std::vector<ScaleCondition> scale = {{"x<=5", parse_condition("x<=5").value()},
                                             {"x>5", parse_condition("x>5").value()}};
  knowledge.relate_scale_attributes(scale);
  EXPECT_THAT(knowledge.find_statements(StatementRole::derived), testing::IsEmpty());
  EXPECT_TRUE(is_entailed(knowledge, "x>=7 -> a"));
  EXPECT_FALSE(is_entailed(knowledge, "x>=5 -> a"));
  EXPECT_TRUE(is_entailed(knowledge, "-> x<6 | a"));
  knowledge.relate_scale_attributes({}, NameVector{"x"});
  EXPECT_FALSE(is_entailed(knowledge, "-> x<6 | a"));
}

TEST(ConditionResolution, IntersectsDeclarations) {
  const KnowledgeBase knowledge = make_knowledge(
      "variable x: optional number 0.5..\nvariable x\nvariable x: integer ..2\nx=1 -> a\nx=2 -> a");
  EXPECT_EQ(format_variable(*knowledge.find_variable("x")), "variable x: integer 1..2");
  EXPECT_TRUE(is_entailed(knowledge, "-> a"));
}

TEST(ConditionResolution, RejectsInvalidInput) {
  using enum DiagnosticCode;
  struct Case {
    std::string text;
    DiagnosticCode code;
    std::string value;
  };
  const std::vector<Case> cases = {
      {"x>1 -> a\nx=old -> b", type_mismatch, "x=old"},
      {"x>1 -> a\nx<2024-01-01 -> b", type_mismatch, "2024-01-01"},
      {"x>1 -> a\nx>=1O -> b", type_mismatch, "1O"},
      {"variable s: S, M\ns>=M -> a", type_mismatch, "s>=M"},
      {"variable x: date\nvariable x: number", type_mismatch, "x"},
      {"\nvariable x: date 1..2", type_mismatch, "1"},
      {"variable risk: High, Low\nrisk!=Hihg -> a", invalid_value, "High"},
      {"\nd>2023-02-29 -> a", invalid_value, "2023-02-29"},
      {"\n5<x<=5 -> a", empty_range, "5<x<=5"},
      {"\nvariable x: number 5..1", empty_range, "5..1"},
      {"\nvariable x: integer 0.2..0.8", empty_range, "0.2..0.8"},
      {"variable x: A, B\nvariable x: C, D", empty_range, "C, D"},
      {"\nbetween 3 and 2: a, b, c", empty_range, "between 3 and 2"},
      {"attributes: a\nage>1 -> a", unknown_name, "age>1"},
      {"\nvariable x: int", syntax_error, "int"},
      {"\nvariable x: integer 0..1,000", syntax_error, "0..1"},
      {"\nvariable x: A, B, optional", syntax_error, "optional"},
      {"\nvariable x, y: number", syntax_error, "x, y"},
      {"\nvariable x: A,, B", syntax_error, "value"},
      {"\na=\"b\" c -> d", syntax_error, "a="},
      {"a -> b\na and b -> c", ambiguous_name, "a and b"},
      {"\nc -> a OR b or c\n-> a, b", ambiguous_name, "a OR b or c"},
      {"\nage>=18 and member -> a", ambiguous_name, "member"},
      {"\nx=1 or y=2 -> a", ambiguous_name, "x=1 or y=2"},
      {"# entail: begin\n# entail: version 3\n# entail: end", unsupported_version, "3"}};
  for (const Case& item : cases) {
    EXPECT_THAT(test::catch_diagnostic([&] { make_knowledge(item.text); }),
                test::IsDiagnostic(item.code, 2, item.value))
        << item.text;
  }
}

TEST(ConditionResolution, InvalidQuestionLeavesKnowledgeUnchanged) {
  using enum DiagnosticCode;
  KnowledgeBase knowledge = make_knowledge("variable risk: High, Low\nage>=18, city=Ulm -> a, b");
  const Vocabulary names = knowledge.get_attributes();
  const std::vector<std::pair<std::string, DiagnosticCode>> cases = {
      {"risk=Hihg", invalid_value}, {"agee>3", unknown_name},    {"age=old", type_mismatch},
      {"city>3", type_mismatch},    {"\"age>3\"", unknown_name}, {"9<age<3", empty_range},
      {"a and b", ambiguous_name}};
  for (const auto& [name, code] : cases) {
    const KnowledgeBase question = parse_question("age>30, " + name + " -> a");
    EXPECT_THAT(test::catch_diagnostic([&] { knowledge.import_statements(question); }),
                test::HasCode(code))
        << name;
    EXPECT_EQ(knowledge.get_attributes(), names);
  }
}

TEST(ConditionResolution, ExtensionRenumbersAuxiliaries) {
  KnowledgeBase knowledge({"a", "b"}, {Implication{{0}, {2}}, Implication{{2}, {1}}}, {{}, {}}, {},
                          {3});
  knowledge.append_knowledge(make_knowledge("1<x<2 -> a"));
  knowledge.add_attribute("c");
  const Statement goal = knowledge.import_statements(parse_question("x=1.5 -> b")).at(0);
  EXPECT_TRUE(
      oracle::entails(knowledge.get_statements(), goal, knowledge.get_attributes().size() + 1));
  EXPECT_TRUE(knowledge.has_auxiliary(knowledge.get_statements().front()));
}

}  // namespace
}  // namespace entail
