#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/dimacs.hpp"
#include "entail/reasoning/backbone.hpp"
#include "formats/dimacs/dimacs_names.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/metadata.hpp"
#include "language/statement_text.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

/// Returns the two counts of `p cnf 10 20` as views into `line`.
std::optional<std::pair<std::string_view, std::string_view>> parse_dimacs_header(
    std::string_view line) {
  if (consume_word(line) != "p" || consume_word(line) != "cnf") return std::nullopt;
  const std::string_view variables = consume_word(line);
  const std::string_view clauses = consume_word(line);
  if (!parse_count(variables) || !parse_count(clauses) || !trim_whitespace(line).empty())
    return std::nullopt;
  return std::pair(variables, clauses);
}

class DimacsReader {
 public:
  explicit DimacsReader(Text text) : text_(std::move(text)) {}

  RuleFile read_file() && {
    for (const Line& line : split_lines(text_.content)) {
      line_ = line;
      const std::string_view content = trim_whitespace(line.text);
      // SATLIB files end with a '%' line.
      if (content == "%") break;
      if (content.starts_with('c')) {
        read_comment(content.substr(1));
      } else if (!content.empty()) {
        ++comment_block_;
        content.starts_with('p') ? read_header(content) : read_clauses(content);
      }
    }
    validate_end();
    return build_rule_file();
  }

 private:
  [[noreturn]] void throw_error(DiagnosticCode code, std::size_t line, std::string message) const {
    throw FileError(code, {text_.name, line}, std::move(message));
  }

  [[noreturn]] void throw_header_error(std::string_view content) const {
    throw_error(DiagnosticCode::syntax_error, line_.number,
                fmt::format("expected the header 'p cnf VARIABLES CLAUSES', found '{}'",
                            truncate_text(content)));
  }

  [[nodiscard]] std::size_t get_offset(const char* position) const {
    return static_cast<std::size_t>(position - text_.content.data());
  }

  void read_comment(std::string_view comment) {
    parse_metadata_comment(trim_whitespace(comment), file_);
    if (std::optional<NumberedComment> numbered = parse_numbered_comment(comment)) {
      numbered->line = line_.number;
      numbered->block = comment_block_;
      comments_.push_back(std::move(*numbered));
    } else if (!comment.empty()) {
      ++comment_block_;
    }
  }

  void read_header(std::string_view content) {
    if (header_line_ != 0)
      throw_error(DiagnosticCode::syntax_error, line_.number,
                  fmt::format("duplicate header; the first is on line {}", header_line_));
    const auto header = parse_dimacs_header(content);
    if (!header) throw_header_error(content);
    header_line_ = line_.number;
    variable_count_ = parse_count(header->first).value();
    clause_count_ = parse_count(header->second).value();
    check_limit(text_.name, line_.number, variable_count_, kMaxDimacsVariables, "variables");
    const std::size_t begin = get_offset(header->second.data());
    file_.dimacs = {{.begin = begin, .end = begin + header->second.size()}, {}};
  }

  void read_clauses(const std::string_view content) {
    if (header_line_ == 0) throw_header_error(content);
    for (std::string_view remainder = content; !remainder.empty();) {
      const std::string_view word = consume_word(remainder);
      if (word == "c") return;
      if (!std::exchange(is_clause_open_, true)) {
        clause_lines_.push_back(line_.number);
        const char* const first =
            word.data() == content.data() ? line_.text_with_terminator.data() : word.data();
        file_.spans.push_back({get_offset(first), get_offset(word.data())});
        clause_starts_line_ = word.data() == content.data();
      }
      literals_.push_back(parse_literal(word));
      if (literals_.back() == 0)
        end_clause(get_offset(remainder.data()), trim_whitespace(remainder));
    }
  }

