// Converts between the markers of `TableOptions` and those of a `TableLayout`.

#include <algorithm>
#include <utility>

#include "tables/raw_table.hpp"

namespace entail {

bool has_default_markers(const TableOptions& options) {
  return options.missing_markers == TableOptions{}.missing_markers;
}

void record_markers(TableLayout& layout, const TableOptions& options) {
  layout.decimal_mark = options.decimal_mark;
  layout.missing_markers.reset();
  if (!has_default_markers(options)) {
    layout.missing_markers = options.missing_markers;
  }
}

void merge_markers(TableOptions& options, const TableLayout& layout) {
  if (!options.decimal_mark) options.decimal_mark = layout.decimal_mark;
  if (!layout.missing_markers) return;
  std::vector<std::string> markers = *layout.missing_markers;
  if (!has_default_markers(options)) {
    for (const std::string& marker : options.missing_markers) {
      if (!std::ranges::contains(markers, marker)) markers.push_back(marker);
    }
  }
  options.missing_markers = std::move(markers);
}

}  // namespace entail
