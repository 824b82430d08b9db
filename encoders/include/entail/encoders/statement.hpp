// The statement types of a knowledge base, and their evaluation on attribute sets.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "entail/encoders/attributes.hpp"

namespace [[gnu::visibility("default")]] entail {

/// `premise -> conclusion`, or `premise -> false` if `impossible` is set.
struct Implication {
  Attributes premise = {};
  Attributes conclusion = {};  ///< Empty if `impossible` is set.
  bool impossible = false;

  bool operator==(const Implication&) const = default;
};

/// A set that contains `premise` must contain at least one of `alternatives` as a subset.
struct CumulatedClause {
  Attributes premise = {};
  std::vector<Attributes> alternatives = {};

  bool operator==(const CumulatedClause&) const = default;
};

/// A set that contains `premise` must contain between `bound.min_count` and `bound.max_count` of
/// `attributes`. The bounds may have any values, including unsatisfiable ones.
struct Cardinality {
  static constexpr std::uint32_t kUnbounded = std::numeric_limits<std::uint32_t>::max();

  struct Bound {
    std::uint32_t min_count = 0;
    std::uint32_t max_count = kUnbounded;

    // NOLINTBEGIN(readability-identifier-naming): these are used like enumerators.
    static const Bound exactly_one;
    static const Bound at_most_one;
    static const Bound at_least_one;
    // NOLINTEND(readability-identifier-naming)

    bool operator==(const Bound&) const = default;
  };

  Bound bound = {1, 1};
  Attributes attributes = {};
  Attributes premise = {};

  [[nodiscard]] bool has_lower_bound() const { return bound.min_count > 0; }
  [[nodiscard]] bool has_upper_bound() const { return bound.max_count != kUnbounded; }
  /// Returns whether this is `exactly one`, `at most one` or `at least one`, with no premise.
  [[nodiscard]] bool is_simple() const;
  bool operator==(const Cardinality&) const = default;
};

inline constexpr Cardinality::Bound Cardinality::Bound::exactly_one = {1, 1};
inline constexpr Cardinality::Bound Cardinality::Bound::at_most_one = {0, 1};
inline constexpr Cardinality::Bound Cardinality::Bound::at_least_one = {1, kUnbounded};

/// The intersection of a set with `scope` must equal one of `rows`.
struct ConstraintContext {
  Attributes scope = {};
  std::vector<Attributes> rows = {};  ///< Subsets of `scope`.

  bool operator==(const ConstraintContext&) const = default;
};

/// A propositional formula. `true` is the empty conjunction and `false` the empty disjunction.
struct Formula {
  /// In descending order of precedence.
  enum class Kind : std::uint8_t {
    attribute,
    negation,  ///< One operand.
    conjunction,
    disjunction,
    implication,  ///< Two operands.
    equivalence,  ///< Two operands.
  };

  Kind kind = Kind::conjunction;
  std::vector<Formula> operands = {};
  Attribute attribute = 0;

  static Formula make_atom(Attribute attribute) { return {Kind::attribute, {}, attribute}; }
  bool operator==(const Formula&) const = default;
};

using Statement =
    std::variant<Implication, CumulatedClause, Cardinality, ConstraintContext, Formula>;

/// Returns whether `set` is a model of `statement`.
bool is_satisfied_by(const Statement& statement, const AttributeSet& set);

/// Returns the attributes that occur in `statement`.
Attributes collect_attributes(const Statement& statement);

/// Returns `statement` with `map_attribute`, which must be injective, applied to each attribute.
Statement renumber_attributes(const Statement& statement,
                              const std::function<Attribute(Attribute)>& map_attribute);

/// Throws `std::invalid_argument` if `statement` violates the invariants of its type or has an
/// attribute that is not less than `attribute_count`.
void validate_statement(const Statement& statement, std::size_t attribute_count);

/// A non-owning view of an implication or a cumulated clause as a cumulated clause.
struct ClauseView {
  explicit ClauseView(const Implication& rule)
      : premise(&rule.premise), alternatives(&rule.conclusion, rule.impossible ? 0U : 1U) {}
  explicit ClauseView(const CumulatedClause& clause)
      : premise(&clause.premise), alternatives(clause.alternatives) {}

  /// Returns whether some alternative is a subset of `set`.
  [[nodiscard]] bool has_alternative_in(const AttributeSet& set) const;
  [[nodiscard]] bool is_true_in(const AttributeSet& set) const {
    return !has_all_attributes(set, *premise) || has_alternative_in(set);
  }

  const Attributes* premise;
  std::span<const Attributes> alternatives;
};

/// Returns a view of `statement`, or `std::nullopt` if it is neither an implication nor a cumulated
/// clause.
std::optional<ClauseView> to_clause_view(const Statement& statement);

/// Returns the premise of `statement`, or an empty set if it is neither an implication nor a
/// cumulated clause.
const Attributes& get_statement_premise(const Statement& statement);

/// Returns `clause` as an `Implication` if it has at most one alternative, and unchanged otherwise.
Statement to_statement(CumulatedClause clause);

}  // namespace entail
