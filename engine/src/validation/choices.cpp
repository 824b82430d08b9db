#include "validation/choices.hpp"

#include "language/statement_text.hpp"

namespace entail {

PartialDescription import_choices(KnowledgeBase& knowledge, const Names& has, const Names& lacks) {
  Names names = has;
  names.append_range(lacks);
  const std::vector<Attribute> attributes = knowledge.import_names(names);
  const auto first_lacked = attributes.begin() + std::ssize(has);
  return {{attributes.begin(), first_lacked}, {first_lacked, attributes.end()}};
}

Names get_implied_names(const KnowledgeBase& knowledge, const Attributes& fixed,
                        const Attributes& chosen) {
  Names names;
  for (const Attribute attribute : fixed) {
    if (attribute < knowledge.get_attributes().size() && !chosen.contains(attribute) &&
        knowledge.get_attribute_kind(attribute) != AttributeKind::implicit) {
      names.push_back(knowledge.get_attributes().get_name(attribute));
    }
  }
  return names;
}

std::string format_literals(const Names& has, const Names& lacks) {
  std::string text = format_names(has);
  for (const std::string& name : lacks) {
    text.append(text.empty() ? "not " : ", not ").append(format_names({name}));
  }
  return text;
}

}  // namespace entail
