#include <fmt/core.h>

#include "association_rules/rule_objects.hpp"
#include "entail/formats/mining.hpp"
#include "formats/html/object_records.hpp"
#include "formats/rules/rule_lines.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxExceptionCount = 200;

/// Returns a table whose columns are `columns`, followed by those of a rule.
HtmlPage::Table make_mining_table(std::string title, std::vector<std::string> columns) {
  using enum HtmlPage::Style;
  HtmlPage::Table table{std::move(title), std::move(columns)};
  table.styles.resize(table.columns.size(), text);
  table.columns.append_range(std::array{"Premise", "Conclusion", "Support", "Premise support",
                                        "Confidence", "Lift", "p-value"});
  table.styles.append_range(std::array{text, text, count, number, percentage, bar, number});
  return table;
}

void add_mining_row(HtmlPage::Table& table, std::vector<std::string> cells,
                    const AssociationRule& rule, const StatementWriter& writer) {
  const auto [premise, conclusion] = format_rule_sides({rule.premise, {rule.conclusion}}, writer);
  const RuleCounts& counts = rule.counts;
  cells.append_range(std::array{
      premise, conclusion, std::to_string(counts.support), std::to_string(counts.premise_support),
      format_percentage(counts.support, counts.premise_support),
      fmt::format("{:.2f}", counts.get_lift()), fmt::format("{:.2g}", counts.compute_p_value())});
  table.rows.push_back(std::move(cells));
}

/// Returns the column of the conclusion, and then those of the premise.
std::vector<std::string> find_rule_columns(const Data& data, const AssociationRule& rule) {
  std::vector<std::string> names = find_column_names(data, {rule.conclusion});
  names.append_range(find_column_names(data, rule.premise));
  return names;
}

void write_mining_page(std::ostream& out, HtmlPage::Table table, std::string_view noun,
                       bool is_complete, const MiningData& data, std::string_view subject) {
  HtmlPage page{fmt::format("{} in {}", table.title, subject),
                fmt::format("{} in {}", format_count(table.rows.size(), noun),
                            format_count(data.get_objects().size(), "object")),
                is_complete ? "" : HtmlPage::kIncompleteWarning};
  page.tables.push_back(std::move(table));
  add_object_records(page, data.data, data.baskets);
  write_page(out, page);
}

}  // namespace

void write_html(std::ostream& out, const MiningResult& result, const MiningData& data,
                std::string_view subject) {
  const StatementWriter writer(result.attributes);
  const ItemModel model(data, 1);
  HtmlPage::Table table = make_mining_table("Rules", {});
  table.plot_columns = {2, 4};
  const std::size_t rule_count = result.rules.size();
  for (const AssociationRule& rule : result.rules) {
    add_mining_row(table, {}, rule, writer);
    const auto [examples, exceptions] = list_rule_objects(model, rule);
    table.details.push_back(
        {{make_sample("Exceptions", exceptions, choose_sample_size(rule_count, kMaxExceptionCount)),
          make_sample("Examples", examples, choose_sample_size(rule_count, kMaxExampleCount))},
         find_rule_columns(data.data, rule)});
  }
  write_mining_page(out, std::move(table), "rule", result.complete, data, subject);
}

void write_html(std::ostream& out, const CellExceptions& exceptions, const MiningData& data,
                std::string_view subject) {
  const StatementWriter writer(exceptions.attributes);
  HtmlPage::Table table = make_mining_table("Exceptions", {"Line", "Column", "Found", "Expected"});
  for (const CellException& cell : exceptions.cells) {
    add_mining_row(table,
                   {cell.data_line > 0 ? std::to_string(cell.data_line) : cell.object_name,
                    cell.column, cell.found, cell.expected},
                   cell.rule, writer);
    table.details.push_back(
        {{{"Objects", 1, {cell.object}}}, find_rule_columns(data.data, cell.rule)});
  }
  if (get_data_line(data.data, data.baskets, 0) == 0) table.columns.front() = "Object";
  write_mining_page(out, std::move(table), "exception", exceptions.complete, data, subject);
}

}  // namespace entail
