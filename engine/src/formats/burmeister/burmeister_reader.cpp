#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <span>
#include <utility>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>

#include "closures/bits.hpp"
#include "entail/formats/burmeister.hpp"
#include "entail/support/errors.hpp"
#include "support/files.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

using Lines = std::span<const Line>;

bool is_blank(const Line& line) {
  return line.text.empty();
}

bool is_valid_cell(char cell) {
  return cell == '.' || cell == 'X' || cell == 'x';
}

bool is_valid_row(std::string_view text, std::size_t cell_count) {
  // The loop has no early exit, so that the compiler can vectorize it.
  unsigned char has_invalid = 0;
  for (const char cell : text) has_invalid |= static_cast<unsigned char>(!is_valid_cell(cell));
  return text.size() == cell_count && has_invalid == 0;
}

std::string replace_unknown_cells(const Line& row, char replacement) {
  std::string cells(row.text);
  std::ranges::replace(cells, '?', replacement);
  return cells;
}

/// Converts 8 cells per step: bit 6 is set in `X` and `x` but not in `.`, and one multiplication
/// gathers that bit of 8 bytes into one byte. `words` is a reusable buffer.
AttributeSet parse_row(std::string_view row, std::vector<Word>& words) {
  constexpr Word kLowBits = 0x0101010101010101;
  constexpr Word kGatherMultiplier = 0x0102040810204080;
  constexpr unsigned kLetterBit = 6;
  constexpr unsigned kCellsPerStep = sizeof(Word);
  words.assign(count_words(row.size()), 0);
  for (std::size_t offset = 0; offset < row.size(); offset += kCellsPerStep) {
    std::array<char, kCellsPerStep> cells = {};
    if (row.size() - offset >= kCellsPerStep) {
      std::copy_n(row.data() + offset, kCellsPerStep, cells.data());
    } else {
      row.copy(cells.data(), kCellsPerStep, offset);
    }
    const Word bytes = boost::endian::little_to_native(std::bit_cast<Word>(cells));
    const Word bits =
        (((bytes >> kLetterBit) & kLowBits) * kGatherMultiplier) >> (kWordBits - kCellsPerStep);
    words[offset / kWordBits] |= bits << (offset % kWordBits);
  }
  AttributeSet set(row.size());
  boost::from_block_range(words.begin(), words.end(), set);
  return set;
}

/// Returns the number of non-blank lines after the header. Rows without attributes are blank.
std::size_t count_body_lines(std::size_t object_count, std::size_t attribute_count) {
  return object_count + attribute_count + (attribute_count == 0 ? 0 : object_count);
}

/// Returns whether `lines` are two counts, followed by exactly the lines that those require.
bool has_matching_counts(Lines lines) {
  if (lines.size() < 2) return false;
  const std::optional<std::size_t> object_count = parse_count(lines[0].text);
  const std::optional<std::size_t> attribute_count = parse_count(lines[1].text);
  return object_count && attribute_count &&
         lines.size() - 2 == count_body_lines(*object_count, *attribute_count);
}

class BurmeisterParser {
 public:
  explicit BurmeisterParser(const Text& text)
      : file_(text.name), lines_(split_lines(text.content)) {
    for (Line& line : lines_) line.text = trim_whitespace(line.text);
    while (!lines_.empty() && is_blank(lines_.back())) lines_.pop_back();
    last_line_number_ = std::max(1UZ, lines_.size());
    parse_header();
    replace_blank_cells(text.content);
  }

  Context parse_context() {
    Context context(parse_attributes());
    context.reserve(object_count_);
    std::vector<Word> words;
    for (std::size_t object = 0; object < object_count_; ++object) {
      const std::string_view row = attribute_count_ == 0 ? "" : validate_row(get_row(object));
      context.add_object(std::string(lines_[object].text), parse_row(row, words));
    }
    validate_end();
    return context;
  }

  PartialContext parse_partial_context() {
    PartialContext context{parse_attributes()};
    std::vector<Word> words;
    for (std::size_t object = 0; object < object_count_; ++object) {
      Example example{std::string(lines_[object].text), {}, {}};
      if (attribute_count_ > 0) {
        const Line& line = get_row(object);
        const std::string certain = replace_unknown_cells(line, '.');
        if (!is_valid_row(certain, attribute_count_)) throw_row_error(line, "'X', '.' and '?'");
        example.has = parse_row(certain, words);
        example.lacks = ~parse_row(replace_unknown_cells(line, 'X'), words);
      }
      context.examples.push_back(std::move(example));
    }
    validate_end();
    return context;
  }

