#pragma once

#include <compare>

#include "entail/model/condition.hpp"

namespace entail {

/// A position between the values of a domain. Some value lies between any two distinct cuts.
struct DomainCut {
  int infinity = 0;  ///< -1 before all values, 1 after all values, and else 0.
  Constant constant = {};
  bool is_after_constant = false;

  auto operator<=>(const DomainCut&) const = default;
};

/// Returns the cut directly before or after `constant`. `variable` must be ordered or have a closed
/// list.
DomainCut make_cut(const VariableDomain& variable, const Constant& constant, bool is_after);

/// Returns the cut that separates the values that satisfy `threshold` from the others.
DomainCut make_cut(const VariableDomain& variable, const Comparison& threshold);

/// Returns a value of `variable` with few digits between `lower` and `upper`. Requires
/// `lower < upper`.
Constant select_value(const VariableDomain& variable, DomainCut lower, DomainCut upper);

}  // namespace entail
