#include "model/condition_syntax.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/json_string.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

struct OperatorSpelling {
  std::string_view symbol;
  Operator op;
};

/// Longer symbols precede their prefixes.
constexpr auto kOperatorSpellings = std::to_array<OperatorSpelling>({
    {"==", Operator::equal},
    {"=", Operator::equal},
    {"!=", Operator::not_equal},
    {"<>", Operator::not_equal},
    {"≠", Operator::not_equal},
    {"<=", Operator::less_equal},
    {"≤", Operator::less_equal},
    {"<", Operator::less},
    {">=", Operator::greater_equal},
    {"≥", Operator::greater_equal},
    {">", Operator::greater},
});

constexpr std::array<std::string_view, 3> kNoBreakSpaces = {"\u00A0", "\u2007", "\u202F"};

const OperatorSpelling* find_operator_at(std::string_view text) {
  // The last byte starts the UTF-8 encoding of the non-ASCII symbols.
  if (text.empty() || !std::string_view("=!<>\xE2").contains(text.front())) return nullptr;
  const auto* found = std::ranges::find_if(
      kOperatorSpellings, [&](const auto& spelling) { return text.starts_with(spelling.symbol); });
  return found == kOperatorSpellings.end() ? nullptr : found;
}

std::optional<Operator> consume_operator(std::string_view& text) {
  const OperatorSpelling* spelling = find_operator_at(text);
  if (spelling == nullptr) return std::nullopt;
  text = trim_whitespace(text.substr(spelling->symbol.size()));
  return spelling->op;
}

/// Returns the offset of the first operator outside brackets, or the size of `text`.
std::size_t find_operator_offset(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] == '(' || text[offset] == '[') ++depth;
    if ((text[offset] == ')' || text[offset] == ']') && depth > 0) --depth;
    if (depth == 0 && find_operator_at(text.substr(offset)) != nullptr) return offset;
  }
  return text.size();
}

/// Consumes a quoted operand, or the text up to the next operator or, if `is_last`, the end.
std::optional<std::string> consume_operand(std::string_view& text, bool is_last) {
  const bool is_quoted = text.starts_with('"');
  std::size_t length = text.size();
  if (is_quoted) length = std::min(find_closing_quote(text) + 1, length);
  if (!is_quoted && !is_last) length = find_operator_offset(text);
  const std::string_view operand = trim_whitespace(text.substr(0, length));
  text = trim_whitespace(text.substr(length));
  if (is_quoted) return unquote_string(operand);
  if (operand.empty() || operand.contains('"')) return std::nullopt;
  return std::string(operand);
}

/// Returns the operator that has the same meaning with the operands exchanged.
Operator mirror_operator(Operator op) {
  using enum Operator;
  constexpr std::array kMirrored = {equal, not_equal, greater, greater_equal, less, less_equal};
  return kMirrored.at(std::to_underlying(op));
}

bool is_ordered_constant(std::string_view text) {
  return Constant::parse_number(text) || Constant::parse_date(text);
}

/// `text` is what follows `variable` in `constant op variable op constant`.
std::optional<Condition> parse_interval(Comparison first, std::string variable,
                                        std::string_view text) {
  const std::optional<Operator> op = consume_operator(text);
  const std::optional<std::string> constant = consume_operand(text, false);
  if (!op || !constant || !text.empty()) return std::nullopt;
  Comparison second{*op, Constant::make_text(*constant)};
  if (first.op < Operator::greater) std::swap(first, second);
  if (first.op < Operator::greater || !second.is_threshold() || second.op >= Operator::greater) {
    return std::nullopt;
  }
  return Condition{std::move(variable), std::move(first), std::move(second)};
}

bool has_no_break_space(std::string_view text) {
  return std::ranges::any_of(kNoBreakSpaces, [&](auto space) { return text.contains(space); });
}

/// Returns whether `text` has syntax of the rule language, in a formula or outside one.
bool has_reserved_text(std::string_view text) {
  constexpr std::array kSymbols = {"->", "=>", "→", "⇒", "↔", "⇔", "∧", "∨", "¬"};
  return text.empty() || text.find_first_of(",|&!#{}()\"") != std::string_view::npos ||
         text.ends_with(';') || trim_whitespace(text) != text || has_no_break_space(text) ||
         std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; }) ||
         std::ranges::any_of(kSymbols, [&](const char* symbol) { return text.contains(symbol); });
}

std::string join_condition(const Condition& condition, const std::string& variable,
                           const std::string& constant) {
  const Operator op = condition.comparison.op;
  const std::optional<Comparison>& upper = condition.upper_bound;
  if (!upper) return fmt::format("{}{}{}", variable, get_operator_symbol(op), constant);
  return fmt::format("{}{}{}{}{}", constant, get_operator_symbol(mirror_operator(op)), variable,
                     get_operator_symbol(upper->op), upper->constant.get_text());
}

