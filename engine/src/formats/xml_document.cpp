#include "formats/xml_document.hpp"

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// pugixml reports an unknown `offset` as -1.
SourceLocation locate_xml_offset(const Text& text, std::ptrdiff_t offset) {
  return {text.name, get_line_number(text.content, static_cast<std::size_t>(std::max(0Z, offset)))};
}

class XmlNestingChecker final : public pugi::xml_tree_walker {
 public:
  explicit XmlNestingChecker(const Text& text) : text_(&text) {}

  bool for_each(pugi::xml_node& node) override {
    const std::size_t level = static_cast<std::size_t>(depth()) + 1;
    if (level > kMaxNestingDepth && node.type() == pugi::node_element) {
      check_nesting(text_->name, locate_xml_node(*text_, node).line, level);
    }
    return true;
  }

 private:
  const Text* text_;
};

}  // namespace

pugi::xml_document load_xml(const Text& text, unsigned flags) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.content.data(), text.content.size(), flags, pugi::encoding_utf8);
  XmlNestingChecker nesting_checker(text);
  document.traverse(nesting_checker);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    throw FileError(DiagnosticCode::syntax_error, locate_xml_offset(text, result.offset),
                    fmt::format("invalid XML: {}", result.description()));
  }
  return document;
}

SourceLocation locate_xml_node(const Text& text, pugi::xml_node node) {
  return locate_xml_offset(text, node.offset_debug());
}

std::string get_xml_text(pugi::xml_node node) {
  std::string text;
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata)
      text += child.value();
  }
  return text;
}

std::string_view get_xml_root_name(std::string_view content) {
  // Skips the declaration, the document type and comments.
  while (content.starts_with("<?") || content.starts_with("<!")) {
    const std::string_view terminator = content.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = content.find(terminator);
    if (end == std::string_view::npos) return {};
    content.remove_prefix(std::min(content.find('<', end + terminator.size()), content.size()));
  }
  if (!consume_prefix(content, "<")) return {};
  return content.substr(0, content.find_first_of(" \t\r\n/>"));
}

}  // namespace entail
