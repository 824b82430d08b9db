#pragma once

#include "entail/model/knowledge_base.hpp"

namespace entail {

/// Gives `first` and `second` the same conditions. If they declare a variable differently, these
/// include conditions that separate the values which only one side allows, so that the two sides
/// have the same models exactly if they allow the same values.
void align_conditions(KnowledgeBase& first, KnowledgeBase& second);

}  // namespace entail
