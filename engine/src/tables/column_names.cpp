#include "tables/column_names.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr std::string_view kEntityWords =
    "n row record case obs observation object instance sample subject patient participant "
    "respondent student employee customer client member user account invoice order receipt ticket "
    "transaction serial part product item article policy flight";
constexpr std::string_view kIdentifierWords = "id uid uuid guid no nr #";
constexpr std::string_view kIdentifierNames = "name index idx key pid tid rownames";
constexpr std::string_view kCodeWords =
    "code zip zipcode postcode postalcode postal plz fips sku isbn ean upc gtin barcode ssn phone "
    "telephone";
constexpr std::string_view kVersionWords = "version ver release section chapter";

bool is_listed_word(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (consume_word(list) == word) return true;
  }
  return false;
}

/// Splits `name` at punctuation and camel case boundaries, into lower-case words.
std::vector<std::string> split_name_words(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = ' ';
  const auto is_letter = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte > '~'; };
  for (const char character : name) {
    const auto byte = static_cast<unsigned char>(character);
    if (is_letter(byte) || byte == '#') {
      const bool is_camel_case = std::isupper(byte) != 0 && std::isupper(previous) == 0;
      if (!is_letter(previous) || byte == '#' || is_camel_case) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(byte));
    }
    previous = byte;
  }
  return words;
}

/// Splits a last word such as `orderid` or `phonenumber` in two.
void split_number_suffix(std::vector<std::string>& words) {
  for (const std::string_view suffix : {"id", "no", "nr", "num", "number"}) {
    if (!words.back().ends_with(suffix)) continue;
    const std::string stem = words.back().substr(0, words.back().size() - suffix.size());
    if (!is_listed_word(stem, kEntityWords) && !is_listed_word(stem, kCodeWords)) continue;
    words.back() = stem;
    words.emplace_back(suffix);
    return;
  }
}

}  // namespace

ColumnRole classify_column_name(std::string_view name) {
  std::vector<std::string> words = split_name_words(name);
  // `lines of code` and `no of rooms` are quantities.
  if (words.empty() || std::ranges::contains(words, "of")) return ColumnRole::unknown;
  split_number_suffix(words);
  const bool is_numbered = words.size() > 1 && is_listed_word(words.back(), "num number");
  if (is_numbered) words.pop_back();
  const std::string& last = words.back();
  if (is_listed_word(last, kVersionWords)) return ColumnRole::version;
  if (is_listed_word(last, kCodeWords)) return ColumnRole::code;
  const bool is_entity = is_listed_word(last, kEntityWords);
  if (is_listed_word(last, kIdentifierWords) || words.front() == "id" ||
      (is_numbered && is_entity) || (words.size() == 1 && is_listed_word(last, kIdentifierNames))) {
    return ColumnRole::identifier;
  }
  return is_entity && words.size() == 1 ? ColumnRole::entity : ColumnRole::unknown;
}

}  // namespace entail
