#include "formats/uvl/uvl_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <unicode/unistr.h>

#include "support/graphic.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// In the order of `GroupKind`.
constexpr auto kGroupKeywords =
    std::to_array<std::string_view>({"mandatory", "optional", "or", "alternative"});

std::string remove_quotes(std::string_view reference) {
  std::string name(reference);
  std::erase(name, '"');
  return name;
}

/// A tab advances to the next multiple of 8, as in UVL's grammar.
std::size_t get_indentation_width(std::string_view indentation) {
  constexpr std::size_t kTabWidth = 8;
  std::size_t width = 0;
  for (const char byte : indentation) width += byte == '\t' ? kTabWidth - (width % kTabWidth) : 1;
  return width;
}

/// Parses `*` or a number. No group can reach a bound that is too large to represent.
std::size_t parse_group_bound(std::string_view bound) {
  return std::min<std::size_t>(parse_count(bound).value_or(Cardinality::kUnbounded),
                               Cardinality::kUnbounded);
}

std::string describe_input(std::string_view remainder) {
  const std::string_view line = get_first_line(remainder);
  if (line.empty()) return remainder.empty() ? "the end of the file" : "the end of the line";
  if (is_graphic(line.front())) return fmt::format("'{}'", truncate_text(line));
  const UChar32 character = icu::UnicodeString::fromUTF8(line.substr(0, U8_MAX_LENGTH)).char32At(0);
  return fmt::format("the character U+{:04X}", character);
}

}  // namespace

std::size_t UvlBuilder::get_offset(std::string_view position) const {
  return static_cast<std::size_t>(position.data() - text_->content.data());
}

SourceLocation UvlBuilder::get_location(std::string_view position) const {
  return {text_->name, lines_.find_line(get_offset(position))};
}

RuleFile::Span UvlBuilder::get_line_span(std::string_view terminator) const {
  const std::size_t begin = get_offset(indentation_);
  const std::size_t end = get_offset(terminator) + terminator.size();
  return {begin, begin, end, end, end};
}

void UvlBuilder::throw_syntax_error(std::string_view position, std::string_view expected) const {
  std::string_view remainder = std::string_view(text_->content).substr(get_offset(position));
  remainder.remove_prefix(std::min(remainder.size(), remainder.find_first_not_of(" \t")));
  throw FileError(DiagnosticCode::syntax_error, get_location(position),
                  fmt::format("expected {}, found {}", expected, describe_input(remainder)));
}

void UvlBuilder::throw_unsupported(std::string_view construct, std::string_view level) const {
  throw FileError(DiagnosticCode::unsupported_construct, get_location(construct),
                  fmt::format("\"{}\" needs the UVL language level {}, but entail reads only the "
                              "Boolean level",
                              truncate_text(get_first_line(construct)), level));
}

void UvlBuilder::begin_line(std::string_view indentation) {
  indentation_ = indentation;
  const std::size_t width = get_indentation_width(indentation);
  std::size_t sibling_width = width;
  for (; !levels_.empty() && levels_.back().width >= width; levels_.pop_back()) {
    sibling_width = levels_.back().width;
  }
  line_kind_ = levels_.empty() ? LineKind::section : levels_.back().child_kind;
  if (sibling_width != width || (line_kind_ == LineKind::section && !levels_.empty())) {
    throw FileError(DiagnosticCode::syntax_error, get_location(indentation),
                    "the indentation matches no enclosing level",
                    {"indent with either tabs or spaces, and align lines of the same level"});
  }
  // The lines of the other kinds have no children, so their exact indentation is irrelevant.
  using enum LineKind;
  if (line_kind_ == section || line_kind_ == feature || line_kind_ == group) {
    levels_.push_back({width, line_kind_ == feature ? group : feature, 0});
  }
}

void UvlBuilder::end_line(std::string_view terminator) {
  FeatureModel& model = document_.model;
  if (line_kind_ == LineKind::constraint) {
    model.constraints.back().span = get_line_span(terminator);
  } else if (section_keyword_ == "constraints") {
    model.constraints_header = get_line_span(terminator);
  }
}

void UvlBuilder::record_comment(std::string_view /*comment*/) {
  document_.model.omitted_content.emplace("comments");
}

void UvlBuilder::begin_section(std::string_view keyword) {
  using enum LineKind;
  static constexpr auto kKeywords = std::to_array<std::string_view>(
      {"", "namespace", "include", "imports", "features", "constraints"});
  static constexpr std::array kChildKinds = {section, section, language_level,
                                             import,  feature, constraint};
  const auto* const entry = std::ranges::find(kKeywords, keyword);
  if (entry == kKeywords.end()) {
    throw_syntax_error(keyword,
                       "an indented line, or a section such as 'features' or 'constraints'");
  }
  if (entry <= std::ranges::find(kKeywords, section_keyword_)) {
    throw FileError(DiagnosticCode::syntax_error, get_location(keyword),
                    fmt::format("'{}' cannot follow '{}'", keyword, section_keyword_),
                    {"the sections are namespace, include, imports, features and constraints, at "
                     "most once each and in this order"});
  }
  section_keyword_ = keyword;
  levels_.back().child_kind = kChildKinds.at(static_cast<std::size_t>(entry - kKeywords.begin()));
}

