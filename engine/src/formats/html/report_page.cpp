#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "entail/formats/findings.hpp"
#include "entail/formats/html.hpp"
#include "formats/html/html_page.hpp"
#include "formats/results/data_check_parts.hpp"
#include "formats/results/report_findings.hpp"
#include "language/statement_text.hpp"

namespace entail {
namespace {

HtmlPage::Table make_conflict_table(const Report& report) {
  HtmlPage::Table table{"Conflict", {"Statement", "Location"}};
  for (const SourceLocation& source : report.conflict) {
    table.rows.push_back({source.text, format_page_location(source)});
  }
  return table;
}

void add_data_report_tables(const DataReport& report, HtmlPage& page) {
  HtmlPage::Table counts{"Violated statements", {"Statement", "Location", "Rows"}};
  HtmlPage::Table rows{"Violations", {"Row", "Data line", "Statement"}};
  for (const ViolationGroup& group : report.violations) {
    const auto join_statements = [&](const auto& format_source) {
      return fmt::to_string(
          fmt::join(group.statements | std::views::transform(format_source), "\n"));
    };
    const std::string text = join_statements(&SourceLocation::text);
    counts.rows.push_back(
        {text, join_statements(format_page_location), std::to_string(group.row_count)});
    for (const std::size_t row : group.rows) {
      const SourceLocation source = describe_row(*report.table, row, group.columns);
      rows.rows.push_back({source.text, format_page_location(source), text});
    }
  }
  HtmlPage::Table comparisons{"Approximate rules", {"Rule", "Location", "Confidence", "Finding"}};
  for (const RuleComparison& comparison : report.comparisons) {
    if (comparison.has_declined) comparisons.marked_rows.push_back(comparisons.rows.size());
    comparisons.rows.push_back({comparison.rule.text, format_page_location(comparison.rule),
                                format_comparison(comparison),
                                comparison.has_declined ? "declined" : ""});
  }
  page.tables.push_back(std::move(counts));
  page.tables.push_back(std::move(rows));
  page.tables.push_back(std::move(comparisons));
}

/// Marks the features that a person must act on: the root causes and the false-optional ones.
HtmlPage::Table make_feature_tree_table(const Report& report) {
  HtmlPage::Table table{"Feature tree", {"Feature", "Group", "Findings", "Location"}};
  std::map<std::string_view, std::size_t> row_indices;
  for (const OutlineEntry& entry : report.outline) {
    row_indices.emplace(entry.name, table.rows.size());
    table.rows.push_back({entry.name, entry.relation, "", format_page_location(entry.location)});
    table.depths.push_back(entry.depth);
  }
  AttributeSet is_marked(table.rows.size());
  for (const FindingKind kind : get_all_finding_kinds()) {
    for (const ListedAttributes& finding : list_attribute_findings(report, kind)) {
      for (const std::string& name : finding.names) {
        const auto entry = row_indices.find(name);
        if (entry == row_indices.end()) continue;
        std::string& cell = table.rows[entry->second][2];
        cell += (cell.empty() ? "" : "; ") + get_name(kind);
        if (kind == FindingKind::dead && !finding.remark.empty()) cell += ", " + finding.remark;
        if (kind < FindingKind::core && !finding.is_secondary) is_marked.set(entry->second);
      }
    }
  }
  table.marked_rows.assign_range(get_set_bits(is_marked));
  return table;
}

HtmlPage::Table make_attribute_finding_table(const Report& report) {
  HtmlPage::Table table{"Attributes", {"Finding", "Attributes", "Location", "Remark"}};
  for (const FindingKind kind : get_all_finding_kinds()) {
    for (const ListedAttributes& finding : list_attribute_findings(report, kind)) {
      table.rows.push_back({get_name(kind), format_names(finding.names),
                            format_page_location(finding.location), finding.remark});
    }
  }
  if (std::ranges::all_of(table.rows, [](const auto& row) { return row.back().empty(); })) {
    table.columns.pop_back();
    for (auto& row : table.rows) row.pop_back();
  }
  return table;
}

HtmlPage::Table make_redundancy_table(const Report& report, HtmlPage& page) {
  ReasonIndex reason_index(page);
  HtmlPage::Table table{"Redundant statements",
                        {"Statement", "Location", "Finding", "Follows from"}};
  for (const Redundancy& redundancy : report.redundant) {
    table.rows.push_back({redundancy.statement.text, format_page_location(redundancy.statement),
                          get_name(redundancy)});
    table.reason_indices.push_back(reason_index.add_reasons(redundancy.reason));
  }
  return table;
}

}  // namespace

void write_html(std::ostream& out, const Report& report, std::string_view subject) {
  HtmlPage page{fmt::format("Findings in {}", subject), format_summary(report),
                report.complete ? "" : HtmlPage::kIncompleteWarning};
  page.tables.push_back(make_conflict_table(report));
  page.tables.push_back(make_violation_table(report.violations));
  if (report.data_report) add_data_report_tables(*report.data_report, page);
  if (!report.outline.empty()) page.tables.push_back(make_feature_tree_table(report));
  page.tables.push_back(make_attribute_finding_table(report));
  page.tables.push_back(make_redundancy_table(report, page));
  write_page(out, page);
}

}  // namespace entail
