#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "entail/tables/scaling.hpp"

namespace [[gnu::visibility("default")]] entail {

/// A formal context, with the scaling that derived it if the input was a table.
struct Data {
  Context context;
  KnowledgeBase scale_knowledge = {};   ///< Follows from the scales; holds for every object.
  std::optional<Scaling> scaling = {};  ///< Unset if the input was a formal context.
  /// `scaling` in scale file syntax on one line, as a saved base records it. Empty without one.
  std::string serialized_scales = {};
  std::vector<ObjectSet> missing_objects = {};  ///< See `ScalingResult::missing_objects`.
  std::vector<Diagnostic> diagnostics = {};     ///< Notes on how the input was read and scaled.
  std::vector<std::size_t> object_counts = {};  ///< For each input file, in object order.
  std::vector<ObjectViolation> scale_violations =
      {};  ///< The objects with a value outside a fixed scale.
  std::vector<ObjectSet> unlisted_objects = {};  ///< See `ScalingResult::unlisted_objects`.
  std::shared_ptr<const Table> table = {};  ///< The unscaled table; null if `scaling` is unset.
  /// The line of each object of a single basket file or pair list. For a table, see `table`.
  std::vector<std::size_t> line_numbers = {};
  bool has_item_attributes = false;  ///< The input lists items, so an absent item is false.

  /// Returns the objects whose value is missing in the column that produces `attribute`.
  [[nodiscard]] ObjectSet get_unknown_objects(Attribute attribute) const {
    return scaling ? missing_objects.at(scaling->get_column_index(attribute))
                   : ObjectSet(context.get_rows().size());
  }
};

}  // namespace entail
