// The parsers of the data formats. All throw `FileError` for invalid input.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "entail/formats/data_file.hpp"
#include "entail/model/sparse_context.hpp"
#include "entail/support/text.hpp"
#include "formats/registry.hpp"
#include "tables/raw_table.hpp"

namespace entail {

using Diagnostics = std::vector<Diagnostic>;

/// Parses delimited text, and separates the title, header, units and totals from the data rows.
RawTable parse_csv(const Text& text, const TableOptions& options);
RawTable parse_arff(const Text& text);

Context parse_cex(const Text& text, Diagnostics& diagnostics);
/// Returns a `RawTable` for a many-valued context.
std::variant<Context, RawTable> parse_conexp_json(const Text& text);

Context parse_slf(const Text& text);

/// Returns all non-empty rows of the sheet that `options` select. `bytes` is not decoded.
RawTable parse_xlsx(const Text& bytes, const TableOptions& options);

/// Returns whether the first lines of `text` are more likely FIMI transactions than a table.
bool is_fimi_like(const Text& text);
DataSource parse_fimi(const Text& text, const TableOptions& options);

/// The content of a data file before scaling.
struct DataSource {
  std::variant<Context, Table> content = Context();
  Diagnostics diagnostics = {};
  /// The reading that was used, such as `table` or `baskets`. A long table is `pairs`.
  FileFormat format = FileFormat::automatic;
  bool is_workbook = false;  ///< `format` is then the reading of the selected sheet.
  /// Set for baskets, FIMI and pairs, whose attributes are the items that occur. `parse_data` moves
  /// all but its line numbers to `content`.
  std::optional<SparseContext> sparse = {};
};

/// Reads and parses the file at `path`, or standard input for `-`.
DataSource read_data_source(const std::filesystem::path& path, const TableOptions& options);

/// Like `read_data_files`, for `inputs` that are already read.
Data parse_data_files(std::vector<Input> inputs, const DataOptions& options);

/// Sets `options.load_custom_context` to a function that calls `read_data`, unless it is set.
void set_default_context_loader(ScaleOptions& options);

}  // namespace entail
