#include "formats/baskets/basket_syntax.hpp"

#include <algorithm>
#include <utility>

#include "support/files.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr std::string_view kCommentMarkers = "#%";

using SampledLines = std::vector<std::string_view>;

/// Returns whether `text` starts with a marker that is directly followed by a name.
bool has_marked_name(std::string_view text) {
  return text.size() > 1 && kCommentMarkers.contains(text[0]) &&
         !std::string_view(" \t#%,;|").contains(text[1]);
}

/// Returns whether `line` is enclosed by `open` and `close`, and contains neither elsewhere.
bool is_enclosed_by(std::string_view line, char open, char close) {
  return line.size() >= 2 && line.front() == open && line.find(close, 1) == line.size() - 1 &&
         line.find(open, 1) >= line.size() - 1;
}

/// Returns the two characters that enclose each basket, as in `{a,b}`, or nothing.
std::string_view detect_enclosure(const SampledLines& lines) {
  const auto first_list =
      std::ranges::find_if(lines, [](std::string_view line) { return line.contains(','); });
  if (first_list == lines.end()) return {};
  for (const std::string_view pair : {"{}", "[]", "()", "\"\""}) {
    // A single item above quoted lists may be the header of a table with one column.
    if (pair[0] == '"' && first_list != lines.begin()) continue;
    const auto is_enclosed = [&](std::string_view line) {
      // Spreadsheets do not quote a single item.
      return is_enclosed_by(line, pair[0], pair[1]) ||
             (pair[0] == '"' && line.find_first_of(",\"") == std::string_view::npos);
    };
    if (std::ranges::all_of(lines, is_enclosed)) return pair;
  }
  return {};
}

std::string_view strip_enclosure(std::string_view line, std::string_view enclosure) {
  const bool is_enclosed = !enclosure.empty() && is_enclosed_by(line, enclosure[0], enclosure[1]);
  return is_enclosed ? line.substr(1, line.size() - 2) : line;
}

std::size_t count_unquoted(std::string_view line, char separator) {
  std::size_t count = 0;
  bool is_quoted = false;
  for (const char character : line) {
    is_quoted = is_quoted != (character == '"');
    if (character == separator && !is_quoted) ++count;
  }
  return count;
}

/// Prefers a separator that splits all `lines` equally, and then the one that splits most of them.
std::optional<char> detect_item_separator(const SampledLines& lines) {
  std::optional<char> best_separator;
  std::pair<bool, std::size_t> best_score = {false, 0};
  for (const char separator : {'\t', ';', '|', ','}) {
    const std::size_t first_count = lines.empty() ? 0 : count_unquoted(lines.front(), separator);
    std::pair<bool, std::size_t> score = {first_count > 0, 0};
    for (const std::string_view line : lines) {
      if (!line.contains(separator)) {
        score.first = false;
        continue;
      }
      const std::size_t count = count_unquoted(line, separator);
      score = {score.first && count == first_count, score.second + (count > 0 ? 1 : 0)};
    }
    if (score <= best_score) continue;
    best_score = score;
    best_separator = separator;
  }
  return best_separator;
}

}  // namespace

CommentFilter::CommentFilter(std::string_view content) {
  for (const Line& line : sample_lines(content)) {
    const std::string_view text = trim_whitespace(line.text);
    if (text.empty() || (kCommentMarkers.contains(text[0]) && !has_marked_name(text))) continue;
    for (const char marker : kCommentMarkers) {
      for (std::size_t offset = 0; (offset = text.find(marker, offset + 1)) < text.size();) {
        if (std::string_view(" \t,;|").contains(text[offset - 1]) &&
            has_marked_name(text.substr(offset)) && !item_markers_.contains(marker)) {
          item_markers_ += marker;
        }
      }
    }
  }
}

bool CommentFilter::is_comment(std::string_view line) const {
  line = trim_whitespace(line);
  if (line.empty() || !kCommentMarkers.contains(line[0])) return is_spmf_metadata(line);
  return !item_markers_.contains(line[0]) || !has_marked_name(line);
}

bool is_spmf_metadata(std::string_view line) {
  if (!consume_prefix(line, "@")) return false;
  const std::size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  return line.starts_with("CONVERTED_FROM") || (end > 0 && end < line.size() && line[end] == '=');
}

std::vector<Line> sample_lines(std::string_view content) {
  constexpr std::size_t kSampleBytes = 1UZ << 16U;
  constexpr std::size_t kSampleLines = 200;
  std::vector<Line> lines = split_lines(content.substr(0, kSampleBytes));
  if (content.size() > kSampleBytes && lines.size() > 1) lines.pop_back();
  lines.resize(std::min(lines.size(), kSampleLines));
  return lines;
}

CsvDialect detect_basket_dialect(const Text& text, const TableOptions& options) {
  CsvDialect dialect{.skipped_line_count = options.skipped_line_count.value_or(0)};
  const bool has_separator = options.separator || find_declared_separator(text.content);
  if (has_separator) dialect = detect_dialect(text, options);

  const CommentFilter filter(text.content);
  std::string_view body = text.content;
  for (std::size_t count = 0; !body.empty(); ++count) {
    if (count >= dialect.skipped_line_count && !filter.is_comment(get_first_line(body))) break;
    consume_line(body);
  }
  SampledLines lines;
  for (const Line& line : sample_lines(body)) {
    if (trim_whitespace(line.text).empty() || filter.is_comment(line.text)) continue;
    lines.push_back(line.text);
  }
  const std::string_view enclosure = detect_enclosure(lines);
  dialect.filter_line = [filter, enclosure](std::string_view line) {
    return filter.is_comment(line) ? std::string_view() : strip_enclosure(line, enclosure);
  };
  if (has_separator) return dialect;
  for (std::string_view& line : lines) line = strip_enclosure(line, enclosure);
  const std::string extension = get_content_extension(text.name);
  dialect.separator =
      detect_item_separator(lines).value_or(extension == ".csv" || extension == ".tsv" ? ',' : ' ');
  return dialect;
}

}  // namespace entail
