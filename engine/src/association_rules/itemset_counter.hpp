#pragma once

#include <vector>

#include "association_rules/item_model.hpp"

namespace entail {

/// Counts the rows of arbitrary itemsets through a cache of bounded size. Not thread-safe.
class ItemsetCounter {
 public:
  explicit ItemsetCounter(const ItemModel& model) : model_(&model) {}

  /// Returns the counts of `premise -> conclusion`. `premise` is modified, and then restored.
  RuleCounts count_rule(std::vector<Item>& premise, Item conclusion);

 private:
  /// An itemset is identified by a 96-bit hash, so a collision is practically impossible.
  struct Slot {
    std::uint64_t low_hash = 0;
    std::uint32_t high_hash = 0;
    std::uint32_t count = 0;
  };

  std::uint32_t count_rows(std::span<const Item> items);
  void grow_cache();

  const ItemModel* model_;
  std::vector<Slot> slots_ = std::vector<Slot>(256);  ///< Direct-mapped; the size is a power of 2.
  std::size_t miss_count_ = 0;
};

}  // namespace entail
