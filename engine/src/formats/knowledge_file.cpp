#include <utility>

#include "entail/formats/rule_file.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/registry.hpp"
#include "formats/saved_conditions.hpp"

namespace entail {
namespace {

using FileCallback = std::function<void(const std::filesystem::path&, const ResultMetadata&)>;

[[noreturn]] void throw_approximate_rules(const std::string& file) {
  throw FileError(
      DiagnosticCode::approximate_rules, {file},
      "cannot reason with approximate rules: they have exceptions, so they do not chain",
      {"check them against a table with 'entail validate' and {}, or copy the rules "
       "that always hold to another file",
       {{"data"}}});
}

/// Relates the attributes of a saved base to the conditions on their columns. DIMACS has no version
/// mark, so its names stay opaque.
void relate_file_scales(RuleFile& file) {
  if (file.metadata.is_unversioned || file.dimacs) return;
  relate_saved_scales(file.knowledge,
                      {file.knowledge.get_files().at(0), file.metadata.serialized_scales});
}

}  // namespace

RuleFile resolve_rule_file(RuleFile file) {
  if (file.metadata.is_approximate) throw_approximate_rules(file.knowledge.get_files().at(0));
  relate_file_scales(file);
  file.knowledge.resolve_conditions();
  return file;
}

RuleFile load_rules(Input input) {
  return resolve_rule_file(parse_knowledge(std::move(input)));
}

RuleFile read_unresolved_rules(const std::filesystem::path& path) {
  RuleFile file = parse_knowledge(read_input(path));
  relate_file_scales(file);
  return file;
}

RuleFile read_rules(const std::filesystem::path& path) {
  return load_rules(read_input(path));
}

KnowledgeBase read_unresolved_knowledge(const std::vector<std::filesystem::path>& paths,
                                        const FileCallback& on_file) {
  KnowledgeBase knowledge;
  for (const std::filesystem::path& path : paths) {
    RuleFile file = read_unresolved_rules(path);
    if (on_file) on_file(path, file.metadata);
    if (knowledge.get_files().empty()) {
      knowledge = std::move(file.knowledge);
    } else {
      knowledge.append_knowledge(file.knowledge);
    }
  }
  return knowledge;
}

KnowledgeBase read_knowledge(const std::vector<std::filesystem::path>& paths,
                             const FileCallback& on_file) {
  KnowledgeBase knowledge = read_unresolved_knowledge(paths, on_file);
  validate_exact_rules(knowledge);
  knowledge.resolve_conditions();
  return knowledge;
}

void validate_exact_rules(const KnowledgeBase& knowledge) {
  const std::vector<std::size_t> indices = knowledge.find_statements(StatementRole::approximate);
  if (!indices.empty()) throw_approximate_rules(knowledge.get_sources()[indices.front()].file);
}

}  // namespace entail
