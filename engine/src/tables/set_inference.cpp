#include "tables/set_inference.hpp"

#include <algorithm>
#include <ranges>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "entail/model/table.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

constexpr std::string_view kItemSeparators = ";|,";
constexpr std::size_t kMaxSampledSets = 2000;

struct ItemStatistics {
  std::size_t first_index = 0;
  std::size_t count = 0;
  bool has_several_indices = false;
};

/// Returns whether `text` with its `items` is a number such as `1,5` or an interval.
bool is_single_value(std::string_view text, const std::vector<std::string_view>& items) {
  return items.size() < 2 || is_number_like(text) || text.starts_with('(') ||
         (text.starts_with('[') && items.size() == 2 &&
          (is_number_like(items.back()) || text.ends_with(')')));
}

/// In structured text such as `Paris, France`, each item keeps its index. In sets, at least a third
/// of the occurrences are of items that do not.
bool has_reordered_items(std::span<const std::string> texts, char separator) {
  std::unordered_map<std::string_view, ItemStatistics> statistics;
  bool has_list = false;
  const auto sample = texts | std::views::stride((texts.size() / kMaxSampledSets) + 1);
  for (const std::string& text : sample) {
    const std::vector<std::string_view> items = split_set_items(text, separator);
    has_list = has_list || !is_single_value(text, items);
    for (std::size_t index = 0; index < items.size(); ++index) {
      ItemStatistics& entry = statistics.try_emplace(items[index], index).first->second;
      ++entry.count;
      entry.has_several_indices = entry.has_several_indices || entry.first_index != index;
    }
  }
  std::size_t total_count = 0;
  std::size_t reordered_count = 0;
  for (const ItemStatistics& entry : std::views::values(statistics)) {
    total_count += entry.count;
    if (entry.has_several_indices) reordered_count += entry.count;
  }
  return has_list && 3 * reordered_count >= total_count;
}

char find_occurring_separator(std::span<const std::string> texts, const auto& is_accepted) {
  for (const char separator : kItemSeparators) {
    const auto has_separator = [&](const std::string& text) { return text.contains(separator); };
    if (std::ranges::any_of(texts, has_separator) && is_accepted(separator)) return separator;
  }
  return 0;
}

}  // namespace

char detect_item_separator(std::span<const std::string> texts) {
  // A colon suggests a JSON object.
  const bool has_braces = std::ranges::all_of(texts, [](const std::string& text) {
    return text.starts_with('{') && text.ends_with('}') && !text.contains(':');
  });
  return find_occurring_separator(
      texts, [&](char separator) { return has_braces || has_reordered_items(texts, separator); });
}

char select_item_separator(std::span<const std::string> texts) {
  char separator = detect_item_separator(texts);
  if (separator == 0) separator = find_occurring_separator(texts, [](char) { return true; });
  return separator == 0 ? kItemSeparators.front() : separator;
}

}  // namespace entail
