// Enumerates minimal correction sets, smallest first, by core-guided MaxSAT (OLL, as in RC2).
//
// Every soft statement has a selector, which is assumed. An unsatisfiable core raises the lower
// bound by 1, and its assumptions are replaced by one that lets at most one of them be false. So
// the first model is optimal. A clause then excludes its correction set and all supersets.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "entail/encoders/encoder.hpp"
#include "entail/reasoning/reasoner.hpp"
#include "reasoning/satisfiable.hpp"

namespace entail {

class CorrectionEnumerator {
 public:
  CorrectionEnumerator(std::size_t variable_count, std::stop_token stop)
      : encoder_(*solver_, variable_count), stop_(std::move(stop)) {}

  /// Adds a statement that must hold.
  void add_hard_statement(const Statement& statement) { encoder_.encode_statement(statement); }
  /// Adds a statement that may be removed. Correction sets refer to it by `id`.
  void add_soft_statement(const Statement& statement, std::size_t id);

  /// Returns the next subset-minimal set of soft statements without which there is a model, in
  /// insertion order, or `std::nullopt` if there is no more. Throws `Stopped` on cancellation.
  std::optional<std::vector<std::size_t>> find_next_correction();

 private:
  /// Assuming `literal` allows at most `max_count` of `counted` to be true. A selector has no
  /// `counted`.
  struct Assumption {
    sat::Literal literal;
    std::vector<sat::Literal> counted = {};
    std::size_t max_count = 0;
  };

  bool relax_core();
  void assume_at_most(std::vector<sat::Literal> counted, std::size_t max_count);

  std::unique_ptr<sat::Solver> solver_ = make_sat_solver();
  Encoder encoder_;
  std::stop_token stop_;
  std::vector<std::pair<std::size_t, sat::Literal>> selectors_;
  std::vector<Assumption> assumptions_;
};

}  // namespace entail
