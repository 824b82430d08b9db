#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/html.hpp"
#include "formats/html/object_records.hpp"
#include "formats/rules/rule_lines.hpp"

namespace entail {
namespace {

HtmlPage::Table make_removal_table(const std::vector<Removal>& removals, ReasonIndex reason_index) {
  HtmlPage::Table table{"Removed", {"Rule", "Follows from"}};
  for (const Removal& removal : removals) {
    table.rows.push_back({removal.statement.text});
    table.reason_indices.push_back(reason_index.add_reasons(removal.reason));
  }
  return table;
}

HtmlPage make_base_page(const Base& base, std::string_view subject) {
  const StatementWriter writer(base.attributes);
  HtmlPage::Table rules{"Rules",
                        {"Premise", "Conclusion",
                         base.metadata.has_partial_support ? "Support, at least" : "Support"}};
  rules.styles = {HtmlPage::Style::text, HtmlPage::Style::text, HtmlPage::Style::count};
  for (const Rule& rule : base.rules) {
    auto [premise, conclusion] = format_rule_sides(rule.implication, writer);
    rules.rows.push_back({std::move(premise), std::move(conclusion), std::to_string(rule.support)});
  }
  HtmlPage::Table metadata{"Metadata", {"Metadata, attributes and scale statements"}};
  for (std::string& line : format_header_lines(base)) metadata.rows.push_back({std::move(line)});

  HtmlPage page{fmt::format("Rules in {}", subject),
                fmt::format("{} over {}; {} removed", format_count(base.rules.size(), "rule"),
                            format_count(base.attributes.size(), "attribute"), base.removed_count),
                base.metadata.complete ? "" : HtmlPage::kIncompleteWarning};
  if (base.metadata.min_support > 0) {
    page.summary += fmt::format("; minimum support {}", base.metadata.min_support);
  }
  page.tables.push_back(std::move(rules));
  page.tables.push_back(make_removal_table(base.removals, ReasonIndex(page)));
  page.tables.push_back(make_violation_table(base.violations));
  page.tables.push_back(std::move(metadata));
  return page;
}

void add_rule_examples(HtmlPage& page, const Base& base, const Data& data) {
  const std::size_t object_count = data.context.get_rows().size();
  page.summary += fmt::format("; {}", format_count(object_count, "object"));
  HtmlPage::Table& table = page.tables.front();
  table.columns.push_back(fmt::format("Share of {}", object_count));
  table.styles.push_back(HtmlPage::Style::percentage);
  const ContextClosure closure(data.context);
  const std::size_t sample_size = choose_sample_size(base.rules.size(), kMaxExampleCount);
  for (auto&& [rule, row] : std::views::zip(base.rules, table.rows)) {
    row.push_back(format_percentage(rule.support, object_count));
    Attributes attributes = rule.implication.premise;
    attributes.insert(rule.implication.conclusion.begin(), rule.implication.conclusion.end());
    const std::vector<std::size_t> examples =
        rule.support > 0 ? closure.list_extent(attributes) : std::vector<std::size_t>();
    table.details.push_back(
        {{make_sample("Examples", examples, sample_size)}, find_column_names(data, attributes)});
  }
  add_object_records(page, data);
}

}  // namespace

void write_html(std::ostream& out, const Base& base, std::string_view subject) {
  write_page(out, make_base_page(base, subject));
}

void write_html(std::ostream& out, const Base& base, const Data& data, std::string_view subject) {
  HtmlPage page = make_base_page(base, subject);
  // A base of rule files has no objects.
  if (!data.context.get_rows().empty() && data.context.get_attributes() == base.attributes) {
    add_rule_examples(page, base, data);
  }
  write_page(out, page);
}

}  // namespace entail
