// Computes backbones by eliminating candidates: an attribute is a candidate until some model gives
// it another value than the first model does.
//
// The cheapest source of such models comes first: the witnesses of the previous call, then one
// local repair per candidate, then a SAT solver for all remaining candidates at once.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "reasoning/backbone_solver.hpp"
#include "reasoning/decision_counters.hpp"
#include "reasoning/model_repairer.hpp"
#include "reasoning/witness_cache.hpp"

namespace entail {

using ModelCallback = std::function<void(const Attributes&)>;

class BackboneFinder {
 public:
  /// The statements of `theory`, and which of them are active, must not change.
  BackboneFinder(const Theory& theory, const TheorySize& size, ModelRepairer& repairer,
                 DecisionCounters& counters);

  /// See `entail::backbone`.
  std::optional<PartialDescription> find_backbone(const PartialDescription& given,
                                                  const ModelCallback& on_model);

  /// Returns the first model of the last successful call, including auxiliary variables.
  [[nodiscard]] const AttributeSet& get_first_model() const { return first_model_; }

 private:
  bool find_first_model(const PartialDescription& given);
  void probe_candidates(const ModelCallback& on_model);
  void solve_candidates(const PartialDescription& given, const ModelCallback& on_model);
  void record_witness(std::span<const Attribute> flipped, const ModelCallback& on_model);
  BackboneSolver& get_solver();

  const Theory* theory_;
  TheorySize size_;
  ModelRepairer* repairer_;
  DecisionCounters* counters_;
  std::optional<BackboneSolver> solver_;
  WitnessCache witnesses_;

  AttributeSet first_model_;
  bool can_probe_ = false;   ///< Whether `first_model_` is the reference of `repairer_`.
  AttributeSet fixed_;       ///< Given, or proved to be in the backbone.
  AttributeSet candidates_;  ///< Neither fixed nor flipped by a model so far.
};

/// Computes the backbone with one query of `reasoner` per candidate. For few attributes and many
/// statements, this is faster than loading a solver.
std::optional<PartialDescription> query_backbone(Reasoner& reasoner,
                                                 const PartialDescription& given,
                                                 const ModelCallback& on_model);

}  // namespace entail
