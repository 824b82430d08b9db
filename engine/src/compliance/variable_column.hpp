// Evaluates the conditions on a variable on the cells of its column.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compliance/row_truth.hpp"
#include "entail/closures/context_closure.hpp"
#include "entail/model/condition.hpp"
#include "entail/model/table.hpp"

namespace entail {

/// Returns the column of `variable` in `table`. Throws `FileError` at the source of `variable` if
/// there is none.
const Column& get_variable_column(const Table& table, const VariableDomain& variable);

/// The n constants of the conditions split the values into 2n + 1 segments, and each condition is a
/// range of segments. So a block takes one step per row, and a few bitset operations per condition.
class VariableColumn {
 public:
  struct Member {
    Attribute attribute = 0;
    const Condition* condition = nullptr;  ///< Must outlive the column.
  };

  /// If `merges_booleans`, the cells of a yes/no column match any spelling of their value. Throws
  /// `FileError` if `table` lacks the column, or none of its values has the type of `variable`.
  VariableColumn(const Table& table, const VariableDomain& variable,
                 std::span<const Member> members, bool merges_booleans);

  /// Sets `is_true` in the `values` of the members, for `row_count` rows from `first_row` on.
  /// Returns the rows whose cell is missing or has the wrong type.
  [[nodiscard]] BlockRows read_block(std::size_t first_row, std::size_t row_count,
                                     std::span<RowTruth> values) const;

  /// Returns the rows whose cell has the wrong type or is outside the domain of the variable.
  [[nodiscard]] ObjectSet find_invalid_rows() const;

 private:
  static constexpr std::uint32_t kNoSegment = UINT32_MAX;

  /// The condition of `attribute` holds in the segments [`begin`, `end`), or in all others.
  struct SegmentRange {
    Attribute attribute = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool is_negated = false;
  };

  [[nodiscard]] std::uint32_t find_segment(const Constant& value) const;
  [[nodiscard]] SegmentRange make_range(const Member& member) const;

  const std::vector<Column::Cell>* cells_ = nullptr;
  std::vector<Constant> constants_;      ///< Ascending and distinct.
  std::vector<std::uint32_t> segments_;  ///< For each distinct cell.
  std::vector<bool> is_invalid_;         ///< For each distinct cell.
  std::vector<SegmentRange> ranges_;
};

}  // namespace entail
