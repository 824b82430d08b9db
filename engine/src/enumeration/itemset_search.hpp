// Depth-first enumeration of frequent itemsets, each with the counts of the other items in its
// rows. Close-by-One visits only closed sets, but the premises of association rules are not closed.
//
// A node with sparse rows lists the rows of its children, as LCM does (Uno et al., 2004). Once a
// bit matrix of its rows and remaining items is no larger than those rows, its subtree counts by
// intersecting bitsets, as Eclat does (Zaki, 2000). The matrix is rebuilt when few rows remain.
//
// A child adds a greater item, so items should be numbered by ascending count. The children with
// greater items are visited first: if one is pruned, no later sibling is extended by its item.
#pragma once

#include <deque>
#include <functional>
#include <ranges>
#include <utility>

#include "enumeration/transaction_database.hpp"

namespace entail {

/// An item that is not in the itemset of a node. The visitor may clear both flags.
template <class State>
struct ItemEntry {
  Item item = 0;
  std::uint32_t count = 0;         ///< The number of rows of the node that have `item`.
  std::uint32_t parent_count = 0;  ///< The same for the parent node.
  bool is_extension = false;       ///< Descendants may add `item`.
  bool is_tracked = false;         ///< The visitor needs `count` in the descendants.
  State state = {};                ///< The visitor's data, which is copied from the parent's entry.
  const std::uint64_t* bitset = nullptr;
};

struct ItemsetLimits {
  std::size_t min_count = 1;  ///< An entry with a lower count is removed.
  Item exempt_count = 0;      ///< The items below this one have a minimum count of 1.
  std::size_t max_size = SIZE_MAX;
};

/// The search state of one thread. `Visitor::visit_itemset` receives the items of a node in
/// ascending order, its row count, and its entries by ascending item. It returns false to prune all
/// supersets.
template <class State, class Visitor>
class ItemsetSearch {
 public:
  using Entry = ItemEntry<State>;

  /// `entries` are those of the empty set, by ascending item and with the bitsets of `database`.
  /// The arguments must outlive the search.
  ItemsetSearch(const TransactionDatabase& database, std::span<const Entry> entries,
                const ItemsetLimits& limits, Visitor& visitor)
      : database_(&database),
        root_entries_(entries),
        limits_(limits),
        visitor_(&visitor),
        row_length_(1 + (database.get_incidence_count() / (database.get_row_count() + 1))),
        has_root_bitsets_(std::ranges::all_of(
            entries, [&](const Entry& entry) { return entry.bitset != nullptr; })),
        item_slots_(database.get_item_count()) {}

  /// Visits the set of the single item `item`. Returns false if the visitor pruned it.
  bool visit_singleton(Item item) {
    path_.assign(1, item);
    Node& node = get_node();
    node.count = database_->get_count(item);
    const std::size_t word_count = count_row_words(database_->get_row_count());
    if (has_root_bitsets_ && root_entries_.size() * word_count < 2 * node.count * row_length_) {
      const std::uint64_t* bitset = database_->find_bitset(item);
      node.mask.assign(bitset, bitset + word_count);
      node.matrix_rows = nullptr;
      count_in_bitsets(root_entries_, database_->get_row_count(), node);
    } else {
      database_->list_rows(path_, node.rows);
      count_in_rows(root_entries_, node);
    }
    return visit_node(node);
  }

  /// Searches the subtrees of the last singleton that add an item in [`begin`, `end`) first.
  void search_children(Item begin = 0, Item end = UINT32_MAX) {
    Node& node = get_node();
    for (std::size_t index = node.entries.size(); index-- > 0;) {
      Entry& entry = node.entries[index];
      if (!entry.is_extension || entry.item < begin || entry.item >= end) continue;
      path_.push_back(entry.item);
      Node& child = get_node();
      make_child(node, index, child);
      entry.is_extension = visit_node(child);
      search_children();
      path_.pop_back();
    }
  }

