// Writers for validation reports.
#pragma once

#include <iosfwd>
#include <string>

#include "entail/validation/report.hpp"

namespace [[gnu::visibility("default")]] entail {

inline constexpr std::size_t kDefaultMaxFindings = 10;

/// Writes at most `max_findings` findings per kind to `out`, and the count of the rest.
void write_text(std::ostream& out, const Report& report,
                std::size_t max_findings = kDefaultMaxFindings);
void write_json(std::ostream& out, const Report& report);
/// Writes the findings as a SARIF 2.1.0 log. Those that fail the validation have the level `error`.
void write_sarif(std::ostream& out, const Report& report);

/// Returns one line with the overall result of `report` and the count of each kind of finding.
std::string format_summary(const Report& report);

/// Returns the keyword that reports use for `redundancy`.
std::string get_name(const Redundancy& redundancy);
/// Returns the keyword of `kind`, as `false-optional`.
std::string get_name(FindingKind kind);

}  // namespace entail
