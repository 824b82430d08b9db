// Classifies the rows of a table as title, header, units, data and totals.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "tables/cell_parser.hpp"
#include "tables/header_evidence.hpp"
#include "tables/raw_table.hpp"
#include "tables/units_and_totals.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxTitleRows = 20;

class RowClassifier {
 public:
  RowClassifier(RawTable table, const TableOptions& options, std::vector<ShortRow> short_rows)
      : options_(&options),
        table_(std::move(table)),
        header_setting_(options.reference_layout ? options.reference_layout->has_header
                                                 : options.has_header),
        short_rows_(std::move(short_rows)) {
    if (table_.is_cross_table && !header_setting_) header_setting_ = true;
  }

  RawTable build_table() {
    const std::size_t first = count_padded_title_rows();
    const HeaderEvidence evidence = collect_evidence(first);
    const std::optional<std::size_t> short_header_line =
        first == 0 && !evidence.is_plain_header() ? extract_short_header() : std::nullopt;
    table_.has_header = short_header_line || header_setting_.value_or(evidence.is_header());
    const std::size_t start_line = short_header_line.value_or(table_.line_numbers[first]);
    validate_title_rows();
    if (!short_rows_.empty() || first > 0) {
      add_note(DiagnosticCode::ignored_data,
               fmt::format("the text above line {} was skipped as a title", start_line),
               Hint("use {} to read it", {{"skip", "0"}}));
    }
    if (!header_setting_) report_header(start_line);
    if (!header_setting_ && !short_header_line && options_->reports_evidence) {
      add_note(DiagnosticCode::inferred_layout,
               fmt::format("line {}: {}", start_line, to_string(evidence)));
    }
    const bool has_header_row = table_.has_header && !short_header_line;
    if (has_header_row) read_header(first, evidence);
    erase_rows(0, first + (has_header_row ? 1 : 0));
    std::erase_if(table_.empty_row_lines, [&](std::size_t line) { return line < start_line; });
    if (!options_->keeps_all_rows) erase_units_and_totals();
    while (table_.columns.size() > 2 && table_.columns.back().name.empty() &&
           table_.columns.back().is_blank()) {
      table_.columns.pop_back();
    }
    return std::move(table_);
  }

 private:
  void add_note(DiagnosticCode code, std::string message, Hint hint = {}) {
    table_.diagnostics.push_back(make_note(code, std::move(message), std::move(hint)));
  }

  [[nodiscard]] HeaderEvidence collect_evidence(std::size_t row) const {
    return collect_header_evidence(table_, row, options_->missing_markers);
  }

  /// Spreadsheets pad title rows with empty cells. Sparse leading rows are a title if a header
  /// follows them, or if the first has a single cell that is text above numbers or Booleans.
  [[nodiscard]] std::size_t count_padded_title_rows() const {
    if (options_->skipped_line_count || header_setting_ == false || table_.is_cross_table) return 0;
    const std::size_t max_title_cells = table_.columns.size() > 3 ? 2 : 1;
    const std::size_t end = std::min(kMaxTitleRows, table_.line_numbers.size());
    std::size_t row = 0;
    while (row < end && table_.count_nonempty_cells(row) <= max_title_cells) ++row;
    if (row == 0 || row == end) return 0;
    const HeaderEvidence title = collect_evidence(0);
    const HeaderEvidence header = collect_evidence(row);
    const auto first_column = std::ranges::find_if_not(table_.columns, &RawColumn::is_blank);
    const bool is_caption = !first_column->get_text(0).empty() &&
                            table_.count_nonempty_cells(0) == 1 && title.type_mismatch_count > 0 &&
                            !header_setting_;
    const bool precedes_header = header.is_plain_header() || header.is_cross_table_header();
    return !title.has_empty_corner && (precedes_header || is_caption) ? row : 0;
  }

