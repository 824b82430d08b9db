#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "entail/support/text.hpp"

namespace entail {

/// Maps byte offsets to line numbers in logarithmic time.
class LineIndex {
 public:
  explicit LineIndex(std::string_view content) {
    for (const Line& line : split_lines(content)) {
      line_offsets_.push_back(static_cast<std::size_t>(line.text.data() - content.data()));
    }
  }

  /// Returns the 1-based line of `offset`, or the last line if `offset` is past the end.
  [[nodiscard]] std::size_t find_line(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(line_offsets_, offset) -
                                    line_offsets_.begin());
  }

 private:
  std::vector<std::size_t> line_offsets_;
};

}  // namespace entail
