#include "tables/default_scale.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "entail/support/text.hpp"
#include "tables/cell_parser.hpp"
#include "tables/column_names.hpp"
#include "tables/date_inference.hpp"
#include "tables/raw_table.hpp"
#include "tables/scale_fitting.hpp"

namespace entail {
namespace {

/// The maximum number of distinct integers that are treated as category codes.
constexpr std::size_t kMaxCategoryCodes = 8;
constexpr std::size_t kMaxClassLabels = 20;
/// With more values, a column is free text even if most of its cells are missing.
constexpr std::size_t kMaxSparseValues = 200;
/// The size in bits up to which the attributes of one column are created without being asked for.
constexpr std::size_t kMaxDefaultScaleCells = 2'000'000'000;

bool has_only_integers(const Column& column) {
  return std::ranges::all_of(column.numbers, [](double code) { return code == std::floor(code); });
}

/// Returns whether `target` selects `column`, and its numbers are class labels.
bool has_class_labels(const Table& table, const Column& column, std::string_view target) {
  if (target.empty() || column.values.size() > kMaxClassLabels || !has_only_integers(column)) {
    return false;
  }
  const Column* match = table.find_column(target);
  if (match == nullptr) match = table.find_column(target.substr(0, target.rfind('=')));
  return match == &column;
}

/// Returns whether `column` has at most `bin_count` values, or a few integers that average at least
/// 3 rows each.
bool has_category_codes(const Column& column, std::size_t bin_count) {
  const std::size_t value_count = column.values.size();
  return value_count <= bin_count ||
         (value_count <= kMaxCategoryCodes && 3 * value_count <= column.cells.size() &&
          has_only_integers(column));
}

/// Throws `FileError` for text among many numbers. Otherwise one typo would make the column
/// nominal, with one attribute per number.
void validate_mostly_numeric_column(const Table& table, const Column& column) {
  const auto number_count =
      static_cast<std::size_t>(std::ranges::count_if(column.values, is_number_like));
  const std::size_t text_count = column.values.size() - number_count;
  if (text_count == 0 || number_count <= kMaxCategoryCodes || number_count < 4 * text_count) return;
  const auto text = std::ranges::find_if_not(column.values, is_number_like);
  throw_value_error(table, column, static_cast<std::size_t>(text - column.values.begin()),
                    fmt::format("is not a number, unlike {} other values", number_count),
                    Hint("use {} if it denotes a missing value, or {} to read the column as text",
                         {{"missing", truncate_text(*text)}, {"scale", column.name + "=nominal"}}));
}

/// Returns whether two cells of `column` are one number in different notations, as `1E2` and `100`
/// are. A trailing `.0` does not count.
bool has_merged_notations(const Column& column) {
  if (column.raw_values.size() <= column.values.size()) return false;
  std::set<std::string_view> notations;
  for (std::string_view text : column.raw_values) {
    const std::size_t end = text.find_last_not_of('0');
    if (end != std::string_view::npos && (text[end] == '.' || text[end] == ','))
      text = text.substr(0, end);
    notations.insert(text);
  }
  return notations.size() > column.values.size();
}

Scale make_nominal_scale(const Column& column) {
  return {.kind = Scale::Kind::nominal,
          .is_numeric = !column.numbers.empty() && !has_merged_notations(column)};
}

bool has_unique_values(const Table& table, const Column& column, ColumnRole role) {
  const std::vector<std::size_t> frequencies = column.compute_frequencies();
  if (frequencies.size() > kMaxSparseValues) {
    return is_mostly_unique(frequencies, std::reduce(frequencies.begin(), frequencies.end()));
  }
  return is_mostly_unique(frequencies, column.cells.size()) &&
         (frequencies.size() >= kMinIdentifierRows ||
          (table.layout.name_column && role == ColumnRole::identifier));
}

/// Selects the scale for a column whose values have no order.
DefaultScale select_category_scale(const Table& table, const Column& column, ColumnRole role) {
  if (role == ColumnRole::unknown || role == ColumnRole::entity) {
    validate_mostly_numeric_column(table, column);
    validate_date_column(table, column);
  }
  if (has_unique_values(table, column, role)) return {std::nullopt, "its values do not recur"};
  if (column.values.size() * column.cells.size() > kMaxDefaultScaleCells) {
    throw FileError(
        DiagnosticCode::ambiguous_table, {table.file},
        fmt::format(
            "column \"{}\" has {} recurring values in {} rows, too many to scale by default",
            truncate_text(column.name), column.values.size(), column.cells.size()),
        Hint("use {} for one attribute per value, or {}",
             {{"scale", column.name + "=nominal"}, {"ignore", column.name}}));
  }
  return {make_nominal_scale(column), column.kind == Column::Kind::number
                                          ? "its header says that its numbers are codes"
                                          : "its values have no order"};
}

/// Version 0.3.0 knew no codes, merged all notations of a number, and ignored many-valued text.
DefaultScale select_legacy_scale(const Table& table, const Column& column,
                                 const ScaleOptions& options) {
  constexpr std::string_view kReason = "version 0.3.0 selected it";
  if (column.kind == Column::Kind::number && !has_category_codes(column, options.bin_count)) {
    return {Scale{Scale::Kind::bins, Scale::Discretization::quantiles}, kReason};
  }
  if (column.values.size() > kMaxSparseValues ||
      has_unique_values(table, column, classify_column_name(column.name))) {
    return {std::nullopt, kReason};
  }
  return {Scale{.kind = Scale::Kind::nominal, .is_numeric = !column.numbers.empty()}, kReason};
}

}  // namespace

DefaultScale infer_default_scale(const Table& table, const Column& column,
                                 const ScaleOptions& options) {
  using enum Scale::Kind;
  if (column.kind == Column::Kind::yes_no) {
    if (options.is_update || (!options.dichotomic && !column.has_missing_values())) {
      return {Scale{yes_no}, "it has yes/no values"};
    }
    return {Scale{dichotomic},
            options.dichotomic ? "it has yes/no values" : "no differs from missing in it"};
  }
  if (column.values.empty()) return {std::nullopt, "it is empty"};
  // A small batch may have `y` but no `n`, which type inference reads as text.
  if (options.is_update && has_boolean_values(column))
    return {Scale{yes_no}, "it has yes/no values"};
  if (column.is_declared) return {make_nominal_scale(column), "the file declares its values"};
  if (options.uses_legacy_inference) return select_legacy_scale(table, column, options);
  if (column.item_separator != 0) return {Scale{set}, "its cells have several values"};
  const Scale quantiles{bins, Scale::Discretization::quantiles};
  if (column.kind == Column::Kind::date) return {quantiles, "dates are ordered"};
  const ColumnRole role = classify_column_name(column.name);
  const bool has_codes = role == ColumnRole::identifier || role == ColumnRole::code;
  if (column.kind == Column::Kind::text || (has_codes && has_only_integers(column))) {
    return select_category_scale(table, column, role);
  }
  if (has_class_labels(table, column, options.target)) {
    return {make_nominal_scale(column), "it is the target, with few integers"};
  }
  if (has_category_codes(column, options.bin_count)) {
    return {make_nominal_scale(column), "it has few distinct numbers"};
  }
  return {quantiles, "it has more distinct numbers than bins"};
}

std::optional<Scale> select_default_scale(const Table& table, const Column& column,
                                          const ScaleOptions& options) {
  return infer_default_scale(table, column, options).scale;
}

}  // namespace entail
