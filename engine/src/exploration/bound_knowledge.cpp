#include "exploration/bound_knowledge.hpp"

#include <map>
#include <set>

#include "compliance/scale_conditions.hpp"
#include "entail/model/condition.hpp"

namespace entail {

KnowledgeBase bind_to_schema(KnowledgeBase knowledge, const Schema& schema) {
  const Vocabulary& sample_names = schema.sample.context.attributes;
  knowledge.resolve_conditions(sample_names);
  std::map<Attribute, std::string> visible_names;
  std::set<std::string> explored_variables;
  for (const std::string& name : schema.attributes.get_names()) {
    const std::optional<Condition> condition = parse_condition(name);
    if (condition && knowledge.find_variable(condition->variable) != nullptr &&
        !sample_names.find_attribute(name)) {
      knowledge.import_names(std::span(&name, 1));
    }
    const std::optional<Attribute> attribute = knowledge.find_attribute(name);
    const Condition* meaning = attribute ? knowledge.find_condition(*attribute) : nullptr;
    if (meaning == nullptr) continue;
    explored_variables.insert(meaning->variable);
    if (knowledge.get_attribute_kind(*attribute) != AttributeKind::opaque) {
      visible_names.emplace(*attribute, name);
    }
  }
  // A condition on another variable stays a name, which the exploration rejects as unknown.
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) == AttributeKind::condition &&
        !explored_variables.contains(knowledge.find_condition(attribute)->variable)) {
      visible_names.emplace(attribute, knowledge.get_attributes().get_name(attribute));
    }
  }
  return hide_conditions(std::move(knowledge), visible_names);
}

}  // namespace entail
