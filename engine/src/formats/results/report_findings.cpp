#include "formats/results/report_findings.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/report.hpp"
#include "language/statement_text.hpp"

namespace entail {
namespace {

ListedAttributes make_listed_attributes(const Report& report, Names names, std::string remark = {},
                                        bool is_secondary = false) {
  SourceLocation location = report.get_first_occurrence(names.front());
  return {std::move(names), std::move(location), std::move(remark), is_secondary};
}

std::vector<ListedAttributes> list_dead_attributes(const Report& report) {
  std::map<std::string_view, std::size_t> consequence_counts;
  for (const auto& [name, cause] : report.dead_causes) ++consequence_counts[cause];
  std::vector<ListedAttributes> findings;
  for (const std::string& name : report.dead) {
    if (const auto entry = report.dead_causes.find(name); entry != report.dead_causes.end()) {
      findings.push_back(make_listed_attributes(
          report, {name}, fmt::format("because {} is dead", format_names({entry->second})), true));
      continue;
    }
    const std::size_t count = consequence_counts[name];
    findings.push_back(make_listed_attributes(
        report, {name}, count == 0 ? "" : fmt::format("the root cause of {} more", count)));
  }
  std::ranges::stable_sort(findings, std::greater(), [&](const ListedAttributes& finding) {
    return finding.is_secondary ? 0 : consequence_counts.at(finding.names.front()) + 1;
  });
  return findings;
}

std::vector<ListedAttributes> list_false_optional_features(const Report& report) {
  const std::set<std::string_view> names(std::from_range, report.false_optional);
  std::map<std::string_view, std::string> remarks;
  std::vector<const std::string*> ancestors;
  for (const OutlineEntry& entry : report.outline) {
    ancestors.resize(entry.depth);
    if (entry.depth > 0 && names.contains(entry.name)) {
      remarks[entry.name] =
          fmt::format("its parent {} implies it", format_names({*ancestors.back()}));
    }
    ancestors.push_back(&entry.name);
  }
  std::vector<ListedAttributes> findings;
  findings.reserve(names.size());
  for (const std::string& name : report.false_optional) {
    findings.push_back(make_listed_attributes(report, {name}, remarks[name]));
  }
  return findings;
}

std::vector<ListedAttributes> list_core_attributes(const Report& report) {
  const std::set<std::string_view> declared(std::from_range, report.declared_core);
  std::vector<ListedAttributes> findings;
  findings.reserve(report.core.size());
  for (const std::string& name : report.core) {
    if (!declared.contains(name)) findings.push_back(make_listed_attributes(report, {name}));
  }
  for (const std::string& name : report.declared_core) {
    findings.push_back(make_listed_attributes(report, {name}, "as the tree declares", true));
  }
  return findings;
}

}  // namespace

std::string get_name(FindingKind kind) {
  constexpr std::array kNames = {"conflict",  "violations", "dead", "false-optional",
                                 "redundant", "vacuous",    "core", "equivalent"};
  return kNames.at(std::to_underlying(kind));
}

std::string get_name(const Redundancy& redundancy) {
  const std::string kind = get_name(get_kind(redundancy));
  return redundancy.removable ? kind + ", removable" : kind;
}

std::vector<ListedAttributes> list_attribute_findings(const Report& report, FindingKind kind) {
  if (kind == FindingKind::dead) return list_dead_attributes(report);
  if (kind == FindingKind::false_optional) return list_false_optional_features(report);
  if (kind == FindingKind::core) return list_core_attributes(report);
  std::vector<ListedAttributes> findings;
  if (kind != FindingKind::equivalent) return findings;
  findings.reserve(report.equivalent.size());
  for (const Names& group : report.equivalent) {
    findings.push_back(make_listed_attributes(report, group));
  }
  return findings;
}

}  // namespace entail
