// Resolves the names of a knowledge base in three steps: classify each name by its form, infer the
// type of each variable from all its conditions, and then convert the constants, which gives the
// canonical names.

#include "model/condition_resolver.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "model/condition_syntax.hpp"
#include "model/variable_domain.hpp"

namespace entail {
namespace {

/// Returns the attributes that occur in a statement that is not derived.
AttributeSet find_used_attributes(const KnowledgeBase& knowledge) {
  AttributeSet used(knowledge.get_attributes().size() + knowledge.get_auxiliary_count());
  for (std::size_t index = 0; index < knowledge.get_statements().size(); ++index) {
    if (knowledge.get_role(index) == StatementRole::derived) continue;
    for (const Attribute attribute : collect_attributes(knowledge.get_statements()[index])) {
      used.set(attribute);
    }
  }
  return used;
}

SourceLocation make_scale_source(const std::string& name) {
  return {.text = "scale attribute " + name};
}

}  // namespace

ConditionResolver::ConditionResolver(KnowledgeBase& knowledge) : knowledge_(&knowledge) {
  if (knowledge.condition_sources_) sources_ = *knowledge.condition_sources_;
}

void ConditionResolver::resolve_names(const Vocabulary& opaque_names) && {
  opaque_names_ = &opaque_names;
  for (const VariableDomain& declaration : sources_.declarations) {
    const std::size_t variable = add_variable(declaration.name, declaration.source);
    apply_declaration(table_.variables[variable], declaration);
    table_.usages[variable].is_encoded = true;
  }
  std::vector<std::optional<Resolution>> resolutions = classify_attributes();
  const auto get_resolutions = [&] {
    return resolutions | std::views::filter([](const auto& item) { return item.has_value(); }) |
           std::views::transform([](auto& item) -> Resolution& { return item.value(); });
  };
  for (const Resolution& resolution : get_resolutions()) {
    if (!resolution.condition) continue;
    const SourceLocation& source = resolution.origin->source;
    if (const auto type = find_required_type(*resolution.condition, source)) {
      const std::size_t variable = add_variable(resolution.condition->variable, source);
      infer_type(table_.variables[variable], *type, source);
      table_.usages[variable].is_encoded = true;
    }
  }
  for (const Resolution& resolution : get_resolutions()) infer_scale_type(resolution.name);
  for (Resolution& resolution : get_resolutions()) {
    if (resolution.origin != nullptr) convert_resolution(resolution);
    if (resolution.origin == nullptr)
      resolution.condition = convert_scale_condition(resolution.name);
  }

  rename_attributes(resolutions);
  decltype(sources_.names) names;
  for (Resolution& resolution : get_resolutions()) {
    if (resolution.origin != nullptr) {
      names.try_emplace(resolution.name, InterpretedName{resolution.origin->source});
    }
    if (!resolution.condition) continue;
    add_entry(knowledge_->attributes_.get_attribute(resolution.name),
              std::move(*resolution.condition),
              resolution.origin != nullptr ? AttributeKind::condition : AttributeKind::opaque);
  }
  sources_.names = std::move(names);
  encode_variables(std::views::iota(0UZ, table_.variables.size()) | std::ranges::to<std::vector>());
  commit_tables();
}

bool ConditionResolver::is_opaque(std::string_view name) const {
  return opaque_names_->find_attribute(name) ||
         (knowledge_->attributes_.find_attribute(name) && !sources_.names.contains(name));
}

/// Returns `std::nullopt` for an implicit attribute, which the encoding adds again if it needs it.
std::vector<std::optional<ConditionResolver::Resolution>> ConditionResolver::classify_attributes()
    const {
  const bool has_implicit =
      std::ranges::any_of(sources_.names | std::views::values, &InterpretedName::is_implicit);
  const AttributeSet used = has_implicit ? find_used_attributes(*knowledge_) : AttributeSet();
  std::vector<std::optional<Resolution>> resolutions;
  for (const std::string& name : knowledge_->attributes_.get_names()) {
    const auto found = sources_.names.find(name);
    if (found == sources_.names.end()) {
      resolutions.emplace_back(Resolution{name});
    } else if (found->second.is_implicit && !used.test(resolutions.size())) {
      resolutions.emplace_back();
    } else {
      validate_connectives(resolutions.emplace_back(classify_name(found->second)).value());
    }
  }
  return resolutions;
}

ConditionResolver::Resolution ConditionResolver::classify_name(
    const InterpretedName& origin) const {
  if (is_opaque(origin.source.text)) return {origin.source.text};
  std::string name = normalize_spaces(origin.source.text);
  if (is_opaque(name)) return {std::move(name)};
  std::optional<Condition> condition = parse_condition(name);
  if (condition) {
    std::string unquoted = format_unquoted_condition(*condition);
    if (is_opaque(unquoted)) return {std::move(unquoted)};
  }
  return {std::move(name), &origin, std::move(condition)};
}

void ConditionResolver::validate_connectives(const Resolution& resolution) const {
  if (resolution.origin == nullptr) return;
  if (const std::optional<Condition>& condition = resolution.condition) {
    // A closed list can show that the connective is part of the value.
    const auto index = table_.variable_names.find_attribute(condition->variable);
    if (index && std::ranges::binary_search(table_.variables[*index].values,
                                            condition->comparison.constant)) {
      return;
    }
  }
  validate_no_junction(resolution.name, resolution.origin->source, [&](std::string_view name) {
    return knowledge_->attributes_.find_attribute(name) || opaque_names_->find_attribute(name);
  });
}

void ConditionResolver::throw_undeclared_name(const Resolution& resolution) const {
  Vocabulary declared;
  for (const std::string& name : knowledge_->attributes_.get_names()) {
    if (!sources_.names.contains(name)) declared.add_name(name);
  }
  Hint hint;
  if (resolution.condition) {
    hint.text = fmt::format("if this is a condition, add the line 'variable {}'",
                            format_variable_name(resolution.condition->variable));
  }
  throw FileError(DiagnosticCode::unknown_name, resolution.origin->source,
                  declared.format_unknown_name(resolution.name), std::move(hint));
}

void ConditionResolver::infer_scale_type(const std::string& name) {
  const auto found = sources_.scale_conditions.find(name);
  if (found == sources_.scale_conditions.end()) return;
  const Condition& condition = found->second;
  const Constant& constant = condition.comparison.constant;
  VariableDomain::Type type = VariableDomain::Type::nominal;
  if (condition.comparison.is_threshold()) {
    const bool is_date = Constant::parse_date(constant.get_text()).has_value();
    if (!is_date && !Constant::parse_number(constant.get_text())) return;
    type = is_date ? VariableDomain::Type::date : VariableDomain::Type::number;
  } else if (Constant::parse_any(constant.get_text()).get_text() != constant.get_text()) {
    // The scale distinguishes spellings, such as the versions 1.1 and 1.10.
    type = VariableDomain::Type::text;
  }
  const SourceLocation source = make_scale_source(name);
  const std::size_t variable = add_variable(condition.variable, source);
  infer_type(table_.variables[variable], type, source);
}

/// Gives `resolution` its canonical name, or makes it a plain name.
void ConditionResolver::convert_resolution(Resolution& resolution) const {
  const SourceLocation& source = resolution.origin->source;
  std::optional<Condition>& condition = resolution.condition;
  const auto index =
      condition ? table_.variable_names.find_attribute(condition->variable) : std::nullopt;
  const VariableDomain* variable = index ? &table_.variables[*index] : nullptr;
  if (resolution.origin->requires_declaration && (variable == nullptr || !variable->is_declared)) {
    throw_undeclared_name(resolution);
  }
  if (variable == nullptr || (!variable->is_declared && !variable->is_ordered() &&
                              !find_required_type(*condition, source))) {
    condition.reset();
    return;
  }
  condition = convert_constants(std::move(*condition), *variable);
  if (!condition) throw_type_mismatch(*variable, source);
  validate_condition(*condition, *variable, source);
  resolution.name = format_condition(*condition);
  if (is_opaque(resolution.name)) resolution.origin = nullptr;
}

std::optional<Condition> ConditionResolver::convert_scale_condition(const std::string& name) const {
  const auto found = sources_.scale_conditions.find(name);
  if (found == sources_.scale_conditions.end()) return std::nullopt;
  const Condition& condition = found->second;
  const auto index = table_.variable_names.find_attribute(condition.variable);
  if (!index) return std::nullopt;
  const VariableDomain& variable = table_.variables[*index];
  if (auto converted = convert_constants(condition, variable)) return converted;
  // A value of another type is outside the declared domain, so the attribute is false.
  if (!condition.comparison.is_threshold() && variable.is_declared) return condition;
  const bool is_text_threshold =
      Constant::parse_any(condition.comparison.constant.get_text()).get_kind() ==
          Constant::Kind::text &&
      condition.comparison.is_threshold();
  if (is_text_threshold || !table_.usages[*index].is_encoded) return std::nullopt;
  SourceLocation source = variable.source;
  source.text = make_scale_source(name).text;
  throw_type_mismatch(variable, source);
}

/// Replaces the attribute names, and removes the derived statements.
void ConditionResolver::rename_attributes(
    const std::vector<std::optional<Resolution>>& resolutions) {
  KnowledgeBase& knowledge = *knowledge_;
  Vocabulary names;
  std::vector<Attribute> indices;
  indices.reserve(resolutions.size() + knowledge.auxiliaries_.size());
  for (const std::optional<Resolution>& resolution : resolutions) {
    indices.push_back(resolution ? names.add_name(resolution->name) : 0);
  }
  const bool is_renumbered = names.size() != indices.size();
  for (std::size_t index = 0; index < knowledge.auxiliaries_.size(); ++index) {
    indices.push_back(static_cast<Attribute>(names.size() + index));
  }
  knowledge.attributes_ = std::move(names);

  const std::vector<StatementOrigin> origins = std::exchange(knowledge.origins_, {});
  std::size_t count = 0;
  for (std::size_t index = 0; index < knowledge.statements_.size(); ++index) {
    const StatementOrigin origin = index < origins.size() ? origins[index] : StatementOrigin{};
    if (origin.role == StatementRole::derived) continue;
    Statement& statement = knowledge.statements_[count];
    if (count != index) {
      statement = std::move(knowledge.statements_[index]);
      knowledge.sources_[count] = std::move(knowledge.sources_[index]);
    }
    // Two spellings of one condition merge; attribute sets drop the duplicate.
    if (is_renumbered) {
      statement = renumber_attributes(statement, [&](Attribute old) { return indices[old]; });
    }
    if (origin.role != StatementRole::written) knowledge.set_origin(count, origin);
    ++count;
  }
  knowledge.statements_.resize(count);
  knowledge.sources_.resize(count);
  knowledge.origins_.resize(std::min(count, knowledge.origins_.size()));
}

}  // namespace entail
