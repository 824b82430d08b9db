#pragma once

#include "entail/validation/report.hpp"
#include "validation/attribute_findings.hpp"

namespace entail {

/// Writes the findings about attributes to a report, one analysis at a time. An analysis that
/// finishes adds its kinds to `Report::finished_kinds`; one that is cancelled throws `Stopped`.
///
/// All calls must pass the same `reasoner`, which has the statements of the consistent knowledge.
/// `find_backbone` must be the first.
class AttributeAnalyzer {
 public:
  /// All arguments must outlive the analyzer.
  AttributeAnalyzer(const KnowledgeBase& knowledge, const Control& control, Report& report)
      : knowledge_(&knowledge), control_(&control), report_(&report) {}

  /// Finds the core and the dead attributes, and the root causes of the latter.
  void find_backbone(Reasoner& reasoner);
  void find_false_optional_features(Reasoner& reasoner);
  /// Unless `keeps_implied` is set, omits the equivalences that hold without written statements.
  void find_equivalent_groups(Reasoner& reasoner, bool keeps_implied);

 private:
  [[nodiscard]] bool is_implicit(Attribute attribute) const {
    return knowledge_->get_attribute_kind(attribute) == AttributeKind::implicit;
  }
  [[nodiscard]] Names get_reported_names(const Attributes& attributes) const;

  const KnowledgeBase* knowledge_;
  const Control* control_;
  Report* report_;
  AttributePartition partition_{knowledge_->get_attributes().size()};
  PartialDescription backbone_;
};

/// Fills `report.first_occurrences` for the attributes that the findings of `report` name.
void locate_attribute_findings(const KnowledgeBase& knowledge, Report& report);

}  // namespace entail
