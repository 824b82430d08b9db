#include "reasoning/backbone_solver.hpp"

namespace entail {

// NOLINTNEXTLINE(bugprone-random-generator-seed): results must be reproducible.
BackboneSolver::BackboneSolver(const Theory& theory)
    : theory_(&theory), encoder_(*solver_, theory.attribute_count) {
  for (StatementId id = 0; id < theory.statements.size(); ++id) {
    theory.poll_stop_token(id);
    if (theory.active[id]) encoder_.encode_statement(theory.statements[id]);
  }
}

std::optional<AttributeSet> BackboneSolver::find_model(const PartialDescription& given) {
  return solve_under_given(given, {});
}

std::optional<AttributeSet> BackboneSolver::find_flipping_model(const PartialDescription& given,
                                                                const AttributeSet& reference,
                                                                const AttributeSet& candidates) {
  // Most features depend on others, so mostly true phases let more candidates become true.
  constexpr unsigned kPhasesPerFalsePhase = 10;
  std::vector<sat::Literal> flipped_literals;
  for (Attribute variable = 0; variable < theory_->attribute_count; ++variable) {
    const bool phase =
        candidates[variable] ? !reference[variable] : random_engine_() % kPhasesPerFalsePhase != 0;
    const sat::Literal literal(encoder_.get_literal(variable).get_variable(), phase);
    solver_->set_phase(literal);
    if (candidates[variable]) flipped_literals.push_back(literal);
  }
  return solve_under_given(given, flipped_literals);
}

std::optional<AttributeSet> BackboneSolver::solve_under_given(const PartialDescription& given,
                                                              std::optional<sat::Literals> clause) {
  std::vector<sat::Literal> assumptions;
  for (const Attribute attribute : given.has)
    assumptions.push_back(encoder_.get_literal(attribute));
  for (const Attribute attribute : given.lacks)
    assumptions.push_back(~encoder_.get_literal(attribute));
  if (!is_satisfiable(*solver_, {assumptions, clause, theory_->stop})) return std::nullopt;
  return read_model(*solver_, encoder_, theory_->attribute_count);
}

}  // namespace entail
