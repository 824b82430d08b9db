#include "validation/attribute_analyzer.hpp"

#include <algorithm>
#include <ranges>

#include "validation/background.hpp"
#include "validation/dead_causes.hpp"

namespace entail {

Names AttributeAnalyzer::get_reported_names(const Attributes& attributes) const {
  Names names;
  for (const Attribute attribute : attributes) {
    if (!is_implicit(attribute)) names.push_back(knowledge_->get_attributes().get_name(attribute));
  }
  return names;
}

void AttributeAnalyzer::find_backbone(Reasoner& reasoner) {
  backbone_ = partition_.find_backbone(reasoner);
  report_->core = get_reported_names(backbone_.has);
  report_->declared_core = get_reported_names(find_declared_core_features(*knowledge_));
  report_->dead = get_reported_names(backbone_.lacks);
  report_->finished_kinds.insert({FindingKind::core, FindingKind::dead});
  const Vocabulary& names = knowledge_->get_attributes();
  for (const auto [attribute, cause] :
       find_dead_causes(*knowledge_, backbone_.lacks, control_->stop)) {
    if (is_implicit(attribute) || is_implicit(cause)) continue;
    report_->dead_causes.emplace(names.get_name(attribute), names.get_name(cause));
  }
}

/// A child implies its parent, so it is false-optional if and only if the two are equivalent.
void AttributeAnalyzer::find_false_optional_features(Reasoner& reasoner) {
  Attributes features;
  for (const auto [child, parent] : find_optional_features(*knowledge_)) {
    if (backbone_.lacks.contains(child)) continue;
    if (backbone_.has.contains(child) || partition_.is_equivalent_pair(parent, child, reasoner)) {
      features.insert(child);
    }
  }
  report_->false_optional = get_reported_names(features);
  report_->finished_kinds.insert(FindingKind::false_optional);
}

void AttributeAnalyzer::find_equivalent_groups(Reasoner& reasoner, bool keeps_implied) {
  const std::size_t count = reasoner.get_attribute_count();
  AttributeGroup candidates =
      get_set_bits(~(to_set(backbone_.has, count) | to_set(backbone_.lacks, count)))
          .extract_sequence();
  std::erase_if(candidates, [&](Attribute attribute) { return is_implicit(attribute); });
  std::vector<AttributeGroup> groups = partition_.find_classes(candidates, reasoner);
  std::erase_if(groups, [](const AttributeGroup& group) { return group.size() == 1; });
  if (!keeps_implied) remove_implied_equivalences(groups, *knowledge_, *control_);
  std::ranges::sort(groups);
  for (const AttributeGroup& group : groups) {
    report_->equivalent.push_back(get_reported_names({group.begin(), group.end()}));
  }
  report_->finished_kinds.insert(FindingKind::equivalent);
}

void locate_attribute_findings(const KnowledgeBase& knowledge, Report& report) {
  const Vocabulary& names = knowledge.get_attributes();
  AttributeSet pending(names.size());
  const auto add_pending_names = [&](const Names& group) {
    for (const std::string& name : group) pending.set(names.get_attribute(name));
  };
  for (const Names* list : {&report.core, &report.dead, &report.false_optional})
    add_pending_names(*list);
  for (const Names& group : report.equivalent) add_pending_names(group);
  const std::size_t finding_count = pending.count();
  const auto locate_attribute = [&](Attribute attribute, const SourceLocation& source) {
    if (!has_attribute(pending, attribute)) return;
    pending.reset(attribute);
    report.first_occurrences.emplace(names.get_name(attribute), source);
  };
  for (const OutlineEntry& entry : report.outline) {
    locate_attribute(names.get_attribute(entry.name), entry.location);
  }
  for (const auto& [statement, source] :
       std::views::zip(knowledge.get_statements(), knowledge.get_sources())) {
    if (report.first_occurrences.size() == finding_count) break;
    for (const Attribute attribute : collect_attributes(statement)) {
      locate_attribute(attribute, source);
    }
  }
}

}  // namespace entail
