// The chance filter, with Webb's layered critical values (Machine Learning 71, 2008): the error
// probability is split evenly among the premise lengths, and then among the rules of each length.
#pragma once

#include <vector>

#include "association_rules/item_model.hpp"

namespace entail {

class SignificanceTest {
 public:
  /// An `alpha` of 0 accepts every rule. A `max_length` of 0 is the longest possible premise.
  SignificanceTest(const ItemModel& model, double alpha, std::size_t max_length);

  /// Returns whether the one attribute that `rule` adds to the premise of `general` raises the
  /// confidence significantly. `length` is that of the premise of `rule`.
  [[nodiscard]] bool is_significant(const RuleCounts& rule, const RuleCounts& general,
                                    std::size_t length) const;

  /// Returns false if no rule that extends the premise of `rule` passes all its tests.
  [[nodiscard]] bool can_extension_pass(const RuleCounts& rule, const RuleCounts& general,
                                        std::size_t length) const;

 private:
  std::vector<double> log_levels_;      ///< By premise length. Empty if every rule is accepted.
  std::vector<double> max_log_levels_;  ///< The highest of `log_levels_` from each length on.
  double log_row_count_;
};

}  // namespace entail
