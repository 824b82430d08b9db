// The tokens of the rule language. `format_name` is here so that quoting agrees with lexing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "entail/encoders/statement.hpp"
#include "entail/support/errors.hpp"
#include "language/keywords.hpp"

namespace entail {

/// Returns `name`, quoted only if it would otherwise be lexed differently.
std::string format_name(std::string_view name, bool in_formula = false);

enum class Token : std::uint8_t {
  name,
  bound,  ///< `at most 2:` and the like, at the start of a line or after an arrow.
  true_literal,
  false_literal,
  comma,
  bar,
  ampersand,
  bang,
  open_brace,
  close_brace,
  open_parenthesis,
  close_parenthesis,
  colon,
  arrow,
  double_arrow,
  end,
};

/// Tokenizes one line on demand.
class Lexer {
 public:
  /// `line` and `file` must outlive the lexer. In an unversioned result, `at most 2: a` is a name.
  Lexer(std::string_view line, std::string_view file, std::size_t line_number,
        bool is_unversioned = false);

  [[nodiscard]] std::string_view get_file() const { return file_; }
  [[nodiscard]] std::size_t get_line_number() const { return line_number_; }

  /// Returns the leading keyword of the line. The first token follows it.
  [[nodiscard]] std::optional<Keyword> get_keyword() const { return keyword_; }

  [[nodiscard]] Token get_token() const { return token_; }
  /// Formats the current token for an error message.
  [[nodiscard]] std::string describe_token() const;
  /// Returns the current name, unquoted. The view is valid until `advance_token`.
  [[nodiscard]] std::string_view get_name() const { return name_; }
  /// Returns whether the whole of the current name is in quotes, which makes it opaque.
  [[nodiscard]] bool is_name_quoted() const { return name_.size() != lexeme_.size(); }
  /// Returns the value of the current `Token::bound`.
  [[nodiscard]] Cardinality::Bound get_bound() const { return bound_; }
  /// Returns the text after the current token. At `Token::end`, this is the comment or empty.
  [[nodiscard]] std::string_view get_remainder() const { return remainder_; }

  void advance_token();
  /// Advances and returns true if the current token is `token`.
  bool accept_token(Token token);

  [[noreturn]] void throw_syntax_error(std::string message, std::string hint = {}) const;

 private:
  bool scan_bound();
  void scan_quoted_name();
  void scan_unquoted_name();
  void emit_token(Token token, std::size_t length);

  std::string_view remainder_;
  std::string_view file_;
  std::size_t line_number_;
  std::optional<Keyword> keyword_;
  bool is_unversioned_;
  Token token_ = Token::end;
  Cardinality::Bound bound_;
  std::string_view lexeme_;
  std::string_view name_;
  std::string unescaped_;
};

}  // namespace entail
