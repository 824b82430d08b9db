#include "entail/model/feature_tree.hpp"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "entail/encoders/statement.hpp"

namespace entail {

std::string format_group_kind(const FeatureGroup& group) {
  if (group.kind != GroupKind::cardinality) {
    return std::array{"mandatory", "optional", "or", "alternative"}.at(
        std::to_underlying(group.kind));
  }
  if (group.max_count == Cardinality::kUnbounded) return fmt::format("[{}..*]", group.min_count);
  if (group.min_count == group.max_count) return fmt::format("[{}]", group.min_count);
  return fmt::format("[{}..{}]", group.min_count, group.max_count);
}

}  // namespace entail
