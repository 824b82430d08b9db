#include "formats/feature_models/constraint_formulas.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/feature_model.hpp"

namespace entail {
namespace {

using Kind = Formula::Kind;

/// Appends `operand` to the conjunction or disjunction `junction`, without nesting equal kinds.
void append_operand(Formula& junction, Formula operand) {
  if (operand.kind == junction.kind) {
    std::ranges::move(operand.operands, std::back_inserter(junction.operands));
  } else {
    junction.operands.push_back(std::move(operand));
  }
}

Formula unwrap_single_operand(Formula junction) {
  if (junction.operands.size() == 1) return std::move(junction.operands.front());
  return junction;
}

/// Splits `literals` in halves and lists the ways to distribute `min_count` over them, which is
/// far smaller than a term for each subset. Stops once `literal_count` exceeds the limit.
Formula expand_threshold(std::span<const Formula> literals, std::size_t min_count,
                         std::size_t& literal_count) {
  if (literals.size() == 1) {
    ++literal_count;
    return literals.front();
  }
  const std::span left = literals.first(literals.size() / 2);
  const std::span right = literals.subspan(left.size());
  Formula terms{Kind::disjunction};
  for (std::size_t right_count = min_count - std::min(min_count, left.size());
       right_count <= std::min(min_count, right.size()) && literal_count <= kMaxCountingLiterals;
       ++right_count) {
    Formula term{Kind::conjunction};
    if (right_count < min_count) {
      append_operand(term, expand_threshold(left, min_count - right_count, literal_count));
    }
    if (right_count > 0) append_operand(term, expand_threshold(right, right_count, literal_count));
    append_operand(terms, unwrap_single_operand(std::move(term)));
  }
  return unwrap_single_operand(std::move(terms));
}

void append_uvl_formula(std::string& out, const Formula& formula,
                        std::span<const std::string> names) {
  static constexpr std::array kSeparators = {"", "", " & ", " | ", " => ", " <=> "};
  if (formula.kind == Kind::attribute) out += names[formula.attribute];
  if (formula.kind == Kind::negation) out += '!';
  std::string_view separator;
  for (const Formula& operand : formula.operands) {
    out += std::exchange(separator, kSeparators.at(std::to_underlying(formula.kind)));
    // `Kind` lists the connectives by descending precedence.
    const bool needs_parentheses =
        operand.kind > formula.kind ||
        (operand.kind == formula.kind && operand.kind >= Kind::implication);
    if (needs_parentheses) out += '(';
    append_uvl_formula(out, operand, names);
    if (needs_parentheses) out += ')';
  }
}

}  // namespace

Formula make_negation(Formula operand) {
  Formula negation{Kind::negation};
  negation.operands.push_back(std::move(operand));
  return negation;
}

Formula make_implication(Formula premise, Formula conclusion) {
  Formula implication{Kind::implication};
  implication.operands.push_back(std::move(premise));
  implication.operands.push_back(std::move(conclusion));
  return implication;
}

std::optional<Formula> make_threshold_formula(std::span<const Formula> literals,
                                              std::size_t min_count) {
  std::size_t literal_count = 0;
  Formula formula = expand_threshold(literals, min_count, literal_count);
  if (literal_count > kMaxCountingLiterals) return std::nullopt;
  return formula;
}

std::string quote_uvl_name(std::string_view name) {
  static constexpr auto kKeywords = std::to_array<std::string_view>(
      {"include",     "features",    "imports",     "namespace",  "as",
       "constraint",  "constraints", "cardinality", "String",     "Boolean",
       "Integer",     "Real",        "len",         "sum",        "avg",
       "floor",       "ceil",        "Type",        "Arithmetic", "or",
       "alternative", "optional",    "mandatory",   "true",       "false"});
  const auto is_letter = [](char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
  };
  const auto is_name_character = [&](char byte) {
    return is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '_';
  };
  const bool is_plain = !name.empty() && is_letter(name.front()) &&
                        std::ranges::all_of(name, is_name_character) &&
                        !std::ranges::contains(kKeywords, name);
  return is_plain ? std::string(name) : fmt::format("\"{}\"", name);
}

std::string format_uvl_formula(const Formula& formula, std::span<const std::string> names) {
  std::string text;
  append_uvl_formula(text, formula, names);
  return text;
}

}  // namespace entail
