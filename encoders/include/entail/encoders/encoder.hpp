#pragma once

#include <optional>
#include <vector>

#include "entail/encoders/statement.hpp"
#include "entail/solvers/solver.hpp"

namespace entail {

/// Encodes well-formed statements as CNF of linear size. A `Cardinality` over n attributes with a
/// bound above 1 takes up to O(n log^2 n) clauses.
///
/// An attribute set satisfies a statement if and only if some assignment to the auxiliary variables
/// satisfies its clauses. Clauses with a `guard` are enforced only while that literal is true.
class Encoder {
 public:
  /// Creates `attribute_count` variables in `sink`, which must outlive the encoder.
  Encoder(sat::ClauseSink& sink, std::size_t attribute_count);

  [[nodiscard]] sat::Literal get_literal(Attribute attribute) const {
    return literals_.at(attribute);
  }

  /// Adds clauses that make `statement` true.
  void encode_statement(const Statement& statement, std::optional<sat::Literal> guard = {});

  /// Adds clauses that make `statement` false. For a `ConstraintContext`, their size is
  /// `rows.size() * scope.size()`.
  void encode_negation(const Statement& statement, std::optional<sat::Literal> guard = {});

  /// Adds clauses that allow at most `max_count` of `literals` to be true.
  void encode_at_most(sat::Literals literals, std::size_t max_count, sat::Literal guard);

 private:
  sat::ClauseSink* sink_;
  std::vector<sat::Literal> literals_;
};

}  // namespace entail
