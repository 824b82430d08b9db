// Compares `compare` with an enumeration of the values of one variable that the two sides may
// declare differently.

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "entail/validation/difference.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

/// The value of the variable `x`, if it has one, and of the attribute `a`.
using Sample = std::pair<std::optional<double>, bool>;

struct SampleDomain {
  const char* declaration;
  bool is_integer = false;
  double min = -HUGE_VAL;
  double max = HUGE_VAL;
  bool is_optional = false;

  [[nodiscard]] bool has_value(std::optional<double> value) const {
    if (!value) return is_optional;
    return min <= *value && *value <= max && (!is_integer || std::floor(*value) == *value);
  }
};

constexpr auto kSampleDomains = std::to_array<SampleDomain>({
    {"variable x: number\n"},
    {""},
    {"variable x: integer\n", true},
    {"variable x: integer 0..3\n", true, 0, 3},
    {"variable x: integer 1..2\n", true, 1, 2},
    {"variable x: number 1..2\n", false, 1, 2},
    {"variable x: optional integer 0..3\n", true, 0, 3, true},
    {"variable x: optional number\n", false, -HUGE_VAL, HUGE_VAL, true},
});

/// The rule `x op constant -> a`, or its converse.
struct SampleRule {
  std::size_t op;
  double constant;
  bool is_converse;

  [[nodiscard]] std::string to_text() const {
    const std::string condition =
        fmt::format("x{}{}", std::array{"<", "<=", ">", ">=", "=", "!="}.at(op), constant);
    return is_converse ? fmt::format("a -> {}\n", condition) : fmt::format("{} -> a\n", condition);
  }

  [[nodiscard]] bool is_true_for(const Sample& sample) const {
    const double value = sample.first.value_or(0);
    const bool is_true =
        sample.first && std::array{(value < constant), value <= constant, (value > constant),
                                   value >= constant,  value == constant, value != constant}
                            .at(op);
    return is_converse ? !sample.second || is_true : !is_true || sample.second;
  }
};

struct SampleSide {
  SampleDomain domain;
  std::vector<SampleRule> rules = {};

  [[nodiscard]] std::string to_text() const {
    std::string text = domain.declaration;
    for (const SampleRule& rule : rules) text += rule.to_text();
    return text;
  }

  [[nodiscard]] bool has_model(const Sample& sample) const {
    return domain.has_value(sample.first) &&
           std::ranges::all_of(rules,
                               [&](const SampleRule& rule) { return rule.is_true_for(sample); });
  }
};

/// The constants are multiples of 0.5 from 0 to 3, so multiples of 0.25 represent all values.
bool has_model_outside(const SampleSide& side, const SampleSide& other) {
  for (int step = -9; step <= 20; ++step) {
    for (const bool has_attribute : {false, true}) {
      const Sample sample{step == -9 ? std::nullopt : std::optional(step / 4.0), has_attribute};
      if (side.has_model(sample) && !other.has_model(sample)) return true;
    }
  }
  return false;
}

Sample parse_sample(const Names& witness) {
  Sample sample{std::nullopt, std::ranges::contains(witness, "a")};
  for (const std::string& name : witness) {
    if (name.starts_with("x=")) sample.first = std::stod(name.substr(2));
    // An unordered variable with a value that no condition names.
    if (name.starts_with("x!=")) sample.first = 5;
  }
  return sample;
}

void check_witness(const SampleSide& side, const SampleSide& other,
                   const std::optional<Names>& witness) {
  ASSERT_EQ(witness.has_value(), has_model_outside(side, other));
  if (!witness) return;
  EXPECT_TRUE(side.has_model(parse_sample(*witness))) << testing::PrintToString(*witness);
  EXPECT_FALSE(other.has_model(parse_sample(*witness))) << testing::PrintToString(*witness);
}

