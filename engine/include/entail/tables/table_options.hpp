#pragma once

#include <optional>
#include <string>
#include <vector>

#include "entail/model/file_format.hpp"
#include "entail/model/table.hpp"
#include "entail/tables/scale.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Controls how a table is read. Unset fields are inferred from the file. A column is specified by
/// its name or by its 1-based position.
struct TableOptions {
  FileFormat format = FileFormat::automatic;
  std::optional<char> separator = {};     ///< A space matches any run of spaces.
  std::optional<char> decimal_mark = {};  ///< `.` or `,`
  std::optional<bool> has_header = {};
  std::optional<std::size_t> skipped_line_count = {};  ///< The number of lines above the table.
  std::optional<std::string> name_column = {};  ///< The column of object names; empty for none.
  std::vector<std::string> ignored_columns = {};
  std::vector<std::string> data_columns = {};  ///< Never inferred to be the name column.
  /// The cell texts that denote a missing value, in addition to the empty text. A default marker is
  /// a value in a column of similar values, such as `NA` among `EU` and `SA`.
  std::vector<std::string> missing_markers = {"?",   "NA",  "N/A",  "n/a", "#N/A",
                                              "NaN", "nan", "NULL", "null"};
  /// The layout of an earlier batch. Overrides `has_header`, `name_column` and `ignored_columns`.
  std::optional<TableLayout> reference_layout = {};
  /// The column that is assumed absent if a file without a header has one column fewer than
  /// `reference_layout`.
  std::string optional_column = {};
  std::vector<std::string> text_columns = {};  ///< Never inferred to be numbers, dates or yes/no.
  bool keeps_all_rows = false;  ///< Disables the removal of a units row and a totals row.
  /// The rows to skip where the table has them. If unset, only decisive evidence skips a row.
  std::optional<SkippedRows> skipped_rows = {};
  std::optional<DateOrder> date_order = {};
  std::optional<std::string> sheet = {};  ///< The name or 1-based position of a workbook's sheet.
  /// With `item_column`, reads a long table, which has one row per object and item.
  std::optional<std::string> object_column = {};
  std::optional<std::string> item_column = {};
  /// The scales that will be applied, which take precedence over inference. `read_data` sets them.
  std::vector<ScaleChoice> scale_choices = {};
  bool has_saved_scales = false;  ///< `scale_choices` list all values of their columns.
  bool reports_evidence = false;  ///< Adds a note with the evidence for each inference.
  /// Infers columns as version 0.3.0 did, to resume its checkpoints and journals on a table.
  bool uses_legacy_inference = false;
};

}  // namespace entail
