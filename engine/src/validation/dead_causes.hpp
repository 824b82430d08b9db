#pragma once

#include <map>
#include <stop_token>

#include "entail/model/knowledge_base.hpp"

namespace entail {

/// Maps each attribute of `dead` that is a consequence to its root cause. An attribute is a
/// consequence if one statement of `knowledge` makes it require other dead attributes, and none
/// rules it out alone. Of attributes that require each other, one is the root cause, preferably
/// one that a written statement contains. Throws `Stopped` if cancelled through `stop`.
std::map<Attribute, Attribute> find_dead_causes(const KnowledgeBase& knowledge,
                                                const Attributes& dead,
                                                const std::stop_token& stop);

}  // namespace entail
