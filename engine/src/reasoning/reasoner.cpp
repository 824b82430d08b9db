#include "entail/reasoning/reasoner.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "reasoning/backbone_finder.hpp"
#include "reasoning/decision_counters.hpp"
#include "reasoning/forward_chainer.hpp"
#include "reasoning/minimal_reason.hpp"
#include "reasoning/model_repairer.hpp"
#include "reasoning/procedure_selection.hpp"
#include "reasoning/row_completer.hpp"
#include "reasoning/sat_oracle.hpp"

namespace entail {
namespace {

std::size_t estimate_literal_count(const Statement& statement) {
  const auto* rule = std::get_if<Implication>(&statement);
  if (rule == nullptr) return get_statement_premise(statement).size() + 1;
  return (rule->premise.size() + 1) * std::max<std::size_t>(1, rule->conclusion.size());
}

struct QueryOutcome {
  bool is_entailed;
  ProcedureKind procedure;  ///< Holds the counterexample or the core until the next query.
};

}  // namespace

struct Reasoner::Impl {
  Impl(Theory initial_theory, const DecisionCounters& parent_counters)
      : theory(std::move(initial_theory)), counters(parent_counters) {
    for (const Statement& statement : theory.statements) count_statement(statement);
  }

  void count_statement(const Statement& statement) {
    ++theory_size.statement_count;
    theory_size.literal_count += estimate_literal_count(statement);
    const auto* cardinality = std::get_if<Cardinality>(&statement);
    if (cardinality != nullptr && cardinality->is_simple()) ++theory_size.cardinality_count;
  }

  ModelRepairer& get_repairer() { return repairer ? *repairer : repairer.emplace(theory, oracle); }

  /// Returns `visit(procedure)` for the procedure of `kind`, which is constructed on first use.
  auto visit_procedure(ProcedureKind kind, const auto& visit) {
    switch (kind) {
      case ProcedureKind::forward_chaining:
        return visit(chainer);
      case ProcedureKind::row_completion:
        return visit(completer ? *completer : completer.emplace(theory));
      case ProcedureKind::model_repair:
        return visit(get_repairer());
      case ProcedureKind::sat_solving:
        return visit(oracle);
      case ProcedureKind::sat_with_core:
        return visit(core_oracle);
    }
    std::unreachable();
  }

  QueryOutcome run_query(const Statement& goal, QueryMode mode = QueryMode::verdict) {
    throw_if_stopped(theory.stop);
    validate_statement(goal, theory.attribute_count);
    const bool is_clause = to_clause_view(goal).has_value();
    for (const ProcedureKind kind : select_procedures(theory_size, is_clause, mode)) {
      const Decision decision = visit_procedure(
          kind, [&](DecisionProcedure auto& procedure) { return procedure.decide_goal(goal); });
      counters.count_decision(kind, decision);
      if (decision != Decision::undecided) return {decision == Decision::entailed, kind};
    }
    std::unreachable();
  }

  AttributeSet get_model(ProcedureKind kind) {
    return remove_auxiliaries(visit_procedure(
        kind, [](DecisionProcedure auto& procedure) { return procedure.get_model(); }));
  }

  /// Model repair yields the delta without building the model.
  Attributes get_model_delta(ProcedureKind kind) {
    origin.resize(theory.attribute_count - theory.auxiliary_count);
    if (kind != ProcedureKind::model_repair) return get_set_bits(get_model(kind) ^ origin);
    if (reference_delta_version != repairer->get_reference_version()) {
      reference_delta_version = repairer->get_reference_version();
      reference_delta = get_set_bits(remove_auxiliaries(repairer->get_reference()) ^ origin);
    }
    Attributes delta;
    std::ranges::set_symmetric_difference(reference_delta,
                                          repairer->get_flipped_attributes(origin.size()),
                                          std::inserter(delta, delta.end()));
    return delta;
  }

