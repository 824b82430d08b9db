#include "compliance/bound_knowledge.hpp"

#include <ranges>

#include "compliance/row_check.hpp"
#include "compliance/scale_conditions.hpp"

namespace entail {
namespace {

/// Returns whether some name of `knowledge` is a condition, given the attributes of `data`.
bool has_conditions_for(const KnowledgeBase& knowledge, const Data& data) {
  if (knowledge.get_condition_sources() == nullptr || !data.scaling) return false;
  KnowledgeBase resolved = knowledge;
  resolve_for_data(resolved, data);
  return resolved.has_conditions();
}

}  // namespace

KnowledgeBase bind_conditions(const KnowledgeBase& knowledge, const Context& context) {
  KnowledgeBase resolved = knowledge;
  if (knowledge.get_condition_sources() == nullptr) return resolved;
  resolved.resolve_conditions(context.get_attributes());
  // This throws for the first statement that has a condition.
  if (resolved.has_conditions())
    std::ignore = resolved.translate_statements(context.get_attributes());
  return hide_conditions(std::move(resolved));
}

KnowledgeBase bind_conditions(const KnowledgeBase& knowledge, const Data& data) {
  if (!has_conditions_for(knowledge, data)) return bind_conditions(knowledge, data.context);
  KnowledgeBase related = relate_to_data(knowledge, data);
  // The reader throws for a condition that cannot be evaluated.
  std::ignore = RowReader(related, data, MissingCells::no_value);
  return hide_conditions(std::move(related));
}

ComplianceResult check_cells(const KnowledgeBase& knowledge, const Data& data,
                             const Control& control) {
  if (!has_conditions_for(knowledge, data)) {
    return check_objects(data.context, bind_conditions(knowledge, data.context), control.stop);
  }
  const KnowledgeBase related = relate_to_data(knowledge, data);
  const RowReader reader(related, data, MissingCells::no_value);
  const std::vector<InvalidCells> invalid_cells = reader.find_invalid_cells();
  const RowCheckResult result = check_rows(reader, reader.get_checked_statements(), 0, control);
  std::vector<const SourceLocation*> causes(reader.get_row_count());
  for (auto&& [cause, index] : std::views::zip(causes, result.first_violations)) {
    if (index != RowCheckResult::kNone) cause = &related.get_sources()[index];
  }
  for (const InvalidCells& cells : invalid_cells) {
    for (const std::size_t row : cells.rows) causes[row] = &cells.domain;
  }
  ComplianceResult compliance{ObjectSet(causes.size()), {}};
  for (std::size_t row = 0; row < causes.size(); ++row) {
    compliance.models[row] = causes[row] == nullptr;
    if (causes[row] == nullptr) continue;
    compliance.violations.push_back({data.context.get_objects()[row], *causes[row]});
  }
  return compliance;
}

}  // namespace entail
