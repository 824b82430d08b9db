#pragma once

#include "entail/encoders/statement.hpp"
#include "entail/model/knowledge_base.hpp"
#include "language/lexer.hpp"

namespace entail {

/// A recursive-descent parser for one line. Invalid input throws `FileError`.
class Parser {
 public:
  /// A name that is not in `names` is an error.
  Parser(Lexer& lexer, const Vocabulary& names) : lexer_(&lexer), names_(&names) {}
  /// New names are added to `names`.
  Parser(Lexer& lexer, Vocabulary* names)
      : lexer_(&lexer), names_(names), extensible_names_(names) {}
  /// Also records in `conditions` the new unquoted names that may be conditions. If `is_declared`
  /// is set, any other new name is an error.
  Parser(Lexer& lexer, Vocabulary* names, ConditionSources* conditions, bool is_declared)
      : lexer_(&lexer),
        names_(names),
        extensible_names_(names),
        conditions_(conditions),
        is_declared_(is_declared) {}

  Statement parse_statement_line();

  /// Parses the names of an `attributes:` line.
  void parse_declaration();

 private:
  Statement parse_clause();
  Cardinality parse_cardinality(Attributes premise);
  Attributes parse_conjunction();
  Attributes parse_list(Token terminator);
  Attributes parse_braced_list();
  ConstraintContext parse_constraint();
  Attribute parse_attribute();
  Attribute add_attribute();
  [[noreturn]] void throw_unknown_attribute() const;

  Formula parse_equivalence(std::size_t depth);
  Formula parse_implication(std::size_t depth);
  Formula parse_junction(Token operator_token, std::size_t depth);
  Formula parse_operand(std::size_t depth);

  void expect_token(Token token, std::string_view expected);
  [[noreturn]] void throw_unexpected_token(std::string_view expected) const;

  Lexer* lexer_;
  const Vocabulary* names_;
  Vocabulary* extensible_names_ = nullptr;
  ConditionSources* conditions_ = nullptr;
  bool is_declared_ = false;
};

}  // namespace entail
