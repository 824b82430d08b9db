#include "entail/support/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "entail/support/errors.hpp"
#include "support/graphic.hpp"
#include "support/parse_as.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxBomLength = 5;

bool is_continuation_byte(char byte) {
  return U8_IS_TRAIL(byte);
}

/// `bytes` must encode exactly one character.
bool is_whitespace(std::string_view bytes) {
  if (bytes == " " || bytes == "\t") return true;
  const UChar32 character = icu::UnicodeString::fromUTF8(bytes).char32At(0);
  // Concatenating files leaves a byte order mark in the middle, where it counts as whitespace.
  return u_isUWhiteSpace(character) != 0 || character == UChar32{0xFEFF};
}

std::size_t get_last_line_number(std::string_view content) {
  return split_lines(std::string(content) + ' ').size();
}

/// Removes the byte order mark from `bytes` and returns its encoding, or an empty name without one.
std::string consume_bom(std::string_view& bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t length = 0;
  const char* encoding = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<std::int32_t>(std::min(bytes.size(), kMaxBomLength)), &length,
      &status);
  // The signature of UTF-7, such as `+/v/`, is also valid ASCII text.
  if (encoding == nullptr || std::string_view(encoding) == "UTF-7") return {};
  bytes.remove_prefix(static_cast<std::size_t>(length));
  return encoding;
}

/// Appends `bytes` to `content` as UTF-8, up to the first invalid sequence. Returns false if there
/// is one. Converts in chunks, because ICU rejects buffers over 2 GiB.
bool append_as_utf8(std::string& content, std::string_view bytes, const char* encoding) {
  constexpr std::size_t kChunkSize = 1UZ << 16U;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer source_converter(ucnv_open(encoding, &status));
  const icu::LocalUConverterPointer target_converter(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(source_converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr,
                      nullptr, &status);
  std::array<UChar, 1024> pivot = {};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
  std::string buffer(std::min(bytes.size() + 1, kChunkSize), '\0');
  while (true) {
    const char* source = bytes.data();
    char* target = buffer.data();
    const bool is_last_chunk = bytes.size() <= kChunkSize;
    ucnv_convertEx(target_converter.getAlias(), source_converter.getAlias(), &target,
                   target + buffer.size(), &source, source + std::min(bytes.size(), kChunkSize),
                   pivot.data(), &pivot_source, &pivot_target, pivot.data() + pivot.size(), 0,
                   static_cast<UBool>(is_last_chunk), &status);
    content.append(buffer.data(), target);
    bytes.remove_prefix(static_cast<std::size_t>(source - bytes.data()));
    if (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
    } else if (is_last_chunk || U_FAILURE(status) != 0) {
      return U_SUCCESS(status) != 0;
    }
  }
}

}  // namespace

Text decode_text(std::string name, std::string_view bytes) {
  Text text{std::move(name), {}};
  if (bytes.empty()) return text;
  text.bom_encoding = consume_bom(bytes);
  const char* encoding = text.bom_encoding.empty() ? "UTF-8" : text.bom_encoding.c_str();
  text.content.reserve(bytes.size());
  const bool is_valid = append_as_utf8(text.content, bytes, encoding);
  const std::size_t nul_offset = text.content.find('\0');
  if (is_valid && nul_offset == std::string::npos) return text;
  throw FileError(
      DiagnosticCode::invalid_encoding,
      {text.name, get_last_line_number(std::string_view(text.content).substr(0, nul_offset))},
      fmt::format("invalid {} text; save the file as UTF-8", encoding));
}

std::vector<Line> split_lines(std::string_view content) {
  std::vector<Line> lines;
  // Each terminator is searched again only after it was passed, which keeps the loop linear.
  std::size_t next_lf = content.find('\n');
  std::size_t next_cr = content.find('\r');
  for (std::size_t begin = 0; begin < content.size();) {
    if (next_lf < begin) next_lf = content.find('\n', begin);
    if (next_cr < begin) next_cr = content.find('\r', begin);
    const std::size_t end = std::min({next_lf, next_cr, content.size()});
    const std::size_t next_begin = end + (end == next_cr && next_lf == end + 1 ? 2 : 1);
    lines.push_back({content.substr(begin, end - begin), content.substr(begin, next_begin - begin),
                     lines.size() + 1});
    begin = next_begin;
  }
  return lines;
}

std::string_view trim_whitespace(std::string_view text) {
  while (!text.empty() && !is_graphic(text.front())) {
    std::size_t length = 1;
    while (length < text.size() && is_continuation_byte(text[length])) ++length;
    if (!is_whitespace(text.substr(0, length))) break;
    text.remove_prefix(length);
  }
  while (!text.empty() && !is_graphic(text.back())) {
    std::size_t start = text.size() - 1;
    while (start > 0 && is_continuation_byte(text[start])) --start;
    if (!is_whitespace(text.substr(start))) break;
    text = text.substr(0, start);
  }
  return text;
}

std::optional<std::size_t> parse_count(std::string_view text) {
  return parse_number<std::size_t>(text);
}

std::string truncate_text(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  while (max_bytes > 0 && is_continuation_byte(text[max_bytes])) --max_bytes;
  return fmt::format("{}...", text.substr(0, max_bytes));
}

std::string format_count(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace entail
