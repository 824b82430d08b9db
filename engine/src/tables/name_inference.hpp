#pragma once

#include <string_view>

#include "tables/raw_table.hpp"

namespace entail {

/// Returns the evidence that column `index` of `table` has the object names, or the empty text if
/// it is not decisive. `is_first` says that all columns before it are excluded.
std::string_view find_name_evidence(const RawTable& table, std::size_t index, bool is_first,
                                    const TableOptions& options);

}  // namespace entail
