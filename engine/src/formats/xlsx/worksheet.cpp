#include "formats/xlsx/worksheet.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "formats/xlsx/workbook_part.hpp"
#include "support/csv_cell.hpp"
#include "support/limit_checks.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxSheetColumns = 16'384;
/// The limit of LibreOffice, which is 16 times that of Excel.
constexpr std::size_t kMaxSheetRows = 16'777'216;
constexpr std::size_t kColumnLetterCount = 26;

/// The content of the element `sheetData`.
struct SheetRows {
  std::string_view xml = {};
  std::string_view prefix = {};  ///< The namespace prefix with its colon, if any.

  [[nodiscard]] std::string format_end_tag(std::string_view name) const {
    return fmt::format("</{}{}>", prefix, name);
  }
};

/// Returns `std::nullopt` if the element is missing or not closed.
std::optional<SheetRows> find_sheet_rows(std::string_view xml) {
  constexpr std::string_view kName = "sheetData";
  std::size_t offset = 0;
  do {
    offset = xml.find(kName, offset + 1);
  } while (offset != std::string_view::npos && xml[offset - 1] != '<' && xml[offset - 1] != ':');
  const std::size_t tag_begin = xml.rfind('<', offset);
  const std::size_t tag_end = xml.find('>', offset);
  if (tag_begin == std::string_view::npos || tag_end == std::string_view::npos) return std::nullopt;
  if (xml[tag_end - 1] == '/') return SheetRows{};
  SheetRows rows{xml.substr(tag_end + 1), xml.substr(tag_begin + 1, offset - tag_begin - 1)};
  const std::size_t size = rows.xml.rfind(rows.format_end_tag(kName));
  if (size == std::string_view::npos) return std::nullopt;
  rows.xml = rows.xml.substr(0, size);
  return rows;
}

/// Returns the 1-based column of a reference such as `AB12`, or 0 if it has no letters.
std::size_t parse_column_letters(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter < 'A' || letter > 'Z') break;
    column = (kColumnLetterCount * column) + static_cast<std::size_t>(letter - 'A') + 1;
  }
  return column;
}

std::string format_column_letters(std::size_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / kColumnLetterCount) {
    letters.insert(0, 1, static_cast<char>('A' + ((column - 1) % kColumnLetterCount)));
  }
  return letters;
}

class WorksheetReader {
 public:
  WorksheetReader(const Workbook& workbook, const TableOptions& options)
      : workbook_(&workbook), options_(&options), table_{.file = workbook.file} {}

  void read_row(pugi::xml_node row) {
    const std::size_t number = row.attribute("r").as_ullong(row_number_ + 1);
    if (number <= row_number_ || number > kMaxSheetRows) {
      throw_workbook_error(table_.file, fmt::format("row {} follows row {}", number, row_number_));
    }
    row_number_ = number;
    column_number_ = 0;
    if (number <= options_->skipped_line_count.value_or(0)) return;
    for (const pugi::xml_node cell : row.children()) {
      if (has_local_name(cell.name(), "c")) read_cell(cell);
    }
  }

  RawTable build_table() && {
    for (RawColumn& column : table_.columns) pad_column(column, table_.line_numbers.size());
    return std::move(table_);
  }

 private:
  static void pad_column(RawColumn& column, std::size_t row_count) {
    if (column.cells.size() == row_count) return;
    column.cells.resize(row_count, column.dictionary.add_name(""));
  }

  void read_cell(pugi::xml_node cell) {
    const pugi::xml_attribute reference = cell.attribute("r");
    const std::size_t number =
        reference.empty() ? column_number_ + 1 : parse_column_letters(reference.value());
    if (number <= column_number_ || number > kMaxSheetColumns) {
      throw_workbook_error(table_.file, fmt::format("column {} follows column {} in row {}", number,
                                                    column_number_, row_number_));
    }
    column_number_ = number;
    const std::string text = read_cell_text(cell);
    if (!text.empty()) append_cell(text);
  }

  void append_cell(std::string_view text) {
    std::vector<std::size_t>& lines = table_.line_numbers;
    if (lines.empty() || lines.back() != row_number_) {
      for (std::size_t line = lines.empty() ? row_number_ : lines.back() + 1; line < row_number_;) {
        table_.empty_row_lines.push_back(line++);
      }
      lines.push_back(row_number_);
    }
    if (table_.columns.size() < column_number_) table_.columns.resize(column_number_);
    // Omitted cells and shared strings are a second level of compression.
    text_size_ += text.size();
    check_expansion(table_.file, workbook_->archive_size,
                    text_size_ + (table_.columns.size() * lines.size() * sizeof(Column::Cell)), {});
    RawColumn& column = table_.columns[column_number_ - 1];
    pad_column(column, lines.size() - 1);
    column.append_cell(strip_formula_guard(text));
  }

