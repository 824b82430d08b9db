// Compares concepts, representation contexts and implications with brute force, for pairs of kinds.

#include <numeric>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/patterns/random_descriptions.hpp"
#include "entail/patterns/writers.hpp"

namespace entail {
namespace {

using ExtentSet = std::set<ObjectSet>;

template <class Kind>
struct Sample {
  using Description = typename Kind::Description;

  void add_column_to(PatternStructure& structure, bool with_generators) const {
    structure.add_column(kind, values, with_generators ? generate : nullptr);
  }

  [[nodiscard]] Description compute_intent(const ObjectSet& objects) const {
    Description common = values[objects.find_first()];
    for (const Attribute object : get_set_bits(objects)) common = kind.meet(common, values[object]);
    return common;
  }

  [[nodiscard]] ObjectSet compute_extent(const Description& description) const {
    ObjectSet objects(values.size());
    for (std::size_t object = 0; object < values.size(); ++object) {
      objects[object] = kind.meet(description, values[object]) == description;
    }
    return objects;
  }

  Projected<Kind> kind;
  std::vector<Description> values;
  typename TypedColumn<Projected<Kind>>::GeneratorFunction generate = {};
  /// The descriptions in implications are joins of these.
  std::set<Description> atoms = {};
  Description bottom = {};
};

Sample<Intervals> make_interval_sample(test::Random& random, std::size_t count,
                                       const std::string& name, std::size_t max_offset = 3) {
  Sample<Intervals> sample{{{name}}, test::generate_values(count, [&] {
                             return test::generate_interval(random, max_offset);
                           })};
  const std::optional<double> cap = random.generate_bool(40) ? std::optional(0.3) : std::nullopt;
  if (cap) sample.kind.projections.push_back(make_length_cap(*cap));
  if (random.generate_bool(25)) sample.kind.projections.push_back(on_grid(0.2));
  sample.generate = [cap](std::span<const Interval> values) {
    return find_maximal_intervals(values, cap);
  };
  for (const Interval& first : sample.values) {
    for (const Interval& second : sample.values) {
      const Interval atom{sample.kind.project(first).low, sample.kind.project(second).high};
      if (atom.low <= atom.high) sample.atoms.insert(sample.kind.project(atom));
    }
  }
  return sample;
}

Sample<ValueSets> make_set_sample(test::Random& random, std::size_t count) {
  return {{test::make_tag_kind()},
          test::generate_values(count, [&] { return test::generate_set(random); }),
          [](std::span<const Attributes> /*values*/) {
            return test::make_tag_kind().make_singletons();
          },
          {{0}, {1}, {2}}};
}

Sample<Sequences> make_sequence_sample(test::Random& random, std::size_t count) {
  const std::size_t min_length = 1 + random.generate_integer(1);
  Sample<Sequences> sample{
      {test::make_path_kind(), {make_min_length_filter(min_length)}},
      test::generate_values(count, [&] { return test::generate_sequence(random, 4); }),
      [min_length](std::span<const Substrings> values) {
        return find_discriminating_substrings(values, min_length);
      }};
  for (const Substrings& value : sample.values) {
    for (const Sequence& substring : test::list_substrings(value)) {
      sample.atoms.insert(sample.kind.project({substring}));
    }
  }
  return sample;
}

Sample<Tuples<Intervals>> make_box_sample(test::Random& random, std::size_t count) {
  Sample<Tuples<Intervals>> sample{
      {test::make_box_kind(), {make_total_length_cap(0.4)}},
      test::generate_values(count, [&] { return test::generate_box(random); })};
  sample.bottom.resize(2);
  for (const ObjectSet& extent :
       find_irreducible_extents(TypedColumn(sample.kind, sample.values), {1})) {
    sample.atoms.insert(sample.compute_intent(extent));
  }
  return sample;
}

PatternStructure make_structure(bool with_generators, const auto& first, const auto& second) {
  PatternStructure structure(test::make_vocabulary(first.values.size()).get_names());
  first.add_column_to(structure, with_generators);
  second.add_column_to(structure, with_generators);
  return structure;
}

std::vector<ObjectSet> list_subsets(std::size_t count) {
  std::vector<ObjectSet> subsets;
  subsets.reserve(1UL << count);
  for (unsigned long mask = 0; mask < 1UL << count; ++mask) subsets.emplace_back(count, mask);
  return subsets;
}

ExtentSet compute_extents_by_definition(const auto& first, const auto& second) {
  ExtentSet extents;
  for (const ObjectSet& subset : list_subsets(first.values.size())) {
    extents.insert(subset.none() ? subset
                                 : first.compute_extent(first.compute_intent(subset)) &
                                       second.compute_extent(second.compute_intent(subset)));
  }
  return extents;
}

ExtentSet compute_context_extents(const Context& context) {
  const ContextClosure closure(context);
  ExtentSet extents;
  for (const ObjectSet& subset : list_subsets(context.get_objects().size())) {
    extents.insert(closure.extent(get_set_bits(closure.compute_intent(subset))));
  }
  return extents;
}

template <class Check>
void check_random_pairs(unsigned seed_count, std::size_t max_objects, const Check& check) {
  for (unsigned seed = 0; seed < seed_count; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const std::size_t count = random.generate_integer(max_objects);
    const Sample<Intervals> numbers = make_interval_sample(random, count, "x");
    check(numbers, make_interval_sample(random, count, "y"));
    check(numbers, make_sequence_sample(random, count));
    check(numbers, make_set_sample(random, count));
    check(make_set_sample(random, count), make_box_sample(random, count));
  }
}

TEST(PatternStructure, AllSearchesAndRepresentationContextMatchBruteForce) {
  check_random_pairs(60, 7, [](const auto& first, const auto& second) {
    const ExtentSet extents = compute_extents_by_definition(first, second);
    for (const bool with_generators : {false, true}) {
      const PatternStructure structure = make_structure(with_generators, first, second);
      EXPECT_EQ(compute_context_extents(build_representation_context(structure, {1})), extents);
      for (const unsigned min_support : {0U, 1U, 3U}) {
        std::vector<ObjectSet> expected(extents.begin(), extents.end());
        std::erase_if(expected,
                      [&](const ObjectSet& extent) { return extent.count() < min_support; });
        std::ranges::sort(expected, {}, [](const ObjectSet& element) {
          return std::pair((~element).count(), element);
        });
        const Control control{min_support == 1 ? 3U : 1U};
        EXPECT_EQ(find_pattern_concepts(structure, min_support, control).extents, expected);
        EXPECT_EQ(count_pattern_concepts(structure, min_support, control).count, expected.size());
      }
    }
  });
}

TEST(PatternStructure, Proposition1) {
  check_random_pairs(40, 6, [](const auto& first, const auto& second) {
    auto unprojected_first = first;
    auto unprojected_second = second;
    unprojected_first.kind.projections.clear();
    unprojected_second.kind.projections.clear();
    const std::vector<ObjectSet> unprojected =
        find_pattern_concepts(make_structure(false, unprojected_first, unprojected_second), 1, {1})
            .extents;
    const PatternStructure structure = make_structure(true, first, second);
    std::vector<Conditions> intents;
    for (const ObjectSet& extent : find_pattern_concepts(structure, 1, {1}).extents) {
      EXPECT_EQ(std::ranges::count(unprojected, extent), 1);
      intents.push_back(structure.describe_intent(extent));
    }
    for (const ObjectSet& extent : unprojected) {
      Conditions image =
          first.kind.conditions(first.kind.project(unprojected_first.compute_intent(extent)));
      std::ranges::copy(
          second.kind.conditions(second.kind.project(unprojected_second.compute_intent(extent))),
          std::back_inserter(image));
      EXPECT_EQ(std::ranges::count(intents, image), 1);
    }
  });
}

// Covers object counts around and above the word size, with ranks that span words.
TEST(PatternStructure, IntervalConceptCountMatchesRepresentationContext) {
  for (const std::size_t count : {63U, 64U, 65U, 130U, 200U, 600U}) {
    test::Random random(static_cast<unsigned>(count));
    PatternStructure structure(test::make_vocabulary(count).get_names());
    for (const std::size_t max_offset : {3U, count < 200 ? 25U : 2U, 4U}) {
      structure.add_column(
          Intervals{std::to_string(structure.get_columns().size())},
          test::generate_values(count, [&] { return test::generate_interval(random, max_offset); }),
          [](std::span<const Interval> values) { return find_maximal_intervals(values); });
    }
    const Context context = build_representation_context(structure);
    for (const std::size_t min_support :
         {std::size_t{0}, std::size_t{5}, count / 2, count * 9 / 10, count, count + 1}) {
      EXPECT_EQ(count_pattern_concepts(structure, min_support).count,
                count_concepts(context, {}, min_support).count)
          << count << " objects, at least " << min_support;
    }
  }
}

/// A description in one column. `subsumed` marks the indices of the elements below it.
struct Element {
  Conditions conditions;
  ObjectSet extent;
  AttributeSet subsumed;
};

template <class Kind>
std::vector<Element> build_lattice(const Sample<Kind>& sample) {
  std::set<typename Kind::Description> descriptions = {sample.bottom};
  for (const auto& atom : sample.atoms) {
    for (const auto& other : std::set(descriptions)) {
      if (const auto joined = sample.kind.join(atom, other)) descriptions.insert(*joined);
    }
  }
  std::vector<Element> elements;
  for (const auto& element : descriptions) {
    elements.push_back({sample.kind.conditions(element), sample.compute_extent(element), {}});
    for (const auto& other : descriptions)
      elements.back().subsumed.push_back(sample.kind.less_equal(other, element));
  }
  return elements;
}

/// A pair of descriptions, represented by the set of conditions that it implies.
struct Pattern {
  std::set<std::string> implied;
  ObjectSet extent;

