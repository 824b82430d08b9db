#include "pruning/pruner.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "entail/detail/progress_scope.hpp"
#include "language/reason_sources.hpp"
#include "language/statement_text.hpp"
#include "model/context_builder.hpp"
#include "pruning/pruning_problem.hpp"

namespace entail {
namespace {

constexpr std::size_t kMinExplanationChunkSize = 512;
constexpr std::size_t kMaxExplanationChunks = 32;

/// Searches for a model of `kept` and `reasoner`, loading in each round only the statements that
/// the previous model violates. Returns false if there is none or `kMaxRounds` is exceeded.
bool can_find_model_lazily(const KeptStatements& kept, Reasoner reasoner) {
  constexpr int kMaxRounds = 32;
  for (int round = 0; round < kMaxRounds; ++round) {
    const std::optional<AttributeSet> model =
        reasoner.find_counterexample(Implication{.impossible = true});
    if (!model) return false;
    const std::size_t loaded_count = reasoner.size();
    for (const std::optional<Statement>& statement : kept) {
      if (statement && !is_satisfied_by(*statement, *model)) reasoner.add_statement(*statement);
    }
    if (reasoner.size() == loaded_count) return true;
  }
  return false;
}

}  // namespace

Pruner::Pruner(const KnowledgeBase& rules, const KnowledgeBase& background, const Control& control)
    : rules_(&rules),
      background_(&background),
      context_(control),
      vocabulary_(merge_vocabularies(rules.get_labels(background.get_attributes()),
                                     background.get_attributes())),
      background_reasoner_(background, vocabulary_, control) {}

PruneResult Pruner::prune_rules(const PruneOptions& options, Steps steps) {
  PruneResult result{{rules_->get_statements().begin(), rules_->get_statements().end()}};
  try {
    if (steps.remove_redundant) {
      Executor local_executor(context_);
      PruningState local_state;
      remove_redundant(result.kept, background_reasoner_, options,
                       steps.executor != nullptr ? *steps.executor : local_executor,
                       steps.state != nullptr ? *steps.state : local_state);
    }
    if (steps.check_consistency && !can_find_model_lazily(result.kept, background_reasoner_)) {
      KeptTheory theory = build_kept_theory(result.kept);
      if (const auto conflict = theory.reasoner.find_conflict()) {
        throw Contradiction(theory.get_sources(*conflict));
      }
    }
    if (options.shorten) {
      (steps.constrained ? shorten_constrained_statements : shorten_statements)(
          result.kept, background_reasoner_, context_);
    }
  } catch (const Stopped&) {
    result.complete = false;
  }
  for (std::size_t index = 0; index < result.kept.size(); ++index) {
    if (!result.kept[index]) result.removals.push_back({rules_->get_sources()[index]});
  }
  try {
    if (options.explain && result.complete) explain_removals(result);
  } catch (const Stopped&) {
    result.complete = false;
  }
  return result;
}

Pruner::KeptTheory Pruner::build_kept_theory(const KeptStatements& kept) const {
  KeptTheory theory{background_reasoner_, background_->get_sources()};
  const StatementWriter writer(vocabulary_);
  for (std::size_t index = 0; index < kept.size(); ++index) {
    const std::optional<Statement>& statement = kept[index];
    if (!statement) continue;
    theory.reasoner.add_statement(*statement);
    theory.rules.push_back(&*statement);
    theory.sources.push_back(rules_->get_sources()[index]);
    if (*statement != rules_->get_statements()[index]) {
      theory.sources.back().text = writer.format_statement(*statement);
    }
  }
  return theory;
}

std::vector<SourceLocation> Pruner::KeptTheory::get_sources(
    const std::vector<StatementId>& ids) const {
  return ids | std::views::transform([&](StatementId id) { return sources[id]; }) |
         std::ranges::to<std::vector>();
}

std::vector<SourceLocation> Pruner::describe_reason(const KeptTheory& theory,
                                                    const std::vector<StatementId>& ids,
                                                    const Statement& goal) const {
  if (!background_->has_conditions()) return theory.get_sources(ids);
  const std::size_t background_size = background_->get_statements().size();
  std::vector<StatementId> background_ids;
  std::vector<StatementId> rule_ids;
  Attributes rule_attributes = collect_attributes(goal);
  for (const StatementId id : ids) {
    (id < background_size ? background_ids : rule_ids).push_back(id);
    if (id >= background_size)
      rule_attributes.merge(collect_attributes(*theory.rules[id - background_size]));
  }
  Attributes shared_attributes;
  for (const Attribute attribute : rule_attributes) {
    if (const auto found =
            background_->get_attributes().find_attribute(vocabulary_.get_name(attribute))) {
      shared_attributes.insert(*found);
    }
  }
  std::vector<SourceLocation> sources = theory.get_sources(rule_ids);
  sources.append_range(collect_reason_sources(*background_, background_ids, shared_attributes));
  return sources;
}

void Pruner::explain_removals(PruneResult& result) const {
  ProgressScope progress(context_, "explaining", result.removals.size());
  const KeptTheory theory = build_kept_theory(result.kept);
  std::vector<const Statement*> removed;
  for (std::size_t index = 0; index < result.kept.size(); ++index) {
    if (!result.kept[index]) removed.push_back(&rules_->get_statements()[index]);
  }
  // The reason found depends on the reasoner's earlier queries. Each chunk therefore has its own
  // reasoner, and the chunk size does not depend on the thread count.
  const std::size_t chunk_size =
      std::max(kMinExplanationChunkSize, removed.size() / kMaxExplanationChunks);
  const auto explain_chunk = [&](std::size_t chunk, unsigned /*worker*/) {
    Reasoner reasoner = theory.reasoner;
    const std::size_t end = std::min(removed.size(), (chunk + 1) * chunk_size);
    for (std::size_t index = chunk * chunk_size; index < end; ++index) {
      if (const auto reason = reasoner.find_minimal_reason(*removed[index])) {
        result.removals[index].reason = describe_reason(theory, *reason, *removed[index]);
      }
      progress.add_progress(1);
    }
  };
  context_.get_thread_pool().run_tasks((removed.size() + chunk_size - 1) / chunk_size,
                                       explain_chunk);
}

PruneResult prune(const KnowledgeBase& rules, const KnowledgeBase& background,
                  const PruneOptions& options, const Control& control) {
  constexpr Pruner::Steps kSteps{.check_consistency = true};
  const std::optional<PruningProblem> problem = split_pruning_problem(rules, background, options);
  if (!problem) return Pruner(rules, background, control).prune_rules(options, kSteps);
  PruneResult result =
      Pruner(problem->rules, problem->background, control).prune_rules(options, kSteps);
  KeptStatements kept(rules.get_statements().begin(), rules.get_statements().end());
  for (auto&& [index, statement] : std::views::zip(problem->indices, result.kept)) {
    kept[index] = std::move(statement);
  }
  result.kept = std::move(kept);
  return result;
}

}  // namespace entail
