#include "language/reason_sources.hpp"

#include <map>
#include <set>

#include "language/statement_text.hpp"

namespace entail {

std::vector<SourceLocation> collect_reason_sources(const KnowledgeBase& knowledge,
                                                   std::span<const std::size_t> ids,
                                                   const Attributes& shared_attributes) {
  std::map<Attribute, std::size_t> use_counts;
  std::map<Attribute, Attribute> successors;
  std::set<Attribute> conclusions;
  std::vector<SourceLocation> sources;
  for (const Attribute attribute : shared_attributes) ++use_counts[attribute];
  for (const std::size_t id : ids) {
    const Statement& statement = knowledge.get_statements()[id];
    for (const Attribute attribute : collect_attributes(statement)) ++use_counts[attribute];
    const auto* rule = std::get_if<Implication>(&statement);
    if (knowledge.get_role(id) == StatementRole::derived && rule != nullptr &&
        rule->premise.size() == 1 && rule->conclusion.size() == 1 &&
        successors.emplace(*rule->premise.begin(), *rule->conclusion.begin()).second) {
      conclusions.insert(*rule->conclusion.begin());
    } else {
      sources.push_back(knowledge.get_sources()[id]);
    }
  }
  const auto is_inside_chain = [&](Attribute attribute) {
    return use_counts[attribute] == 2 && successors.contains(attribute) &&
           conclusions.contains(attribute);
  };
  for (auto [first, last] : successors) {
    if (is_inside_chain(first)) continue;
    while (is_inside_chain(last)) last = successors.at(last);
    const Vocabulary& names = knowledge.get_attributes();
    sources.push_back({.text = format_names({names.get_name(first)}) + " -> " +
                               format_names({names.get_name(last)})});
  }
  return sources;
}

}  // namespace entail
