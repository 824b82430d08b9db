#include "association_rules/mining_knowledge.hpp"

#include <map>

#include <fmt/core.h>

#include "compliance/bound_knowledge.hpp"
#include "compliance/scale_conditions.hpp"
#include "model/condition_table.hpp"
#include "model/context_builder.hpp"
#include "reasoning/knowledge_closure.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxCachedClosures = 1UZ << 16U;

/// Returns the columns of `baskets` that are named in `names`.
Data project_baskets(const SparseContext& baskets, const Vocabulary& names) {
  Vocabulary attributes;
  std::vector<std::optional<Attribute>> indices;
  for (const std::string& name : baskets.attributes.get_names()) {
    indices.push_back(names.find_attribute(name) ? std::optional(attributes.add_name(name))
                                                 : std::nullopt);
  }
  decltype(SparseContext::incidences) incidences;
  for (const auto& [object, attribute] : baskets.incidences) {
    if (const auto index = indices[attribute]) incidences.emplace_back(object, *index);
  }
  return {make_context_from_incidences({}, baskets.objects, std::move(attributes), incidences)};
}

/// Maps the name of each condition such as `late=yes` or `late!=no` on `column_name` to the cell
/// value that satisfies it. Returns an empty map if a value has two spellings: those conditions
/// exclude each other, so they cannot both be equivalent to one attribute.
std::map<std::string, bool> find_boolean_conditions(const ConditionSources& sources,
                                                    const std::string& column_name) {
  std::map<std::string, bool> conditions;
  std::map<bool, std::string> spellings;
  for (const auto& [name, origin] : sources.names) {
    if (origin.is_implicit || !name.contains(column_name)) continue;
    const std::optional<Condition> condition = parse_condition(name);
    if (!condition || condition->variable != column_name || condition->comparison.is_threshold()) {
      continue;
    }
    const std::string& text = condition->comparison.constant.get_text();
    const std::optional<bool> value = parse_boolean(text);
    if (!value) continue;
    if (spellings.try_emplace(*value, text).first->second != text) return {};
    conditions.emplace(name, *value == (condition->comparison.op == Operator::equal));
  }
  return conditions;
}

/// Appends `premise -> conclusion`, or `premise, conclusion -> false` if `is_exclusion` is set.
void add_name_relation(KnowledgeBase& knowledge, const std::string& premise,
                       const std::string& conclusion, bool is_exclusion) {
  const Attribute first = knowledge.add_attribute(premise);
  const Attribute second = knowledge.add_attribute(conclusion);
  if (is_exclusion) {
    knowledge.add_statement(Implication{{first, second}, {}, true},
                            {.text = fmt::format("{}, {} -> false", premise, conclusion)});
  } else {
    knowledge.add_statement(Implication{{first}, {second}},
                            {.text = fmt::format("{} -> {}", premise, conclusion)});
  }
}

/// Relates each condition in `sources` on the yes/no column `scaled` to its attributes.
void relate_boolean_column(KnowledgeBase& knowledge, const ConditionSources& sources,
                           const ScaledColumn& scaled, const Data& data) {
  const auto is_scale_attribute = [&](const std::string& name) {
    const std::optional<Attribute> attribute = data.context.get_attributes().find_attribute(name);
    return attribute && scaled.attributes.contains(*attribute);
  };
  const Column& column = data.table->get_column(scaled.name);
  if (column.kind != Column::Kind::yes_no || !is_scale_attribute(scaled.name)) return;
  const std::string negated_name = "not " + scaled.name;
  // A blank cell that means no has the negated attribute, but satisfies no condition.
  const bool has_exact_negation = is_scale_attribute(negated_name) && !scaled.scale.has_blank_no &&
                                  !std::ranges::contains(column.values, std::string());
  for (const auto& [name, value] : find_boolean_conditions(sources, scaled.name)) {
    if (value || has_exact_negation) {
      const std::string& attribute_name = value ? scaled.name : negated_name;
      add_name_relation(knowledge, name, attribute_name, false);
      add_name_relation(knowledge, attribute_name, name, false);
    } else {
      add_name_relation(knowledge, name, scaled.name, true);
    }
  }
}

