#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/feature_models/feature_tree_builder.hpp"
#include "formats/feature_models/line_index.hpp"
#include "formats/uvl/formula_builder.hpp"
#include "formats/uvl/uvl_document.hpp"

namespace entail {

/// The state of the UVL parser: it tracks the indentation and builds a `UvlDocument`. The grammar
/// calls each action with the text that it matched. Invalid input throws `FileError`.
class UvlBuilder {
 public:
  enum class LineKind : std::uint8_t {
    section,
    language_level,
    import,
    feature,
    group,
    constraint
  };

  /// `text` must outlive the builder.
  explicit UvlBuilder(const Text& text) : text_(&text), lines_(text.content) {}

  /// Determines the kind of the line from its `indentation`.
  void begin_line(std::string_view indentation);
  void end_line(std::string_view terminator);
  void record_comment(std::string_view comment);

  void begin_section(std::string_view keyword);
  void set_namespace(std::string_view reference) { document_.model.namespace_name = reference; }
  void check_language_level(std::string_view level) const;
  void add_import(std::string_view reference);
  void set_import_alias(std::string_view reference);

  void add_feature(std::string_view reference);
  void add_group(std::string_view keyword);
  void add_attribute(std::string_view key);
  void set_attribute_value(std::string_view value);
  void open_bracket(std::string_view bracket);
  void close_bracket(std::string_view /*bracket*/) { --bracket_depth_; }
  void record_separator(std::string_view separator);

  void begin_formula(std::string_view position);
  void add_reference(std::string_view reference);
  /// `token` is an operator or a parenthesis.
  void add_operator(std::string_view token);
  void add_constraint(std::string_view formula);
  /// Makes `item`, which contains the last constraint, the text that pruning removes.
  void record_list_item(std::string_view item);

  [[nodiscard]] LineKind get_line_kind() const { return line_kind_; }
  [[nodiscard]] bool is_namespace_line() const {
    return levels_.back().child_kind == LineKind::section;
  }
  [[nodiscard]] bool has_open_parenthesis() const { return formula_.has_open_parenthesis(); }
  /// Line breaks are whitespace inside brackets.
  [[nodiscard]] bool has_open_bracket() const {
    return bracket_depth_ > 0 || has_open_parenthesis();
  }

  [[noreturn]] void throw_syntax_error(std::string_view position, std::string_view expected) const;
  [[noreturn]] void throw_unsupported(std::string_view construct, std::string_view level) const;

  UvlDocument build_document() &&;

 private:
  /// A line that encloses the current one.
  struct Level {
    std::size_t width;
    LineKind child_kind;  ///< `section` if it cannot have children.
    std::size_t index;    ///< Of its feature or group.
  };

  [[nodiscard]] std::size_t get_offset(std::string_view position) const;
  [[nodiscard]] SourceLocation get_location(std::string_view position) const;
  /// Returns the span from the start of the current line to the end of `terminator`.
  [[nodiscard]] RuleFile::Span get_line_span(std::string_view terminator) const;

  const Text* text_;
  LineIndex lines_;
  UvlDocument document_;
  FeatureTreeBuilder tree_;
  FormulaBuilder formula_;
  std::vector<Level> levels_;
  std::string_view indentation_;
  LineKind line_kind_ = LineKind::section;
  std::string_view section_keyword_;
  std::string_view last_separator_;
  std::size_t bracket_depth_ = 0;
};

}  // namespace entail
