#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "entail/encoders/statement.hpp"
#include "entail/model/context.hpp"

namespace entail::test {

inline constexpr std::array kSimpleBounds = {Cardinality::Bound::exactly_one,
                                             Cardinality::Bound::at_most_one,
                                             Cardinality::Bound::at_least_one};

/// Generates reproducible test inputs, including empty and degenerate ones.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// Returns an integer in [0, `max_value`].
  std::size_t generate_integer(std::size_t max_value) { return engine_() % (max_value + 1); }
  bool generate_bool(std::size_t percent) { return generate_integer(99) < percent; }

  Attributes generate_attributes(std::size_t attribute_count, std::size_t percent);
  Implication generate_implication(std::size_t attribute_count);
  /// Returns a cardinality statement with any bounds, and often a premise.
  Cardinality generate_cardinality(std::size_t attribute_count);
  /// `kind` is the index of an alternative of `Statement`. A `Cardinality` is always simple.
  Statement generate_statement(std::size_t attribute_count, std::size_t kind);
  Statement generate_statement(std::size_t attribute_count);
  std::vector<Statement> generate_statements(std::size_t attribute_count, std::size_t max_count);
  Context generate_context(std::size_t object_count, std::size_t attribute_count,
                           std::size_t percent);
  /// Returns a context of up to 14 objects with a random density.
  Context generate_context(std::size_t attribute_count);

 private:
  Formula generate_formula(std::size_t attribute_count, std::size_t depth);

  std::mt19937 engine_;
};

/// Returns `attribute_count` names a0, a1, ....
Vocabulary make_vocabulary(std::size_t attribute_count);

}  // namespace entail::test
