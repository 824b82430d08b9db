#include "formats/knowledge_base_builder.hpp"

#include <utility>

#include "formats/metadata.hpp"
#include "formats/no_base.hpp"
#include "language/parser.hpp"
#include "language/statement_text.hpp"
#include "language/variable_declaration.hpp"
#include "model/condition_syntax.hpp"
#include "support/limit_checks.hpp"

namespace entail {

void KnowledgeBaseBuilder::reserve(std::size_t line_count, std::size_t byte_count) {
  statements_.reserve(line_count);
  sources_.reserve(line_count);
  file_.text.reserve(byte_count);
}

void KnowledgeBaseBuilder::set_metadata(ResultMetadata metadata) {
  file_.text += format_header_comments(metadata);
  footer_ = format_footer_comment();
  file_.metadata = std::move(metadata);
}

void KnowledgeBaseBuilder::set_no_base_description(std::string description) {
  file_.text += format_no_base_comment(description);
  file_.no_base_description = std::move(description);
}

Attributes KnowledgeBaseBuilder::add_attributes(const Names& names, std::size_t line) {
  std::vector<Attribute> attributes;
  for (const std::string& name : names) {
    const std::size_t old_count = attributes_.size();
    attributes.push_back(attributes_.add_name(name));
    if (attributes_.size() > old_count && is_interpreted_name(name)) has_interpreted_name_ = true;
    check_limit(file_name_, line, attributes_.size(), kMaxAttributes, "attributes");
  }
  return {attributes.begin(), attributes.end()};
}

void KnowledgeBaseBuilder::declare_attributes() {
  file_.text += StatementWriter(attributes_).format_declaration() + '\n';
  file_.has_declaration = true;
}

void KnowledgeBaseBuilder::declare_variable(const std::string& name) {
  if (implicit_variables_.insert(name).second) parse_line(format_variable({name}), 0);
}

void KnowledgeBaseBuilder::add_statement(Statement statement, std::string text, std::size_t line,
                                         std::optional<std::size_t> support) {
  std::string& output = file_.text;
  const std::size_t begin = output.size();
  output += text;
  if (const auto* rule = std::get_if<Implication>(&statement); rule != nullptr && support) {
    append_support_comment(output, *support, has_lower_bound_support(file_.metadata, *rule));
  }
  output += '\n';
  file_.spans.push_back(
      {begin, begin, begin + text.size(), output.size() - 1, output.size(), support});
  statements_.push_back(std::move(statement));
  sources_.push_back({file_name_, line, std::move(text)});
}

void KnowledgeBaseBuilder::add_implication(const Names& premise, const Names& conclusion,
                                           std::size_t line) {
  add_statement(Implication{add_attributes(premise, line), add_attributes(conclusion, line)},
                format_names(premise) + (premise.empty() ? "-> " : " -> ") +
                    (conclusion.empty() ? "true" : format_names(conclusion)),
                line);
}

void KnowledgeBaseBuilder::parse_declarations(std::span<const Line> lines) {
  file_.metadata.is_unversioned = read_markers(lines, file_name_);
  for (const Line& line : lines) {
    std::string_view text = trim_whitespace(line.text);
    if (consume_keyword(text) != Keyword::attributes) continue;
    Lexer lexer(line.text, file_name_, line.number, file_.metadata.is_unversioned);
    Parser(lexer, &attributes_).parse_declaration();
    file_.has_declaration = true;
  }
}

void KnowledgeBaseBuilder::parse_line(std::string_view text, std::size_t line,
                                      std::string_view terminator) {
  const std::size_t line_begin = file_.text.size();
  file_.text.append(text).append(terminator);
  const std::string_view content = trim_whitespace(text);
  if (content.starts_with('#')) parse_metadata_comment(content, file_);
  if (content.empty() || content.starts_with('#')) return;

  if (std::optional<VariableDomain> variable = parse_variable(content, file_name_, line)) {
    conditions_.declarations.push_back(std::move(*variable));
    return;
  }

  const bool is_unversioned = file_.metadata.is_unversioned;
  Lexer lexer(content, file_name_, line, is_unversioned);
  if (lexer.get_keyword() == Keyword::attributes) return;
  Parser parser(lexer, &attributes_, is_unversioned ? nullptr : &conditions_,
                file_.has_declaration);
  statements_.push_back(parser.parse_statement_line());

  const std::string_view comment = lexer.get_remainder();
  if (const auto origin = parse_counts_comment(comment)) set_saved_counts(*origin);
  const std::string_view statement =
      trim_whitespace(content.substr(0, content.size() - comment.size()));
  sources_.push_back({file_name_, line, std::string(statement)});
  const std::size_t begin = line_begin + static_cast<std::size_t>(statement.data() - text.data());
  file_.spans.push_back({line_begin, begin, begin + statement.size(), line_begin + text.size(),
                         file_.text.size(), parse_support_comment(comment)});
}

void KnowledgeBaseBuilder::set_saved_counts(StatementOrigin origin) {
  saved_counts_[statements_.size() - 1] = origin;
}

/// Only scale statements precede the first rule with counts.
void KnowledgeBaseBuilder::mark_approximate_rules() {
  const std::size_t first = saved_counts_.empty() ? 0 : saved_counts_.begin()->first;
  for (std::size_t index = first; index < file_.spans.size(); ++index) {
    StatementOrigin origin = saved_counts_[index];
    origin.role = StatementRole::approximate;
    file_.knowledge.set_origin(index, origin);
  }
}

RuleFile KnowledgeBaseBuilder::build_rule_file() && {
  const bool has_declared_attributes = file_.has_declaration;
  // The names of other notations are opaque, and must stay so in the output of `prune`.
  if (has_interpreted_name_ && !file_.has_declaration) declare_attributes();
  file_.text += footer_;
  file_.knowledge = {
      std::move(attributes_), std::move(statements_), std::move(sources_), {file_name_}};
  file_.knowledge.set_declared_attributes(has_declared_attributes);
  if (file_.metadata.is_approximate) {
    mark_approximate_rules();
  } else {
    file_.knowledge.set_condition_sources(std::move(conditions_));
  }
  return std::move(file_);
}

}  // namespace entail
