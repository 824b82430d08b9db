// Removes from a report the findings that an earlier version of the knowledge has too.
#pragma once

#include <vector>

#include "entail/validation/report.hpp"

namespace entail {

/// A report, with the statements that it refers to.
struct KnowledgeFindings {
  const KnowledgeBase* knowledge = nullptr;
  Report report = {};
  std::vector<StatementId> redundant_ids = {};  ///< Parallel to `report.redundant`.
};

/// Removes the findings of `baseline` from `current.report`. A group of equivalent attributes is
/// new unless one group of `baseline` contains it.
void subtract_baseline(KnowledgeFindings& current, const KnowledgeFindings& baseline);

}  // namespace entail
