#include <algorithm>
#include <functional>
#include <ostream>
#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "entail/formats/data_check.hpp"
#include "entail/support/text.hpp"
#include "formats/results/data_check_parts.hpp"
#include "formats/results/data_rows.hpp"
#include "formats/results/finding_lists.hpp"

namespace entail {
namespace {

/// The groups after the first `max_findings` take one line each, up to this number of groups.
constexpr std::size_t kMaxCountedGroups = 50;

void write_group_heading(std::ostream& out, const ViolationGroup& group) {
  const std::string rows = format_count(group.row_count, "row");
  const SourceLocation& first = group.statements.front();
  if (group.kind == ViolationGroup::Kind::value) {
    out << format_finding(first, "invalid value in " + rows, first.text) << '\n';
    return;
  }
  out << format_finding(first, "violated by " + rows, first.text) << '\n';
  for (const SourceLocation& other : std::span(group.statements).subspan(1)) {
    out << format_finding(other, "together with", other.text) << '\n';
  }
}

void write_violation_groups(std::ostream& out, const DataReport& report, std::size_t max_findings) {
  std::vector<const ViolationGroup*> groups;
  groups.reserve(report.violations.size());
  for (const ViolationGroup& group : report.violations) groups.push_back(&group);
  std::ranges::stable_sort(groups, std::greater(), &ViolationGroup::row_count);
  const std::size_t count = std::min(groups.size(), std::max(max_findings, kMaxCountedGroups));
  for (std::size_t index = 0; index < count; ++index) {
    const ViolationGroup& group = *groups[index];
    write_group_heading(out, group);
    if (index >= max_findings) continue;
    write_row_lines(out, *report.table, group.rows, group.row_count, group.columns, max_findings);
  }
  if (count < groups.size()) {
    out << fmt::format("... and {}\n",
                       format_count(groups.size() - count, "more violated statement"));
  }
}

/// Returns what the violating rows violate, as in `2 statements and the values of 1 column`.
std::string format_violated_parts(const DataReport& report) {
  std::set<std::string> statements;
  std::set<std::string> columns;
  for (const ViolationGroup& group : report.violations) {
    if (group.kind == ViolationGroup::Kind::value) {
      columns.insert(group.columns.front());
      continue;
    }
    for (const SourceLocation& source : group.statements) statements.insert(to_string(source));
  }
  std::vector<std::string> parts;
  if (!statements.empty()) parts.push_back(format_count(statements.size(), "statement"));
  if (!columns.empty()) parts.push_back("the domain of " + format_count(columns.size(), "column"));
  return fmt::to_string(fmt::join(parts, " and "));
}

}  // namespace

std::string format_comparison(const RuleComparison& comparison) {
  return fmt::format(
      "{}, was {}",
      format_row_share(comparison.current.support, comparison.current.premise_support),
      format_row_share(comparison.saved.support, comparison.saved.premise_support));
}

std::string format_summary(const DataReport& report) {
  const std::string rows = format_count(report.table->objects.size(), "row");
  const std::size_t count = report.violating_row_count;
  std::vector<std::string> parts;
  if (!report.comparisons.empty()) {
    parts.push_back(
        fmt::format("{} of {} lost confidence in {}",
                    std::ranges::count(report.comparisons, true, &RuleComparison::has_declined),
                    format_count(report.comparisons.size(), "rule"), rows));
  }
  if (count > 0) {
    parts.push_back(fmt::format("{} of {} violate{} {}", count, rows, count == 1 ? "s" : "",
                                format_violated_parts(report)));
    if (report.max_violations > 0) {
      parts.push_back("the limit is " + format_count(report.max_violations, "row"));
    }
  }
  if (parts.empty()) parts.push_back("no violation in " + rows);
  if (!report.undetermined.empty()) {
    parts.push_back(format_count(report.undetermined.size(), "row") +
                    " undetermined because of missing cells");
  }
  return fmt::format("{}: {}", report.has_failed() ? "failed" : "passed", fmt::join(parts, "; "));
}

void write_text(std::ostream& out, const DataReport& report, std::size_t max_findings) {
  out << format_summary(report) << '\n';
  for (const bool has_declined : {true, false}) {
    for (const RuleComparison& comparison : report.comparisons) {
      if (comparison.has_declined != has_declined) continue;
      const char* verdict = comparison.current.premise_support == 0 ? "untested" : "holds";
      out << format_finding(comparison.rule, has_declined ? "declined" : verdict,
                            comparison.rule.text)
          << "  # " << format_comparison(comparison) << '\n';
    }
  }
  write_violation_groups(out, report, max_findings);
}

}  // namespace entail
