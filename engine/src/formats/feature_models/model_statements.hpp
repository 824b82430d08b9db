#pragma once

#include "entail/formats/feature_model.hpp"

namespace entail {

/// Returns the knowledge of `model`, which was read from `text`: the statements of the tree, and
/// then one statement per constraint. Throws `FileError` for an invalid or duplicate feature name.
RuleFile to_rule_file(FeatureModel model, Text text);

}  // namespace entail
