#pragma once

#include "entail/association_rules/mining.hpp"

namespace entail {

/// `MiningOptions` with the defaults applied. For `max_length`, `top` and `significance`, 0 is no
/// limit.
struct SearchSettings {
  /// Throws `Error` if `options` are out of range or conflict with each other or with `knowledge`.
  explicit SearchSettings(const MiningOptions& options, const KnowledgeBase& knowledge = {});

  [[nodiscard]] std::size_t get_length_limit() const {
    return max_length > 0 ? max_length : SIZE_MAX;
  }
  [[nodiscard]] bool is_confident(const RuleCounts& counts) const {
    return counts.support >= (min_confidence - kRatioTolerance) * counts.premise_support;
  }

  /// Absorbs the rounding of a decimal fraction, so that a ratio equal to its limit reaches it.
  static constexpr double kRatioTolerance = 1e-13;

  bool has_filters;
  std::size_t min_support;
  double min_confidence;
  std::size_t max_length;
  std::size_t top;
  RuleMeasure measure;
  double significance;
  double max_overlap;
  bool lists_known_rules;
};

}  // namespace entail