  /// `kind` must have been selected for `QueryMode::reason`.
  std::vector<StatementId> get_core(ProcedureKind kind) {
    return visit_procedure(kind, []<class Procedure>(const Procedure& procedure) {
      if constexpr (CoreProducingProcedure<Procedure>) return procedure.get_core();
      return std::vector<StatementId>();
    });
  }

  void set_active(StatementId id, bool is_active) {
    if (theory.active.at(id) == is_active) return;
    theory.active[id] = is_active;
    backbone_finder.reset();
    oracle.notify_toggled(id);
    if (completer) completer->notify_toggled(id);
    if (repairer) repairer->notify_toggled(id);
  }

  [[nodiscard]] AttributeSet remove_auxiliaries(AttributeSet model) const {
    model.resize(theory.attribute_count - theory.auxiliary_count);
    return model;
  }

  Theory theory;
  TheorySize theory_size{theory.attribute_count};
  DecisionCounters counters;

  SatOracle oracle{theory, SatOracle::SelectorMode::windowed};
  SatOracle core_oracle{theory, SatOracle::SelectorMode::all};
  ForwardChainer chainer{theory};
  std::optional<RowCompleter> completer;
  std::optional<ModelRepairer> repairer;
  std::optional<BackboneFinder> backbone_finder;  ///< Discarded whenever the theory changes.

