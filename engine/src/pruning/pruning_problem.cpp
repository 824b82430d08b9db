#include "pruning/pruning_problem.hpp"

#include <utility>

namespace entail {

std::optional<PruningProblem> split_pruning_problem(const KnowledgeBase& rules,
                                                    const KnowledgeBase& background,
                                                    const PruneOptions& options) {
  std::vector<bool> is_fixed(rules.get_statements().size());
  for (const std::size_t index : options.fixed_statements) is_fixed.at(index) = true;
  std::vector<std::size_t> removable;
  std::vector<std::size_t> fixed;
  for (std::size_t index = 0; index < is_fixed.size(); ++index) {
    const bool is_removable = !is_fixed[index] && rules.get_role(index) == StatementRole::written;
    (is_removable ? removable : fixed).push_back(index);
  }
  if (fixed.empty() && !rules.has_conditions() && !background.has_conditions()) return std::nullopt;
  KnowledgeBase extended = background;
  extended.append_knowledge(rules.select_statements(fixed));
  return PruningProblem{rules.select_statements(removable), std::move(extended),
                        std::move(removable)};
}

}  // namespace entail
