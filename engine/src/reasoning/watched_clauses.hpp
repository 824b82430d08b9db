#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "entail/encoders/encoder.hpp"
#include "reasoning/assignment.hpp"
#include "reasoning/theory.hpp"

namespace entail {

/// The clauses of a theory and of one negated goal, indexed to find those that a flip violates.
///
/// A clause is violated only after all its literals that are true in the reference are flipped, so
/// it watches one of them. A binary clause is indexed under both literals.
class WatchedClauses final : sat::ClauseSink {
 public:
  using Id = std::uint32_t;
  struct Range {
    Id begin = 0;
    Id end = 0;
  };

  /// Creates its variables in `assignment`. `theory` and `assignment` must outlive this object.
  WatchedClauses(const Theory& theory, Assignment& assignment);

  /// Encodes the next statement of the theory. No goal may be loaded.
  void add_statement();
  void add_goal(const Statement& goal);
  void remove_goal();

  [[nodiscard]] std::size_t get_statement_count() const { return statement_offsets_.size() - 1; }
  [[nodiscard]] Range get_clause_range(StatementId id) const {
    return {statement_offsets_[id], statement_offsets_[id + 1]};
  }
  [[nodiscard]] Range get_goal_range() const {
    return {statement_offsets_.back(), static_cast<Id>(clauses_.size())};
  }
  [[nodiscard]] bool is_goal(Id id) const { return id >= statement_offsets_.back(); }
  [[nodiscard]] StatementId get_statement_id(Id id) const { return clauses_[id].statement; }
  [[nodiscard]] std::span<const LiteralCode> get_literals(Id id) const {
    return std::span(literals_).subspan(clauses_[id].begin, clauses_[id].size);
  }

  /// Watches a true literal of clause `id` if it is not yet indexed. Returns false if the reference
  /// violates the clause. No literal may be flipped.
  bool attach_watch(Id id);
  /// Finds new watches for the clauses that watch `literal`, which is now false in the reference.
  void move_watches(LiteralCode literal);

  /// Calls `visit` with each active binary clause that is violated because `literal` became false.
  /// Returns true as soon as `visit` does.
  template <class Visit>
  [[nodiscard]] bool visit_violated_binaries(LiteralCode literal, const Visit& visit) const {
    const std::vector<BinaryClause>& binaries = binaries_[literal];
    for (auto binary = binaries.begin();; ++binary) {
      // Hot loop: almost all binary clauses are satisfied, so skip them with no other work.
      binary = std::ranges::find_if_not(
          binary, binaries.end(), [&](LiteralCode other) { return assignment_->is_true(other); },
          &BinaryClause::other);
      if (binary == binaries.end()) return false;
      if (is_active(binary->id) && visit(binary->id)) return true;
    }
  }

  /// Like `visit_violated_binaries`, for the clauses that watch `literal`. Also moves their watch
  /// to another unflipped true literal where there is one.
  template <class Visit>
  bool visit_violated_watchers(LiteralCode literal, const Visit& visit) {
    std::vector<Id>& watchers = watchers_[literal];
    for (std::size_t index = watchers.size(); index-- > 0;) {
      const Id id = watchers[index];
      const LiteralCode true_literal = find_true_literal(id);
      if (true_literal == kNoLiteral) {
        if (is_active(id) && visit(id)) return true;
      } else if (!assignment_->is_flipped(true_literal)) {
        watchers[index] = watchers.back();
        watchers.pop_back();
        set_watch(id, true_literal);
      }
    }
    return false;
  }

  [[nodiscard]] std::size_t get_watcher_count(LiteralCode literal) const {
    return watchers_[literal].size();
  }
  [[nodiscard]] std::size_t get_binary_count(LiteralCode literal) const {
    return binaries_[literal].size();
  }
  [[nodiscard]] bool is_satisfied(Id id) const { return find_true_literal(id) != kNoLiteral; }

 private:
  static constexpr LiteralCode kNoLiteral = std::numeric_limits<LiteralCode>::max();

  struct Clause {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
    std::uint32_t statement = 0;
    LiteralCode watch = kNoLiteral;
  };
  struct BinaryClause {
    LiteralCode other = 0;
    Id id = 0;
  };

  sat::Literal create_variable() override;
  void add_clause(sat::Literals clause) override;

  [[nodiscard]] bool is_active(Id id) const {
    return is_goal(id) || theory_->active[clauses_[id].statement];
  }

  /// Returns a true literal of clause `id`, preferably an unflipped one, or `kNoLiteral`.
  [[nodiscard]] LiteralCode find_true_literal(Id id) const {
    LiteralCode true_literal = kNoLiteral;
    for (const LiteralCode literal : get_literals(id)) {
      if (!assignment_->is_true(literal)) continue;
      true_literal = literal;
      if (!assignment_->is_flipped(literal)) break;
    }
    return true_literal;
  }

  void set_watch(Id id, LiteralCode literal) {
    clauses_[id].watch = literal;
    watchers_[literal].push_back(id);
  }

  const Theory* theory_;
  Assignment* assignment_;
  std::vector<Clause> clauses_;
  std::vector<LiteralCode> literals_;
  std::vector<Id> statement_offsets_ = {0};  ///< Into `clauses_`.
  std::size_t theory_variable_count_ = 0;
  std::vector<std::vector<BinaryClause>> binaries_;
  std::vector<std::vector<Id>> watchers_;
  Encoder encoder_;  ///< Declared last: its constructor calls `create_variable`.
};

}  // namespace entail
