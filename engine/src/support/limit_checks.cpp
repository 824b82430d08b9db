#include "support/limit_checks.hpp"

#include <algorithm>
#include <ranges>
#include <string>

#include <fmt/core.h>

#include "entail/support/errors.hpp"

namespace entail {
namespace {

/// Assumes that `bytes` uses one kind of line terminator.
std::size_t count_line_terminators(std::string_view bytes) {
  // An 8-bit sum vectorizes far better than `std::count`.
  constexpr std::size_t kBlockSize = 240;
  std::size_t lf_count = 0;
  std::size_t cr_count = 0;
  for (std::size_t begin = 0; begin < bytes.size(); begin += kBlockSize) {
    unsigned char block_lf_count = 0;
    unsigned char block_cr_count = 0;
    for (const char byte : bytes.substr(begin, kBlockSize)) {
      block_lf_count = static_cast<unsigned char>(block_lf_count + (byte == '\n' ? 1 : 0));
      block_cr_count = static_cast<unsigned char>(block_cr_count + (byte == '\r' ? 1 : 0));
    }
    lf_count += block_lf_count;
    cr_count += block_cr_count;
  }
  return std::max(lf_count, cr_count);
}

}  // namespace

void check_limit(std::string_view file, std::size_t line, std::size_t count, std::size_t max_count,
                 std::string_view noun) {
  if (count <= max_count) return;
  throw FileError(DiagnosticCode::limit_exceeded, {std::string(file), line},
                  fmt::format("limit exceeded: more than {} {}", max_count, noun));
}

void check_nesting(std::string_view file, std::size_t line, std::size_t depth) {
  check_limit(file, line, depth, kMaxNestingDepth, "levels of nesting");
}

void check_context_size(std::string_view file, std::size_t object_count,
                        std::size_t attribute_count, std::size_t line) {
  check_limit(file, line, object_count, kMaxObjects, "objects");
  check_limit(file, line, attribute_count, kMaxAttributes, "attributes");
  if (std::uint64_t{object_count} * attribute_count <= kMaxCells) return;
  throw FileError(
      DiagnosticCode::limit_exceeded, {std::string(file), line},
      fmt::format("limit exceeded: {} objects times {} attributes is more than {} billion cells",
                  object_count, attribute_count, kMaxCells / 1'000'000'000));
}

void check_lines(std::string_view file, std::string_view bytes) {
  if (bytes.size() <= kMaxLines) return;
  check_limit(file, 0, count_line_terminators(bytes), kMaxLines, "lines");
  // Advances to the last line start within `kMaxLineLength` bytes of the current one.
  for (std::size_t begin = 0; bytes.size() - begin > kMaxLineLength;) {
    const std::string_view window = bytes.substr(begin, kMaxLineLength + 1);
    const auto terminator = std::ranges::find_if(
        std::views::reverse(window), [](char byte) { return byte == '\n' || byte == '\r'; });
    if (terminator == window.rend()) {
      check_limit(file, count_line_terminators(bytes.substr(0, begin)) + 1, window.size(),
                  kMaxLineLength, "bytes in a line");
    }
    begin += static_cast<std::size_t>(window.rend() - terminator);
  }
}

void check_expansion(std::string_view file, std::uint64_t compressed_size,
                     std::uint64_t expanded_size, const Hint& hint) {
  if (expanded_size <= kExpansionAllowance || expanded_size / kMaxExpansionRatio <= compressed_size)
    return;
  throw FileError(DiagnosticCode::limit_exceeded, {std::string(file)},
                  fmt::format("limit exceeded: the compressed data expands to more than {} bytes "
                              "and more than {} times its size",
                              kExpansionAllowance, kMaxExpansionRatio),
                  hint);
}

void check_json_nesting(std::string_view file, std::string_view json) {
  std::size_t depth = 0;
  bool is_quoted = false;
  for (std::size_t offset = 0; offset < json.size(); ++offset) {
    const char byte = json[offset];
    if (byte == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted) {
      if (byte == '\\') ++offset;
    } else if (byte == '[' || byte == '{') {
      if (++depth > kMaxNestingDepth)
        check_nesting(file, count_line_terminators(json.substr(0, offset)) + 1, depth);
    } else if ((byte == ']' || byte == '}') && depth > 0) {
      --depth;
    }
  }
}

}  // namespace entail
