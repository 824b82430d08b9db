// Knowledge with conditions, as background for the attributes of data.
#pragma once

#include "entail/compliance/bind_conditions.hpp"
#include "entail/support/control.hpp"
#include "reasoning/compliance.hpp"

namespace entail {

/// Checks each row of `data` against `knowledge`. Conditions are evaluated on the cells, and are
/// false for a missing one. Throws `FileError` if `knowledge` uses an attribute or a column that
/// `data` lacks, and `Stopped` if cancelled.
ComplianceResult check_cells(const KnowledgeBase& knowledge, const Data& data,
                             const Control& control);

struct BoundKnowledge {
  KnowledgeBase knowledge;      ///< The result of `bind_conditions`.
  ComplianceResult compliance;  ///< The result of `check_cells`.
};

inline BoundKnowledge bind_knowledge(const KnowledgeBase& knowledge, const Data& data,
                                     const Control& control) {
  return {bind_conditions(knowledge, data), check_cells(knowledge, data, control)};
}

}  // namespace entail