  /// Reads a header that has one cell fewer than the rows, and returns its line number. R and
  /// conexp-clj omit the name column from the header; other tools end data rows with a separator.
  std::optional<std::size_t> extract_short_header() {
    if (short_rows_.empty() || header_setting_ == false) return std::nullopt;
    const ShortRow row = short_rows_.back();
    if (row.cells.size() + 1 != table_.columns.size() || row.cells.size() < 2) return std::nullopt;
    const bool has_trailing_separator = table_.columns.back().is_blank();
    if ((!has_trailing_separator &&
         table_.columns.front().count_distinct_values() < table_.line_numbers.size()) ||
        (std::ranges::all_of(row.cells, is_number_like) && !header_setting_)) {
      return std::nullopt;
    }
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      table_.columns[has_trailing_separator ? index : index + 1].name = row.cells[index];
    }
    if (!has_trailing_separator) {
      add_note(DiagnosticCode::inferred_layout,
               fmt::format("the first column has no name: line {} has one cell fewer than the rows",
                           row.line));
    }
    short_rows_.pop_back();
    return row.line;
  }

  /// A short row is a title only above a header, or if it is a single text cell.
  void validate_title_rows() const {
    for (const ShortRow& row : short_rows_) {
      const bool is_caption = row.cells.size() == 1 && !is_number_like(row.cells.front());
      if (options_->skipped_line_count || (!table_.has_header && !is_caption)) {
        throw_row_length_error(table_, row.line, row.cells.size());
      }
    }
  }

  void report_header(std::size_t line) {
    if (table_.has_header) {
      add_note(DiagnosticCode::inferred_layout, fmt::format("line {} was read as the header", line),
               Hint("use {} to read it as data", {{"no_header"}}));
    } else {
      add_note(DiagnosticCode::inferred_layout,
               fmt::format("line {} was read as data, and the columns were numbered", line),
               Hint("use {} if it has the column names", {{"header"}}));
    }
  }

  void read_header(std::size_t row, const HeaderEvidence& evidence) {
    for (RawColumn& column : table_.columns) column.name = column.get_text(row);
    // A copy of the header is valid data unless the header mismatches some column.
    if (evidence.mismatch_count == 0) return;
    for (std::size_t index = row + 1; index < table_.line_numbers.size(); ++index) {
      if (std::ranges::all_of(table_.columns, [&](const RawColumn& column) {
            return column.cells[index] == column.cells[row];
          })) {
        throw FileError(
            DiagnosticCode::invalid_input, {table_.file, table_.line_numbers[index]},
            fmt::format("the row duplicates the header on line {}", table_.line_numbers[row]));
      }
    }
  }

  void erase_units_and_totals() {
    const std::optional<SkippedRows>& expected = options_->skipped_rows;
    const auto skip_row = [&](std::size_t row, std::string_view kind, std::string_view evidence) {
      std::string message =
          fmt::format("line {} was skipped as a {} row", table_.line_numbers[row], kind);
      if (options_->reports_evidence && !expected) message.append(": ").append(evidence);
      add_note(DiagnosticCode::ignored_data, std::move(message),
               Hint("use {} to read it as an object", {{"all_rows"}}));
      erase_rows(row, 1);
    };
    SkippedRows& skipped = table_.skipped_rows;
    const SkippedRows allowed = expected.value_or(SkippedRows{true, true});
    skipped.has_units = allowed.has_units && table_.has_header &&
                        has_units_row(table_, options_->missing_markers, expected.has_value());
    if (skipped.has_units) skip_row(0, "units", "it has only unit symbols, above numbers");
    skipped.has_totals = allowed.has_totals && has_totals_row(table_, expected.has_value());
    if (skipped.has_totals) {
      skip_row(table_.line_numbers.size() - 1, "totals", "it has only column sums and means");
    }
  }

  void erase_rows(std::size_t first, std::size_t count) {
    const auto erase_range = [&](auto& rows) {
      const auto begin = rows.begin() + static_cast<std::ptrdiff_t>(first);
      rows.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
    };
    erase_range(table_.line_numbers);
    for (RawColumn& column : table_.columns) erase_range(column.cells);
  }

  const TableOptions* options_;
  RawTable table_;
  std::optional<bool> header_setting_;  ///< Whether there is a header; unset to detect it.
  std::vector<ShortRow> short_rows_;
};

}  // namespace

void throw_row_length_error(const RawTable& table, std::size_t line, std::size_t cell_count) {
  Hint hint;
  if (table.line_numbers.empty() || line < table.line_numbers.front()) {
    hint = {"if it is a title, use {}", {{"skip", "N"}}};
  }
  throw FileError(DiagnosticCode::row_length_mismatch, {table.file, line},
                  fmt::format("the row has {}, expected {}", format_count(cell_count, "cell"),
                              table.columns.size()),
                  hint);
}

void infer_row_roles(RawTable& table, const TableOptions& options,
                     std::vector<ShortRow> short_rows) {
  table = RowClassifier(std::move(table), options, std::move(short_rows)).build_table();
}

}  // namespace entail
