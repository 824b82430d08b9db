#pragma once

#include <optional>
#include <string_view>

#include "entail/model/table.hpp"
#include "entail/tables/scale.hpp"

namespace entail {

struct DefaultScale {
  std::optional<Scale> scale;
  std::string_view reason;  ///< A clause about the column, as `it is empty`.
};

/// Like `select_default_scale`, and also returns the reason.
DefaultScale infer_default_scale(const Table& table, const Column& column,
                                 const ScaleOptions& options);

}  // namespace entail