  [[nodiscard]] bool implies_pattern(const Pattern& other) const {
    return std::ranges::includes(implied, other.implied);
  }
};

std::vector<Pattern> build_patterns(const std::vector<Element>& first,
                                    const std::vector<Element>& second) {
  const auto collect_implied = [](const std::vector<Element>& lattice, const Element& element) {
    std::set<std::string> conditions;
    for (const Attribute lower : get_set_bits(element.subsumed)) {
      conditions.insert(lattice[lower].conditions.begin(), lattice[lower].conditions.end());
    }
    return conditions;
  };
  std::vector<Pattern> patterns;
  for (const Element& left : first) {
    for (const Element& right : second) {
      patterns.push_back({collect_implied(first, left), left.extent & right.extent});
      patterns.back().implied.merge(collect_implied(second, right));
    }
  }
  std::ranges::sort(patterns, {}, [](const Pattern& element) { return element.implied.size(); });
  return patterns;
}

/// Returns the most specific pattern with the extent of `pattern`, or null if that extent is empty.
const Pattern* find_closure(const Pattern& pattern, const std::vector<Pattern>& patterns) {
  const Pattern* closure = nullptr;
  for (const Pattern& other : patterns) {
    if (pattern.extent.any() && other.extent == pattern.extent) closure = &other;
  }
  return closure;
}

std::vector<std::size_t> compute_pseudo_intent_supports(const std::vector<Pattern>& patterns) {
  std::vector<std::pair<const Pattern*, const Pattern*>> rules;
  std::vector<std::size_t> supports;
  for (const Pattern& pattern : patterns) {
    const auto is_violated = [&](const auto& rule) {
      return pattern.implies_pattern(*rule.first) &&
             (!rule.second || !pattern.implies_pattern(*rule.second));
    };
    if (std::ranges::any_of(rules, is_violated)) continue;
    const Pattern* closure = find_closure(pattern, patterns);
    if (closure == &pattern) continue;
    rules.emplace_back(&pattern, closure);
    supports.push_back(pattern.extent.count());
  }
  std::ranges::sort(supports, std::greater{});
  return supports;
}

bool is_model(const Pattern& pattern, const Base& base) {
  const auto contains_all = [&](const Attributes& side) {
    return std::ranges::all_of(side, [&](Attribute element) {
      return pattern.implied.contains(base.attributes.get_name(element));
    });
  };
  return std::ranges::all_of(base.rules, [&](const Rule& rule) {
    const auto& [premise, conclusion, impossible] = rule.implication;
    return !contains_all(premise) || (!impossible && contains_all(conclusion));
  });
}

TEST(PatternStructure, ImplicationsAreMinimumAndHaveTheIntentsAsModels) {
  check_random_pairs(50, 5, [](const auto& first, const auto& second) {
    const std::vector<Pattern> patterns =
        build_patterns(build_lattice(first), build_lattice(second));
    const PatternStructure structure = make_structure(true, first, second);
    std::vector<std::size_t> expected = compute_pseudo_intent_supports(patterns);
    for (const std::size_t min_support : {0U, 2U}) {
      const Base base = find_pattern_implications(structure, min_support, {1});
      for (const Pattern& pattern : patterns) {
        if (pattern.extent.count() < min_support) continue;
        ASSERT_EQ(is_model(pattern, base), find_closure(pattern, patterns) == &pattern)
            << testing::PrintToString(pattern.implied);
      }
      std::vector<std::size_t> supports;
      supports.reserve(base.rules.size());
      for (const Rule& rule : base.rules) supports.push_back(rule.support);
      std::erase_if(expected, [&](std::size_t support) { return support < min_support; });
      // Rules on the presence of values come last, whatever their support.
      std::ranges::sort(supports, std::greater{});
      EXPECT_EQ(supports, expected);
    }
  });
}

TEST(PatternStructure, SupportsKindWithOnlyMeetAndConditions) {
  struct Divisors {
    using Description = int;
    static int meet(int left, int right) { return std::gcd(left, right); }
    static Conditions conditions(int divisor) {
      return divisor == 1 ? Conditions{} : Conditions{"multiple of " + std::to_string(divisor)};
    }
  };
  PatternStructure structure({"a", "b", "c", "d"});
  structure.add_column(Divisors{}, {12, 18, 4, 9});
  structure.add_column(test::make_tag_kind(), {{0, 1}, {0}, {1}, {}});
  std::ostringstream out;
  write_pattern_implications(out, find_pattern_implications(structure, 2));
  EXPECT_THAT(out.str(), testing::EndsWith("unsaid.\n"
                                           "tags has b -> multiple of 4  # support 2\n"
                                           "tags has a -> multiple of 6  # support 2\n"
                                           "multiple of 4 -> tags has b  # support 2\n"
                                           "multiple of 6 -> tags has a  # support 2\n"
                                           "# entail: end\n"));
}

TEST(PatternStructure, CancellationAndConceptLimitEndEverySearch) {
  test::Random random(1);
  const auto first = make_interval_sample(random, 9, "x");
  const auto second = make_set_sample(random, 9);
  const std::stop_source stop;
  stop.request_stop();
  const Control control{.stop = stop.get_token()};
  for (const bool with_generators : {false, true}) {
    const PatternStructure structure = make_structure(with_generators, first, second);
    EXPECT_FALSE(find_pattern_concepts(structure, 0, control).metadata.complete);
    EXPECT_FALSE(count_pattern_concepts(structure, 0, control).metadata.complete);
    EXPECT_FALSE(find_pattern_implications(structure, 0, control).metadata.complete);
    EXPECT_THROW(build_representation_context(structure, control), Stopped);
    const std::size_t count = count_pattern_concepts(structure).count;
    EXPECT_EQ(find_pattern_concepts(structure, 0, {}, count).extents.size(), count);
    EXPECT_THROW(find_pattern_concepts(structure, 0, {}, count - 1), TooManyConcepts);
  }
}

TEST(PatternStructure, WithoutColumnsHasTwoConcepts) {
  PatternStructure structure({"a", "b"});
  EXPECT_EQ(count_pattern_concepts(structure).count, 2U);
  EXPECT_EQ(compute_context_extents(build_representation_context(structure)).size(), 2U);
  EXPECT_TRUE(find_pattern_implications(structure).rules.empty());
  EXPECT_THROW(structure.add_column(Intervals{"x"}, {{1, 1}}), std::invalid_argument);
}

}  // namespace
}  // namespace entail
