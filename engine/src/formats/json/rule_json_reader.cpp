#include <algorithm>
#include <concepts>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/json/condition_json.hpp"
#include "formats/knowledge_base_builder.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/metadata.hpp"
#include "formats/no_base.hpp"
#include "language/lexer.hpp"
#include "language/statement_text.hpp"
#include "support/json_input.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

using Json = nlohmann::json;

/// Throws the library's type error unless `value` is an array.
const Json::array_t& get_array(const Json& value) {
  return value.get_ref<const Json::array_t&>();
}

/// conexp-clj writes numeric names as JSON numbers.
std::string read_name(const Json& name) {
  return name.is_number() ? name.dump() : name.get<std::string>();
}

/// Returns the rules of `document`. `mine` writes them under another key.
const Json::array_t& get_rule_array(const Json& document) {
  return get_array(document.at(
      document.contains("implications") || !document.contains("rules") ? "implications" : "rules"));
}

/// Returns the names and conditions under `key`. The conclusion of a mined rule is a single one.
std::span<const Json> get_rule_side(const Json& rule, const char* key) {
  const Json& side = rule.at(key);
  const bool is_single = side.is_string() && rule.contains("confidence");
  return is_single ? std::span(&side, 1) : std::span(get_array(side));
}

bool has_exceptions(const Json& rule) {
  bool is_partial = false;
  for (const auto& [key, value] : rule.items()) {
    const std::string name = to_lower_case(key);
    is_partial |= (name == "confidence" || name == "conf") && value != 1 && value != "1";
  }
  return is_partial;
}

bool has_condition(const Json& rule) {
  return std::ranges::any_of(get_rule_side(rule, "premise"), &Json::is_object) ||
         std::ranges::any_of(get_rule_side(rule, "conclusion"), &Json::is_object);
}

Implication read_implication(const Json& rule, const Vocabulary& names, const std::string& file) {
  const auto read_side = [&](const char* key) {
    Attributes attributes;
    for (const Json& name : get_rule_side(rule, key)) {
      attributes.insert(names.get_attribute(read_name(name), file));
    }
    return attributes;
  };
  Implication implication{read_side("premise"), read_side("conclusion"),
                          rule.value("impossible", false)};
  if (implication.impossible) implication.conclusion.clear();
  return implication;
}

/// Converts a rule with conditions to the rule language. If `declares_variables` is set, also
/// declares the variable of each condition.
std::string format_conditional_rule(const Json& rule, const std::string& file,
                                    bool declares_variables, KnowledgeBaseBuilder& builder) {
  const auto format_side = [&](const char* key) {
    std::string text;
    for (const Json& item : get_rule_side(rule, key)) {
      if (!text.empty()) text += ", ";
      if (!item.is_object()) {
        const Vocabulary& names = builder.get_attributes();
        text += format_name(names.get_name(names.get_attribute(read_name(item), file)));
        continue;
      }
      const Condition condition = read_condition(item, file);
      if (declares_variables) builder.declare_variable(condition.variable);
      text += format_condition(condition);
    }
    return text;
  };
  const std::string premise = format_side("premise");
  const std::string conclusion =
      rule.value("impossible", false) ? "false" : format_side("conclusion");
  return premise + (premise.empty() ? "-> " : " -> ") + (conclusion.empty() ? "true" : conclusion);
}

/// Reads a string that is written unescaped into one line of the rule language.
std::string read_single_line(const Json& value, const std::string& file) {
  auto text = value.get<std::string>();
  if (text.find_first_of(std::string_view("\r\n\0", 3)) == std::string::npos) return text;
  throw FileError(DiagnosticCode::invalid_value, {file},
                  "expected one line of text, found " + quote_string(truncate_text(text)));
}

template <class Value>
Value read_field(const MetadataField<Value>& field, const Json& value, const std::string& file) {
  if constexpr (std::same_as<Value, bool>) {
    return value.get<bool>();
  } else if constexpr (std::same_as<Value, std::size_t>) {
    return get_json_count(value, file);
  } else if constexpr (std::same_as<Value, std::string>) {
    return read_single_line(value, file);
  } else {
    Value items;
    for (const Json& item : get_array(value)) {
      items.push_back(field.is_quoted ? item.get<std::string>() : read_single_line(item, file));
    }
    return items;
  }
}

/// Returns `std::nullopt` unless `document` is a saved result or has approximate rules.
std::optional<ResultMetadata> read_result_metadata(const Json& document, const std::string& file) {
  const Json::array_t& rules = get_rule_array(document);
  ResultMetadata metadata;
  visit_metadata_fields([&](const auto& field) {
    if (!document.contains(field.json_key)) return;
    metadata.*field.member = read_field(field, document[field.json_key], file);
  });
  if (std::ranges::any_of(rules, has_exceptions)) metadata.is_approximate = true;
  // Other tools may use the key "version" for their own purposes, but do not write "complete".
  const bool has_version = document.contains("version") && document.contains("complete");
  if (has_version) {
    const Json& version = document["version"];
    validate_result_version(version.is_string() ? version.get<std::string>()
                                                : std::to_string(get_json_count(version, file)),
                            {file});
  }
  if (metadata == ResultMetadata{} && (rules.empty() || !rules.front().contains("support"))) {
    return std::nullopt;
  }
  metadata.is_unversioned =
      !has_version && !document.contains("variables") && std::ranges::none_of(rules, has_condition);
  return metadata;
}

