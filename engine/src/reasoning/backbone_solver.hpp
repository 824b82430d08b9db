// Finds models that flip many backbone candidates at once.
//
// Each candidate's phase is set against it, the other variables get a random phase, and a temporary
// clause requires that some candidate flips.
#pragma once

#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "entail/encoders/encoder.hpp"
#include "reasoning/satisfiable.hpp"
#include "reasoning/theory.hpp"

namespace entail {

class BackboneSolver {
 public:
  /// Loads the statements that are active now. Throws `Stopped` on cancellation.
  explicit BackboneSolver(const Theory& theory);

  /// Returns a model that extends `given`, if there is one.
  std::optional<AttributeSet> find_model(const PartialDescription& given);

  /// Returns a model that extends `given` and differs from `reference` in at least one of
  /// `candidates`, if there is one.
  std::optional<AttributeSet> find_flipping_model(const PartialDescription& given,
                                                  const AttributeSet& reference,
                                                  const AttributeSet& candidates);

 private:
  std::optional<AttributeSet> solve_under_given(const PartialDescription& given,
                                                std::optional<sat::Literals> clause);

  const Theory* theory_;
  std::unique_ptr<sat::Solver> solver_ = make_sat_solver(sat::Phases::selected);
  Encoder encoder_;
  std::minstd_rand random_engine_;
};

}  // namespace entail
