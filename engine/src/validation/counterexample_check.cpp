#include "validation/counterexample_check.hpp"

#include <optional>
#include <stdexcept>

#include "entail/reasoning/backbone.hpp"

namespace entail {

void check_counterexample(const KnowledgeBase& knowledge, const Reasoner& reasoner,
                          const AttributeSet& model, const Statement& goal,
                          const std::stop_token& stop) {
  const std::size_t variable_count = model.size() + knowledge.get_auxiliary_count();
  std::optional<AttributeSet> full_model = model;
  if (variable_count > model.size()) {
    Reasoner auxiliary_reasoner(variable_count, {}, stop);
    for (StatementId id = 0; id < reasoner.size(); ++id) {
      const Statement& statement = knowledge.get_statements()[id];
      if (reasoner.is_active(id) && knowledge.has_auxiliary(statement))
        auxiliary_reasoner.add_statement(statement);
    }
    full_model = auxiliary_reasoner.find_counterexample(
        make_exclusion_clause({get_set_bits(model), get_set_bits(~model)}));
  }
  bool is_valid =
      full_model && (knowledge.has_auxiliary(goal) || !is_satisfied_by(goal, *full_model));
  for (StatementId id = 0; is_valid && id < reasoner.size(); ++id) {
    is_valid =
        !reasoner.is_active(id) || is_satisfied_by(knowledge.get_statements()[id], *full_model);
  }
  if (!is_valid) {
    throw std::logic_error(
        "check_counterexample: the counterexample violates a statement or satisfies the goal");
  }
}

}  // namespace entail
