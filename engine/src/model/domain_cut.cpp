#include "model/domain_cut.hpp"

#include <algorithm>
#include <stdexcept>

namespace entail {

DomainCut make_cut(const VariableDomain& variable, const Constant& constant, bool is_after) {
  if (const std::vector<Constant>& values = variable.values; !values.empty()) {
    const auto next = is_after ? std::ranges::upper_bound(values, constant)
                               : std::ranges::lower_bound(values, constant);
    if (next == values.end()) return {1};
    return next == values.begin() ? DomainCut{-1} : DomainCut{0, *next};
  }
  DomainCut cut{0, constant, is_after};
  // In a discrete domain, the cut after one value is the cut before the next.
  if ((variable.type == VariableDomain::Type::date && is_after) ||
      (variable.type == VariableDomain::Type::integer && (is_after || !constant.is_integer()))) {
    cut = {0, constant.get_successor()};
  }
  if (variable.min && cut <= DomainCut{0, *variable.min}) return {-1};
  if (variable.max && cut > DomainCut{0, *variable.max}) return {1};
  return cut;
}

DomainCut make_cut(const VariableDomain& variable, const Comparison& threshold) {
  return make_cut(variable, threshold.constant,
                  threshold.op == Operator::greater || threshold.op == Operator::less_equal);
}

Constant select_value(const VariableDomain& variable, DomainCut lower, DomainCut upper) {
  if (lower >= upper) throw std::invalid_argument("select_value: expected lower < upper");
  if (lower.infinity < 0 && !variable.values.empty()) return variable.values.front();
  if (lower.infinity < 0 && variable.min) return *variable.min;
  if (upper.infinity > 0 && variable.max) upper = {0, *variable.max, true};
  if (lower.infinity < 0) {
    if (upper.infinity > 0) {
      return Constant::parse_any(variable.type == VariableDomain::Type::date ? "1970-01-01" : "0");
    }
    return upper.is_after_constant ? upper.constant : upper.constant.get_predecessor();
  }
  if (!lower.is_after_constant) return std::move(lower.constant);
  for (std::size_t decimal_count = 0;; ++decimal_count) {
    DomainCut next{0, lower.constant.get_successor(decimal_count), true};
    if (next <= upper) return std::move(next.constant);
  }
}

}  // namespace entail
