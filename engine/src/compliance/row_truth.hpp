// Kleene's three-valued logic on a block of rows, with one bit per row.
#pragma once

#include <bitset>
#include <span>

#include "entail/encoders/statement.hpp"

namespace entail {

/// The values of a few thousand attributes in one block fit in the L2 cache.
inline constexpr std::size_t kBlockRowCount = 2048;
using BlockRows = std::bitset<kBlockRowCount>;

/// A truth value for each row of a block. `is_true` is a subset of `may_be_true`.
struct RowTruth {
  BlockRows is_true = {};
  BlockRows may_be_true = {};

  [[nodiscard]] BlockRows get_unknown_rows() const { return is_true ^ may_be_true; }

  RowTruth operator~() const { return {~may_be_true, ~is_true}; }
  RowTruth& operator&=(const RowTruth& other) {
    is_true &= other.is_true;
    may_be_true &= other.may_be_true;
    return *this;
  }
  RowTruth& operator|=(const RowTruth& other) {
    is_true |= other.is_true;
    may_be_true |= other.may_be_true;
    return *this;
  }
};

/// Returns the value of `statement`, given the `values` of its attributes. A known result holds in
/// every completion. An unknown result may too, unless each attribute occurs only once.
RowTruth evaluate_statement(const Statement& statement, std::span<const RowTruth> values);

/// Returns the value of the premise of `statement`, or true if it has no premise.
RowTruth evaluate_premise(const Statement& statement, std::span<const RowTruth> values);

/// Calls `visit` with the index of each bit of `rows` that is 1, in ascending order.
void visit_rows(const BlockRows& rows, const auto& visit) {
  for (std::size_t row = rows._Find_first(); row < rows.size(); row = rows._Find_next(row)) {
    visit(row);
  }
}

}  // namespace entail
