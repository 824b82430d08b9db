#include "language/variable_declaration.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "language/keywords.hpp"
#include "language/statement_text.hpp"
#include "model/condition_syntax.hpp"
#include "model/condition_table.hpp"
#include "model/variable_domain.hpp"
#include "support/json_string.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

using DomainType = VariableDomain::Type;

constexpr std::string_view kOptionalKeyword = "optional";
/// Indexed by `VariableDomain::Type`.
constexpr std::array<std::string_view, 5> kTypeKeywords = {"", "text", "number", "integer", "date"};

/// Returns the offset of the first `symbol` outside quotes, or the size of `text`.
std::size_t find_outside_quotes(std::string_view text, std::string_view symbol) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text.substr(offset).starts_with(symbol)) return offset;
    if (text[offset] == '"') offset += find_closing_quote(text.substr(offset));
  }
  return text.size();
}

/// Removes and returns the trimmed text up to the first `separator` outside quotes.
std::string_view consume_field(std::string_view& text, std::string_view separator) {
  const std::string_view field = text.substr(0, find_outside_quotes(text, separator));
  text = trim_whitespace(text.substr(std::min(field.size() + separator.size(), text.size())));
  return trim_whitespace(field);
}

/// Removes a final word `optional` from `text`.
bool consume_optional_suffix(std::string_view& text) {
  if (text.size() <= kOptionalKeyword.size()) return false;
  const std::string_view prefix = text.substr(0, text.size() - kOptionalKeyword.size());
  const std::string_view trimmed = trim_whitespace(prefix);
  if (!equals_ignoring_case(text.substr(prefix.size()), kOptionalKeyword) ||
      trimmed.size() == prefix.size() || trimmed.ends_with(',')) {
    return false;
  }
  text = trimmed;
  return true;
}

class DeclarationParser {
 public:
  explicit DeclarationParser(SourceLocation source) {
    variable_.is_declared = true;
    variable_.source = std::move(source);
  }

  /// `text` follows the keyword `variable`.
  VariableDomain parse_declaration(std::string_view text) && {
    const std::string_view name = consume_field(text, ":");
    if (!name.starts_with('"') && (name.contains(',') || parse_condition(name))) {
      throw_syntax_error(
          fmt::format("expected one variable name, found '{}'", truncate_text(name)));
    }
    variable_.name = parse_operand(name, "a variable name");
    variable_.is_optional =
        consume_leading_word(text, kOptionalKeyword) || consume_optional_suffix(text);
    if (find_outside_quotes(text, ",") < text.size() || text.starts_with('"')) {
      parse_values(text);
    } else if (!text.empty()) {
      parse_type(text);
    }
    return std::move(variable_);
  }

 private:
  [[noreturn]] void throw_syntax_error(std::string message) const {
    throw FileError(DiagnosticCode::syntax_error, variable_.source, std::move(message),
                    {"write 'variable NAME: [optional] TYPE', where TYPE is 'number', 'integer' or "
                     "'date' with an optional range such as '0..120', 'text', or a list such as "
                     "'High, Low'; enclose a value in double quotes if necessary"});
  }

  [[nodiscard]] std::string parse_operand(std::string_view text, std::string_view expected) const {
    if (!text.empty() && !text.contains('"')) return normalize_spaces(text);
    if (std::optional<std::string> unquoted = unquote_string(text)) return std::move(*unquoted);
    throw_syntax_error(fmt::format("expected {}, found '{}'", expected, truncate_text(text)));
  }

  void parse_type(std::string_view text) {
    const auto keywords = kTypeKeywords | std::views::drop(1);
    const auto* const found = std::ranges::find_if(
        keywords, [&](std::string_view keyword) { return consume_leading_word(text, keyword); });
    if (found == keywords.end()) {
      throw_syntax_error(fmt::format("unknown type '{}'", truncate_text(text)));
    }
    variable_.type = static_cast<DomainType>(found - keywords.begin() + 1);
    if (text.empty()) return;
    const std::vector<std::string_view> bounds = split_fields(text, "..");
    if (bounds.size() != 2 || text.contains("...") || !variable_.is_ordered()) {
      throw_syntax_error(
          fmt::format("invalid range '{}' for the type {}", truncate_text(text), *found));
    }
    variable_.min = parse_range_bound(bounds[0]);
    variable_.max = parse_range_bound(bounds[1]);
  }

  [[nodiscard]] std::optional<Constant> parse_range_bound(std::string_view text) const {
    if (text.empty()) return std::nullopt;
    if (std::optional<Constant> bound = variable_.parse_value(text)) return bound;
    throw FileError(DiagnosticCode::type_mismatch, variable_.source,
                    fmt::format("the bound '{}' is not of the type {}", truncate_text(text),
                                get_type_keyword(variable_.type)));
  }

