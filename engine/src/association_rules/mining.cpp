#include "entail/association_rules/mining.hpp"

#include "association_rules/overlap_filter.hpp"

namespace entail {
namespace {

/// The overlap filter depends on the final ranking, so it cannot bound the search. The search is
/// repeated with a larger capacity until enough rules pass it.
RankedRules find_best_rules(const SearchProblem& problem, const ExecutionContext& context) {
  constexpr std::size_t kGrowthFactor = 8;
  constexpr std::size_t kMaxCapacity = SIZE_MAX / kGrowthFactor;
  const std::size_t top = problem.settings->top;
  const bool has_overlap_filter = problem.settings->max_overlap < 1;
  RankedRules previous;
  for (std::size_t capacity = top;;) {
    if (has_overlap_filter) capacity = std::min(capacity, kMaxCapacity) * kGrowthFactor;
    RankedRules ranked = search_ranked_rules(problem, capacity, context);
    const bool is_exhausted = capacity == 0 || ranked.rules.size() < capacity;
    remove_overlapping_rules(problem, ranked);
    // The rules of a finished search are a prefix of the final result.
    if (!ranked.complete && !previous.rules.empty()) return previous;
    if (!ranked.complete || is_exhausted || ranked.rules.size() == top) return ranked;
    previous = std::move(ranked);
    previous.complete = false;
  }
}

std::vector<KnownRule> explain_known_rules(std::span<const RankedRule> rules,
                                           MiningKnowledge& knowledge) {
  std::vector<KnownRule> known_rules;
  for (const RankedRule& known : rules) {
    const Implication goal{known.rule.premise, {known.rule.conclusion}};
    const auto reason = knowledge.reasoner.value().find_minimal_reason(goal);
    known_rules.push_back({known.rule, knowledge.knowledge.get_sources(reason.value())});
  }
  return known_rules;
}

}  // namespace

MiningResult find_association_rules(const MiningData& data, const KnowledgeBase& knowledge,
                                    const MiningOptions& options, const Control& control) {
  const SearchSettings settings(options, knowledge);
  const ExecutionContext context(control);
  const ItemModel model(data, settings.min_support);
  MiningResult result{.attributes = data.get_attributes(),
                      .serialized_scales = data.data.serialized_scales};
  try {
    MiningKnowledge background(knowledge, data, model, context);
    result.violations = std::move(background.violations);
    RankedRules ranked = find_best_rules({&model,
                                          &settings,
                                          &background,
                                          {model, settings.significance, settings.max_length},
                                          context.stop},
                                         context);
    result.dropped = ranked.dropped;
    result.complete = ranked.complete;
    result.rules.reserve(ranked.rules.size());
    if (settings.top > 0 && ranked.rules.size() == settings.top) {
      std::erase_if(ranked.known_rules, [&](const RankedRule& known) {
        return is_ranked_before(ranked.rules.back(), known);
      });
    }
    for (RankedRule& best : ranked.rules) result.rules.push_back(std::move(best.rule));
    result.known_rules = explain_known_rules(ranked.known_rules, background);
  } catch (const Stopped&) {
    result.complete = false;
  }
  return result;
}

}  // namespace entail
