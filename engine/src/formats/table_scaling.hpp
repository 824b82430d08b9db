// The two steps of `read_data`, for callers that choose scales after they have seen the table.
#pragma once

#include <vector>

#include "entail/formats/data_file.hpp"

namespace entail {

/// Returns `options.table`, with the scale choices that take precedence over inference.
TableOptions get_table_options(const DataOptions& options);

/// Scales `table` by `options.scales`. The diagnostics of the result start with `diagnostics`.
/// Throws `FileError` if a scale does not match its column.
Data scale_table(Table table, const DataOptions& options, std::vector<Diagnostic> diagnostics);

}  // namespace entail
