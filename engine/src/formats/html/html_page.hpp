#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "entail/support/errors.hpp"

namespace entail {

struct HtmlPage {
  static constexpr const char* kIncompleteWarning =
      "The result is incomplete: the run was cancelled.";

  /// All styles but `text` are sorted as numbers, and those after `number` can be filtered.
  enum class Style : std::uint8_t {
    text,
    number,
    count,
    bar,         ///< Relative to the greatest value in the column.
    percentage,  ///< With a bar.
  };

  /// The first few of `total_count` objects.
  struct Sample {
    std::string title;
    std::size_t total_count = 0;
    std::vector<std::size_t> objects = {};  ///< Keys of `HtmlPage::records`.
  };

  /// What a click on a row shows.
  struct Detail {
    std::vector<Sample> samples;
    std::vector<std::string> leading_columns = {};  ///< The record columns that are shown first.
  };

  struct Table {
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows = {};
    /// Either empty, or the last cell of each row as indices into `HtmlPage::reasons`.
    std::vector<std::vector<std::size_t>> reason_indices = {};
    /// Either empty, or the depth of each row in a tree whose preorder is `rows`.
    std::vector<std::size_t> depths = {};
    std::vector<std::size_t> marked_rows = {};  ///< Highlighted, and initially visible in a tree.
    std::vector<Style> styles = {};             ///< Either empty, or one for each column.
    std::vector<Detail> details = {};           ///< Either empty, or one for each row.
    /// Either empty, or the count column and the percentage column of a scatter plot.
    std::vector<std::size_t> plot_columns = {};
  };

  std::string title;
  std::string summary;
  std::string warning = {};
  std::vector<Table> tables = {};         ///< Tables without rows are hidden.
  std::vector<std::string> reasons = {};  ///< Deduplicated, as thousands of rows may cite one.
  std::vector<std::string> record_columns = {};  ///< The first two identify the object.
  std::map<std::size_t, std::vector<std::string>> records = {};
};

/// Fills `HtmlPage::reasons` without duplicates.
class ReasonIndex {
 public:
  explicit ReasonIndex(HtmlPage& page) : page_(&page) {}

  /// Returns the indices of `reasons`. An empty list is shown as a tautology.
  std::vector<std::size_t> add_reasons(const std::optional<std::vector<SourceLocation>>& reasons);

 private:
  std::size_t add_reason(const std::string& reason);

  HtmlPage* page_;
  std::unordered_map<std::string, std::size_t> indices_;
};

/// Returns `file:line`, or only the file if `source` has no line.
std::string format_page_location(const SourceLocation& source);

HtmlPage::Table make_violation_table(const std::vector<ObjectViolation>& violations);

/// Embeds `page` as JSON, which the script renders as text and never as markup.
void write_page(std::ostream& out, const HtmlPage& page);

}  // namespace entail
