#include <algorithm>
#include <utility>

#include "entail/validation/data_check.hpp"
#include "entail/validation/report.hpp"

namespace entail {

FindingKinds get_all_finding_kinds() {
  using enum FindingKind;
  return {conflict, violation, dead, false_optional, redundant, vacuous, core, equivalent};
}

std::size_t Report::count_findings(FindingKind kind) const {
  switch (kind) {
    case FindingKind::conflict:
      return consistent ? 0 : 1;
    case FindingKind::violation:
      return data_report ? data_report->violating_row_count : violations.size();
    case FindingKind::dead:
      return dead.size();
    case FindingKind::false_optional:
      return false_optional.size();
    case FindingKind::redundant:
      return static_cast<std::size_t>(
          std::ranges::count(redundant, false, &Redundancy::is_in_baseline));
    case FindingKind::vacuous:
      return static_cast<std::size_t>(std::ranges::count(redundant, true, &Redundancy::vacuous));
    case FindingKind::core:
      return core.size();
    case FindingKind::equivalent:
      return equivalent.size();
  }
  std::unreachable();
}

std::size_t Report::count_failures(FindingKind kind) const {
  const std::size_t count = count_findings(kind);
  if (kind == FindingKind::violation) {
    return data_report && count <= data_report->max_violations ? 0 : count;
  }
  if (kind == FindingKind::conflict || failing_kinds.contains(kind)) return count;
  if (!is_strict) return 0;
  return kind == FindingKind::core ? count - declared_core.size() : count;
}

bool Report::has_errors() const {
  return !consistent || !violations.empty() || (data_report && data_report->has_failed());
}

bool Report::has_findings() const {
  return has_errors() || std::ranges::any_of(get_all_finding_kinds(), [&](FindingKind kind) {
           return count_findings(kind) > 0;
         });
}

bool Report::has_failed() const {
  return has_errors() || std::ranges::any_of(get_all_finding_kinds(), [&](FindingKind kind) {
           return count_failures(kind) > 0;
         });
}

}  // namespace entail
