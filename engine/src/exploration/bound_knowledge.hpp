#pragma once

#include "entail/exploration/schema.hpp"

namespace entail {

/// Returns `knowledge` with opaque names only, as a journal stores it. An attribute of `schema`
/// that is a condition on a variable of `knowledge` stands for that condition. The other conditions
/// on such a variable become auxiliary. Ignores `schema.knowledge`. Throws `FileError` for an
/// invalid condition.
KnowledgeBase bind_to_schema(KnowledgeBase knowledge, const Schema& schema);

}  // namespace entail
