// Splits the lines of a basket file into items.
#pragma once

#include <string>
#include <string_view>

#include "formats/csv/csv_rows.hpp"

namespace entail {

/// Recognizes `#` and `%` comment lines, and the metadata lines of SPMF.
class CommentFilter {
 public:
  explicit CommentFilter(std::string_view content);

  [[nodiscard]] bool is_comment(std::string_view line) const;

 private:
  /// The markers with which items start, as in `#cats`. These start a comment only before a space.
  std::string item_markers_;
};

/// Returns whether `line` is metadata of SPMF, such as `@ITEM=1=tea`.
bool is_spmf_metadata(std::string_view line);

/// Returns the complete lines in the first 64 KiB of `content`, up to a fixed count.
std::vector<Line> sample_lines(std::string_view content);

/// Returns the separator of the baskets in `text`, and a filter that removes comments, and the
/// brackets or quotes that enclose all baskets.
CsvDialect detect_basket_dialect(const Text& text, const TableOptions& options);

}  // namespace entail
