#include "compliance/scale_conditions.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include "entail/model/condition.hpp"
#include "tables/scale_semantics.hpp"

namespace entail {
namespace {

Condition to_condition(const ScaledColumn& scaled, const AttributeMeaning& meaning) {
  const auto make_comparison = [&](Operator op, const std::string& text) {
    const bool is_text = op == Operator::equal && !scaled.scale.is_numeric;
    return Comparison{op, is_text ? Constant::make_text(text) : Constant::parse_any(text)};
  };
  if (!meaning.lower) {
    return {scaled.name, meaning.upper ? make_comparison(Operator::less_equal, *meaning.upper)
                                       : make_comparison(Operator::equal, meaning.value)};
  }
  Condition condition{
      scaled.name,
      make_comparison(meaning.is_lower_inclusive ? Operator::greater_equal : Operator::greater,
                      *meaning.lower)};
  if (meaning.upper) condition.upper_bound = make_comparison(Operator::less_equal, *meaning.upper);
  return condition;
}

}  // namespace

bool has_equivalent_conditions(const ScaledColumn& scaled) {
  const Scale& scale = scaled.scale;
  if (scale.kind == Scale::Kind::nominal) {
    // A condition cannot distinguish the values `3.1` and `3.10`.
    const std::set<Constant> values(std::from_range,
                                    scale.values | std::views::transform(Constant::parse_any));
    return values.size() == scale.values.size();
  }
  return std::ranges::contains(build_attribute_meanings(scaled), AttributeMeaning::Kind::interval,
                               &AttributeMeaning::kind);
}

std::span<const ScaledColumn> get_scaled_columns(const Data& data) {
  return data.scaling ? data.scaling->get_columns() : std::span<const ScaledColumn>();
}

void relate_scales(KnowledgeBase& knowledge, std::span<const ScaledColumn> columns,
                   std::span<const std::string> unscaled_columns) {
  std::vector<ScaleCondition> conditions;
  std::vector<std::string> optional_variables(std::from_range, unscaled_columns);
  for (const ScaledColumn& scaled : columns) {
    if (scaled.scale.allows_missing || scaled.scale.kind == Scale::Kind::yes_no) {
      optional_variables.push_back(scaled.name);
    }
    if (!has_equivalent_conditions(scaled)) continue;
    for (const auto& [name, meaning] :
         std::views::zip(build_attribute_names(scaled), build_attribute_meanings(scaled))) {
      conditions.push_back({name, to_condition(scaled, meaning)});
    }
  }
  knowledge.relate_scale_attributes(conditions, optional_variables);
}

void resolve_for_data(KnowledgeBase& knowledge, const Data& data) {
  Vocabulary opaque_names = data.context.get_attributes();
  for (const ScaledColumn& scaled : get_scaled_columns(data)) {
    if (scaled.scale.kind != Scale::Kind::set) continue;
    for (const std::string& name : knowledge.get_attributes().get_names()) {
      const std::optional<Condition> condition = parse_condition(name);
      if (condition && condition->variable == scaled.name &&
          condition->comparison.op == Operator::equal) {
        opaque_names.add_name(scaled.name + '=' + condition->comparison.constant.get_text());
      }
    }
  }
  knowledge.resolve_conditions(opaque_names);
}

KnowledgeBase hide_conditions(KnowledgeBase knowledge,
                              const std::map<Attribute, std::string>& visible_names) {
  if (knowledge.get_condition_sources() == nullptr) return knowledge;
  const Vocabulary& names = knowledge.get_attributes();
  std::vector<Attribute> indices(names.size() + knowledge.get_auxiliary_count());
  std::ranges::iota(indices, 0);
  Vocabulary opaque_names;
  auto first_auxiliary = static_cast<Attribute>(names.size());
  for (Attribute attribute = 0; attribute < names.size(); ++attribute) {
    if (const auto visible = visible_names.find(attribute); visible != visible_names.end()) {
      indices[attribute] = opaque_names.add_name(visible->second);
    } else if (knowledge.get_attribute_kind(attribute) == AttributeKind::opaque) {
      indices[attribute] = opaque_names.add_name(names.get_name(attribute));
    } else {
      indices[attribute] = --first_auxiliary;
    }
  }
  std::vector<std::size_t> auxiliaries(indices.size() - opaque_names.size());
  std::ranges::iota(auxiliaries, 1);
  KnowledgeBase hidden(std::move(opaque_names), {}, {}, knowledge.get_files(),
                       std::move(auxiliaries));
  for (std::size_t index = 0; index < knowledge.get_statements().size(); ++index) {
    hidden.add_statement(
        renumber_attributes(knowledge.get_statements()[index],
                            [&](Attribute attribute) { return indices[attribute]; }),
        knowledge.get_sources()[index]);
  }
  return hidden;
}

}  // namespace entail
