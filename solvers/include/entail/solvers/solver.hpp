#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>

#include "entail/solvers/literal.hpp"

namespace entail::sat {

/// A consumer of CNF clauses.
class ClauseSink {
 public:
  ClauseSink() = default;
  ClauseSink(const ClauseSink&) = delete;
  ClauseSink& operator=(const ClauseSink&) = delete;
  virtual ~ClauseSink() = default;

  /// Creates a variable and returns its positive literal.
  virtual Literal create_variable() = 0;
  virtual void add_clause(Literals clause) = 0;
};

/// The assumptions, temporary clause and stop token of one `Solver::solve_query` call.
struct Query {
  Literals assumptions = {};
  std::optional<Literals> clause = {};
  std::stop_token stop = {};
};

enum class Outcome : std::uint8_t { satisfiable, unsatisfiable, stopped };

/// An incremental SAT solver. Not thread-safe.
///
/// Misuse never aborts the process. A literal that this solver did not create throws
/// `std::invalid_argument`, and a call in the wrong state throws `std::logic_error`. Both leave the
/// solver unchanged.
class Solver : public ClauseSink {
 public:
  virtual Outcome solve_query(const Query& query) = 0;

  /// Makes the solver assign `literal` whenever it decides on its variable. Has an effect only
  /// under `Phases::selected`. Invalidates the model and the core, like `add_clause`.
  virtual void set_phase(Literal literal) = 0;

  /// Returns the value of `literal` in the model. The last query must have returned `satisfiable`,
  /// with no clause added since.
  [[nodiscard]] virtual bool get_value(Literal literal) const = 0;

  /// Returns whether `assumption` is in the unsatisfiable core. The last query must have returned
  /// `unsatisfiable`, with no clause added since.
  [[nodiscard]] virtual bool is_failed_assumption(Literal assumption) const = 0;
};

/// An environment variable is set that the solver does not support.
class EnvironmentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The value that a solver tries first for a variable.
enum class Phases : std::uint8_t {
  negative,  ///< False, so that models tend to be small.
  selected,  ///< That of `Solver::set_phase`. Preprocessing is off, as it would override it.
};

/// Returns a CaDiCaL solver configured for many small queries. Throws `EnvironmentError` if
/// CaDiCaL's API tracing is enabled.
std::unique_ptr<Solver> make_cadical(Phases phases = Phases::negative);

}  // namespace entail::sat