  AttributeSet origin;
  /// Caches the symmetric difference of `origin` and one version of the repairer's reference.
  Attributes reference_delta;
  std::optional<std::size_t> reference_delta_version;
};

Reasoner::Reasoner(std::size_t attribute_count, std::span<const Statement> statements,
                   std::stop_token stop)
    : impl_(std::make_unique<Impl>(Theory{attribute_count, std::move(stop)},
                                   DecisionCounters(nullptr))) {
  for (const Statement& statement : statements) add_statement(statement);
}

Reasoner::Reasoner(const KnowledgeBase& knowledge, const Vocabulary& names, const Control& control)
    : impl_(
          std::make_unique<Impl>(Theory{names.size() + knowledge.get_auxiliary_count(),
                                        control.stop, knowledge.translate_statements(names),
                                        std::vector<bool>(knowledge.get_statements().size(), true),
                                        knowledge.get_auxiliary_count()},
                                 DecisionCounters(control.logger))) {}

Reasoner::Reasoner(const Reasoner& other)
    : impl_(std::make_unique<Impl>(other.impl_->theory, other.impl_->counters)) {
  impl_->origin = other.impl_->origin;
}
Reasoner::Reasoner(Reasoner&& other) noexcept = default;
Reasoner& Reasoner::operator=(Reasoner&& other) noexcept = default;
Reasoner::~Reasoner() = default;

void Reasoner::set_stop_token(std::stop_token stop) {
  impl_->theory.stop = std::move(stop);
}

StatementId Reasoner::add_statement(Statement statement) {
  validate_statement(statement, impl_->theory.attribute_count);
  const StatementId id = size();
  impl_->backbone_finder.reset();
  impl_->count_statement(statement);
  impl_->theory.statements.push_back(std::move(statement));
  impl_->theory.active.push_back(true);
  return id;
}

void Reasoner::withdraw_statement(StatementId id) {
  impl_->set_active(id, false);
}

void Reasoner::restore_statement(StatementId id) {
  impl_->set_active(id, true);
}

bool Reasoner::withdraw_if_redundant(StatementId id) {
  const bool was_active = is_active(id);
  withdraw_statement(id);
  try {
    if (entails(impl_->theory.statements[id])) return true;
  } catch (const Stopped&) {
    impl_->set_active(id, was_active);
    throw;
  }
  impl_->set_active(id, was_active);
  return false;
}

bool Reasoner::entails(const Statement& goal) {
  return impl_->run_query(goal).is_entailed;
}

std::optional<AttributeSet> Reasoner::find_counterexample(const Statement& goal) {
  const auto [is_entailed, procedure] = impl_->run_query(goal);
  return is_entailed ? std::nullopt : std::optional(impl_->get_model(procedure));
}

std::optional<Attributes> Reasoner::find_counterexample_delta(const Statement& goal) {
  const auto [is_entailed, procedure] = impl_->run_query(goal);
  return is_entailed ? std::nullopt : std::optional(impl_->get_model_delta(procedure));
}

void Reasoner::set_origin(AttributeSet origin) {
  if (origin.size() != get_attribute_count()) {
    throw std::invalid_argument(
        fmt::format("Reasoner::set_origin: origin.size() is {}, expected {} (the attribute count)",
                    origin.size(), get_attribute_count()));
  }
  impl_->origin = std::move(origin);
  impl_->reference_delta_version.reset();
}

std::optional<AttributeSet> Reasoner::find_minimal_counterexample(const Statement& goal) {
  return find_minimal_counterexample(goal, ~AttributeSet(get_attribute_count()));
}

std::optional<AttributeSet> Reasoner::find_minimal_counterexample(const Statement& goal,
                                                                  const AttributeSet& minimized) {
  const auto [is_entailed, procedure] = impl_->run_query(goal);
  if (is_entailed) return std::nullopt;
  AttributeSet model = impl_->get_model(procedure);
  if (procedure == ProcedureKind::forward_chaining && impl_->chainer.is_least_model()) return model;
  // With many attributes, local probes are far cheaper than SAT calls, which assign all of them.
  if (procedure == ProcedureKind::model_repair && !impl_->theory_size.has_few_attributes()) {
    const bool is_minimal = impl_->get_repairer().minimize_model(minimized);
    model = impl_->get_model(procedure);
    if (is_minimal) return model;
  }
  while (impl_->oracle.has_smaller_counterexample(goal, model, minimized)) {
    impl_->counters.count_decision(ProcedureKind::sat_solving, Decision::refuted);
    model = impl_->get_model(ProcedureKind::sat_solving);
  }
  impl_->counters.count_decision(ProcedureKind::sat_solving, Decision::entailed);
  return model;
}

std::optional<PartialDescription> Reasoner::find_backbone(
    const PartialDescription& given, const std::function<void(const Attributes&)>& on_model) {
  const TheorySize& size = impl_->theory_size;
  if (size.is_dense() && size.has_few_attributes()) return query_backbone(*this, given, on_model);
  throw_if_stopped(impl_->theory.stop);
  validate_statement(Implication{given.has, given.lacks}, size.attribute_count);
  std::optional<BackboneFinder>& finder = impl_->backbone_finder;
  if (!finder) finder.emplace(impl_->theory, size, impl_->get_repairer(), impl_->counters);
  std::optional<PartialDescription> fixed = finder->find_backbone(given, on_model);
  if (fixed) set_origin(impl_->remove_auxiliaries(finder->get_first_model()));
  return fixed;
}

std::optional<std::vector<StatementId>> Reasoner::find_minimal_reason(const Statement& goal) {
  const auto [is_entailed, procedure] = impl_->run_query(goal, QueryMode::reason);
  if (!is_entailed) return std::nullopt;
  std::vector<StatementId> core = impl_->get_core(procedure);
  std::ranges::sort(core);
  core.erase(std::ranges::unique(core).begin(), core.end());

  const std::vector<bool> is_necessary =
      minimize_core({impl_->theory.statements, core, goal}, impl_->theory.stop);
  std::vector<StatementId> reason;
  for (const auto [id, is_kept] : std::views::zip(core, is_necessary)) {
    if (is_kept) reason.push_back(id);
  }
  return reason;
}

std::optional<std::vector<StatementId>> Reasoner::find_conflict() {
  const Statement false_goal = Implication{.impossible = true};
  return entails(false_goal) ? find_minimal_reason(false_goal) : std::nullopt;
}

bool Reasoner::is_active(StatementId id) const {
  return impl_->theory.active.at(id);
}

std::size_t Reasoner::get_attribute_count() const {
  return impl_->theory.attribute_count - impl_->theory.auxiliary_count;
}

std::size_t Reasoner::size() const {
  return impl_->theory.statements.size();
}

}  // namespace entail
