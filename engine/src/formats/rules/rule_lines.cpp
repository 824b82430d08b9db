#include "formats/rules/rule_lines.hpp"

#include <algorithm>

#include "formats/metadata.hpp"
#include "model/checksums.hpp"
#include "support/chunked_output.hpp"
#include "support/scanning.hpp"

namespace entail {

bool is_saved_base(const RuleFile& file) {
  return is_marker(get_first_line(file.text), kBeginMarker) || file.metadata != ResultMetadata{} ||
         std::ranges::any_of(file.spans, [](const auto& span) { return span.support.has_value(); });
}

ResultMetadata get_pruned_metadata(const RuleFile& file, const KnowledgeBase& background,
                                   const PruneResult& pruned) {
  ResultMetadata metadata = file.metadata;
  metadata.complete = metadata.complete && pruned.complete;
  const auto append_unique = [](std::vector<std::string>& list,
                                const std::vector<std::string>& items) {
    for (const std::string& item : items) {
      if (!std::ranges::contains(list, item)) list.push_back(item);
    }
  };
  append_unique(metadata.background_files, background.get_files());
  append_unique(metadata.background_checksums, compute_checksums(background));
  return metadata;
}

std::optional<std::size_t> get_pruned_support(const RuleFile& file, const PruneResult& pruned,
                                              std::size_t index) {
  const std::optional<Statement>& kept = pruned.kept.at(index);
  const bool has_same_premise =
      kept && get_statement_premise(*kept) ==
                  get_statement_premise(file.knowledge.get_statements().at(index));
  return has_same_premise ? file.spans.at(index).support : std::nullopt;
}

std::vector<SavedStatement> collect_saved_statements(const RuleFile& file,
                                                     const PruneResult* pruned) {
  const KnowledgeBase& knowledge = file.knowledge;
  validate_no_auxiliaries(knowledge);
  std::vector<SavedStatement> saved;
  for (std::size_t index = 0; index < knowledge.get_statements().size(); ++index) {
    if (knowledge.get_role(index) == StatementRole::derived) continue;
    if (pruned != nullptr && !pruned->kept.at(index)) continue;
    SavedStatement& item = saved.emplace_back(
        pruned != nullptr ? SavedStatement{&pruned->kept[index].value(), index,
                                           get_pruned_support(file, *pruned, index)}
                          : SavedStatement{&knowledge.get_statements()[index], index,
                                           file.spans.at(index).support});
    const auto* rule = std::get_if<Implication>(item.statement);
    item.is_lower_bound = rule != nullptr && has_lower_bound_support(file.metadata, *rule);
  }
  return saved;
}

std::string format_declarations(const Base& base, const StatementWriter& writer) {
  std::string text = writer.format_declaration() + '\n';
  for (const Statement& scale : base.scales)
    text.append(writer.format_statement(scale)).push_back('\n');
  return text;
}

std::vector<std::string> format_header_lines(const Base& base) {
  const std::string text = format_metadata_comments(base.metadata) +
                           format_declarations(base, StatementWriter(base.attributes));
  std::vector<std::string> lines;
  for (const Line& line : split_lines(text)) lines.emplace_back(line.text);
  return lines;
}

void write_rule_lines(std::ostream& out, std::string text, const Base& base,
                      const StatementWriter& writer) {
  for (const Rule& rule : base.rules) {
    writer.append_clause(text, ClauseView(rule.implication));
    append_support_comment(text, rule.support,
                           has_lower_bound_support(base.metadata, rule.implication));
    text += '\n';
    flush_if_full(out, text);
  }
  out << text;
}

std::pair<std::string, std::string> format_rule_sides(const Implication& rule,
                                                      const StatementWriter& writer) {
  std::pair<std::string, std::string> sides;
  writer.append_attributes(sides.first, rule.premise);
  writer.append_attributes(sides.second, rule.conclusion);
  if (rule.conclusion.empty()) sides.second = rule.impossible ? "false" : "true";
  return sides;
}

}  // namespace entail
