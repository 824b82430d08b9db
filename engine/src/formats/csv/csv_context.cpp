// Writes formal contexts as delimited text: cross tables, and lists of object-attribute pairs.

#include <ranges>

#include "entail/model/names.hpp"
#include "formats/context_writers.hpp"
#include "support/csv_cell.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

void validate_csv_names(const Context& context) {
  validate_context_names(context, "CSV", [](std::string_view name) {
    return !name.empty() && trim_whitespace(name) == name && !name.contains('\r') &&
           !name.contains('\0');
  });
}

void append_pair(std::string& text, std::string_view object, char separator,
                 std::string_view attribute) {
  append_csv_cell(text, object);
  text += separator;
  append_csv_cell(text, attribute);
  text += '\n';
}

}  // namespace

std::string format_cross_table(const Context& context, char separator) {
  validate_csv_names(context);
  // Without attributes, an empty corner cell would make the header a blank line.
  std::string text = context.get_attributes().size() == 0 ? "name" : "";
  for (const std::string& name : context.get_attributes().get_names()) {
    text += separator;
    append_csv_cell(text, name);
  }
  text += '\n';
  for (const auto [name, row] : std::views::zip(context.get_objects(), context.get_rows())) {
    append_csv_cell(text, name);
    for (std::size_t attribute = 0; attribute < row.size(); ++attribute) {
      text += separator;
      text += row[attribute] ? '1' : '0';
    }
    text += '\n';
  }
  return text;
}

std::string format_pairs(const Context& context, char separator, Diagnostics& losses) {
  validate_csv_names(context);
  const std::vector<std::string> objects = make_unique_object_names(context, losses);
  const Vocabulary& names = context.get_attributes();
  std::string text;
  std::vector<std::string> omitted_objects;
  AttributeSet used_attributes(names.size());
  for (const auto [object, row] : std::views::zip(objects, context.get_rows())) {
    if (row.none()) omitted_objects.push_back(object);
    used_attributes |= row;
    for (const Attribute attribute : get_set_bits(row)) {
      append_pair(text, object, separator, names.get_name(attribute));
    }
  }
  add_name_note(losses, DiagnosticCode::information_lost,
                "the pairs format omits objects without attributes", omitted_objects);
  add_name_note(losses, DiagnosticCode::information_lost,
                "the pairs format omits attributes that no object has",
                get_names(get_set_bits(~used_attributes), names));
  return text;
}

}  // namespace entail
