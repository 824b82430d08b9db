#include "association_rules/significance.hpp"

#include <limits>
#include <map>

#include "association_rules/fisher_test.hpp"

namespace entail {
namespace {

/// A search reaches a longer premise only after 2^64 of its subsets.
constexpr std::size_t kMaxTestedLength = 64;

/// Coefficient `length` counts premises or rules of that length.
using Polynomial = std::vector<long double>;

/// Multiplies `counts` by the choice of at most one of `group_size` attributes.
void add_attribute_group(Polynomial& counts, std::size_t group_size) {
  for (std::size_t length = counts.size() - 1; length > 0; --length) {
    counts[length] += counts[length - 1] * static_cast<long double>(group_size);
  }
}

/// Counts the pairs of a target and a premise that has at most one attribute of each group, and
/// none of the target's column.
Polynomial count_candidate_rules(std::span<const AttributeRole> roles, std::size_t max_length) {
  struct ColumnShape {
    std::size_t target_count = 0;
    std::map<Attribute, std::size_t> group_sizes;
  };
  std::vector<ColumnShape> columns(roles.size());
  for (const AttributeRole& role : roles) {
    columns[role.column].target_count += role.is_target ? 1 : 0;
    ++columns[role.column].group_sizes[role.group];
  }
  Polynomial rules(max_length + 1);
  Polynomial premises(max_length + 1);
  premises.at(0) = 1;
  for (const auto& [target_count, group_sizes] : columns) {
    for (const auto& [group, size] : group_sizes) add_attribute_group(rules, size);
    for (std::size_t length = 0; length <= max_length; ++length) {
      rules[length] += premises[length] * static_cast<long double>(target_count);
    }
    for (const auto& [group, size] : group_sizes) add_attribute_group(premises, size);
  }
  return rules;
}

double get_level(const std::vector<double>& levels, std::size_t length) {
  return levels[std::min(length, levels.size() - 1)];
}

}  // namespace

SignificanceTest::SignificanceTest(const ItemModel& model, double alpha, std::size_t max_length)
    : log_row_count_(std::log(static_cast<double>(model.database.get_row_count() + 1))) {
  if (alpha == 0) return;
  std::size_t layer_count = max_length > 0 ? max_length : std::max(model.max_row_length, 2UZ) - 1;
  const Polynomial counts =
      count_candidate_rules(model.roles, std::min(layer_count, kMaxTestedLength));
  const auto impossible = std::ranges::find(counts.begin() + 1, counts.end(), 0.0L);
  if (max_length == 0 && impossible != counts.end()) {
    layer_count = std::max(static_cast<std::size_t>(impossible - counts.begin()) - 1, 1UZ);
  }
  for (const long double count : counts) {
    log_levels_.push_back(count == 0 ? -std::numeric_limits<double>::infinity()
                                     : std::log(alpha / static_cast<double>(layer_count)) -
                                           static_cast<double>(std::log(count)));
  }
  max_log_levels_ = log_levels_;
  for (std::size_t length = counts.size() - 1; length > 0; --length) {
    max_log_levels_[length - 1] = std::max(max_log_levels_[length - 1], max_log_levels_[length]);
  }
}

bool SignificanceTest::is_significant(const RuleCounts& rule, const RuleCounts& general,
                                      std::size_t length) const {
  if (log_levels_.empty()) return true;
  const double log_level = get_level(log_levels_, length);
  const std::uint32_t other_count = general.premise_support - rule.premise_support;
  const std::uint32_t other_support = general.support - rule.support;
  // The p-value is at least exp(-chi_squared) / row_count, which rejects most rules cheaply.
  const double rate = general.get_confidence();
  const double excess = rule.support - (rate * rule.premise_support);
  const double variance =
      rate * (1 - rate) * rule.premise_support * other_count / general.premise_support;
  if (excess * excess < variance * (-log_level - log_row_count_)) return false;
  return compute_log_fisher_p_value(rule.support, rule.premise_support - rule.support,
                                    other_support, other_count - other_support) <= log_level;
}

bool SignificanceTest::can_extension_pass(const RuleCounts& rule, const RuleCounts& general,
                                          std::size_t length) const {
  if (log_levels_.empty()) return true;
  // At best, an attribute keeps all supporting objects and excludes only exceptions. This must hold
  // for the last attribute of `rule`, and for a further one.
  constexpr double kRoundingMargin = 1e-6;
  const std::uint32_t exception_count = rule.premise_support - rule.support;
  const std::uint32_t excluded_count =
      std::min(exception_count, general.premise_support - general.support - exception_count);
  return -compute_log_binomial(rule.support + excluded_count, excluded_count) <=
         get_level(max_log_levels_, length + 1) + kRoundingMargin;
}

double RuleCounts::compute_p_value() const {
  const std::uint32_t other_support = conclusion_support - support;
  return compute_fisher_p_value(support, premise_support - support, other_support,
                                object_count - premise_support - other_support);
}

}  // namespace entail
