#include "reasoning/backbone_finder.hpp"

#include <utility>

#include "entail/reasoning/backbone.hpp"

namespace entail {
namespace {

PartialDescription restrict_model(const AttributeSet& model, const AttributeSet& scope) {
  return {get_set_bits(scope & model), get_set_bits(scope - model)};
}

}  // namespace

BackboneFinder::BackboneFinder(const Theory& theory, const TheorySize& size,
                               ModelRepairer& repairer, DecisionCounters& counters)
    : theory_(&theory),
      size_(size),
      repairer_(&repairer),
      counters_(&counters),
      witnesses_(theory) {}

std::optional<PartialDescription> BackboneFinder::find_backbone(const PartialDescription& given,
                                                                const ModelCallback& on_model) {
  const std::size_t variable_count = theory_->attribute_count;
  fixed_ = to_set(given.has, variable_count) | to_set(given.lacks, variable_count);
  if (!find_first_model(given)) return std::nullopt;
  AttributeSet attributes = ~AttributeSet(variable_count - theory_->auxiliary_count);
  attributes.resize(variable_count);
  if (on_model) {
    on_model(get_set_bits(first_model_ & attributes));
    witnesses_ = WitnessCache(*theory_);  // `on_model` must receive every model.
  }
  candidates_ = attributes - fixed_ - witnesses_.move_reference(first_model_, fixed_);
  if (can_probe_) probe_candidates(on_model);
  solve_candidates(given, on_model);
  return restrict_model(first_model_, (fixed_ | candidates_) & attributes);
}

/// Returns false if no model extends `given`.
bool BackboneFinder::find_first_model(const PartialDescription& given) {
  const Decision decision = repairer_->start_probing(given);
  counters_->count_decision(ProcedureKind::model_repair, decision);
  can_probe_ = decision == Decision::refuted;
  if (can_probe_) first_model_ = repairer_->get_reference();
  if (decision != Decision::undecided) return can_probe_;
  std::optional<AttributeSet> model = get_solver().find_model(given);
  counters_->count_decision(ProcedureKind::sat_solving,
                            model ? Decision::refuted : Decision::entailed);
  if (!model) return false;
  first_model_ = std::move(*model);
  return true;
}

/// Stops early once the probes cost more per candidate than the SAT solver would.
void BackboneFinder::probe_candidates(const ModelCallback& on_model) {
  // A SAT call visits about every literal once, and typically eliminates this many candidates.
  constexpr std::size_t kCandidatesPerSatCall = 64;
  // Loading the solver costs about as much as this many calls.
  constexpr std::size_t kSatCallsPerLoad = 8;
  const std::size_t initial_work = repairer_->get_work_count();
  const std::size_t sat_call_work = size_.literal_count + size_.attribute_count;
  std::size_t decided_count = 0;
  std::vector<Attribute> flipped;
  for (auto bit = candidates_.find_first(); bit != AttributeSet::npos;
       bit = candidates_.find_next(bit)) {
    throw_if_stopped(theory_->stop);
    const std::size_t sat_call_count = kSatCallsPerLoad + (decided_count / kCandidatesPerSatCall);
    if (repairer_->get_work_count() - initial_work > sat_call_count * sat_call_work) return;
    const Decision decision = repairer_->probe_attribute(static_cast<Attribute>(bit), flipped);
    counters_->count_decision(ProcedureKind::model_repair, decision);
    if (decision == Decision::undecided) continue;
    ++decided_count;
    candidates_.reset(bit);
    if (decision == Decision::entailed) {
      fixed_.set(bit);
    } else {
      record_witness(flipped, on_model);
    }
  }
}

/// Leaves only the candidates that are in the backbone.
void BackboneFinder::solve_candidates(const PartialDescription& given,
                                      const ModelCallback& on_model) {
  while (candidates_.any()) {
    const std::optional<AttributeSet> model =
        get_solver().find_flipping_model(given, first_model_, candidates_);
    counters_->count_decision(ProcedureKind::sat_solving,
                              model ? Decision::refuted : Decision::entailed);
    if (!model) return;
    record_witness(get_set_bits(*model ^ first_model_), on_model);
  }
}

void BackboneFinder::record_witness(std::span<const Attribute> flipped,
                                    const ModelCallback& on_model) {
  for (const Attribute variable : flipped) candidates_.reset(variable);
  if (!on_model) {
    witnesses_.add_witness(flipped);
    return;
  }
  std::vector<Attribute> attributes(flipped.begin(), flipped.end());
  std::erase_if(attributes, [&](Attribute variable) {
    return variable >= theory_->attribute_count - theory_->auxiliary_count;
  });
  Attributes changes;
  changes.adopt_sequence(std::move(attributes));
  on_model(changes);
}

BackboneSolver& BackboneFinder::get_solver() {
  return solver_ ? *solver_ : solver_.emplace(*theory_);
}

std::optional<PartialDescription> query_backbone(Reasoner& reasoner,
                                                 const PartialDescription& given,
                                                 const ModelCallback& on_model) {
  const std::optional<AttributeSet> first_model =
      reasoner.find_counterexample(make_exclusion_clause(given));
  if (!first_model) return std::nullopt;
  reasoner.set_origin(*first_model);
  if (on_model) on_model(get_set_bits(*first_model));
  AttributeSet candidates = ~AttributeSet(first_model->size());
  for (Attribute attribute = 0; attribute < candidates.size(); ++attribute) {
    if (!candidates[attribute] || given.has.contains(attribute) ||
        given.lacks.contains(attribute)) {
      continue;
    }
    PartialDescription flipped = given;
    ((*first_model)[attribute] ? flipped.lacks : flipped.has).insert(attribute);
    if (const auto changes = reasoner.find_counterexample_delta(make_exclusion_clause(flipped))) {
      for (const Attribute changed : *changes) candidates.reset(changed);
      if (on_model) on_model(*changes);
    }
  }
  return restrict_model(*first_model, candidates);
}

}  // namespace entail
