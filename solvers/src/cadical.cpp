// CaDiCaL aborts the process on a contract violation, so this wrapper validates every call first.

#include <cstdio>
#include <cstdlib>
#include <limits>
#include <mutex>
#include <new>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include <cadical.hpp>

#include "entail/solvers/cnf.hpp"

namespace entail::sat {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;
constexpr Variable kMaxVariableCount = std::numeric_limits<int>::max() / 2;

std::unique_ptr<CaDiCaL::Solver> make_configured_solver(Phases phases) {
  // CaDiCaL's constructor writes to a static option table.
  static std::mutex construction_mutex;
  const std::scoped_lock lock(construction_mutex);
  for (const char* name : {"CADICAL_API_TRACE", "CADICALAPITRACE"}) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): CaDiCaL reads the environment at this point anyway.
    if (std::getenv(name) != nullptr) {
      throw EnvironmentError(
          std::string("cannot create a SAT solver: the environment variable ") + name +
          " is set, and CaDiCaL's API tracing supports only one solver per process");
    }
  }
  auto solver = std::make_unique<CaDiCaL::Solver>();
  if (phases == Phases::selected) solver->configure("plain");
  // CaDiCaL ignores options that its version does not have.
  solver->set("quiet", 1);
  solver->set("factor", 0);  // Bounded variable addition collides with our variable indices.
  solver->set("phase", 0);   // The next three favour the least model of Horn-like formulas.
  solver->set("forcephase", phases == Phases::negative ? 1 : 0);
  solver->set("lucky", 0);
  solver->set("profile", 0);  // Profiling timers make system calls on every query.
  return solver;
}

struct StopTokenTerminator final : CaDiCaL::Terminator {
  bool terminate() override { return stop.stop_requested(); }
  std::stop_token stop;
};

/// An in-memory `FILE` stream, because CaDiCaL writes proofs only to `FILE` streams.
class MemoryFile {
 public:
  MemoryFile() {
    if (file_ == nullptr) throw std::bad_alloc();
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() {
    static_cast<void>(std::fclose(file_));
    std::free(bytes_);
  }

  [[nodiscard]] std::FILE* get_stream() const { return file_; }
  std::string read_content() {
    if (std::fflush(file_) != 0 || std::ferror(file_) != 0) throw std::bad_alloc();
    return {bytes_, size_};
  }

 private:
  char* bytes_ = nullptr;
  std::size_t size_ = 0;
  std::FILE* file_ = open_memstream(&bytes_, &size_);
};

class Cadical final : public Solver {
 public:
  explicit Cadical(Phases phases) : solver_(make_configured_solver(phases)) {
    solver_->connect_terminator(&terminator_);
  }
  /// Traces a DRAT proof to `proof`, which is complete once the solver is destroyed.
  explicit Cadical(const MemoryFile& proof) : Cadical(Phases::negative) {
    solver_->set("binary", 0);
    solver_->trace_proof(proof.get_stream(), "proof");
  }

  Literal create_variable() override {
    if (variable_count_ == kMaxVariableCount)
      throw std::length_error("Solver::create_variable: the variable count exceeds " +
                              std::to_string(kMaxVariableCount));
    return Literal(variable_count_++);
  }

  void add_clause(Literals clause) override {
    validate_literals(clause);
    mutate_solver([&] {
      for (const Literal literal : clause) solver_->add(to_dimacs(literal));
      solver_->add(0);
    });
  }

  Outcome solve_query(const Query& query) override {
    validate_literals(query.assumptions);
    validate_literals(query.clause.value_or(Literals{}));
    terminator_.stop = query.stop;
    mutate_solver([&] { outcome_ = run_search(query); });
    return outcome_;
  }

  void set_phase(Literal literal) override {
    validate_literals({&literal, 1});
    mutate_solver([&] { solver_->phase(to_dimacs(literal)); });
  }

  [[nodiscard]] bool get_value(Literal literal) const override {
    validate_literals({&literal, 1});
    if (outcome_ != Outcome::satisfiable)
      throw std::logic_error(
          "Solver::get_value: requires a satisfiable query and no clause added since");
    // CaDiCaL versions differ in the sign that `val` returns for a negative literal.
    const int variable = to_dimacs(Literal(literal.get_variable()));
    return (variable <= solver_->vars() && solver_->val(variable) > 0) == literal.is_positive();
  }

  [[nodiscard]] bool is_failed_assumption(Literal assumption) const override {
    validate_literals({&assumption, 1});
    if (outcome_ != Outcome::unsatisfiable)
      throw std::logic_error(
          "Solver::is_failed_assumption: requires an unsatisfiable query and no clause added "
          "since");
    return has_searched_ && solver_->failed(to_dimacs(assumption));
  }

 private:
  void validate_literals(Literals literals) const {
    for (const Literal literal : literals) {
      if (literal.get_variable() >= variable_count_) {
        throw std::invalid_argument(
            "Solver: literal.get_variable() is " + std::to_string(literal.get_variable()) +
            ", expected less than " + std::to_string(variable_count_) + " (the variable count)");
      }
    }
  }

  /// Runs `apply_mutation`. After `std::bad_alloc` CaDiCaL's state is inconsistent and its
  /// destructor is unsafe, so the solver is leaked.
  template <class Mutation>
  void mutate_solver(const Mutation& apply_mutation) {
    if (!solver_) throw std::logic_error("Solver: unusable after an exception in CaDiCaL");
    outcome_ = Outcome::stopped;
    try {
      apply_mutation();
    } catch (...) {
      std::ignore = solver_.release();
      throw;
    }
  }

  Outcome run_search(const Query& query) {
    has_searched_ = false;
    if (query.stop.stop_requested()) return Outcome::stopped;
    if (query.clause && query.clause->empty()) return Outcome::unsatisfiable;
    for (const Literal literal : query.assumptions) solver_->assume(to_dimacs(literal));
    if (query.clause) {
      for (const Literal literal : *query.clause) solver_->constrain(to_dimacs(literal));
      solver_->constrain(0);
    }
    has_searched_ = true;
    const int status = solver_->solve();
    if (status == kSatisfiable) return Outcome::satisfiable;
    if (status == kUnsatisfiable) return Outcome::unsatisfiable;
    solver_->reset_assumptions();
    solver_->reset_constraint();
    return Outcome::stopped;
  }

  StopTokenTerminator terminator_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
  Variable variable_count_ = 0;
  Outcome outcome_ = Outcome::stopped;
  bool has_searched_ = false;
};

}  // namespace

std::unique_ptr<Solver> make_cadical(Phases phases) {
  return std::make_unique<Cadical>(phases);
}

std::optional<std::string> find_drat_proof(const Cnf& formula, const std::stop_token& stop) {
  MemoryFile file;
  {
    Cadical solver(file);
    formula.copy_clauses_to(solver);
    if (solver.solve_query({.stop = stop}) != Outcome::unsatisfiable) return std::nullopt;
  }
  // CaDiCaL omits the empty clause if `formula` contains it, but DRAT checkers require it.
  std::string proof = file.read_content();
  if (!('\n' + proof).ends_with("\n0\n")) proof += "0\n";
  return proof;
}

}  // namespace entail::sat
