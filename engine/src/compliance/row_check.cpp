// Bitset operations decide most rows. The SAT solver gets each distinct partial row at most once,
// and only if none of the completions that it found recently is a model for that row too.

#include "compliance/row_check.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "compliance/completion_solver.hpp"
#include "entail/detail/progress_scope.hpp"
#include "entail/reasoning/backbone.hpp"

namespace entail {
namespace {

/// Evaluates single statements exactly, one block at a time.
class BlockEvaluator {
 public:
  BlockEvaluator(const RowReader& reader, const Control& control)
      : reader_(&reader),
        stop_(control.stop),
        progress_(control, "checking rows", reader.get_row_count()),
        values_(reader.get_variable_count()),
        has_exact_evaluation_(reader.get_knowledge().get_statements().size()) {}

  /// Loads the next block. Returns false if there is none.
  bool load_next_block() {
    progress_.add_progress(rows_.count());
    first_row_ += rows_.count();
    if (first_row_ == reader_->get_row_count()) return false;
    const std::size_t row_count = std::min(kBlockRowCount, reader_->get_row_count() - first_row_);
    rows_ = ~BlockRows() >> (kBlockRowCount - row_count);
    reader_->read_block(first_row_, row_count, values_);
    return true;
  }

  /// The result is true past the last row. It is unknown exactly if the completions of a row differ
  /// on the statement at `index`, unless that has an auxiliary variable.
  RowTruth evaluate_exactly(std::size_t index) {
    progress_.throw_if_cancelled();
    const KnowledgeBase& knowledge = reader_->get_knowledge();
    const Statement& statement = knowledge.get_statements()[index];
    RowTruth truth = evaluate_statement(statement, values_);
    truth |= {~rows_, ~rows_};
    BlockRows unknown = truth.get_unknown_rows();
    if (unknown.none() || is_evaluation_exact(index)) return truth;
    while (unknown.any()) {
      const std::size_t row = unknown._Find_first();
      RowPattern partial;
      append_statement(partial, index, row);
      const BlockRows equal_rows = unknown & find_equal_rows(index, row);
      const auto [entry, is_new] = verdicts_.try_emplace(partial);
      auto& [can_satisfy, can_violate] = entry->second;
      if (is_new) {
        can_satisfy = get_solver().can_satisfy(partial);
        can_violate = !can_satisfy || get_solver().can_violate(partial);
      }
      if (!can_satisfy) truth.may_be_true &= ~equal_rows;
      if (!can_violate) truth.is_true |= equal_rows;
      unknown ^= equal_rows;
    }
    return truth;
  }

  /// Appends the statement at `index` to `partial`, with the values that `row` of the block has.
  void append_statement(RowPattern& partial, std::size_t index, std::size_t row) const {
    partial.statements.push_back(index);
    for (const Attribute attribute : reader_->get_statement_attributes(index)) {
      const RowTruth& value = values_[attribute];
      const char otherwise = value.may_be_true[row] ? '?' : '0';
      partial.values += value.is_true[row] ? '1' : otherwise;
    }
  }

  CompletionSolver& get_solver() { return solver_ ? *solver_ : solver_.emplace(*reader_, stop_); }
  [[nodiscard]] std::size_t get_first_row() const { return first_row_; }
  [[nodiscard]] const BlockRows& get_rows() const { return rows_; }
  [[nodiscard]] const std::vector<RowTruth>& get_values() const { return values_; }

 private:
  /// Kleene's logic is exact if the attributes occur once, are independent and are not constant. An
  /// auxiliary variable is left to the joint check of all statements.
  bool is_evaluation_exact(std::size_t index) {
    std::optional<bool>& is_exact = has_exact_evaluation_[index];
    if (is_exact) return *is_exact;
    const Statement& statement = reader_->get_knowledge().get_statements()[index];
    is_exact = true;
    if (reader_->get_knowledge().has_auxiliary(statement)) return true;
    if (!constants_) constants_ = find_constant_attributes();
    std::set<std::size_t> groups;
    renumber_attributes(statement, [&](Attribute attribute) {
      if (!groups.insert(reader_->get_group(attribute)).second || (*constants_)[attribute]) {
        is_exact = false;
      }
      return attribute;
    });
    return *is_exact;
  }

