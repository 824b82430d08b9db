// Infers which columns of a table are data, and which one has the object names.

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/name_lists.hpp"
#include "tables/cell_parser.hpp"
#include "tables/data_quality_warnings.hpp"
#include "tables/name_inference.hpp"
#include "tables/raw_table.hpp"

namespace entail {
namespace {

/// Returns whether all cells of `column` are empty or a yes value, as in a cross table.
bool has_only_crosses(const RawColumn& column) {
  const std::vector<std::size_t> frequencies = column.compute_frequencies();
  return std::ranges::all_of(
      std::views::zip(column.dictionary.get_names(), frequencies), [](const auto& entry) {
        const auto& [text, frequency] = entry;
        return frequency == 0 || text.empty() || parse_boolean(text).value_or(false);
      });
}

std::string generate_column_name(std::size_t index) {
  return fmt::format("column {}", index + 1);
}

class TableBuilder {
 public:
  TableBuilder(RawTable raw, const TableOptions& options)
      : raw_(std::move(raw)),
        options_(&options),
        table_{.file = raw_.file,
               .line_numbers = std::move(raw_.line_numbers),
               .layout = {.has_header = raw_.has_header},
               .diagnostics = std::move(raw_.diagnostics)} {}

  Table build_table() {
    if (options_->reference_layout && !raw_.has_header) {
      align_columns(options_->reference_layout->column_count);
    }
    table_.layout.column_count = raw_.columns.size();
    assign_column_names();
    exclude_columns();
    record_markers(table_.layout, *options_);
    record_skipped_rows();
    assign_object_names();
    std::vector<RawColumn> data_columns;
    for (Attribute index = 0; index < raw_.columns.size(); ++index) {
      if (is_excluded_[index]) continue;
      table_.columns.push_back({column_names_.get_name(index), index + 1UZ});
      data_columns.push_back(std::move(raw_.columns[index]));
    }
    infer_column_types(table_, std::move(data_columns), *options_, raw_.separator);
    table_.diagnostics.append_range(find_data_quality_warnings(table_));
    return std::move(table_);
  }

 private:
  /// Without a header, columns match the reference layout by position, so their count must equal
  /// `expected_count`. Inserts the optional column if exactly one is absent.
  void align_columns(std::size_t expected_count) {
    std::vector<RawColumn>& columns = raw_.columns;
    if (expected_count == 0 || table_.line_numbers.empty()) return;
    while (columns.size() > expected_count && columns.back().is_blank()) columns.pop_back();
    if (columns.size() == expected_count) return;
    const std::string mismatch =
        fmt::format("the table has {}, the reference table has {}",
                    format_count(columns.size(), "column"), expected_count);
    for (std::size_t index = 0; columns.size() + 1 == expected_count && index < expected_count;
         ++index) {
      if (generate_column_name(index) != options_->optional_column) continue;
      columns.insert(columns.begin() + static_cast<std::ptrdiff_t>(index),
                     RawColumn{.cells = std::vector(table_.line_numbers.size(), Column::kMissing)});
      table_.diagnostics.push_back(
          make_note(DiagnosticCode::column_mismatch,
                    fmt::format("{} is assumed absent: {}", options_->optional_column, mismatch)));
      return;
    }
    throw FileError(DiagnosticCode::column_mismatch, {raw_.file, table_.line_numbers.front()},
                    "cannot match columns without a header: " + mismatch);
  }

  void record_skipped_rows() {
    // The rows that an earlier batch had may be absent from this one.
    table_.layout.skipped_rows = options_->skipped_rows;
    if (!options_->skipped_rows && !options_->has_saved_scales) {
      table_.layout.skipped_rows = raw_.skipped_rows;
    }
  }

  void assign_column_names() {
    std::vector<std::string> renamed;
    std::map<std::string, std::size_t> use_counts;
    for (const RawColumn& column : raw_.columns) use_counts.emplace(column.name, 0);
    for (const RawColumn& column : raw_.columns) {
      std::string name =
          column.name.empty() ? generate_column_name(column_names_.size()) : column.name;
      // If a generated column name collides with a header name, rename the generated one.
      if (column.name.empty() && use_counts.contains(name)) name += " (no name)";
      const Attribute index = add_unique_name(column_names_, name, ++use_counts[name]);
      if (column_names_.get_name(index) != name) renamed.push_back(column_names_.get_name(index));
    }
    add_name_note(table_.diagnostics, DiagnosticCode::duplicate_name,
                  "duplicate column names were numbered", renamed);
  }

