#include "formats/option_validation.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "formats/data_readers.hpp"

namespace entail {
namespace {

/// An option, whether it is set, and whether an input has what it refers to.
struct OptionUsage {
  const char* name;
  bool is_set;
  bool is_applicable;
};

auto get_option_usages(const DataOptions& options, const InputReading& reading) {
  const TableOptions& table = options.table;
  const auto [format, is_table, is_workbook] = reading;
  const bool is_pairs = format == FileFormat::pairs;
  const bool has_baskets = format == FileFormat::baskets || format == FileFormat::fimi;
  const bool has_cells = format == FileFormat::table || format == FileFormat::cross;
  const bool has_lines = has_cells || is_pairs || has_baskets;
  const bool has_name_column = (is_table && format != FileFormat::json) || has_baskets;
  // Saved scales add options of their own, and the next batch may be a formal context.
  const bool is_first_batch = !options.scales.is_update && !table.reference_layout;
  return std::to_array<OptionUsage>({
      {"sheet", table.sheet.has_value(), is_workbook},
      {"object_column", table.object_column.has_value(), is_pairs},
      {"item_column", table.item_column.has_value(), is_pairs},
      {"separator", table.separator.has_value(), has_lines && !is_workbook},
      {table.has_header == true ? "header" : "no_header", table.has_header.has_value(), has_lines},
      {"skip", table.skipped_line_count.has_value(), has_lines},
      {"all_rows", table.keeps_all_rows, has_cells || is_pairs},
      {"skip_rows", is_first_batch && table.skipped_rows.value_or(SkippedRows{}) != SkippedRows{},
       has_cells},
      {"decimal", is_first_batch && table.decimal_mark,
       has_cells || (is_table && table.decimal_mark == '.')},
      {"date_order", is_first_batch && table.date_order, is_table},
      {"missing", is_first_batch && !has_default_markers(table), is_table || has_lines},
      {table.name_column == "" ? "no_names" : "names", is_first_batch && table.name_column,
       has_name_column},
      {"ignore", is_first_batch && !table.ignored_columns.empty(), is_table},
      {"scale", is_first_batch && !options.scales.choices.empty(), is_table},
      {"dichotomic", options.scales.dichotomic, is_table},
      {"bins", options.scales.bin_count != ScaleOptions{}.bin_count, is_table},
  });
}

}  // namespace

InputReading get_input_reading(const DataSource& source) {
  return {source.format, std::holds_alternative<Table>(source.content), source.is_workbook};
}

void validate_data_options(const std::filesystem::path& path,
                           std::span<const InputReading> readings, const DataOptions& options) {
  if (readings.empty()) return;
  const auto usages = get_option_usages(options, readings.front());
  for (std::size_t index = 0; index < usages.size(); ++index) {
    const auto is_applicable = [&](const InputReading& reading) {
      return get_option_usages(options, reading).at(index).is_applicable;
    };
    if (!usages.at(index).is_set || std::ranges::any_of(readings, is_applicable)) continue;
    throw FileError(
        DiagnosticCode::conflicting_options, {path.string()},
        fmt::format("an option does not apply to the file's format, which is {}{}",
                    readings.front().is_workbook ? "xlsx, read as " : "",
                    get_format_name(readings.front().format)),
        Hint("remove {}, or set the format with {}", {{usages.at(index).name}, {"data_format"}}));
  }
}

}  // namespace entail
