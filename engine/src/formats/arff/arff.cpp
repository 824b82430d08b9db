// Weka's ARFF format: column declarations, followed by dense or sparse rows. As in Weka, any run of
// commas and whitespace separates tokens.

#include <cmath>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "formats/arff/date_pattern.hpp"
#include "formats/context_writers.hpp"
#include "support/limit_checks.hpp"
#include "support/parse_as.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

constexpr std::string_view kEscapedCharacters = "\n\r\t";
constexpr std::string_view kEscapeLetters = "nrt";
constexpr std::string_view kArffSeparators = ", \t";
constexpr std::string_view kArffDelimiters = ", \t%{}";

/// Parses a number as Java does, so `063`, `+5`, `1.5f` and `NaN` are valid.
std::optional<double> parse_java_number(std::string_view text) {
  consume_prefix(text, "+");
  if (text.size() > 1 && std::string_view("fFdD").contains(text.back())) text.remove_suffix(1);
  const std::optional<double> number = parse_number<double>(text);
  return number && !std::isinf(*number) ? number : std::nullopt;
}

class ArffParser {
 public:
  explicit ArffParser(const Text& text) : table_{.file = text.name, .has_header = true} {}

  RawTable parse_table(std::string_view content) {
    std::vector<Line> rows;
    for (const Line& line : split_lines(content)) {
      if (!start_line(line)) continue;
      is_in_data_ ? rows.push_back(line) : parse_declaration();
    }
    if (!is_in_data_) throw_error("the file ends before @data", DiagnosticCode::truncated_input);
    // Check before allocating: the sparse row `{}` expands to one cell per column.
    check_context_size(table_.file, rows.size(), table_.columns.size());
    for (const Line& line : rows) {
      start_line(line);
      parse_row();
    }
    if (weighted_row_count_ > 0) {
      table_.diagnostics.push_back(make_note(DiagnosticCode::ignored_data,
                                             "each row is one object; ignored the weights of " +
                                                 format_count(weighted_row_count_, "row")));
    }
    return std::move(table_);
  }

 private:
  struct Token {
    std::string text = {};
    bool is_quoted = false;
  };

  /// Returns false if `line` is blank or a comment.
  bool start_line(const Line& line) {
    remaining_ = trim_whitespace(line.text);
    line_number_ = line.number;
    return !is_at_end();
  }

  /// Skips separators, and returns whether the line has no further token.
  bool is_at_end() {
    remaining_.remove_prefix(
        std::min(remaining_.find_first_not_of(kArffSeparators), remaining_.size()));
    return remaining_.empty() || remaining_.starts_with('%');
  }

  bool consume_symbol(char symbol) {
    return !is_at_end() && consume_prefix(remaining_, {&symbol, 1});
  }

  /// Reads a quoted string or a word. `expected` describes it for the error if there is neither.
  Token read_token(std::string_view expected) {
    if (is_at_end() || remaining_.starts_with('{') || remaining_.starts_with('}')) {
      throw_error(fmt::format("expected {}, found '{}'", expected, truncate_text(remaining_)));
    }
    const char quote = remaining_.front();
    if (quote != '\'' && quote != '"') {
      const std::string_view text = remaining_.substr(0, remaining_.find_first_of(kArffDelimiters));
      remaining_.remove_prefix(text.size());
      return {std::string(trim_whitespace(text))};
    }
    Token token{.is_quoted = true};
    for (remaining_.remove_prefix(1); !remaining_.starts_with(quote); remaining_.remove_prefix(1)) {
      const bool is_escaped = consume_prefix(remaining_, "\\");
      if (remaining_.empty()) throw_error(fmt::format("missing closing quote ({})", quote));
      const std::size_t escape =
          is_escaped ? kEscapeLetters.find(remaining_.front()) : std::string_view::npos;
      token.text +=
          escape == std::string_view::npos ? remaining_.front() : kEscapedCharacters[escape];
    }
    remaining_.remove_prefix(1);
    return token;
  }

  void parse_declaration() {
    const std::string keyword = to_lower_case(read_token("a declaration").text);
    if (keyword == "@attribute") {
      parse_column_declaration();
    } else if (keyword == "@data") {
      if (table_.columns.empty()) throw_error("expected an @attribute declaration before @data");
      is_in_data_ = true;
    } else if (keyword != "@relation") {
      throw_error(fmt::format("expected @relation, @attribute or @data, found '{}'",
                              truncate_text(keyword)));
    }
  }

  void parse_column_declaration() {
    RawColumn& column = table_.columns.emplace_back();
    check_limit(table_.file, line_number_, table_.columns.size(), kMaxAttributes, "columns");
    date_patterns_.emplace_back();
    column.name = read_token("a column name").text;
    column.is_declared = consume_symbol('{');
    if (column.is_declared) {
      while (!consume_symbol('}')) column.dictionary.add_name(read_token("a value or '}'").text);
      return;
    }
    std::string name = to_lower_case(read_token("a type").text);
    name = name.substr(0, name.find('['));  // A range may follow, as in `real[0,1]`.
    column.is_string = name == "string";
    const bool is_numeric = name == "numeric" || name == "real" || name == "integer";
    if (name == "date") {
      const bool has_pattern = !is_at_end() && !remaining_.starts_with('{');
      date_patterns_.back() =
          has_pattern ? read_token("a date pattern").text : "yyyy-MM-dd'T'HH:mm:ss";
    } else if (!is_numeric && !column.is_string) {
      throw_error(fmt::format("expected the type numeric, string, date or {{values}}, found '{}'",
                              truncate_text(name)),
                  name == "relational" ? DiagnosticCode::unsupported_construct
                                       : DiagnosticCode::syntax_error);
    }
  }

