#include <algorithm>
#include <array>
#include <ostream>
#include <tuple>

#include "entail/formats/rule_table.hpp"
#include "formats/metadata.hpp"
#include "formats/no_base.hpp"
#include "formats/rules/rule_lines.hpp"
#include "language/variable_declaration.hpp"
#include "support/chunked_output.hpp"
#include "support/csv_cell.hpp"

namespace entail {
namespace {

struct RuleRow {
  const Implication* rule = nullptr;
  std::optional<std::size_t> support;
  bool is_lower_bound = false;
};

/// Pads `given` to at least `row_count` cells, so that the end marker is the last cell of the file.
void add_markers(std::vector<std::string>& given, std::size_t row_count,
                 const ResultMetadata& metadata) {
  if (!metadata.is_unversioned) given.emplace(given.begin(), kVersionMarker);
  given.emplace(given.begin(), kBeginMarker);
  given.resize(std::max(given.size() + 1, row_count));
  given.back() = kEndMarker;
}

void write_rule_rows(std::ostream& out, const std::vector<RuleRow>& rows,
                     const std::vector<std::string>& given, const StatementWriter& writer) {
  std::string text = "premise,conclusion,support,given\n";
  for (std::size_t index = 0; index < std::max(rows.size(), given.size()); ++index) {
    std::array<std::string, 4> cells;
    if (index < rows.size()) {
      std::tie(cells[0], cells[1]) = format_rule_sides(*rows[index].rule, writer);
      if (const auto support = rows[index].support) {
        cells[2] = (rows[index].is_lower_bound ? ">=" : "") + std::to_string(*support);
      }
    }
    if (index < given.size()) cells[3] = given[index];
    for (const std::string& cell : cells) {
      append_csv_cell(text, cell);
      text += ',';
    }
    text.back() = '\n';
    flush_if_full(out, text);
  }
  out << text;
}

void write_saved_statements(std::ostream& out, const RuleFile& file, const ResultMetadata& metadata,
                            const std::vector<SavedStatement>& statements) {
  const StatementWriter writer(file.knowledge.get_attributes());
  const std::string comments =
      format_no_base_comment(file.no_base_description) + format_metadata_comments(metadata);
  std::vector<std::string> given;
  for (const Line& line : split_lines(comments)) given.emplace_back(line.text);
  given.append_range(format_declaration_lines(file.knowledge));
  std::vector<RuleRow> rows;
  for (const SavedStatement& saved : statements) {
    if (const auto* rule = std::get_if<Implication>(saved.statement)) {
      rows.push_back({rule, saved.support, saved.is_lower_bound});
    } else {
      given.push_back(writer.format_statement(*saved.statement));
    }
  }
  if (is_saved_base(file) || metadata != ResultMetadata{})
    add_markers(given, rows.size(), metadata);
  write_rule_rows(out, rows, given, writer);
}

}  // namespace

void write_csv(std::ostream& out, const Base& base) {
  std::vector<RuleRow> rows;
  rows.reserve(base.rules.size());
  for (const auto& [rule, support] : base.rules) {
    rows.push_back({&rule, support, has_lower_bound_support(base.metadata, rule)});
  }
  std::vector<std::string> given = format_header_lines(base);
  add_markers(given, rows.size(), base.metadata);
  write_rule_rows(out, rows, given, StatementWriter(base.attributes));
}

void write_csv(std::ostream& out, const RuleFile& file) {
  write_saved_statements(out, file, file.metadata, collect_saved_statements(file));
}

void write_csv(std::ostream& out, const RuleFile& file, const KnowledgeBase& background,
               const PruneResult& pruned) {
  write_saved_statements(out, file, get_pruned_metadata(file, background, pruned),
                         collect_saved_statements(file, &pruned));
}

}  // namespace entail
