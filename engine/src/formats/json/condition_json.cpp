#include "formats/json/condition_json.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "entail/support/text.hpp"
#include "language/variable_declaration.hpp"
#include "model/variable_domain.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

/// A number that a `double` cannot hold exactly is written as a string.
void write_constant(JsonWriter& json, const Constant& constant) {
  const std::string& text = constant.get_text();
  if (constant.get_kind() == Constant::Kind::number &&
      text.size() <= std::numeric_limits<double>::digits10) {
    json.write_raw_value(text);
  } else {
    json.write_string(text);
  }
}

Constant read_constant(const nlohmann::json& value) {
  const bool is_literal = value.is_number() || value.is_boolean();
  return Constant::make_text(is_literal ? value.dump() : value.get<std::string>());
}

/// Returns the enumerator up to `last` for which `get_name` gives the string `value`.
template <class Enum>
Enum read_enumerator(const nlohmann::json& value, Enum last, std::string_view (*get_name)(Enum),
                     std::string_view noun, const std::string& file) {
  for (int index = 0; index <= static_cast<int>(last); ++index) {
    if (get_name(static_cast<Enum>(index)) == value.get<std::string>())
      return static_cast<Enum>(index);
  }
  throw FileError(DiagnosticCode::invalid_value, {file},
                  fmt::format("unknown {} {}", noun, truncate_text(value.dump())));
}

/// Rejects other keys, because a misspelled one would silently change the meaning.
void validate_keys(const nlohmann::json& object, std::initializer_list<std::string_view> keys,
                   const std::string& file) {
  for (const auto& member : object.get_ref<const nlohmann::json::object_t&>()) {
    if (std::ranges::contains(keys, member.first)) continue;
    throw FileError(DiagnosticCode::invalid_input, {file},
                    fmt::format("unknown key {} in {}", quote_string(truncate_text(member.first)),
                                truncate_text(object.dump())));
  }
}

}  // namespace

void write_condition(JsonWriter& json, const Condition& condition) {
  json.write_object([&] {
    json.write_key("variable").write_string(condition.variable);
    json.write_key("operator").write_string(get_operator_symbol(condition.comparison.op));
    write_constant(json.write_key("value"), condition.comparison.constant);
    if (!condition.upper_bound) return;
    json.write_key("upper_operator").write_string(get_operator_symbol(condition.upper_bound->op));
    write_constant(json.write_key("upper_value"), condition.upper_bound->constant);
  });
}

void write_variable(JsonWriter& json, const VariableDomain& variable) {
  json.write_object([&] {
    json.write_key("name").write_string(variable.name);
    if (!variable.values.empty()) {
      json.write_key("values").write_array(
          variable.values, [&](const Constant& value) { write_constant(json, value); });
    } else if (variable.type != VariableDomain::Type::nominal) {
      json.write_key("type").write_string(get_type_keyword(variable.type));
    }
    if (variable.min) write_constant(json.write_key("min"), *variable.min);
    if (variable.max) write_constant(json.write_key("max"), *variable.max);
    if (variable.is_optional) json.write_key("optional").write_boolean(true);
  });
}

Condition read_condition(const nlohmann::json& object, const std::string& file) {
  validate_keys(object, {"variable", "operator", "value", "upper_operator", "upper_value"}, file);
  const auto read_comparison = [&](const char* operator_key, const char* value_key) {
    return Comparison{read_enumerator(object.at(operator_key), Operator::greater_equal,
                                      get_operator_symbol, "operator", file),
                      read_constant(object.at(value_key))};
  };
  Condition condition{object.at("variable").get<std::string>(),
                      read_comparison("operator", "value")};
  if (object.contains("upper_operator") || object.contains("upper_value")) {
    condition.upper_bound = read_comparison("upper_operator", "upper_value");
  }
  const std::string name = format_condition(condition);
  if (!find_required_type(condition, {file, 0, name})) {
    throw FileError(
        DiagnosticCode::type_mismatch, {file},
        fmt::format("the threshold in '{}' is not a number or an ISO date", truncate_text(name)));
  }
  if (parse_condition(name) == condition) return condition;
  throw FileError(DiagnosticCode::invalid_value, {file},
                  "invalid condition " + truncate_text(object.dump(), 200));
}

VariableDomain read_variable(const nlohmann::json& object, const std::string& file) {
  validate_keys(object, {"name", "type", "min", "max", "values", "optional"}, file);
  VariableDomain variable{.name = object.at("name").get<std::string>(),
                          .is_optional = object.value("optional", false),
                          .is_declared = true};
  if (object.contains("type")) {
    variable.type =
        read_enumerator(object["type"], VariableDomain::Type::date, get_type_keyword, "type", file);
  }
  if (object.contains("min")) variable.min = read_constant(object["min"]);
  if (object.contains("max")) variable.max = read_constant(object["max"]);
  if (!object.contains("values")) return variable;
  for (const auto& value : object["values"].get_ref<const nlohmann::json::array_t&>()) {
    variable.values.push_back(read_constant(value));
  }
  if (!variable.values.empty()) return variable;
  throw FileError(
      DiagnosticCode::empty_range, {file},
      fmt::format("variable \"{}\" has an empty list of values", truncate_text(variable.name)));
}

}  // namespace entail
