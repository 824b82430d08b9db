// Loads XML with pugixml, for the readers of all XML formats.
#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "entail/support/diagnostic.hpp"
#include "entail/support/text.hpp"

namespace entail {

/// Parses `text` with the pugixml `flags`. Throws `FileError` for invalid XML, and for elements
/// that are nested deeper than `kMaxNestingDepth`.
pugi::xml_document load_xml(const Text& text, unsigned flags = pugi::parse_default);

/// Returns the location of `node` in `text`, in time linear in the size of `text`.
SourceLocation locate_xml_node(const Text& text, pugi::xml_node node);

/// Returns the concatenated text and CDATA children of `node`.
std::string get_xml_text(pugi::xml_node node);

/// Returns the name of the root element, or an empty name if `content` does not start like XML.
std::string_view get_xml_root_name(std::string_view content);

}  // namespace entail
