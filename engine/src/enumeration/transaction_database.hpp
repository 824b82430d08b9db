#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace entail {

using Item = std::uint32_t;
using RowIndex = std::uint32_t;

/// Lists of integers in one array: list `index` starts at `offsets[index]`.
struct PackedLists {
  std::vector<std::size_t> offsets = {0};
  std::vector<std::uint32_t> values = {};

  [[nodiscard]] std::size_t size() const { return offsets.size() - 1; }
  [[nodiscard]] std::span<const std::uint32_t> get_list(std::size_t index) const {
    return {values.data() + offsets[index], values.data() + offsets[index + 1]};
  }
};

/// Returns one list of values for each key below `key_count`, by a counting sort. `generate_pairs`
/// is called twice, and must pass the same keys and values to its argument both times.
PackedLists group_by_key(std::size_t key_count, const auto& generate_pairs) {
  PackedLists lists{std::vector<std::size_t>(key_count + 2)};
  auto& [offsets, values] = lists;
  generate_pairs([&](std::size_t key, std::uint32_t /*value*/) { ++offsets[key + 2]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  values.resize(offsets.back());
  generate_pairs([&](std::size_t key, std::uint32_t value) { values[offsets[key + 1]++] = value; });
  offsets.pop_back();
  return lists;
}

/// Returns the number of 64-bit words in a bitset of `row_count` rows.
inline std::size_t count_row_words(std::size_t row_count) {
  return (row_count + 63) / 64;
}

/// Calls `visit` with the index of each bit that is 1 in `words`, in ascending order.
void visit_set_bits(std::span<const std::uint64_t> words, const auto& visit) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    for (std::uint64_t word = words[index]; word != 0; word &= word - 1) {
      visit(static_cast<RowIndex>(index * 64) + static_cast<RowIndex>(std::countr_zero(word)));
    }
  }
}

/// Rows of items, indexed by row and by item. A rare item has a list of its rows and a frequent one
/// a bitset, so the memory is linear in the number of incidences.
class TransactionDatabase {
 public:
  TransactionDatabase() = default;
  /// Each of `rows` has distinct items below `item_count`, in any order.
  TransactionDatabase(PackedLists rows, std::size_t item_count);

  [[nodiscard]] std::size_t get_row_count() const { return rows_.size(); }
  [[nodiscard]] std::size_t get_item_count() const { return counts_.size(); }
  [[nodiscard]] std::size_t get_incidence_count() const { return rows_.values.size(); }
  [[nodiscard]] std::span<const Item> get_row(RowIndex row) const { return rows_.get_list(row); }
  [[nodiscard]] std::uint32_t get_count(Item item) const { return counts_[item]; }
  /// Returns the rows of `item` as a bitset, or null if it has only a list.
  [[nodiscard]] const std::uint64_t* find_bitset(Item item) const {
    return bitsets_[item].empty() ? nullptr : bitsets_[item].data();
  }

  [[nodiscard]] bool has_item(RowIndex row, Item item) const {
    const std::uint64_t* bitset = find_bitset(item);
    return bitset != nullptr ? ((bitset[row / 64] >> (row % 64)) & 1U) != 0
                             : std::ranges::binary_search(occurrences_.get_list(item), row);
  }

  /// Returns the number of rows that have all `items`.
  [[nodiscard]] std::uint32_t count_rows(std::span<const Item> items) const;
  /// Sets `rows` to the ascending rows that have all `items`, which must not be empty.
  void list_rows(std::span<const Item> items, std::vector<RowIndex>& rows) const;

 private:
  [[nodiscard]] bool is_rare(Item item) const;
  /// Passes the rows with all `items` to `visit_row`, or as blocks of a bitset to `visit_block`.
  void intersect_items(std::span<const Item> items, const auto& visit_row,
                       const auto& visit_block) const;

  PackedLists rows_;
  std::vector<std::uint32_t> counts_;
  PackedLists occurrences_;  ///< Empty for an item that is not rare.
  std::vector<std::vector<std::uint64_t>> bitsets_;
};

}  // namespace entail
