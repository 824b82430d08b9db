#include "validation/attribute_findings.hpp"

#include <map>
#include <span>
#include <utility>

#include "validation/background.hpp"

namespace entail {

PartialDescription AttributePartition::find_backbone(Reasoner& reasoner) {
  return backbone(reasoner, {}, [&](const Attributes& changes) { refine_classes(changes); })
      .value();
}

void AttributePartition::add_first_model(Reasoner& reasoner) {
  AttributeSet model = reasoner.find_counterexample(Implication{.impossible = true}).value();
  refine_classes(get_set_bits(model));
  reasoner.set_origin(std::move(model));
}

bool AttributePartition::is_equivalent_pair(Attribute left, Attribute right, Reasoner& reasoner) {
  if (class_ids_[left] != class_ids_[right]) return false;
  std::optional<Attributes> changes =
      reasoner.find_counterexample_delta(Implication{{left}, {right}});
  if (!changes) changes = reasoner.find_counterexample_delta(Implication{{right}, {left}});
  if (changes) refine_classes(*changes);
  return !changes;
}

std::vector<AttributeGroup> AttributePartition::find_classes(const AttributeGroup& attributes,
                                                             Reasoner& reasoner) {
  std::vector<AttributeGroup> candidates;
  append_groups(attributes, candidates);
  std::vector<AttributeGroup> classes;
  while (!candidates.empty()) {
    const AttributeGroup group = std::move(candidates.back());
    candidates.pop_back();
    classes.push_back({group.front()});
    AttributeGroup remaining;
    for (const Attribute attribute : std::span(group).subspan(1)) {
      (is_equivalent_pair(group.front(), attribute, reasoner) ? classes.back() : remaining)
          .push_back(attribute);
    }
    append_groups(remaining, candidates);
  }
  return classes;
}

/// Splits each class by `splitter`: the attributes of the first model, or those in which a later
/// model differs from it.
void AttributePartition::refine_classes(const Attributes& splitter) {
  const std::size_t first_new = latest_split_.size();
  for (const Attribute attribute : splitter) {
    std::size_t& class_id = class_ids_[attribute];
    if (latest_split_[class_id] < first_new) {
      latest_split_[class_id] = latest_split_.size();
      latest_split_.push_back(0);
    }
    class_id = latest_split_[class_id];
  }
}

void AttributePartition::append_groups(const AttributeGroup& attributes,
                                       std::vector<AttributeGroup>& groups) const {
  std::map<std::size_t, AttributeGroup> classes;
  for (const Attribute attribute : attributes) classes[class_ids_[attribute]].push_back(attribute);
  for (auto& [class_id, group] : classes) groups.push_back(std::move(group));
}

void remove_implied_equivalences(std::vector<AttributeGroup>& groups,
                                 const KnowledgeBase& knowledge, const Control& control) {
  if (groups.empty()) return;
  Reasoner reasoner = create_background_reasoner(knowledge, control);
  if (reasoner.size() == 0) return;
  AttributePartition partition(reasoner.get_attribute_count());
  partition.add_first_model(reasoner);
  AttributeSet representatives(reasoner.get_attribute_count());
  for (AttributeGroup& group : groups) {
    for (const AttributeGroup& members : partition.find_classes(group, reasoner)) {
      representatives.set(members.front());
    }
    std::erase_if(group, [&](Attribute attribute) { return !representatives[attribute]; });
  }
  std::erase_if(groups, [](const AttributeGroup& group) { return group.size() == 1; });
}

}  // namespace entail
