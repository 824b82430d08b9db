#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "entail/model/knowledge_base.hpp"
#include "entail/support/control.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The 0-based index of a statement, in insertion order.
using StatementId = std::size_t;

/// A partial assignment to the attributes of an object. Attributes in neither set are unknown.
struct PartialDescription {
  Attributes has = {};
  Attributes lacks = {};

  bool operator==(const PartialDescription&) const = default;
};

/// An incremental entailment checker. Each query tries bounded special-purpose decision procedures
/// first, and then an incremental SAT solver.
///
/// Not thread-safe; copies are independent. Queries throw `Stopped` on cancellation. A malformed
/// statement or goal throws `std::invalid_argument`, and an invalid `id` throws
/// `std::out_of_range`.
class Reasoner {
 public:
  /// Loads `statements` over `attribute_count` attributes. `stop` cancels queries.
  explicit Reasoner(std::size_t attribute_count, std::span<const Statement> statements = {},
                    std::stop_token stop = {});
  /// Loads `knowledge` with the attribute indices of `names`. Models omit its auxiliary variables.
  /// Throws `FileError` if `knowledge` uses an attribute that is not in `names`.
  /// `control.stop` cancels queries. `control.logger` receives the decision counts of each
  /// procedure, at level debug, when this reasoner and all its copies are destroyed.
  Reasoner(const KnowledgeBase& knowledge, const Vocabulary& names, const Control& control = {});
  Reasoner(const KnowledgeBase& knowledge, const Vocabulary& names, std::stop_token stop)
      : Reasoner(knowledge, names, Control{.stop = std::move(stop)}) {}
  Reasoner(const Reasoner& other);
  Reasoner(Reasoner&& other) noexcept;
  Reasoner& operator=(const Reasoner&) = delete;
  Reasoner& operator=(Reasoner&& other) noexcept;
  ~Reasoner();

  /// Uses `stop` for subsequent queries. A reasoner remains usable after a cancelled query.
  void set_stop_token(std::stop_token stop);

  /// Adds `statement` as an active statement and returns its id.
  StatementId add_statement(Statement statement);

  /// Deactivates statement `id`. Withdrawing statements in index order is fastest.
  void withdraw_statement(StatementId id);
  /// Reactivates statement `id`.
  void restore_statement(StatementId id);
  /// Withdraws statement `id` and returns true if the other active statements entail it.
  bool withdraw_if_redundant(StatementId id);

  /// Returns whether `goal` holds in every model of the active statements.
  bool entails(const Statement& goal);

  /// Returns a model that falsifies `goal`, or `std::nullopt` if `goal` is entailed.
  std::optional<AttributeSet> find_counterexample(const Statement& goal);

  /// Like `find_counterexample`, but returns the symmetric difference of the model and the origin.
  /// This avoids building a full bitset per query when there are many attributes.
  std::optional<Attributes> find_counterexample_delta(const Statement& goal);
  /// Sets the origin of `find_counterexample_delta`, which is initially empty. Throws
  /// `std::invalid_argument` if `origin.size()` differs from the attribute count.
  void set_origin(AttributeSet origin);

  /// Returns a subset-minimal model that falsifies `goal`, or `std::nullopt` if `goal` is entailed.
  /// Slower than `find_counterexample`.
  std::optional<AttributeSet> find_minimal_counterexample(const Statement& goal);
  /// Like the above, but only the intersection of the model with `minimized` is subset-minimal.
  std::optional<AttributeSet> find_minimal_counterexample(const Statement& goal,
                                                          const AttributeSet& minimized);

  /// Implements `entail::backbone`.
  std::optional<PartialDescription> find_backbone(
      const PartialDescription& given, const std::function<void(const Attributes&)>& on_model);

  /// Returns a subset-minimal set of active statements that entails `goal`, in ascending order, or
  /// `std::nullopt` if `goal` is not entailed.
  std::optional<std::vector<StatementId>> find_minimal_reason(const Statement& goal);

  /// Returns a minimal unsatisfiable subset of the active statements, or `std::nullopt` if they are
  /// consistent.
  std::optional<std::vector<StatementId>> find_conflict();

  /// Returns false if statement `id` is withdrawn.
  [[nodiscard]] bool is_active(StatementId id) const;
  /// Returns the number of attributes, excluding auxiliary variables.
  [[nodiscard]] std::size_t get_attribute_count() const;
  /// Returns the number of statements, including withdrawn ones.
  [[nodiscard]] std::size_t size() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace entail