/// Returns `background` with statements such as `late=yes -> late` for the yes/no columns of
/// `data`.
KnowledgeBase relate_boolean_columns(const KnowledgeBase& background, const Data& data) {
  KnowledgeBase knowledge = background;
  const ConditionSources* sources = background.get_condition_sources();
  if (sources == nullptr) return knowledge;
  for (const ScaledColumn& scaled : get_scaled_columns(data)) {
    if (scaled.scale.kind == Scale::Kind::yes_no || scaled.scale.kind == Scale::Kind::dichotomic) {
      relate_boolean_column(knowledge, *sources, scaled, data);
    }
  }
  return knowledge;
}

/// Returns the attributes of the columns that occur in `knowledge` or have a custom scale.
AttributeSet find_related_attributes(const KnowledgeBase& knowledge, const MiningData& data,
                                     const ItemModel& model) {
  const Vocabulary& names = data.get_attributes();
  AttributeSet columns(names.size());
  for (const Statement& statement : knowledge.translate_statements(names)) {
    for (const Attribute attribute : collect_attributes(statement)) {
      if (attribute < names.size()) columns.set(model.roles[attribute].column);
    }
  }
  AttributeSet related(names.size());
  for (Attribute attribute = 0; attribute < names.size(); ++attribute) {
    const AttributeRole& role = model.roles[attribute];
    related[attribute] = columns.test(role.column) ||
                         (role.scaled_column &&
                          data.data.scaling->get_columns()[*role.scaled_column].custom_context);
  }
  return related;
}

}  // namespace

MiningKnowledge::MiningKnowledge(const KnowledgeBase& background, const MiningData& data,
                                 const ItemModel& model, const Control& control) {
  if (!background.get_statements().empty() || !background.get_files().empty()) {
    BoundKnowledge bound =
        data.baskets
            ? bind_knowledge(background,
                             project_baskets(*data.baskets, background.get_attributes()), control)
            : bind_knowledge(relate_boolean_columns(background, data.data), data.data, control);
    knowledge = std::move(bound.knowledge);
    violations = std::move(bound.compliance.violations);
    max_known_exceptions = (~bound.compliance.models).count() + data.data.scale_violations.size();
  }
  related_attributes = find_related_attributes(knowledge, data, model);
  if (knowledge.get_statements().empty() && related_attributes.none()) return;
  knowledge.append_knowledge(data.data.scale_knowledge);
  if (const auto conflict =
          reasoner.emplace(knowledge, data.get_attributes(), control).find_conflict()) {
    throw Contradiction(knowledge.get_sources(*conflict));
  }
}

bool PremiseReasoner::is_known(std::span<const Item> premise, Item conclusion,
                               const RuleCounts& counts) {
  return reasoner_ && counts.premise_support - counts.support <= knowledge_->max_known_exceptions &&
         reasoner_->entails(
             Implication{model_->to_attributes(premise), {model_->items[conclusion].attribute}});
}

bool PremiseReasoner::is_equivalent(std::span<const Item> general, std::span<const Item> premise) {
  const auto can_follow = [&](Item item) {
    return knowledge_->related_attributes.test(model_->items[item].attribute) ||
           std::ranges::contains(general, item);
  };
  return reasoner_ && std::ranges::all_of(premise, can_follow) &&
         reasoner_->entails(
             Implication{model_->to_attributes(general), model_->to_attributes(premise)});
}

void PremiseReasoner::compute_closure(std::span<const Item> premise, std::vector<Item>& closure) {
  closure.clear();
  const AttributeSet& related = knowledge_->related_attributes;
  Attributes related_premise;
  for (const Item item : premise) {
    std::optional<Attribute> implied = model_->items[item].attribute;
    if (related.test(*implied)) related_premise.insert(*implied);
    for (; implied; implied = model_->roles[*implied].weaker) {
      closure.push_back(model_->attribute_items[*implied]);
    }
  }
  if (reasoner_) {
    if (closures_.size() == kMaxCachedClosures) closures_.clear();
    if (!closures_.contains(related_premise)) {
      const AttributeSet set = to_set(related_premise, related.size());
      closures_[related_premise] = get_set_bits(compute_closure_within(related, set, *reasoner_));
    }
    closure.append_range(model_->to_items(closures_[related_premise]));
    std::erase(closure, kNoItem);
  }
  std::ranges::sort(closure);
  closure.erase(std::ranges::unique(closure).begin(), closure.end());
}

}  // namespace entail