/// Splits `name` at the words `and` and `or`, in any letter case.
std::vector<std::string_view> split_at_connectives(std::string_view name) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  for (std::size_t space = name.find(' '); space != std::string_view::npos;
       space = name.find(' ', space + 1)) {
    const std::string word = to_lower_case(name.substr(space, 5));
    if (space < begin || (word != " and " && !word.starts_with(" or "))) continue;
    parts.push_back(name.substr(begin, space - begin));
    begin = name.find(' ', space + 1) + 1;
  }
  parts.push_back(name.substr(begin));
  return parts;
}

}  // namespace

std::string_view get_operator_symbol(Operator op) {
  constexpr std::array<std::string_view, 6> kSymbols = {"=", "!=", "<", "<=", ">", ">="};
  return kSymbols.at(std::to_underlying(op));
}

std::size_t measure_operator(std::string_view text) {
  const OperatorSpelling* spelling = find_operator_at(text);
  return spelling == nullptr ? 0 : spelling->symbol.size();
}

std::optional<Condition> parse_condition(std::string_view text) {
  text = trim_whitespace(text);
  std::optional<std::string> left = consume_operand(text, false);
  const std::optional<Operator> op = consume_operator(text);
  if (!left || !op) return std::nullopt;
  const bool is_threshold = Comparison{*op}.is_threshold();
  std::optional<std::string> right = consume_operand(text, !is_threshold);
  if (!right) return std::nullopt;
  if (is_threshold) {
    Comparison mirrored{mirror_operator(*op), Constant::make_text(*left)};
    if (!text.empty()) return parse_interval(std::move(mirrored), std::move(*right), text);
    if (!is_ordered_constant(*right) && is_ordered_constant(*left)) {
      return Condition{std::move(*right), std::move(mirrored)};
    }
  }
  if (!text.empty()) return std::nullopt;
  return Condition{std::move(*left), {*op, Constant::make_text(*right)}};
}

std::string format_variable_name(std::string_view name) {
  const bool needs_quotes = has_reserved_text(name) || name.contains(':') || name.contains('[') ||
                            name.starts_with('~') || name.ends_with('-') ||
                            find_operator_offset(name) < name.size() ||
                            split_at_connectives(name).size() > 1;
  return needs_quotes ? quote_string(name) : std::string(name);
}

std::string format_value_text(std::string_view text) {
  const bool needs_quotes = has_reserved_text(text) || text.starts_with('=') ||
                            text.starts_with('>') || split_at_connectives(text).size() > 1;
  return needs_quotes ? quote_string(text) : std::string(text);
}

std::string format_condition(const Condition& condition) {
  return join_condition(condition, format_variable_name(condition.variable),
                        format_value_text(condition.comparison.constant.get_text()));
}

std::string format_unquoted_condition(const Condition& condition) {
  return join_condition(condition, condition.variable, condition.comparison.constant.get_text());
}

std::string normalize_spaces(std::string_view name) {
  if (name.contains('"') || !has_no_break_space(name)) return std::string(name);
  std::string result;
  while (!name.empty()) {
    if (std::ranges::any_of(kNoBreakSpaces,
                            [&](auto space) { return consume_prefix(name, space); })) {
      result += ' ';
    } else {
      result += name.front();
      name.remove_prefix(1);
    }
  }
  return result;
}

bool is_interpreted_name(std::string_view name) {
  return has_no_break_space(name) || parse_condition(name) || split_at_connectives(name).size() > 1;
}

void validate_no_junction(std::string_view name, const SourceLocation& source,
                          const std::function<bool(std::string_view)>& is_attribute) {
  // A known name may itself contain connectives. The limit keeps the search linear.
  constexpr std::size_t kMaxPartsPerName = 4;
  const std::vector<std::string_view> parts = split_at_connectives(name);
  std::vector<bool> is_name_start(parts.size() + 1);
  is_name_start[0] = true;
  for (std::size_t first = 0; first < parts.size(); ++first) {
    if (!is_name_start[first]) continue;
    const std::size_t end = std::min(first + kMaxPartsPerName, parts.size() - (first == 0 ? 1 : 0));
    for (std::size_t last = first; last < end; ++last) {
      const std::string_view part = trim_whitespace({parts[first].begin(), parts[last].end()});
      if (is_attribute(part) || (first == last && parse_condition(part))) {
        is_name_start[last + 1] = true;
      }
    }
  }
  // After a threshold, a connective cannot be part of the constant.
  const std::optional<Condition> leading = parse_condition(parts.front());
  const bool has_leading_threshold = parts.size() > 1 && leading &&
                                     leading->comparison.is_threshold() &&
                                     is_ordered_constant(leading->comparison.constant.get_text());
  if (!is_name_start.back() && !has_leading_threshold) return;
  throw FileError(
      DiagnosticCode::ambiguous_name, source,
      "'" + truncate_text(name) + "' joins attributes with 'and' or 'or', which are not operators",
      {"write 'a, b' for 'and' and 'a | b' for 'or', or enclose a single name in "
       "double quotes"});
}

}  // namespace entail
