#include <algorithm>
#include <new>
#include <ostream>
#include <pugixml.hpp>
#include <utility>

#include <fmt/core.h>

#include "formats/feature_ide/feature_ide_elements.hpp"
#include "formats/feature_models/constraint_formulas.hpp"
#include "formats/feature_models/conversion_notes.hpp"
#include "formats/feature_models/feature_tree_builder.hpp"
#include "formats/feature_models/readers.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

/// XML has no control characters but whitespace. FeatureIDE's UVL uses one as a line break.
std::string to_xml_text(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](char byte) { return is_control_character(byte) && byte != '\t'; }, '\n');
  return result;
}

// pugixml returns empty nodes if allocation fails, which shows only when a value is set in one.
void set_xml_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  if (!node.append_attribute(name).set_value(to_xml_text(value).c_str())) throw std::bad_alloc();
}

void set_xml_text(pugi::xml_node node, std::string_view text) {
  if (!node.text().set(to_xml_text(text).c_str())) throw std::bad_alloc();
}

class FeatureIdeWriter {
 public:
  explicit FeatureIdeWriter(const FeatureModel& model)
      : tree_(&model.tree), root_(document_.append_child("featureModel")) {
    const pugi::xml_node structure = root_.append_child("struct");
    constraints_ = root_.append_child("constraints");
    append_feature(structure, 0, true);
    for (const CrossTreeConstraint& constraint : model.constraints) append_rule(constraint.formula);
    std::set<std::string> omitted_content = model.omitted_content;
    if (!model.namespace_name.empty()) omitted_content.emplace("the namespace");
    notes_ = make_omission_notes(omitted_content);
    add_name_note(notes_, DiagnosticCode::information_lost,
                  "FeatureIDE has one group per feature and no cardinalities, so constraints "
                  "replace the groups of these features",
                  features_with_replaced_groups_);
  }

  std::vector<Diagnostic> write_document(std::ostream& out) const {
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n";
    document_.save(out, "\t", pugi::format_indent | pugi::format_no_declaration);
    return notes_;
  }

 private:
  [[nodiscard]] std::string_view select_element(const Feature& feature) const {
    if (feature.child_groups.size() != 1) return feature.child_groups.empty() ? "feature" : "and";
    const FeatureGroup& group = tree_->groups[feature.child_groups.front()];
    if (group.kind == GroupKind::mandatory || group.min_count != 1) return "and";
    if (group.max_count == 1 && group.kind != GroupKind::or_group) return "alt";
    return group.max_count >= group.children.size() ? "or" : "and";
  }

  void append_feature(pugi::xml_node parent, FeatureId id, bool is_mandatory) {
    const Feature& feature = tree_->features[id];
    const std::string_view element = select_element(feature);
    const pugi::xml_node node = parent.append_child(element.data());
    if (feature.is_abstract) set_xml_attribute(node, "abstract", "true");
    if (is_mandatory) set_xml_attribute(node, "mandatory", "true");
    set_xml_attribute(node, "name", feature.name);
    for (const FeatureAttribute& attribute : feature.attributes) append_annotation(node, attribute);
    bool has_replaced_group = false;
    for (const std::size_t index : feature.child_groups) {
      const FeatureGroup& group = tree_->groups[index];
      const bool are_mandatory = element == "and" && group.min_count == group.children.size();
      if (element == "and" && !are_mandatory && append_group_rules(group))
        has_replaced_group = true;
      for (const FeatureId child : group.children) append_feature(node, child, are_mandatory);
    }
    if (has_replaced_group) features_with_replaced_groups_.push_back(feature.name);
  }

  void append_annotation(pugi::xml_node feature, const FeatureAttribute& attribute) {
    std::string_view value = attribute.value;
    if (value.empty()) value = "true";
    const char* type = "string";
    if (value == "true" || value == "false") {
      type = "boolean";
    } else if (is_uvl_number(value)) {
      type = value.contains('.') ? "double" : "long";
    }
    if (attribute.key == kHiddenKey && value == "true") {
      if (feature.attribute("hidden").empty()) set_xml_attribute(feature, "hidden", value);
      return;
    }
    if (value.starts_with('\'')) value = value.substr(1, value.size() - 2);
    if (attribute.key == kDescriptionKey) {
      set_xml_text(feature.append_child("description"), value);
      return;
    }
    if (!root_.set_name("extendedFeatureModel")) throw std::bad_alloc();
    const pugi::xml_node node = feature.append_child("attribute");
    set_xml_attribute(node, "name", attribute.key);
    set_xml_attribute(node, "type", type);
    set_xml_attribute(node, "value", value);
  }

  /// Appends a rule for each bound of `group` that restricts it, and returns whether there is one.
  bool append_group_rules(const FeatureGroup& group) {
    std::vector<Formula> children;
    children.reserve(group.children.size());
    for (const FeatureId child : group.children) {
      children.push_back(Formula::make_atom(static_cast<Attribute>(child)));
    }
    const auto make_threshold = [&](std::size_t min_count) {
      if (auto formula = make_threshold_formula(children, min_count)) return *std::move(formula);
      throw FileError(
          DiagnosticCode::not_representable,
          {tree_->features[group.children.front()].file, group.line},
          fmt::format("FeatureIDE's XML cannot represent the group {}, and an equivalent "
                      "constraint has more than {} literals",
                      format_group_kind(group), kMaxCountingLiterals),
          {"convert the model to UVL, rules or DIMACS"});
    };
    const Formula parent = Formula::make_atom(static_cast<Attribute>(group.parent));
    if (group.min_count > children.size()) {
      append_rule(make_negation(parent));
    } else if (group.min_count > 0) {
      append_rule(make_implication(parent, make_threshold(group.min_count)));
    }
    const bool has_upper_bound = group.max_count < children.size();
    if (has_upper_bound) append_rule(make_negation(make_threshold(group.max_count + 1)));
    return group.min_count > 0 || has_upper_bound;
  }

  void append_rule(const Formula& formula) {
    append_formula(constraints_.append_child("rule"), formula);
  }

  void append_formula(pugi::xml_node parent, const Formula& formula) const {
    const pugi::xml_node node =
        parent.append_child(kFormulaElements.at(std::to_underlying(formula.kind)).data());
    if (formula.kind == Formula::Kind::attribute)
      set_xml_text(node, tree_->features[formula.attribute].name);
    for (const Formula& operand : formula.operands) append_formula(node, operand);
  }

  const FeatureTree* tree_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  pugi::xml_node constraints_;
  std::vector<std::string> features_with_replaced_groups_;
  std::vector<Diagnostic> notes_;
};

}  // namespace

std::vector<Diagnostic> write_feature_ide(std::ostream& out, const FeatureModel& model) {
  return FeatureIdeWriter(model).write_document(out);
}

}  // namespace entail
