// Writers for the results of `check_data` and `find_evidence`.
#pragma once

#include <iosfwd>
#include <string>

#include "entail/formats/report.hpp"
#include "entail/validation/data_check.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Writes `format_summary(report)`, and then each group of violations with its count and at most
/// `max_findings` rows.
void write_text(std::ostream& out, const DataReport& report,
                std::size_t max_findings = kDefaultMaxFindings);
void write_json(std::ostream& out, const DataReport& report);
/// Writes one row per violation, or one per rule if the rules are approximate.
void write_csv(std::ostream& out, const DataReport& report);

/// Returns one line that starts with `passed:` or `failed:`.
std::string format_summary(const DataReport& report);

/// Writes the counts of `evidence`, and at most `max_findings` rows of each kind.
void write_text(std::ostream& out, const RuleEvidence& evidence,
                std::size_t max_findings = kDefaultMaxFindings);
void write_json(std::ostream& out, const RuleEvidence& evidence);
/// Writes one row per row of `evidence`, with its cells in the columns of the rule.
void write_csv(std::ostream& out, const RuleEvidence& evidence);

}  // namespace entail