 private:
  [[nodiscard]] const Line& get_row(std::size_t object) const {
    return lines_[object_count_ + attribute_count_ + object];
  }

  /// Remarks may follow the rows, but a further row or context would be lost data.
  void validate_end() const {
    for (const Line& line : Lines(lines_).subspan(body_size_)) {
      const std::size_t row_size =
          &line == &lines_[body_size_] ? line.text.size() : attribute_count_;
      if (attribute_count_ > 0 && line.text != "B" &&
          !is_valid_row(replace_unknown_cells(line, '.'), row_size) &&
          !is_blank_notation_row(line.text)) {
        continue;
      }
      throw_error(DiagnosticCode::syntax_error, line.number,
                  fmt::format("unexpected line after the last row ({})", format_declared_counts()));
    }
  }

  /// Returns whether `line` is a row with spaces in place of dots, which may lack trailing ones.
  [[nodiscard]] bool is_blank_notation_row(std::string_view line) const {
    return line.find_first_not_of("Xx? ") == std::string_view::npos &&
           line.find_first_not_of(' ', attribute_count_) == std::string_view::npos;
  }

  /// If the rows of `content` have spaces in place of dots, replaces them in `lines_`.
  void replace_blank_cells(std::string_view content) {
    const std::size_t name_count = object_count_ + attribute_count_;
    if (object_count_ == 0 || attribute_count_ == 0 || lines_.size() < name_count) return;
    const Line last_name = lines_[name_count - 1];
    std::string_view remaining(last_name.text_with_terminator.end(), content.end());
    std::size_t number = last_name.number;
    std::vector<std::string_view> rows;
    while (!remaining.empty() && is_blank_notation_row(get_first_line(remaining))) {
      rows.push_back(consume_line(remaining));
    }
    // An empty line is a separator, unless an editor has removed the trailing spaces.
    const auto is_full = [&](std::string_view row) { return row.size() >= attribute_count_; };
    if (std::cmp_equal(std::ranges::count_if(rows, is_full), object_count_)) {
      const auto first = std::ranges::find_if_not(rows, &std::string_view::empty);
      number += static_cast<std::size_t>(first - rows.begin());
      rows.erase(rows.begin(), first);
    }
    if (rows.size() < object_count_) return;
    rows.resize(object_count_);
    const auto has_blank_cell = [&](std::string_view row) {
      return row.find(' ') < attribute_count_;
    };
    const bool is_truncated = rows.back().end() == content.end() && !is_full(rows.back());
    if (is_truncated || std::ranges::none_of(rows, has_blank_cell)) return;

    std::vector<Line> row_lines;
    rewritten_rows_.assign(rows.begin(), rows.end());
    for (std::string& row : rewritten_rows_) {
      row.resize(attribute_count_, ' ');
      std::ranges::replace(row, ' ', '.');
      row_lines.push_back({row, row, ++number});
    }
    const auto begin = lines_.begin() + static_cast<std::ptrdiff_t>(name_count);
    const auto end = std::ranges::upper_bound(begin, lines_.end(), number, {}, &Line::number);
    lines_.insert_range(lines_.erase(begin, end), row_lines);
  }

  /// Reads the counts, and leaves only the names and the rows in `lines_`.
  void parse_header() {
    const auto signature = std::ranges::find_if_not(lines_, is_blank);
    if (signature == lines_.end()) {
      throw_error(DiagnosticCode::empty_input, 1, "the file is empty, expected a line 'B'");
    }
    if (signature->text != "B" && signature->text != "b") {
      throw_error(DiagnosticCode::syntax_error, signature->number,
                  fmt::format("expected 'B' at the start of a Burmeister context, found {}'{}'",
                              signature->text.starts_with('<') ? "the XML " : "",
                              truncate_text(signature->text)));
    }
    const Lines following = Lines(lines_).subspan(signature->number);
    const bool has_blank_name = !following.empty() && is_blank(following.front());
    std::vector<Line> non_blank;
    non_blank.reserve(lines_.size());
    std::ranges::remove_copy_if(following, std::back_inserter(non_blank), is_blank);

    // The context name is optional and may be a number. In that case, the line count decides.
    const bool has_name =
        !has_blank_name && !non_blank.empty() &&
        (!parse_count(non_blank.front().text) ||
         (!has_matching_counts(non_blank) && has_matching_counts(Lines(non_blank).subspan(1))));
    const Lines counts = Lines(non_blank).subspan(has_name ? 1 : 0);
    object_count_ = parse_declared_count(counts, 0, "object");
    attribute_count_ = parse_declared_count(counts, 1, "attribute");
    check_context_size(file_, object_count_, attribute_count_, counts[0].number);
    body_size_ = count_body_lines(object_count_, attribute_count_);

    if (has_positional_names(Lines(lines_).subspan(counts[1].number))) {
      lines_.erase(lines_.begin(), lines_.end() - static_cast<std::ptrdiff_t>(body_size_));
    } else {
      non_blank.erase(non_blank.begin(), non_blank.begin() + (has_name ? 3 : 2));
      lines_ = std::move(non_blank);
    }
  }

