#include "language/lexer.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "model/condition_syntax.hpp"
#include "support/graphic.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

constexpr std::optional<Token> get_punctuation_token(char letter, bool in_formula) {
  switch (letter) {
    case ',':
      return Token::comma;
    case '|':
      return Token::bar;
    case '&':
      return Token::ampersand;
    case '!':
      return Token::bang;
    case '{':
      return Token::open_brace;
    case '}':
      return Token::close_brace;
    case '(':
      return in_formula ? std::optional(Token::open_parenthesis) : std::nullopt;
    case ')':
      return in_formula ? std::optional(Token::close_parenthesis) : std::nullopt;
    default:
      return std::nullopt;
  }
}

/// For each byte value, whether it can terminate an unquoted name.
constexpr auto kNameDelimiterCandidates = [] {
  std::array<bool, std::numeric_limits<unsigned char>::max() + 1> table = {};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    const auto letter = static_cast<char>(byte);
    table.at(byte) =
        letter == '#' || letter == '"' || letter == '-' || get_punctuation_token(letter, true);
  }
  return table;
}();

/// Returns whether the quotes at `offset` enclose the variable or the value of a condition.
bool is_quoted_operand(std::string_view text, std::size_t offset) {
  const std::size_t end = offset + find_closing_quote(text.substr(offset)) + 1;
  if (end > text.size()) return false;
  if (offset == 0) {
    const std::string_view suffix = trim_whitespace(text.substr(end));
    return measure_operator(suffix) > 0 && !suffix.starts_with("<->");
  }
  const std::string_view prefix = trim_whitespace(text.substr(0, offset));
  constexpr std::array kOperatorEnds = {"=", "<", ">", "≠", "≤", "≥"};
  return std::ranges::any_of(kOperatorEnds,
                             [&](const char* symbol) { return prefix.ends_with(symbol); });
}

std::string remove_quoted_parts(std::string_view name) {
  std::string result;
  for (std::size_t offset = 0; offset < name.size(); ++offset) {
    result += name[offset];
    if (name[offset] == '"') offset += find_closing_quote(name.substr(offset));
  }
  return result;
}

/// Returns the length of the name at the start of `text`, or 0 if the whole name is in quotes.
std::size_t measure_unquoted_name(std::string_view text, bool in_formula) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char letter = text[offset];
    if (!kNameDelimiterCandidates[static_cast<unsigned char>(letter)]) continue;
    if (offset > 0 && text.substr(offset).starts_with("!=")) continue;
    if (letter == '"' && is_quoted_operand(text, offset)) {
      offset += find_closing_quote(text.substr(offset));
      continue;
    }
    if (letter == '#' || letter == '"' || get_punctuation_token(letter, in_formula)) return offset;
    if (letter == '-' && text.substr(offset).starts_with("->")) {
      return offset > 0 && text[offset - 1] == '<' ? offset - 1 : offset;
    }
  }
  return text.size();
}

/// Returns a hint if `name` is probably syntax from another notation. Otherwise returns null.
const char* find_notation_error(std::string_view name, bool in_formula) {
  if (name.ends_with(';')) return "remove the trailing ';'";
  if (name.starts_with('(') && name.find_first_of(")]") == std::string_view::npos) {
    return "omit the parentheses, as in 'a -> b, c | d'";
  }
  if (!in_formula) return nullptr;
  constexpr std::array kForeignOperators = {"=>", "→", "⇒", "↔", "⇔", "∧", "∨", "¬"};
  const std::string unquoted = remove_quoted_parts(name);
  const auto contains_operator = [&](const char* symbol) { return unquoted.contains(symbol); };
  const bool has_operator =
      name.starts_with('~') || std::ranges::any_of(kForeignOperators, contains_operator);
  return has_operator ? "use the operators '!', '&', '|', '->' and '<->'" : nullptr;
}

bool starts_with_keyword(std::string_view text, bool allows_digits = true) {
  return text.contains(':') && (consume_keyword(text) || consume_bound(text, allows_digits));
}

/// Returns whether `name` has a quote or `!`, which only a condition may have without quotes.
bool has_misplaced_operator(std::string_view name) {
  return (name.contains('"') || name.contains('!')) && !parse_condition(name);
}

}  // namespace

std::string format_name(std::string_view name, bool in_formula) {
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  const bool needs_quotes = name.empty() || measure_unquoted_name(name, in_formula) < name.size() ||
                            trim_whitespace(name) != name || equals_ignoring_case(name, "true") ||
                            equals_ignoring_case(name, "false") ||
                            std::ranges::any_of(name, is_control) ||
                            find_notation_error(name, in_formula) != nullptr ||
                            starts_with_keyword(name) || has_misplaced_operator(name);
  return needs_quotes ? quote_string(name) : std::string(name);
}

