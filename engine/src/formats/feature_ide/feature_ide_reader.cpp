#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <unicode/ustring.h>

#include "formats/feature_ide/feature_ide_elements.hpp"
#include "formats/feature_models/constraint_formulas.hpp"
#include "formats/feature_models/feature_tree_builder.hpp"
#include "formats/feature_models/line_index.hpp"
#include "formats/feature_models/model_statements.hpp"
#include "formats/feature_models/readers.hpp"
#include "formats/xml_document.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

bool is_any_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::contains(names, name);
}

bool is_root_name(std::string_view name) {
  return name == "featureModel" || name == "extendedFeatureModel";
}

/// Returns the offset of the first start or end tag at or after `offset`, or the size of `content`.
std::size_t find_tag(std::string_view content, std::size_t offset) {
  static constexpr auto kDelimiters = std::to_array<std::array<std::string_view, 2>>(
      {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}});
  while ((offset = content.find('<', offset)) != std::string_view::npos) {
    const auto* const markup = std::ranges::find_if(
        kDelimiters, [&](const auto& pair) { return content.substr(offset).starts_with(pair[0]); });
    if (markup == kDelimiters.end()) return offset;
    offset = content.find(markup->back(), offset + markup->front().size());
  }
  return content.size();
}

/// Returns the offset after the well-formed element at `begin`, which pugixml does not record.
std::size_t find_element_end(std::string_view content, std::size_t begin) {
  std::size_t end = begin;
  std::size_t depth = 0;
  do {
    const std::size_t tag = find_tag(content, end);
    // An attribute value may contain '>'.
    for (end = tag; content.at(end) != '>'; ++end) {
      if (content[end] == '"' || content[end] == '\'') end = content.find(content[end], end + 1);
    }
    if (content[tag + 1] == '/') {
      --depth;
    } else if (content[end - 1] != '/') {
      ++depth;
    }
  } while (depth > 0);
  return end + 1;
}

/// Returns the span of the element at `begin`, with its lines if nothing else is on them.
RuleFile::Span find_element_span(std::string_view content, std::size_t begin) {
  std::size_t end = find_element_end(content, begin);
  const std::size_t before = content.find_last_not_of(" \t", begin - 1);
  std::string_view after =
      content.substr(std::min(content.find_first_not_of(" \t", end), content.size()));
  const auto is_terminator = [](char byte) { return byte == '\n' || byte == '\r'; };
  if (is_terminator(content[before]) && !after.empty() && is_terminator(after.front())) {
    consume_line(after);
    begin = before + 1;
    end = content.size() - after.size();
  }
  return {begin, begin, end, end, end};
}

class FeatureIdeReader {
 public:
  explicit FeatureIdeReader(const Text& text) : text_(&text), lines_(text.content) {}

  FeatureModel read_model() && {
    const pugi::xml_document document = load_xml(*text_);
    const pugi::xml_node root = find_root(document);
    for (const pugi::xml_node node : root.children()) {
      if (!is_any_of(node.name(), {"struct", "constraints"})) skip_annotation(node);
    }
    for (const pugi::xml_node section : root.children("struct")) {
      for (const pugi::xml_node node : section.children()) read_feature(node, std::nullopt);
    }
    if (tree_.get_tree().features.empty()) {
      throw_error(DiagnosticCode::empty_input, root, "the feature model has no features");
    }
    std::ranges::transform(tree_.get_identifiers().get_names(), std::back_inserter(quoted_names_),
                           quote_uvl_name);
    for (const pugi::xml_node section : root.children("constraints")) {
      for (const pugi::xml_node node : section.children()) read_rule(node);
    }
    model_.tree = std::move(tree_).build_tree();
    return std::move(model_);
  }

 private:
  [[nodiscard]] SourceLocation get_location(pugi::xml_node node) const {
    return {text_->name, lines_.find_line(static_cast<std::size_t>(node.offset_debug()))};
  }

  [[noreturn]] void throw_error(DiagnosticCode code, pugi::xml_node node,
                                std::string message) const {
    throw FileError(code, get_location(node), std::move(message));
  }

  [[noreturn]] void throw_unexpected(pugi::xml_node node) const {
    const bool is_element = node.type() == pugi::node_element;
    throw_error(
        DiagnosticCode::unsupported_construct, node,
        fmt::format("unexpected {} in <{}>",
                    is_element ? fmt::format("element <{}>", truncate_text(node.name())) : "text",
                    node.parent().name()));
  }

  pugi::xml_node find_root(const pugi::xml_document& document) {
    const pugi::xml_node root = document.document_element();
    if (!is_root_name(root.name())) {
      throw_error(DiagnosticCode::wrong_content, root,
                  fmt::format("expected FeatureIDE's <featureModel>, found <{}>",
                              truncate_text(root.name())));
    }
    if (!root.next_sibling().empty()) {
      throw_error(DiagnosticCode::syntax_error, root.next_sibling(),
                  "invalid XML: a second root element");
    }
    if (text_->content.contains("<!--")) model_.omitted_content.emplace("comments");
    return root;
  }

