// Decides a goal with an incremental SAT solver, which is loaded lazily.
//
// Withdrawing a statement requires a selector literal in its clauses, and every selector slows
// every query. So only a window of consecutive statements has selectors. Withdrawing a statement
// outside the window moves the window and reloads the solver.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "entail/encoders/encoder.hpp"
#include "reasoning/satisfiable.hpp"
#include "reasoning/theory.hpp"

namespace entail {

class SatOracle {
 public:
  enum class SelectorMode : std::uint8_t { windowed, all };

  SatOracle(const Theory& theory, SelectorMode mode) : theory_(&theory), mode_(mode) {}

  /// Must be called after statement `id` is withdrawn or restored.
  void notify_toggled(StatementId id);

  /// Never returns `Decision::undecided`. Throws `Stopped` on cancellation.
  Decision decide_goal(const Statement& goal);
  /// Returns whether a proper subset of `bound` is a counterexample to `goal`. Variables that are
  /// not in `minimized` are unconstrained.
  bool has_smaller_counterexample(const Statement& goal, const AttributeSet& bound,
                                  const AttributeSet& minimized);

  /// Returns the counterexample of the last query.
  [[nodiscard]] AttributeSet get_model() const;
  /// Returns statements that entail the goal after `Decision::entailed`. Requires
  /// `SelectorMode::all`.
  [[nodiscard]] std::vector<StatementId> get_core() const;

 private:
  struct SolverState {
    explicit SolverState(std::size_t attribute_count) : encoder(*solver, attribute_count) {}

    std::unique_ptr<sat::Solver> solver = make_sat_solver();
    Encoder encoder;
    std::vector<bool> is_loaded;  ///< One flag per statement processed so far.
    std::vector<std::pair<StatementId, sat::Literal>> selectors;
    std::optional<sat::Literal> goal_guard;  ///< Guards the last goal's clauses.
    std::size_t goal_guard_count = 0;
  };

  SolverState& synchronize_solver();
  Decision solve_under_assumptions(std::vector<sat::Literal> assumptions,
                                   std::optional<sat::Literals> clause);
  sat::Literal encode_negated_goal(const Statement& goal);
  void load_statement(StatementId id);
  [[nodiscard]] bool is_in_window(StatementId id) const;
  void move_window(StatementId id);

  const Theory* theory_;
  SelectorMode mode_;
  std::unique_ptr<SolverState> state_;
  std::vector<StatementId> toggled_;
  StatementId window_begin_ = 0;
  StatementId window_end_ = 0;
};

}  // namespace entail