Names read_attribute_names(const Json& document) {
  Names names;
  if (document.contains("attributes")) {
    for (const Json& name : get_array(document["attributes"])) names.push_back(read_name(name));
    return names;
  }
  // conexp-clj writes no attribute list.
  for (const Json& rule : get_rule_array(document)) {
    for (const char* key : {"premise", "conclusion"}) {
      for (const Json& item : get_rule_side(rule, key)) {
        if (!item.is_object()) names.push_back(read_name(item));
      }
    }
  }
  return names;
}

/// Adds the metadata, the attributes and the variables of `document` to `builder`.
void read_header(const Json& document, const std::string& file, KnowledgeBaseBuilder& builder) {
  if (auto metadata = read_result_metadata(document, file))
    builder.set_metadata(std::move(*metadata));
  if (document.contains(kNoBaseKey)) {
    builder.set_no_base_description(read_single_line(document[kNoBaseKey], file));
  }
  builder.add_attributes(read_attribute_names(document));
  builder.declare_attributes();
  if (!document.contains("variables")) return;
  for (const Json& object : get_array(document["variables"])) {
    builder.parse_line(read_single_line(format_variable(read_variable(object, file)), file), 0);
  }
}

/// Returns `std::nullopt` if `rule` has no support, or only a fraction of an unknown object count.
std::optional<std::size_t> read_support(const Json& rule, const std::string& file) {
  if (!rule.contains("support")) return std::nullopt;
  const Json& support = rule["support"];
  if (rule.contains("confidence") && !support.is_number_unsigned()) return std::nullopt;
  return get_json_count(support, file);
}

void read_saved_counts(const Json& rule, const std::string& file, KnowledgeBaseBuilder& builder) {
  if (!rule.contains("premise_support")) return;
  const StatementOrigin origin{StatementRole::approximate, get_json_count(rule.at("support"), file),
                               get_json_count(rule["premise_support"], file)};
  if (origin.support > origin.premise_support) {
    throw FileError(DiagnosticCode::invalid_value, {file},
                    "support exceeds premise_support in " + truncate_text(rule.dump(), 200));
  }
  builder.set_saved_counts(origin);
}

RuleFile read_document(const Json& document, const std::string& file) {
  KnowledgeBaseBuilder builder(file);
  read_header(document, file, builder);
  // Conditions extend the names of `builder`, but a JSON string always refers to one of these.
  const Vocabulary declared_names = builder.get_attributes();
  if (document.contains("scales")) {
    for (const Json& scale : get_array(document["scales"])) {
      builder.parse_line(read_single_line(scale, file), 0);
    }
  }
  const auto add_statements = [&] {
    if (!document.contains("statements")) return;
    for (const Json& statement : get_array(document["statements"])) {
      builder.parse_line(read_single_line(statement.at("text"), file), 0);
    }
  };
  // In the base of a table, "statements" holds the scale statements, which precede the rules.
  const bool has_scaling = document.contains("scaling");
  if (has_scaling) add_statements();
  const StatementWriter writer(declared_names);
  for (const Json& rule : get_rule_array(document)) {
    const std::optional<std::size_t> support = read_support(rule, file);
    if (has_condition(rule)) {
      std::string text =
          format_conditional_rule(rule, file, !document.contains("variables"), builder);
      if (support)
        append_support_comment(text, *support, rule.value("support_is_lower_bound", false));
      builder.parse_line(text, 0);
    } else {
      Statement statement = read_implication(rule, declared_names, file);
      std::string text = writer.format_statement(statement);
      builder.add_statement(std::move(statement), std::move(text), 0, support);
    }
    read_saved_counts(rule, file, builder);
  }
  if (!has_scaling) add_statements();
  return std::move(builder).build_rule_file();
}

}  // namespace

bool is_json_object(std::string_view content) {
  if (!consume_prefix(content, "{")) return false;
  const std::string_view line = trim_whitespace(get_first_line(content));
  return line.empty() || line.starts_with('"');
}

bool has_implications_key(std::string_view content) {
  if (!is_json_object(content)) return false;
  // A scan avoids parsing the document twice, and also identifies a truncated one.
  std::ptrdiff_t depth = 0;
  for (; !content.empty(); content.remove_prefix(1)) {
    if (content.front() == '{') ++depth;
    if (content.front() == '}') --depth;
    if (content.front() != '"') continue;
    const std::size_t end = find_closing_quote(content);
    if (end >= content.size()) return false;
    const std::string_view key = content.substr(1, end - 1);
    if (depth == 1 && (key == "implications" || key == "rules") &&
        trim_whitespace(content.substr(end + 1)).starts_with(':')) {
      return true;
    }
    content.remove_prefix(end);
  }
  return false;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): `FormatDescriptor` fixes the signature.
RuleFile parse_rule_json(Text text) {
  return read_json(text, "implications in the JSON format of entail or conexp-clj",
                   [&](const Json& document) { return read_document(document, text.name); });
}

}  // namespace entail
