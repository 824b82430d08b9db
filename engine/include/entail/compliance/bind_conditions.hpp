#pragma once

#include "entail/tables/data.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Returns what `knowledge` says of the attributes of `data`. Its conditions become auxiliary
/// variables, which derived statements relate to the attributes of the scales. A name that is an
/// attribute of `data` is no condition. Throws `FileError` for a condition on an unknown column.
KnowledgeBase bind_conditions(const KnowledgeBase& knowledge, const Data& data);

/// Like the overload above. A context has no columns, so `knowledge` must have no other condition.
KnowledgeBase bind_conditions(const KnowledgeBase& knowledge, const Context& context);

}  // namespace entail
