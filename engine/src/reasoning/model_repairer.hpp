// Decides a goal by locally modifying a known model until it falsifies the goal.
//
// A SAT solver assigns every variable on each query, although a goal affects few variables of a
// large knowledge base. This procedure keeps one model as the reference. The negated goal flips
// some variables, each violated clause flips one more, and no variable is flipped twice. A conflict
// backjumps to the latest decision that it depends on. There is no clause learning, so the number
// of conflicts is limited.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "reasoning/sat_oracle.hpp"
#include "reasoning/watched_clauses.hpp"

namespace entail {

class ModelRepairer {
 public:
  /// `oracle`, over the same `theory`, supplies a new reference if local repair finds none.
  ModelRepairer(const Theory& theory, SatOracle& oracle);

  /// Must be called after statement `id` is withdrawn or restored.
  void notify_toggled(StatementId id);

  /// Returns `Decision::undecided` if the active statements are inconsistent.
  Decision decide_goal(const Statement& goal);

  /// After `Decision::refuted`, shrinks the counterexample on the attributes in `minimized`, and
  /// makes it the reference. Returns false if the result may not be subset-minimal.
  bool minimize_model(const AttributeSet& minimized);

  /// Makes the reference a model that extends `given`, and fixes those attributes for the probes
  /// that follow. Returns `Decision::refuted` on success, and `Decision::entailed` if there is no
  /// such model. `decide_goal` ends the probing.
  Decision start_probing(const PartialDescription& given);
  /// Decides whether the fixed attributes entail the reference value of `attribute`, which must not
  /// be fixed, and fixes it if so. After `Decision::refuted`, `flipped` has the attributes and
  /// auxiliary variables in which a model differs from the reference.
  Decision probe_attribute(Attribute attribute, std::vector<Attribute>& flipped);
  /// Returns an estimate of the number of clauses visited so far.
  [[nodiscard]] std::size_t get_work_count() const { return work_count_; }

  /// Returns the counterexample after `Decision::refuted`.
  [[nodiscard]] AttributeSet get_model() const;
  /// Returns the attributes less than `end` in which the counterexample differs from the reference.
  [[nodiscard]] Attributes get_flipped_attributes(std::size_t end) const;
  [[nodiscard]] const AttributeSet& get_reference() const { return reference_; }
  /// Returns a counter that is incremented whenever the reference changes.
  [[nodiscard]] std::size_t get_reference_version() const { return reference_version_; }
  /// Returns statements that entail the goal, possibly with duplicates, after `Decision::entailed`.
  [[nodiscard]] const std::vector<StatementId>& get_core() const { return core_; }

 private:
  using ClauseId = WatchedClauses::Id;
  /// One bit per decision level. The highest bit also represents all deeper levels.
  using LevelMask = std::uint64_t;

  /// The decision levels and the clause that imply an assignment.
  struct Antecedent {
    LevelMask levels = 0;
    std::optional<ClauseId> clause = {};
  };
  /// The number of processed entries in each work queue.
  struct QueueHeads {
    std::size_t trail = 0;
    std::size_t deferred = 0;
    std::size_t violated = 0;
  };
  /// A decision literal, and the search state to restore when it is retracted.
  struct ChoicePoint {
    LiteralCode literal = 0;
    std::size_t trail_size = 0;
    std::size_t deferred_size = 0;
    std::size_t violated_size = 0;
    QueueHeads heads = {};
  };

  bool update_reference();
  bool repair_reference(const AttributeSet* known_model = nullptr);
  void set_pure_attributes();
  bool enforce_goal();
  void fix_false_attributes(std::span<const Attribute> attributes, const AttributeSet& minimized);
  bool assign_description(const PartialDescription& description);
  void assign_model(const AttributeSet& model);
  void reset_search();
  void rewind_search();
  void commit_reference();
  [[nodiscard]] std::size_t get_conflict_limit() const;
  Decision search_model(std::size_t conflict_limit);
  std::optional<bool> run_step();
  bool repair_clause(ClauseId id, bool can_branch);
  bool backtrack();
  void trace_conflict(ClauseId id);
  void assign_literal(LiteralCode literal, Antecedent antecedent);

  const Theory* theory_;
  SatOracle* oracle_;
  Assignment assignment_;
  WatchedClauses clauses_;
  AttributeSet reference_;
  std::size_t reference_version_ = 0;
  std::vector<StatementId> unchecked_statements_;  ///< The reference may violate these.

  std::size_t fixed_count_ = 0;  ///< The trail starts with this many unflipped, fixed literals.
  std::size_t work_count_ = 0;
  std::vector<Antecedent> antecedents_;
  std::vector<LiteralCode> deferred_literals_;  ///< False literals with many watchers.
  std::vector<ClauseId> violated_clauses_;      ///< Each has several unassigned literals.
  QueueHeads heads_;
  std::vector<ChoicePoint> choices_;
  LevelMask conflict_levels_ = 0;  ///< Levels that the last conflict depends on.
  std::vector<StatementId> core_;
  std::vector<ClauseId> trace_stack_;
};

}  // namespace entail
