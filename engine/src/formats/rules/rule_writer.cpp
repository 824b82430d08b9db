#include <ostream>

#include "entail/formats/rule_file.hpp"
#include "formats/metadata.hpp"
#include "formats/no_base.hpp"
#include "formats/rules/rule_lines.hpp"
#include "language/statement_text.hpp"
#include "language/variable_declaration.hpp"
#include "support/chunked_output.hpp"

namespace entail {

void write_rules(std::ostream& out, const Base& base) {
  const StatementWriter writer(base.attributes);
  write_rule_lines(out, format_header_comments(base.metadata) + format_declarations(base, writer),
                   base, writer);
  out << format_footer_comment();
}

void write_rules(std::ostream& out, const RuleFile& file) {
  const std::vector<SavedStatement> statements = collect_saved_statements(file);
  const StatementWriter writer(file.knowledge.get_attributes());
  const bool has_markers = is_saved_base(file);
  std::string text = (has_markers ? format_header_comments(file.metadata) : "") +
                     format_no_base_comment(file.no_base_description);
  for (const std::string& line : format_declaration_lines(file.knowledge))
    text.append(line).push_back('\n');
  for (const SavedStatement& saved : statements) {
    text += writer.format_statement(*saved.statement);
    if (saved.support) append_support_comment(text, *saved.support, saved.is_lower_bound);
    text += '\n';
    flush_if_full(out, text);
  }
  out << text << (has_markers ? format_footer_comment() : "");
}

void validate_no_auxiliaries(const KnowledgeBase& knowledge) {
  if (knowledge.get_auxiliary_count() == 0) return;
  throw Error(DiagnosticCode::not_representable,
              "cannot write " + format_count(knowledge.get_auxiliary_count(), "unnamed variable") +
                  " in a format other than DIMACS",
              {"name each variable with a comment such as 'c 12 name'"});
}

}  // namespace entail
