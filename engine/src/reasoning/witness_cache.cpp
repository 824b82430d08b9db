#include "reasoning/witness_cache.hpp"

#include <algorithm>
#include <utility>

namespace entail {

AttributeSet WitnessCache::move_reference(const AttributeSet& reference, AttributeSet fixed) {
  if (!end_offsets_.empty()) mark_neighbors(reference_ ^ reference, fixed);
  reference_ = reference;
  AttributeSet covered(reference.size());
  std::size_t kept_size = 0;
  std::size_t kept_count = 0;
  for (std::size_t begin = 0; const std::size_t end : end_offsets_) {
    const auto witness = std::span(flipped_).subspan(begin, end - begin);
    begin = end;
    if (std::ranges::any_of(witness, [&](Attribute variable) { return fixed[variable]; })) continue;
    for (const Attribute variable : witness) {
      covered.set(variable);
      flipped_[kept_size++] = variable;
    }
    end_offsets_[kept_count++] = kept_size;
  }
  flipped_.resize(kept_size);
  end_offsets_.resize(kept_count);
  return covered;
}

void WitnessCache::add_witness(std::span<const Attribute> flipped) {
  constexpr std::size_t kMaxEntriesPerVariable = 64;
  if (flipped_.size() + flipped.size() > kMaxEntriesPerVariable * theory_->attribute_count) return;
  flipped_.append_range(flipped);
  end_offsets_.push_back(flipped_.size());
}

/// Adds to `marked` the variables of `changed`, and those that share a statement with one of them.
void WitnessCache::mark_neighbors(const AttributeSet& changed, AttributeSet& marked) {
  if (occurrences_.empty()) {
    occurrences_.resize(theory_->attribute_count);
    for (const Statement& statement : theory_->statements) {
      Attributes scope = collect_attributes(statement);
      for (const Attribute variable : scope) occurrences_[variable].push_back(scopes_.size());
      scopes_.push_back(std::move(scope));
    }
  }
  marked |= changed;
  boost::dynamic_bitset<> visited(scopes_.size());
  for (const Attribute variable : get_set_bits(changed)) {
    for (const StatementId id : occurrences_[variable]) {
      if (visited.test_set(id)) continue;
      for (const Attribute neighbor : scopes_[id]) marked.set(neighbor);
    }
  }
}

}  // namespace entail
