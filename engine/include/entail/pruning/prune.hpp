#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "entail/model/knowledge_base.hpp"
#include "entail/support/control.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Selects among the possible irredundant subsets.
enum class PruningPreference : std::uint8_t {
  earlier,  ///< Keeps earlier statements; in a base, those with higher support.
  fewest,   ///< Tries several orders, and returns the smallest result.
};

struct PruneOptions {
  /// Hidayat's method: removes only statements that follow from earlier ones. Ignores `prefer`.
  bool single_pass = false;
  PruningPreference prefer = PruningPreference::earlier;
  /// After pruning, removes every redundant attribute from premises and conclusions.
  bool shorten = false;
  /// Computes `Removal::reason` for each removed statement.
  bool explain = false;
  /// The indices of written statements that `prune` must keep unchanged. It always keeps the
  /// statements of other roles.
  std::vector<std::size_t> fixed_statements = {};
};

struct Removal {
  SourceLocation statement;
  /// A minimal set of kept and background statements that entails `statement`. Set only with
  /// `PruneOptions::explain`.
  std::optional<std::vector<SourceLocation>> reason = {};
};

struct PruneResult {
  /// For each input statement: itself, a shortened form, or `std::nullopt` if it was removed.
  std::vector<std::optional<Statement>> kept;
  std::vector<Removal> removals = {};
  /// False if cancelled. `kept` is then still equivalent to the input, but may be redundant.
  bool complete = true;
};

/// Removes statements from `rules` until none follows from the others and `background`.
///
/// The first pass keeps a statement unless the earlier kept ones entail it. The second pass runs
/// backward and tests each against all that remain. `options` selects the variant, and `control`
/// the threads and cancellation. Throws `Contradiction` if `rules` and `background` have no model.
PruneResult prune(const KnowledgeBase& rules, const KnowledgeBase& background = {},
                  const PruneOptions& options = {}, const Control& control = {});

}  // namespace entail
