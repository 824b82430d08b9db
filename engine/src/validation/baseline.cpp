#include "validation/baseline.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "support/json_string.hpp"

namespace entail {
namespace {

/// Formats statements so that their spelling, the order of their operands and the numbering of the
/// attributes do not affect the result.
class ContentKeyWriter {
 public:
  explicit ContentKeyWriter(const KnowledgeBase& knowledge) : labels_(knowledge.get_labels()) {}

  [[nodiscard]] std::string format_statement(const Statement& statement) const {
    if (const std::optional<ClauseView> clause = to_clause_view(statement)) {
      return format_set(*clause->premise) + "->" + format_family(clause->alternatives);
    }
    if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
      return fmt::format("{}{}..{}{}", format_set(cardinality->premise),
                         cardinality->bound.min_count, cardinality->bound.max_count,
                         format_set(cardinality->attributes));
    }
    if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
      return format_set(constraint->scope) + format_family(constraint->rows);
    }
    return format_formula(std::get<Formula>(statement));
  }

 private:
  static std::string join_sorted_parts(std::vector<std::string> parts) {
    std::ranges::sort(parts);
    return fmt::format("({})", fmt::join(parts, ","));
  }

  [[nodiscard]] std::string format_set(const Attributes& attributes) const {
    std::vector<std::string> parts = get_names(attributes, labels_);
    for (std::string& part : parts) part = quote_string(part);
    return join_sorted_parts(std::move(parts));
  }

  [[nodiscard]] std::string format_family(std::span<const Attributes> sets) const {
    std::vector<std::string> parts;
    parts.reserve(sets.size());
    for (const Attributes& set : sets) parts.push_back(format_set(set));
    return join_sorted_parts(std::move(parts));
  }

  /// Flattens nested conjunctions and disjunctions.
  void append_operands(const Formula& formula, std::vector<std::string>& parts) const {
    const bool is_associative =
        formula.kind == Formula::Kind::conjunction || formula.kind == Formula::Kind::disjunction;
    for (const Formula& operand : formula.operands) {
      if (is_associative && operand.kind == formula.kind) {
        append_operands(operand, parts);
      } else {
        parts.push_back(format_formula(operand));
      }
    }
  }

  [[nodiscard]] std::string format_formula(const Formula& formula) const {
    if (formula.kind == Formula::Kind::attribute) return format_set({formula.attribute});
    std::vector<std::string> parts;
    append_operands(formula, parts);
    if (formula.kind == Formula::Kind::implication) parts.front().insert(0, "if");
    return std::to_string(std::to_underlying(formula.kind)) + join_sorted_parts(std::move(parts));
  }

  Vocabulary labels_;
};

void subtract_names(Names& names, const Names& old_names) {
  const std::set<std::string_view> old_set(std::from_range, old_names);
  std::erase_if(names, [&](const std::string& name) { return old_set.contains(name); });
}

void subtract_groups(std::vector<Names>& groups, const std::vector<Names>& old_groups) {
  std::map<std::string_view, const Names*> old_group_by_name;
  for (const Names& group : old_groups) {
    for (const std::string& name : group) old_group_by_name[name] = &group;
  }
  const auto find_old_group = [&](const std::string& name) {
    const auto entry = old_group_by_name.find(name);
    return entry == old_group_by_name.end() ? nullptr : entry->second;
  };
  std::erase_if(groups, [&](const Names& group) {
    const Names* old_group = find_old_group(group.front());
    return old_group != nullptr && std::ranges::all_of(group, [&](const std::string& name) {
             return find_old_group(name) == old_group;
           });
  });
}

/// Each statement of the baseline matches one statement, so a further copy of it is new.
void subtract_redundancies(KnowledgeFindings& current, const KnowledgeFindings& baseline) {
  const ContentKeyWriter old_writer(*baseline.knowledge);
  std::multimap<std::string, bool> old_vacuity;
  for (const auto [id, redundancy] :
       std::views::zip(baseline.redundant_ids, baseline.report.redundant)) {
    old_vacuity.emplace(old_writer.format_statement(baseline.knowledge->get_statements()[id]),
                        redundancy.vacuous);
  }
  const ContentKeyWriter writer(*current.knowledge);
  KnowledgeFindings remaining;
  for (const auto [id, redundancy] :
       std::views::zip(current.redundant_ids, current.report.redundant)) {
    const auto match =
        old_vacuity.extract(writer.format_statement(current.knowledge->get_statements()[id]));
    redundancy.is_in_baseline = !match.empty();
    if (match.empty() || (redundancy.vacuous && !match.mapped())) {
      remaining.report.redundant.push_back(std::move(redundancy));
      remaining.redundant_ids.push_back(id);
    }
  }
  current.report.redundant = std::move(remaining.report.redundant);
  current.redundant_ids = std::move(remaining.redundant_ids);
}

}  // namespace

void subtract_baseline(KnowledgeFindings& current, const KnowledgeFindings& baseline) {
  Report& report = current.report;
  subtract_names(report.dead, baseline.report.dead);
  for (const std::string& name : baseline.report.dead) report.dead_causes.erase(name);
  subtract_names(report.false_optional, baseline.report.false_optional);
  subtract_names(report.core, baseline.report.core);
  subtract_names(report.declared_core, baseline.report.core);
  subtract_groups(report.equivalent, baseline.report.equivalent);
  subtract_redundancies(current, baseline);
}

}  // namespace entail
