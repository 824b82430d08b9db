// Fisher's exact test, one-sided. The search needs millions of tests and p-values below the range
// of `double`, so this works with logarithms instead of using Boost.Math.
#pragma once

#include <cstddef>

namespace entail {

/// Returns the natural logarithm of the binomial coefficient. Requires `chosen <= total`.
double compute_log_binomial(std::size_t total, std::size_t chosen);

/// Returns the natural logarithm of `compute_fisher_p_value`.
double compute_log_fisher_p_value(std::size_t first_successes, std::size_t first_failures,
                                  std::size_t second_successes, std::size_t second_failures);

/// Returns the p-value for the hypothesis that the first sample has the higher success rate.
double compute_fisher_p_value(std::size_t first_successes, std::size_t first_failures,
                              std::size_t second_successes, std::size_t second_failures);

}  // namespace entail