  void parse_values(std::string_view text) {
    std::set<std::string> spellings;
    while (!text.empty()) {
      const std::string_view item = consume_field(text, ",");
      if (!item.starts_with('"') &&
          (item.contains("..") || equals_ignoring_case(item, kOptionalKeyword))) {
        throw_syntax_error(fmt::format("ambiguous value '{}' in a list", truncate_text(item)));
      }
      spellings.insert(parse_operand(item, "a value"));
    }
    auto values =
        spellings | std::views::transform(Constant::parse_any) | std::ranges::to<std::set>();
    const Constant::Kind kind = values.begin()->get_kind();
    if (values.size() < spellings.size()) {
      // The list distinguishes spellings, such as the versions 1.1 and 1.10.
      variable_.type = DomainType::text;
      values = spellings | std::views::transform(Constant::make_text) | std::ranges::to<std::set>();
    } else if (kind != Constant::Kind::text && kind == values.rbegin()->get_kind()) {
      variable_.type = kind == Constant::Kind::date ? DomainType::date : DomainType::number;
    }
    variable_.values.assign(values.begin(), values.end());
  }

  VariableDomain variable_;
};

std::string format_value_list(const std::vector<Constant>& values) {
  std::string list;
  for (const Constant& value : values) {
    const std::string& text = value.get_text();
    const bool is_ambiguous =
        values.size() == 1 || text.contains("..") || to_lower_case(text).contains(kOptionalKeyword);
    list.append(list.empty() ? "" : ", ")
        .append(is_ambiguous ? quote_string(text) : format_value_text(text));
  }
  return list;
}

}  // namespace

std::optional<VariableDomain> parse_variable(std::string_view line, std::string_view file,
                                             std::size_t line_number) {
  if (std::string_view probe = line; !consume_leading_word(probe, "variable")) return std::nullopt;
  std::string_view text = consume_field(line, "#");
  if (find_outside_quotes(text, "->") < text.size()) return std::nullopt;
  DeclarationParser parser({std::string(file), line_number, std::string(text)});
  consume_leading_word(text, "variable");
  return std::move(parser).parse_declaration(text);
}

std::string_view get_type_keyword(VariableDomain::Type type) {
  return kTypeKeywords.at(std::to_underlying(type));
}

std::string format_variable(const VariableDomain& variable) {
  std::string line = "variable " + format_variable_name(variable.name);
  if (!variable.is_declared) return line;
  std::string domain = variable.values.empty() ? std::string(get_type_keyword(variable.type))
                                               : format_value_list(variable.values);
  if (variable.min || variable.max) {
    domain += fmt::format(" {}..{}", variable.min.value_or(Constant{}).get_text(),
                          variable.max.value_or(Constant{}).get_text());
  }
  if (variable.is_optional || !domain.empty()) line += ':';
  if (variable.is_optional) line.append(" ").append(kOptionalKeyword);
  return domain.empty() ? line : line + ' ' + domain;
}

std::vector<VariableDomain> collect_declarations(const KnowledgeBase& knowledge) {
  // The variables of `knowledge` also reflect its conditions and scales, which are saved anyway.
  std::map<std::string_view, VariableDomain> domains;
  if (const ConditionSources* sources = knowledge.get_condition_sources()) {
    for (const VariableDomain& declaration : sources->declarations) {
      apply_declaration(domains[declaration.name], declaration);
    }
  }
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) == AttributeKind::opaque) continue;
    const std::string& name = knowledge.find_condition(attribute)->variable;
    domains.try_emplace(name, VariableDomain{name});
  }
  std::vector<VariableDomain> declarations;
  for (const VariableDomain& variable : knowledge.get_variables()) {
    if (auto node = domains.extract(variable.name))
      declarations.push_back(std::move(node.mapped()));
  }
  return declarations;
}

std::vector<std::string> collect_declared_names(const KnowledgeBase& knowledge) {
  std::vector<std::string> names;
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) != AttributeKind::opaque) continue;
    names.push_back(knowledge.get_attributes().get_name(attribute));
  }
  return names;
}

std::vector<std::string> format_declaration_lines(const KnowledgeBase& knowledge) {
  Vocabulary names;
  names.add_names(collect_declared_names(knowledge));
  std::vector<std::string> lines = {StatementWriter(names).format_declaration()};
  lines.append_range(collect_declarations(knowledge) | std::views::transform(format_variable));
  return lines;
}

}  // namespace entail
