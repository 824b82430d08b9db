// Loads the imports of a UVL file, and composes one feature model from them.

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "formats/feature_models/constraint_formulas.hpp"
#include "formats/feature_models/feature_tree_builder.hpp"
#include "formats/feature_models/model_statements.hpp"
#include "formats/uvl/uvl_document.hpp"
#include "support/files.hpp"
#include "support/limit_checks.hpp"

namespace entail {
namespace {

/// A document with its imports. A file has one, however often it is imported.
struct LinkedDocument {
  struct Submodel {
    const LinkedDocument* document;
    std::string prefix;  ///< The alias and a dot.
  };

  UvlDocument document = {};
  std::map<FeatureId, Submodel> submodels = {};  ///< By the feature that stands for their root.
  // These include the submodels, so that exponential growth is refused before it happens.
  std::size_t feature_count = 0;
  std::size_t byte_count = 0;
  bool is_linked = false;  ///< False while its imports are being loaded.
};

class ImportLinker {
 public:
  const LinkedDocument& link_document(const Text& text, std::size_t depth) {
    LinkedDocument& linked = documents_[resolve_path(text.name)];
    linked = {.document = parse_uvl_document(text), .byte_count = text.content.size()};
    std::map<std::string, const LinkedDocument*> by_alias;
    for (const UvlImport& entry : linked.document.imports) {
      check_nesting(text.name, entry.line, depth + 1);
      if (!by_alias.emplace(entry.alias, &load_import(entry, text.name, depth + 1)).second) {
        throw FileError(DiagnosticCode::duplicate_name, {text.name, entry.line},
                        fmt::format("duplicate import \"{}\"", truncate_text(entry.alias)));
      }
    }
    attach_submodels(linked, by_alias);
    linked.is_linked = true;
    return linked;
  }

 private:
  static std::filesystem::path resolve_path(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(path, error);
    return error ? path : resolved;
  }

  const LinkedDocument& load_import(const UvlImport& entry, const std::string& file,
                                    std::size_t depth) {
    const std::filesystem::path path = std::filesystem::path(file).parent_path() /
                                       (boost::replace_all_copy(entry.path, ".", "/") + ".uvl");
    if (const auto known = documents_.find(resolve_path(path)); known != documents_.end()) {
      if (known->second.is_linked) return known->second;
      throw FileError(DiagnosticCode::import_cycle, {file, entry.line},
                      fmt::format("import cycle: {} imports itself", path.string()));
    }
    Text text;
    try {
      text = read_text(path);
    } catch (const FileError& error) {
      if (error.get_diagnostic().code != DiagnosticCode::read_failed) throw;
      throw FileError(DiagnosticCode::read_failed, {file, entry.line},
                      fmt::format("cannot import {}", error.what()));
    }
    return link_document(text, depth);
  }

  static void attach_submodels(LinkedDocument& linked,
                               const std::map<std::string, const LinkedDocument*>& by_alias) {
    const std::vector<Feature>& features = linked.document.model.tree.features;
    linked.feature_count = features.size();
    std::size_t imported_bytes = 0;
    for (FeatureId id = 0; id < features.size(); ++id) {
      const Feature& feature = features[id];
      const std::size_t dot = feature.name.rfind('.');
      if (dot == std::string::npos) continue;
      const std::string prefix = feature.name.substr(0, dot + 1);
      const auto entry = by_alias.find(feature.name.substr(0, dot));
      if (entry == by_alias.end()) {
        throw FileError(DiagnosticCode::unknown_name, {feature.file, feature.line},
                        fmt::format("\"{}\" does not start with the alias of an import",
                                    truncate_text(feature.name)));
      }
      const LinkedDocument& submodel = *entry->second;
      const std::string root = prefix + submodel.document.model.tree.features.front().name;
      if (feature.name != root) {
        throw FileError(DiagnosticCode::unknown_name, {feature.file, feature.line},
                        fmt::format(R"(expected the root "{}" of the imported model, found "{}")",
                                    truncate_text(root), truncate_text(feature.name)));
      }
      linked.submodels.emplace(id, LinkedDocument::Submodel{&submodel, prefix});
      linked.feature_count += submodel.feature_count - 1;
      imported_bytes += submodel.byte_count + (submodel.feature_count * prefix.size());
      check_limit(feature.file, feature.line, linked.feature_count, kMaxAttributes, "features");
      check_limit(feature.file, feature.line, imported_bytes, kMaxImportedBytes, "imported bytes");
    }
    linked.byte_count += imported_bytes;
  }

