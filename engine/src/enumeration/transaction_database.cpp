#include "enumeration/transaction_database.hpp"

#include <array>
#include <utility>

namespace entail {

TransactionDatabase::TransactionDatabase(PackedLists rows, std::size_t item_count)
    : rows_(std::move(rows)), counts_(item_count), bitsets_(item_count) {
  for (const Item item : rows_.values) ++counts_[item];
  const std::size_t word_count = count_row_words(get_row_count());
  const bool is_dense = item_count * word_count <= 2 * get_incidence_count();
  for (Item item = 0; item < item_count; ++item) {
    if (is_dense || !is_rare(item)) bitsets_[item].resize(word_count);
    occurrences_.offsets.push_back(occurrences_.offsets.back() +
                                   (is_rare(item) ? counts_[item] : 0));
  }
  occurrences_.values.resize(occurrences_.offsets.back());
  std::vector<std::size_t> next_offsets = occurrences_.offsets;
  for (RowIndex row = 0; row < get_row_count(); ++row) {
    for (const Item item : get_row(row)) {
      if (is_rare(item)) occurrences_.values[next_offsets[item]++] = row;
      if (!bitsets_[item].empty()) bitsets_[item][row / 64] |= std::uint64_t{1} << (row % 64);
    }
  }
}

bool TransactionDatabase::is_rare(Item item) const {
  return counts_[item] < get_row_count() / 128;
}

void TransactionDatabase::intersect_items(std::span<const Item> items, const auto& visit_row,
                                          const auto& visit_block) const {
  const Item rarest = std::ranges::min(items, {}, [&](Item item) { return counts_[item]; });
  if (is_rare(rarest)) {
    for (const RowIndex row : occurrences_.get_list(rarest)) {
      bool has_all = true;
      for (const Item item : items) has_all = has_all && (item == rarest || has_item(row, item));
      if (has_all) visit_row(row);
    }
    return;
  }
  constexpr std::size_t kBlockSize = 256;
  std::array<std::uint64_t, kBlockSize> block;  // NOLINT(*-member-init): assigned before use.
  const std::size_t word_count = count_row_words(get_row_count());
  for (std::size_t offset = 0; offset < word_count; offset += kBlockSize) {
    const std::span words(block.data(), std::min(kBlockSize, word_count - offset));
    std::copy_n(find_bitset(items.front()) + offset, words.size(), words.begin());
    for (const Item item : items.subspan(1)) {
      const std::uint64_t* bitset = find_bitset(item) + offset;
      for (std::size_t index = 0; index < words.size(); ++index) words[index] &= bitset[index];
    }
    visit_block(static_cast<RowIndex>(offset * 64), words);
  }
}

std::uint32_t TransactionDatabase::count_rows(std::span<const Item> items) const {
  if (items.empty()) return static_cast<std::uint32_t>(get_row_count());
  if (items.size() == 1) return counts_[items.front()];
  std::uint32_t count = 0;
  intersect_items(
      items, [&](RowIndex /*row*/) { ++count; },
      [&](RowIndex /*first_row*/, std::span<const std::uint64_t> words) {
        for (const std::uint64_t word : words) {
          count += static_cast<std::uint32_t>(std::popcount(word));
        }
      });
  return count;
}

void TransactionDatabase::list_rows(std::span<const Item> items,
                                    std::vector<RowIndex>& rows) const {
  rows.clear();
  intersect_items(
      items, [&](RowIndex row) { rows.push_back(row); },
      [&](RowIndex first_row, std::span<const std::uint64_t> words) {
        visit_set_bits(words, [&](RowIndex row) { rows.push_back(first_row + row); });
      });
}

}  // namespace entail
