// A table of unparsed cell texts, and the inference that converts it to a typed `Table`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entail/model/table.hpp"
#include "entail/model/vocabulary.hpp"
#include "entail/tables/table_options.hpp"

namespace entail {

struct RawColumn {
  std::string name = {};
  Vocabulary dictionary = {};
  /// Indices into `dictionary`. `kMissing` occurs only if the format has a null value.
  std::vector<Column::Cell> cells = {};
  bool is_declared = false;  ///< `dictionary` is the list of values that the file declares.
  bool is_string = false;    ///< The file declares the column as free text.

  void append_cell(std::string_view text) { cells.push_back(dictionary.add_name(text)); }
  /// Returns the text in `row`, which is empty for a missing cell.
  [[nodiscard]] std::string_view get_text(std::size_t row) const {
    return cells[row] == Column::kMissing ? std::string_view() : dictionary.get_names()[cells[row]];
  }
  /// Returns the number of cells for each dictionary entry.
  [[nodiscard]] std::vector<std::size_t> compute_frequencies() const;
  /// Returns the number of dictionary entries that occur in `cells`.
  [[nodiscard]] std::size_t count_distinct_values() const;
  [[nodiscard]] bool is_blank() const;
};

struct RawTable {
  std::string file = {};
  std::vector<RawColumn> columns = {};
  std::vector<std::size_t> line_numbers = {};  ///< Indexed by row.
  bool has_header = false;
  bool is_cross_table = false;  ///< The first column is the name column, whatever it contains.
  char separator = ',';
  std::optional<std::vector<std::string>> objects = {};  ///< Set if the format has object names.
  std::vector<Diagnostic> diagnostics = {};
  SkippedRows skipped_rows = {};
  /// The lines that have only separators. They are objects if an empty cell means no.
  std::vector<std::size_t> empty_row_lines = {};

  [[nodiscard]] std::size_t count_nonempty_cells(std::size_t row) const;
};

/// The cells of a row that is shorter than the rows of the table below it.
struct ShortRow {
  std::vector<std::string> cells;
  std::size_t line = 0;
};

/// Removes the title, header, units and totals rows from `table`, which has at least one row, and
/// sets its column names. `short_rows` precede its first row. Throws `FileError`.
void infer_row_roles(RawTable& table, const TableOptions& options,
                     std::vector<ShortRow> short_rows = {});

/// Throws `FileError` for a row of `table` at `line` that has `cell_count` cells.
[[noreturn]] void throw_row_length_error(const RawTable& table, std::size_t line,
                                         std::size_t cell_count);

/// Infers the name column, the column types and the missing values of `raw`. Throws `FileError`.
Table infer_table(RawTable raw, const TableOptions& options);

/// Fills in `table.columns`, which have only names and positions, from `raw_columns`. `separator`
/// is evidence for the decimal mark. Throws `FileError` if the decimal mark is ambiguous.
void infer_column_types(Table& table, std::vector<RawColumn> raw_columns,
                        const TableOptions& options, char separator);

/// Returns the rows of all `tables` in order, with column types inferred from all cells. Throws
/// `FileError` if their column names differ. `options` are those that they were read with.
Table concatenate_tables(std::span<const Table> tables, const TableOptions& options = {});

/// Returns `column` as a text column in which each raw value is distinct (`3.1` and `3.10`).
Column to_raw_text_column(const Column& column);

/// Returns whether `text` is empty or one of `markers`.
bool is_missing_marker(std::string_view text, std::span<const std::string> markers);

/// Returns whether `options` has the default missing markers, which are subject to inference.
bool has_default_markers(const TableOptions& options);

/// Stores the decimal mark and the non-default missing markers of `options` in `layout`.
void record_markers(TableLayout& layout, const TableOptions& options);

/// Adds the missing markers of `layout` to `options`, and its decimal mark if `options` has none.
void merge_markers(TableOptions& options, const TableLayout& layout);

/// Returns whether the values with `frequencies` identify `row_count` rows: 90% are distinct, since
/// real name lists have duplicates, and no value is frequent.
bool is_mostly_unique(std::span<const std::size_t> frequencies, std::size_t row_count);

/// Adds `name` to `names` and returns its index. On a collision, appends ` (N)` with the smallest
/// unused N that is at least 2 and at least `min_suffix`.
Attribute add_unique_name(Vocabulary& names, const std::string& name, std::size_t min_suffix = 2);

}  // namespace entail
