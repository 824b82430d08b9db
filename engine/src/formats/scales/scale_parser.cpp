#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "entail/formats/scale_file.hpp"
#include "entail/support/limits.hpp"
#include "formats/data_readers.hpp"
#include "support/files.hpp"
#include "support/json_string.hpp"
#include "support/name_lists.hpp"
#include "support/scanning.hpp"
#include "tables/scale_fitting.hpp"
#include "tables/scale_keywords.hpp"

namespace entail {
namespace {

using Kind = Scale::Kind;
using Discretization = Scale::Discretization;

/// The settings of the whole table, which are written as `* = KEYWORD: ARGUMENT, ...`.
constexpr std::array<std::string_view, 4> kSettingKeywords = {"missing", "decimal", "dates",
                                                              "skip"};

/// Sets `result` to the enumerator whose index in `keywords` has `word`. Returns false if none has.
template <class Enum>
bool parse_keyword(std::span<const std::string_view> keywords, std::string_view word,
                   Enum& result) {
  const auto found = std::ranges::find(keywords, word);
  if (found != keywords.end()) result = static_cast<Enum>(found - keywords.begin());
  return found != keywords.end();
}

/// Applies a word that follows the kind of `scale`. Returns false if `word` is none for that kind.
bool parse_modifier(std::string_view word, Scale& scale) {
  std::size_t separator_index = 0;
  if (word == "gaps" || word == "others") {
    (word == "gaps" ? scale.allows_missing : scale.allows_unlisted) = true;
  } else if (word == "numbers" && scale.kind == Kind::nominal) {
    scale.is_numeric = true;
  } else if (word == "crosses" && (scale.kind == Kind::yes_no || scale.kind == Kind::dichotomic)) {
    scale.has_blank_no = true;
  } else if (scale.kind == Kind::set &&
             parse_keyword(kItemSeparatorKeywords, word, separator_index)) {
    scale.item_separator = kItemSeparatorSymbols[separator_index];
  } else {
    return parse_keyword(kDiscretizationKeywords, word, scale.discretization) || word == "with" ||
           word == "and" || word == "by";
  }
  return true;
}

/// Parses one line of choices, each of the form `COLUMN = HEAD[: ARGUMENT, ...]`.
class ScaleParser {
 public:
  ScaleParser(SourceLocation location, std::string_view line)
      : location_(std::move(location)), remaining_(line) {}

  void parse_choices(DataOptions& options, const std::filesystem::path& base_directory) {
    while (!is_at_end()) {
      if (consume_symbol(';')) continue;
      const std::string_view choice = remaining_;
      const std::string column = read_token("=;");
      if (column.empty() || !consume_symbol('=')) {
        throw_error("expected COLUMN=SCALE, as in age=cuts:30,50", choice);
      }
      const std::string head = read_token(":;");
      std::vector<std::string> arguments;
      for (bool has_next = consume_symbol(':'); has_next; has_next = consume_symbol(',')) {
        arguments.push_back(read_token(",;"));
      }
      if (!is_at_end() && !consume_symbol(';')) {
        throw_error("expected ';' or the end of the line", remaining_);
      }

      const std::string keyword = to_lower_case(head);
      if (keyword == "names" && arguments.empty()) {
        options.table.name_column = column;
      } else if (keyword == "ignore" && arguments.empty()) {
        options.table.ignored_columns.push_back(column);
      } else if (std::ranges::contains(kSettingKeywords, keyword)) {
        if (column != "*") throw_error("expected the column * for '" + keyword + '\'', column);
        parse_setting(keyword, arguments, options.table);
      } else {
        Scale scale = parse_scale(head, std::move(arguments));
        if (scale.kind == Kind::custom) scale.file = base_directory / scale.file;
        options.scales.choices.push_back({column, std::move(scale)});
      }
    }
  }

 private:
  /// Skips whitespace, and returns whether the line has no further token.
  bool is_at_end() {
    remaining_ = trim_whitespace(remaining_);
    return remaining_.empty() || remaining_.starts_with('#');
  }

  bool consume_symbol(char symbol) {
    return !is_at_end() && consume_prefix(remaining_, {&symbol, 1});
  }

  /// Returns whether `arguments` is `first`. Throws `FileError` unless it is `first` or `second`.
  [[nodiscard]] bool is_first_choice(std::span<const std::string> arguments, std::string_view first,
                                     std::string_view second) const {
    if (arguments.size() != 1 || (arguments[0] != first && arguments[0] != second)) {
      throw_error(fmt::format("expected '{}' or '{}'", first, second),
                  format_name_sample(arguments));
    }
    return arguments[0] == first;
  }

  /// `keyword` is one of `kSettingKeywords`.
  void parse_setting(std::string_view keyword, const std::vector<std::string>& arguments,
                     TableOptions& table) const {
    if (keyword == "missing") {
      merge_markers(table, {.missing_markers = arguments});
    } else if (keyword == "decimal") {
      table.decimal_mark = is_first_choice(arguments, "point", "comma") ? '.' : ',';
    } else if (keyword == "dates") {
      table.date_order =
          is_first_choice(arguments, "dmy", "mdy") ? DateOrder::day_first : DateOrder::month_first;
    } else {
      SkippedRows rows = table.skipped_rows.value_or(SkippedRows{});
      for (const std::string& row : arguments) {
        if (row == "none") continue;
        (is_first_choice({&row, 1}, "units", "totals") ? rows.has_units : rows.has_totals) = true;
      }
      table.skipped_rows = rows;
    }
  }

