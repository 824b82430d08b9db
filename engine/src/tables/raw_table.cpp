#include "tables/raw_table.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

namespace entail {

std::vector<std::size_t> RawColumn::compute_frequencies() const {
  return Column::count_cells(cells, dictionary.size());
}

std::size_t RawColumn::count_distinct_values() const {
  return dictionary.size() -
         static_cast<std::size_t>(std::ranges::count(compute_frequencies(), 0U));
}

bool RawColumn::is_blank() const {
  return std::ranges::all_of(std::views::iota(0UZ, cells.size()),
                             [&](std::size_t row) { return get_text(row).empty(); });
}

std::size_t RawTable::count_nonempty_cells(std::size_t row) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      columns, [&](const RawColumn& column) { return !column.get_text(row).empty(); }));
}

bool is_mostly_unique(std::span<const std::size_t> frequencies, std::size_t row_count) {
  const std::size_t max_frequency = std::max(3UZ, row_count / 100);
  std::size_t value_count = 0;
  for (const std::size_t frequency : frequencies) {
    if (frequency > max_frequency) return false;
    if (frequency > 0) ++value_count;
  }
  return row_count > 0 && 10 * value_count >= 9 * row_count;
}

bool is_missing_marker(std::string_view text, std::span<const std::string> markers) {
  return text.empty() || std::ranges::contains(markers, text);
}

Attribute add_unique_name(Vocabulary& names, const std::string& name, std::size_t min_suffix) {
  std::string candidate = name;
  for (std::size_t suffix = std::max(2UZ, min_suffix); names.find_attribute(candidate); ++suffix) {
    candidate = fmt::format("{} ({})", name, suffix);
  }
  return names.add_name(candidate);
}

}  // namespace entail
