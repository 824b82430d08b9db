#include <algorithm>
#include <ostream>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "entail/formats/data_check.hpp"
#include "entail/formats/report.hpp"
#include "entail/support/text.hpp"
#include "formats/results/finding_lists.hpp"
#include "formats/results/report_findings.hpp"

namespace entail {
namespace {

/// Returns the kinds of findings that consistent knowledge can have by itself.
FindingKinds get_knowledge_finding_kinds() {
  FindingKinds kinds = get_all_finding_kinds();
  kinds.erase(FindingKind::conflict);
  kinds.erase(FindingKind::violation);
  return kinds;
}

std::string format_knowledge_size(const Report& report) {
  std::string text = report.consistent ? "consistent: " : "contradictory: ";
  if (report.outline.empty()) {
    text += fmt::format("{} over {}", format_count(report.statement_count, "statement"),
                        format_count(report.attribute_count, "attribute"));
  } else {
    text += fmt::format("{} with {}", format_count(report.outline.size(), "feature"),
                        format_count(report.statement_count, "constraint"));
  }
  if (report.auxiliary_count == 0) return text;
  return text + " and " + format_count(report.auxiliary_count, "auxiliary variable");
}

std::string format_violation_count(const Report& report) {
  std::set<std::string> statements;
  for (const ObjectViolation& violation : report.violations) {
    statements.insert(to_string(violation.statement));
  }
  return fmt::format("failed: {} of {} {} {}", report.violations.size(),
                     format_count(report.object_count, "row"),
                     report.violations.size() == 1 ? "violates" : "violate",
                     format_count(statements.size(), "statement"));
}

/// Returns a phrase such as `2 dead`, or `2 new dead` if `report` has a baseline.
std::string format_finding_count(const Report& report, FindingKind kind, std::size_t count) {
  const std::string name = (report.is_baseline_consistent ? "new " : "") + get_name(kind);
  return kind == FindingKind::equivalent ? format_count(count, name + " group")
                                         : fmt::format("{} {}", count, name);
}

/// Returns the count of each kind that has findings, or an empty string if there is none.
std::string format_finding_counts(const Report& report) {
  const std::size_t redundant_count = report.count_findings(FindingKind::redundant);
  std::vector<std::string> phrases;
  for (const FindingKind kind : get_knowledge_finding_kinds()) {
    const std::size_t count = report.count_findings(kind);
    if (count == 0 ||
        (kind == FindingKind::vacuous && redundant_count == report.redundant.size())) {
      continue;
    }
    phrases.push_back(format_finding_count(report, kind, count));
    if (kind != FindingKind::redundant || redundant_count < report.redundant.size()) continue;
    phrases.back() +=
        fmt::format(" ({} vacuous, {} removable)", report.count_findings(FindingKind::vacuous),
                    std::ranges::count(report.redundant, true, &Redundancy::removable));
  }
  return fmt::to_string(fmt::join(phrases, "; "));
}

/// Returns `failed:` with the counts of the findings that `Report::failing_kinds` or
/// `Report::is_strict` rejects, or an empty string if there is none.
std::string format_rejected_findings(const Report& report) {
  std::vector<std::string> phrases;
  for (const FindingKind kind : get_knowledge_finding_kinds()) {
    const std::size_t count = report.count_failures(kind);
    if (count > 0) phrases.push_back(format_finding_count(report, kind, count));
  }
  return phrases.empty() ? "" : fmt::format("failed: {}", fmt::join(phrases, ", "));
}

std::string format_knowledge_summary(const Report& report) {
  std::string text =
      report.violations.empty() ? format_knowledge_size(report) : format_violation_count(report);
  if (!report.consistent) return fmt::format("{}; {} in conflict", text, report.conflict.size());
  const std::string counts = format_finding_counts(report);
  if (!counts.empty()) return text + "; " + counts;
  if (!report.violations.empty() || !report.complete) return text;
  const bool has_all_kinds =
      std::ranges::includes(report.finished_kinds, get_knowledge_finding_kinds());
  return fmt::format("{}; no {}findings{}", text, report.is_baseline_consistent ? "new " : "",
                     has_all_kinds ? "" : " of the selected kinds");
}

void write_attribute_findings(std::ostream& out, const Report& report, FindingKind kind,
                              std::size_t max_findings) {
  const auto format_item = [&](const ListedAttributes& finding) {
    const std::string line =
        format_finding(finding.location, get_name(kind), format_names(finding.names));
    return finding.remark.empty() ? line : line + "  # " + finding.remark;
  };
  std::string noun = report.outline.empty() ? " attributes" : " features";
  if (kind == FindingKind::equivalent) noun = " groups";
  write_truncated_list(out, list_attribute_findings(report, kind), max_findings,
                       get_name(kind) + noun, format_item);
}

void write_redundant_statements(std::ostream& out, const Report& report, FindingKind kind,
                                std::size_t max_findings) {
  std::vector<const Redundancy*> selected;
  for (const Redundancy& redundancy : report.redundant) {
    if (get_kind(redundancy) == kind) selected.push_back(&redundancy);
  }
  write_truncated_list(out, selected, max_findings, get_name(kind) + " statements",
                       [](const Redundancy* redundancy) {
                         return format_finding(redundancy->statement, get_name(*redundancy),
                                               redundancy->statement.text);
                       });
}

void write_knowledge_findings(std::ostream& out, const Report& report, std::size_t max_findings) {
  write_statements(out, report.conflict, report.conflict.size(), "conflict");
  write_truncated_list(
      out, report.violations, max_findings, "violating rows", [](const ObjectViolation& violation) {
        return format_finding(violation.statement,
                              fmt::format("violated by row \"{}\"", violation.object),
                              violation.statement.text);
      });
  for (const FindingKind kind : get_knowledge_finding_kinds()) {
    write_attribute_findings(out, report, kind, max_findings);
    write_redundant_statements(out, report, kind, max_findings);
  }
  out << format_knowledge_summary(report) << '\n';
}

}  // namespace

void write_text(std::ostream& out, const Report& report, std::size_t max_findings) {
  if (!report.complete) {
    const auto names = report.unfinished_kinds |
                       std::views::transform([](FindingKind kind) { return get_name(kind); });
    out << fmt::format("incomplete: validation was cancelled{}{}\n",
                       names.empty() ? "" : "; unfinished: ", fmt::join(names, ", "));
  }
  const DataReport* data_report = report.data_report.get();
  const std::string rejection = format_rejected_findings(report);
  const bool has_knowledge_failed = !report.consistent || !rejection.empty();
  // The section that fails is first.
  const bool is_data_first =
      data_report != nullptr && (data_report->has_failed() || !has_knowledge_failed);
  if (is_data_first) write_text(out, *data_report, max_findings);
  if (!rejection.empty()) out << rejection << '\n';
  const std::string counts = format_finding_counts(report);
  if (data_report == nullptr || has_knowledge_failed ||
      (max_findings > kDefaultMaxFindings && !counts.empty())) {
    write_knowledge_findings(out, report, max_findings);
  } else if (!counts.empty()) {
    out << "findings in the knowledge itself, not listed: " << counts << '\n';
  }
  if (data_report != nullptr && !is_data_first) write_text(out, *data_report, max_findings);
}

std::string format_summary(const Report& report) {
  const std::string rejection = format_rejected_findings(report);
  std::string text = format_knowledge_summary(report);
  if (!rejection.empty()) text = rejection + "; " + text;
  if (!report.data_report) return text;
  const std::string data_summary = format_summary(*report.data_report);
  return report.consistent && rejection.empty() ? data_summary : text + "; data " + data_summary;
}

}  // namespace entail
