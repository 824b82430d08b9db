#include <utility>

#include "language/comma_list.hpp"
#include "language/lexer.hpp"
#include "language/statement_text.hpp"
#include "model/condition_syntax.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

using Kind = Formula::Kind;

std::string_view get_operator_text(Kind kind) {
  if (kind == Kind::conjunction) return " & ";
  if (kind == Kind::disjunction) return " | ";
  return kind == Kind::implication ? " -> " : " <-> ";
}

/// `Kind` lists the connectives by descending precedence.
Kind get_tighter_kind(Kind kind) {
  return static_cast<Kind>(static_cast<int>(kind) - 1);
}

}  // namespace

std::string format_names(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names)
    text.append(text.empty() ? "" : ", ").append(format_name(name));
  return text;
}

StatementWriter::StatementWriter(const Vocabulary& names) : names_(&names) {
  formatted_names_.reserve(names.size());
  for (const std::string& name : names.get_names())
    formatted_names_.push_back(format_name(name).append(kListSeparator));
}

StatementWriter StatementWriter::create_for_undeclared(const KnowledgeBase& knowledge) {
  StatementWriter writer(knowledge.get_attributes());
  writer.is_quoted_.resize(writer.formatted_names_.size());
  for (Attribute attribute = 0; attribute < writer.is_quoted_.size(); ++attribute) {
    const std::string& name = writer.names_->get_name(attribute);
    if (knowledge.get_attribute_kind(attribute) == AttributeKind::opaque &&
        is_interpreted_name(name)) {
      writer.is_quoted_[attribute] = true;
      writer.formatted_names_[attribute] = quote_string(name).append(kListSeparator);
    }
  }
  return writer;
}

std::string StatementWriter::format_statement(const Statement& statement) const {
  std::string out;
  if (const std::optional<ClauseView> clause = to_clause_view(statement)) {
    append_clause(out, *clause);
  } else if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
    append_cardinality(out, *cardinality);
  } else if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    append_constraint(out, *constraint);
  } else {
    out.append(get_spelling(Keyword::formula)).append(": ");
    append_formula(out, std::get<Formula>(statement), Kind::equivalence);
  }
  return out;
}

std::string StatementWriter::format_declaration() const {
  std::string out(get_spelling(Keyword::attributes));
  out += formatted_names_.empty() ? ":" : ": ";
  append_attributes(out, make_attribute_range(formatted_names_.size()));
  return out;
}

void StatementWriter::append_clause(std::string& out, const ClauseView& clause) const {
  append_attributes(out, *clause.premise);
  out += clause.premise->empty() ? "-> " : " -> ";
  if (clause.alternatives.empty()) out += "false";
  std::string_view separator;
  for (const Attributes& alternative : clause.alternatives) {
    out += std::exchange(separator, " | ");
    if (alternative.empty()) out += "true";
    append_attributes(out, alternative);
  }
}

void StatementWriter::append_attributes(std::string& out, const Attributes& attributes) const {
  append_list(out, formatted_names_, attributes);
}

void StatementWriter::append_cardinality(std::string& out, const Cardinality& cardinality) const {
  append_attributes(out, cardinality.premise);
  if (!cardinality.premise.empty()) out += " -> ";
  // The parser rejects an empty range, so an equivalent unsatisfiable bound replaces it.
  const Cardinality::Bound unsatisfiable{
      static_cast<std::uint32_t>(cardinality.attributes.size() + 1)};
  const bool is_empty = cardinality.bound.min_count > cardinality.bound.max_count;
  out.append(format_bound(is_empty ? unsatisfiable : cardinality.bound)).push_back(' ');
  append_attributes(out, cardinality.attributes);
}

void StatementWriter::append_constraint(std::string& out,
                                        const ConstraintContext& constraint) const {
  out.append(get_spelling(Keyword::allowed)).append(" {");
  append_attributes(out, constraint.scope);
  out += "}:";
  std::string_view row_prefix = " {";
  for (const Attributes& row : constraint.rows) {
    out += std::exchange(row_prefix, ", {");
    append_attributes(out, row);
    out += '}';
  }
}

/// Parenthesizes `formula` if its precedence is lower than that of `max_kind`.
void StatementWriter::append_formula(std::string& out, const Formula& formula,
                                     Kind max_kind) const {
  if (formula.kind == Kind::attribute) {
    const std::string& name = names_->get_name(formula.attribute);
    const bool is_quoted = !is_quoted_.empty() && is_quoted_[formula.attribute];
    out += is_quoted ? quote_string(name) : format_name(name, true);
  } else if (formula.kind == Kind::negation) {
    out += '!';
    append_formula(out, formula.operands.at(0), Kind::negation);
  } else if (formula.operands.empty()) {
    out += formula.kind == Kind::conjunction ? "true" : "false";
  } else {
    const bool is_right_associative = formula.kind >= Kind::implication;
    if (formula.kind > max_kind) out += '(';
    for (const Formula& operand : formula.operands) {
      const bool is_first = &operand == &formula.operands.front();
      if (!is_first) out += get_operator_text(formula.kind);
      append_formula(
          out, operand,
          is_right_associative && !is_first ? formula.kind : get_tighter_kind(formula.kind));
    }
    if (formula.kind > max_kind) out += ')';
  }
}

}  // namespace entail
