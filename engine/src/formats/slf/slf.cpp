// Galicia's `.slf` format: the counts, the names and a 0/1 matrix, each under a section title.

#include <algorithm>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "formats/data_readers.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

class SlfParser {
 public:
  explicit SlfParser(const Text& text) : file_(text.name), remaining_(text.content) {}

  Context parse_context() {
    expect_section("[lattice]");
    const std::size_t object_count = read_count("the object count");
    const std::size_t attribute_count = read_count("the attribute count");
    check_context_size(file_, object_count, attribute_count, line_number_);
    expect_section("[objects]");
    std::vector<std::string_view> objects;
    while (objects.size() < object_count) objects.push_back(read_line("an object name"));
    expect_section("[attributes]");
    Context context(read_attributes(attribute_count));
    expect_section("[relation]");
    for (const std::string_view object : objects) {
      context.add_object(std::string(object), read_row(attribute_count));
    }
    if (const std::string_view line = skip_blank_lines(); !line.empty()) {
      throw_error(DiagnosticCode::syntax_error,
                  fmt::format("unexpected line '{}' after the {} that the header declares",
                              truncate_text(line), format_count(object_count, "row")));
    }
    return context;
  }

 private:
  /// Consumes and returns the next non-blank line, which is empty at the end of the file.
  std::string_view skip_blank_lines() {
    std::string_view line;
    for (; line.empty() && !remaining_.empty(); ++line_number_) {
      line = trim_whitespace(consume_line(remaining_));
    }
    return line;
  }

  std::string_view read_line(std::string_view expected) {
    const std::string_view line = skip_blank_lines();
    if (!line.empty()) return line;
    throw_error(DiagnosticCode::truncated_input, fmt::format("the file ends before {}", expected));
  }

  void expect_section(std::string_view title) {
    const std::string_view line = read_line(title);
    if (to_lower_case(line) != title) throw_mismatch(title, line);
  }

  std::size_t read_count(std::string_view expected) {
    const std::string_view line = read_line(expected);
    const std::optional<std::size_t> count = parse_count(line);
    if (!count) throw_mismatch(expected, line);
    return *count;
  }

  Vocabulary read_attributes(std::size_t count) {
    Vocabulary names;
    for (std::size_t index = 0; index < count; ++index) {
      const std::string_view name = read_line("an attribute name");
      if (names.add_name(name) == index) continue;
      throw_error(DiagnosticCode::duplicate_name,
                  fmt::format("duplicate attribute \"{}\"", truncate_text(name)));
    }
    return names;
  }

  AttributeSet read_row(std::size_t cell_count) {
    AttributeSet row;
    for (std::string_view line = cell_count == 0 ? "" : read_line("a row"); !line.empty();) {
      const std::string_view cell = consume_word(line);
      if (cell != "0" && cell != "1") throw_mismatch("0 or 1", cell);
      row.push_back(cell == "1");
    }
    if (row.size() == cell_count) return row;
    throw_error(DiagnosticCode::row_length_mismatch,
                fmt::format("the row has {}, expected {} (the attribute count)",
                            format_count(row.size(), "cell"), cell_count));
  }

  [[noreturn]] void throw_mismatch(std::string_view expected, std::string_view found) const {
    throw_error(DiagnosticCode::syntax_error,
                fmt::format("expected {}, found '{}'", expected, truncate_text(found)));
  }

  [[noreturn]] void throw_error(DiagnosticCode code, std::string message) const {
    throw FileError(code, {file_, std::max(1UZ, line_number_)}, std::move(message));
  }

  std::string file_;
  std::string_view remaining_;
  std::size_t line_number_ = 0;
};

}  // namespace

Context parse_slf(const Text& text) {
  return SlfParser(text).parse_context();
}

}  // namespace entail