Lexer::Lexer(std::string_view line, std::string_view file, std::size_t line_number,
             bool is_unversioned)
    : remainder_(trim_whitespace(line)),
      file_(file),
      line_number_(line_number),
      keyword_(consume_keyword(remainder_)),
      is_unversioned_(is_unversioned) {
  advance_token();
}

std::string Lexer::describe_token() const {
  return token_ == Token::end ? "the end of the line" : fmt::format("'{}'", truncate_text(lexeme_));
}

void Lexer::advance_token() {
  if (remainder_.starts_with(' ')) remainder_.remove_prefix(1);
  if (!remainder_.empty() && !is_graphic(remainder_.front())) {
    const std::string_view next = trim_whitespace(remainder_);
    remainder_ = next.empty() ? remainder_.substr(remainder_.size()) : next;
  }
  if (remainder_.empty() || remainder_.front() == '#') {
    emit_token(Token::end, 0);
  } else if (const auto symbol =
                 get_punctuation_token(remainder_.front(), keyword_ == Keyword::formula)) {
    emit_token(*symbol, 1);
  } else if (remainder_.front() == ':' && token_ == Token::close_brace) {
    emit_token(Token::colon, 1);
  } else if (remainder_.starts_with("->>")) {
    throw_syntax_error("invalid arrow '->>'",
                       "write '->', and a space before a name that starts with '>'");
  } else if (remainder_.starts_with("->")) {
    emit_token(Token::arrow, 2);
  } else if (remainder_.starts_with("<->")) {
    emit_token(Token::double_arrow, 3);
  } else if (remainder_.front() == '"' && !is_quoted_operand(remainder_, 0)) {
    scan_quoted_name();
  } else if (!scan_bound()) {
    scan_unquoted_name();
  }
}

bool Lexer::accept_token(Token token) {
  if (token_ != token) return false;
  advance_token();
  return true;
}

void Lexer::throw_syntax_error(std::string message, std::string hint) const {
  throw FileError(DiagnosticCode::syntax_error, {std::string(file_), line_number_},
                  std::move(message), {std::move(hint)});
}

bool Lexer::scan_bound() {
  if (keyword_ || (token_ != Token::end && token_ != Token::arrow)) return false;
  std::string_view remainder = remainder_;
  const std::optional<Cardinality::Bound> bound = consume_bound(remainder, !is_unversioned_);
  if (!bound) return false;
  bound_ = *bound;
  emit_token(Token::bound, static_cast<std::size_t>(remainder.data() - remainder_.data()));
  return true;
}

void Lexer::scan_quoted_name() {
  const std::size_t closing_quote = find_closing_quote(remainder_);
  if (closing_quote >= remainder_.size())
    throw_syntax_error(fmt::format("unterminated quoted name {}", truncate_text(remainder_)));
  emit_token(Token::name, closing_quote + 1);
  name_ = lexeme_.substr(1, closing_quote - 1);
  if (!name_.contains('\\')) return;
  std::optional<std::string> unescaped = unquote_string(lexeme_);
  if (!unescaped)
    throw_syntax_error("invalid escape sequence in " + describe_token(),
                       R"(write a backslash as \\)");
  name_ = unescaped_ = std::move(*unescaped);
}

void Lexer::scan_unquoted_name() {
  emit_token(Token::name, measure_unquoted_name(remainder_, keyword_ == Keyword::formula));
  if (lexeme_.ends_with('-') && remainder_.starts_with("->")) {
    throw_syntax_error("invalid arrow '-->'",
                       "write '->', and a space after a name that ends in '-'");
  }
  if (remainder_.starts_with('"')) {
    throw_syntax_error("unexpected quote after " + describe_token(),
                       R"(enclose the name in double quotes, and write the quote as \")");
  }
  name_ = lexeme_ = trim_whitespace(lexeme_);
  if (const char* hint = find_notation_error(name_, keyword_ == Keyword::formula)) {
    throw_syntax_error("invalid name " + describe_token(),
                       fmt::format("{}, or enclose the name in double quotes", hint));
  }
  if (equals_ignoring_case(name_, "true")) token_ = Token::true_literal;
  if (equals_ignoring_case(name_, "false")) token_ = Token::false_literal;
  if (has_misplaced_operator(name_)) {
    throw_syntax_error(
        "invalid condition " + describe_token(),
        R"(write it as in 'city != "Bonn, DE"', or enclose the whole name in double quotes)");
  }
  if (starts_with_keyword(name_, !is_unversioned_)) {
    throw_syntax_error(fmt::format("unexpected keyword '{}:' inside a statement",
                                   truncate_text(name_.substr(0, name_.find(':')))),
                       "start a new line, or enclose the name in double quotes");
  }
}

void Lexer::emit_token(Token token, std::size_t length) {
  token_ = token;
  lexeme_ = remainder_.substr(0, length);
  remainder_.remove_prefix(length);
}

}  // namespace entail
