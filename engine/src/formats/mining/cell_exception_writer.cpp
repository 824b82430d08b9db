#include <ostream>

#include <fmt/core.h>

#include "entail/formats/mining.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/metadata.hpp"
#include "formats/mining/rule_encoder.hpp"
#include "support/chunked_output.hpp"
#include "support/csv_cell.hpp"
#include "support/json_string.hpp"

namespace entail {

void write_text(std::ostream& out, const CellExceptions& exceptions) {
  const RuleEncoder encoder(FileFormat::text, exceptions.attributes);
  std::string text = format_metadata_comments({.complete = exceptions.complete});
  for (const CellException& cell : exceptions.cells) {
    text += cell.data_line > 0 ? fmt::format("line {}", cell.data_line)
                               : "object " + quote_string(cell.object_name);
    text += fmt::format(": column {} has {}, expected {}\n  ", quote_string(cell.column),
                        quote_string(cell.found), quote_string(cell.expected));
    encoder.append_rule(text, cell.rule);
    flush_if_full(out, text);
  }
  out << text;
}

void write_json(std::ostream& out, const CellExceptions& exceptions) {
  const RuleEncoder encoder(FileFormat::json, exceptions.attributes);
  JsonWriter json(out);
  json.write_key("exceptions").write_multiline_array(exceptions.cells, [&](const auto& cell) {
    json.write_object([&] {
      json.write_key("object").write_string(cell.object_name);
      if (cell.data_line > 0) json.write_key("data_line").write_count(cell.data_line);
      json.write_key("column").write_string(cell.column);
      json.write_key("found").write_string(cell.found);
      json.write_key("expected").write_string(cell.expected);
      json.write_key("rule").write_raw_value(encoder.format_rule(cell.rule));
    });
  });
  json.finish_result(exceptions.complete);
}

void write_csv(std::ostream& out, const CellExceptions& exceptions) {
  const RuleEncoder encoder(FileFormat::csv, exceptions.attributes);
  std::string text =
      fmt::format("data_line,object,column,found,expected,{}\n", RuleEncoder::kCsvHeader);
  for (const CellException& cell : exceptions.cells) {
    if (cell.data_line > 0) text += std::to_string(cell.data_line);
    for (const std::string* value :
         {&cell.object_name, &cell.column, &cell.found, &cell.expected}) {
      text += ',';
      append_csv_cell(text, *value);
    }
    text += ',';
    encoder.append_rule(text, cell.rule);
    flush_if_full(out, text);
  }
  out << text;
}

}  // namespace entail
