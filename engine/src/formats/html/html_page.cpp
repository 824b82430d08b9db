#include "formats/html/html_page.hpp"

#include <array>
#include <ostream>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "formats/json/json_writer.hpp"
#include "page_template.hpp"
#include "support/string_stream.hpp"

namespace entail {
namespace {

void write_indices(JsonWriter& json, const std::vector<std::size_t>& indices) {
  json.write_array(indices, [&](std::size_t index) { json.write_count(index); });
}

void write_detail_members(JsonWriter& json, const HtmlPage::Detail& detail) {
  json.write_key("leadingColumns").write_strings(detail.leading_columns);
  json.write_key("samples").write_array(detail.samples, [&](const HtmlPage::Sample& sample) {
    json.write_object([&] {
      json.write_key("title").write_string(sample.title);
      json.write_key("totalCount").write_count(sample.total_count);
      write_indices(json.write_key("objects"), sample.objects);
    });
  });
}

void write_table_members(JsonWriter& json, const HtmlPage::Table& table) {
  static constexpr std::array kStyleNames = {"text", "number", "count", "bar", "percentage"};
  json.write_key("title").write_string(table.title);
  json.write_key("columns").write_strings(table.columns);
  json.write_key("styles").write_array(table.styles, [&](HtmlPage::Style style) {
    json.write_string(kStyleNames.at(std::to_underlying(style)));
  });
  json.write_key("rows").write_multiline_array(table.rows,
                                               [&](const auto& row) { json.write_strings(row); });
  json.write_key("because").write_multiline_array(
      table.reason_indices, [&](const auto& indices) { write_indices(json, indices); });
  json.write_key("details").write_multiline_array(table.details, [&](const auto& detail) {
    json.write_object([&] { write_detail_members(json, detail); });
  });
  write_indices(json.write_key("depths"), table.depths);
  write_indices(json.write_key("markedRows"), table.marked_rows);
  write_indices(json.write_key("plotColumns"), table.plot_columns);
}

}  // namespace

std::vector<std::size_t> ReasonIndex::add_reasons(
    const std::optional<std::vector<SourceLocation>>& reasons) {
  std::vector<std::size_t> indices;
  if (!reasons) return indices;
  if (reasons->empty()) indices.push_back(add_reason("tautology"));
  for (const SourceLocation& reason : *reasons) indices.push_back(add_reason(to_string(reason)));
  return indices;
}

std::size_t ReasonIndex::add_reason(const std::string& reason) {
  const auto [entry, is_new] = indices_.try_emplace(reason, indices_.size());
  if (is_new) page_->reasons.push_back(reason);
  return entry->second;
}

std::string format_page_location(const SourceLocation& source) {
  return source.line == 0 ? source.file : fmt::format("{}:{}", source.file, source.line);
}

HtmlPage::Table make_violation_table(const std::vector<ObjectViolation>& violations) {
  HtmlPage::Table table{"Violating objects", {"Object", "Statement", "Location"}};
  for (const auto& [object, statement] : violations) {
    table.rows.push_back({object, statement.text, format_page_location(statement)});
  }
  return table;
}

void write_page(std::ostream& out, const HtmlPage& page) {
  std::ostringstream content = make_string_stream();
  JsonWriter json(content);
  json.write_key("title").write_string(page.title);
  json.write_key("summary").write_string(page.summary);
  json.write_key("warning").write_string(page.warning);
  json.write_key("reasons").write_strings(page.reasons);
  json.write_key("tables").write_multiline_array(page.tables, [&](const HtmlPage::Table& table) {
    json.write_object([&] { write_table_members(json, table); });
  });
  json.write_key("recordColumns").write_strings(page.record_columns);
  json.write_key("records").write_multiline_array(page.records, [&](const auto& record) {
    json.write_object([&] {
      json.write_key("object").write_count(record.first);
      json.write_key("cells").write_strings(record.second);
    });
  });
  json.finish_document();

  constexpr std::string_view kPlaceholder = "CONTENT_AS_JSON";
  const std::size_t placeholder_offset = kPageTemplate.find(kPlaceholder);
  out << kPageTemplate.substr(0, placeholder_offset);
  // Escaping `<` prevents any name from closing the enclosing script element.
  std::string_view remainder = content.view();
  for (std::size_t offset = remainder.find('<'); offset != std::string_view::npos;
       offset = remainder.find('<')) {
    out << remainder.substr(0, offset) << R"(\u003c)";
    remainder.remove_prefix(offset + 1);
  }
  out << remainder << kPageTemplate.substr(placeholder_offset + kPlaceholder.size());
}

}  // namespace entail
