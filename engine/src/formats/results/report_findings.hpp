// The findings of a `Report`, in the order and the wording that all its writers share.
#pragma once

#include <string>
#include <vector>

#include "entail/validation/report.hpp"

namespace entail {

/// A dead, false-optional or core attribute, or a group of equivalent ones.
struct ListedAttributes {
  Names names;
  SourceLocation location;
  std::string remark = {};
  /// Whether it is a dead attribute that has a root cause, or a core feature by the tree alone.
  bool is_secondary = false;
};

/// Returns the findings of `kind`, the secondary ones last, or none if `kind` is not about
/// attributes. Root causes are in descending order of their number of consequences.
std::vector<ListedAttributes> list_attribute_findings(const Report& report, FindingKind kind);

/// Returns `vacuous` or `redundant`, whichever describes `redundancy` more precisely.
inline FindingKind get_kind(const Redundancy& redundancy) {
  return redundancy.vacuous ? FindingKind::vacuous : FindingKind::redundant;
}

}  // namespace entail
