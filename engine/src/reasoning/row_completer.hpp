// Decides a clause by completing a table row that contains its premise, one column at a time.
//
// With a scale on each column, forward chaining branches too much, and the SAT solver is slow on
// thousands of clauses over about a hundred variables. Here unit propagation eliminates most values
// of a column before branching. There is no clause learning, so the number of rounds is limited.
#pragma once

#include <vector>

#include "reasoning/rule_matrix.hpp"
#include "reasoning/theory.hpp"

namespace entail {

class RowCompleter {
 public:
  /// `theory` must have at most `RuleMatrix::kMaxAttributeCount` attributes.
  explicit RowCompleter(const Theory& theory);

  /// Must be called after statement `id` is withdrawn or restored.
  void notify_toggled(StatementId id);

  /// Returns `Decision::undecided` if `goal` is neither an implication nor a cumulated clause.
  Decision decide_goal(const Statement& goal);

  /// Returns the counterexample after `Decision::refuted`.
  [[nodiscard]] const AttributeSet& get_model() const { return model_; }

 private:
  /// A simple cardinality statement whose attributes are disjoint from those of all other columns.
  struct Column {
    RowBits values;
    StatementId id = 0;
    bool has_lower_bound = false;
    bool has_upper_bound = false;
    bool is_active = true;
    std::size_t premise_count = 1;  ///< Occurrences in premises, plus 1.

    /// Propagates the cardinality bounds into `row`. Returns false on a conflict.
    bool propagate_bounds(PartialRow& row) const;
  };

  void load_new_statements();
  bool try_add_column(const Cardinality& scale, StatementId id);
  Decision search_model(PartialRow row, const PartialRow& propagated, std::size_t depth);
  bool propagate_columns(PartialRow& row, PartialRow propagated) const;
  [[nodiscard]] const Column* select_column(const PartialRow& row) const;
  Decision check_other_statements(const PartialRow& row);

  const Theory* theory_;
  std::size_t loaded_count_ = 0;
  RuleMatrix rules_;
  std::vector<StatementId> rule_ids_;
  std::vector<Column> columns_;
  RowBits column_attributes_;
  std::vector<std::size_t> column_indices_;    ///< Valid for `column_attributes_` only.
  std::vector<StatementId> other_statements_;  ///< Not propagated; checked on complete rows.

  std::vector<RowBits> alternatives_;  ///< The goal's alternatives.
  std::size_t remaining_rounds_ = 0;
  AttributeSet model_;
};

}  // namespace entail
