#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace [[gnu::visibility("default")]] entail {

/// The UTF-8 content of a file, and the name used for it in diagnostics.
struct Text {
  std::string name;
  std::string content;
  std::string bom_encoding = {};  ///< The encoding that a byte order mark selected, if any.
};

/// Decodes `bytes` by their byte order mark, or else as UTF-8. Throws `FileError` if they are
/// invalid.
Text decode_text(std::string name, std::string_view bytes);

struct Line {
  std::string_view text;                  ///< Without the terminator.
  std::string_view text_with_terminator;  ///< With LF, CRLF or CR, if present.
  std::size_t number = 0;                 ///< 1-based.
};

/// Splits `content` at LF, CRLF and CR. The last line needs no terminator.
std::vector<Line> split_lines(std::string_view content);

/// Returns `text` without leading and trailing Unicode whitespace, including no-break spaces.
std::string_view trim_whitespace(std::string_view text);

/// Parses `text` as an unsigned decimal integer. Returns `std::nullopt` if invalid or too large.
std::optional<std::size_t> parse_count(std::string_view text);

/// Returns `text`, or its first `max_bytes` at a character boundary followed by `...`.
std::string truncate_text(std::string_view text, std::size_t max_bytes = 60);

/// Formats `count` with `noun`, as in `1 rule` and `2 rules`.
std::string format_count(std::size_t count, std::string_view noun);

}  // namespace entail
