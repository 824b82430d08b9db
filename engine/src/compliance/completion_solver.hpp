// Decides what the completions of a row with unknown attributes satisfy.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compliance/row_reader.hpp"
#include "entail/encoders/encoder.hpp"

namespace entail {

/// The known attributes of one row, as far as some statements depend on them.
struct RowPattern {
  std::vector<std::size_t> statements = {};  ///< Ascending indices into the knowledge.
  /// One character for each attribute of each statement: `0`, `1`, or `?` if it is unknown.
  std::string values = {};

  auto operator<=>(const RowPattern&) const = default;
};

/// An incremental SAT solver for the completions of rows. The domain of a column constrains only
/// the rows in which it is unknown, because a known cell may be outside the domain.
class CompletionSolver {
 public:
  /// `reader` must outlive the solver. Queries throw `Stopped` if `stop` is requested.
  CompletionSolver(const RowReader& reader, std::stop_token stop);

  /// Returns whether a completion of `row` violates its statements, whatever the values of the
  /// auxiliary variables are.
  bool can_violate(const RowPattern& row);

  /// Returns whether a completion of `row` satisfies all its statements.
  bool can_satisfy(const RowPattern& row);

  /// Returns a subset-minimal set of the statements of `row` that no completion satisfies. The
  /// previous query must be `can_satisfy(row)`, with the result false.
  std::vector<std::size_t> find_conflict(const RowPattern& row);

  /// Returns values for all attributes that are within the domains of their columns, or
  /// `std::nullopt` if a domain is empty.
  std::optional<AttributeSet> find_default_values();

  /// Copies the unknown columns of the last satisfying completion of `row` to `values`.
  void copy_completion(const RowPattern& row, AttributeSet& values) const;

 private:
  using Literals = std::vector<sat::Literal>;

  struct Assumptions {
    Literals literals = {};   ///< The known attributes, and the domains of the unknown ones.
    Attributes unknown = {};  ///< Includes the auxiliary variables.
  };

  [[nodiscard]] Assumptions make_assumptions(const RowPattern& row) const;
  /// Returns the literals that enforce `statements`, or their negations. Encodes them on demand.
  Literals get_selectors(std::span<const std::size_t> statements, bool is_negated);
  bool solve_with(Literals assumptions, const Literals& more_assumptions,
                  std::optional<sat::Literals> clause = {});
  /// Branches on the attributes in `unknown`, with `fixed` assumed.
  bool search_violation(const RowPattern& row, Literals fixed, std::span<const Attribute> unknown,
                        std::span<const Attribute> auxiliaries);

  const RowReader* reader_;
  std::stop_token stop_;
  std::unique_ptr<sat::Solver> solver_ = sat::make_cadical();
  Encoder encoder_;
  Literals domain_selectors_;                           ///< Indexed by attribute group.
  std::vector<std::vector<Attribute>> group_members_;   ///< Indexed by attribute group.
  std::vector<std::optional<sat::Literal>> selectors_;  ///< Two for each statement.
};

}  // namespace entail
