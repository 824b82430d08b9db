// The base of a pattern structure is the canonical base of its representation context, relative to
// the order of descriptions. Premises are then generalized for readability: a more general premise
// with the same extent only strengthens a rule.

#include <algorithm>
#include <numeric>
#include <utility>

#include "bases/relative_base.hpp"
#include "closures/extents.hpp"
#include "entail/detail/execution_context.hpp"
#include "patterns/representation.hpp"

namespace entail {
namespace {

/// Translates rules over generators into rules over conditions.
class RuleTranslator {
 public:
  explicit RuleTranslator(Representation& representation)
      : representation_(&representation), all_objects_(~representation.get_extents().back()) {}

  void add_rule(const Rule& rule) {
    const auto& [premise, conclusion, impossible] = rule.implication;
    const Attributes general = generalize_premise(premise);
    Attributes closure = premise;
    closure.insert(conclusion.begin(), conclusion.end());
    Implication translated{.impossible = impossible};
    for (std::size_t column = 0; column < representation_->get_column_count(); ++column) {
      add_conditions(representation_->describe_join(general, column), {}, column,
                     translated.premise);
      if (representation_->select_column_attributes(conclusion, column).empty()) continue;
      add_conditions(representation_->describe_join(closure, column),
                     representation_->describe_join(premise, column), column,
                     translated.conclusion);
    }
    rules_.push_back({std::move(translated), rule.support});
  }

  /// Renumbers the conditions so that every rule lists them in column order.
  Base build_base() && {
    std::vector<Attribute> order(positions_.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, {}, [&](Attribute condition) { return positions_[condition]; });
    Base base{{}, std::move(rules_)};
    std::vector<Attribute> new_indices(order.size());
    for (const Attribute old_index : order)
      new_indices[old_index] = base.attributes.add_name(conditions_.get_name(old_index));
    for (Rule& rule : base.rules) {
      rule.implication = std::get<Implication>(
          renumber_attributes(std::move(rule.implication),
                              [&](Attribute old_index) { return new_indices[old_index]; }));
    }
    return base;
  }

 private:
  /// Returns a minimal subset of `premise` with the same extent. Removes complete columns first,
  /// then single generators.
  [[nodiscard]] Attributes generalize_premise(const Attributes& premise) const {
    const std::vector<ObjectSet>& extents = representation_->get_extents();
    std::vector<ObjectSet> by_column;
    by_column.reserve(representation_->get_column_count());
    for (std::size_t column = 0; column < representation_->get_column_count(); ++column) {
      by_column.push_back(intersect_extents(
          all_objects_, representation_->select_column_attributes(premise, column), extents));
    }
    const Attributes columns = make_attribute_range(by_column.size());
    const ObjectSet excluded = ~intersect_extents(all_objects_, columns, by_column);
    Attributes kept;
    for (const Attribute column : minimize_excluding_set(excluded, columns, by_column)) {
      kept.merge(representation_->select_column_attributes(premise, column));
    }
    return minimize_excluding_set(excluded, kept, extents);
  }

  void add_conditions(const Conditions& conditions, const Conditions& implied, std::size_t column,
                      Attributes& side) {
    for (std::size_t index = 0; index < conditions.size(); ++index) {
      if (std::ranges::contains(implied, conditions[index])) continue;
      side.insert(conditions_.add_name(conditions[index]));
      if (positions_.size() < conditions_.size()) positions_.emplace_back(column, index);
    }
  }

  Representation* representation_;
  ObjectSet all_objects_;
  Vocabulary conditions_;
  /// For each condition, the column and the index of its first occurrence.
  std::vector<std::pair<std::size_t, std::size_t>> positions_;
  std::vector<Rule> rules_;
};

}  // namespace

Base find_pattern_implications(const PatternStructure& structure, std::size_t min_support,
                               const Control& control) {
  const ExecutionContext context(control);
  std::optional<Representation> representation;
  std::optional<RuleTranslator> translator;
  ResultMetadata metadata{.min_support = min_support};
  try {
    translator.emplace(representation.emplace(structure, min_support, context));
    std::vector<Rule> rules = find_relative_base(
        make_context_from_extents(structure.get_objects(), representation->get_extents(),
                                  control.stop),
        [&](AttributeSet& set) { representation->add_subsumed(set); }, min_support, context);
    // Missing cells yield rules that only relate the presence of values. They have the highest
    // support but the least information, so they go last.
    std::ranges::stable_partition(
        rules, [presence = representation->find_presence_generators()](const Rule& rule) {
          return rule.implication.premise.empty() ||
                 !has_all_attributes(presence, rule.implication.premise);
        });
    ProgressScope progress(control, "translating rules", rules.size());
    for (const Rule& rule : rules) {
      progress.throw_if_cancelled();
      translator->add_rule(rule);
      progress.add_progress(1, 1);
    }
  } catch (const Stopped&) {
    metadata.complete = false;
  }
  Base base = translator ? std::move(*translator).build_base() : Base{};
  base.metadata = metadata;
  return base;
}

}  // namespace entail
