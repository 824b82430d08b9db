// The state of an exploration: consistency checking, normalisation of examples, and inference.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "entail/exploration/history.hpp"
#include "entail/exploration/schema.hpp"
#include "exploration/completions.hpp"
#include "exploration/example_index.hpp"

namespace entail {

using ExampleChanges = std::vector<ExampleChange>;

/// Member functions leave the state unchanged if they throw.
class ExplorationBase {
 public:
  /// Loads the sample of `schema` and appends its normalisation to `changes`. Throws like the
  /// constructor of `Exploration`.
  ExplorationBase(const Schema& schema, const std::stop_token& stop, ExampleChanges& changes);

  /// Loads the sample and all active `answers` in one batch, which is faster than adding them
  /// individually. Among equal examples, prefers one that is not in `dropped`. Throws
  /// `InvalidAnswerError` if `answers` are inconsistent.
  ExplorationBase(const Schema& schema, const std::stop_token& stop,
                  std::span<const ExpertAnswer> answers, const std::set<ExampleId>& dropped);

  /// Applies `answer` and returns its changes. Throws `InvalidAnswerError` if it is inconsistent.
  ExampleChanges add_answer(const ExpertAnswer& answer);

  /// Returns the changes relative to `before`, whose answers are a superset of this base's.
  [[nodiscard]] ExampleChanges compute_changes_since(const ExplorationBase& before) const;

  /// Returns the closure of `set` under the rules and the background. `bound` must contain it.
  AttributeSet compute_closure(const AttributeSet& set, AttributeSet bound);
  std::optional<std::vector<SourceLocation>> explain_statement(const Statement& goal);
  /// Infers the entailed values of `example`. Throws `InvalidAnswerError` if it has no completion.
  Completions tighten_example(Example example);

  /// Throws `InvalidAnswerError` if earlier examples have the name of `example`, and it contradicts
  /// all of them.
  void validate_example_name(const Example& example);

  void set_stop(const std::stop_token& stop) { reasoner_.set_stop_token(stop); }

  [[nodiscard]] const ExampleIndex& get_index() const { return index_; }
  [[nodiscard]] std::vector<Example> get_examples() const;
  [[nodiscard]] std::set<ExampleId> get_dropped_ids() const;
  /// Returns true if `<all attributes> -> false` is known to be entailed.
  [[nodiscard]] bool is_full_set_impossible() const { return is_full_set_impossible_; }

 private:
  struct Slot {
    ExampleId id;
    Completions completions;
    std::optional<ExampleId> subsumed_by = {};
  };

  ExplorationBase(const Schema& schema, const std::stop_token& stop);

  void register_rule(std::size_t answer, const Implication& rule);
  ExampleChanges add_rule(std::size_t answer, const Implication& rule);
  void add_example(ExampleId id, const Example& original, Completions completions,
                   ExampleChanges& changes);
  void record_tightening(ExampleId id, const Example& original, const Example& tight,
                         ExampleChanges& changes);
  void drop_subsumed(std::size_t slot, ExampleChanges& changes);
  [[nodiscard]] std::vector<SourceLocation> get_sources(const std::vector<StatementId>& ids) const;

  Vocabulary attributes_;
  KnowledgeBase background_;
  Reasoner reasoner_;  ///< Holds the statements of `background_`, followed by `rules_`.
  /// Pairs of an answer number and its rule.
  std::vector<std::pair<std::size_t, Implication>> rules_;
  bool is_full_set_impossible_ = false;
  std::vector<Slot> slots_;
  ExampleIndex index_;
};

}  // namespace entail
