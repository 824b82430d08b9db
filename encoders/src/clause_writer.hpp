#pragma once

#include <optional>
#include <vector>

#include "entail/encoders/encoder.hpp"

namespace entail {

using Clause = std::vector<sat::Literal>;

Clause negate_literals(Clause literals);

/// CNF encoding primitives. Appends the negated guard to every clause.
class ClauseWriter {
 public:
  ClauseWriter(const Encoder& encoder, sat::ClauseSink& sink, std::optional<sat::Literal> guard)
      : encoder_(&encoder), sink_(&sink), guard_(guard) {}

  [[nodiscard]] sat::Literal get_literal(Attribute attribute) const {
    return encoder_->get_literal(attribute);
  }
  [[nodiscard]] Clause get_literals(const Attributes& attributes) const;
  sat::Literal create_variable() { return sink_->create_variable(); }

  void add_clause(Clause clause);
  void add_units(const Clause& literals);
  /// Each bounds the number of true `literals`, unless one of `exemptions` is true.
  void add_at_least(const Clause& literals, std::size_t min_count, Clause exemptions = {});
  void add_at_most(const Clause& literals, std::size_t max_count, Clause exemptions = {});

  /// Each returns a literal that implies all, at least one, or at least `min_count` of `literals`.
  /// The converse is not encoded.
  sat::Literal encode_conjunction(const Clause& literals);
  sat::Literal encode_disjunction(Clause literals);
  sat::Literal encode_at_least(const Clause& literals, std::size_t min_count);

 private:
  const Encoder* encoder_;
  sat::ClauseSink* sink_;
  std::optional<sat::Literal> guard_;
};

/// Adds clauses that force `formula` to `value`.
void encode_formula(ClauseWriter& writer, const Formula& formula, bool value);

}  // namespace entail
