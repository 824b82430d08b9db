#pragma once

#include "entail/model/knowledge_base.hpp"
#include "entail/support/text.hpp"

namespace entail {

/// Relates the attributes of the scales in `saved` to the conditions of `knowledge`. Throws
/// `FileError` if `saved` is not valid scale file syntax.
void relate_saved_scales(KnowledgeBase& knowledge, const Text& saved);

}  // namespace entail
