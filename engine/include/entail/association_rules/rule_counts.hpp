#pragma once

#include <cmath>
#include <cstdint>

namespace [[gnu::visibility("default")]] entail {

/// The contingency table of a rule, among the objects whose conclusion cell is not missing.
struct RuleCounts {
  std::uint32_t support = 0;  ///< The number of objects with both sides.
  std::uint32_t premise_support = 0;
  std::uint32_t conclusion_support = 0;
  std::uint32_t object_count = 0;

  [[nodiscard]] double get_confidence() const {
    return static_cast<double>(support) / premise_support;
  }
  /// Returns the frequency of the conclusion.
  [[nodiscard]] double get_base_rate() const {
    return static_cast<double>(conclusion_support) / object_count;
  }
  [[nodiscard]] double get_lift() const { return get_confidence() / get_base_rate(); }
  /// Returns the number of standard errors by which the confidence exceeds the base rate.
  [[nodiscard]] double get_score() const {
    const double rate = get_base_rate();
    if (conclusion_support == object_count) return 0;
    return (get_confidence() - rate) * std::sqrt(premise_support / (rate * (1 - rate)));
  }
  /// Returns the p-value of the one-sided Fisher test of the objects with the premise against the
  /// others. It is not corrected for multiple tests.
  [[nodiscard]] double compute_p_value() const;

  bool operator==(const RuleCounts&) const = default;
};

}  // namespace entail
