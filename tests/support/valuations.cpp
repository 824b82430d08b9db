#include "support/valuations.hpp"

#include <algorithm>
#include <array>
#include <compare>
#include <utility>

namespace entail::test {
namespace {

using Spellings = std::vector<std::string>;

Spellings make_number_grid(double first, double last, double step) {
  Spellings numbers;
  for (int index = 0; first + (index * step) <= last; ++index) {
    std::string text = std::to_string(first + (index * step));
    text.erase(text.find_last_not_of('0') + 1);
    numbers.push_back(text.ends_with('.') ? text.substr(0, text.size() - 1) : text);
  }
  return numbers;
}

/// Returns the variable with `index`, and its type. `is_restricted` selects a range or a list.
SampleVariable make_sample_variable(std::size_t index, bool is_restricted) {
  const Spellings numbers = {"-1", "0", "0.5", "1", "2"};
  const Spellings days = {"2024-02-27", "2024-02-28", "2024-02-29", "2024-03-01", "2024-03-02"};
  const Spellings inner_days(days.begin() + 1, days.end() - 1);
  const auto variables = std::to_array<SampleVariable>({
      {"x", "", numbers, make_number_grid(-1.25, 2.25, 0.25)},
      {"x", "number 0..1", numbers, make_number_grid(0, 1, 0.25)},
      {"n", "integer", numbers, make_number_grid(-2, 3, 1)},
      {"n", "integer 0..2", numbers, make_number_grid(0, 2, 1)},
      {"d", "", inner_days, days},
      {"d", "date 2024-02-28..2024-03-01", inner_days, inner_days},
      {"e", "", {"A", "B", "C"}, {"A", "B", "C", "D"}, false},
      {"e", "C, A, B", {"A", "B", "C"}, {"A", "B", "C"}, false},
      {"k", "10, 9", {"9", "10"}, {"9", "10"}},
      {"k", "1, 3, 7", {"1", "3", "7"}, {"1", "3", "7"}},
  });
  return variables.at((2 * index) + (is_restricted ? 1 : 0));
}

/// Compares numbers by value, and dates and text bytewise.
std::partial_ordering compare_spellings(const std::string& left, const std::string& right) {
  const auto is_number = [](const std::string& text) {
    return text.find_first_not_of("0123456789.", text.starts_with('-') ? 1 : 0) ==
           std::string::npos;
  };
  if (is_number(left) && is_number(right)) return std::stod(left) <=> std::stod(right);
  return left <=> right;
}

bool is_comparison_true(const std::string& left, const std::string& symbol,
                        const std::string& right) {
  const std::partial_ordering order = compare_spellings(left, right);
  if (symbol == "!=") return std::is_neq(order);
  if (std::is_eq(order)) return symbol.contains('=');
  return symbol.contains(std::is_lt(order) ? '<' : '>');
}

bool is_name_true(const std::string& name, const Valuation& valuation) {
  // Alternates between operands and operators.
  Spellings tokens = {""};
  for (const char letter : name) {
    if (std::string_view("<>=!").contains(letter) != (tokens.size() % 2 == 0))
      tokens.emplace_back();
    tokens.back() += letter;
  }
  const bool is_interval = tokens.size() == 5;
  const auto found = valuation.find(tokens[is_interval ? 2 : 0]);
  if (found == valuation.end() || tokens.size() == 1) return found != valuation.end();
  if (!is_interval) return is_comparison_true(found->second, tokens[1], tokens[2]);
  return is_comparison_true(tokens[0], tokens[1], found->second) &&
         is_comparison_true(found->second, tokens[3], tokens[4]);
}

}  // namespace

ConditionGenerator::ConditionGenerator(Random& random, std::size_t variable_count)
    : random_(&random) {
  constexpr std::size_t kKindCount = 5;
  const std::size_t first = random.generate_integer(kKindCount - 1);
  for (std::size_t index = 0; index < variable_count; ++index) {
    SampleVariable variable =
        make_sample_variable((first + index) % kKindCount, random.generate_bool(50));
    variable.is_optional = random.generate_bool(35);
    variable.declaration = "variable " + variable.name +
                           (variable.is_optional ? ": optional " : ": ") + variable.declaration +
                           '\n';
    variables_.push_back(std::move(variable));
  }
}

std::string ConditionGenerator::generate_condition() {
  constexpr std::array kSymbols = {"=", "!=", "<", "<=", ">", ">="};
  const SampleVariable& variable = variables_[random_->generate_integer(variables_.size() - 1)];
  const Spellings& constants = variable.constants;
  const std::size_t index = random_->generate_integer(constants.size() - 1);
  if (variable.is_ordered && index > 0 && random_->generate_bool(25)) {
    const std::string& lower = constants[random_->generate_integer(index - 1)];
    const std::string prefix = lower + (random_->generate_bool(50) ? "<" : "<=") + variable.name;
    return prefix + (random_->generate_bool(50) ? "<" : "<=") + constants[index];
  }
  const bool is_threshold_allowed = variable.is_ordered && random_->generate_bool(70);
  return variable.name + kSymbols.at(random_->generate_integer(is_threshold_allowed ? 5 : 1)) +
         constants[index];
}

std::string ConditionGenerator::generate_name() {
  if (random_->generate_bool(65)) return generate_condition();
  return random_->generate_bool(50) ? "p" : "q";
}

std::string ConditionGenerator::generate_statement() {
  constexpr auto kPatterns = std::to_array<std::string_view>(
      {"_ -> _", "_ -> _", "_, _ -> _", "_ -> _ | _", "_, _ -> false", "at most 2: _, _, _",
       "formula: !_ -> _", "_ -> exactly one: _, _"});
  std::string text;
  for (const char letter : kPatterns.at(random_->generate_integer(kPatterns.size() - 1))) {
    text += letter == '_' ? generate_name() : std::string(1, letter);
  }
  return text;
}

std::string ConditionGenerator::generate_rules(std::size_t statement_count) {
  std::string text = format_declarations() + "attributes: p, q\n";
  for (std::size_t index = 0; index < statement_count; ++index) text += generate_statement() + '\n';
  return text;
}

std::string ConditionGenerator::format_declarations() const {
  std::string text;
  for (const SampleVariable& variable : variables_) text += variable.declaration;
  return text;
}

std::vector<Valuation> ConditionGenerator::enumerate_valuations() const {
  std::vector<Valuation> valuations = {{}, {{"p", ""}}, {{"q", ""}}, {{"p", ""}, {"q", ""}}};
  for (const SampleVariable& variable : variables_) {
    std::vector<Valuation> extended;
    for (Valuation& valuation : valuations) {
      if (variable.is_optional) extended.push_back(valuation);
      for (const std::string& value : variable.values) {
        valuation[variable.name] = value;
        extended.push_back(valuation);
      }
    }
    valuations = std::move(extended);
  }
  return valuations;
}

oracle::Mask evaluate_names(const Vocabulary& names, const Valuation& valuation) {
  oracle::Mask mask = 0;
  for (Attribute attribute = 0; attribute < names.size(); ++attribute) {
    if (is_name_true(names.get_name(attribute), valuation)) mask |= oracle::Mask{1} << attribute;
  }
  return mask;
}

bool is_model_of(const Valuation& valuation, const KnowledgeBase& knowledge) {
  const oracle::Mask mask = evaluate_names(knowledge.get_attributes(), valuation);
  for (std::size_t index = 0; index < knowledge.get_statements().size(); ++index) {
    if (knowledge.get_role(index) != StatementRole::derived &&
        !oracle::satisfies(mask, knowledge.get_statements()[index])) {
      return false;
    }
  }
  return true;
}

Valuation parse_valuation(const std::vector<std::string>& names) {
  Valuation valuation;
  for (const std::string& name : names) {
    const std::size_t offset = std::min(name.find('='), name.size());
    if (!name.contains('!'))
      valuation[name.substr(0, offset)] = name.substr(std::min(offset + 1, name.size()));
  }
  return valuation;
}

}  // namespace entail::test