  /// Accepts the elements that cannot affect the configurations, and throws for any other `node`.
  void skip_annotation(pugi::xml_node node) {
    const std::string_view name = node.name();
    const bool is_empty = node.first_child().empty() && node.first_attribute().empty();
    if (name == "imports" && is_empty) return;
    if (!is_any_of(name, {"properties", "property", "graphics", "calculations", "comments",
                          "featureOrder", "description", "tags"})) {
      throw_unexpected(node);
    }
    if (!is_empty) {
      model_.omitted_content.insert(
          fmt::format("<{}>{}", name, name == "description" ? " of a rule" : ""));
    }
  }

  /// Returns `value`, a text of `node`. A character reference can make it invalid UTF-8.
  std::string read_value(pugi::xml_node node, const char* value) const {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, value, -1, &status);
    if (status == U_INVALID_CHAR_FOUND) {
      throw_error(DiagnosticCode::invalid_encoding, node, "invalid character reference");
    }
    return value;
  }

  [[nodiscard]] std::string read_content(pugi::xml_node node) const {
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) throw_unexpected(child);
    }
    return read_value(node, get_xml_text(node).c_str());
  }

  bool read_flag(pugi::xml_node node, const char* name) const {
    const std::string value = read_value(node, node.attribute(name).as_string("false"));
    if (is_any_of(value, {"true", "false"})) return value == "true";
    throw_error(
        DiagnosticCode::invalid_value, node,
        fmt::format(R"({} is "{}", expected "true" or "false")", name, truncate_text(value)));
  }

  FeatureId add_feature(pugi::xml_node node, std::optional<std::size_t> group) {
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (is_any_of(attribute.name(), {"name", "mandatory", "abstract", "hidden", "coordinates"}))
        continue;
      throw_error(DiagnosticCode::unsupported_construct, node,
                  fmt::format("unexpected attribute \"{}\" of <{}>",
                              truncate_text(attribute.name()), node.name()));
    }
    if (!node.attribute("coordinates").empty()) model_.omitted_content.emplace("coordinates");
    const std::string name = read_value(node, node.attribute("name").value());
    Feature feature{
        name, group, {}, text_->name, get_location(node).line, read_flag(node, "abstract")};
    if (read_flag(node, "hidden")) feature.attributes.push_back({std::string(kHiddenKey), "true"});
    return tree_.add_feature(std::move(feature), name);
  }

  static bool is_feature(pugi::xml_node node) {
    return is_any_of(node.name(), {"feature", "and", "or", "alt"});
  }

  void read_feature(pugi::xml_node node, std::optional<std::size_t> parent_group) {
    if (!is_feature(node)) throw_unexpected(node);
    if (!parent_group && !tree_.get_tree().features.empty()) {
      throw_error(DiagnosticCode::invalid_input, node, "a second root feature");
    }
    const FeatureId id = add_feature(node, parent_group);
    std::optional<std::size_t> group;
    for (const pugi::xml_node child : node.children()) {
      if (!is_feature(child)) {
        read_annotation(child, tree_.get_feature(id));
        continue;
      }
      const GroupKind kind = read_group_kind(child);
      if (!group || tree_.get_tree().groups[*group].kind != kind) {
        group = tree_.add_group({.kind = kind, .parent = id, .line = tree_.get_feature(id).line});
      }
      read_feature(child, group);
    }
  }

  /// FeatureIDE writes `mandatory` for the members of any group, but it applies only in `<and>`.
  [[nodiscard]] GroupKind read_group_kind(pugi::xml_node feature) const {
    const std::string_view parent = feature.parent().name();
    if (parent == "or") return GroupKind::or_group;
    if (parent == "alt") return GroupKind::alternative;
    return read_flag(feature, "mandatory") ? GroupKind::mandatory : GroupKind::optional;
  }

  void read_annotation(pugi::xml_node node, Feature& feature) {
    const std::string_view name = node.name();
    if (name == "description") {
      const std::string content = read_content(node);
      if (trim_whitespace(content).empty()) return;
      feature.attributes.push_back(
          {std::string(kDescriptionKey), fmt::format("'{}'", trim_whitespace(content))});
    } else if (name == "attribute") {
      read_attribute(node, feature);
    } else {
      skip_annotation(node);
    }
  }

  void read_attribute(pugi::xml_node node, Feature& feature) {
    std::string key = read_value(node, node.attribute("name").value());
    const std::string value = read_value(node, node.attribute("value").value());
    if (key.empty()) throw_error(DiagnosticCode::invalid_value, node, "<attribute> has no name");
    if (value.empty() || *node.attribute("unit").value() != '\0') {
      model_.omitted_content.emplace(value.empty() ? "attributes without a value" : "units");
    }
    if (value.empty()) return;
    const std::string_view type = node.attribute("type").value();
    const bool is_literal = type == "boolean" ? is_any_of(value, {"true", "false"})
                                              : type != "string" && is_uvl_number(value);
    feature.attributes.push_back({std::move(key), is_literal ? value : fmt::format("'{}'", value)});
  }

  void read_rule(pugi::xml_node rule) {
    if (std::string_view(rule.name()) != "rule") throw_unexpected(rule);
    std::vector<Formula> formulas;
    for (const pugi::xml_node node : rule.children()) {
      if (std::ranges::contains(kFormulaElements, node.name()) ||
          is_any_of(node.name(), {"atmost1"})) {
        formulas.push_back(read_formula(node));
      } else {
        skip_annotation(node);
      }
    }
    if (formulas.size() != 1) {
      throw_error(
          DiagnosticCode::invalid_input, rule,
          fmt::format("<rule> has {}, expected 1", format_count(formulas.size(), "formula")));
    }
    SourceLocation source = get_location(rule);
    source.text = format_uvl_formula(formulas.front(), quoted_names_);
    // The offset of an element is that of its name.
    model_.constraints.push_back(
        {std::move(formulas.front()), std::move(source),
         find_element_span(text_->content, static_cast<std::size_t>(rule.offset_debug()) - 1)});
  }

  [[nodiscard]] Formula read_formula(pugi::xml_node node) const {
    using Kind = Formula::Kind;
    const std::string_view name = node.name();
    if (name == "var") return read_variable(node);
    const auto* const entry = std::ranges::find(kFormulaElements, name);
    if (entry == kFormulaElements.end() && name != "atmost1") throw_unexpected(node);
    std::vector<Formula> operands;
    for (const pugi::xml_node child : node.children()) operands.push_back(read_formula(child));
    if (name == "atmost1") return make_at_most_one(node, operands);
    const auto kind = static_cast<Kind>(entry - kFormulaElements.begin());
    const bool is_junction = kind == Kind::conjunction || kind == Kind::disjunction;
    const std::size_t expected_count = kind >= Kind::implication ? 2 : 1;
    if (is_junction ? operands.empty() : operands.size() != expected_count) {
      throw_error(
          DiagnosticCode::invalid_input, node,
          fmt::format("<{}> has {}, expected {}{}", name, format_count(operands.size(), "operand"),
                      is_junction ? "at least " : "", expected_count));
    }
    if (is_junction && operands.size() == 1) return std::move(operands.front());
    return {kind, std::move(operands)};
  }

  [[nodiscard]] Formula read_variable(pugi::xml_node node) const {
    const std::string name = read_content(node);
    const Vocabulary& names = tree_.get_identifiers();
    std::optional<Attribute> feature = names.find_attribute(name);
    if (!feature) feature = names.find_attribute(trim_whitespace(name));
    if (feature) return Formula::make_atom(*feature);
    throw_error(DiagnosticCode::unknown_name, node,
                names.format_unknown_name(trim_whitespace(name), "feature"));
  }

  [[nodiscard]] Formula make_at_most_one(pugi::xml_node node,
                                         const std::vector<Formula>& operands) const {
    const auto is_literal = [](const Formula& formula) {
      const bool is_negation = formula.kind == Formula::Kind::negation;
      return (is_negation ? formula.operands.front() : formula).kind == Formula::Kind::attribute;
    };
    if (operands.empty() || !std::ranges::all_of(operands, is_literal)) {
      throw_error(DiagnosticCode::unsupported_construct, node,
                  "the operands of <atmost1> must be one or more features or negated features");
    }
    if (operands.size() == 1) return make_implication(operands.front(), operands.front());
    std::optional<Formula> at_least_two = make_threshold_formula(operands, 2);
    if (!at_least_two) {
      throw_error(DiagnosticCode::limit_exceeded, node,
                  fmt::format("limit exceeded: <atmost1> expands to more than {} literals",
                              kMaxCountingLiterals));
    }
    return make_negation(*std::move(at_least_two));
  }

  const Text* text_;
  LineIndex lines_;
  FeatureTreeBuilder tree_;
  std::vector<std::string> quoted_names_;
  FeatureModel model_ = {.format = FileFormat::feature_ide};
};

}  // namespace

bool has_feature_ide_header(std::string_view content) {
  return is_root_name(get_xml_root_name(content));
}

RuleFile parse_feature_ide(Text text) {
  FeatureModel model = FeatureIdeReader(text).read_model();
  return to_rule_file(std::move(model), std::move(text));
}

}  // namespace entail
