#include "model/variable_domain.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "entail/model/vocabulary.hpp"
#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"

namespace entail {
namespace {

using VariableType = VariableDomain::Type;

bool has_fixed_type(const VariableDomain& variable) {
  return variable.type != VariableType::nominal || !variable.values.empty();
}

bool has_date_pattern(std::string_view text) {
  return text.size() >= 8 && text[4] == '-' && std::ranges::count(text, '-') == 2 &&
         text.find_first_not_of("0123456789-") == std::string_view::npos;
}

/// Returns the type of the common values of `first` and `second`, or `std::nullopt`.
std::optional<VariableType> intersect_types(VariableType first, VariableType second) {
  const auto [general, specific] = std::minmax(first, second);
  const bool is_subtype = (general == VariableType::nominal && specific == VariableType::text) ||
                          (general == VariableType::number && specific == VariableType::integer);
  return general == specific || is_subtype ? std::optional(specific) : std::nullopt;
}

/// Intersects the ranges and the lists. Returns false if no value remains.
bool intersect_values(VariableDomain& variable, const VariableDomain& other) {
  std::optional<Constant>& min = variable.min;
  std::optional<Constant>& max = variable.max;
  if (other.min && (!min || *other.min > *min)) min = other.min;
  if (other.max && (!max || *other.max < *max)) max = other.max;
  if (variable.type == VariableType::integer) {
    if (min && !min->is_integer()) min = min->get_successor();
    if (max && !max->is_integer()) max = max->get_predecessor();
  }
  if (variable.values.empty() && other.values.empty()) return !min || !max || *min <= *max;
  std::vector<Constant> values;
  for (const Constant& listed : variable.values.empty() ? other.values : variable.values) {
    Constant value = variable.parse_value(listed.get_text()).value();
    if (variable.has_value(listed) && other.has_value(listed)) values.push_back(std::move(value));
  }
  std::ranges::sort(values);
  variable.values = std::move(values);
  min.reset();
  max.reset();
  return !variable.values.empty();
}

/// Throws for `age => 18` and `age =< 18`, which would compare `age` with the text `> 18` or `<
/// 18`.
void validate_operator_order(const Comparison& comparison, const SourceLocation& source) {
  const std::string_view text = comparison.constant.get_text();
  if (comparison.op != Operator::equal || (!text.starts_with('>') && !text.starts_with('<')) ||
      source.text.contains('"') || !source.text.contains(fmt::format(" ={}", text))) {
    return;
  }
  const std::string_view bound = trim_whitespace(text.substr(1));
  if (!Constant::parse_number(bound) && !Constant::parse_date(bound)) return;
  throw FileError(
      DiagnosticCode::syntax_error, source,
      fmt::format("invalid operator '={}' in '{}'", text.front(), truncate_text(source.text)),
      {fmt::format("write '{}=', or enclose the value in double quotes", text.front())});
}

}  // namespace

bool Comparison::is_true_for(const Constant& value) const {
  if (!is_threshold()) return (value == constant) == (op == Operator::equal);
  if (value.get_kind() != constant.get_kind()) return false;
  const std::strong_ordering order = value <=> constant;
  if (std::is_eq(order)) return op == Operator::less_equal || op == Operator::greater_equal;
  return std::is_gt(order) == (op >= Operator::greater);
}

std::optional<Constant> VariableDomain::parse_value(std::string_view text) const {
  if (type == Type::nominal) return Constant::parse_any(text);
  if (type == Type::text) return Constant::make_text(text);
  return type == Type::date ? Constant::parse_date(text) : Constant::parse_number(text);
}

bool VariableDomain::has_value(const Constant& value) const {
  if (!values.empty()) return std::ranges::binary_search(values, value);
  if (!is_ordered()) return true;
  return value.get_kind() == (type == Type::date ? Constant::Kind::date : Constant::Kind::number) &&
         (type != Type::integer || value.is_integer()) && (!min || *min <= value) &&
         (!max || value <= *max);
}

std::optional<VariableType> find_required_type(const Condition& condition,
                                               const SourceLocation& source) {
  if (!condition.comparison.is_threshold()) return VariableType::nominal;
  const std::string& text = condition.comparison.constant.get_text();
  if (Constant::parse_number(text)) return VariableType::number;
  if (Constant::parse_date(text)) return VariableType::date;
  if (!has_date_pattern(text)) return std::nullopt;
  throw FileError(
      DiagnosticCode::invalid_value, source,
      fmt::format("invalid date {} in '{}'", truncate_text(text), truncate_text(source.text)),
      {"write an existing date as YYYY-MM-DD"});
}

void infer_type(VariableDomain& variable, VariableType type, const SourceLocation& source) {
  if (has_fixed_type(variable) || type == VariableType::nominal) return;
  variable.type = type;
  if (!variable.is_declared) variable.source = source;
}

std::optional<Condition> convert_constants(Condition condition, const VariableDomain& variable) {
  const auto convert_comparison = [&](Comparison& comparison) {
    std::optional<Constant> constant = variable.parse_value(comparison.constant.get_text());
    if (!constant || (comparison.is_threshold() && !variable.is_ordered())) return false;
    comparison.constant = std::move(*constant);
    return true;
  };
  if (!convert_comparison(condition.comparison) ||
      (condition.upper_bound && !convert_comparison(*condition.upper_bound))) {
    return std::nullopt;
  }
  return condition;
}

void throw_type_mismatch(const VariableDomain& variable, const SourceLocation& source) {
  constexpr std::array kDescriptions = {"has unordered values", "is text", "is a number",
                                        "is an integer", "is a date"};
  throw FileError(
      DiagnosticCode::type_mismatch, source,
      fmt::format("type mismatch in '{}': variable \"{}\" {} ({})", truncate_text(source.text),
                  truncate_text(variable.name), kDescriptions.at(std::to_underlying(variable.type)),
                  truncate_text(to_string(variable.source), 200)),
      {"use one type for each variable, or enclose a plain name in double quotes"});
}

void validate_condition(const Condition& condition, const VariableDomain& variable,
                        const SourceLocation& source) {
  const Comparison& comparison = condition.comparison;
  validate_operator_order(comparison, source);
  if (const std::optional<Comparison>& upper = condition.upper_bound;
      upper && comparison.constant >= upper->constant && !condition.is_true_for(upper->constant)) {
    throw FileError(DiagnosticCode::empty_range, source,
                    fmt::format("the range '{}' is empty", truncate_text(source.text)));
  }
  if (comparison.is_threshold() || variable.values.empty() ||
      variable.has_value(comparison.constant)) {
    return;
  }
  Vocabulary values;
  for (const Constant& value : variable.values) values.add_name(value.get_text());
  throw FileError(DiagnosticCode::invalid_value, source,
                  fmt::format("variable \"{}\": {}", truncate_text(variable.name),
                              values.format_unknown_name(
                                  truncate_text(comparison.constant.get_text()), "value")),
                  {"its values are declared by " + truncate_text(to_string(variable.source), 200)});
}

void apply_declaration(VariableDomain& variable, const VariableDomain& declaration) {
  const bool is_first = !variable.is_declared || !has_fixed_type(variable);
  if (!is_first && !has_fixed_type(declaration)) return;
  if (is_first) {
    variable = {.name = declaration.name,
                .type = declaration.type,
                .is_optional = declaration.is_optional,
                .is_declared = true,
                .source = declaration.source};
  }
  const std::optional<VariableType> type = intersect_types(variable.type, declaration.type);
  if (!type) throw_type_mismatch(variable, declaration.source);
  variable.type = *type;
  variable.is_optional = variable.is_optional && declaration.is_optional;
  if (intersect_values(variable, declaration)) return;
  throw FileError(DiagnosticCode::empty_range, declaration.source,
                  fmt::format("the range of '{}' {}", truncate_text(declaration.source.text),
                              is_first ? "is empty"
                                       : "has no value in common with " +
                                             truncate_text(to_string(variable.source), 200)));
}

}  // namespace entail
