#pragma once

#include <stop_token>

#include "entail/reasoning/reasoner.hpp"

namespace entail {

/// Throws `std::logic_error` unless `model` satisfies the statements of `knowledge` that are active
/// in `reasoner`, and falsifies `goal`. The evaluation shares no code with the decision procedures;
/// a new reasoner only assigns the auxiliary variables.
void check_counterexample(const KnowledgeBase& knowledge, const Reasoner& reasoner,
                          const AttributeSet& model, const Statement& goal,
                          const std::stop_token& stop);

}  // namespace entail