  /// Reads a JSON string, or the text up to one of `delimiters` or a comment.
  std::string read_token(std::string_view delimiters) {
    if (is_at_end()) return {};
    if (!remaining_.starts_with('"')) {
      std::string_view text = remaining_.substr(0, remaining_.find_first_of(delimiters));
      text = text.substr(0, text.find(" #"));
      remaining_.remove_prefix(text.size());
      return std::string(trim_whitespace(text));
    }
    const std::size_t end = find_closing_quote(remaining_);
    std::optional<std::string> text = unquote_string(remaining_.substr(0, end + 1));
    if (!text) throw_error("expected a closed string with valid JSON escapes", remaining_);
    remaining_.remove_prefix(end + 1);
    return std::move(*text);
  }

  /// Parses the keywords before the colon, such as `ordinal cuts with gaps`.
  [[nodiscard]] Scale parse_head(std::string_view head) const {
    const std::string lowercase = to_lower_case(head);
    Scale scale;
    bool has_kind = false;
    for (std::string_view words = lowercase; !(words = trim_whitespace(words)).empty();) {
      const std::string_view word = words.substr(0, words.find_first_of(" +"));
      words.remove_prefix(std::min(words.size(), word.size() + 1));
      if (!has_kind && parse_keyword(kScaleKindKeywords, word, scale.kind)) {
        has_kind = true;
      } else if (!parse_modifier(word, scale)) {
        throw FileError(
            DiagnosticCode::invalid_scale, location_,
            fmt::format("unknown scale '{}'", truncate_text(head)),
            Hint("use yes-no, dichotomic, nominal, set, ordinal, interordinal, quantiles:N, "
                 "width:N, cuts:A,B, FILE.cxt, names or ignore"));
      }
    }
    const bool is_discretized = scale.discretization != Discretization::none;
    if (!has_kind && !is_discretized) throw_error("expected a scale after '='", head);
    if (!has_kind) scale.kind = Kind::bins;
    if (is_discretized && (scale.kind < Kind::bins || scale.kind > Kind::interordinal)) {
      throw_error("expected bins, ordinal or interordinal with cuts, quantiles or width", head);
    }
    if (scale.kind == Kind::bins && !is_discretized) {
      scale.discretization = Discretization::quantiles;
    }
    return scale;
  }

  [[nodiscard]] Scale parse_scale(const std::string& head,
                                  std::vector<std::string> arguments) const {
    if (arguments.empty() && find_input_format(head)) return {.kind = Kind::custom, .file = head};
    Scale scale = parse_head(head);
    const std::string found = format_name_sample(arguments);
    if (scale.kind == Kind::custom) {
      if (arguments.size() != 1) throw_error("expected one path after 'file:'", found);
      scale.file = arguments.front();
    } else if (scale.discretization >= Discretization::quantiles) {
      scale.bin_count = arguments.size() == 1 ? parse_count(arguments.front()).value_or(0) : 0;
      if (!arguments.empty() && (scale.bin_count < 2 || scale.bin_count > kMaxScaleIntervals)) {
        throw_error(fmt::format("expected a bin count from 2 to {}", kMaxScaleIntervals), found);
      }
    } else {
      scale.values = std::move(arguments);
      validate_values(scale, found);
    }
    return scale;
  }

  void validate_values(const Scale& scale, std::string_view found) const {
    if (scale.discretization == Discretization::cuts &&
        (scale.values.empty() || !parse_ascending_numbers(scale.values))) {
      throw_error(
          "expected ascending numbers with a decimal point, or dates as YYYY-MM-DD, after 'cuts:'",
          found);
    }
    if (scale.kind < Kind::nominal && !scale.values.empty()) {
      throw_error("expected no values after auto, yes-no or dichotomic", found);
    }
    const std::set<std::string_view> distinct(scale.values.begin(), scale.values.end());
    if (distinct.size() < scale.values.size() || distinct.contains("")) {
      throw_error("expected distinct, non-empty scale values", found);
    }
  }

  [[noreturn]] void throw_error(std::string_view expectation, std::string_view found) const {
    throw FileError(DiagnosticCode::invalid_scale, location_,
                    fmt::format("{}, found '{}'", expectation, truncate_text(found)));
  }

  SourceLocation location_;
  std::string_view remaining_;  ///< The unparsed part of the line.
};

}  // namespace

void parse_scales(const Text& text, DataOptions& options,
                  const std::filesystem::path& base_directory) {
  set_default_context_loader(options.scales);
  // Text without a line break comes from an option or a comment, so it has no line number.
  const bool has_line_numbers = text.content.find_first_of("\r\n") != std::string::npos;
  for (const Line& line : split_lines(text.content)) {
    ScaleParser({text.name, has_line_numbers ? line.number : 0}, line.text)
        .parse_choices(options, base_directory);
  }
}

void read_scale_file(const std::filesystem::path& path, DataOptions& options) {
  parse_scales(read_text(path), options, path.parent_path());
}

}  // namespace entail
