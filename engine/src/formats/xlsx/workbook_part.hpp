// Access to the XML parts of a workbook, whose elements may have any namespace prefix.
#pragma once

#include <string>
#include <string_view>

#include "formats/xml_document.hpp"

namespace entail {

/// Parses `part`, or a sequence of its elements. Throws `FileError`, located at the workbook
/// `file`.
pugi::xml_document load_workbook_part(const std::string& file, const Text& part);

/// Returns whether the XML name `name` is `local_name` with an optional prefix.
bool has_local_name(std::string_view name, std::string_view local_name);

/// Returns the first child of `node` with `local_name`, or an empty node.
pugi::xml_node find_child(pugi::xml_node node, std::string_view local_name);

/// Returns `text` trimmed and as valid UTF-8, with escapes such as `_x000D_` resolved.
std::string decode_workbook_string(std::string_view text);

/// Returns the text of a shared or inline string, without its formatting and phonetic guides.
std::string read_rich_text(pugi::xml_node node);

[[noreturn]] void throw_workbook_error(const std::string& file, const std::string& cause);

}  // namespace entail
