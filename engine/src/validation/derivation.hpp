#pragma once

#include <stop_token>
#include <vector>

#include "entail/validation/answers.hpp"

namespace entail {

/// Returns the reason that consists of the statements `ids`, which entail `goal`. Its steps derive
/// the conclusion of `goal` from the premise and from `lacks` being false. There are no steps if
/// `goal` is not a clause or the proof needs a case split.
Reason build_reason(const KnowledgeBase& knowledge, std::vector<StatementId> ids,
                    const Statement& goal, const Attributes& lacks, const std::stop_token& stop);

}  // namespace entail
