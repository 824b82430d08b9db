#pragma once

#include <optional>
#include <vector>

#include "entail/pruning/prune.hpp"

namespace entail {

/// A pruning task in which every statement of `rules` may be removed.
struct PruningProblem {
  KnowledgeBase rules;
  KnowledgeBase background;
  std::vector<std::size_t> indices;  ///< The original index of each statement of `rules`.
};

/// Moves the tree statements, the derived statements and `options.fixed_statements` of `rules` to
/// `background`, and relates the conditions of both. Returns `std::nullopt` if there is nothing to
/// move or relate.
std::optional<PruningProblem> split_pruning_problem(const KnowledgeBase& rules,
                                                    const KnowledgeBase& background,
                                                    const PruneOptions& options);

}  // namespace entail