 private:
  struct Node {
    std::uint32_t count = 0;
    std::vector<Entry> entries;
    /// The node's rows among `matrix_rows`. Empty if the node has `rows` instead.
    std::vector<std::uint64_t> mask;
    const std::vector<RowIndex>* matrix_rows = nullptr;  ///< Null for all rows of the database.
    std::vector<RowIndex> rows;
    std::vector<std::uint64_t> matrix;
    PackedLists child_rows;  ///< Indexed like `entries`.
  };

  Node& get_node() {
    if (nodes_.size() < path_.size()) nodes_.emplace_back();
    return nodes_[path_.size() - 1];
  }

  [[nodiscard]] bool can_extend(const Entry& parent_entry) const {
    return parent_entry.is_extension && parent_entry.item > path_.back() &&
           path_.size() < limits_.max_size;
  }

  [[nodiscard]] bool is_needed(const Entry& parent_entry) const {
    return parent_entry.is_tracked ? parent_entry.item != path_.back() : can_extend(parent_entry);
  }

  [[nodiscard]] bool is_frequent(Item item, std::size_t count) const {
    return count >= limits_.min_count || (item < limits_.exempt_count && count > 0);
  }

  void add_entry(const Entry& parent_entry, std::uint32_t count, Node& node) const {
    Entry& entry = node.entries.emplace_back(parent_entry);
    entry.count = count;
    entry.parent_count = parent_entry.count;
    entry.is_extension = can_extend(parent_entry);
  }

  void make_child(const Node& parent, std::size_t index, Node& child) {
    const Entry& extension = parent.entries[index];
    child.count = extension.count;
    if (parent.mask.empty()) {
      child.rows.assign_range(parent.child_rows.get_list(index));
      count_in_rows(parent.entries, child);
      return;
    }
    child.mask.resize(parent.mask.size());
    std::ranges::transform(parent.mask, std::span(extension.bitset, parent.mask.size()),
                           child.mask.begin(), std::bit_and());
    child.matrix_rows = parent.matrix_rows;
    count_in_bitsets(parent.entries, parent.count, child);
  }

  static std::uint32_t count_common_bits(std::span<const std::uint64_t> mask,
                                         const std::uint64_t* bitset) {
    std::uint64_t count = 0;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < mask.size(); ++index) {
      count += static_cast<std::uint64_t>(std::popcount(mask[index] & bitset[index]));
    }
    return static_cast<std::uint32_t>(count);
  }

  void count_in_bitsets(std::span<const Entry> parent_entries, std::size_t parent_count,
                        Node& node) const {
    node.entries.clear();
    for (const Entry& entry : parent_entries) {
      if (!is_needed(entry)) continue;
      const bool has_all_rows = entry.count == parent_count || node.count == parent_count;
      const std::uint32_t count = has_all_rows ? std::min(entry.count, node.count)
                                               : count_common_bits(node.mask, entry.bitset);
      if (is_frequent(entry.item, count)) add_entry(entry, count, node);
    }
  }

  /// Takes time in proportion to the rows of `node`, however many `parent_entries` there are.
  void count_in_rows(std::span<const Entry> parent_entries, Node& node) {
    node.mask.clear();
    node.entries.clear();
    seen_items_.clear();
    for (const RowIndex row : node.rows) {
      for (const Item item : database_->get_row(row)) {
        if (item_slots_[item]++ == 0) seen_items_.push_back(item);
      }
    }
    for (const Item item : seen_items_) {
      const std::uint32_t count = std::exchange(item_slots_[item], 0);
      if (!is_frequent(item, count)) continue;
      const auto entry = std::ranges::lower_bound(parent_entries, item, {}, &Entry::item);
      if (entry == parent_entries.end() || entry->item != item || !is_needed(*entry)) continue;
      add_entry(*entry, count, node);
    }
    std::ranges::sort(node.entries, {}, &Entry::item);
  }

