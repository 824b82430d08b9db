#pragma once

#include <span>
#include <vector>

#include "entail/model/knowledge_base.hpp"

namespace entail {

/// Returns the sources of the statements `ids`, with each chain of derived implications between two
/// conditions merged into one implication. A chain ends at each of `shared_attributes`, which are
/// those of the goal and of the rest of the reason.
std::vector<SourceLocation> collect_reason_sources(const KnowledgeBase& knowledge,
                                                   std::span<const std::size_t> ids,
                                                   const Attributes& shared_attributes);

}  // namespace entail
