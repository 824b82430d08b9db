#include "association_rules/search_settings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace entail {
namespace {

void validate_fraction(double value, std::string_view name) {
  if (value >= 0 && value <= 1) return;
  throw Error(DiagnosticCode::invalid_option,
              fmt::format("{} is {}, expected a number from 0 to 1", name, value));
}

}  // namespace

SearchSettings::SearchSettings(const MiningOptions& options, const KnowledgeBase& knowledge)
    : has_filters(!options.all),
      min_support(std::max(options.min_support, 1UZ)),
      min_confidence(options.min_confidence),
      max_length(options.max_length.value_or(has_filters ? 3 : 0)),
      top(options.top.value_or(has_filters ? 30 : 0)),
      measure(options.sort),
      significance(options.significance.value_or(has_filters ? 0.05 : 0)),
      max_overlap(options.max_overlap.value_or(has_filters && top > 0 ? 0.7 : 1)),
      lists_known_rules(options.explain) {
  validate_fraction(min_confidence, "min_confidence");
  validate_fraction(significance, "significance");
  validate_fraction(max_overlap, "max_overlap");
  if (has_filters ||
      (significance == 0 && max_overlap == 1 && knowledge.get_statements().empty())) {
    return;
  }
  throw Error(DiagnosticCode::conflicting_options, "a list of all rules cannot be filtered",
              {"use {} without {}, {} and {}, or use {} for all rules that pass the filters",
               {{"all"}, {"knowledge"}, {"significance"}, {"max_overlap"}, {"top", "0"}}});
}

}  // namespace entail
