#include "formats/csv/csv_rows.hpp"

#include <algorithm>
#include <csv.h>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "support/csv_cell.hpp"
#include "support/files.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr std::size_t kDialectSampleRows = 60;

/// The attribute limit plus the name column.
constexpr std::size_t kMaxRowCells = kMaxAttributes + 1;

/// A separate type, because during dialect detection it may only mean a wrong separator.
class QuoteError : public FileError {
 public:
  QuoteError(SourceLocation location, std::string message)
      : FileError(DiagnosticCode::syntax_error, std::move(location), std::move(message),
                  Hint("enclose the whole cell in quotes, and double each quote inside it")) {}
};

/// Wraps libcsv. Takes one line per call, so that the caller knows each row's line number.
class CsvParser {
 public:
  explicit CsvParser(char separator) : separator_(separator) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    // libcsv grows its buffer linearly, and an unclosed quote buffers the rest of the file.
    csv_set_blk_size(&parser_, 1UZ << 16U);
  }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  /// Returns false if `line` has a misplaced quote.
  bool parse_line(std::string_view line) {
    if (has_row_) {
      bytes_.clear();
      cell_ends_.clear();
      cells_.clear();
      // Most lines have no quote. Splitting those in place is several times faster than libcsv.
      if (!line.contains('"')) return split_line(line);
      has_row_ = false;
    }
    if (!parse_bytes(line) || !parse_bytes("\n")) return false;
    for (std::size_t index = 0, begin = 0; has_row_ && index < cell_ends_.size(); ++index) {
      append_cell(std::string_view(bytes_).substr(begin, cell_ends_[index] - begin));
      begin = cell_ends_[index];
    }
    return true;
  }

  [[nodiscard]] bool has_row() const { return has_row_; }

  /// Returns the number of cells in the current row so far, capped at `kMaxRowCells + 1`.
  [[nodiscard]] std::size_t get_cell_count() const {
    return std::max(cell_ends_.size(), cells_.size());
  }

  /// Returns the cells of the completed row. They are valid until the next line is parsed.
  [[nodiscard]] std::span<const std::string_view> get_row() const { return cells_; }

 private:
  void append_cell(std::string_view text) {
    const std::string_view cell = trim_whitespace(text);
    if (separator_ != ' ' || !cell.empty()) cells_.push_back(strip_formula_guard(cell));
  }

  bool split_line(std::string_view line) {
    for (const char* begin = line.begin(); cells_.size() <= kMaxRowCells;) {
      const char* const end = std::ranges::find(begin, line.end(), separator_);
      append_cell({begin, end});
      if (end == line.end()) break;
      begin = end + 1;
    }
    return true;
  }

  bool parse_bytes(std::string_view text) {
    if (csv_parse(&parser_, text.data(), text.size(), handle_cell, handle_row_end, this) ==
        text.size()) {
      return true;
    }
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    return false;
  }

  static void handle_cell(void* bytes, std::size_t size, void* self) {
    auto& parser = *static_cast<CsvParser*>(self);
    if (parser.cell_ends_.size() > kMaxRowCells) return;
    if (size > 0) parser.bytes_.append(static_cast<const char*>(bytes), size);
    parser.cell_ends_.push_back(parser.bytes_.size());
  }
  static void handle_row_end(int /*terminator*/, void* self) {
    static_cast<CsvParser*>(self)->has_row_ = true;
  }

  csv_parser parser_ = {};
  char separator_;
  std::string bytes_;                   ///< The concatenated cells of the current row.
  std::vector<std::size_t> cell_ends_;  ///< Offsets into `bytes_`.
  bool has_row_ = true;                 ///< False inside a quoted cell that spans lines.
  std::vector<std::string_view> cells_;
};

/// How consistently a separator splits the sampled rows.
struct DialectScore {
  CsvDialect dialect;
  std::size_t row_count = 0;
  std::size_t split_row_count = 0;       ///< Rows with at least two cells.
  std::size_t consistent_row_count = 0;  ///< Split rows with `dialect.column_count` cells.
  bool splits_first_row = false;
};

