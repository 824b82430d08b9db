// Writes a `DataReport` as JSON and CSV, with one record per violation.

#include <algorithm>
#include <array>
#include <ostream>
#include <ranges>
#include <utility>

#include <fmt/ranges.h>

#include "entail/formats/data_check.hpp"
#include "formats/results/data_check_parts.hpp"
#include "formats/results/data_rows.hpp"
#include "support/chunked_output.hpp"
#include "support/csv_cell.hpp"

namespace entail {
namespace {

using RowViolation = std::pair<std::size_t, const ViolationGroup*>;

const char* get_violation_kind_name(const ViolationGroup& group) {
  constexpr std::array kNames = {"statement", "conflict", "value"};
  return kNames.at(std::to_underlying(group.kind));
}

/// Returns the violations of `report` by row, and within a row in the order of the groups.
std::vector<RowViolation> list_row_violations(const DataReport& report) {
  std::vector<RowViolation> violations;
  for (const ViolationGroup& group : report.violations) {
    for (const std::size_t row : group.rows) violations.emplace_back(row, &group);
  }
  std::ranges::sort(violations);
  return violations;
}

void write_group_members(JsonWriter& json, const ViolationGroup& group) {
  json.write_key("kind").write_string(get_violation_kind_name(group));
  json.write_source_members(group.statements.back());
  if (group.kind == ViolationGroup::Kind::conflict) {
    json.write_key("conflict").write_sources(group.statements);
  } else if (group.kind == ViolationGroup::Kind::value) {
    json.write_key("column").write_string(group.columns.front());
  }
}

void write_comparison_members(JsonWriter& json, const RuleComparison& comparison) {
  const auto write_counts = [&](const std::string& prefix, const SupportCounts& counts) {
    json.write_key(prefix + "support").write_count(counts.support);
    json.write_key(prefix + "premise_support").write_count(counts.premise_support);
    json.write_key(prefix + "confidence").write_raw_value(format_confidence_value(counts, "null"));
  };
  json.write_source_members(comparison.rule);
  write_counts("", comparison.current);
  write_counts("saved_", comparison.saved);
  json.write_key("p_value").write_raw_value(fmt::format("{:.6g}", comparison.p_value));
  json.write_key("declined").write_boolean(comparison.has_declined);
}

std::vector<std::string> find_missing_columns(const Table& table, std::size_t row) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    if (column.is_missing(row)) names.push_back(column.name);
  }
  return names;
}

/// Appends the CSV cells for the file and the line of `source`, and `statement`.
void append_source_cells(std::string& text, const SourceLocation& source,
                         std::string_view statement) {
  append_csv_cell(text, source.file);
  text += ',';
  if (source.line > 0) text += std::to_string(source.line);
  append_csv_cell(text += ',', statement);
}

void write_comparison_table(std::ostream& out, const DataReport& report) {
  std::string text =
      "file,line,rule,support,premise_support,confidence,saved_support,saved_premise_support,"
      "saved_confidence,p_value,declined\n";
  for (const RuleComparison& comparison : report.comparisons) {
    append_source_cells(text, comparison.rule, comparison.rule.text);
    for (const SupportCounts& counts : {comparison.current, comparison.saved}) {
      text += fmt::format(",{},{},{}", counts.support, counts.premise_support,
                          format_confidence_value(counts, ""));
    }
    text += fmt::format(",{:.6g},{}\n", comparison.p_value, comparison.has_declined);
  }
  out << text;
}

}  // namespace

void write_json_members(JsonWriter& json, const DataReport& report) {
  const Table& table = *report.table;
  json.write_key("passed").write_boolean(!report.has_failed());
  json.write_key("rows").write_count(table.objects.size());
  json.write_key("violating_rows").write_count(report.violating_row_count);
  json.write_key("max_violations").write_count(report.max_violations);
  json.write_key("violation_counts")
      .write_multiline_array(report.violations, [&](const ViolationGroup& group) {
        json.write_object([&] {
          write_group_members(json, group);
          json.write_key("count").write_count(group.row_count);
        });
      });
  json.write_key("violations")
      .write_multiline_array(list_row_violations(report), [&](const RowViolation& violation) {
        json.write_object([&] {
          write_row_members(json, table, violation.first, violation.second->columns);
          write_group_members(json, *violation.second);
        });
      });
  json.write_key("undetermined").write_multiline_array(report.undetermined, [&](std::size_t row) {
    json.write_object(
        [&] { write_row_members(json, table, row, find_missing_columns(table, row)); });
  });
  json.write_key("rules").write_multiline_array(
      report.comparisons, [&](const RuleComparison& comparison) {
        json.write_object([&] { write_comparison_members(json, comparison); });
      });
}

void write_json(std::ostream& out, const DataReport& report) {
  JsonWriter json(out);
  write_json_members(json, report);
  json.finish_result(true);
}

void write_csv(std::ostream& out, const DataReport& report) {
  if (!report.comparisons.empty()) {
    write_comparison_table(out, report);
    return;
  }
  std::string text = "data_line,object,kind,file,line,statement,cells\n";
  for (const auto& [row, group] : list_row_violations(report)) {
    append_row_identity(text, *report.table, row);
    text += fmt::format(",{},", get_violation_kind_name(*group));
    append_source_cells(
        text, group->statements.back(),
        fmt::to_string(
            fmt::join(group->statements | std::views::transform(&SourceLocation::text), "; ")));
    append_csv_cell(text += ',', format_cells(*report.table, row, group->columns));
    text += '\n';
    flush_if_full(out, text);
  }
  out << text;
}

}  // namespace entail
