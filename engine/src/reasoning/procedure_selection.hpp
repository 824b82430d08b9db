// Selects the decision procedures for a query. The thresholds do not affect verdicts, but they
// determine which counterexamples and reasons are found.
#pragma once

#include <cstddef>
#include <cstdint>

#include <boost/container/static_vector.hpp>

#include "reasoning/rule_matrix.hpp"

namespace entail {

enum class ProcedureKind : std::uint8_t {
  forward_chaining,
  row_completion,
  model_repair,
  sat_solving,
  sat_with_core,  ///< A separate solver with a selector on every statement.
};

/// Whether a query needs only a verdict and a counterexample, or also a core.
enum class QueryMode : std::uint8_t { verdict, reason };

/// The size of a theory, including withdrawn statements and auxiliary variables.
struct TheorySize {
  std::size_t attribute_count = 0;
  std::size_t statement_count = 0;
  std::size_t literal_count = 0;      ///< An estimate for the CNF encoding.
  std::size_t cardinality_count = 0;  ///< Only those for which `Cardinality::is_simple` holds.

  /// Returns whether each flip of model repair would visit too many clauses.
  [[nodiscard]] bool is_dense() const {
    constexpr std::size_t kMaxRepairLiteralsPerAttribute = 50;
    return literal_count > kMaxRepairLiteralsPerAttribute * attribute_count;
  }
  /// If this is false, deriving the core attributes again for each query dominates forward
  /// chaining.
  [[nodiscard]] bool has_few_attributes() const {
    constexpr std::size_t kMaxChainingAttributes = 512;
    return attribute_count <= kMaxChainingAttributes;
  }
};

using ProcedureSchedule = boost::container::static_vector<ProcedureKind, 4>;

/// Returns the procedures to try, in order. The last is a SAT solver, which always decides.
/// `is_clause` is true if the goal is an implication or a cumulated clause.
inline ProcedureSchedule select_procedures(const TheorySize& size, bool is_clause, QueryMode mode) {
  // Above this, scanning the rule matrix is slower than a lookup in the premise trie.
  constexpr std::size_t kMaxCompletionFirstStatements = 4096;

  using enum ProcedureKind;
  const bool is_dense = size.is_dense();
  ProcedureSchedule schedule;
  if (is_clause && (is_dense || size.has_few_attributes())) {
    schedule.push_back(forward_chaining);
  }
  // Row completion propagates far more rules than a proof needs, so it yields no core.
  if (is_clause && mode == QueryMode::verdict && size.cardinality_count > 0 &&
      size.attribute_count <= RuleMatrix::kMaxAttributeCount) {
    const bool is_first = size.statement_count <= kMaxCompletionFirstStatements;
    schedule.insert(is_first ? schedule.begin() : schedule.end(), row_completion);
  }
  if (!is_dense) schedule.push_back(model_repair);
  schedule.push_back(mode == QueryMode::reason ? sat_with_core : sat_solving);
  return schedule;
}

}  // namespace entail