  /// Returns the index of the column called `name`, else of the one at position `name`.
  [[nodiscard]] std::optional<std::size_t> find_column_index(const std::string& name) const {
    if (const std::optional<Attribute> index = column_names_.find_attribute(name)) return *index;
    const std::size_t position = parse_count(name).value_or(0);
    if (position >= 1 && position <= column_names_.size()) return position - 1;
    return std::nullopt;
  }

  [[nodiscard]] std::size_t get_column_index(const std::string& name) const {
    if (const std::optional<std::size_t> index = find_column_index(name)) return *index;
    throw FileError(DiagnosticCode::unknown_column, {raw_.file},
                    column_names_.format_unknown_name(name, "column"));
  }

  void exclude_columns() {
    for (const RawColumn& column : raw_.columns) {
      // Spreadsheets export unnamed blank columns next to a table.
      is_excluded_.push_back(column.name.empty() && column.is_blank() &&
                             (!is_excluded_.empty() || !raw_.is_cross_table));
    }
    const std::optional<TableLayout>& reference = options_->reference_layout;
    for (const auto& name : reference ? reference->ignored_columns : options_->ignored_columns) {
      if (reference && !column_names_.find_attribute(name)) continue;
      const std::size_t index = get_column_index(name);
      is_excluded_[index] = true;
      table_.layout.ignored_columns.push_back(column_names_.get_names()[index]);
    }
  }

  [[nodiscard]] bool can_be_name_column(std::size_t index) const {
    return !is_excluded_[index] &&
           std::ranges::none_of(options_->data_columns, [&](const std::string& name) {
             return find_column_index(name) == index;
           });
  }

  std::optional<std::size_t> select_name_column() {
    if (const std::optional<TableLayout>& reference = options_->reference_layout) {
      return reference->name_column ? column_names_.find_attribute(*reference->name_column)
                                    : std::nullopt;
    }
    if (options_->name_column) {
      if (options_->name_column->empty()) return std::nullopt;
      return get_column_index(*options_->name_column);
    }
    if (raw_.is_cross_table) return 0;
    bool is_first = true;
    for (std::size_t index = 0; index < raw_.columns.size(); ++index) {
      const std::string_view evidence = find_name_evidence(raw_, index, is_first, *options_);
      if (!evidence.empty() && can_be_name_column(index)) {
        std::string message = fmt::format("column \"{}\" was read as the object names",
                                          truncate_text(column_names_.get_names()[index]));
        if (options_->reports_evidence) message.append(": ").append(evidence);
        table_.diagnostics.push_back(make_note(DiagnosticCode::inferred_layout, std::move(message),
                                               Hint("use {} to read it as data", {{"no_names"}})));
        return index;
      }
      is_first = is_first && is_excluded_[index];
    }
    return std::nullopt;
  }

  /// In a cross table without names, a row of empty cells is an object without attributes.
  void insert_empty_rows() {
    const std::optional<TableLayout>& reference = options_->reference_layout;
    if (raw_.empty_row_lines.empty() || (reference && !reference->explicit_no_columns.empty())) {
      return;
    }
    for (const auto [column, is_excluded] : std::views::zip(raw_.columns, is_excluded_)) {
      if (!is_excluded && !has_only_crosses(column)) return;
    }
    std::vector<std::size_t> lines;
    std::ranges::merge(table_.line_numbers, raw_.empty_row_lines, std::back_inserter(lines));
    for (RawColumn& column : raw_.columns) {
      std::vector<Column::Cell> cells(lines.size(), column.dictionary.add_name(""));
      for (std::size_t row = 0, source = 0; source < column.cells.size(); ++row) {
        if (lines[row] == table_.line_numbers[source]) cells[row] = column.cells[source++];
      }
      column.cells = std::move(cells);
    }
    table_.line_numbers = std::move(lines);
  }

  void assign_object_names() {
    if (raw_.objects) {
      table_.objects = std::move(*raw_.objects);
      return;
    }
    const std::optional<std::size_t> index = select_name_column();
    if (!index && !options_->uses_legacy_inference) insert_empty_rows();
    table_.objects.reserve(table_.line_numbers.size());
    for (std::size_t row = 0; row < table_.line_numbers.size(); ++row) {
      table_.objects.push_back(index ? std::string(raw_.columns[*index].get_text(row))
                                     : std::to_string(row + 1));
    }
    if (!index) return;
    is_excluded_[*index] = true;
    table_.layout.name_column = column_names_.get_names()[*index];
  }

  RawTable raw_;
  const TableOptions* options_;
  Table table_;
  std::vector<bool> is_excluded_;  ///< Indexed by raw column.
  Vocabulary column_names_;
};

}  // namespace

Table infer_table(RawTable raw, const TableOptions& options) {
  return TableBuilder(std::move(raw), options).build_table();
}

}  // namespace entail
