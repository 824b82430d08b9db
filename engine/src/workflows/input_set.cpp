#include "workflows/input_set.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "compliance/scale_conditions.hpp"
#include "entail/formats/scale_file.hpp"
#include "entail/language/make_knowledge_base.hpp"
#include "formats/data_readers.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/metadata.hpp"
#include "model/checksums.hpp"
#include "model/context_builder.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

/// Returns the file of `background` that a saved base calls `name`. The base may have been computed
/// in another directory, so a unique match of the file name is sufficient.
std::optional<std::string> find_background_file(const std::filesystem::path& name,
                                                const KnowledgeBase& background) {
  std::set<std::string> candidates;
  for (const std::string& file : background.get_files()) {
    const std::filesystem::path path = file;
    if (path.lexically_normal() == name.lexically_normal()) return file;
    if (path.filename() == name.filename()) candidates.insert(file);
  }
  return candidates.size() == 1 ? std::optional(*candidates.begin()) : std::nullopt;
}

/// Throws if `background_files` changed after `file` was pruned against them. Combined with the new
/// statements, `file` would describe different objects.
void validate_background_checksums(const RuleFile& file, const KnowledgeBase& background,
                                   const std::set<std::string>& background_files) {
  const std::vector<std::string> current_checksums = compute_checksums(background);
  for (const std::string& checksum : file.metadata.background_checksums) {
    if (std::ranges::contains(current_checksums, checksum)) continue;
    throw FileError(DiagnosticCode::modified_knowledge, {file.knowledge.get_files().front()},
                    fmt::format("{} was modified after this base was pruned against it",
                                fmt::join(background_files, " or ")),
                    {"pass the earlier version, and the new statements with another {}; if the "
                     "meaning is unchanged, remove the checksum " +
                         checksum + " from the base",
                     {{"knowledge"}}});
  }
}

/// Returns the statements of `file`, and those of the background files that it was pruned against.
/// The objects of `file` need not satisfy the rest of `background`.
KnowledgeBase restore_background(RuleFile file, const KnowledgeBase& background) {
  std::set<std::string> files;
  bool has_all_files = true;
  for (const std::string& name : file.metadata.background_files) {
    const std::optional<std::string> found = find_background_file(name, background);
    if (found) files.insert(*found);
    has_all_files = has_all_files && found;
  }
  if (has_all_files && !files.empty()) validate_background_checksums(file, background, files);
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < background.get_sources().size(); ++index) {
    if (files.contains(background.get_sources()[index].file)) indices.push_back(index);
  }
  if (!indices.empty()) file.knowledge.append_knowledge(background.select_statements(indices));
  return std::move(file.knowledge);
}

void add_opaque_names(Vocabulary& names, const KnowledgeBase& knowledge) {
  const Vocabulary& attributes = knowledge.get_attributes();
  for (Attribute attribute = 0; attribute < attributes.size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) != AttributeKind::opaque) continue;
    names.add_name(attributes.get_name(attribute));
  }
}

void inherit_metadata(ResultMetadata& inherited, const ResultMetadata& metadata,
                      const KnowledgeBase& background) {
  inherited.min_support = std::max(inherited.min_support, metadata.min_support);
  inherited.is_constrained = inherited.is_constrained || metadata.is_constrained;
  inherited.is_supremum = inherited.is_supremum || metadata.is_supremum;
  for (const std::string& name : metadata.background_files) {
    if (!find_background_file(name, background) &&
        !std::ranges::contains(inherited.background_files, name)) {
      inherited.background_files.push_back(name);
    }
  }
}

/// If so, each attribute is a column, and the next batch may be a formal context.
bool has_only_boolean_scales(const Text& scales) {
  DataOptions options;
  parse_scales(scales, options);
  return std::ranges::all_of(options.scales.choices, [](const ScaleChoice& choice) {
    return choice.scale.kind == Scale::Kind::yes_no;
  });
}

