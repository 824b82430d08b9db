#include <algorithm>
#include <ostream>

#include "entail/formats/feature_model.hpp"
#include "entail/formats/rule_file.hpp"
#include "formats/dimacs/dimacs_text.hpp"
#include "formats/metadata.hpp"
#include "formats/rules/rule_lines.hpp"
#include "language/statement_text.hpp"
#include "model/condition_syntax.hpp"
#include "support/chunked_output.hpp"
#include "support/json_string.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// Formats a shortened `clause` with the variable numbers of its file.
std::string format_dimacs_clause(const ClauseView& clause, const RuleFile::DimacsLayout& dimacs) {
  std::string text;
  for (const Attribute attribute : *clause.premise) {
    text.append("-").append(std::to_string(dimacs.variables[attribute])).push_back(' ');
  }
  for (const Attributes& alternative : clause.alternatives) {
    text.append(std::to_string(dimacs.variables[*alternative.begin()])).push_back(' ');
  }
  return text + '0';
}

/// Returns the attributes of statement `index` that are opaque because it quotes them.
Attributes find_quoted_attributes(const KnowledgeBase& knowledge, std::size_t index) {
  const std::string& text = knowledge.get_sources()[index].text;
  Attributes quoted;
  if (!text.contains('"')) return quoted;
  for (const Attribute attribute : collect_attributes(knowledge.get_statements()[index])) {
    const std::string& name = knowledge.get_attributes().get_name(attribute);
    if (is_interpreted_name(name) && text.contains(quote_string(name))) quoted.insert(attribute);
  }
  return quoted;
}

/// Returns the attributes whose last quoted occurrence `pruned` may have removed. Their unquoted
/// occurrences would become conditions.
Attributes find_removed_quoted_attributes(const RuleFile& file, const PruneResult& pruned) {
  Attributes attributes;
  if (file.has_declaration || file.dimacs) return attributes;
  for (std::size_t index = 0; index < file.spans.size(); ++index) {
    if (pruned.kept.at(index) == file.knowledge.get_statements()[index]) continue;
    attributes.merge(find_quoted_attributes(file.knowledge, index));
  }
  return attributes;
}

bool has_unquoted_attribute(const KnowledgeBase& knowledge, std::size_t index,
                            const Attributes& attributes) {
  if (attributes.empty()) return false;
  const Attributes quoted = find_quoted_attributes(knowledge, index);
  return std::ranges::any_of(
      collect_attributes(knowledge.get_statements()[index]),
      [&](Attribute used) { return attributes.contains(used) && !quoted.contains(used); });
}

/// Returns the length of the begin marker and the version mark at the start of `text`.
std::size_t measure_markers(std::string_view text) {
  std::string_view remainder = text;
  for (const std::string_view marker : {kBeginMarker, kVersionMarker}) {
    if (!is_marker(get_first_line(remainder), marker)) break;
    consume_line(remainder);
  }
  return text.size() - remainder.size();
}

}  // namespace

void write_rules(std::ostream& out, const RuleFile& file, const KnowledgeBase& background,
                 const PruneResult& pruned) {
  if (file.feature_model) {
    write_pruned_feature_model(out, file, pruned);
    return;
  }
  const std::string_view source = file.text;
  const ResultMetadata metadata = is_saved_base(file)
                                      ? get_pruned_metadata(file, background, pruned)
                                      : ResultMetadata{.complete = pruned.complete};
  const char* const line_ending = source.contains("\r\n") ? "\r\n" : "\n";
  std::string text = format_metadata_comments(metadata, file.metadata, line_ending);
  if (file.dimacs) text = format_dimacs_comments(text);
  const StatementWriter writer = file.has_declaration
                                     ? StatementWriter(file.knowledge.get_attributes())
                                     : StatementWriter::create_for_undeclared(file.knowledge);
  const Attributes removed_quoted = find_removed_quoted_attributes(file, pruned);
  // The markers precede the new comments, as in `format_header_comments`.
  std::size_t copied_size = metadata.complete ? measure_markers(source) : 0;
  text.insert(0, source.substr(0, copied_size));
  const auto skip_range = [&](std::size_t begin, std::size_t end) {
    text += source.substr(copied_size, begin - copied_size);
    copied_size = end;
  };
  if (file.dimacs) {
    skip_range(file.dimacs->clause_count.begin, file.dimacs->clause_count.end);
    text += std::to_string(pruned.kept.size() - pruned.removals.size());
  }
  for (std::size_t index = 0; index < file.spans.size(); ++index) {
    const RuleFile::Span& span = file.spans[index];
    const Statement& original = file.knowledge.get_statements()[index];
    const std::optional<Statement>& kept = pruned.kept.at(index);
    if (!kept) {
      skip_range(span.line_begin, span.line_end);
    } else if (*kept != original || has_unquoted_attribute(file.knowledge, index, removed_quoted)) {
      skip_range(span.begin, get_pruned_support(file, pruned, index) == span.support
                                 ? span.end
                                 : span.comment_end);
      text += file.dimacs ? format_dimacs_clause(to_clause_view(*kept).value(), *file.dimacs)
                          : writer.format_statement(*kept);
    }
    flush_if_full(out, text);
  }
  out << text << source.substr(copied_size);
}

}  // namespace entail