  [[nodiscard]] AttributeSet find_constant_attributes() const {
    Reasoner reasoner(values_.size(), reader_->get_domain_statements(), stop_);
    const std::optional<PartialDescription> constants = backbone(reasoner);
    if (!constants) return ~AttributeSet(values_.size());
    return to_set(constants->has, values_.size()) | to_set(constants->lacks, values_.size());
  }

  /// Returns the rows that agree with `row` on the attributes of the statement at `index`.
  [[nodiscard]] BlockRows find_equal_rows(std::size_t index, std::size_t row) const {
    BlockRows rows = rows_;
    for (const Attribute attribute : reader_->get_statement_attributes(index)) {
      const auto& [is_true, may_be_true] = values_[attribute];
      rows &= is_true[row] ? is_true : ~is_true;
      rows &= may_be_true[row] ? may_be_true : ~may_be_true;
    }
    return rows;
  }

  const RowReader* reader_;
  std::stop_token stop_;
  ProgressScope progress_;
  std::size_t first_row_ = 0;
  BlockRows rows_;  ///< The rows of the block that exist.
  std::vector<RowTruth> values_;
  std::vector<std::optional<bool>> has_exact_evaluation_;
  std::optional<AttributeSet> constants_;
  std::optional<CompletionSolver> solver_;
  std::map<RowPattern, std::pair<bool, bool>> verdicts_;  ///< Can satisfy, and can violate.
};

class RowChecker {
 public:
  RowChecker(const RowReader& reader, std::size_t max_listed_rows, const Control& control)
      : reader_(&reader), max_listed_rows_(max_listed_rows), block_(reader, control) {
    result_.first_violations.resize(reader.get_row_count(), RowCheckResult::kNone);
  }

  RowCheckResult check_statements(std::span<const std::size_t> statements) && {
    while (block_.load_next_block()) check_block(statements);
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kMaxCompletions = 8;
  static constexpr std::size_t kMaxCacheBytes = 64 << 20;

  /// A statement whose value is unknown in `rows`.
  struct OpenStatement {
    std::size_t index = 0;
    BlockRows rows = {};
  };

  void check_block(std::span<const std::size_t> statements) {
    const KnowledgeBase& knowledge = reader_->get_knowledge();
    const std::size_t first_row = block_.get_first_row();
    BlockRows failed;
    BlockRows open;
    BlockRows violable;  // A completion is known to violate a statement.
    open_statements_.clear();
    for (const std::size_t index : statements) {
      const RowTruth truth = block_.evaluate_exactly(index);
      if (truth.is_true.all()) continue;
      if (const BlockRows violating = ~truth.may_be_true; violating.any()) {
        result_.violations[index].add_rows(first_row, violating, max_listed_rows_);
        visit_rows(violating & ~failed,
                   [&](std::size_t row) { result_.first_violations[first_row + row] = index; });
        failed |= violating;
      }
      const BlockRows unknown = truth.get_unknown_rows();
      if (unknown.none()) continue;
      open_statements_.push_back({index, unknown});
      open |= unknown;
      if (!knowledge.has_auxiliary(knowledge.get_statements()[index])) violable |= unknown;
    }
    open &= ~failed;
    if (open.none()) return;
    open &= ~record_conflicts(open);
    BlockRows incomplete;
    for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
      incomplete |= block_.get_values()[attribute].get_unknown_rows();
    }
    visit_rows(open & incomplete, [&](std::size_t row) {
      if (violable[row] || block_.get_solver().can_violate(make_row_pattern(row))) {
        result_.undetermined.push_back(first_row + row);
      }
    });
  }

  /// Returns the `rows` of which no completion satisfies all open statements.
  BlockRows record_conflicts(BlockRows rows) {
    if (!std::exchange(has_default_values_, true)) {
      if (auto values = block_.get_solver().find_default_values()) completions_ = {*values};
    }
    for (auto completion = completions_.begin(); completion != completions_.end() && rows.any();
         ++completion) {
      rows &= find_failing_rows(*completion);
    }
    BlockRows conflicting;
    visit_rows(rows, [&](std::size_t row) {
      const std::vector<std::size_t>& conflict = find_conflict(make_row_pattern(row));
      if (conflict.empty()) return;
      conflicting.set(row);
      result_.conflicts[conflict].add_rows(block_.get_first_row(), BlockRows().set(row),
                                           max_listed_rows_);
      result_.first_violations[block_.get_first_row() + row] = conflict.back();
    });
    return conflicting;
  }

