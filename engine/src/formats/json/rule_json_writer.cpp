#include "formats/json/rule_json_writer.hpp"

#include <concepts>
#include <utility>

#include "entail/formats/json.hpp"
#include "formats/json/condition_json.hpp"
#include "formats/metadata.hpp"
#include "formats/no_base.hpp"
#include "formats/rules/rule_lines.hpp"
#include "language/variable_declaration.hpp"

namespace entail {
namespace {

void write_removals(JsonWriter& json, const std::vector<Removal>& removals) {
  json.write_key("removed").write_multiline_array(removals, [&](const Removal& removal) {
    json.write_object([&] {
      json.write_source_members(removal.statement);
      if (removal.reason) json.write_key("because").write_sources(*removal.reason);
    });
  });
}

/// `write_side` writes an attribute set as an array.
void write_rule_object(JsonWriter& json, const Implication& rule,
                       std::optional<std::size_t> support, bool is_lower_bound,
                       const auto& write_side) {
  json.write_object([&] {
    json.write_key("premise");
    write_side(rule.premise);
    json.write_key("conclusion");
    write_side(rule.conclusion);
    if (support) json.write_key("support").write_count(*support);
    if (support && is_lower_bound) json.write_key("support_is_lower_bound").write_boolean(true);
    if (rule.impossible) json.write_key("impossible").write_boolean(true);
  });
}

}  // namespace

void write_implication(JsonWriter& json, const Implication& rule,
                       std::optional<std::size_t> support, bool is_lower_bound) {
  write_rule_object(json, rule, support, is_lower_bound,
                    [&](const Attributes& side) { json.write_attributes(side); });
}

void write_declarations(JsonWriter& json, const Vocabulary& attributes,
                        const std::vector<Statement>& scales) {
  json.write_key("attributes").write_strings(attributes.get_names());
  if (scales.empty()) return;
  const StatementWriter writer(attributes);
  json.write_key("scales").write_multiline_array(
      scales, [&](const Statement& scale) { json.write_string(writer.format_statement(scale)); });
}

void write_implications(JsonWriter& json, const std::vector<Rule>& rules,
                        const ResultMetadata& metadata) {
  json.write_key("implications").write_multiline_array(rules, [&](const Rule& rule) {
    write_implication(json, rule.implication, rule.support,
                      has_lower_bound_support(metadata, rule.implication));
  });
}

void write_metadata(JsonWriter& json, const ResultMetadata& metadata) {
  if (!metadata.is_unversioned) json.write_key("version").write_count(kResultVersion);
  // "complete" is always written, as the last key.
  const ResultMetadata omitted{.complete = metadata.complete};
  visit_metadata_fields([&]<class Value>(const MetadataField<Value>& field) {
    const Value& value = metadata.*field.member;
    if (value == omitted.*field.member) return;
    json.write_key(field.json_key);
    if constexpr (std::same_as<Value, bool>) {
      json.write_boolean(value);
    } else if constexpr (std::same_as<Value, std::size_t>) {
      json.write_count(value);
    } else if constexpr (std::same_as<Value, std::string>) {
      json.write_string(value);
    } else {
      json.write_strings(value);
    }
  });
  json.write_key("complete").write_boolean(metadata.complete);
}

void write_json(std::ostream& out, const Base& base) {
  JsonWriter json(out, base.attributes);
  write_declarations(json, base.attributes, base.scales);
  write_implications(json, base.rules, base.metadata);
  if (!base.removals.empty()) write_removals(json, base.removals);
  write_metadata(json, base.metadata);
  json.finish_document();
}

void write_json(std::ostream& out, const RuleFile& file, const KnowledgeBase& background,
                const PruneResult& pruned) {
  const KnowledgeBase& knowledge = file.knowledge;
  std::vector<SavedStatement> implications;
  std::vector<SourceLocation> other_statements;
  const StatementWriter writer(knowledge.get_attributes());
  for (const SavedStatement& saved : collect_saved_statements(file, &pruned)) {
    if (std::holds_alternative<Implication>(*saved.statement)) {
      implications.push_back(saved);
      continue;
    }
    other_statements.push_back(knowledge.get_sources().at(saved.index));
    // The source text of a feature model is not in the rule language.
    if (file.feature_model || *saved.statement != knowledge.get_statements()[saved.index])
      other_statements.back().text = writer.format_statement(*saved.statement);
  }

  JsonWriter json(out, knowledge.get_attributes());
  const auto write_attribute = [&](Attribute attribute) {
    if (knowledge.get_attribute_kind(attribute) == AttributeKind::opaque) {
      json.write_attribute(attribute);
    } else {
      write_condition(json, *knowledge.find_condition(attribute));
    }
  };
  json.write_key("attributes").write_strings(collect_declared_names(knowledge));
  if (const auto variables = collect_declarations(knowledge); !variables.empty()) {
    json.write_key("variables")
        .write_multiline_array(
            variables, [&](const VariableDomain& variable) { write_variable(json, variable); });
  }
  json.write_key("implications").write_multiline_array(implications, [&](const auto& saved) {
    write_rule_object(json, std::get<Implication>(*saved.statement), saved.support,
                      saved.is_lower_bound,
                      [&](const Attributes& side) { json.write_array(side, write_attribute); });
  });
  json.write_key("statements").write_sources(other_statements);
  write_removals(json, pruned.removals);
  if (!file.no_base_description.empty())
    json.write_key(kNoBaseKey).write_string(file.no_base_description);
  write_metadata(json, get_pruned_metadata(file, background, pruned));
  json.finish_document();
}

}  // namespace entail