  Column::Cell parse_cell(std::size_t index) {
    RawColumn& column = table_.columns[index];
    const Token token = read_token("a value");
    if (!token.is_quoted && token.text == "?") return Column::kMissing;
    if (const std::string& pattern = date_patterns_[index]; !pattern.empty()) {
      return column.dictionary.add_name(convert_date(token.text, pattern).value_or(token.text));
    }
    if (const std::optional<Attribute> cell = column.dictionary.find_attribute(token.text)) {
      return *cell;
    }
    if (column.is_string) return column.dictionary.add_name(token.text);
    const std::optional<double> number =
        column.is_declared ? std::nullopt : parse_java_number(token.text);
    if (!number) {
      throw_error(fmt::format("value '{}' in column \"{}\" is not {}", truncate_text(token.text),
                              truncate_text(column.name),
                              column.is_declared ? "a declared value" : "a number"),
                  DiagnosticCode::invalid_value);
    }
    if (std::isnan(*number)) return Column::kMissing;
    return column.dictionary.add_name(format_shortest_number(*number));
  }

  void parse_row() {
    consume_symbol('{') ? parse_sparse_row() : parse_dense_row();
    const std::string_view rest = remaining_;
    if (consume_symbol('{')) {
      const std::optional<double> weight = parse_java_number(read_token("a weight").text);
      if (!weight || !consume_symbol('}')) throw_error("expected a row weight such as {2}");
      if (*weight != 1) ++weighted_row_count_;
    }
    if (!is_at_end()) {
      throw FileError(DiagnosticCode::row_length_mismatch, {table_.file, line_number_},
                      fmt::format("unexpected text '{}' after the row's {}", truncate_text(rest),
                                  format_count(table_.columns.size(), "cell")),
                      {"enclose a value that has spaces or commas in quotes"});
    }
    table_.line_numbers.push_back(line_number_);
  }

  void parse_dense_row() {
    for (std::size_t index = 0; index < table_.columns.size(); ++index) {
      if (is_at_end()) {
        throw_error(fmt::format("the row has {}, expected {}", format_count(index, "cell"),
                                table_.columns.size()),
                    DiagnosticCode::row_length_mismatch);
      }
      table_.columns[index].cells.push_back(parse_cell(index));
    }
  }

  /// An omitted cell is 0, or the first declared value.
  void parse_sparse_row() {
    for (RawColumn& column : table_.columns) {
      const Column::Cell first_value = column.dictionary.size() == 0 ? Column::kMissing : 0;
      column.cells.push_back(column.is_declared ? first_value : column.dictionary.add_name("0"));
    }
    while (!consume_symbol('}')) {
      const std::string text = read_token("a column index or '}'").text;
      const std::size_t index = parse_count(text).value_or(SIZE_MAX);
      if (index >= table_.columns.size()) {
        throw_error(fmt::format("expected a column index below {}, found '{}'",
                                table_.columns.size(), truncate_text(text)),
                    DiagnosticCode::unknown_column);
      }
      table_.columns[index].cells.back() = parse_cell(index);
    }
  }

  [[noreturn]] void throw_error(std::string message,
                                DiagnosticCode code = DiagnosticCode::syntax_error) const {
    throw FileError(code, {table_.file, line_number_}, std::move(message));
  }

  RawTable table_;
  std::vector<std::string> date_patterns_;  ///< Indexed by column; empty for other types.
  std::size_t weighted_row_count_ = 0;
  bool is_in_data_ = false;
  std::string_view remaining_;  ///< The unparsed part of the current line.
  std::size_t line_number_ = 1;
};

std::string quote_name(std::string_view name) {
  std::string text = "'";
  for (const char character : name) {
    const std::size_t escape = kEscapedCharacters.find(character);
    if (escape != std::string_view::npos || character == '\'' || character == '\\') text += '\\';
    text += escape == std::string_view::npos ? character : kEscapeLetters[escape];
  }
  return text + '\'';
}

}  // namespace

RawTable parse_arff(const Text& text) {
  return ArffParser(text).parse_table(text.content);
}

std::string format_arff(const Context& context) {
  validate_context_names(
      context, "ARFF", [](std::string_view name) { return !name.empty() && !name.contains('\0'); });
  Vocabulary columns = context.get_attributes();
  const Attribute name_column = add_unique_name(columns, "name");
  std::string text = fmt::format("@relation context\n\n@attribute {} string\n",
                                 quote_name(columns.get_name(name_column)));
  for (const std::string& name : context.get_attributes().get_names()) {
    text += fmt::format("@attribute {} {{no,yes}}\n", quote_name(name));
  }
  text += "\n@data\n";
  for (const auto [name, row] : std::views::zip(context.get_objects(), context.get_rows())) {
    text += quote_name(name);
    for (std::size_t attribute = 0; attribute < row.size(); ++attribute) {
      text += row[attribute] ? ",yes" : ",no";
    }
    text += '\n';
  }
  return text;
}

}  // namespace entail
