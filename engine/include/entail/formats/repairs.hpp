// Writers for repairs.
#pragma once

#include <iosfwd>

#include "entail/validation/repair.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Writes `result` to `out` as human-readable text.
void write_text(std::ostream& out, const RepairResult& result);

/// Writes `result` to `out` as one JSON object.
void write_json(std::ostream& out, const RepairResult& result);

}  // namespace entail
