#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "entail/model/feature_tree.hpp"
#include "entail/model/vocabulary.hpp"

namespace entail {

// The keys of the `FeatureAttribute`s that FeatureIDE uses in UVL for its own properties.
inline constexpr std::string_view kDescriptionKey = "featureDescription__";
inline constexpr std::string_view kHiddenKey = "hidden";

/// Builds a `FeatureTree` in preorder, and checks its names and limits.
class FeatureTreeBuilder {
 public:
  /// Appends `feature` to `feature.group`. References to it use `identifier`. Throws `FileError`
  /// for an invalid or duplicate identifier, and if the tree exceeds a limit.
  FeatureId add_feature(Feature feature, std::string_view identifier);

  /// Appends `group` to its parent, without its children, and returns its index. The bounds of a
  /// kind other than `cardinality` are derived from the children.
  std::size_t add_group(const FeatureGroup& group);

  Feature& get_feature(FeatureId feature) { return tree_.features.at(feature); }
  [[nodiscard]] const FeatureTree& get_tree() const { return tree_; }
  /// Returns the identifiers, whose indices are those of the features.
  [[nodiscard]] const Vocabulary& get_identifiers() const { return identifiers_; }

  FeatureTree build_tree() && { return std::move(tree_); }

 private:
  FeatureTree tree_;
  Vocabulary identifiers_;
  std::vector<std::size_t> depths_;
};

/// Appends `name` to `names`, which has one name for each earlier feature of `tree`. Throws
/// `FileError`, located at `feature`, if `name` is empty, a duplicate, or has a control character.
void add_feature_name(Vocabulary& names, std::string_view name, const Feature& feature,
                      const FeatureTree& tree);

/// Returns whether `byte` is an ASCII control character.
constexpr bool is_control_character(char byte) {
  return static_cast<unsigned char>(byte) < ' ' || byte == '\x7f';
}

}  // namespace entail
