#pragma once

#include <optional>
#include <vector>

#include "entail/pruning/prune.hpp"
#include "entail/reasoning/reasoner.hpp"
#include "execution/executor.hpp"
#include "pruning/pruning_state.hpp"

namespace entail {

/// For each input statement: itself, a shortened form, or `std::nullopt` if it was removed.
using KeptStatements = std::vector<std::optional<Statement>>;

// The next three functions preserve the meaning of `kept` under `background` at every step, so
// `kept` is also valid after they throw `Stopped`.

/// Removes the redundant statements from `kept`, resuming from and updating `state`.
void remove_redundant(KeptStatements& kept, const Reasoner& background, const PruneOptions& options,
                      Executor& executor, PruningState& state);
/// Removes the redundant attributes from the premises and conclusions in `kept`.
void shorten_statements(KeptStatements& kept, const Reasoner& background, const Control& control);
/// Like `shorten_statements`, but treats `background` as a closure operator; see `ClosureReasoner`.
void shorten_constrained_statements(KeptStatements& kept, const Reasoner& background,
                                    const Control& control);

/// Removes, shortens and explains statements, for `prune` and `find_base`.
class Pruner {
 public:
  struct Steps {
    bool remove_redundant = true;
    bool check_consistency = false;
    bool constrained = false;       ///< Treats the background as a closure operator.
    Executor* executor = nullptr;   ///< Runs the removal; null selects a local executor.
    PruningState* state = nullptr;  ///< The state that `executor` saves.
  };

  /// `rules` and `background` must outlive the pruner.
  Pruner(const KnowledgeBase& rules, const KnowledgeBase& background, const Control& control);

  /// Runs `steps`, and the shortening and explanation that `options` requests. Throws
  /// `Contradiction` if `steps.check_consistency` is set and the statements have no model.
  PruneResult prune_rules(const PruneOptions& options, Steps steps);

 private:
  /// The background and the kept statements, with the source location of each.
  struct KeptTheory {
    Reasoner reasoner;
    std::vector<SourceLocation> sources;
    std::vector<const Statement*> rules = {};  ///< The statements after those of the background.

    [[nodiscard]] std::vector<SourceLocation> get_sources(
        const std::vector<StatementId>& ids) const;
  };

  [[nodiscard]] KeptTheory build_kept_theory(const KeptStatements& kept) const;
  [[nodiscard]] std::vector<SourceLocation> describe_reason(const KeptTheory& theory,
                                                            const std::vector<StatementId>& ids,
                                                            const Statement& goal) const;
  void explain_removals(PruneResult& result) const;

  const KnowledgeBase* rules_;
  const KnowledgeBase* background_;
  ExecutionContext context_;
  Vocabulary vocabulary_;  ///< The rules' attributes, then those that only the background has.
  Reasoner background_reasoner_;
};

}  // namespace entail
