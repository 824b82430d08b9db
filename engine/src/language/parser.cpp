#include "language/parser.hpp"

#include <utility>

#include <boost/container/small_vector.hpp>
#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "language/statement_text.hpp"
#include "model/condition_syntax.hpp"
#include "model/condition_table.hpp"
#include "support/limit_checks.hpp"

namespace entail {
namespace {

constexpr std::size_t kInlineNameCount = 32;

/// Returns the hint for an unexpected `token`, or an empty string.
std::string get_token_hint(Token token, bool in_formula) {
  if (token == Token::true_literal || token == Token::false_literal || token == Token::open_brace ||
      token == Token::close_brace) {
    return "if this is a name or part of one, enclose the name in double quotes";
  }
  if (in_formula) {
    if (token == Token::comma)
      return "write '&' for a conjunction, or enclose the name in double quotes";
    return token == Token::open_parenthesis ? "enclose a name with parentheses in double quotes"
                                            : "";
  }
  switch (token) {
    case Token::ampersand:
      return "write 'a, b -> c', start the line with 'formula:', or enclose the name in double "
             "quotes";
    case Token::bang:
      return "write 'a, b -> false' for 'a -> !b', start the line with 'formula:', or enclose the "
             "name in double quotes";
    case Token::double_arrow:
      return "write 'formula: a <-> b', or two implications";
    default:
      return {};
  }
}

bool has_arrow(const Lexer& lexer) {
  // Fast path: an arrow before the first quote or comment is always a token.
  const std::string_view remainder = lexer.get_remainder();
  const std::string_view prefix = remainder.substr(0, remainder.find("->"));
  if (prefix.size() < remainder.size() && !prefix.contains('"') && !prefix.contains('#'))
    return true;
  Lexer lookahead = lexer;
  while (lookahead.get_token() != Token::arrow && lookahead.get_token() != Token::double_arrow) {
    if (lookahead.get_token() == Token::end) return false;
    lookahead.advance_token();
  }
  return true;
}

/// Throws if the current name is a condition whose number continues after a comma, as in `x>1,000`.
void validate_no_split_number(const Lexer& lexer) {
  const std::string_view remainder = lexer.get_remainder();
  if (remainder.size() < 2 || remainder[0] != ',' || remainder[1] < '0' || remainder[1] > '9' ||
      lexer.is_name_quoted() || lexer.get_keyword() == Keyword::attributes) {
    return;
  }
  const std::optional<Condition> condition = parse_condition(lexer.get_name());
  if (!condition || !Constant::parse_number(condition->comparison.constant.get_text())) return;
  Lexer lookahead = lexer;
  lookahead.advance_token();
  lookahead.advance_token();
  if (lookahead.get_token() != Token::name || !Constant::parse_number(lookahead.get_name())) return;
  lexer.throw_syntax_error(
      fmt::format("the number in '{},{}' has a comma, which separates names",
                  truncate_text(lexer.get_name()), truncate_text(lookahead.get_name())),
      "write numbers as in 1000 and 1.5, or add a space after the comma if a name follows");
}

Formula make_binary_formula(Formula::Kind kind, Formula left, Formula right) {
  Formula formula{kind};
  formula.operands.reserve(2);
  formula.operands.push_back(std::move(left));
  formula.operands.push_back(std::move(right));
  return formula;
}

}  // namespace

Statement Parser::parse_statement_line() {
  const std::optional<Keyword> keyword = lexer_->get_keyword();
  if (!keyword) return lexer_->get_token() == Token::bound ? parse_cardinality({}) : parse_clause();
  switch (*keyword) {
    case Keyword::allowed:
      return parse_constraint();
    case Keyword::formula:
      break;
    case Keyword::attributes:
      lexer_->throw_syntax_error("expected a statement, found an 'attributes:' declaration");
  }
  Formula formula = parse_equivalence(0);
  expect_token(Token::end, "'&', '|', '->' or '<->'");
  return formula;
}

void Parser::parse_declaration() {
  parse_list(Token::end);
}

Statement Parser::parse_clause() {
  // Checked first, so that a line that is not a statement is not reported as an unknown name.
  if (!has_arrow(*lexer_)) {
    lexer_->throw_syntax_error(
        fmt::format("missing '->' or keyword in the line that starts with {}",
                    lexer_->describe_token()),
        "write 'a, b -> c', or start with 'exactly N:', 'at most N:', 'at least N:', "
        "'allowed {', 'formula:', 'attributes:' or 'variable'");
  }

  CumulatedClause clause;
  if (lexer_->get_token() != Token::arrow) clause.premise = parse_conjunction();
  if (lexer_->get_token() == Token::bar) {
    lexer_->throw_syntax_error("unexpected '|' in the premise",
                               "write one line per alternative, or a formula");
  }
  expect_token(Token::arrow, "',' or '->'");
  if (lexer_->get_token() == Token::bound) return parse_cardinality(std::move(clause.premise));
  if (lexer_->get_token() == Token::end) {
    lexer_->throw_syntax_error("missing conclusion after '->'",
                               "write a conclusion, or 'false' if no object has the premise");
  }
  do {
    if (lexer_->accept_token(Token::false_literal)) {
      if (lexer_->get_token() == Token::comma)
        throw_unexpected_token("'|' or the end of the line after 'false'");
    } else {
      clause.alternatives.push_back(parse_conjunction());
    }
  } while (lexer_->accept_token(Token::bar));
  if (lexer_->get_token() == Token::arrow) {
    lexer_->throw_syntax_error("unexpected second '->'",
                               "write one implication per line, or start the line with 'formula:'");
  }
  expect_token(Token::end, "',' or '|'");
  return to_statement(std::move(clause));
}

Cardinality Parser::parse_cardinality(Attributes premise) {
  const Cardinality::Bound bound = lexer_->get_bound();
  if (bound.min_count > bound.max_count) {
    throw FileError(DiagnosticCode::empty_range,
                    {std::string(lexer_->get_file()), lexer_->get_line_number()},
                    fmt::format("the range {} is empty", lexer_->describe_token()));
  }
  lexer_->advance_token();
  return {bound, parse_list(Token::end), std::move(premise)};
}

/// Parses comma-separated names, or `true` for the empty set.
Attributes Parser::parse_conjunction() {
  if (lexer_->accept_token(Token::true_literal)) return {};
  boost::container::small_vector<Attribute, kInlineNameCount> sequence;
  do {
    sequence.push_back(parse_attribute());
  } while (lexer_->accept_token(Token::comma));
  Attributes attributes;
  attributes.adopt_sequence({sequence.begin(), sequence.end()});
  return attributes;
}

Attributes Parser::parse_list(Token terminator) {
  if (lexer_->get_token() == Token::true_literal) throw_unexpected_token("a name");
  Attributes attributes = lexer_->get_token() == terminator ? Attributes{} : parse_conjunction();
  expect_token(terminator, terminator == Token::end ? "','" : "',' or '}'");
  return attributes;
}

Attributes Parser::parse_braced_list() {
  expect_token(Token::open_brace, "'{'");
  return parse_list(Token::close_brace);
}

ConstraintContext Parser::parse_constraint() {
  ConstraintContext constraint{parse_braced_list()};
  expect_token(Token::colon, "':' and the allowed rows");
  if (lexer_->get_token() == Token::end) return constraint;
  do {
    for (const Attribute attribute : constraint.rows.emplace_back(parse_braced_list())) {
      if (constraint.scope.contains(attribute)) continue;
      lexer_->throw_syntax_error(
          fmt::format("the row has \"{}\", which is not in the scope before the colon",
                      names_->get_name(attribute)));
    }
  } while (lexer_->accept_token(Token::comma));
  expect_token(Token::end, "','");
  return constraint;
}

Attribute Parser::parse_attribute() {
  if (lexer_->get_token() != Token::name) throw_unexpected_token("a name");
  if (conditions_ != nullptr && !is_declared_) validate_no_split_number(*lexer_);
  const std::string_view name = lexer_->get_name();
  const std::optional<Attribute> found = names_->find_attribute(name);
  const Attribute attribute = found ? *found : add_attribute();
  if (conditions_ != nullptr && lexer_->is_name_quoted() && !conditions_->names.empty()) {
    // One quoted occurrence makes a name opaque.
    if (const auto entry = conditions_->names.find(name); entry != conditions_->names.end()) {
      if (is_declared_) throw_unknown_attribute();
      conditions_->names.erase(entry);
    }
  }
  lexer_->advance_token();
  return attribute;
}

Attribute Parser::add_attribute() {
  const std::string_view name = lexer_->get_name();
  const bool is_interpreted =
      conditions_ != nullptr && !lexer_->is_name_quoted() && is_interpreted_name(name);
  if (extensible_names_ == nullptr || (is_declared_ && !is_interpreted)) throw_unknown_attribute();
  check_limit(lexer_->get_file(), lexer_->get_line_number(), names_->size() + 1, kMaxAttributes,
              "attributes");
  if (is_interpreted) {
    SourceLocation source{std::string(lexer_->get_file()), lexer_->get_line_number(),
                          std::string(name)};
    conditions_->names.emplace(name, InterpretedName{std::move(source), is_declared_});
  }
  return extensible_names_->add_name(name);
}

void Parser::throw_unknown_attribute() const {
  throw FileError(DiagnosticCode::unknown_name,
                  {std::string(lexer_->get_file()), lexer_->get_line_number()},
                  names_->format_unknown_name(lexer_->get_name()));
}

Formula Parser::parse_equivalence(std::size_t depth) {
  Formula left = parse_implication(depth);
  if (!lexer_->accept_token(Token::double_arrow)) return left;
  return make_binary_formula(Formula::Kind::equivalence, std::move(left),
                             parse_equivalence(depth + 1));
}

Formula Parser::parse_implication(std::size_t depth) {
  Formula left = parse_junction(Token::bar, depth);
  if (!lexer_->accept_token(Token::arrow)) return left;
  return make_binary_formula(Formula::Kind::implication, std::move(left),
                             parse_implication(depth + 1));
}

/// Parses a disjunction if `operator_token` is `bar`, and a conjunction if it is `ampersand`.
Formula Parser::parse_junction(Token operator_token, std::size_t depth) {
  const bool is_disjunction = operator_token == Token::bar;
  Formula formula{is_disjunction ? Formula::Kind::disjunction : Formula::Kind::conjunction};
  do {
    formula.operands.push_back(is_disjunction ? parse_junction(Token::ampersand, depth)
                                              : parse_operand(depth));
  } while (lexer_->accept_token(operator_token));
  if (formula.operands.size() == 1) return std::move(formula.operands.front());
  return formula;
}

Formula Parser::parse_operand(std::size_t depth) {
  check_nesting(lexer_->get_file(), lexer_->get_line_number(), depth);
  if (lexer_->accept_token(Token::true_literal)) return {Formula::Kind::conjunction};
  if (lexer_->accept_token(Token::false_literal)) return {Formula::Kind::disjunction};
  if (lexer_->accept_token(Token::bang)) {
    Formula negation{Formula::Kind::negation};
    negation.operands.push_back(parse_operand(depth + 1));
    return negation;
  }
  if (!lexer_->accept_token(Token::open_parenthesis)) return Formula::make_atom(parse_attribute());
  Formula inner = parse_equivalence(depth + 1);
  expect_token(Token::close_parenthesis, "')'");
  return inner;
}

void Parser::expect_token(Token token, std::string_view expected) {
  if (!lexer_->accept_token(token)) throw_unexpected_token(expected);
}

void Parser::throw_unexpected_token(std::string_view expected) const {
  lexer_->throw_syntax_error(
      fmt::format("expected {}, found {}", expected, lexer_->describe_token()),
      get_token_hint(lexer_->get_token(), lexer_->get_keyword() == Keyword::formula));
}

Statement parse_statement(std::string_view text, const Vocabulary& names) {
  Lexer lexer(text, {}, 0);
  return Parser(lexer, names).parse_statement_line();
}

KnowledgeBase parse_question(std::string_view text) {
  Lexer lexer(text, {}, 0);
  Vocabulary names;
  ConditionSources conditions;
  Statement statement = Parser(lexer, &names, &conditions, false).parse_statement_line();
  KnowledgeBase question(std::move(names), {std::move(statement)},
                         {{.text = std::string(trim_whitespace(text))}});
  question.set_condition_sources(std::move(conditions));
  return question;
}

std::vector<std::string> parse_names(std::string_view text) {
  const std::string line = fmt::format("{}: {}", get_spelling(Keyword::attributes), text);
  Lexer lexer(line, {}, 0);
  Vocabulary names;
  Parser(lexer, &names).parse_declaration();
  if (!lexer.get_remainder().empty())
    lexer.throw_syntax_error(fmt::format("unquoted '#' in '{}'", truncate_text(text)),
                             "enclose the name in double quotes");
  return names.get_names();
}

}  // namespace entail
