// Supervised discretization by Fayyad and Irani (IJCAI 1993): split at the cut of least class
// entropy, as long as that shortens the description of the classes.
#pragma once

#include <vector>

#include "entail/model/table.hpp"

namespace entail {

/// Finds the cuts of ordered columns for one classification of the objects.
class MdlDiscretizer {
 public:
  /// `classes` has the class index of each object, or `Column::kMissing`.
  explicit MdlDiscretizer(std::vector<Column::Cell> classes);

  /// Returns ascending indices into `column.values`: the inclusive upper bounds of all intervals
  /// but the last. If there are more than `max_count`, keeps those of the highest gain.
  [[nodiscard]] std::vector<std::size_t> find_cuts(const Column& column,
                                                   std::size_t max_count) const;

 private:
  std::vector<Column::Cell> classes_;
  std::size_t class_count_ = 0;
  std::vector<double> weighted_logs_;  ///< `count * log2(count)` for each count.
};

}  // namespace entail
