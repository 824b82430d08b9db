#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace [[gnu::visibility("default")]] entail {

/// An index into `FeatureTree::features`.
using FeatureId = std::size_t;

enum class GroupKind : std::uint8_t { mandatory, optional, or_group, alternative, cardinality };

/// Children of one feature, of which a configuration with that feature has `min_count` to
/// `max_count`.
struct FeatureGroup {
  GroupKind kind = GroupKind::optional;
  FeatureId parent = 0;
  std::vector<FeatureId> children = {};
  std::size_t min_count = 0;
  std::size_t max_count = 0;
  std::size_t line = 0;  ///< In the file of the children.
};

/// An annotation of a feature, such as `Price 5`. It does not affect the configurations.
struct FeatureAttribute {
  std::string key = {};
  std::string value = {};  ///< In UVL syntax. Empty if only the key is given.

  bool operator==(const FeatureAttribute&) const = default;
};

struct Feature {
  std::string name = {};                  ///< Also the name of its attribute in the knowledge.
  std::optional<std::size_t> group = {};  ///< The group that contains it. Unset for the root.
  std::vector<std::size_t> child_groups = {};
  std::string file = {};
  std::size_t line = 0;
  bool is_abstract = false;
  std::vector<FeatureAttribute> attributes = {};
};

/// The hierarchy of a feature model. It refers to attributes by name, so it stays valid when
/// knowledge is merged or renumbered.
struct FeatureTree {
  std::vector<Feature> features = {};  ///< In preorder, so the root is first.
  std::vector<FeatureGroup> groups = {};

  /// Returns `std::nullopt` for the root.
  [[nodiscard]] std::optional<FeatureId> find_parent(FeatureId feature) const {
    const std::optional<std::size_t>& group = features.at(feature).group;
    return group ? std::optional(groups.at(*group).parent) : std::nullopt;
  }

  /// Returns false for the root, a mandatory feature, and the only member of a group that needs
  /// one. Any other feature is false-optional if it is not dead and its parent implies it.
  [[nodiscard]] bool is_declared_optional(FeatureId feature) const {
    const std::optional<std::size_t>& index = features.at(feature).group;
    if (!index) return false;
    const FeatureGroup& group = groups.at(*index);
    return group.kind != GroupKind::mandatory &&
           (group.children.size() > 1 || group.min_count == 0);
  }
};

/// Returns the UVL keyword of `group`: `mandatory`, `optional`, `or`, `alternative` or `[n..m]`.
std::string format_group_kind(const FeatureGroup& group);

}  // namespace entail
