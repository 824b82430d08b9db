#include <algorithm>
#include <ranges>

#include "entail/formats/report.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/results/data_check_parts.hpp"

namespace entail {
namespace {

/// Writes each of `kinds` as the key that lists its findings.
void write_finding_kinds(JsonWriter& json, const FindingKinds& kinds) {
  json.write_array(kinds, [&](FindingKind kind) {
    std::string key = get_name(kind);
    std::ranges::replace(key, '-', '_');
    json.write_string(key);
  });
}

void write_redundancy_members(JsonWriter& json, const Report& report) {
  const auto write_member = [&](const char* key, const auto& is_selected) {
    std::vector<const SourceLocation*> selected;
    for (const Redundancy& redundancy : report.redundant) {
      if (is_selected(redundancy)) selected.push_back(&redundancy.statement);
    }
    json.write_key(key).write_multiline_array(
        selected, [&](const SourceLocation* source) { json.write_source(*source); });
  };
  write_member("redundant", [](const Redundancy& item) { return !item.is_in_baseline; });
  write_member("removable",
               [](const Redundancy& item) { return item.removable && !item.is_in_baseline; });
  write_member("vacuous", [](const Redundancy& item) { return item.vacuous; });
}

}  // namespace

void write_json(std::ostream& out, const Report& report) {
  JsonWriter json(out);
  json.write_key("consistent").write_boolean(report.consistent);
  json.write_key("conflict").write_sources(report.conflict);
  json.write_key("core").write_strings(report.core);
  json.write_key("dead").write_strings(report.dead);
  json.write_key("dead_causes").write_multiline_array(report.dead_causes, [&](const auto& entry) {
    json.write_object([&] {
      json.write_key("attribute").write_string(entry.first);
      json.write_key("cause").write_string(entry.second);
    });
  });
  json.write_key("false_optional").write_strings(report.false_optional);
  json.write_key("equivalent").write_multiline_array(report.equivalent, [&](const Names& group) {
    json.write_strings(group);
  });
  write_redundancy_members(json, report);
  if (report.data_report) {
    write_json_members(json, *report.data_report);
  } else {
    json.write_key("violations")
        .write_multiline_array(report.violations, [&](const ObjectViolation& violation) {
          json.write_object([&] {
            json.write_key("object").write_string(violation.object);
            json.write_source_members(violation.statement);
          });
        });
  }
  FindingKinds failed_kinds = get_all_finding_kinds();
  std::erase_if(failed_kinds, [&](FindingKind kind) { return report.count_failures(kind) == 0; });
  write_finding_kinds(json.write_key("finished"), report.finished_kinds);
  write_finding_kinds(json.write_key("failed_on"), failed_kinds);
  json.finish_result(report.complete);
}

}  // namespace entail
