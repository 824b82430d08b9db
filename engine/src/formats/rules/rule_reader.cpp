#include <utility>

#include "formats/knowledge_base_builder.hpp"
#include "formats/knowledge_readers.hpp"

namespace entail {
namespace {

RuleFile parse_rule_lines(Text text) {
  const std::vector<Line> lines = split_lines(text.content);
  KnowledgeBaseBuilder builder(std::move(text.name));
  builder.reserve(lines.size(), text.content.size());
  builder.parse_declarations(lines);
  for (const Line& line : lines) {
    builder.parse_line(line.text, line.number, line.text_with_terminator.substr(line.text.size()));
  }
  return std::move(builder).build_rule_file();
}

}  // namespace

bool has_rule_file_header(std::string_view content) {
  return content.starts_with("# entail: ") || content.starts_with("attributes: ");
}

RuleFile parse_rules(Text text) {
  return resolve_rule_file(parse_rule_lines(std::move(text)));
}

RuleFile parse_rule_text(Text text) {
  std::optional<RuleFile> fcar_file = parse_fcar_rule_file(text);
  return fcar_file ? std::move(*fcar_file) : parse_rule_lines(std::move(text));
}

}  // namespace entail
