// Writers for the result of `compare`.
#pragma once

#include <iosfwd>

#include "entail/formats/report.hpp"
#include "entail/validation/difference.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Writes at most `max_findings` findings per kind to `out`, and the count of the rest. Unless
/// `max_findings` exceeds its default, the difference of two feature models takes at most 24 lines.
void write_text(std::ostream& out, const Difference& difference,
                std::size_t max_findings = kDefaultMaxFindings);
void write_json(std::ostream& out, const Difference& difference);

/// Returns the keyword that reports use for `relation`.
const char* get_name(Relation relation);

}  // namespace entail
