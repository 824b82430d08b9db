// The member functions of `KnowledgeBase` that concern conditions.

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "model/condition_resolver.hpp"
#include "model/condition_syntax.hpp"
#include "model/variable_domain.hpp"

namespace entail {
namespace {

using ConditionAdditions = std::vector<ConditionResolver::Addition>;

ConditionSources copy_condition_sources(const KnowledgeBase& knowledge) {
  const ConditionSources* sources = knowledge.get_condition_sources();
  return sources != nullptr ? *sources : ConditionSources{};
}

const InterpretedName* find_interpreted_name(const KnowledgeBase& knowledge,
                                             std::string_view name) {
  const ConditionSources* sources = knowledge.get_condition_sources();
  if (sources == nullptr) return nullptr;
  const auto found = sources->names.find(name);
  return found == sources->names.end() ? nullptr : &found->second;
}

[[noreturn]] void throw_unknown_name(const KnowledgeBase& knowledge, const SourceLocation& source) {
  const std::optional<Condition> condition = parse_condition(source.text);
  Vocabulary variables;
  for (const VariableDomain& variable : knowledge.get_variables())
    variables.add_name(variable.name);
  const bool is_variable = condition && !variables.find_attribute(condition->variable) &&
                           variables.find_similar_name(condition->variable);
  throw FileError(DiagnosticCode::unknown_name, {source.file, source.line},
                  is_variable ? variables.format_unknown_name(condition->variable, "variable")
                              : knowledge.get_attributes().format_unknown_name(source.text));
}

/// Returns the attribute for the `text` of each of `names`; see `KnowledgeBase::import_names`.
std::vector<Attribute> import_located_names(KnowledgeBase& knowledge,
                                            const std::vector<SourceLocation>& names) {
  ConditionAdditions additions;
  for (const SourceLocation& source : names) {
    const std::optional<Attribute> found = knowledge.find_attribute(source.text);
    if (found && knowledge.get_attribute_kind(*found) != AttributeKind::implicit) continue;
    const std::string name = normalize_spaces(source.text);
    validate_no_junction(name, source, [&](std::string_view part) {
      return knowledge.find_attribute(part).has_value();
    });
    std::optional<Condition> condition = parse_condition(name);
    if (!condition || knowledge.find_variable(condition->variable) == nullptr) {
      throw_unknown_name(knowledge, source);
    }
    additions.push_back({std::move(*condition), source});
  }
  if (!additions.empty()) ConditionResolver(knowledge).append_conditions(std::move(additions));
  const auto get_attribute = [&](const SourceLocation& source) {
    return knowledge.find_attribute(source.text).value();
  };
  return names | std::views::transform(get_attribute) | std::ranges::to<std::vector>();
}

/// Returns the conditions of `from` that `target` lacks, with the scale attributes on the
/// variables that either side encodes.
ConditionAdditions find_unshared_conditions(const KnowledgeBase& from,
                                            const ConditionTable& from_table,
                                            const KnowledgeBase& target,
                                            const ConditionTable& target_table) {
  ConditionAdditions additions;
  for (const auto& [variable, usage] : std::views::zip(from_table.variables, from_table.usages)) {
    const auto index = target_table.variable_names.find_attribute(variable.name);
    const bool is_encoded_in_target = index && target_table.usages[*index].is_encoded;
    if (!usage.is_encoded && !is_encoded_in_target) continue;
    for (const Attribute attribute : usage.attributes) {
      const std::string& name = from.get_attributes().get_name(attribute);
      if (is_encoded_in_target && target.get_attributes().find_attribute(name)) continue;
      const ConditionTable::Entry& entry = from_table.entries.at(attribute);
      const InterpretedName* origin = find_interpreted_name(from, name);
      SourceLocation source = origin != nullptr ? origin->source : SourceLocation{.text = name};
      additions.push_back({entry.condition, std::move(source),
                           origin != nullptr ? AttributeKind::implicit : AttributeKind::opaque,
                           name});
    }
  }
  return additions;
}

}  // namespace

ConditionSources merge_condition_sources(const KnowledgeBase& first, const KnowledgeBase& second) {
  ConditionSources merged = copy_condition_sources(first);
  ConditionSources added = copy_condition_sources(second);
  // A name is opaque if it is opaque on either side.
  std::erase_if(merged.names, [&](const auto& item) {
    return second.get_attributes().find_attribute(item.first) && !added.names.contains(item.first);
  });
  for (auto& [name, origin] : added.names) {
    const auto found = merged.names.find(name);
    if (found == merged.names.end()) {
      if (!first.get_attributes().find_attribute(name))
        merged.names.emplace(name, std::move(origin));
    } else if (found->second.is_implicit || origin.requires_declaration) {
      found->second = std::move(origin);
    }
  }
  merged.declarations.append_range(added.declarations);
  merged.scale_conditions.merge(added.scale_conditions);
  merged.optional_variables.merge(added.optional_variables);
  return merged;
}

Vocabulary collect_opaque_names(const KnowledgeBase& knowledge) {
  Vocabulary names;
  for (const std::string& name : knowledge.get_attributes().get_names()) {
    if (find_interpreted_name(knowledge, name) == nullptr) names.add_name(name);
  }
  return names;
}

void resolve_knowledge_pair(KnowledgeBase& first, KnowledgeBase& second) {
  const auto resolve_side = [](KnowledgeBase& side, const KnowledgeBase& opposite) {
    ConditionSources sources = copy_condition_sources(side);
    sources.declarations.append_range(copy_condition_sources(opposite).declarations);
    side.set_condition_sources(std::move(sources));
    side.resolve_conditions(collect_opaque_names(opposite));
  };
  resolve_side(first, second);
  resolve_side(second, first);
}

std::vector<Diagnostic> find_unordered_thresholds(const KnowledgeBase& knowledge) {
  std::vector<Diagnostic> warnings;
  if (knowledge.get_condition_sources() == nullptr) return warnings;
  for (const auto& [name, origin] : knowledge.get_condition_sources()->names) {
    if (knowledge.find_condition(knowledge.get_attributes().get_attribute(name)) != nullptr ||
        !parse_condition(name)) {
      continue;
    }
    warnings.push_back(
        {Severity::warning,
         DiagnosticCode::type_mismatch,
         origin.source,
         fmt::format(
             "'{}' is a plain name, not a condition: only numbers and ISO dates are ordered",
             truncate_text(name)),
         {"enclose the name in double quotes if that is intended"}});
  }
  return warnings;
}

void KnowledgeBase::set_condition_sources(ConditionSources sources) {
  const bool is_empty = sources.names.empty() && sources.declarations.empty() &&
                        sources.scale_conditions.empty() && sources.optional_variables.empty();
  condition_sources_ =
      is_empty ? nullptr : std::make_shared<const ConditionSources>(std::move(sources));
}

void KnowledgeBase::resolve_conditions(const Vocabulary& opaque_names) {
  if (!condition_sources_ && origins_.empty()) {
    conditions_ = std::make_shared<const ConditionTable>();
    return;
  }
  ConditionResolver(*this).resolve_names(opaque_names);
}

void KnowledgeBase::relate_scale_attributes(std::span<const ScaleCondition> conditions,
                                            std::span<const std::string> optional_variables) {
  ConditionSources sources = copy_condition_sources(*this);
  Vocabulary scale_names;
  for (const auto& [name, condition] : conditions) {
    sources.scale_conditions.insert_or_assign(name, condition);
    sources.names.erase(name);
    scale_names.add_name(name);
  }
  sources.optional_variables.insert_range(optional_variables);
  set_condition_sources(std::move(sources));
  if (conditions_) resolve_conditions(scale_names);
}

std::optional<Attribute> KnowledgeBase::find_attribute(std::string_view name) const {
  if (const auto found = attributes_.find_attribute(name)) return found;
  const std::string normalized = normalize_spaces(name);
  if (const auto found = attributes_.find_attribute(normalized)) return found;
  std::optional<Condition> condition = parse_condition(normalized);
  if (!condition) return std::nullopt;
  if (const auto found = attributes_.find_attribute(format_unquoted_condition(*condition)))
    return found;
  const VariableDomain* variable = find_variable(condition->variable);
  if (variable == nullptr) return std::nullopt;
  condition = convert_constants(std::move(*condition), *variable);
  return condition ? attributes_.find_attribute(format_condition(*condition)) : std::nullopt;
}

std::vector<Attribute> KnowledgeBase::import_names(std::span<const std::string> names) {
  std::vector<SourceLocation> sources;
  for (const std::string& name : names) sources.push_back({.text = name});
  return import_located_names(*this, sources);
}

std::vector<Statement> KnowledgeBase::import_statements(const KnowledgeBase& questions) {
  const Vocabulary& question_names = questions.attributes_;
  // For each attribute of `questions` that is used, its index in `names`.
  std::vector<std::optional<std::size_t>> name_indices(question_names.size());
  std::vector<SourceLocation> names;
  std::vector<const Statement*> selected;
  for (std::size_t index = 0; index < questions.statements_.size(); ++index) {
    if (questions.get_role(index) == StatementRole::derived) continue;
    selected.push_back(&questions.statements_[index]);
    const SourceLocation& source = questions.sources_[index];
    for (const Attribute attribute : collect_attributes(*selected.back())) {
      if (attribute >= name_indices.size() || name_indices[attribute]) continue;
      name_indices[attribute] = names.size();
      const std::string& name = question_names.get_name(attribute);
      names.push_back({source.file, source.line, name});
      if (find_interpreted_name(questions, name) == nullptr && !attributes_.find_attribute(name)) {
        throw_unknown_name(*this, names.back());
      }
    }
  }
  const std::vector<Attribute> attributes = import_located_names(*this, names);
  const auto translate_attribute = [&](Attribute attribute) {
    return attribute < name_indices.size()
               ? attributes[name_indices[attribute].value()]
               : static_cast<Attribute>(attribute - name_indices.size() + attributes_.size());
  };
  std::vector<Statement> statements;
  statements.reserve(selected.size());
  for (const Statement* statement : selected) {
    statements.push_back(renumber_attributes(*statement, translate_attribute));
  }
  return statements;
}

void KnowledgeBase::share_conditions(KnowledgeBase& other) {
  if (!condition_sources_ && !other.condition_sources_) return;
  const auto resolve_side = [](KnowledgeBase& side, const KnowledgeBase& opposite) {
    ConditionSources sources = copy_condition_sources(side);
    sources.scale_conditions.merge(copy_condition_sources(opposite).scale_conditions);
    side.set_condition_sources(std::move(sources));
    side.resolve_conditions(collect_opaque_names(opposite));
  };
  resolve_side(*this, other);
  resolve_side(other, *this);
  const auto copy_conditions = [](const KnowledgeBase& from, KnowledgeBase& target) {
    ConditionResolver(target).append_conditions(
        find_unshared_conditions(from, *from.conditions_, target, *target.conditions_));
  };
  // A target may need further implicit conditions, but those need none themselves.
  copy_conditions(*this, other);
  copy_conditions(other, *this);
  copy_conditions(*this, other);
}

AttributeKind KnowledgeBase::get_attribute_kind(Attribute attribute) const {
  const auto* entry = conditions_ ? conditions_->find_entry(attribute) : nullptr;
  return entry != nullptr ? entry->kind : AttributeKind::opaque;
}

const Condition* KnowledgeBase::find_condition(Attribute attribute) const {
  const auto* entry = conditions_ ? conditions_->find_entry(attribute) : nullptr;
  return entry != nullptr ? &entry->condition : nullptr;
}

const std::vector<VariableDomain>& KnowledgeBase::get_variables() const {
  static const std::vector<VariableDomain> no_variables;
  return conditions_ ? conditions_->variables : no_variables;
}

const VariableDomain* KnowledgeBase::find_variable(std::string_view name) const {
  const auto index = conditions_ ? conditions_->variable_names.find_attribute(name) : std::nullopt;
  return index ? &conditions_->variables[*index] : nullptr;
}

bool KnowledgeBase::has_conditions() const {
  return conditions_ &&
         std::ranges::any_of(conditions_->usages, &ConditionTable::VariableUsage::is_encoded);
}

std::vector<std::string> KnowledgeBase::describe_model(const AttributeSet& model) const {
  std::vector<std::string> names;
  std::vector<bool> has_value(get_variables().size());
  for (Attribute attribute = 0; attribute < attributes_.size(); ++attribute) {
    const auto* entry = conditions_ ? conditions_->find_entry(attribute) : nullptr;
    if (entry != nullptr && conditions_->usages[entry->variable].is_encoded &&
        conditions_->usages[entry->variable].attributes.front() == attribute) {
      if (auto value = conditions_->create_encoding(entry->variable).find_value(model)) {
        names.push_back(format_condition({entry->condition.variable, {Operator::equal, *value}}));
        has_value[entry->variable] = true;
      }
    }
    if (model.test(attribute) && (entry == nullptr || !has_value[entry->variable])) {
      names.push_back(attributes_.get_name(attribute));
    }
  }
  return names;
}

}  // namespace entail
