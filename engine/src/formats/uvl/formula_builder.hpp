#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "entail/encoders/statement.hpp"
#include "entail/support/diagnostic.hpp"

namespace entail {

/// Builds a formula from its tokens with the shunting-yard algorithm, which needs no recursion. All
/// binary operators are left-associative, as in UVL's grammar. The tokens must be well formed.
class FormulaBuilder {
 public:
  /// Nesting deeper than `kMaxNestingDepth` throws a `FileError` at `location`.
  explicit FormulaBuilder(SourceLocation location = {}) : location_(std::move(location)) {}

  void add_atom(Attribute attribute) { operands_.push_back({Formula::make_atom(attribute), 0}); }
  void add_operator(Formula::Kind kind);
  void open_parenthesis();
  void close_parenthesis();
  Formula build_formula();

  [[nodiscard]] bool has_open_parenthesis() const { return parenthesis_depth_ > 0; }

 private:
  struct Operand {
    Formula formula;
    std::size_t depth;
  };

  /// Applies the pending operators whose precedence is at least that of `max_kind`, up to the
  /// innermost open parenthesis.
  void apply_operators(Formula::Kind max_kind);

  std::vector<Operand> operands_;
  std::vector<std::optional<Formula::Kind>> operators_;  ///< `std::nullopt` is a parenthesis.
  std::size_t parenthesis_depth_ = 0;
  SourceLocation location_;
};

}  // namespace entail
