// Office Open XML workbooks (ECMA-376): a ZIP archive of XML parts, linked by relationships.

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "formats/data_readers.hpp"
#include "formats/xlsx/workbook_part.hpp"
#include "formats/xlsx/worksheet.hpp"
#include "support/limit_checks.hpp"
#include "support/name_lists.hpp"
#include "support/zip_archive.hpp"

namespace entail {
namespace {

/// Finding a part takes time linear in the number of parts.
constexpr std::size_t kMaxSheets = 10'000;

struct Relationship {
  std::string type;  ///< The last segment of its URI, such as `worksheet`.
  std::string part;
};

/// Keyed by identifier.
using Relationships = std::map<std::string, Relationship>;

struct SheetEntry {
  std::string name;
  std::string part;  ///< Empty for a chart sheet.
  bool is_visible = true;
};

std::string find_related_part(const Relationships& relationships, std::string_view type) {
  for (const Relationship& relationship : relationships | std::views::values) {
    if (relationship.type == type) return relationship.part;
  }
  return {};
}

class WorkbookReader {
 public:
  explicit WorkbookReader(const Text& bytes)
      : archive_(bytes.name, bytes.content), workbook_{bytes.name, bytes.content.size()} {
    const std::string part = find_related_part(read_relationships(""), "officeDocument");
    const pugi::xml_document document = load_part(part);
    const pugi::xml_node root = find_child(document, "workbook");
    if (root.empty()) throw_workbook_error(workbook_.file, "its main part is not a <workbook>");
    workbook_.uses_1904_epoch = find_child(root, "workbookPr").attribute("date1904").as_bool();
    const Relationships relationships = read_relationships(part);
    read_sheet_entries(find_child(root, "sheets"), relationships);
    read_shared_strings(find_related_part(relationships, "sharedStrings"));
    read_number_formats(find_related_part(relationships, "styles"));
  }

  RawTable read_table(const TableOptions& options) {
    const Text sheet = options.sheet ? read_sheet(*options.sheet) : read_only_sheet();
    RawTable table = parse_worksheet(sheet, workbook_, options);
    table.diagnostics = diagnostics_;
    if (!table.line_numbers.empty()) return table;
    throw FileError(DiagnosticCode::empty_input, {workbook_.file}, "the sheet has no rows");
  }

 private:
  Text read_part(const std::string& part) {
    const std::optional<std::string> bytes = archive_.read_entry(part);
    if (!bytes) {
      throw_workbook_error(workbook_.file,
                           fmt::format("the part '{}' is missing", truncate_text(part)));
    }
    Text text = decode_text(workbook_.file, *bytes);
    text.name = part;
    return text;
  }

  pugi::xml_document load_part(const std::string& part) {
    return load_workbook_part(workbook_.file, read_part(part));
  }

  Relationships read_relationships(const std::filesystem::path& part) {
    const std::filesystem::path directory = part.parent_path();
    const pugi::xml_document document =
        load_part(directory / "_rels" / (part.filename().string() + ".rels"));
    Relationships relationships;
    for (const pugi::xml_node node : document.document_element().children()) {
      const std::string_view type = node.attribute("Type").value();
      const std::filesystem::path target =
          directory / decode_workbook_string(node.attribute("Target").value());
      relationships[node.attribute("Id").value()] = {std::string(type.substr(type.rfind('/') + 1)),
                                                     target.lexically_normal().relative_path()};
    }
    return relationships;
  }

  void read_sheet_entries(pugi::xml_node sheets, const Relationships& relationships) {
    for (const pugi::xml_node node : sheets.children()) {
      if (!has_local_name(node.name(), "sheet")) continue;
      const pugi::xml_attribute id = node.find_attribute(
          [](pugi::xml_attribute attribute) { return has_local_name(attribute.name(), "id"); });
      std::string name = decode_workbook_string(node.attribute("name").value());
      const auto found = relationships.find(id.value());
      if (found == relationships.end()) {
        throw_workbook_error(workbook_.file,
                             fmt::format("the sheet \"{}\" has no part", truncate_text(name)));
      }
      sheets_.push_back(
          {std::move(name), found->second.type == "worksheet" ? found->second.part : "",
           std::string_view(node.attribute("state").as_string("visible")) == "visible"});
      check_limit(workbook_.file, 0, sheets_.size(), kMaxSheets, "sheets");
    }
  }