  /// Returns whether `body` has exactly the standard layout, in which a blank line among the
  /// objects is an empty name. In any other layout, blank lines are ignored.
  [[nodiscard]] bool has_positional_names(Lines body) const {
    return body.size() == body_size_ + 1 && is_blank(body.front()) &&
           std::ranges::none_of(body.subspan(1 + object_count_), is_blank);
  }

  [[nodiscard]] std::size_t parse_declared_count(Lines lines, std::size_t index,
                                                 std::string_view noun) const {
    if (index >= lines.size()) {
      throw_error(DiagnosticCode::truncated_input, last_line_number_,
                  fmt::format("the file ends before the {} count", noun));
    }
    if (const std::optional<std::size_t> count = parse_count(lines[index].text)) return *count;
    throw_error(
        DiagnosticCode::syntax_error, lines[index].number,
        fmt::format("expected the {} count, found '{}'", noun, truncate_text(lines[index].text)));
  }

  [[nodiscard]] Vocabulary parse_attributes() const {
    if (lines_.size() < body_size_) {
      throw_error(
          DiagnosticCode::truncated_input, last_line_number_,
          fmt::format("the file is truncated by {} ({})",
                      format_count(body_size_ - lines_.size(), "line"), format_declared_counts()));
    }
    const Lines lines = Lines(lines_).subspan(object_count_, attribute_count_);
    Vocabulary names;
    for (const Line& line : lines) {
      if (const std::optional<Attribute> first = names.find_attribute(line.text)) {
        throw_error(DiagnosticCode::duplicate_name, line.number,
                    fmt::format("duplicate attribute \"{}\", first defined on line {}",
                                truncate_text(line.text), lines[*first].number));
      }
      names.add_name(line.text);
    }
    return names;
  }

  /// Returns `line.text` if it is a row without unknown cells.
  [[nodiscard]] std::string_view validate_row(const Line& line) const {
    if (is_valid_row(line.text, attribute_count_)) return line.text;
    if (is_valid_row(replace_unknown_cells(line, '.'), attribute_count_)) {
      throw_error(
          DiagnosticCode::missing_value, line.number,
          fmt::format("cell {} is '?' (unknown), expected 'X' or '.'", line.text.find('?') + 1));
    }
    throw_row_error(line, "'X' and '.'");
  }

  [[noreturn]] void throw_row_error(const Line& line, std::string_view valid_cells) const {
    if (is_valid_row(replace_unknown_cells(line, '.'), line.text.size())) {
      throw_error(DiagnosticCode::row_length_mismatch, line.number,
                  fmt::format("the row has {}, expected {} (the attribute count)",
                              format_count(line.text.size(), "cell"), attribute_count_));
    }
    throw_error(DiagnosticCode::syntax_error, line.number,
                fmt::format("expected a row of {}, found '{}' ({})", valid_cells,
                            truncate_text(line.text), format_declared_counts()));
  }

  [[nodiscard]] std::string format_declared_counts() const {
    return fmt::format("the header declares {} and {}", format_count(object_count_, "object"),
                       format_count(attribute_count_, "attribute"));
  }

  [[noreturn]] void throw_error(DiagnosticCode code, std::size_t line, std::string message) const {
    throw FileError(code, {file_, line}, std::move(message));
  }

  std::string file_;
  std::vector<Line> lines_;
  std::vector<std::string> rewritten_rows_;  ///< The storage of rows that had blank cells.
  std::size_t last_line_number_ = 0;
  std::size_t object_count_ = 0;
  std::size_t attribute_count_ = 0;
  std::size_t body_size_ = 0;  ///< The expected number of name and row lines.
};

}  // namespace

Context parse_burmeister(const Text& text) {
  return BurmeisterParser(text).parse_context();
}

PartialContext parse_partial_burmeister(const Text& text) {
  return BurmeisterParser(text).parse_partial_context();
}

Context read_context(const std::filesystem::path& path) {
  return parse_burmeister(read_text(path));
}

}  // namespace entail
