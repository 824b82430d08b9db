#include "tables/data_quality_warnings.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>

#include <fmt/format.h>
#include <unicode/normalizer2.h>

#include "entail/support/text.hpp"
#include "tables/cell_parser.hpp"
#include "tables/units_and_totals.hpp"

namespace entail {
namespace {

/// A column with more distinct values is free text, and is not checked.
constexpr std::size_t kMaxCheckedValues = 1000;

/// Returns `value` case-folded and in NFKC form, without spaces and without a trailing period.
std::string make_comparison_key(const std::string& value) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (normalizer == nullptr) return value;
  std::string key;
  normalizer->normalize(icu::UnicodeString::fromUTF8(value), status).toUTF8String(key);
  std::erase(key, ' ');
  if (key.ends_with('.')) key.pop_back();
  return key;
}

std::optional<Diagnostic> find_similar_values(const Column& column) {
  std::map<std::string, const std::string*> values_by_key;
  for (const std::string& value : column.values) {
    const auto [entry, is_inserted] = values_by_key.emplace(make_comparison_key(value), &value);
    if (is_inserted) continue;
    return make_note(
        DiagnosticCode::suspicious_data,
        fmt::format("'{}' and '{}' in column \"{}\" are similar, but were read as distinct values",
                    truncate_text(*entry->second), truncate_text(value),
                    truncate_text(column.name)));
  }
  return std::nullopt;
}

/// Reports a non-numeric value if at least 80% of the cells of `column` are numbers.
std::optional<Diagnostic> find_text_among_numbers(const Column& column) {
  std::size_t number_count = 0;
  std::size_t text_count = 0;
  const std::string* text = nullptr;
  for (const auto [value, count] : std::views::zip(column.values, column.compute_frequencies())) {
    const bool is_number = is_number_like(value);
    (is_number ? number_count : text_count) += count;
    if (!is_number) text = &value;
  }
  if (text == nullptr || number_count < 4 * text_count) return std::nullopt;
  return make_note(
      DiagnosticCode::suspicious_data,
      fmt::format("column \"{}\" was read as text because '{}' is not a number",
                  truncate_text(column.name), truncate_text(*text)),
      Hint("use {} if it denotes a missing value", {{"missing", truncate_text(*text)}}));
}

bool has_total_label_in_last_row(const Table& table) {
  if (table.objects.size() < 2) return false;
  const std::size_t last = table.objects.size() - 1;
  return is_total_label(table.objects.back()) ||
         std::ranges::any_of(table.columns, [&](const Column& column) {
           return !column.is_missing(last) && is_total_label(column.get_text(last)) &&
                  std::ranges::count(column.cells, column.cells[last]) == 1;
         });
}

}  // namespace

std::vector<Diagnostic> find_data_quality_warnings(const Table& table) {
  std::vector<Diagnostic> warnings;
  for (const Column& column : table.columns) {
    if (column.kind != Column::Kind::text || column.is_declared || column.item_separator != 0 ||
        column.values.size() > kMaxCheckedValues) {
      continue;
    }
    for (const auto& warning : {find_text_among_numbers(column), find_similar_values(column)}) {
      if (warning) warnings.push_back(*warning);
    }
  }
  if (has_total_label_in_last_row(table)) {
    warnings.push_back(make_note(DiagnosticCode::suspicious_data,
                                 "the last row is labeled as a total, but was read as an object",
                                 Hint("use {} to skip it", {{"skip_rows", "totals"}})));
  }
  return warnings;
}

}  // namespace entail
