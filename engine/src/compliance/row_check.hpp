// Checks rows against statements. A row with unknown attributes stands for all its completions.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "compliance/row_reader.hpp"
#include "entail/support/control.hpp"

namespace entail {

/// A set of rows, of which only the first ones may be listed.
struct RowList {
  std::size_t count = 0;
  std::vector<std::size_t> rows = {};  ///< Ascending.

  /// Adds the rows in `bits`, of the block that starts at `first_row`. Lists at most
  /// `max_listed_rows` in total.
  void add_rows(std::size_t first_row, const BlockRows& bits,
                std::size_t max_listed_rows = SIZE_MAX);
};

struct RowCheckResult {
  /// For each violated statement, the rows in which no completion satisfies it.
  std::map<std::size_t, RowList> violations = {};
  /// For each minimal conflicting set of statements, the rows that violate no statement alone.
  std::map<std::vector<std::size_t>, RowList> conflicts = {};
  /// For each row, the first statement that it violates or the last of its conflict, or `kNone`.
  std::vector<std::size_t> first_violations = {};
  std::vector<std::size_t> undetermined = {};  ///< The rows of which only some completions fail.

  static constexpr std::size_t kNone = SIZE_MAX;
};

/// Checks the rows of `reader` against its `statements`, given by ascending indices. Lists at most
/// `max_listed_rows` rows per statement or conflict. Throws `Stopped` if cancelled.
RowCheckResult check_rows(const RowReader& reader, std::span<const std::size_t> statements,
                          std::size_t max_listed_rows, const Control& control);

/// The rows of one block that have the premise of a statement.
struct PremiseRows {
  std::size_t first_row = 0;
  BlockRows satisfying = {};
  BlockRows violating = {};
  BlockRows undetermined = {};
};

/// Calls `visit` for each block and each index into `statements`. Throws `Stopped` if cancelled.
void visit_premise_rows(const RowReader& reader, std::span<const std::size_t> statements,
                        const std::function<void(std::size_t, const PremiseRows&)>& visit,
                        const Control& control);

}  // namespace entail
