#pragma once

#include "entail/model/feature_tree.hpp"
#include "entail/validation/difference.hpp"

namespace entail {

/// Returns the edits from `old_tree` to `new_tree`. Features are matched by name.
TreeDifference compare_trees(const FeatureTree& old_tree, const FeatureTree& new_tree);

}  // namespace entail