  /// Calls the visitor, and selects the representation from which the children are counted.
  bool visit_node(Node& node) {
    const bool is_alive = visitor_->visit_itemset(path_, node.count, std::span(node.entries));
    std::size_t extension_count = 0;
    for (const Entry& entry : node.entries) extension_count += entry.is_extension ? 1 : 0;
    if (!is_alive || extension_count == 0) {
      node.entries.clear();
      return is_alive;
    }
    std::erase_if(node.entries,
                  [](const Entry& entry) { return !entry.is_extension && !entry.is_tracked; });
    if (!node.mask.empty()) {
      if (!should_rebuild_matrix(node, extension_count)) return true;
      node.rows.clear();
      visit_set_bits(node.mask, [&](RowIndex row) {
        node.rows.push_back(node.matrix_rows != nullptr ? (*node.matrix_rows)[row] : row);
      });
      node.mask.clear();
    }
    for (std::uint32_t slot = 0; const Entry& entry : node.entries) {
      item_slots_[entry.item] = ++slot;
    }
    if (node.entries.size() * count_row_words(node.count) <= node.count * row_length_) {
      build_matrix(node);
    } else {
      list_child_rows(node);
    }
    for (const Entry& entry : node.entries) item_slots_[entry.item] = 0;
    return true;
  }

  /// Compares the words that a shorter matrix saves in two levels with the cost of building it.
  [[nodiscard]] bool should_rebuild_matrix(const Node& node, std::size_t extension_count) const {
    const std::size_t word_count = count_row_words(node.count);
    if (2 * word_count > node.mask.size()) return false;
    const auto tracked_count =
        static_cast<std::size_t>(std::ranges::count(node.entries, true, &Entry::is_tracked));
    const std::size_t descendant_count = path_.size() + 1 < limits_.max_size
                                             ? extension_count * (extension_count + 1) / 2
                                             : extension_count;
    return descendant_count * (tracked_count + 1) >
           3 * node.count * row_length_ / (node.mask.size() - word_count);
  }

  /// Slot 0 of the matrix receives the items without an entry, which avoids a branch.
  void build_matrix(Node& node) const {
    const std::size_t word_count = count_row_words(node.count);
    node.matrix.assign((node.entries.size() + 1) * word_count, 0);
    for (std::size_t index = 0; index < node.rows.size(); ++index) {
      std::uint64_t* words = node.matrix.data() + (index / 64);
      for (const Item item : database_->get_row(node.rows[index])) {
        words[item_slots_[item] * word_count] |= std::uint64_t{1} << (index % 64);
      }
    }
    for (Entry& entry : node.entries) {
      entry.bitset = node.matrix.data() + (item_slots_[entry.item] * word_count);
    }
    node.mask.assign(word_count, UINT64_MAX);
    node.matrix_rows = &node.rows;
  }

  /// `offsets[slot]` is the write position of a list, and ends as the start of the next list.
  void list_child_rows(Node& node) const {
    auto& [offsets, values] = node.child_rows;
    offsets.assign(1, 0);
    std::size_t total_count = 0;
    for (const Entry& entry : node.entries) {
      offsets.push_back(total_count);
      if (entry.is_extension) total_count += entry.count;
    }
    values.resize(total_count);
    for (const RowIndex row : node.rows) {
      for (const Item item : database_->get_row(row)) {
        const std::uint32_t slot = item_slots_[item];
        if (slot != 0 && node.entries[slot - 1].is_extension) values[offsets[slot]++] = row;
      }
    }
  }

  const TransactionDatabase* database_;
  std::span<const Entry> root_entries_;
  ItemsetLimits limits_;
  Visitor* visitor_;
  std::size_t row_length_;  ///< The mean, rounded up.
  bool has_root_bitsets_;
  std::vector<Item> path_;
  std::deque<Node> nodes_;  ///< One reusable node per depth.
  /// For each item, a count or the 1-based index of its entry. All are 0 between uses.
  std::vector<std::uint32_t> item_slots_;
  std::vector<Item> seen_items_;
};

}  // namespace entail