  void read_shared_strings(const std::string& part) {
    if (part.empty()) return;
    const pugi::xml_document document = load_part(part);
    for (const pugi::xml_node node : document.document_element().children()) {
      if (!has_local_name(node.name(), "si")) continue;
      workbook_.shared_strings.push_back(read_rich_text(node));
    }
  }

  void read_number_formats(const std::string& part) {
    if (part.empty()) return;
    const pugi::xml_document document = load_part(part);
    const pugi::xml_node root = document.document_element();
    std::map<unsigned, NumberFormat> custom_formats;
    for (const pugi::xml_node node : find_child(root, "numFmts").children()) {
      custom_formats[node.attribute("numFmtId").as_uint()] =
          parse_number_format(node.attribute("formatCode").value());
    }
    for (const pugi::xml_node node : find_child(root, "cellXfs").children()) {
      if (!has_local_name(node.name(), "xf")) continue;
      const unsigned id = node.attribute("numFmtId").as_uint();
      const auto found = custom_formats.find(id);
      workbook_.number_formats.push_back(
          found != custom_formats.end() ? found->second : get_builtin_number_format(id));
    }
  }

  /// Reads the sheet called `name`, else the one at position `name`.
  Text read_sheet(const std::string& name) {
    auto found = std::ranges::find(sheets_, name, &SheetEntry::name);
    const std::size_t position = parse_count(name).value_or(0);
    if (found == sheets_.end() && position >= 1 && position <= sheets_.size()) {
      found = sheets_.begin() + static_cast<std::ptrdiff_t>(position - 1);
    }
    if (found != sheets_.end() && !found->part.empty()) return read_part(found->part);
    std::vector<std::string> names;
    for (const SheetEntry& entry : sheets_) {
      if (!entry.part.empty()) names.push_back(entry.name);
    }
    throw FileError(DiagnosticCode::unknown_name, {workbook_.file},
                    fmt::format("unknown sheet \"{}\"; the workbook has {}", truncate_text(name),
                                format_name_sample(names)));
  }

  /// Reads the only visible sheet with a table, or else with any content. Selecting one of several
  /// tables would omit data.
  Text read_only_sheet() {
    Text selected;
    std::map<SheetContent, std::vector<std::string>> names;
    for (const SheetEntry& entry : sheets_) {
      if (!entry.is_visible || entry.part.empty()) continue;
      Text sheet = read_part(entry.part);
      const SheetContent content = classify_sheet(sheet);
      if (content == SheetContent::empty) continue;
      names[content].push_back(entry.name);
      if (content == names.rbegin()->first) selected = std::move(sheet);
    }
    if (names.empty()) {
      throw FileError(DiagnosticCode::empty_input, {workbook_.file},
                      "no visible sheet of the workbook has a value");
    }
    const std::vector<std::string>& candidates = names.rbegin()->second;
    if (candidates.size() > 1) {
      throw FileError(DiagnosticCode::ambiguous_table, {workbook_.file},
                      fmt::format("the workbook has {} sheets with data: {}", candidates.size(),
                                  format_name_sample(candidates)),
                      {"select one with {}", {{"sheet", candidates.front()}}});
    }
    if (names.size() > 1) {
      add_name_note(diagnostics_, DiagnosticCode::ignored_data, "skipped sheets without a table",
                    names[SheetContent::notes], {"use {} to read one", {{"sheet", "SHEET"}}});
    }
    return selected;
  }

  ZipArchive archive_;
  Workbook workbook_;
  std::vector<SheetEntry> sheets_;
  Diagnostics diagnostics_;
};

}  // namespace

RawTable parse_xlsx(const Text& bytes, const TableOptions& options) {
  if (!bytes.content.starts_with(kZipSignature)) {
    throw FileError(DiagnosticCode::wrong_content, {bytes.name},
                    "expected a workbook, but the file is not a ZIP archive",
                    {"if it is delimited text, use {}", {{"data_format", "table"}}});
  }
  return WorkbookReader(bytes).read_table(options);
}

}  // namespace entail
