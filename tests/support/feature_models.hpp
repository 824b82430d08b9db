// Generates random feature models, and enumerates their configurations by brute force.
#pragma once

#include <string>
#include <vector>

#include "entail/model/feature_tree.hpp"
#include "support/oracle.hpp"
#include "support/random.hpp"

namespace entail::test {

/// A feature model over the features F0, F1, ..., which are in preorder.
struct RandomFeatureModel {
  FeatureTree tree;
  std::vector<Formula> constraints;

  /// Returns the model in UVL. It uses none of the engine's writers.
  [[nodiscard]] std::string to_uvl() const;
  /// Returns the configurations in ascending order, from the definition of each group kind.
  [[nodiscard]] std::vector<oracle::Mask> enumerate_configurations() const;
};

/// Uses all group kinds and connectives. `feature_count` must be positive. The model may have no
/// configuration.
RandomFeatureModel generate_feature_model(Random& random, std::size_t feature_count,
                                          std::size_t constraint_count);

/// Returns the UVL text of `generate_feature_model`.
std::string generate_uvl_model(Random& random, std::size_t feature_count,
                               std::size_t constraint_count);

}  // namespace entail::test