/// Throws `FileError` unless `file` and `background` together entail all rules of the earlier data.
void validate_complete_base(const RuleFile& file, const KnowledgeBase& background) {
  const auto throw_error = [&](const std::string& cause, Hint hint = {},
                               DiagnosticCode code = DiagnosticCode::unusable_base) {
    throw FileError(code, {file.knowledge.get_files().front()},
                    "an update requires a complete base, but this file " + cause, std::move(hint));
  };
  const auto make_hint = [](const char* option) {
    return Hint{"recompute the base without {}", {{option}}};
  };
  const ResultMetadata& metadata = file.metadata;
  if (!file.no_base_description.empty()) throw_error("contains only " + file.no_base_description);
  if (!metadata.complete) {
    throw_error("is from a cancelled run", {}, DiagnosticCode::incomplete_input);
  }
  if (metadata.min_support > 0) {
    throw_error(fmt::format("was computed with a minimum support of {}", metadata.min_support),
                make_hint("min_support"));
  }
  if (metadata.is_constrained) throw_error("is a constrained base", make_hint("constrained"));
  if (metadata.is_supremum) throw_error("is the base of a supremum", make_hint("supremum"));
  for (const std::string& name : metadata.background_files) {
    if (find_background_file(name, background)) continue;
    throw_error("omits the rules that follow from " + name, {"add {}", {{"knowledge", name}}},
                DiagnosticCode::missing_knowledge);
  }
  if (!file.has_declaration) throw_error("has no 'attributes:' line");
  if (!file.text.ends_with('\n') && !file.text.ends_with('\r') &&
      !trim_whitespace(file.text).ends_with(kEndMarker)) {
    throw_error("ends in the middle of a line", {}, DiagnosticCode::truncated_input);
  }
  // Only scale statements have no support, and they precede the rules.
  const auto has_support = [](const RuleFile::Span& span) { return span.support.has_value(); };
  const auto first_rule = metadata.serialized_scales.empty()
                              ? file.spans.begin()
                              : std::ranges::find_if(file.spans, has_support);
  const auto rule = std::find_if_not(first_rule, file.spans.end(), has_support);
  if (rule == file.spans.end()) return;
  throw_error(fmt::format("has no support for '{}'",
                          truncate_text(file.text.substr(rule->begin, rule->end - rule->begin))));
}

/// Returns the statements over `names` that the objects behind the saved base `file` satisfy.
KnowledgeBase describe_previous_objects(const RuleFile& file, const KnowledgeBase& background,
                                        const Vocabulary& names) {
  const Vocabulary& previous_names = file.knowledge.get_attributes();
  std::vector<Statement> exclusions;
  Attributes previous_attributes;
  for (Attribute attribute = 0; attribute < names.size(); ++attribute) {
    if (previous_names.find_attribute(names.get_name(attribute))) {
      previous_attributes.insert(previous_attributes.end(), attribute);
    } else {
      exclusions.emplace_back(Implication{{attribute}, {}, true});
    }
  }
  if (!file.metadata.has_full_row)
    exclusions.emplace_back(Implication{previous_attributes, {}, true});
  KnowledgeBase rules = restore_background(file, background);
  rules.append_knowledge(make_knowledge_base(names, std::move(exclusions)));
  // The saved scales say which variables had missing values; those of the batch may allow more.
  rules.resolve_conditions(names);
  return hide_conditions(std::move(rules));
}

}  // namespace

void extend_attributes(Data& data, const Vocabulary& names) {
  if (names == data.context.get_attributes()) return;
  Context extended(names);
  append_objects(extended, data.context);
  data.context = std::move(extended);
}

KnowledgeBase read_unresolved_with_scales(const std::vector<std::filesystem::path>& paths,
                                          Text& saved_scales) {
  return read_unresolved_knowledge(
      paths, [&](const std::filesystem::path& path, const ResultMetadata& metadata) {
        append_saved_scales(saved_scales, {path.string(), metadata.serialized_scales});
      });
}

KnowledgeBase read_background(const std::vector<std::filesystem::path>& paths, Text& saved_scales) {
  KnowledgeBase background = read_unresolved_with_scales(paths, saved_scales);
  validate_exact_rules(background);
  return background;
}

