// Good diagnostic tests, as defined by Naidenova.
//
// A test is an attribute set that some positive object has and no negative object has. It is good
// if no test covers a proper superset of its objects. Among the tests that cover the same objects,
// the largest is maximally redundant and the subset-minimal ones are irredundant.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "entail/diagnostics/target.hpp"
#include "entail/support/control.hpp"

namespace [[gnu::visibility("default")]] entail {

enum class TestSearch : std::uint8_t {
  depth_first,
  network,  ///< The level-wise network: the same result, but slower.
};

struct DiagnosisOptions {
  static constexpr std::size_t kUnlimitedLength = std::numeric_limits<std::size_t>::max();

  std::size_t min_support = 0;
  /// The maximum size of a good test. With `irredundant`, it limits the irredundant tests instead,
  /// and a good test without one within the limit is omitted.
  std::size_t max_length = kUnlimitedLength;
  /// If true, computes `GoodTest::essential` and `GoodTest::irredundant`.
  bool irredundant = false;
  /// If true, keeps a subset-minimal selection of the tests that covers the same objects.
  bool cover = false;
  TestSearch search = TestSearch::depth_first;
};

/// A good maximally redundant test.
struct GoodTest {
  Attributes attributes;
  std::vector<std::size_t> objects = {};
  /// The attributes common to all irredundant tests. Requires `DiagnosisOptions::irredundant`.
  Attributes essential = {};
  /// In shortlex order. Requires `DiagnosisOptions::irredundant`.
  std::vector<Attributes> irredundant = {};

  bool operator==(const GoodTest&) const = default;
};

/// No test can cover object `positive`, because object `negative` has all its attributes.
struct InseparablePair {
  std::size_t positive = 0;
  std::size_t negative = 0;

  bool operator==(const InseparablePair&) const = default;
};

/// The good tests of one target.
struct ClassTests {
  Target target;
  std::vector<GoodTest> tests = {};  ///< By descending support, then in lectic order.
  std::size_t covered_count = 0;     ///< The number of positive objects that `tests` cover.
  std::vector<InseparablePair> inseparable_pairs = {};
};

struct Diagnosis {
  std::vector<ClassTests> classes;  ///< Parallel to the `targets` of `diagnose`.
  DiagnosisOptions options = {};
  bool complete = true;
  /// The caller may copy `Data::serialized_scales` here, so that the writers save the scales.
  std::string serialized_scales = {};
};

/// Finds the good tests of each of `targets` in `data`. After cancellation, returns the tests found
/// so far with `complete == false`. Throws `std::invalid_argument` if the size of a target's
/// `positives` or `negatives` is not the object count.
Diagnosis diagnose(const Context& data, const std::vector<Target>& targets,
                   const DiagnosisOptions& options = {}, const Control& control = {});

}  // namespace entail
