#pragma once

#include <optional>
#include <string>
#include <vector>

#include "entail/model/sparse_context.hpp"
#include "entail/tables/data.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The input of `find_association_rules`, as `read_mining_data` returns it.
struct MiningData {
  Data data;  ///< Its context has no objects if `baskets` is set.
  /// The attributes or columns that may be conclusions, as `find_targets` reads them. Empty for
  /// all.
  std::vector<std::string> targets = {};
  std::optional<SparseContext> baskets = {};  ///< Has the attributes of `data.context`.

  [[nodiscard]] const Vocabulary& get_attributes() const { return data.context.get_attributes(); }
  [[nodiscard]] const std::vector<std::string>& get_objects() const {
    return baskets ? baskets->objects : data.context.get_objects();
  }
};

}  // namespace entail
