#include "entail/validation/data_check.hpp"

#include <algorithm>
#include <ranges>

#include "association_rules/fisher_test.hpp"
#include "compliance/row_check.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

std::shared_ptr<const Table> get_row_table(const Data& data) {
  if (data.table) return data.table;
  return std::make_shared<Table>(
      Table{.objects = data.context.get_objects(), .line_numbers = data.line_numbers});
}

bool has_dropped_five_points(const RuleComparison& comparison) {
  constexpr double kMinDrop = 0.05 - 1e-12;  // A drop of exactly 5 points survives rounding.
  const auto get_confidence = [](const SupportCounts& counts) {
    return static_cast<double>(counts.support) / static_cast<double>(counts.premise_support);
  };
  return get_confidence(comparison.saved) - get_confidence(comparison.current) >= kMinDrop;
}

/// Sets `p_value` and `has_declined`, by Holm's step-down procedure.
void test_confidences(std::vector<RuleComparison>& comparisons) {
  constexpr double kFamilyErrorRate = 0.01;
  std::vector<RuleComparison*> ranked;
  for (RuleComparison& comparison : comparisons) {
    const SupportCounts& saved = comparison.saved;
    const SupportCounts& current = comparison.current;
    ranked.push_back(&comparison);
    if (saved.premise_support == 0 || current.premise_support == 0) continue;
    comparison.p_value =
        compute_fisher_p_value(saved.support, saved.premise_support - saved.support,
                               current.support, current.premise_support - current.support);
  }
  std::ranges::sort(ranked, {}, &RuleComparison::p_value);
  for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
    if (ranked[rank]->p_value * static_cast<double>(ranked.size() - rank) > kFamilyErrorRate) break;
    ranked[rank]->has_declined = has_dropped_five_points(*ranked[rank]);
  }
}

std::vector<RuleComparison> compare_approximate_rules(const RowReader& reader,
                                                      const Control& control) {
  const KnowledgeBase& knowledge = reader.get_knowledge();
  const std::vector<std::size_t> rules = knowledge.find_statements(StatementRole::approximate);
  std::vector<RuleComparison> comparisons;
  comparisons.reserve(rules.size());
  for (const std::size_t rule : rules) {
    const StatementOrigin& origin = knowledge.get_origin(rule);
    comparisons.push_back(
        {knowledge.get_sources()[rule], {origin.support, origin.premise_support}});
  }
  const auto count_rows = [&](std::size_t index, const PremiseRows& rows) {
    comparisons[index].current.support += rows.satisfying.count();
    comparisons[index].current.premise_support += (rows.satisfying | rows.violating).count();
  };
  visit_premise_rows(reader, rules, count_rows, control);
  test_confidences(comparisons);
  return comparisons;
}

}  // namespace

bool DataReport::has_failed() const {
  return violating_row_count > max_violations ||
         std::ranges::contains(comparisons, true, &RuleComparison::has_declined);
}

DataReport check_data(const KnowledgeBase& knowledge, const Data& data, const Control& control,
                      std::size_t max_listed_rows) {
  using Kind = ViolationGroup::Kind;
  const KnowledgeBase related = relate_to_data(knowledge, data);
  const RowReader reader(related, data, MissingCells::unknown);
  DataReport report{.table = get_row_table(data),
                    .comparisons = compare_approximate_rules(reader, control)};
  std::vector<std::string> untested_rules;
  for (const RuleComparison& comparison : report.comparisons) {
    if (comparison.current.premise_support == 0) untested_rules.push_back(comparison.rule.text);
  }
  add_name_note(report.diagnostics, DiagnosticCode::suspicious_data, "rules that apply to no row",
                untested_rules);
  if (!report.comparisons.empty() && related.find_statements(StatementRole::written).empty()) {
    // Approximate rules come from a sample, which cannot have had every rare value.
    return report;
  }
  std::vector<InvalidCells> invalid_cells = reader.find_invalid_cells();
  RowCheckResult result =
      check_rows(reader, reader.get_checked_statements(), max_listed_rows, control);

  ObjectSet violating(reader.get_row_count());
  for (std::size_t row = 0; row < violating.size(); ++row) {
    violating[row] = result.first_violations[row] != RowCheckResult::kNone;
  }
  for (auto& [column, domain, rows] : invalid_cells) {
    for (const std::size_t row : rows) violating.set(row);
    const std::size_t row_count = rows.size();
    rows.resize(std::min(row_count, max_listed_rows));
    report.violations.push_back({Kind::value, {domain}, {column}, row_count, std::move(rows)});
  }
  const auto add_group = [&](const std::vector<std::size_t>& statements, RowList& list) {
    report.violations.push_back({statements.size() == 1 ? Kind::statement : Kind::conflict,
                                 related.get_sources(statements), reader.list_columns(statements),
                                 list.count, std::move(list.rows)});
  };
  for (auto& [statement, list] : result.violations) add_group({statement}, list);
  for (auto& [statements, list] : result.conflicts) add_group(statements, list);
  report.violating_row_count = violating.count();
  report.undetermined = std::move(result.undetermined);
  std::erase_if(report.undetermined, [&](std::size_t row) { return violating[row]; });
  return report;
}

std::vector<RuleEvidence> find_evidence(const KnowledgeBase& rules, const Data& data,
                                        const Control& control) {
  const KnowledgeBase related = relate_to_data(rules, data);
  const RowReader reader(related, data, MissingCells::unknown);
  const std::vector<std::size_t> statements = related.find_statements(StatementRole::written);
  const std::shared_ptr<const Table> table = get_row_table(data);
  std::vector<RuleEvidence> evidence;
  evidence.reserve(statements.size());
  for (const std::size_t& index : statements) {
    evidence.push_back({table, related.get_sources()[index], reader.list_columns({&index, 1})});
  }
  const auto append_rows = [&](std::size_t index, const PremiseRows& rows) {
    const auto append_to = [&](std::vector<std::size_t>& list, const BlockRows& bits) {
      visit_rows(bits, [&](std::size_t row) { list.push_back(rows.first_row + row); });
    };
    append_to(evidence[index].examples, rows.satisfying);
    append_to(evidence[index].exceptions, rows.violating);
    append_to(evidence[index].undetermined, rows.undetermined);
  };
  visit_premise_rows(reader, statements, append_rows, control);
  return evidence;
}

}  // namespace entail
