#include "entail/formats/burmeister.hpp"
#include "entail/formats/exploration.hpp"
#include "entail/formats/rule_file.hpp"
#include "entail/formats/scale_file.hpp"
#include "formats/conexp/examples_json.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/registry.hpp"
#include "support/files.hpp"

namespace entail {
namespace {

/// Appends the attributes of `knowledge` and the conditions that its statements use to `names`.
void add_explicit_attributes(KnowledgeBase knowledge, Vocabulary& names) {
  knowledge.resolve_conditions();
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) == AttributeKind::implicit) continue;
    names.add_name(knowledge.get_attributes().get_name(attribute));
  }
}

}  // namespace

std::optional<PartialContext> read_examples(const std::filesystem::path& path, FileFormat format) {
  if (format == FileFormat::automatic) format = find_input_format(path).value_or(format);
  if (format == FileFormat::cxt) return parse_partial_burmeister(read_text(path));
  // Skip pipes: if the JSON holds no examples, the caller reads `path` again with `read_data`.
  std::error_code ignored_error;
  if (format != FileFormat::json || !is_regular_file(path, ignored_error)) return std::nullopt;
  return parse_examples_json(read_text(path));
}

Text read_exploration_knowledge(std::span<const std::filesystem::path> paths,
                                ExplorationInputs& inputs) {
  Text scales;
  if (paths.empty()) return scales;
  KnowledgeBase& knowledge = inputs.knowledge.emplace();
  std::optional<Vocabulary> declared;
  for (const std::filesystem::path& path : paths) {
    const RuleFile file = read_unresolved_rules(path);
    validate_exact_rules(file.knowledge);
    knowledge.append_knowledge(file.knowledge);
    append_saved_scales(scales, {path.string(), file.metadata.serialized_scales});
    // In rule text with no declaration, a misspelled name would become an attribute.
    if (!file.knowledge.has_declared_attributes() && !file.dimacs) continue;
    add_explicit_attributes(file.knowledge, declared ? *declared : declared.emplace());
  }
  if (!inputs.fallback_attributes) inputs.fallback_attributes = std::move(declared);
  return scales;
}

}  // namespace entail
