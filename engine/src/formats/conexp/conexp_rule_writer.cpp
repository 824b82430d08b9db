#include "formats/conexp/conexp_rule_writer.hpp"

#include <fmt/core.h>

#include "formats/json/rule_json_writer.hpp"

namespace entail {

std::vector<Diagnostic> write_conexp_implications(std::ostream& out, const RuleFile& file) {
  const KnowledgeBase& knowledge = file.knowledge;
  validate_no_auxiliaries(knowledge);
  const std::size_t attribute_count = knowledge.get_attributes().size();
  std::vector<Implication> rules;
  std::size_t impossible_count = 0;
  AttributeSet used_attributes(attribute_count);
  for (const Statement& statement : knowledge.get_statements()) {
    const auto* rule = std::get_if<Implication>(&statement);
    if (rule == nullptr) {
      const SourceLocation& source = knowledge.get_sources()[rules.size()];
      throw FileError(DiagnosticCode::not_representable, {source.file, source.line},
                      fmt::format("cannot write '{}': conexp-clj's JSON has only implications",
                                  truncate_text(source.text)));
    }
    rules.push_back(*rule);
    if (rule->impossible) {
      rules.back() = {rule->premise, get_set_bits(~to_set(rule->premise, attribute_count))};
      ++impossible_count;
    }
    for (const Attribute attribute : collect_attributes(rules.back()))
      used_attributes.set(attribute);
  }
  JsonWriter json(out, knowledge.get_attributes());
  json.write_key("implications").write_multiline_array(rules, [&](const Implication& rule) {
    write_implication(json, rule);
  });
  json.finish_document();

  std::vector<Diagnostic> losses;
  const auto add_loss = [&](const std::string& loss) {
    losses.push_back(
        make_note(DiagnosticCode::information_lost, "conexp-clj's JSON cannot store " + loss));
  };
  if (impossible_count > 0) {
    add_loss(fmt::format("'false'; it is replaced by all attributes in {}",
                         format_count(impossible_count, "rule")));
  }
  if (knowledge.has_conditions()) add_loss("conditions; they become attributes, related by rules");
  if (!used_attributes.all()) add_loss("attributes that occur in no rule");
  if (file.metadata != ResultMetadata{}) add_loss("the metadata of the base");
  return losses;
}

}  // namespace entail
