#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "formats/csv/csv_rows.hpp"
#include "formats/knowledge_base_builder.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/metadata.hpp"
#include "language/lexer.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

using RuleCells = std::array<std::string_view, 4>;
constexpr RuleCells kRuleColumns = {"premise", "conclusion", "support", "given"};

bool has_required_columns(const auto& header) {
  return std::ranges::contains(header, kRuleColumns[0]) &&
         std::ranges::contains(header, kRuleColumns[1]);
}

[[noreturn]] void throw_missing_rule_header(const std::string& file, std::size_t line) {
  throw FileError(DiagnosticCode::wrong_content, {file, line},
                  "expected knowledge, but the header lacks the columns premise and conclusion",
                  {"if the table is data, compute its rules with 'entail base'"});
}

/// If `allows_other_columns` is set, any columns may follow `premise` and `conclusion`.
bool is_rule_header_line(std::string_view line, bool allows_other_columns) {
  constexpr std::size_t kMaxPrefixLength = 200;
  constexpr std::array<std::string_view, 5> kMetricWords = {"confidence", "conf", "lift", "p",
                                                            "value"};
  if (line.starts_with('#')) return false;
  // Splitting at non-letters accepts any separator and any quoting.
  std::string prefix = to_lower_case(line.substr(0, kMaxPrefixLength));
  std::ranges::replace_if(prefix, [](char byte) { return byte < 'a' || byte > 'z'; }, ' ');
  std::vector<std::string_view> words = split_fields(prefix, " ");
  std::erase(words, "");
  const auto is_rule_column = [&](std::string_view word) {
    return std::ranges::contains(kRuleColumns, word) || std::ranges::contains(kMetricWords, word);
  };
  return (allows_other_columns &&
          std::ranges::equal(words | std::views::take(2), kRuleColumns | std::views::take(2))) ||
         (std::ranges::all_of(words, is_rule_column) && has_required_columns(words));
}

/// Returns the offset of the header, which may follow a title or a `sep=` line.
std::optional<std::size_t> find_rule_header(std::string_view content) {
  constexpr std::size_t kMaxTitleLines = 10;
  std::string_view remainder = content;
  for (std::size_t index = 0; index <= kMaxTitleLines && !remainder.empty(); ++index) {
    const std::size_t offset = content.size() - remainder.size();
    const std::string_view line = consume_line(remainder);
    if (line.contains("->")) break;
    if (is_rule_header_line(line, index == 0)) return offset;
  }
  return std::nullopt;
}

/// Returns `std::nullopt` for a missing value, and for a fraction of an unknown object count.
std::optional<std::size_t> parse_support_cell(std::string_view cell,
                                              const SourceLocation& location) {
  constexpr std::array<std::string_view, 8> kMissingMarkers = {"",     "n/a",  "na", "nan",
                                                               "null", "none", "-",  "?"};
  if (const auto count = parse_count(cell)) return count;
  if (std::ranges::contains(kMissingMarkers, to_lower_case(cell))) return std::nullopt;
  if (cell.ends_with('%')) return std::nullopt;
  // Data frame libraries write an integer column that has empty cells as floating point, and
  // spreadsheets may use a decimal comma.
  std::string text(trim_whitespace(cell));
  if (text.starts_with("0,") || text.ends_with(",0")) std::ranges::replace(text, ',', '.');
  if (const std::optional<Constant> number = Constant::parse_number(text)) {
    if (number->get_text().starts_with("0.")) return std::nullopt;
    if (const auto count = parse_count(number->get_text())) return count;
  }
  throw FileError(
      DiagnosticCode::invalid_value, location,
      fmt::format("invalid support '{}': expected a number of objects", truncate_text(cell)));
}

/// Returns the cells of `row` in the order of `kRuleColumns`. An absent column gives an empty cell.
RuleCells select_rule_cells(const CsvRow& row, const Names& header, const std::string& file) {
  if (row.cells.size() != header.size()) {
    throw FileError(DiagnosticCode::row_length_mismatch, {file, row.line},
                    fmt::format("the row has {}, but the header has {}",
                                format_count(row.cells.size(), "cell"), header.size()));
  }
  RuleCells cells;
  for (auto&& [column, cell] : std::views::zip(kRuleColumns, cells)) {
    const auto found = std::ranges::find(header, column);
    if (found != header.end()) cell = row.cells[static_cast<std::size_t>(found - header.begin())];
    if (cell.find_first_of("\r\n") == std::string_view::npos) continue;
    throw FileError(DiagnosticCode::syntax_error, {file, row.line},
                    fmt::format("unexpected line break in column \"{}\"", column));
  }
  return cells;
}

/// A cell cannot contain a comment. Without this check, `C#` would be read as `C`.
void validate_no_comment(std::string_view rule, const std::string& file, std::size_t line) {
  if (!rule.contains('#')) return;
  Lexer lexer(rule, file, line);
  while (lexer.get_token() != Token::end) lexer.advance_token();
  if (lexer.get_remainder().empty()) return;
  lexer.throw_syntax_error(fmt::format("unquoted '#' in '{}'", truncate_text(rule)),
                           "enclose the name in double quotes inside its cell");
}

}  // namespace

bool has_rule_table_header(std::string_view content) {
  return find_rule_header(content).has_value();
}

RuleFile parse_rule_table(Text text) {
  // The cells are in the rule language, and are parsed once all declarations are known.
  struct Fragment {
    std::string text;
    std::size_t line = 0;
  };
  std::vector<Fragment> given;
  std::vector<Fragment> rules;
  std::vector<Fragment> end_markers;
  Names header;
  // Blanking the lines above the header keeps the line numbers.
  const std::size_t title_size = find_rule_header(text.content).value_or(0);
  text.content.replace(0, title_size, split_lines({text.content.data(), title_size}).size(), '\n');
  read_csv_rows(text, detect_dialect(text, {}), [&](const CsvRow& row) {
    if (header.empty()) {
      header = row.cells | std::views::transform(to_lower_case) | std::ranges::to<Names>();
      if (!has_required_columns(header)) throw_missing_rule_header(text.name, row.line);
      return true;
    }
    auto [premise, conclusion, support, line] = select_rule_cells(row, header, text.name);
    if (!line.empty())
      (is_marker(line, kEndMarker) ? end_markers : given).push_back({std::string(line), row.line});
    if (premise.empty() && conclusion.empty()) return true;
    std::string rule(trim_whitespace(fmt::format("{} -> {}", premise, conclusion)));
    validate_no_comment(rule, text.name, row.line);
    const bool is_lower_bound = consume_prefix(support, ">=");
    if (const auto count = parse_support_cell(support, {text.name, row.line})) {
      append_support_comment(rule, *count, is_lower_bound);
    }
    rules.push_back({std::move(rule), row.line});
    return true;
  });
  std::vector<Line> lines;
  for (const auto* fragments : {&given, &rules, &end_markers}) {
    for (const auto& [content, line] : *fragments) lines.push_back({content, content, line});
  }
  KnowledgeBaseBuilder builder(std::move(text.name));
  if (std::ranges::contains(header, "confidence") || std::ranges::contains(header, "conf")) {
    builder.set_metadata({.is_approximate = true});
  }
  builder.parse_declarations(lines);
  for (const Line& line : lines) builder.parse_line(line.text, line.number);
  return std::move(builder).build_rule_file();
}

}  // namespace entail
