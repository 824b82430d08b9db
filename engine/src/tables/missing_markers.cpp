#include "tables/missing_markers.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "support/name_lists.hpp"

namespace entail {
namespace {

bool is_upper_letter(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

bool is_lower_letter(char letter) {
  return letter >= 'a' && letter <= 'z';
}

bool has_typed_texts(const ParsedColumn& parsed) {
  return parsed.point_numbers || parsed.comma_numbers || parsed.day_first_dates ||
         parsed.month_first_dates || parsed.has_versions || has_boolean_texts(parsed, false);
}

/// Returns whether `marker` is a word in the letter case of all `texts`, and no longer than they
/// are.
bool is_similar_word(const std::string& marker, const std::vector<std::string>& texts) {
  const bool is_upper = std::ranges::all_of(marker, is_upper_letter);
  if (!is_upper && !std::ranges::all_of(marker, is_lower_letter)) return false;
  const auto has_other_case = [&](const std::string& text) {
    return std::ranges::any_of(text, is_upper ? is_lower_letter : is_upper_letter);
  };
  const auto is_long_word = [&](const std::string& text) {
    return text.size() >= marker.size() &&
           std::ranges::all_of(text, is_upper ? is_upper_letter : is_lower_letter);
  };
  return std::ranges::none_of(texts, has_other_case) && std::ranges::any_of(texts, is_long_word);
}

/// `typed_markers` occur among numbers, dates or Booleans, where they can only mean missing.
bool is_marker_value(const std::string& marker, const ParsedColumn& parsed,
                     const std::set<std::string>& typed_markers, const TableOptions& options) {
  if (options.uses_legacy_inference) return false;
  if (parsed.scale != nullptr) {
    if (std::ranges::contains(parsed.scale->values, marker)) return true;
    if (options.has_saved_scales) return false;
  }
  if (has_typed_texts(parsed) || !is_similar_word(marker, parsed.texts)) return false;
  const auto has_two_letters = [](const std::string& text) { return text.size() == 2; };
  return !typed_markers.contains(marker) || std::ranges::all_of(parsed.texts, has_two_letters);
}

}  // namespace

std::vector<Diagnostic> resolve_missing_markers(const Table& table,
                                                std::span<const RawColumn> raw_columns,
                                                std::span<ParsedColumn> parsed_columns,
                                                const TableOptions& options) {
  std::set<std::string> typed_markers;
  for (const auto [raw, parsed] : std::views::zip(raw_columns, parsed_columns)) {
    for (const Column::Cell index : parsed.marker_indices) {
      if (has_typed_texts(parsed)) typed_markers.insert(raw.dictionary.get_name(index));
    }
  }
  std::set<std::string> used_markers;
  std::vector<std::string> values;
  for (const auto [column, raw, parsed] :
       std::views::zip(table.columns, raw_columns, parsed_columns)) {
    for (const Column::Cell index : parsed.marker_indices) {
      const std::string& marker = raw.dictionary.get_name(index);
      if (!has_default_markers(options) ||
          !is_marker_value(marker, parsed, typed_markers, options)) {
        used_markers.insert(marker);
        continue;
      }
      values.push_back(column.name + '=' + marker);
      parsed.texts.push_back(marker);
      parsed.dictionary_indices.push_back(index);
      parsed.point_numbers = parsed.comma_numbers = std::nullopt;
      parsed.day_first_dates = parsed.month_first_dates = std::nullopt;
    }
  }
  std::vector<Diagnostic> notes;
  add_name_note(notes, DiagnosticCode::missing_value, "cells read as missing values",
                std::vector(std::from_range, used_markers),
                Hint("use {} to set the markers", {{"missing", "TEXT"}}));
  add_name_note(notes, DiagnosticCode::inferred_type,
                "read as values, since they are like the others in their column", values,
                Hint("use {} to read them as missing", {{"missing", "TEXT"}}));
  return notes;
}

}  // namespace entail
