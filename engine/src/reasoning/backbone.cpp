#include "entail/reasoning/backbone.hpp"

#include <utility>

namespace entail {

Statement make_exclusion_clause(const PartialDescription& description) {
  CumulatedClause clause{description.has};
  clause.alternatives.reserve(description.lacks.size());
  for (const Attribute attribute : description.lacks) clause.alternatives.push_back({attribute});
  return to_statement(std::move(clause));
}

std::optional<PartialDescription> backbone(Reasoner& reasoner, const PartialDescription& given,
                                           const std::function<void(const Attributes&)>& on_model) {
  return reasoner.find_backbone(given, on_model);
}

}  // namespace entail