  [[nodiscard]] int parse_literal(std::string_view word) const {
    std::int64_t literal = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), literal);
    if (end != word.end()) {
      throw_error(DiagnosticCode::syntax_error, line_.number,
                  fmt::format("expected a literal, found '{}'", truncate_text(word)));
    }
    const auto max_variable = static_cast<std::int64_t>(variable_count_);
    if (error != std::errc{} || literal > max_variable || literal < -max_variable) {
      throw_error(DiagnosticCode::invalid_value, line_.number,
                  fmt::format("literal {} is out of range: the header declares {}",
                              truncate_text(word), format_count(variable_count_, "variable")));
    }
    return static_cast<int>(literal);
  }

  /// The span covers whole lines only if no other clause shares them, because pruning deletes it.
  void end_clause(std::size_t end, std::string_view remainder) {
    is_clause_open_ = false;
    RuleFile::Span& span = file_.spans.back();
    span.end = span.comment_end = span.line_end = end;
    if (clause_starts_line_ && (remainder.empty() || remainder.starts_with('c'))) {
      span.line_end =
          get_offset(line_.text_with_terminator.data()) + line_.text_with_terminator.size();
    } else {
      span.line_begin = span.begin;
    }
  }

  void validate_end() const {
    if (header_line_ == 0)
      throw_error(DiagnosticCode::syntax_error, 0, "missing header 'p cnf VARIABLES CLAUSES'");
    if (is_clause_open_)
      throw_error(DiagnosticCode::truncated_input, clause_lines_.back(),
                  "the file is truncated: the last clause does not end with 0");
    if (clause_lines_.size() != clause_count_) {
      throw_error(clause_lines_.size() < clause_count_ ? DiagnosticCode::truncated_input
                                                       : DiagnosticCode::syntax_error,
                  header_line_,
                  fmt::format("the header declares {}, but the file has {}",
                              format_count(clause_count_, "clause"), clause_lines_.size()));
    }
  }

  /// Appends the DIMACS number of each attribute to `variables`.
  Vocabulary build_vocabulary(std::vector<std::size_t>& variables) {
    std::vector<NumberedComment> names =
        select_variable_names(std::move(comments_), variable_count_, clause_count_);
    has_names_ = !names.empty();
    std::erase_if(names, is_generated_name);
    Vocabulary attributes;
    for (std::size_t variable = 1; !has_names_ && variable <= variable_count_; ++variable) {
      attributes.add_name(std::to_string(variable));
      variables.push_back(variable);
    }
    for (const NumberedComment& name : names) {
      const Attribute attribute = attributes.add_name(name.text);
      if (attribute < variables.size() && variables[attribute] == name.variable) continue;
      if (attribute < variables.size()) {
        throw_error(DiagnosticCode::duplicate_name, name.line,
                    fmt::format("variables {} and {} are both named \"{}\"", variables[attribute],
                                name.variable, name.text));
      }
      if (!variables.empty() && variables.back() == name.variable) {
        throw_error(DiagnosticCode::ambiguous_name, name.line,
                    fmt::format(R"(variable {} is named both "{}" and "{}")", name.variable,
                                attributes.get_name(attribute - 1), name.text));
      }
      variables.push_back(name.variable);
    }
    return attributes;
  }

  RuleFile build_rule_file() {
    std::vector<std::size_t>& variables = file_.dimacs.value().variables;
    Vocabulary attributes = build_vocabulary(variables);
    std::vector<bool> is_auxiliary(variable_count_ + 1);
    for (const int literal : literals_)
      is_auxiliary[static_cast<std::size_t>(std::abs(literal))] = true;
    for (const std::size_t variable : variables) is_auxiliary[variable] = false;
    std::vector<std::size_t> auxiliaries;
    for (std::size_t variable = 1; variable <= variable_count_; ++variable) {
      if (is_auxiliary[variable]) auxiliaries.push_back(variable);
    }
    variables.insert(variables.end(), auxiliaries.begin(), auxiliaries.end());

    const Vocabulary labels = KnowledgeBase(attributes, {}, {}, {}, auxiliaries).get_labels();
    const StatementWriter writer(labels);
    std::vector<Statement> statements = build_statements(variables);
    std::vector<SourceLocation> sources;
    sources.reserve(statements.size());
    for (const Statement& statement : statements) {
      sources.push_back(
          {text_.name, clause_lines_[sources.size()], writer.format_statement(statement)});
    }
    file_.knowledge = {std::move(attributes),
                       std::move(statements),
                       std::move(sources),
                       {text_.name},
                       std::move(auxiliaries)};
    file_.knowledge.set_declared_attributes(has_names_);
    file_.text = std::move(text_.content);
    return std::move(file_);
  }

  [[nodiscard]] std::vector<Statement> build_statements(
      const std::vector<std::size_t>& variables) const {
    std::vector<Attribute> attribute_by_variable(variable_count_ + 1);
    for (Attribute attribute = 0; attribute < variables.size(); ++attribute) {
      attribute_by_variable[variables[attribute]] = attribute;
    }
    std::vector<Statement> statements;
    statements.reserve(clause_count_);
    std::vector<Attribute> negative;
    std::vector<Attribute> positive;
    for (const int literal : literals_) {
      if (literal != 0) {
        (literal < 0 ? negative : positive)
            .push_back(attribute_by_variable[static_cast<std::size_t>(std::abs(literal))]);
        continue;
      }
      statements.push_back(make_exclusion_clause(
          {{negative.begin(), negative.end()}, {positive.begin(), positive.end()}}));
      negative.clear();
      positive.clear();
    }
    return statements;
  }

  Text text_;
  Line line_;
  RuleFile file_;
  std::size_t header_line_ = 0;
  std::size_t variable_count_ = 0;
  std::size_t clause_count_ = 0;
  std::vector<NumberedComment> comments_;
  std::size_t comment_block_ = 0;
  std::vector<int> literals_;              ///< All clauses, each terminated by 0.
  std::vector<std::size_t> clause_lines_;  ///< The first line of each clause.
  bool has_names_ = false;
  bool is_clause_open_ = false;
  bool clause_starts_line_ = false;
};

}  // namespace

bool has_dimacs_header(std::string_view content) {
  while (!content.empty()) {
    const std::string_view line = trim_whitespace(consume_line(content));
    if (!line.empty() && !line.starts_with('c')) return parse_dimacs_header(line).has_value();
  }
  return false;
}

RuleFile parse_dimacs(Text text) {
  return DimacsReader(std::move(text)).read_file();
}

}  // namespace entail