  [[nodiscard]] std::string read_cell_text(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return read_rich_text(find_child(cell, "is"));
    const pugi::xml_node value_node = find_child(cell, "v");
    std::string value = decode_workbook_string(value_node.text().get());
    if (value.empty()) {
      if (find_child(cell, "f").empty() || (type == "str" && !value_node.empty())) return value;
      throw_cell_error(DiagnosticCode::missing_value, "has a formula without a stored result",
                       {"open and save the workbook in a spreadsheet program to compute it"});
    }
    if (type == "b") return value == "1" || value == "true" ? "TRUE" : "FALSE";
    if (type == "s") {
      const std::size_t index = parse_count(value).value_or(SIZE_MAX);
      if (index < workbook_->shared_strings.size()) return workbook_->shared_strings[index];
      throw_cell_error(DiagnosticCode::corrupt_file,
                       fmt::format("refers to the unknown string '{}'", truncate_text(value)));
    }
    // The other types are ISO dates, and the text or error result of a formula.
    return type == "n" ? format_number(value, cell.attribute("s").as_uint()) : value;
  }

  [[nodiscard]] std::string format_number(const std::string& value, std::size_t style) const {
    const std::vector<NumberFormat>& formats = workbook_->number_formats;
    std::optional<std::string> text =
        format_cell_number(value, style < formats.size() ? formats[style] : NumberFormat{},
                           workbook_->uses_1904_epoch, options_->decimal_mark.value_or('.'));
    if (text) return std::move(*text);
    throw_cell_error(DiagnosticCode::corrupt_file,
                     fmt::format("has the invalid number '{}'", truncate_text(value)));
  }

  [[noreturn]] void throw_cell_error(DiagnosticCode code, std::string_view cause,
                                     Hint hint = {}) const {
    throw FileError(
        code, {table_.file, row_number_},
        fmt::format("cell {}{} {}", format_column_letters(column_number_), row_number_, cause),
        std::move(hint));
  }

  const Workbook* workbook_;
  const TableOptions* options_;
  RawTable table_;
  std::size_t row_number_ = 0;
  std::size_t column_number_ = 0;
  std::size_t text_size_ = 0;
};

}  // namespace

SheetContent classify_sheet(const Text& sheet) {
  const std::optional<SheetRows> rows = find_sheet_rows(sheet.content);
  if (!rows) return SheetContent::table;
  const std::array value_ends = {rows->format_end_tag("v"), rows->format_end_tag("is"),
                                 rows->format_end_tag("f")};
  const std::string row_end = rows->format_end_tag("row");
  const std::string cell_end = rows->format_end_tag("c");
  const auto has_value = [&](const auto& cell) {
    return std::ranges::any_of(
        value_ends, [&](const std::string& tag) { return std::string_view(cell).contains(tag); });
  };
  SheetContent content = SheetContent::empty;
  std::size_t wide_row_count = 0;
  for (const auto row : std::views::split(rows->xml, row_end)) {
    const auto value_count = std::ranges::count_if(std::views::split(row, cell_end), has_value);
    if (value_count > 0) content = SheetContent::notes;
    if (value_count > 1 && ++wide_row_count > 1) return SheetContent::table;
  }
  return content;
}

RawTable parse_worksheet(const Text& sheet, const Workbook& workbook, const TableOptions& options) {
  std::optional<SheetRows> rows = find_sheet_rows(sheet.content);
  if (!rows) {
    throw_workbook_error(workbook.file,
                         fmt::format("{} has no complete <sheetData>", truncate_text(sheet.name)));
  }
  // Rows are parsed in batches, because a document tree takes several times the size of its XML.
  constexpr std::size_t kBatchSize = 1UZ << 16U;
  const std::string row_end = rows->format_end_tag("row");
  WorksheetReader reader(workbook, options);
  for (std::string_view& xml = rows->xml; !xml.empty();) {
    const std::size_t end = xml.find(row_end, kBatchSize);
    const Text batch{sheet.name,
                     std::string(xml.substr(
                         0, end == std::string_view::npos ? xml.size() : end + row_end.size()))};
    xml.remove_prefix(batch.content.size());
    const pugi::xml_document document = load_workbook_part(workbook.file, batch);
    for (const pugi::xml_node row : document.children()) {
      if (has_local_name(row.name(), "row")) reader.read_row(row);
    }
  }
  return std::move(reader).build_table();
}

}  // namespace entail
