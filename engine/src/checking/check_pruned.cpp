#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "checking/steps.hpp"
#include "model/context_builder.hpp"
#include "pruning/pruning_problem.hpp"

namespace entail {
namespace {

/// Small, because each block loads all the premises.
constexpr std::size_t kProofBlockCount = 16;

OptionalFailure check_entailed(std::span<const Statement> goals, Premises premises,
                               std::span<const Statement> extra_premises, FailureKind kind,
                               std::string_view description, const ExecutionContext& context) {
  premises.statements.insert(premises.statements.end(), extra_premises.begin(),
                             extra_premises.end());
  const auto check_block = [&](std::size_t first, std::size_t last) -> OptionalFailure {
    Prover prover(premises, context.stop);
    for (const Statement& goal : goals.subspan(first, last - first)) {
      if (!prover.entails(goal)) return make_failure(kind, *premises.names, goal, description);
    }
    return std::nullopt;
  };
  return find_first_failure("checking equivalence", goals.size(),
                            kProofBlockCount + (goals.size() / kProofBlockCount), context,
                            check_block);
}

/// Every statement of `rules` may have been removed.
OptionalFailure check_kept_statements(const std::vector<std::optional<Statement>>& outcomes,
                                      const KnowledgeBase& rules, const KnowledgeBase& background,
                                      const PruneOptions& options, const Control& control) {
  const std::vector<Statement>& input = rules.get_statements();
  const ExecutionContext context(control);
  const Vocabulary names = merge_vocabularies(rules.get_labels(background.get_attributes()),
                                              background.get_attributes());
  const Premises knowledge{&names, names.size() + background.get_auxiliary_count(),
                           background.translate_statements(names)};
  std::vector<Statement> kept;
  std::vector<Statement> removed;
  std::vector<Statement> rewritten;
  for (std::size_t index = 0; index < input.size(); ++index) {
    const std::optional<Statement>& statement = outcomes[index];
    if (statement) kept.push_back(*statement);
    if (statement == input[index]) continue;
    removed.push_back(input[index]);
    if (statement) rewritten.push_back(*statement);
  }

  if (auto failure =
          check_entailed(rewritten, knowledge, input, FailureKind::unsound,
                         "a rewritten statement does not follow from the input", context)) {
    return failure;
  }
  if (auto failure =
          check_entailed(removed, knowledge, kept, FailureKind::missing,
                         "a removed statement does not follow from the result", context)) {
    return failure;
  }
  Prover prover(knowledge, context.stop);
  for (const Statement& statement : kept) prover.add_statement(statement);
  if (!prover.has_model()) {
    return VerificationFailure{FailureKind::inconsistent, "the kept statements have no model"};
  }
  return check_irredundancy(kept, knowledge, options, context);
}

}  // namespace

OptionalFailure check_pruned(const PruneResult& result, const KnowledgeBase& rules,
                             const KnowledgeBase& background, const PruneOptions& options,
                             const Control& control) {
  const std::vector<Statement>& input = rules.get_statements();
  if (!result.complete || result.kept.size() != input.size()) {
    throw std::invalid_argument(
        fmt::format("check_pruned: result has complete={} and {} statements, expected true and {}",
                    result.complete, result.kept.size(), input.size()));
  }
  const std::optional<PruningProblem> problem = split_pruning_problem(rules, background, options);
  if (!problem) return check_kept_statements(result.kept, rules, background, options, control);
  std::vector<std::optional<Statement>> outcomes;
  for (std::size_t index = 0; index < input.size(); ++index) {
    if (std::ranges::binary_search(problem->indices, index)) {
      outcomes.push_back(result.kept[index]);
    } else if (result.kept[index] != input[index]) {
      return make_failure(FailureKind::missing, rules.get_labels(), input[index],
                          "a statement that must stay was removed or rewritten");
    }
  }
  return check_kept_statements(outcomes, problem->rules, problem->background, options, control);
}

}  // namespace entail
