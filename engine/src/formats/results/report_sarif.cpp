// Writes a validation report in the Static Analysis Results Interchange Format (OASIS), 2.1.0.

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "entail/formats/report.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/results/data_check_parts.hpp"
#include "formats/results/report_findings.hpp"
#include "language/statement_text.hpp"

namespace entail {
namespace {

struct SarifRule {
  const char* description;
  const char* predicate;  ///< Follows the subject of a finding in its message.
  const char* level;      ///< Of a finding that does not fail the validation.
};

/// Indexed by `FindingKind`.
constexpr auto kSarifRules = std::to_array<SarifRule>({
    {"The statements have no common model.", "is part of a contradiction", "error"},
    {"A row of the data violates the knowledge.", "violates", "warning"},
    {"An attribute is false in every model.", "is dead", "warning"},
    {"An optional feature is implied by its parent.", "is false-optional", "warning"},
    {"The other statements entail a statement.", "is redundant", "warning"},
    {"The other statements rule out the premise of a statement.", "is vacuous", "warning"},
    {"An attribute is true in every model.", "is core", "note"},
    {"Attributes have equal values in every model.", "are equivalent", "note"},
});

const SarifRule& get_sarif_rule(FindingKind kind) {
  return kSarifRules.at(std::to_underlying(kind));
}

struct SarifResult {
  FindingKind kind;
  bool is_failure = false;
  SourceLocation location = {};
  std::string message = {};
  std::span<const SourceLocation> related = {};
};

/// Returns `path` as a relative URI reference, or as a `file` URI if it is absolute.
std::string to_file_uri(const std::filesystem::path& path) {
  constexpr std::string_view kUnreserved =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char byte : path.lexically_normal().string()) {
    if (kUnreserved.contains(byte)) {
      uri += byte;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return uri;
}

/// Escapes what SARIF would read as a placeholder (`{0}`) or as a link (`[text](target)`).
std::string escape_sarif_message(std::string_view text) {
  const bool has_link = text.contains("](");
  std::string escaped;
  for (const char byte : text) {
    if (byte == '{' || byte == '}') escaped += byte;
    if (has_link && (byte == '[' || byte == ']' || byte == '\\')) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

void write_sarif_message(JsonWriter& json, const char* key, std::string_view text) {
  json.write_key(key).write_object(
      [&] { json.write_key("text").write_string(escape_sarif_message(text)); });
}

void write_physical_location(JsonWriter& json, const SourceLocation& source) {
  if (source.file.empty()) return;
  json.write_key("physicalLocation").write_object([&] {
    json.write_key("artifactLocation").write_object([&] {
      json.write_key("uri").write_string(to_file_uri(source.file));
    });
    if (source.line == 0) return;
    json.write_key("region").write_object(
        [&] { json.write_key("startLine").write_count(source.line); });
  });
}

void write_sarif_result(JsonWriter& json, const SarifResult& result, bool has_baseline) {
  json.write_key("ruleId").write_string(get_name(result.kind));
  json.write_key("level").write_string(result.is_failure ? "error"
                                                         : get_sarif_rule(result.kind).level);
  write_sarif_message(json, "message", result.message);
  if (has_baseline && result.kind > FindingKind::violation) {
    json.write_key("baselineState").write_string("new");
  }
  json.write_key("locations").write_array(std::span(&result.location, 1), [&](const auto& source) {
    json.write_object([&] { write_physical_location(json, source); });
  });
  if (result.related.empty()) return;
  // The schema requires distinct items, and two statements may share their line and their text.
  std::size_t id = 0;
  json.write_key("relatedLocations").write_array(result.related, [&](const SourceLocation& source) {
    json.write_object([&] {
      json.write_key("id").write_count(++id);
      write_physical_location(json, source);
      write_sarif_message(json, "message", source.text);
    });
  });
}

std::string format_sarif_finding(FindingKind kind, std::string subject) {
  return fmt::format("{} {}", to_string({.text = std::move(subject)}),
                     get_sarif_rule(kind).predicate);
}

void append_violation_results(const Report& report, std::vector<SarifResult>& results) {
  constexpr FindingKind kKind = FindingKind::violation;
  const bool is_failure = report.count_failures(kKind) > 0;
  for (const auto& [object, statement] : report.violations) {
    results.push_back({kKind, is_failure, statement,
                       format_sarif_finding(kKind, "row " + object) + " " + statement.text});
  }
  if (!report.data_report) return;
  for (const ViolationGroup& group : report.data_report->violations) {
    std::vector<std::string> texts;
    texts.reserve(group.statements.size());
    for (const SourceLocation& source : group.statements) texts.push_back(to_string(source));
    for (const std::size_t row : group.rows) {
      const SourceLocation location = describe_row(*report.data_report->table, row, group.columns);
      results.push_back(
          {kKind, is_failure, location,
           fmt::format("{} {}", format_sarif_finding(kKind, location.text), fmt::join(texts, "; ")),
           group.statements});
    }
  }
  for (const RuleComparison& comparison : report.data_report->comparisons) {
    if (!comparison.has_declined) continue;
    results.push_back({kKind, true, comparison.rule,
                       fmt::format("the confidence of {} has declined: {}", comparison.rule.text,
                                   format_comparison(comparison))});
  }
}

void append_knowledge_results(const Report& report, FindingKind kind,
                              std::vector<SarifResult>& results) {
  const bool is_failure = report.count_failures(kind) > 0;
  for (const ListedAttributes& finding : list_attribute_findings(report, kind)) {
    // An annotation on the root and on each of its mandatory features would only be noise.
    if (kind == FindingKind::core && finding.is_secondary && !report.failing_kinds.contains(kind)) {
      continue;
    }
    std::string message = format_sarif_finding(kind, format_names(finding.names));
    if (!finding.remark.empty()) message += " (" + finding.remark + ")";
    results.push_back({kind, is_failure, finding.location, std::move(message)});
  }
  const bool is_redundancy_failure = report.count_failures(FindingKind::redundant) > 0;
  for (const Redundancy& redundancy : report.redundant) {
    if (get_kind(redundancy) != kind) continue;
    results.push_back({kind, is_failure || (is_redundancy_failure && !redundancy.is_in_baseline),
                       redundancy.statement,
                       format_sarif_finding(kind, redundancy.statement.text)});
    if (redundancy.removable) results.back().message += " and can be removed";
    if (redundancy.reason) results.back().related = *redundancy.reason;
  }
}

std::vector<SarifResult> collect_sarif_results(const Report& report) {
  std::vector<SarifResult> results;
  if (!report.conflict.empty()) {
    const SourceLocation& last = report.conflict.back();
    results.push_back({FindingKind::conflict, true, last,
                       format_sarif_finding(FindingKind::conflict, last.text), report.conflict});
  }
  append_violation_results(report, results);
  for (const FindingKind kind : get_all_finding_kinds()) {
    append_knowledge_results(report, kind, results);
  }
  return results;
}

void write_sarif_driver(JsonWriter& json) {
  json.write_key("name").write_string("entail");
  json.write_key("rules").write_multiline_array(get_all_finding_kinds(), [&](FindingKind kind) {
    json.write_object([&] {
      json.write_key("id").write_string(get_name(kind));
      write_sarif_message(json, "shortDescription", get_sarif_rule(kind).description);
    });
  });
}

void write_sarif_run(JsonWriter& json, const Report& report) {
  json.write_key("tool").write_object(
      [&] { json.write_key("driver").write_object([&] { write_sarif_driver(json); }); });
  json.write_key("invocations").write_array(std::array{report.complete}, [&](bool is_complete) {
    json.write_object([&] { json.write_key("executionSuccessful").write_boolean(is_complete); });
  });
  const bool has_baseline = report.is_baseline_consistent.has_value();
  json.write_key("results").write_multiline_array(
      collect_sarif_results(report), [&](const SarifResult& result) {
        json.write_object([&] { write_sarif_result(json, result, has_baseline); });
      });
}

}  // namespace

void write_sarif(std::ostream& out, const Report& report) {
  JsonWriter json(out);
  json.write_key("$schema").write_string("https://json.schemastore.org/sarif-2.1.0.json");
  json.write_key("version").write_string("2.1.0");
  json.write_key("runs").write_array(std::span(&report, 1), [&](const Report& run) {
    json.write_object([&] { write_sarif_run(json, run); });
  });
  json.finish_document();
}

}  // namespace entail
