// The operations of `ConditionResolver` that only append attributes and derived statements.

#include <algorithm>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "model/condition_resolver.hpp"
#include "model/variable_domain.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

/// Formats a clause or a simple cardinality statement over the attributes of one variable.
std::string format_derived_statement(const Statement& statement, const Vocabulary& names,
                                     const ConditionTable& table) {
  std::string text;
  const auto append_names = [&](const Attributes& attributes) {
    std::string_view separator;
    for (const Attribute attribute : attributes) {
      const std::string& name = names.get_name(attribute);
      const ConditionTable::Entry& entry = table.entries.at(attribute);
      const bool needs_quotes =
          entry.kind == AttributeKind::opaque && name != format_condition(entry.condition);
      text.append(std::exchange(separator, ", ")).append(needs_quotes ? quote_string(name) : name);
    }
  };
  if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
    text = cardinality->has_lower_bound() ? "exactly one: " : "at most one: ";
    append_names(cardinality->attributes);
    return text;
  }
  const ClauseView clause = to_clause_view(statement).value();
  append_names(*clause.premise);
  text += text.empty() ? "-> " : " -> ";
  if (clause.alternatives.empty()) text += "false";
  std::string_view separator;
  for (const Attributes& alternative : clause.alternatives) {
    text += std::exchange(separator, " | ");
    append_names(alternative);
  }
  return text;
}

}  // namespace

void ConditionResolver::append_conditions(std::vector<Addition> additions) && {
  if (knowledge_->conditions_) table_ = *knowledge_->conditions_;
  std::vector<std::size_t> variables;
  for (const Addition& addition : additions) {
    variables.push_back(add_variable(addition.condition.variable, addition.source));
    VariableDomain& variable = table_.variables[variables.back()];
    const VariableDomain::Type old_type = variable.type;
    infer_type(variable, find_required_type(addition.condition, addition.source).value_or(old_type),
               addition.source);
    if (variable.type == old_type) continue;
    // The first threshold on a variable also changes the type of its earlier constants.
    for (const Attribute attribute : table_.usages[variables.back()].attributes) {
      Condition& condition = table_.entries.at(attribute).condition;
      std::optional<Condition> converted = convert_constants(condition, variable);
      if (!converted) {
        throw_type_mismatch(
            {.name = variable.name, .source = {.text = format_condition(condition)}},
            addition.source);
      }
      condition = std::move(*converted);
    }
  }
  for (auto&& [addition, index] : std::views::zip(additions, variables)) {
    const VariableDomain& variable = table_.variables[index];
    std::optional<Condition> converted = convert_constants(addition.condition, variable);
    if (!converted) throw_type_mismatch(variable, addition.source);
    addition.condition = std::move(*converted);
    if (addition.kind == AttributeKind::condition) {
      validate_condition(addition.condition, variable, addition.source);
    }
    table_.usages[index].is_encoded = true;
  }

  append_entries(std::move(additions));
  std::ranges::sort(variables);
  variables.erase(std::ranges::unique(variables).begin(), variables.end());
  encode_variables(variables);
  commit_tables();
}

std::size_t ConditionResolver::add_variable(const std::string& name, const SourceLocation& source) {
  const std::size_t index = table_.variable_names.add_name(name);
  if (index == table_.variables.size()) {
    table_.variables.push_back({.name = name, .source = source});
    table_.usages.emplace_back();
  }
  return index;
}

/// Keeps an existing entry, but a condition that is now used is no longer implicit.
void ConditionResolver::add_entry(Attribute attribute, Condition condition, AttributeKind kind) {
  const std::size_t variable = table_.variable_names.get_attribute(condition.variable);
  const auto [entry, is_new] = table_.entries.try_emplace(
      attribute, ConditionTable::Entry{std::move(condition), kind, variable});
  if (is_new) table_.usages[variable].attributes.push_back(attribute);
  if (kind == AttributeKind::condition && entry->second.kind == AttributeKind::implicit) {
    entry->second.kind = kind;
  }
}

void ConditionResolver::append_entries(std::vector<Addition> additions) {
  if (additions.empty()) return;
  Vocabulary names = knowledge_->attributes_;
  for (Addition& addition : additions) {
    if (addition.name.empty()) addition.name = format_condition(addition.condition);
    const std::size_t old_size = names.size();
    const Attribute attribute = names.add_name(addition.name);
    // An opaque name keeps its meaning.
    if (attribute < old_size && !table_.entries.contains(attribute)) continue;
    add_entry(attribute, std::move(addition.condition), addition.kind);
    const AttributeKind kind = table_.entries.at(attribute).kind;
    if (kind == AttributeKind::opaque) continue;
    addition.source.text = addition.name;
    sources_.names.try_emplace(addition.name, InterpretedName{std::move(addition.source)})
        .first->second.is_implicit = kind == AttributeKind::implicit;
  }
  if (!knowledge_->auxiliaries_.empty()) {
    knowledge_->statements_ = knowledge_->translate_statements(names);
  }
  knowledge_->attributes_ = std::move(names);
}

/// Appends the implicit conditions and the derived statements that `variables` still lack.
void ConditionResolver::encode_variables(std::span<const std::size_t> variables) {
  auto encoded_variables = variables | std::views::filter([&](std::size_t index) {
                             return table_.usages[index].is_encoded;
                           });
  for (const std::size_t index : variables) {
    VariableDomain& variable = table_.variables[index];
    if (sources_.optional_variables.contains(variable.name)) variable.is_optional = true;
  }
  std::vector<Addition> missing;
  for (const std::size_t index : encoded_variables) {
    for (Condition& condition : table_.create_encoding(index).find_missing_conditions()) {
      std::string name = format_condition(condition);
      // If an opaque attribute has the canonical name, another spelling keeps the two distinct.
      const std::size_t offset = name.find(get_operator_symbol(condition.comparison.op));
      while (knowledge_->attributes_.find_attribute(name)) name.insert(offset, 1, ' ');
      missing.push_back({std::move(condition), {}, AttributeKind::implicit, std::move(name)});
    }
  }
  append_entries(std::move(missing));

  std::unordered_set<std::string> texts;
  for (const std::size_t index : knowledge_->find_statements(StatementRole::derived)) {
    texts.insert(knowledge_->sources_[index].text);
  }
  for (const std::size_t index : encoded_variables) {
    for (Statement& statement : table_.create_encoding(index).derive_statements()) {
      std::string text = format_derived_statement(statement, knowledge_->attributes_, table_);
      if (!texts.insert(text).second) continue;
      knowledge_->add_statement(std::move(statement), {.text = std::move(text)},
                                {StatementRole::derived});
    }
  }
}

void ConditionResolver::commit_tables() {
  knowledge_->set_condition_sources(std::move(sources_));
  knowledge_->conditions_ = std::make_shared<const ConditionTable>(std::move(table_));
}

}  // namespace entail