  /// Returns the rows that violate an open statement if unknown attributes are as in `completion`.
  BlockRows find_failing_rows(const AttributeSet& completion) {
    completed_values_ = block_.get_values();
    for (Attribute attribute = 0; attribute < completion.size(); ++attribute) {
      auto& [is_true, may_be_true] = completed_values_[attribute];
      (completion[attribute] ? is_true : may_be_true) =
          completion[attribute] ? may_be_true : is_true;
    }
    BlockRows failing;
    for (const OpenStatement& open : open_statements_) {
      const Statement& statement = reader_->get_knowledge().get_statements()[open.index];
      failing |= ~evaluate_statement(statement, completed_values_).is_true;
    }
    return failing;
  }

  [[nodiscard]] RowPattern make_row_pattern(std::size_t row) const {
    RowPattern partial;
    for (const OpenStatement& open : open_statements_) {
      if (open.rows[row]) block_.append_statement(partial, open.index, row);
    }
    return partial;
  }

  /// Returns no statement if `partial` has a model. The next call invalidates the result.
  const std::vector<std::size_t>& find_conflict(const RowPattern& partial) {
    if (cache_bytes_ > kMaxCacheBytes) {
      conflicts_.clear();
      cache_bytes_ = 0;
    }
    const auto [entry, is_new] = conflicts_.try_emplace(partial);
    if (!is_new) return entry->second;
    cache_bytes_ +=
        sizeof(*entry) + std::span(partial.statements).size_bytes() + partial.values.size();
    CompletionSolver& solver = block_.get_solver();
    if (!solver.can_satisfy(partial)) return entry->second = solver.find_conflict(partial);
    if (!completions_.empty()) {
      // Keeping the other columns lets a completion that suits most rows emerge.
      completions_.push_front(completions_.front());
      solver.copy_completion(partial, completions_.front());
      if (completions_.size() > kMaxCompletions) completions_.pop_back();
    }
    return entry->second;
  }

  const RowReader* reader_;
  std::size_t max_listed_rows_;
  BlockEvaluator block_;
  RowCheckResult result_;
  std::vector<OpenStatement> open_statements_;
  bool has_default_values_ = false;
  std::deque<AttributeSet> completions_;  ///< Values within the domains; the most recent first.
  std::vector<RowTruth> completed_values_;
  std::map<RowPattern, std::vector<std::size_t>> conflicts_;
  std::size_t cache_bytes_ = 0;
};

}  // namespace

void RowList::add_rows(std::size_t first_row, const BlockRows& bits, std::size_t max_listed_rows) {
  count += bits.count();
  if (rows.size() >= max_listed_rows) return;
  visit_rows(bits, [&](std::size_t row) {
    if (rows.size() < max_listed_rows) rows.push_back(first_row + row);
  });
}

RowCheckResult check_rows(const RowReader& reader, std::span<const std::size_t> statements,
                          std::size_t max_listed_rows, const Control& control) {
  return RowChecker(reader, max_listed_rows, control).check_statements(statements);
}

void visit_premise_rows(const RowReader& reader, std::span<const std::size_t> statements,
                        const std::function<void(std::size_t, const PremiseRows&)>& visit,
                        const Control& control) {
  if (statements.empty()) return;
  for (BlockEvaluator block(reader, control); block.load_next_block();) {
    for (std::size_t index = 0; index < statements.size(); ++index) {
      const Statement& statement = reader.get_knowledge().get_statements()[statements[index]];
      const RowTruth truth = block.evaluate_exactly(statements[index]);
      const BlockRows violating = ~truth.may_be_true;
      const BlockRows premise =
          evaluate_premise(statement, block.get_values()).is_true & block.get_rows();
      visit(index, {block.get_first_row(), premise & truth.is_true, violating,
                    premise & truth.get_unknown_rows()});
    }
  }
}

}  // namespace entail
