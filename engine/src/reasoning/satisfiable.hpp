#pragma once

#include <memory>

#include "entail/encoders/encoder.hpp"
#include "entail/solvers/solver.hpp"
#include "entail/support/errors.hpp"

namespace entail {

/// Returns `call()`, and converts a `sat::EnvironmentError` to an `Error`.
auto translate_solver_errors(const auto& call) try {
  return call();
} catch (const sat::EnvironmentError& error) {
  throw Error(DiagnosticCode::invalid_option, error.what());
}

/// Returns a new SAT solver. Throws `Error` if an environment variable prevents that.
inline std::unique_ptr<sat::Solver> make_sat_solver(sat::Phases phases = sat::Phases::negative) {
  return translate_solver_errors([&] { return sat::make_cadical(phases); });
}

/// Returns whether `query` is satisfiable in `solver`. Throws `Stopped` on cancellation.
inline bool is_satisfiable(sat::Solver& solver, const sat::Query& query) {
  const sat::Outcome outcome = solver.solve_query(query);
  if (outcome == sat::Outcome::stopped) throw Stopped();
  return outcome == sat::Outcome::satisfiable;
}

/// Returns the values of the first `attribute_count` attributes in the model of `solver`.
inline AttributeSet read_model(const sat::Solver& solver, const Encoder& encoder,
                               std::size_t attribute_count) {
  AttributeSet model(attribute_count);
  for (Attribute attribute = 0; attribute < attribute_count; ++attribute) {
    model[attribute] = solver.get_value(encoder.get_literal(attribute));
  }
  return model;
}

}  // namespace entail
