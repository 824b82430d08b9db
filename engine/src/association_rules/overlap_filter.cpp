#include "association_rules/overlap_filter.hpp"

#include <array>
#include <unordered_map>

namespace entail {
namespace {

/// The number of rules that are examined even after cancellation.
constexpr std::size_t kMinExaminedRules = 1000;

struct ShownPremise {
  Attributes attributes;
  Attributes shape;  ///< `attributes`, with each threshold replaced by its group.
  std::uint32_t support = 0;
  Attribute conclusion = 0;
};

ShownPremise describe_premise(const AssociationRule& rule, const ItemModel& model) {
  ShownPremise premise{rule.premise, {}, rule.counts.premise_support, rule.conclusion};
  for (const Attribute attribute : rule.premise) {
    const AttributeRole& role = model.roles[attribute];
    premise.shape.insert(role.is_threshold ? role.group : attribute);
  }
  return premise;
}

/// Maps the conclusions that have the same objects, as in two copies of a column, to one of them.
class ConclusionClasses {
 public:
  explicit ConclusionClasses(const ItemModel& model) : model_(&model) {}

  Attribute find_representative(const AssociationRule& rule) {
    const RuleCounts& counts = rule.counts;
    if (counts.object_count < model_->database.get_row_count()) return rule.conclusion;
    const Item item = model_->attribute_items[rule.conclusion];
    std::vector<Item>& representatives = representatives_[counts.conclusion_support];
    for (const Item other : representatives) {
      if (model_->database.count_rows(std::array{item, other}) == counts.conclusion_support) {
        return model_->items[other].attribute;
      }
    }
    representatives.push_back(item);
    return rule.conclusion;
  }

 private:
  const ItemModel* model_;
  std::unordered_map<std::uint32_t, std::vector<Item>> representatives_;  ///< By object count.
};

}  // namespace

void remove_overlapping_rules(const SearchProblem& problem, RankedRules& ranked) {
  const SearchSettings& settings = *problem.settings;
  if (settings.max_overlap >= 1) return;
  const double min_similarity = settings.max_overlap - SearchSettings::kRatioTolerance;
  const ItemModel& model = *problem.model;
  ItemsetCounter counter(model);
  ConclusionClasses classes(model);
  std::unordered_map<Attribute, std::vector<ShownPremise>> shown_premises;
  std::vector<RankedRule> kept;
  for (RankedRule& candidate : ranked.rules) {
    if (settings.top > 0 && kept.size() == settings.top) break;
    if (kept.size() + ranked.dropped.overlap >= kMinExaminedRules &&
        problem.stop.stop_requested()) {
      ranked.complete = false;
      break;
    }
    ShownPremise premise = describe_premise(candidate.rule, model);
    const RuleCounts& counts = candidate.rule.counts;
    const bool is_equivalence =
        counts.support == counts.premise_support && counts.support == counts.conclusion_support;
    const auto is_similar = [&](const ShownPremise& other) {
      // An equivalence is what shows that its conclusion is a copy of another one.
      if (is_equivalence && other.conclusion != premise.conclusion) return false;
      if (other.shape == premise.shape) return true;
      const auto [smaller, larger] = std::minmax(premise.support, other.support);
      if (smaller < min_similarity * larger) return false;
      Attributes both = premise.attributes;
      both.insert(other.attributes.begin(), other.attributes.end());
      std::vector<Item> items = model.to_items(both);
      const std::uint32_t common =
          counter.count_rule(items, model.attribute_items[candidate.rule.conclusion])
              .premise_support;
      return common >= min_similarity * (smaller + larger - common);
    };
    std::vector<ShownPremise>& shown = shown_premises[classes.find_representative(candidate.rule)];
    if (std::ranges::any_of(shown, is_similar)) {
      ++ranked.dropped.overlap;
    } else {
      shown.push_back(std::move(premise));
      kept.push_back(std::move(candidate));
    }
  }
  ranked.rules = std::move(kept);
}

}  // namespace entail
