#include "validation/background.hpp"

#include "entail/model/feature_tree.hpp"

namespace entail {

std::multimap<Attribute, Attribute> find_optional_features(const KnowledgeBase& knowledge) {
  const Vocabulary& names = knowledge.get_attributes();
  std::multimap<Attribute, Attribute> parents;
  for (const auto& tree : knowledge.get_feature_trees()) {
    for (FeatureId id = 0; id < tree->features.size(); ++id) {
      if (!tree->is_declared_optional(id)) continue;
      parents.emplace(names.get_attribute(tree->features[id].name),
                      names.get_attribute(tree->features[tree->find_parent(id).value()].name));
    }
  }
  return parents;
}

Attributes find_declared_core_features(const KnowledgeBase& knowledge) {
  AttributeSet core(knowledge.get_attributes().size());
  for (const auto& tree : knowledge.get_feature_trees()) {
    std::vector<bool> is_core;
    for (const Feature& feature : tree->features) {
      const FeatureGroup* group = feature.group ? &tree->groups[*feature.group] : nullptr;
      is_core.push_back(group == nullptr ||
                        (is_core[group->parent] && (group->kind == GroupKind::mandatory ||
                                                    group->min_count >= group->children.size())));
      if (is_core.back()) core.set(knowledge.get_attributes().get_attribute(feature.name));
    }
  }
  return get_set_bits(core);
}

std::vector<OutlineEntry> build_outline(const KnowledgeBase& knowledge) {
  std::vector<OutlineEntry> outline;
  for (const auto& tree : knowledge.get_feature_trees()) {
    const std::size_t root_index = outline.size();
    for (const Feature& feature : tree->features) {
      OutlineEntry entry{feature.name, 0, "root", {feature.file, feature.line}};
      if (feature.group) {
        const FeatureGroup& group = tree->groups[*feature.group];
        entry.depth = outline[root_index + group.parent].depth + 1;
        entry.relation = format_group_kind(group);
      }
      outline.push_back(std::move(entry));
    }
  }
  return outline;
}

std::vector<StatementId> find_background_statements(const KnowledgeBase& knowledge) {
  std::vector<StatementId> ids = knowledge.find_statements(StatementRole::tree);
  ids.append_range(knowledge.find_statements(StatementRole::derived));
  return ids;
}

Reasoner create_background_reasoner(const KnowledgeBase& knowledge, const Control& control) {
  return {knowledge.select_statements(find_background_statements(knowledge)),
          knowledge.get_attributes(), control};
}

}  // namespace entail
