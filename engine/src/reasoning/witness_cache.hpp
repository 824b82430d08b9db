// Keeps the models of one backbone computation for the next.
//
// A witness is a model, stored as the variables in which it differs from a reference model. If the
// reference changes only in variables that share no statement with a witness, each statement sees
// either the new reference or the old witness. So the same difference still yields a model.
#pragma once

#include <span>
#include <vector>

#include "reasoning/theory.hpp"

namespace entail {

class WitnessCache {
 public:
  /// The statements of `theory`, and which of them are active, must not change.
  explicit WitnessCache(const Theory& theory) : theory_(&theory) {}

  /// Sets the reference, and removes the witnesses that this may invalidate or that flip a variable
  /// of `fixed`. Returns the variables that the remaining witnesses flip.
  AttributeSet move_reference(const AttributeSet& reference, AttributeSet fixed);

  /// Adds the model that differs from the reference in `flipped`, unless the cache is full.
  void add_witness(std::span<const Attribute> flipped);

 private:
  void mark_neighbors(const AttributeSet& changed, AttributeSet& marked);

  const Theory* theory_;
  AttributeSet reference_;
  std::vector<Attribute> flipped_;        ///< All witnesses, concatenated.
  std::vector<std::size_t> end_offsets_;  ///< The end of each witness in `flipped_`.
  // Built on first use, because a single computation does not need them.
  std::vector<Attributes> scopes_;                     ///< Indexed by statement.
  std::vector<std::vector<StatementId>> occurrences_;  ///< Indexed by variable.
};

}  // namespace entail
