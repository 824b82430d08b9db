#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "entail/bases/combining.hpp"
#include "formats/registry.hpp"

namespace entail {

/// Calls `read_unresolved_knowledge`, and appends the scales that the files have to `saved_scales`.
KnowledgeBase read_unresolved_with_scales(const std::vector<std::filesystem::path>& paths,
                                          Text& saved_scales);

/// Like `read_unresolved_with_scales`, but throws `FileError` for approximate rules.
KnowledgeBase read_background(const std::vector<std::filesystem::path>& paths, Text& saved_scales);

/// Re-indexes the context of `data` over `names`. If `data` has a scaling, its attributes must be
/// a prefix of `names`.
void extend_attributes(Data& data, const Vocabulary& names);

/// Calls `read_input` for each of `paths`.
std::vector<Input> read_inputs(std::span<const std::filesystem::path> paths);

/// Equivalent to `read_sources`, for a caller that has already read `inputs` to check their kinds.
InputSet parse_sources(std::vector<Input> inputs, const DataOptions& options,
                       const KnowledgeBase& background, const Text& background_scales);

}  // namespace entail
