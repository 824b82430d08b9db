// Many-valued tables: objects in rows, and typed, dictionary-encoded columns.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entail/support/diagnostic.hpp"

namespace [[gnu::visibility("default")]] entail {

/// A dictionary-encoded column: each cell is an index into `values`, or `kMissing`.
struct Column {
  enum class Kind : std::uint8_t {
    text,
    number,
    yes_no,  ///< `values` has the file's text for no, which may be empty, and then that for yes.
    date,    ///< `values` are in ISO form, and `numbers` are days since 1970-01-01.
  };

  using Cell = std::uint32_t;
  static constexpr Cell kMissing = std::numeric_limits<Cell>::max();

  std::string name = {};     ///< Unique in the table. `column 3` if the file has no name for it.
  std::size_t position = 0;  ///< The 1-based column number in the file.
  Kind kind = Kind::text;
  /// The distinct values. Numbers are ascending and in their shortest representation. Text is in
  /// natural order, or in declaration order if `is_declared`.
  std::vector<std::string> values = {};
  /// The numeric value of each of `values` (0 and 1 for no and yes). Empty if any is not numeric.
  std::vector<double> numbers = {};
  std::vector<Cell> cells = {};  ///< Indexed by object.
  bool is_declared = false;      ///< The file declares `values`, so some may occur in no cell.
  /// The distinct cell texts before normalization, such as `3.10`. Empty if they equal `values`.
  std::vector<std::string> raw_values = {};
  std::vector<Cell> raw_cells = {};  ///< Like `cells`, with indices into `raw_values`.
  /// If not 0, each of `values` is a set of items with this separator. See `split_set_items`.
  char item_separator = 0;

  [[nodiscard]] bool is_missing(std::size_t object) const { return cells[object] == kMissing; }
  /// Returns the value of `object`, whose cell must not be missing.
  [[nodiscard]] const std::string& get_text(std::size_t object) const {
    return values[cells[object]];
  }
  /// Returns the numeric value of `object`. Requires `numbers` and a cell that is not missing.
  [[nodiscard]] double get_number(std::size_t object) const { return numbers[cells[object]]; }

  [[nodiscard]] bool has_missing_values() const;
  /// Returns the number of cells for each of `values`.
  [[nodiscard]] std::vector<std::size_t> compute_frequencies() const;
  /// Returns how often each index below `value_count` occurs in `indices`. Skips `kMissing`.
  static std::vector<std::size_t> count_cells(std::span<const Cell> indices,
                                              std::size_t value_count);
};

/// Returns the trimmed, non-empty items of the set `text`, such as `Go;SQL` or `{Go, SQL}`.
std::vector<std::string_view> split_set_items(std::string_view text, char separator);

/// The order of the fields in a date such as `01/02/2024`.
enum class DateOrder : std::uint8_t { day_first, month_first };

/// The rows of a table that are not objects.
struct SkippedRows {
  bool has_units = false;   ///< The row below the header.
  bool has_totals = false;  ///< The last row.

  bool operator==(const SkippedRows&) const = default;
};

/// The settings that a table was read with, for reading further batches in the same way.
struct TableLayout {
  bool has_header = false;
  std::optional<std::string> name_column = {};  ///< The column with the object names.
  std::vector<std::string> ignored_columns = {};
  std::optional<std::vector<std::string>> missing_markers = {};  ///< Unset for the default ones.
  std::optional<char> decimal_mark = {};  ///< Set if it was specified, or detected as a comma.
  std::size_t column_count = 0;           ///< The number of columns in the file; 0 if unknown.
  /// The yes/no columns with an explicit value for no. An empty cell in them is a missing value.
  std::vector<std::string> explicit_no_columns = {};
  std::optional<DateOrder> date_order = {};  ///< Set if it was specified or detected.
  /// Unset if it is unknown, as for the scales that version 0.3.0 saved.
  std::optional<SkippedRows> skipped_rows = {};
};

/// A many-valued context, as `read_table` returns it.
struct Table {
  std::string file = {};
  std::vector<std::string> objects = {};  ///< The object names; row numbers without a name column.
  std::vector<Column> columns = {};       ///< Excludes the name column and the ignored columns.
  std::vector<std::size_t> line_numbers = {};  ///< The first line of each row; 0 if unknown.
  TableLayout layout = {};
  std::vector<Diagnostic> diagnostics = {};  ///< Notes on the detected layout and on data quality.

  /// Returns the column called `name`, else the one whose `position` is `name`, else null.
  [[nodiscard]] const Column* find_column(std::string_view name) const;
  /// Like `find_column`, but throws `FileError` if no column matches `name`.
  [[nodiscard]] const Column& get_column(std::string_view name) const;
};

}  // namespace entail
