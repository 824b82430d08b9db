// The XML format of Concept Explorer.

#include <algorithm>
#include <new>
#include <sstream>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "formats/context_writers.hpp"
#include "formats/xml_document.hpp"
#include "support/limit_checks.hpp"
#include "support/string_stream.hpp"

namespace entail {
namespace {

std::size_t count_children(pugi::xml_node parent, const char* name) {
  const auto children = parent.children(name);
  return static_cast<std::size_t>(std::distance(children.begin(), children.end()));
}

std::string read_name(const Text& text, pugi::xml_node node) {
  const pugi::xml_node name = node.child("Name");
  if (!name.empty()) return std::string(trim_whitespace(get_xml_text(name)));
  throw FileError(DiagnosticCode::invalid_input, locate_xml_node(text, node),
                  fmt::format("missing <Name> element in <{}>", node.name()));
}

/// pugixml returns empty nodes if allocation fails, which shows only when a value is set in one.
void check_allocation(bool has_succeeded) {
  if (!has_succeeded) throw std::bad_alloc();
}

}  // namespace

Context parse_cex(const Text& text, Diagnostics& diagnostics) {
  // Whitespace between two CDATA sections is part of a name.
  const pugi::xml_document document = load_xml(text, pugi::parse_default | pugi::parse_ws_pcdata);
  const pugi::xml_node root = document.child("ConceptualSystem").child("Contexts").child("Context");
  if (root.empty()) {
    throw FileError(DiagnosticCode::wrong_content, {text.name, 1},
                    "missing <Context> element in <ConceptualSystem>/<Contexts>");
  }
  if (!root.next_sibling("Context").empty()) {
    diagnostics.push_back(
        make_note(DiagnosticCode::ignored_data, "only the first of the file's contexts was read"));
  }
  check_context_size(text.name, count_children(root.child("Objects"), "Object"),
                     count_children(root.child("Attributes"), "Attribute"));

  Vocabulary names;
  Vocabulary identifiers;
  for (const pugi::xml_node node : root.child("Attributes").children("Attribute")) {
    const std::string name = read_name(text, node);
    const std::size_t index = names.size();
    if (names.add_name(name) != index ||
        identifiers.add_name(node.attribute("Identifier").value()) != index) {
      throw FileError(
          DiagnosticCode::duplicate_name, locate_xml_node(text, node),
          fmt::format("duplicate name or identifier of attribute \"{}\"", truncate_text(name)));
    }
  }
  Context context(std::move(names));
  for (const pugi::xml_node node : root.child("Objects").children("Object")) {
    AttributeSet row(identifiers.size());
    for (const pugi::xml_node incidence : node.child("Intent").children("HasAttribute")) {
      const std::string_view identifier = incidence.attribute("AttributeIdentifier").value();
      const std::optional<Attribute> attribute = identifiers.find_attribute(identifier);
      if (!attribute) {
        throw FileError(
            DiagnosticCode::unknown_name, locate_xml_node(text, incidence),
            fmt::format("unknown attribute identifier \"{}\"", truncate_text(identifier)));
      }
      row.set(*attribute);
    }
    context.add_object(read_name(text, node), std::move(row));
  }
  return context;
}

std::string format_cex(const Context& context) {
  validate_context_names(context, ".cex", [](std::string_view name) {
    return trim_whitespace(name) == name && std::ranges::none_of(name, [](unsigned char byte) {
             return byte < ' ' && byte != '\t' && byte != '\n';
           });
  });
  const auto append_name = [](pugi::xml_node node, const std::string& name) {
    check_allocation(node.append_child("Name").text().set(name.c_str()));
  };
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node system = document.append_child("ConceptualSystem");
  pugi::xml_node version = system.append_child("Version");
  version.append_attribute("MajorNumber") = 1;
  version.append_attribute("MinorNumber") = 0;
  pugi::xml_node root = system.append_child("Contexts").append_child("Context");
  root.append_attribute("Identifier") = 0;
  check_allocation(root.append_attribute("Type").set_value("Binary"));

  pugi::xml_node attributes = root.append_child("Attributes");
  for (Attribute attribute = 0; attribute < context.get_attributes().size(); ++attribute) {
    pugi::xml_node node = attributes.append_child("Attribute");
    check_allocation(node.append_attribute("Identifier").set_value(attribute));
    append_name(node, context.get_attributes().get_name(attribute));
  }
  pugi::xml_node objects = root.append_child("Objects");
  for (std::size_t object = 0; object < context.get_rows().size(); ++object) {
    pugi::xml_node node = objects.append_child("Object");
    append_name(node, context.get_objects()[object]);
    pugi::xml_node intent = node.append_child("Intent");
    for (const Attribute attribute : get_set_bits(context.get_rows()[object])) {
      check_allocation(intent.append_child("HasAttribute")
                           .append_attribute("AttributeIdentifier")
                           .set_value(attribute));
    }
  }
  check_allocation(
      system.append_child("RecalculationPolicy").append_attribute("Value").set_value("Clear"));
  check_allocation(!system.append_child("Lattices").empty());
  std::ostringstream out = make_string_stream();
  // Like Concept Explorer, write no whitespace between elements.
  document.save(out, "", pugi::format_raw);
  return std::move(out).str() + '\n';
}

}  // namespace entail
