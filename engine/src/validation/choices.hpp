// Conversion between choices by name and partial descriptions.
#pragma once

#include "entail/validation/answers.hpp"

namespace entail {

/// Returns the attributes of `has` and `lacks`, and adds their new conditions to `knowledge`.
/// Throws like `KnowledgeBase::import_names`.
PartialDescription import_choices(KnowledgeBase& knowledge, const Names& has, const Names& lacks);

/// Returns the names of the attributes in `fixed` that are not in `chosen`. Omits implicit
/// conditions, and attributes that `knowledge` does not have.
Names get_implied_names(const KnowledgeBase& knowledge, const Attributes& fixed,
                        const Attributes& chosen);

/// Returns a list such as `a, b, not c`.
std::string format_literals(const Names& has, const Names& lacks);

}  // namespace entail
