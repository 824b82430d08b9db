// What validation takes as given: the feature trees, and the meaning of the conditions.
#pragma once

#include <map>
#include <vector>

#include "entail/validation/report.hpp"

namespace entail {

/// Maps each feature that can be false-optional to its parent.
std::multimap<Attribute, Attribute> find_optional_features(const KnowledgeBase& knowledge);

/// Returns the roots, and the features that a path of required children connects to a root.
Attributes find_declared_core_features(const KnowledgeBase& knowledge);

std::vector<OutlineEntry> build_outline(const KnowledgeBase& knowledge);

/// Returns the indices of the tree statements, followed by those of the derived statements.
std::vector<StatementId> find_background_statements(const KnowledgeBase& knowledge);

/// Returns a reasoner over the attributes of `knowledge` with only its background statements.
Reasoner create_background_reasoner(const KnowledgeBase& knowledge, const Control& control);

}  // namespace entail
