#include "validation/tree_difference.hpp"

#include <map>
#include <set>
#include <utility>

namespace entail {
namespace {

/// Returns the simplest kind that has the bounds of `group`.
GroupKind get_simplest_kind(const FeatureGroup& group) {
  const bool has_upper_bound = group.max_count < group.children.size();
  if (group.min_count == group.children.size()) return GroupKind::mandatory;
  if (group.min_count == 0 && !has_upper_bound) return GroupKind::optional;
  if (group.min_count == 1 && !has_upper_bound) return GroupKind::or_group;
  if (group.min_count == 1 && group.max_count == 1) return GroupKind::alternative;
  return GroupKind::cardinality;
}

FeaturePosition get_feature_position(const FeatureTree& tree, const Feature& feature) {
  if (!feature.group) return {"", "root"};
  const FeatureGroup& group = tree.groups[*feature.group];
  return {tree.features[group.parent].name, format_group_kind({.kind = get_simplest_kind(group),
                                                               .min_count = group.min_count,
                                                               .max_count = group.max_count})};
}

/// Returns whether both groups are declared as `or`, or both as `alternative`. Their simplest kinds
/// still differ if only one of them has a single member.
bool has_same_counting_keyword(const FeatureGroup& old_group, const FeatureGroup& new_group) {
  return old_group.kind == new_group.kind &&
         (new_group.kind == GroupKind::or_group || new_group.kind == GroupKind::alternative);
}

Vocabulary get_feature_names(const FeatureTree& tree) {
  Vocabulary names;
  for (const Feature& feature : tree.features) names.add_name(feature.name);
  return names;
}

/// Matches each group with at most one group of the other tree, through their first common member.
class GroupMatching {
 public:
  /// Returns whether the groups are matched, which they become if neither has a match yet.
  bool try_match(std::size_t old_group, std::size_t new_group) {
    if (!new_by_old_.contains(old_group) && matched_new_groups_.insert(new_group).second) {
      new_by_old_.emplace(old_group, new_group);
    }
    const auto entry = new_by_old_.find(old_group);
    return entry != new_by_old_.end() && entry->second == new_group;
  }

 private:
  std::map<std::size_t, std::size_t> new_by_old_;
  std::set<std::size_t> matched_new_groups_;
};

}  // namespace

TreeDifference compare_trees(const FeatureTree& old_tree, const FeatureTree& new_tree) {
  const Vocabulary old_names = get_feature_names(old_tree);
  const Vocabulary new_names = get_feature_names(new_tree);
  TreeDifference difference;
  for (const Feature& feature : old_tree.features) {
    if (new_names.find_attribute(feature.name)) continue;
    difference.removed.push_back(
        {feature.name, {feature.file, feature.line}, get_feature_position(old_tree, feature)});
  }
  GroupMatching matching;
  for (const Feature& feature : new_tree.features) {
    const FeaturePosition position = get_feature_position(new_tree, feature);
    FeatureEdit edit{feature.name, {feature.file, feature.line}, {}, position};
    const std::optional<Attribute> old_id = old_names.find_attribute(feature.name);
    if (!old_id) {
      difference.added.push_back(std::move(edit));
      continue;
    }
    const Feature& old_feature = old_tree.features[*old_id];
    edit.old_position = get_feature_position(old_tree, old_feature);
    if (edit.old_position->parent != position.parent) {
      difference.moved.push_back(std::move(edit));
      continue;
    }
    if (!old_feature.group || !feature.group) continue;
    const FeatureGroup& group = new_tree.groups[*feature.group];
    const bool has_same_position = edit.old_position == position;
    // The members of a mandatory or optional group are independent of each other.
    if (has_same_position && get_simplest_kind(group) < GroupKind::or_group) continue;
    const bool has_same_kind =
        has_same_position || has_same_counting_keyword(old_tree.groups[*old_feature.group], group);
    if (!has_same_kind || !matching.try_match(*old_feature.group, *feature.group)) {
      difference.changed.push_back(std::move(edit));
    }
  }
  return difference;
}

}  // namespace entail
