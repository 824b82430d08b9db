// The scales for mining. A premise can only require attributes, so a column needs one for each
// value and for each direction of a threshold.
#pragma once

#include <string>
#include <vector>

#include "entail/model/table.hpp"
#include "entail/tables/scale.hpp"

namespace entail {

/// Adds a choice to `options` for each column of `table` that has none and whose default scale does
/// not suit mining, and returns notes on them. Replaces a threshold in `targets` by the name of its
/// attribute. If `expects_errors`, misspelt values do not exclude a column.
std::vector<Diagnostic> select_mining_scales(const Table& table, std::vector<std::string>& targets,
                                             bool expects_errors, ScaleOptions& options);

}  // namespace entail
