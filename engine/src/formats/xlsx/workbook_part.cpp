#include "formats/xlsx/workbook_part.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <unicode/unistr.h>

#include "entail/support/errors.hpp"

namespace entail {
namespace {

/// Returns the UTF-16 code unit of the escape at the start of `text`, if there is one.
std::optional<char16_t> parse_string_escape(std::string_view text) {
  if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
  std::uint16_t unit = 0;
  const char* const end = text.data() + 6;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end || unit == 0) return std::nullopt;
  return static_cast<char16_t>(unit);
}

}  // namespace

pugi::xml_document load_workbook_part(const std::string& file, const Text& part) {
  try {
    return load_xml(part,
                    pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_fragment);
  } catch (const FileError& error) {
    throw_workbook_error(file, fmt::format("{}: {}", truncate_text(part.name), error.cause()));
  }
}

bool has_local_name(std::string_view name, std::string_view local_name) {
  return name == local_name ||
         (name.ends_with(local_name) && name[name.size() - local_name.size() - 1] == ':');
}

pugi::xml_node find_child(pugi::xml_node node, std::string_view local_name) {
  return node.find_child(
      [&](pugi::xml_node child) { return has_local_name(child.name(), local_name); });
}

std::string decode_workbook_string(std::string_view text) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (std::ranges::all_of(text, is_ascii) && !text.contains("_x")) {
    return std::string(trim_whitespace(text));
  }
  // Escapes and character references may denote lone surrogates, which ICU replaces.
  icu::UnicodeString units;
  std::size_t begin = 0;
  for (std::size_t offset = 0; (offset = text.find("_x", offset)) != std::string_view::npos;) {
    const std::optional<char16_t> unit = parse_string_escape(text.substr(offset));
    if (unit) {
      units.append(icu::UnicodeString::fromUTF8(text.substr(begin, offset - begin))).append(*unit);
      begin = offset + 7;
    }
    offset = std::max(begin, offset + 1);
  }
  std::string decoded;
  units.append(icu::UnicodeString::fromUTF8(text.substr(begin))).toUTF8String(decoded);
  return std::string(trim_whitespace(decoded));
}

std::string read_rich_text(pugi::xml_node node) {
  std::string text;
  for (const pugi::xml_node child : node.children()) {
    if (has_local_name(child.name(), "t")) text += get_xml_text(child);
    if (has_local_name(child.name(), "r")) text += get_xml_text(find_child(child, "t"));
  }
  return decode_workbook_string(text);
}

void throw_workbook_error(const std::string& file, const std::string& cause) {
  throw FileError(DiagnosticCode::corrupt_file, {file}, "invalid workbook: " + cause);
}

}  // namespace entail
