#include <algorithm>
#include <array>
#include <ostream>

#include <fmt/core.h>

#include "entail/formats/data_check.hpp"
#include "entail/support/text.hpp"
#include "formats/results/data_rows.hpp"
#include "support/chunked_output.hpp"
#include "support/csv_cell.hpp"

namespace entail {
namespace {

struct EvidenceList {
  const char* key;       ///< In JSON, and as the heading in text.
  const char* row_kind;  ///< In CSV.
  std::vector<std::size_t> RuleEvidence::* rows;
};

constexpr std::array kEvidenceLists = {
    EvidenceList{"exceptions", "exception", &RuleEvidence::exceptions},
    EvidenceList{"undetermined", "undetermined", &RuleEvidence::undetermined},
    EvidenceList{"examples", "example", &RuleEvidence::examples}};

}  // namespace

void write_text(std::ostream& out, const RuleEvidence& evidence, std::size_t max_findings) {
  const auto [support, premise_support] = evidence.get_counts();
  const std::string rows = format_count(evidence.table->objects.size(), "row");
  if (premise_support == 0) {
    out << fmt::format("yes: no exception, but no example either, in {}\n", rows);
  } else {
    out << fmt::format("{}: holds for {} rows with the premise; {} in all\n",
                       evidence.exceptions.empty() ? "yes" : "no",
                       format_row_share(support, premise_support), rows);
  }
  for (const EvidenceList& list : kEvidenceLists) {
    const std::vector<std::size_t>& listed = evidence.*list.rows;
    if (listed.empty()) continue;
    out << fmt::format("{} ({}):\n", list.key, listed.size());
    write_row_lines(out, *evidence.table, listed, listed.size(), evidence.columns, max_findings);
  }
}

void write_json(std::ostream& out, const RuleEvidence& evidence) {
  const SupportCounts counts = evidence.get_counts();
  JsonWriter json(out);
  json.write_key("statement").write_string(evidence.rule.text);
  json.write_key("holds").write_boolean(evidence.exceptions.empty());
  json.write_key("rows").write_count(evidence.table->objects.size());
  json.write_key("support").write_count(counts.support);
  json.write_key("premise_support").write_count(counts.premise_support);
  json.write_key("confidence").write_raw_value(format_confidence_value(counts, "null"));
  for (const EvidenceList& list : kEvidenceLists) {
    json.write_key(list.key).write_multiline_array(evidence.*list.rows, [&](std::size_t row) {
      json.write_object([&] { write_row_members(json, *evidence.table, row, evidence.columns); });
    });
  }
  json.finish_result(true);
}

void write_csv(std::ostream& out, const RuleEvidence& evidence) {
  const std::vector<const Column*> columns = find_columns(*evidence.table, evidence.columns);
  std::string text = "data_line,object,row_kind";
  for (const Column* column : columns) append_csv_cell(text += ',', column->name);
  text += '\n';
  for (const EvidenceList& list : kEvidenceLists) {
    for (const std::size_t row : evidence.*list.rows) {
      append_row_identity(text, *evidence.table, row);
      text.append(",").append(list.row_kind);
      for (const Column* column : columns) {
        text += ',';
        if (const std::string* cell = find_cell_text(*column, row)) append_csv_cell(text, *cell);
      }
      text += '\n';
      flush_if_full(out, text);
    }
  }
  out << text;
}

}  // namespace entail
