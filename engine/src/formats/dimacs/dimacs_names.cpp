#include "formats/dimacs/dimacs_names.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <utility>

#include "entail/support/text.hpp"
#include "support/json_string.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr auto kVariableNouns = std::to_array<std::string_view>({"variable", "variables", "vars"});
constexpr auto kClauseNouns = std::to_array<std::string_view>({"clause", "clauses"});
constexpr auto kKconfigTypes =
    std::to_array<std::string_view>({"bool", "tristate", "nonbool", "hidden_bool", "choice_bool",
                                     "boolean", "int", "hex", "string"});

bool has_several_words(std::string_view text) {
  return text.find_first_of(" \t") != std::string_view::npos;
}

bool starts_with_noun(std::string_view text, std::span<const std::string_view> nouns) {
  return std::ranges::contains(nouns, to_lower_case(text.substr(0, text.find_first_of(" ,.;"))));
}

bool starts_with_count_noun(std::string_view text) {
  return starts_with_noun(text, kVariableNouns) || starts_with_noun(text, kClauseNouns);
}

bool is_clause_remainder(std::string_view text) {
  std::string numbers(text.substr(0, text.find_first_not_of("-0123456789 \t")));
  std::ranges::replace(numbers, '\t', ' ');
  return text == "0" || numbers.contains(" 0 ") ||
         (numbers.size() == text.size() && numbers.ends_with(" 0"));
}

/// Returns the type in `CONFIG_A bool`, or an empty view. A default value may follow `nonbool`.
std::string_view get_kconfig_type(std::string_view text) {
  consume_word(text);
  const std::string_view type = consume_word(text);
  const bool is_last_word = type == "nonbool" || trim_whitespace(text).empty();
  return is_last_word && std::ranges::contains(kKconfigTypes, type) ? type : std::string_view();
}

void strip_kconfig_types(std::vector<NumberedComment>& names) {
  auto candidates = names | std::views::filter([](const NumberedComment& name) {
                      return !name.is_quoted && !is_generated_name(name);
                    });
  bool has_boolean_type = false;
  for (const NumberedComment& name : candidates) {
    const std::string_view type = get_kconfig_type(name.text);
    if (type.empty()) return;
    has_boolean_type |= type.contains("bool") || type == "tristate";
  }
  // The other types also end ordinary names, such as `unsigned int`.
  if (!has_boolean_type) return;
  for (NumberedComment& name : candidates) name.text.resize(name.text.find_first_of(" \t"));
}

/// Returns whether `comment` can only be a name.
bool is_unambiguous_name(const NumberedComment& comment) {
  return comment.is_quoted ||
         (!has_several_words(comment.text) && !starts_with_count_noun(comment.text));
}

/// Returns whether the comments of `block` are for several variables, and not only counts.
bool is_name_table(std::span<const NumberedComment> block) {
  const auto has_other_variable = [&](const NumberedComment& comment) {
    return comment.variable != block.front().variable;
  };
  const auto is_count = [](const NumberedComment& comment) {
    return !comment.is_quoted && starts_with_count_noun(comment.text);
  };
  return std::ranges::any_of(block, has_other_variable) && !std::ranges::all_of(block, is_count);
}

/// Returns whether `comment` may state a size of the instance, as `c 3 colours` does: its number is
/// greater than 1, and its first word is in the plural.
bool is_instance_size(const NumberedComment& comment) {
  const std::string word =
      to_lower_case(comment.text.substr(0, comment.text.find_first_of(" \t,.;")));
  const auto is_letter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  return !comment.is_quoted && comment.variable > 1 && word.size() > 3 && word.ends_with('s') &&
         std::ranges::all_of(word, is_letter);
}

}  // namespace

std::optional<NumberedComment> parse_numbered_comment(std::string_view comment) {
  const std::optional<std::size_t> variable = parse_count(consume_word(comment));
  const std::string_view text = trim_whitespace(comment);
  if (!variable || text.empty() || is_clause_remainder(text)) return std::nullopt;
  const std::optional<std::string> unquoted =
      text.starts_with('"') ? unquote_string(text) : std::nullopt;
  return NumberedComment{*variable, unquoted.value_or(std::string(text)), 0, unquoted.has_value()};
}

std::vector<NumberedComment> select_variable_names(std::vector<NumberedComment> comments,
                                                   std::size_t variable_count,
                                                   std::size_t clause_count) {
  // A year is outside the variable range, and `c 12 variables` repeats the header.
  const auto is_remark = [&](const NumberedComment& comment) {
    if (comment.variable == 0 || comment.variable > variable_count) return true;
    const std::string_view phrase =
        std::string_view(comment.text).substr(0, comment.text.find(','));
    return !comment.is_quoted && !has_several_words(phrase) &&
           ((comment.variable == variable_count && starts_with_noun(phrase, kVariableNouns)) ||
            (comment.variable == clause_count && starts_with_noun(phrase, kClauseNouns)));
  };
  std::erase_if(comments, is_remark);
  // Read as names, these comments would make all other variables auxiliary.
  if (std::ranges::all_of(comments, is_instance_size)) return {};
  std::vector<bool> has_comment(variable_count + 1);
  std::vector<bool> has_unambiguous_name(variable_count + 1);
  for (const NumberedComment& comment : comments) {
    has_comment[comment.variable] = true;
    if (is_unambiguous_name(comment)) has_unambiguous_name[comment.variable] = true;
  }
  const bool covers_all_variables =
      std::cmp_equal(std::ranges::count(has_comment, true), variable_count);

  std::vector<NumberedComment> names;
  const auto is_same_block = [](const NumberedComment& left, const NumberedComment& right) {
    return left.block == right.block;
  };
  for (const std::span<NumberedComment> block : comments | std::views::chunk_by(is_same_block)) {
    const bool is_table = covers_all_variables || is_name_table(block);
    for (NumberedComment& comment : block) {
      if (is_unambiguous_name(comment) || (is_table && !has_unambiguous_name[comment.variable])) {
        names.push_back(std::move(comment));
      }
    }
  }
  strip_kconfig_types(names);
  std::ranges::stable_sort(names, {}, &NumberedComment::variable);
  return names;
}

bool is_generated_name(const NumberedComment& name) {
  std::string_view text = name.text;
  if (name.is_quoted || (!consume_prefix(text, "k!") && !consume_prefix(text, "_X"))) return false;
  // Tools that translate tristate options add this suffix for the value `module`.
  if (text.ends_with("_m")) text.remove_suffix(2);
  return parse_count(text).has_value();
}

std::string format_dimacs_name(const std::string& name, std::size_t name_count) {
  const bool is_verbatim = !name.empty() && trim_whitespace(name) == name &&
                           !name.starts_with('"') &&
                           name.find_first_of("\r\n") == std::string::npos && !name.contains('\0');
  const bool is_misread = is_clause_remainder(name) || starts_with_count_noun(name) ||
                          is_generated_name({.text = name}) || !get_kconfig_type(name).empty() ||
                          (name_count == 1 && has_several_words(name));
  return is_verbatim && !is_misread ? name : quote_string(name);
}

}  // namespace entail