DialectScore score_separator(const Text& text, char separator, const TableOptions& options) {
  // The first row of a cross table is its header, which determines the column count.
  const std::size_t sample_size = options.format == FileFormat::cross ? 1 : kDialectSampleRows;
  DialectScore score{{separator, 1, options.skipped_line_count.value_or(0)}};
  std::vector<std::size_t> cell_counts;
  try {
    read_csv_rows(text, score.dialect, [&](const CsvRow& row) {
      if (row.cells.size() > 1) cell_counts.push_back(row.cells.size());
      if (score.row_count == 0) score.splits_first_row = row.cells.size() > 1;
      return ++score.row_count < sample_size;
    });
  } catch (const QuoteError&) {
    ++score.row_count;  // If this separator is selected, parsing the table reports the error.
  }
  // A `|` in at most half of the rows is text in a single-column table.
  if (separator == '|' && !options.separator && 2 * cell_counts.size() <= score.row_count) {
    return score;
  }
  score.split_row_count = cell_counts.size();
  for (const std::size_t cell_count : cell_counts) {
    const auto frequency = static_cast<std::size_t>(std::ranges::count(cell_counts, cell_count));
    if (frequency <= score.consistent_row_count) continue;
    score.consistent_row_count = frequency;
    score.dialect.column_count = cell_count;
  }
  return score;
}

}  // namespace

std::optional<char> find_declared_separator(std::string_view content) {
  const std::string_view line = get_first_line(content.substr(0, 6));
  return line.starts_with("sep=") && line.size() == 5 ? std::optional(line.back()) : std::nullopt;
}

CsvDialect detect_dialect(const Text& text, const TableOptions& options) {
  if (options.separator) return score_separator(text, *options.separator, options).dialect;

  if (const std::optional<char> separator = find_declared_separator(text.content)) {
    TableOptions body_options = options;
    body_options.skipped_line_count = std::max(1UZ, options.skipped_line_count.value_or(0));
    return score_separator(text, *separator, body_options).dialect;
  }

  // In order of priority. The comma has a low one because it also occurs in numbers and text.
  std::vector<DialectScore> scores;
  for (const char separator : {'\t', ';', ',', '|'}) {
    scores.push_back(score_separator(text, separator, options));
  }
  const DialectScore best = std::ranges::max(scores, {}, &DialectScore::consistent_row_count);
  const std::string extension = get_content_extension(text.name);
  if (2 * best.split_row_count < best.row_count && extension != ".csv" && extension != ".tsv") {
    const DialectScore spaces = score_separator(text, ' ', options);
    if (2 * spaces.split_row_count >= spaces.row_count) return spaces.dialect;
  }
  if (best.consistent_row_count == 0) {
    return {extension == ".tsv" ? '\t' : ',', 1, best.dialect.skipped_line_count};
  }
  const auto is_plausible = [&](const DialectScore& score) {
    // A separator that is absent from the header is cell content, as in the list `a;b`.
    const bool is_content = !score.splits_first_row && best.consistent_row_count == best.row_count;
    return 5 * score.consistent_row_count >= 4 * best.consistent_row_count && !is_content;
  };
  return std::ranges::find_if(scores, is_plausible)->dialect;
}

void read_csv_rows(const Text& text, const CsvDialect& dialect, const RowVisitor& visit_row) {
  CsvParser parser(dialect.separator);
  std::size_t start_line = 0;  // The first line of the current row; 0 between rows.
  std::string_view remaining = text.content;
  for (std::size_t number = 1; !remaining.empty(); ++number) {
    std::string_view line = consume_line(remaining);
    if (start_line == 0) {
      if (dialect.filter_line) line = dialect.filter_line(line);
      if (number <= dialect.skipped_line_count || trim_whitespace(line).empty()) continue;
      start_line = number;
    }
    if (!parser.parse_line(line)) {
      throw QuoteError({text.name, start_line},
                       start_line == number
                           ? fmt::format("misplaced quote in '{}'", truncate_text(line))
                           : fmt::format("unclosed quote, or misplaced quote on line {}", number));
    }
    if (parser.get_cell_count() > kMaxRowCells) {
      check_limit(text.name, start_line, parser.get_cell_count(), kMaxAttributes, "columns");
    }
    if (!parser.has_row()) continue;
    const CsvRow row{parser.get_row(), std::exchange(start_line, 0)};
    if (!dialect.keeps_empty_rows && std::ranges::all_of(row.cells, &std::string_view::empty))
      continue;
    if (!visit_row(row)) return;
  }
  if (start_line != 0) throw QuoteError({text.name, start_line}, "unclosed quote");
}

}  // namespace entail
