// Association rules as an itemset search: a node is a premise, and its tracked entries are the
// conclusions that the premise or an extension of it may still have.
#pragma once

#include <vector>

#include "association_rules/item_model.hpp"
#include "enumeration/itemset_search.hpp"

namespace entail {

struct ConclusionState {
  std::uint32_t premise_support = 0;
  double max_confidence = 0;  ///< The highest among the prefixes of the premise.
};

using RuleEntry = ItemEntry<ConclusionState>;

/// Returns the entries of the empty premise, indexed by item.
inline std::vector<RuleEntry> make_root_entries(const ItemModel& model) {
  std::vector<RuleEntry> entries(model.items.size());
  for (Item item = 0; item < entries.size(); ++item) {
    entries[item] = {.item = item,
                     .count = model.database.get_count(item),
                     .is_tracked = true,
                     .bitset = model.database.find_bitset(item)};
    if (item < model.marker_count) continue;
    const RuleCounts& counts = model.items[item].base_counts;
    entries[item].is_extension = true;
    entries[item].is_tracked = model.get_role(item).is_target;
    entries[item].state = {counts.premise_support, counts.get_confidence()};
  }
  return entries;
}

/// Calls `visit(entry, counts)` for each conclusion of the node with `premise`, `row_count` and
/// `entries`. Stops tracking a conclusion if that returns false. Returns whether any remains.
bool visit_conclusions(const ItemModel& model, std::span<const Item> premise,
                       std::uint32_t row_count, std::span<RuleEntry> entries, const auto& visit) {
  const Attribute last_column = model.get_role(premise.back()).column;
  bool has_conclusion = false;
  for (RuleEntry& entry : entries) {
    if (!entry.is_tracked || entry.item < model.marker_count) continue;
    const ItemInfo& info = model.items[entry.item];
    RuleCounts counts = info.base_counts;
    counts.support = entry.count;
    counts.premise_support = row_count;
    if (info.missing_marker != kNoItem) {
      const auto marker =
          std::ranges::lower_bound(entries, info.missing_marker, {}, &RuleEntry::item);
      if (marker->item == info.missing_marker) counts.premise_support -= marker->count;
    }
    entry.is_tracked = model.roles[info.attribute].column != last_column && visit(entry, counts);
    has_conclusion = has_conclusion || entry.is_tracked;
  }
  return has_conclusion;
}

}  // namespace entail
