#include "association_rules/itemset_counter.hpp"

#include <utility>

namespace entail {
namespace {

constexpr std::size_t kMaxCacheSlots = 1UZ << 20U;

/// Returns output `index` of the generator SplitMix64.
std::uint64_t compute_split_mix(std::uint64_t index) {
  std::uint64_t value = (index + 1) * 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

}  // namespace

RuleCounts ItemsetCounter::count_rule(std::vector<Item>& premise, Item conclusion) {
  const ItemInfo& info = model_->items[conclusion];
  RuleCounts counts = info.base_counts;
  if (premise.empty()) return counts;
  counts.premise_support = count_rows(premise);
  premise.push_back(conclusion);
  counts.support = count_rows(premise);
  if (info.missing_marker != kNoItem) {
    premise.back() = info.missing_marker;
    counts.premise_support -= count_rows(premise);
  }
  premise.pop_back();
  return counts;
}

std::uint32_t ItemsetCounter::count_rows(std::span<const Item> items) {
  if (items.size() == 1) return model_->database.get_count(items.front());
  Slot key;
  for (const Item item : items) {
    key.low_hash += compute_split_mix(2UZ * item);
    key.high_hash += static_cast<std::uint32_t>(compute_split_mix((2UZ * item) + 1));
  }
  Slot& slot = slots_[key.low_hash & (slots_.size() - 1)];
  if (slot.low_hash == key.low_hash && slot.high_hash == key.high_hash) return slot.count;
  key.count = model_->database.count_rows(items);
  slot = key;
  if (++miss_count_ > slots_.size() / 2 && slots_.size() < kMaxCacheSlots) grow_cache();
  return key.count;
}

void ItemsetCounter::grow_cache() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
    if (slot.low_hash != 0) slots_[slot.low_hash & (slots_.size() - 1)] = slot;
  }
}

}  // namespace entail
