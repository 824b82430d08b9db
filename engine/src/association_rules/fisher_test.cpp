#include "association_rules/fisher_test.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace entail {
namespace {

/// `std::lgamma` writes to a global variable, so it is not thread-safe.
double compute_log_factorial(std::size_t count) {
  static const auto kTable = [] {
    std::array<double, 1024> table = {};
    long double sum = 0;
    for (std::size_t index = 2; index < table.size(); ++index) {
      sum += std::log(static_cast<long double>(index));
      table[index] = static_cast<double>(sum);
    }
    return table;
  }();
  if (count < kTable.size()) return kTable[count];
  // Stirling's series. The next term is below 3e-12.
  const auto value = static_cast<double>(count);
  return ((value + 0.5) * std::log(value)) - value + (0.5 * std::log(2 * std::numbers::pi)) +
         (1 / (12 * value));
}

/// Sums the hypergeometric tail, whose terms must decrease from the observed table on.
double compute_log_tail(std::size_t first_successes, std::size_t first_failures,
                        std::size_t second_successes, std::size_t second_failures) {
  constexpr double kRelativeError = 1e-15;
  const std::size_t first_size = first_successes + first_failures;
  const std::size_t second_size = second_successes + second_failures;
  const double log_probability =
      compute_log_binomial(first_size, first_successes) +
      compute_log_binomial(second_size, second_successes) -
      compute_log_binomial(first_size + second_size, first_successes + second_successes);
  double sum = 1;
  for (double term = 1; first_failures > 0 && second_successes > 0 && term > kRelativeError;) {
    term *= static_cast<double>(first_failures--) * static_cast<double>(second_successes--) /
            (static_cast<double>(++first_successes) * static_cast<double>(++second_failures));
    sum += term;
  }
  return log_probability + std::log(sum);
}

}  // namespace

double compute_log_binomial(std::size_t total, std::size_t chosen) {
  return compute_log_factorial(total) - compute_log_factorial(chosen) -
         compute_log_factorial(total - chosen);
}

double compute_log_fisher_p_value(std::size_t first_successes, std::size_t first_failures,
                                  std::size_t second_successes, std::size_t second_failures) {
  if (first_successes == 0 || second_failures == 0) return 0;
  if (first_successes * second_failures > first_failures * second_successes) {
    return compute_log_tail(first_successes, first_failures, second_successes, second_failures);
  }
  // Below the mean, the terms of the opposite tail decrease.
  return std::log1p(-std::exp(compute_log_tail(second_successes + 1, second_failures - 1,
                                               first_successes - 1, first_failures + 1)));
}

double compute_fisher_p_value(std::size_t first_successes, std::size_t first_failures,
                              std::size_t second_successes, std::size_t second_failures) {
  return std::exp(compute_log_fisher_p_value(first_successes, first_failures, second_successes,
                                             second_failures));
}

}  // namespace entail