std::vector<Input> read_inputs(std::span<const std::filesystem::path> paths) {
  return paths | std::views::transform(read_input) | std::ranges::to<std::vector>();
}

InputSet parse_sources(std::vector<Input> inputs, const DataOptions& options,
                       const KnowledgeBase& background, const Text& background_scales) {
  std::vector<Input> data_inputs;
  std::vector<KnowledgeBase> rule_sets;
  Vocabulary rule_names;
  ResultMetadata inherited;
  Text scales;
  for (Input& input : inputs) {
    if (input.get_kind() != ContentKind::knowledge) {
      data_inputs.push_back(std::move(input));
      continue;
    }
    const std::string name = input.text.name;
    RuleFile file = load_rules(std::move(input));
    if (!file.metadata.complete) {
      throw FileError(DiagnosticCode::incomplete_input, {name},
                      "cannot combine an incomplete base from a cancelled run");
    }
    inherit_metadata(inherited, file.metadata, background);
    append_saved_scales(scales, {name, file.metadata.serialized_scales});
    add_opaque_names(rule_names, file.knowledge);
    rule_sets.push_back(restore_background(std::move(file), background));
  }
  const bool has_data = !data_inputs.empty();
  const bool has_saved_scales = !scales.content.empty();
  if (has_saved_scales) append_saved_scales(scales, background_scales);
  if (!has_data) inherited.serialized_scales = scales.content;
  Data data = parse_data_files(std::move(data_inputs),
                               has_saved_scales ? extend_saved_scales(scales, options)
                                                : enforce_saved_scales(background_scales, options));
  const Vocabulary names = merge_vocabularies(data.context.get_attributes(), rule_names);
  if (has_data) {
    add_name_note(data.diagnostics, DiagnosticCode::missing_value,
                  "attributes that occur only in rules, and are false for all objects",
                  find_missing_names(names, data.context.get_attributes()));
  }
  extend_attributes(data, names);
  return {std::move(data), std::move(rule_sets), false, std::move(inherited)};
}

InputSet read_sources(std::span<const std::filesystem::path> paths, const DataOptions& options,
                      const KnowledgeBase& background, const Text& background_scales) {
  return parse_sources(read_inputs(paths), options, background, background_scales);
}

InputSet read_update(const std::filesystem::path& saved_base,
                     std::span<const std::filesystem::path> batch, const KnowledgeBase& background,
                     const DataOptions& options) {
  const RuleFile file = read_rules(saved_base);
  validate_complete_base(file, background);
  const Text scales{saved_base.string(), file.metadata.serialized_scales};
  Data data = read_data_files(batch, extend_saved_scales(scales, options));
  if (!data.scaling && !has_only_boolean_scales(scales)) {
    throw FileError(DiagnosticCode::input_mismatch, {saved_base.string()},
                    "cannot update the base of a table with a formal context");
  }
  const Vocabulary& base_names = file.knowledge.get_attributes();
  const Vocabulary& batch_names = data.context.get_attributes();
  if (data.table && scales.content.empty() && base_names.size() > 0 &&
      find_missing_names(base_names, batch_names).size() == base_names.size()) {
    throw FileError(
        DiagnosticCode::input_mismatch, {data.table->file},
        fmt::format("the batch was read as a table, and has no attribute of {}",
                    saved_base.string()),
        {"if it is not a table, set its format, as with {}", {{"data_format", "baskets"}}});
  }
  add_name_note(data.diagnostics, DiagnosticCode::missing_value,
                "attributes that are new, and false for all earlier objects",
                find_missing_names(batch_names, base_names));
  add_name_note(data.diagnostics, DiagnosticCode::missing_value,
                "attributes that are absent from the batch, and false for its objects",
                find_missing_names(base_names, batch_names));
  const Vocabulary names = data.scaling ? merge_vocabularies(batch_names, base_names)
                                        : merge_vocabularies(base_names, batch_names);
  extend_attributes(data, names);
  return {std::move(data), {describe_previous_objects(file, background, names)}, true};
}

}  // namespace entail
