#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "formats/knowledge_base_builder.hpp"
#include "formats/knowledge_readers.hpp"
#include "language/lexer.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr std::string_view kFcarHeader = "Implication set with ";

/// Returns the text after `Rule 12: `, if `line` starts with such a label and a brace.
std::optional<std::string_view> skip_rule_label(std::string_view line) {
  if (!consume_prefix(line, "Rule ")) return std::nullopt;
  const std::size_t colon = line.find(": {");
  if (colon == std::string_view::npos || !parse_count(line.substr(0, colon))) return std::nullopt;
  return line.substr(colon + 2);
}

/// Splits `text` at each `, ` outside brackets, which may be nested. An interval such as `(0, 18]`
/// may mix both kinds, and an unmatched bracket is an ordinary character.
std::vector<std::string_view> split_fcar_names(std::string_view text) {
  std::vector<std::size_t> comma_offsets;
  std::vector<std::size_t> comma_counts;  // The size of `comma_offsets` at each open bracket.
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '(' || text[index] == '[') {
      comma_counts.push_back(comma_offsets.size());
    } else if ((text[index] == ')' || text[index] == ']') && !comma_counts.empty()) {
      comma_offsets.resize(comma_counts.back());
      comma_counts.pop_back();
    } else if (text.substr(index).starts_with(", ")) {
      comma_offsets.push_back(index);
    }
  }
  std::vector<std::string_view> names;
  names.reserve(comma_offsets.size() + 1);
  std::size_t begin = 0;
  for (const std::size_t offset : comma_offsets) {
    names.push_back(trim_whitespace(text.substr(begin, offset - begin)));
    begin = offset + 1;
  }
  names.push_back(trim_whitespace(text.substr(begin)));
  return names;
}

Names parse_fcar_set(std::string_view text, const SourceLocation& rule) {
  if (!text.starts_with('{') || !text.ends_with('}')) {
    throw FileError(DiagnosticCode::syntax_error, {rule.file, rule.line},
                    fmt::format("expected an fcaR rule such as '{{a, b}} -> {{c}}', found '{}'",
                                truncate_text(rule.text)));
  }
  Names names;
  for (const std::string_view name : split_fcar_names(text.substr(1, text.size() - 2))) {
    const std::size_t degree = name.rfind(" [0.");
    if (name.ends_with(']') && degree != std::string_view::npos &&
        !name.substr(degree).contains(',')) {
      throw FileError(DiagnosticCode::invalid_value, {rule.file, rule.line},
                      fmt::format("fuzzy degrees are not supported: '{}'", truncate_text(name)));
    }
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

/// Splits `a -> b; b -> c`, or returns `std::nullopt` if `line` does not have that form. This is
/// unambiguous: a name may contain `;`, but a line of the rule language has only one arrow.
std::optional<std::vector<std::string_view>> split_rules(std::string_view line) {
  if (!line.contains(';') || line.contains('"') || line.contains('#')) return std::nullopt;
  std::vector<std::string_view> parts = split_fields(line, ";");
  std::erase(parts, "");
  const auto is_rule = [](std::string_view part) {
    return !consume_keyword(part) && split_fields(part, "->").size() == 2;
  };
  if (parts.size() < 2 || !std::ranges::all_of(parts, is_rule)) return std::nullopt;
  return parts;
}

}  // namespace

bool is_fcar_list(std::string_view content) {
  const std::string_view line = get_first_line(content);
  return skip_rule_label(line) || (line.starts_with(kFcarHeader) && !line.contains("->"));
}

RuleFile parse_fcar_list(Text text) {
  std::vector<SourceLocation> rules;
  std::optional<std::size_t> expected_count;
  for (const Line& line : split_lines(text.content)) {
    std::string_view content = trim_whitespace(line.text);
    if (const std::optional<std::string_view> rule = skip_rule_label(content)) {
      rules.push_back({text.name, line.number, std::string(*rule)});
    } else if (rules.empty() && consume_prefix(content, kFcarHeader)) {
      expected_count = parse_count(consume_word(content));
    } else if (!content.empty()) {
      if (rules.empty()) rules.push_back({text.name, line.number});
      rules.back().text.append(" ").append(content);
    }
  }
  KnowledgeBaseBuilder builder(text.name);
  for (const SourceLocation& rule : rules) {
    std::vector<std::string_view> sides = split_fields(rule.text, " -> ");
    if (sides.size() != 2) sides.assign(2, {});
    const Names premise = parse_fcar_set(sides[0], rule);
    builder.add_implication(premise, parse_fcar_set(sides[1], rule), rule.line);
  }
  if (expected_count && expected_count != rules.size()) {
    throw FileError(DiagnosticCode::truncated_input, {std::move(text.name)},
                    fmt::format("the header declares {}, but the file has {}",
                                format_count(*expected_count, "implication"), rules.size()));
  }
  return std::move(builder).build_rule_file();
}

std::optional<RuleFile> parse_fcar_rule_file(const Text& text) {
  if (!text.content.contains(';')) return std::nullopt;
  std::vector<Line> rules;
  bool has_split_line = false;
  for (const Line& line : split_lines(text.content)) {
    std::string_view content = trim_whitespace(line.text);
    if (content.ends_with(';')) content.remove_suffix(1);
    const auto parts = split_rules(content);
    has_split_line = has_split_line || parts;
    for (const std::string_view rule : parts.value_or(std::vector{content})) {
      rules.push_back({rule, rule, line.number});
    }
  }
  if (!has_split_line) return std::nullopt;
  KnowledgeBaseBuilder builder(text.name);
  builder.parse_declarations(rules);
  for (const Line& rule : rules) builder.parse_line(rule.text, rule.number);
  return std::move(builder).build_rule_file();
}

}  // namespace entail
