#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "entail/support/control.hpp"
#include "entail/validation/answers.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The relation of new knowledge to old. `stronger` means a proper subset of the old models.
enum class Relation : std::uint8_t { equivalent, stronger, weaker, incomparable };

/// The position of a feature in its tree.
struct FeaturePosition {
  std::string parent = {};  ///< Empty for the root.
  /// `root`, `mandatory`, `optional`, `or`, `alternative` or `[n..m]`. A group that has the meaning
  /// of a simpler one, as `[1..1]` has, is given as that one.
  std::string relation = {};

  auto operator<=>(const FeaturePosition&) const = default;
};

struct FeatureEdit {
  std::string name = {};
  SourceLocation location = {};  ///< In the old model if the feature was removed, else in the new.
  std::optional<FeaturePosition> old_position = {};
  std::optional<FeaturePosition> new_position = {};
};

/// The edits of a feature tree, in preorder.
struct TreeDifference {
  std::vector<FeatureEdit> added = {};
  std::vector<FeatureEdit> removed = {};
  std::vector<FeatureEdit> moved = {};    ///< They have another parent.
  std::vector<FeatureEdit> changed = {};  ///< They have the same parent, but another group.
};

/// The semantic difference of two knowledge bases over the union of their attributes. An attribute
/// that one side lacks is false there if that side declares its attributes, and else unconstrained.
/// A condition has the meaning that each side's declaration of its variable gives it.
struct Difference {
  Relation relation = Relation::equivalent;
  /// `gained` has the new statements that the old knowledge does not entail, and `lost` the
  /// converse. Both omit statements with auxiliary variables, which have no meaning in isolation,
  /// and those of the feature trees if `tree` is set.
  std::vector<SourceLocation> gained = {};
  std::vector<SourceLocation> lost = {};
  std::optional<Names> no_longer_allowed = {};  ///< A model of the old knowledge only.
  std::optional<Names> newly_allowed = {};      ///< A model of the new knowledge only.
  Names added_attributes = {};
  Names removed_attributes = {};

  // The findings of `validate` that only one side has. A removed attribute is in no list.
  Names newly_dead = {};
  Names newly_core = {};
  Names newly_false_optional = {};
  Names no_longer_dead = {};
  Names no_longer_core = {};
  Names no_longer_false_optional = {};
  std::optional<TreeDifference> tree = {};  ///< Set if both sides are feature models.
};

/// Compares the models of `old_knowledge` and `new_knowledge`. Throws `Contradiction` if either is
/// inconsistent, and `Stopped` if `control.stop` is requested.
Difference compare(const KnowledgeBase& old_knowledge, const KnowledgeBase& new_knowledge,
                   const Control& control = {});

}  // namespace entail
