// Conversion between single statements and the rule language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "entail/encoders/statement.hpp"
#include "entail/model/knowledge_base.hpp"

namespace entail {

/// Parses `text` as one statement. Throws `FileError`, without a location, for a syntax error or a
/// name that is not in `names`.
Statement parse_statement(std::string_view text, const Vocabulary& names);

/// Parses `text` as one statement, and returns it as unresolved knowledge, for
/// `KnowledgeBase::import_statements` or `append_knowledge`. Throws `FileError` for a syntax error.
KnowledgeBase parse_question(std::string_view text);

/// Parses `text` as comma-separated names, without a comment. Throws `FileError`, without a
/// location, for a syntax error.
std::vector<std::string> parse_names(std::string_view text);

/// Formats `names` as `parse_names` reads them.
std::string format_names(const std::vector<std::string>& names);

/// Returns the `variable` line for `variable`, without a terminator.
std::string format_variable(const VariableDomain& variable);

/// Formats statements in the rule language, quoting names only where necessary.
class StatementWriter {
 public:
  /// `names` must outlive the writer.
  explicit StatementWriter(const Vocabulary& names);
  /// Also quotes the opaque names of `knowledge` that have the form of a condition, for text that
  /// has no `attributes:` line. `knowledge` must outlive the writer.
  static StatementWriter create_for_undeclared(const KnowledgeBase& knowledge);

  [[nodiscard]] std::string format_statement(const Statement& statement) const;
  void append_clause(std::string& out, const ClauseView& clause) const;

  void append_attributes(std::string& out, const Attributes& attributes) const;

  /// Returns the `attributes:` line, without a terminator.
  [[nodiscard]] std::string format_declaration() const;

 private:
  void append_cardinality(std::string& out, const Cardinality& cardinality) const;
  void append_constraint(std::string& out, const ConstraintContext& constraint) const;
  void append_formula(std::string& out, const Formula& formula, Formula::Kind max_kind) const;

  const Vocabulary* names_;
  std::vector<std::string> formatted_names_;
  std::vector<bool> is_quoted_;  ///< Empty unless `create_for_undeclared` made the writer.
};

}  // namespace entail