TEST(CompareConditions, AgreesWithBruteForce) {
  std::set<Relation> relations;
  for (unsigned seed = 0; seed < 500; ++seed) {
    test::Random random(seed);
    const auto generate_side = [&] {
      SampleSide side{kSampleDomains.at(random.generate_integer(kSampleDomains.size() - 1))};
      for (std::size_t count = random.generate_integer(2); count > 0; --count) {
        side.rules.push_back({random.generate_integer(5),
                              static_cast<double>(random.generate_integer(6)) / 2,
                              random.generate_bool(40)});
      }
      return side;
    };
    const SampleSide before = generate_side();
    SampleSide after = generate_side();
    if (seed % 3 == 0) after.domain = before.domain;
    if (seed % 3 == 1) after.rules = before.rules;
    SCOPED_TRACE(before.to_text() + "---\n" + after.to_text());
    const KnowledgeBase old_knowledge = test::make_knowledge(before.to_text());
    const KnowledgeBase new_knowledge = test::make_knowledge(after.to_text());
    const SampleSide contradictory{{"", false, 1, 0}};
    if (!has_model_outside(before, contradictory) || !has_model_outside(after, contradictory)) {
      EXPECT_THROW(compare(old_knowledge, new_knowledge), Contradiction);
      continue;
    }
    const Difference difference = compare(old_knowledge, new_knowledge, {.threads = 1});
    relations.insert(difference.relation);
    check_witness(before, after, difference.no_longer_allowed);
    check_witness(after, before, difference.newly_allowed);
  }
  EXPECT_EQ(relations.size(), 4U);
}

TEST(CompareConditions, ComparesListsAndDates) {
  struct Case {
    const char* before;
    const char* after;
    Relation relation;
  };
  for (const auto& [before, after, relation] : std::to_array<Case>({
           {"variable x: A, B", "variable x: B, A", Relation::equivalent},
           {"variable x: A, B, C", "variable x: A, B", Relation::stronger},
           {"variable x: A, B", "variable x: A, C", Relation::incomparable},
           {"variable x: A, B\nx=A -> a", "x=A -> a", Relation::weaker},
           {"variable x: A, B\nx!=A -> a", "variable x: A, B\nx=B -> a", Relation::equivalent},
           {"variable x: A, B", "variable x: optional A, B", Relation::weaker},
           {"variable x: 1, 2, 3", "variable x: integer 1..3", Relation::equivalent},
           {"variable x: integer 1..3", "variable x: 1, 2.5", Relation::incomparable},
           {"x>2024-02-29 -> a", "x>=2024-03-01 -> a", Relation::equivalent},
           {"variable x: date", "variable x: date 2024-01-01..2024-12-31", Relation::stronger},
       })) {
    EXPECT_EQ(compare(test::make_knowledge(before), test::make_knowledge(after)).relation, relation)
        << before << "\n---\n"
        << after;
  }
}

TEST(CompareConditions, KnowledgeIsEquivalentToItsDimacsConversion) {
  const KnowledgeBase knowledge =
      test::make_knowledge("variable y: A, B\nx>=18, y!=A -> a\n18<x<=65 -> b");
  EXPECT_EQ(compare(knowledge, test::round_trip_dimacs(knowledge)).relation, Relation::equivalent);
  // Names of the other side that it does not relate stay independent on both sides.
  EXPECT_EQ(compare(test::make_knowledge("y=A -> y=B"),
                    test::make_knowledge("attributes: y=A, y=B\ny=A -> y=B"))
                .relation,
            Relation::equivalent);
}

TEST(CompareConditions, ADeclarationStandsForItsDerivedStatements) {
  const Difference difference =
      compare(test::make_knowledge("x>=18 -> a\nvariable x: integer 0..120"),
              test::make_knowledge("x>17 -> a\nvariable x: integer 1..100"));
  EXPECT_THAT(difference.gained, testing::ElementsAre(testing::Field(&SourceLocation::line, 2)));
  EXPECT_THAT(difference.lost, testing::IsEmpty());
  EXPECT_THAT(difference.added_attributes, testing::IsEmpty());
}

}  // namespace
}  // namespace entail