void UvlBuilder::check_language_level(std::string_view level) const {
  static constexpr auto kMajorLevels =
      std::to_array<std::string_view>({"Boolean", "Arithmetic", "Type"});
  static constexpr auto kMinorLevels =
      std::to_array<std::string_view>({"*", "group-cardinality", "feature-cardinality",
                                       "aggregate-function", "string-constraints"});
  const std::vector<std::string_view> parts = split_fields(level, ".");
  if (parts.size() > 2 || !std::ranges::contains(kMajorLevels, parts.front()) ||
      (parts.size() == 2 && !std::ranges::contains(kMinorLevels, parts.back()))) {
    throw_syntax_error(level, "a language level such as Boolean.group-cardinality");
  }
}

void UvlBuilder::add_import(std::string_view reference) {
  if (reference.contains('/')) throw_syntax_error(reference, "a path that is separated by '.'");
  const std::string path = remove_quotes(reference);
  document_.imports.push_back({path, path, get_location(reference).line});
}

void UvlBuilder::set_import_alias(std::string_view reference) {
  document_.imports.back().alias = remove_quotes(reference);
}

void UvlBuilder::add_feature(std::string_view reference) {
  if (std::ranges::contains(kGroupKeywords, reference)) {
    throw FileError(DiagnosticCode::syntax_error, get_location(reference),
                    fmt::format("expected a feature, found the group keyword '{}'", reference),
                    {"indent a group further than its parent feature"});
  }
  SourceLocation location = get_location(reference);
  Feature feature{.name = remove_quotes(reference), .file = location.file, .line = location.line};
  if (levels_.size() > 2) {
    feature.group = levels_[levels_.size() - 2].index;
  } else if (!tree_.get_tree().features.empty()) {
    throw FileError(DiagnosticCode::syntax_error, std::move(location),
                    fmt::format("\"{}\" is a second root feature", truncate_text(feature.name)),
                    {"indent it under a group of the root"});
  }
  levels_.back().index = tree_.add_feature(feature, feature.name);
}

void UvlBuilder::add_group(std::string_view keyword) {
  const auto* const entry = std::ranges::find(kGroupKeywords, keyword);
  FeatureGroup group{.kind = static_cast<GroupKind>(entry - kGroupKeywords.begin()),
                     .parent = levels_[levels_.size() - 2].index,
                     .line = get_location(keyword).line};
  if (group.kind == GroupKind::cardinality) {
    const auto bounds = split_fields(keyword.substr(1, keyword.size() - 2), "..");
    group.min_count = parse_group_bound(bounds.front());
    group.max_count = parse_group_bound(bounds.back());
    if (group.min_count > group.max_count) {
      throw FileError(
          DiagnosticCode::empty_range, get_location(keyword),
          fmt::format("the lower bound of {} exceeds its upper bound", truncate_text(keyword)));
    }
  }
  levels_.back().index = tree_.add_group(group);
}

void UvlBuilder::add_attribute(std::string_view key) {
  tree_.get_feature(levels_.back().index).attributes.push_back({remove_quotes(key)});
}

void UvlBuilder::set_attribute_value(std::string_view value) {
  tree_.get_feature(levels_.back().index).attributes.back().value = value;
}

void UvlBuilder::open_bracket(std::string_view bracket) {
  check_limit(text_->name, get_location(bracket).line, ++bracket_depth_, kMaxUvlAttributeDepth,
              "levels of nesting in an attribute");
}

void UvlBuilder::record_separator(std::string_view separator) {
  last_separator_ = separator;
  std::vector<CrossTreeConstraint>& constraints = document_.model.constraints;
  if (!constraints.empty() && constraints.back().span.end == get_offset(separator)) {
    constraints.back().span.line_end += separator.size();
  }
}

void UvlBuilder::record_list_item(std::string_view item) {
  const bool follows_separator = last_separator_.data() + last_separator_.size() == item.data();
  const std::size_t end = get_offset(item) + item.size();
  document_.model.constraints.back().span = {get_offset(follows_separator ? last_separator_ : item),
                                             get_offset(item), end, end, end};
}

void UvlBuilder::begin_formula(std::string_view position) {
  formula_ = FormulaBuilder(get_location(position));
}

void UvlBuilder::add_reference(std::string_view reference) {
  formula_.add_atom(document_.references.add_name(remove_quotes(reference)));
}

void UvlBuilder::add_operator(std::string_view token) {
  // In the order of `Formula::Kind`.
  static constexpr auto kTokens = std::to_array<std::string_view>({"", "!", "&", "|", "=>", "<=>"});
  if (token == "(") {
    formula_.open_parenthesis();
  } else if (token == ")") {
    formula_.close_parenthesis();
  } else {
    formula_.add_operator(
        static_cast<Formula::Kind>(std::ranges::find(kTokens, token) - kTokens.begin()));
  }
}

void UvlBuilder::add_constraint(std::string_view formula) {
  SourceLocation source = get_location(formula);
  source.text = formula;
  document_.model.constraints.push_back({formula_.build_formula(), std::move(source)});
}

UvlDocument UvlBuilder::build_document() && {
  const FeatureTree& tree = document_.model.tree = std::move(tree_).build_tree();
  if (tree.features.empty()) {
    throw FileError(DiagnosticCode::empty_input,
                    {text_->name, lines_.find_line(text_->content.size())},
                    "the feature model has no features",
                    {"write 'features', and the root feature indented on the next line"});
  }
  for (const FeatureGroup& group : tree.groups) {
    if (!group.children.empty()) continue;
    throw FileError(DiagnosticCode::syntax_error, {text_->name, group.line},
                    fmt::format("the group '{}' has no features", format_group_kind(group)));
  }
  return std::move(document_);
}

}  // namespace entail
