#include <algorithm>
#include <ostream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "formats/feature_models/constraint_formulas.hpp"
#include "formats/feature_models/conversion_notes.hpp"
#include "formats/feature_models/feature_tree_builder.hpp"
#include "formats/uvl/uvl_document.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

bool is_invalid_name_character(char byte) {
  return byte == '.' || byte == '"' || is_control_character(byte);
}

bool needs_other_identifier(std::string_view name) {
  return std::ranges::any_of(name, is_invalid_name_character);
}

std::string to_identifier(std::string name) {
  std::ranges::replace_if(name, is_invalid_name_character, '_');
  return name;
}

/// Returns a distinct identifier for each feature, quoted where necessary.
std::vector<std::string> make_identifiers(const FeatureTree& tree) {
  Vocabulary used_names;
  for (const Feature& feature : tree.features) used_names.add_name(feature.name);
  std::vector<std::string> identifiers;
  for (const Feature& feature : tree.features) {
    std::string identifier = to_identifier(feature.name);
    if (identifier != feature.name) {
      while (used_names.find_attribute(identifier))
        identifier += fmt::format("_{}", identifiers.size());
      used_names.add_name(identifier);
    }
    identifiers.push_back(quote_uvl_name(identifier));
  }
  return identifiers;
}

/// Returns `attribute` with the characters that UVL cannot spell replaced.
FeatureAttribute to_uvl_attribute(FeatureAttribute attribute) {
  auto& [key, value] = attribute;
  key = to_identifier(key == kOriginalNameKey ? key + '_' : key);
  if (value.starts_with('\'')) {
    std::string content = boost::replace_all_copy(value.substr(1, value.size() - 2), "'", "’");
    std::ranges::replace_if(content, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    // UVL's grammar has no empty string.
    value = fmt::format("'{}'", content.empty() ? " " : content);
  }
  return attribute;
}

class UvlWriter {
 public:
  UvlWriter(std::ostream& out, const FeatureModel& model)
      : out_(&out), model_(&model), identifiers_(make_identifiers(model.tree)) {}

  std::vector<Diagnostic> write_model() {
    if (!model_->namespace_name.empty()) *out_ << "namespace " << model_->namespace_name << "\n\n";
    *out_ << "features\n";
    write_feature(0, "\t");
    if (!model_->constraints.empty()) *out_ << "\nconstraints\n";
    for (const CrossTreeConstraint& constraint : model_->constraints) {
      *out_ << '\t' << format_uvl_formula(constraint.formula, identifiers_) << '\n';
    }
    std::vector<Diagnostic> notes = make_omission_notes(model_->omitted_content);
    add_name_note(notes, DiagnosticCode::information_lost,
                  fmt::format("UVL allows no '.' or '\"' in a name, so the attribute {} holds the "
                              "names of these features",
                              kOriginalNameKey),
                  renamed_features_);
    add_name_note(notes, DiagnosticCode::information_lost,
                  "replaced characters that UVL does not allow in the attributes of these features",
                  features_with_changed_attributes_);
    return notes;
  }

 private:
  void write_feature(FeatureId id, const std::string& indentation) {
    const Feature& feature = model_->tree.features[id];
    *out_ << indentation << identifiers_[id] << format_attributes(feature) << '\n';
    for (const std::size_t index : feature.child_groups) {
      const FeatureGroup& group = model_->tree.groups[index];
      *out_ << indentation << '\t' << format_group_kind(group) << '\n';
      for (const FeatureId child : group.children) write_feature(child, indentation + "\t\t");
    }
  }

  std::string format_attributes(const Feature& feature) {
    std::vector<std::string> items;
    if (feature.is_abstract) items.emplace_back("abstract true");
    if (needs_other_identifier(feature.name)) {
      renamed_features_.push_back(feature.name);
      const std::string escaped = boost::replace_all_copy(feature.name, "%", "%25");
      items.push_back(
          fmt::format("{} '{}'", kOriginalNameKey, boost::replace_all_copy(escaped, "'", "%27")));
    }
    bool has_changed = false;
    for (const FeatureAttribute& original : feature.attributes) {
      const FeatureAttribute attribute = to_uvl_attribute(original);
      has_changed = has_changed || attribute != original;
      items.push_back(quote_uvl_name(attribute.key) + (attribute.value.empty() ? "" : " ") +
                      attribute.value);
    }
    if (has_changed) features_with_changed_attributes_.push_back(feature.name);
    return items.empty() ? "" : fmt::format(" {{{}}}", fmt::join(items, ", "));
  }

  std::ostream* out_;
  const FeatureModel* model_;
  std::vector<std::string> identifiers_;
  std::vector<std::string> renamed_features_;
  std::vector<std::string> features_with_changed_attributes_;
};

}  // namespace

std::vector<Diagnostic> write_uvl(std::ostream& out, const FeatureModel& model) {
  return UvlWriter(out, model).write_model();
}

}  // namespace entail
