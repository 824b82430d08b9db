// Checks the rows of data against knowledge.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "entail/support/control.hpp"
#include "entail/tables/data.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The rows that fail for one reason.
struct ViolationGroup {
  enum class Kind : std::uint8_t {
    statement,  ///< No completion of a row satisfies the statement.
    conflict,   ///< A row violates no statement alone, but no completion satisfies all of these.
    value,      ///< A cell is outside a saved scale, or outside the domain of its variable.
  };

  Kind kind = Kind::statement;
  /// The statement, the minimal conflicting set, or the declaration or scale. Never empty.
  std::vector<SourceLocation> statements = {};
  std::vector<std::string> columns = {};  ///< The columns that `statements` refer to.
  std::size_t row_count = 0;
  std::vector<std::size_t> rows = {};  ///< The first `max_listed_rows` row indices, ascending.
};

/// How often a rule holds among the rows that have its premise.
struct SupportCounts {
  std::size_t support = 0;          ///< The rows that have the premise and satisfy the rule.
  std::size_t premise_support = 0;  ///< `support` plus the rows that violate the rule.
};

/// An approximate rule, with its counts when it was saved and in the checked data.
struct RuleComparison {
  SourceLocation rule;
  SupportCounts saved = {};
  SupportCounts current = {};
  double p_value = 1;  ///< Of the one-sided Fisher test for a lower confidence, uncorrected.
  /// The confidence fell by at least 5 points, significantly at 1% after Holm's correction.
  bool has_declined = false;
};

/// The result of `check_data`.
struct DataReport {
  /// The object names, line numbers and cells. Has no columns if the data is a formal context.
  std::shared_ptr<const Table> table;
  /// Values first, then statements in their order, then conflicts by their first row.
  std::vector<ViolationGroup> violations = {};
  std::size_t violating_row_count = 0;
  /// The rows outside `violations` of which some completions are models and some are not.
  std::vector<std::size_t> undetermined = {};
  std::vector<RuleComparison> comparisons = {};  ///< One for each approximate rule.
  std::vector<Diagnostic> diagnostics = {};
  std::size_t max_violations = 0;  ///< The largest `violating_row_count` that passes.

  /// Returns whether too many rows are violations, or an approximate rule has declined.
  [[nodiscard]] bool has_failed() const;
};

/// Checks each row of `data` against `knowledge`. A condition is evaluated on the cells of its
/// column, and a missing cell is unknown. Throws `FileError` if `knowledge` uses an attribute or a
/// column that `data` lacks, and `Stopped` if cancelled through `control`. `max_listed_rows` limits
/// the memory of each `ViolationGroup`; the counts are always complete.
DataReport check_data(const KnowledgeBase& knowledge, const Data& data, const Control& control = {},
                      std::size_t max_listed_rows = SIZE_MAX);

/// The rows that have the premise of a statement. Each list has ascending row indices.
struct RuleEvidence {
  std::shared_ptr<const Table> table;  ///< See `DataReport::table`.
  SourceLocation rule;
  std::vector<std::string> columns = {};       ///< The columns that `rule` refers to.
  std::vector<std::size_t> examples = {};      ///< The rows that satisfy `rule`.
  std::vector<std::size_t> exceptions = {};    ///< The rows that violate `rule`.
  std::vector<std::size_t> undetermined = {};  ///< The result depends on a missing cell.

  [[nodiscard]] SupportCounts get_counts() const {
    return {examples.size(), examples.size() + exceptions.size()};
  }
};

/// Returns the evidence in `data` for each written statement of `rules`. Throws like `check_data`.
std::vector<RuleEvidence> find_evidence(const KnowledgeBase& rules, const Data& data,
                                        const Control& control = {});

}  // namespace entail
