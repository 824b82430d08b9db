#include "formats/feature_models/feature_tree_builder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/limit_checks.hpp"

namespace entail {

void add_feature_name(Vocabulary& names, std::string_view name, const Feature& feature,
                      const FeatureTree& tree) {
  if (trim_whitespace(name).empty() || std::ranges::any_of(name, is_control_character)) {
    throw FileError(DiagnosticCode::invalid_value, {feature.file, feature.line},
                    "the feature name is empty or has a control character");
  }
  const std::size_t expected_index = names.size();
  const Attribute index = names.add_name(name);
  if (index == expected_index) return;
  throw FileError(DiagnosticCode::duplicate_name, {feature.file, feature.line},
                  fmt::format("duplicate feature \"{}\", first declared in line {}",
                              truncate_text(name), tree.features[index].line));
}

FeatureId FeatureTreeBuilder::add_feature(Feature feature, std::string_view identifier) {
  const FeatureId id = tree_.features.size();
  check_limit(feature.file, feature.line, id + 1, kMaxAttributes, "features");
  add_feature_name(identifiers_, identifier, feature, tree_);
  std::size_t depth = 1;
  if (feature.group) {
    FeatureGroup& group = tree_.groups.at(*feature.group);
    group.children.push_back(id);
    if (group.kind != GroupKind::cardinality) {
      const std::size_t required_count = group.kind == GroupKind::optional ? 0 : 1;
      group.min_count = group.kind == GroupKind::mandatory ? group.children.size() : required_count;
      group.max_count = group.kind == GroupKind::alternative ? 1 : group.children.size();
    }
    depth += depths_[group.parent];
  }
  check_nesting(feature.file, feature.line, depth);
  depths_.push_back(depth);
  feature.child_groups.clear();
  tree_.features.push_back(std::move(feature));
  return id;
}

std::size_t FeatureTreeBuilder::add_group(const FeatureGroup& group) {
  tree_.features.at(group.parent).child_groups.push_back(tree_.groups.size());
  tree_.groups.push_back(
      {group.kind, group.parent, {}, group.min_count, group.max_count, group.line});
  return tree_.groups.size() - 1;
}

}  // namespace entail