  std::map<std::filesystem::path, LinkedDocument> documents_;
};

/// Stores the attributes that have a meaning of their own in the members of `feature`.
void apply_attributes(Feature& feature, const std::vector<FeatureAttribute>& attributes,
                      const std::string& prefix) {
  for (const auto& [key, value] : attributes) {
    const bool is_string = value.starts_with('\'') || value.starts_with('"');
    std::string content = is_string ? value.substr(1, value.size() - 2) : "";
    if (key == "abstract" && (value.empty() || value == "true" || value == "false")) {
      feature.is_abstract = value != "false";
    } else if (key == kOriginalNameKey && is_string) {
      boost::replace_all(content, "%27", "'");
      feature.name = prefix + boost::replace_all_copy(content, "%25", "%");
    } else {
      feature.attributes.push_back({key, is_string ? fmt::format("'{}'", content) : value});
    }
  }
}

/// Replaces `formula` with its conjunction with `operand`.
void append_conjunct(Formula& formula, Formula operand) {
  if (formula.kind != Formula::Kind::conjunction) {
    Formula conjunction{Formula::Kind::conjunction};
    conjunction.operands.push_back(std::move(formula));
    formula = std::move(conjunction);
  }
  formula.operands.push_back(std::move(operand));
}

class ModelComposer {
 public:
  FeatureModel compose_model(const LinkedDocument& main) && {
    add_instance(main, "", std::nullopt);
    model_.tree = std::move(tree_).build_tree();
    model_.namespace_name = main.document.model.namespace_name;
    model_.constraints_header = main.document.model.constraints_header;
    return std::move(model_);
  }

 private:
  /// Adds a copy of `linked` to `parent_group`, with `prefix` on its names. Returns its root.
  FeatureId add_instance(const LinkedDocument& linked, const std::string& prefix,
                         std::optional<std::size_t> parent_group) {
    const FeatureModel& source = linked.document.model;
    std::vector<FeatureId> feature_ids;
    std::vector<std::size_t> group_indices(source.tree.groups.size());
    for (const Feature& feature : source.tree.features) {
      const FeatureId source_id = feature_ids.size();
      std::optional<std::size_t> group_index = parent_group;
      if (feature.group) {
        const FeatureGroup& group = source.tree.groups[*feature.group];
        if (group.children.front() == source_id) {
          group_indices[*feature.group] = tree_.add_group({group.kind,
                                                           feature_ids[group.parent],
                                                           {},
                                                           group.min_count,
                                                           group.max_count,
                                                           group.line});
        }
        group_index = group_indices[*feature.group];
      }
      const auto submodel = linked.submodels.find(source_id);
      const std::string name = prefix + feature.name;
      feature_ids.push_back(
          submodel == linked.submodels.end()
              ? tree_.add_feature({name, group_index, {}, feature.file, feature.line}, name)
              : add_instance(*submodel->second.document, prefix + submodel->second.prefix,
                             group_index));
      // The root of a submodel is located where it is attached, as its group is.
      Feature& added = tree_.get_feature(feature_ids.back());
      added.file = feature.file;
      added.line = feature.line;
      apply_attributes(added, feature.attributes, prefix);
    }
    add_constraints(linked.document, prefix);
    model_.omitted_content.insert_range(source.omitted_content);
    if (!linked.document.imports.empty()) model_.omitted_content.emplace("the division into files");
    return feature_ids.front();
  }

  void add_constraints(const UvlDocument& document, const std::string& prefix) {
    std::vector<std::string> quoted_references;
    for (const CrossTreeConstraint& original : document.model.constraints) {
      CrossTreeConstraint constraint = original;
      // Reports show a statement on one line.
      if (std::ranges::any_of(constraint.source.text, is_control_character)) {
        const std::vector<std::string>& references = document.references.get_names();
        if (quoted_references.empty()) {
          std::ranges::transform(references, std::back_inserter(quoted_references), quote_uvl_name);
        }
        constraint.source.text = format_uvl_formula(constraint.formula, quoted_references);
      }
      resolve_references(constraint.formula, document.references, prefix, constraint.source);
      if (!prefix.empty()) constraint.span = {};
      // The instances of an imported constraint share a source line, so they form one statement.
      const auto [entry, is_new] =
          constraint_indices_.try_emplace(&original, model_.constraints.size());
      if (is_new) {
        model_.constraints.push_back(std::move(constraint));
      } else {
        append_conjunct(model_.constraints[entry->second].formula, std::move(constraint.formula));
      }
    }
  }

  void resolve_references(Formula& formula, const Vocabulary& references, const std::string& prefix,
                          const SourceLocation& source) const {
    for (Formula& operand : formula.operands)
      resolve_references(operand, references, prefix, source);
    if (formula.kind != Formula::Kind::attribute) return;
    const Vocabulary& identifiers = tree_.get_identifiers();
    const std::string name = prefix + references.get_name(formula.attribute);
    if (const std::optional<Attribute> feature = identifiers.find_attribute(name)) {
      formula.attribute = *feature;
      return;
    }
    Hint hint;
    if (identifiers.find_attribute(name.substr(0, name.rfind('.')))) {
      hint.text =
          "a reference to an attribute needs the UVL language level Arithmetic, but "
          "entail reads only the Boolean level";
    }
    throw FileError(DiagnosticCode::unknown_name, {source.file, source.line},
                    identifiers.format_unknown_name(name, "feature"), std::move(hint));
  }

  FeatureTreeBuilder tree_;
  FeatureModel model_;
  /// For each constraint of a document, its index in `model_.constraints`.
  std::map<const CrossTreeConstraint*, std::size_t> constraint_indices_;
};

}  // namespace

RuleFile parse_uvl(Text text) {
  FeatureModel model = ModelComposer().compose_model(ImportLinker().link_document(text, 0));
  return to_rule_file(std::move(model), std::move(text));
}

}  // namespace entail
