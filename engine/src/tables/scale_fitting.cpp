#include "tables/scale_fitting.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "entail/support/text.hpp"
#include "support/dates.hpp"
#include "support/name_lists.hpp"
#include "tables/cell_parser.hpp"
#include "tables/cut_fitting.hpp"
#include "tables/date_inference.hpp"
#include "tables/raw_table.hpp"
#include "tables/set_inference.hpp"

namespace entail {
namespace {

using Kind = Scale::Kind;
using Discretization = Scale::Discretization;

/// Throws `FileError` with `hint` unless all values of `column` are of the type that `scale`
/// orders.
void validate_ordered_values(const Table& table, const Column& column, const Scale& scale,
                             const Hint& hint = {}) {
  const bool has_dates =
      scale.values.empty() ? column.kind == Column::Kind::date : is_date_scale(scale);
  if (scale.values.empty() || has_dates) validate_date_column(table, column);
  for (const std::size_t value : get_used_values(column)) {
    get_ordered_value(table, column, value, has_dates, hint);
  }
}

/// Sorts `values` by their major and minor number if all are versions, so that `3.9` precedes
/// `3.10`.
void sort_versions(std::vector<std::string>& values) {
  if (std::ranges::all_of(
          values, [](const std::string& text) { return parse_version(text).has_value(); })) {
    std::ranges::stable_sort(values, {}, parse_version);
  }
}

/// Fills an empty `scale.values` from `column`. With a given list, an unlisted value extends a
/// nominal scale if `is_update`, sets `allows_unlisted` on a numeric list, or is an error.
void fit_values(const Table& table, const Column& column, Scale& scale, bool is_update) {
  const bool has_list = !scale.values.empty();
  const bool is_ordered = scale.kind == Kind::ordinal || scale.kind == Kind::interordinal;
  if (!has_list && is_ordered && !column.is_declared && column.kind != Column::Kind::yes_no) {
    validate_ordered_values(table, column, scale,
                            Hint("list text values in ascending order, as in {}",
                                 {{"scale", column.name + "=ordinal:low,mid,high"}}));
  }
  const bool is_numeric = has_list && is_ordered && parse_ascending_numbers(scale.values);
  const bool was_sorted = std::ranges::is_sorted(compute_natural_order(scale.values));
  const ValueIndex index(scale, column);
  for (const std::size_t value : get_used_values(column)) {
    if (index.find_index(column.values[value])) continue;
    if (!has_list || (is_update && (scale.kind == Kind::nominal || scale.kind == Kind::set))) {
      scale.values.push_back(column.values[value]);
    } else if (is_numeric || scale.allows_unlisted) {
      scale.allows_unlisted = true;
    } else if (!scale.is_fixed && std::ranges::contains(column.cells, value)) {
      throw_value_error(
          table, column, value,
          fmt::format("is not in the column's scale ({})", format_name_sample(scale.values)), {},
          DiagnosticCode::scale_mismatch);
    }
  }
  if (!has_list && is_ordered && column.kind == Column::Kind::text && !column.is_declared) {
    sort_versions(scale.values);
  }
  if (!has_list || !was_sorted || !is_update || is_ordered) return;
  std::vector<std::string> sorted;
  for (const std::size_t value : compute_natural_order(scale.values)) {
    sorted.push_back(scale.values[value]);
  }
  scale.values = std::move(sorted);
}

/// Returns the shortest representation of `text` if it is a number, and otherwise `text`.
std::string normalize_number(const std::string& text) {
  const std::optional<Quantity> quantity = parse_quantity(text);
  return quantity ? format_shortest_number(quantity->number) : text;
}

/// Clears `scale.is_numeric` if `column` has text. A numeric scale does not record raw values, so
/// a cell that matches it only numerically (`3.10` and `3.1`) is ambiguous and throws `FileError`.
void downgrade_numeric_scale(const Table& table, const Column& column, Scale& scale) {
  if (column.kind == Column::Kind::number) return;
  const std::vector<std::size_t> values = get_used_values(column);
  const auto is_number = [&](std::size_t value) {
    return parse_quantity(column.values[value]).has_value();
  };
  if (std::ranges::all_of(values, is_number)) return;
  const ValueIndex index(scale, column);
  for (const std::size_t value : values) {
    const std::optional<std::size_t> match = index.find_index(column.values[value]);
    if (!match || scale.values[*match] == column.values[value]) continue;
    throw_value_error(table, column, value,
                      fmt::format("is ambiguous: the column is text, and its numeric scale has {}",
                                  scale.values[*match]),
                      Hint("write the value as the scale does, or scale all batches again with {}",
                           {{"scale", column.name + "=nominal"}}),
                      DiagnosticCode::ambiguous_table);
  }
  scale.is_numeric = false;
}

/// Throws `FileError` for a missing cell in a column whose saved `yes-no` scale has no gaps. Such a
/// cell would count as no, and the saved base cannot distinguish no from missing afterwards.
void validate_complete_booleans(const Table& table, const Column& column) {
  const auto cell = std::ranges::find(column.cells, Column::kMissing);
  // The scales of version 0.3.0 do not record whether a blank column has crosses.
  if (cell == column.cells.end() || (column.values.empty() && !table.layout.skipped_rows)) return;
  throw FileError(
      DiagnosticCode::missing_value,
      {table.file, table.line_numbers.at(static_cast<std::size_t>(cell - column.cells.begin()))},
      fmt::format("the cell in column \"{}\" is missing, but the saved yes-no scale has no "
                  "attribute that distinguishes it from no",
                  truncate_text(column.name)),
      Hint("fill in the cell, or compute the base again with {}",
           {{"scale", column.name + "=dichotomic"}}));
}

/// Returns a column with one cell for each distinct item of the sets in `column`.
Column collect_set_items(const Column& column, char separator) {
  std::set<std::string_view> items;
  for (const std::size_t value : get_used_values(column)) {
    items.insert_range(split_set_items(column.values[value], separator));
  }
  const auto texts = items | std::ranges::to<std::vector<std::string>>();
  Column result{.name = column.name, .is_declared = true};
  for (const std::size_t index : compute_natural_order(texts))
    result.values.push_back(texts[index]);
  return result;
}

void fit_set_items(const Table& table, const Column& column, Scale& scale, bool is_update) {
  if (scale.item_separator == 0) {
    scale.item_separator =
        column.item_separator != 0 ? column.item_separator : select_item_separator(column.values);
  }
  if (scale.is_fixed) return;
  const Column items = collect_set_items(column, scale.item_separator);
  if (scale.values.empty() || is_update) {
    fit_values(table, items, scale, is_update);
    return;
  }
  const ValueIndex index(scale, items);
  for (const std::size_t value : get_used_values(column)) {
    for (const std::string_view item :
         split_set_items(column.values[value], scale.item_separator)) {
      if (scale.allows_unlisted || index.find_index(std::string(item))) continue;
      throw_value_error(table, column, value,
                        fmt::format("has the item '{}', which is not in the column's scale ({})",
                                    truncate_text(item), format_name_sample(scale.values)),
                        {}, DiagnosticCode::scale_mismatch);
    }
  }
}

Context load_scale_context(const Scale& scale, const ScaleOptions& options) {
  if (!options.load_custom_context) {
    throw std::invalid_argument(
        "Scaling: options.load_custom_context is empty, expected a loader for a custom scale");
  }
  return options.load_custom_context(scale.file);
}

/// Makes the dichotomic `scale` nominal, for a `column` whose two values are not yes and no.
void convert_to_two_values(const Table& table, const Column& column, const ScaleOptions& options,
                           Scale& scale) {
  if (column.values.size() != 2 || options.is_update) {
    throw FileError(DiagnosticCode::scale_mismatch, {table.file},
                    fmt::format("the dichotomic scale does not match column \"{}\", which has "
                                "the values {}",
                                truncate_text(column.name), format_name_sample(column.values)));
  }
  scale.kind = Kind::nominal;
  scale.is_numeric = !column.numbers.empty();
}

}  // namespace

bool has_boolean_values(const Column& column) {
  return std::ranges::all_of(get_used_values(column), [&](std::size_t value) {
    return parse_boolean(column.values[value]).has_value();
  });
}

ValueIndex::ValueIndex(const Scale& scale, const Column& column)
    : is_numeric_(scale.is_numeric || (scale.kind != Kind::nominal && !column.numbers.empty())) {
  const std::vector<std::string>& values = scale.values;
  for (std::size_t index = 0; index < values.size(); ++index) {
    indices_.emplace(values[index], index);
  }
  for (std::size_t index = 0; is_numeric_ && index < values.size(); ++index) {
    indices_.emplace(normalize_number(values[index]), index);
  }
}

std::optional<std::size_t> ValueIndex::find_index(const std::string& value) const {
  auto found = indices_.find(value);
  if (found == indices_.end() && is_numeric_) found = indices_.find(normalize_number(value));
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Column> build_raw_column_if_needed(const Scale& scale, const Column& column) {
  if (column.raw_values.empty() || scale.discretization != Discretization::none) {
    return std::nullopt;
  }
  if (scale.kind == Kind::nominal || scale.kind == Kind::set) {
    return scale.is_numeric ? std::nullopt : std::optional(to_raw_text_column(column));
  }
  // A list that is not ascending, such as the versions `3.1, 3.9, 3.10`, refers to raw values.
  if (scale.kind != Kind::custom && parse_ascending_numbers(scale.values)) return std::nullopt;
  const std::set<std::string_view> listed(scale.values.begin(), scale.values.end());
  const auto is_listed = [&](const std::string& text) {
    return text.empty() || listed.contains(text);
  };
  if (!std::ranges::all_of(column.raw_values, is_listed)) return std::nullopt;
  return to_raw_text_column(column);
}

ScaledColumn fit_scale(const Table& table, const Column& column, Scale scale,
                       const ScaleOptions& options) {
  ScaledColumn fitted{column.name, {}};
  if (scale.kind == Kind::dichotomic && !scale.is_fixed && !has_boolean_values(column)) {
    convert_to_two_values(table, column, options, scale);
  }
  if (scale.kind == Kind::bins && scale.discretization == Discretization::none) {
    scale.discretization = Discretization::quantiles;
  }
  if (scale.kind == Kind::custom) {
    fitted.custom_context = load_scale_context(scale, options);
    scale.values = fitted.custom_context->get_objects();
  }
  if (scale.is_numeric && !scale.is_fixed) downgrade_numeric_scale(table, column, scale);
  const bool is_boolean = scale.kind == Kind::yes_no || scale.kind == Kind::dichotomic;
  if (scale.discretization != Discretization::none) {
    if (!scale.is_fixed) validate_ordered_values(table, column, scale);
    if (scale.discretization != Discretization::cuts) fit_cuts(column, scale, options.bin_count);
  } else if (!is_boolean) {
    const std::optional<Column> raw = build_raw_column_if_needed(scale, column);
    const auto fit_listed_values = scale.kind == Kind::set ? fit_set_items : fit_values;
    fit_listed_values(table, raw ? *raw : column, scale, options.is_update);
  } else if (scale.kind == Kind::yes_no && options.is_update && !scale.allows_missing) {
    validate_complete_booleans(table, column);
  }
  // An empty cell in a yes/no column is no under a boolean scale, and missing under any other.
  const bool has_empty_no = column.kind == Column::Kind::yes_no && column.values[0].empty();
  if (column.has_missing_values() || (has_empty_no && !is_boolean)) scale.allows_missing = true;
  fitted.scale = std::move(scale);
  return fitted;
}

void throw_value_error(const Table& table, const Column& column, std::size_t value_index,
                       std::string_view problem, Hint hint, DiagnosticCode code) {
  const auto row =
      static_cast<std::size_t>(std::ranges::find(column.cells, value_index) - column.cells.begin());
  throw FileError(
      code, {table.file, row < table.line_numbers.size() ? table.line_numbers[row] : 0},
      fmt::format("value '{}' in column \"{}\" {}", truncate_text(column.values[value_index]),
                  truncate_text(column.name), problem),
      std::move(hint));
}

bool is_date_scale(const Scale& scale) {
  return !scale.values.empty() && parse_iso_date(scale.values.front());
}

std::optional<double> find_ordered_value(const Table& table, const Column& column,
                                         std::size_t value_index, bool is_date) {
  if (column.kind == (is_date ? Column::Kind::date : Column::Kind::number)) {
    return column.numbers[value_index];
  }
  const std::string& text = column.values[value_index];
  if (is_date) return parse_date(text, table.layout.date_order);
  return parse_quantity(text).transform([](const Quantity& quantity) { return quantity.number; });
}

double get_ordered_value(const Table& table, const Column& column, std::size_t value_index,
                         bool is_date, const Hint& hint) {
  if (const auto value = find_ordered_value(table, column, value_index, is_date)) return *value;
  throw_value_error(table, column, value_index,
                    fmt::format("is not a {}, but the scale requires one",
                                is_date ? "date with a four-digit year" : "number"),
                    hint);
}

std::optional<std::vector<double>> parse_ascending_numbers(const std::vector<std::string>& texts) {
  const bool has_dates = !texts.empty() && parse_iso_date(texts.front());
  std::vector<double> numbers;
  for (const std::string& text : texts) {
    std::optional<double> number = parse_iso_date(text);
    if (number.has_value() != has_dates) return std::nullopt;
    if (const std::optional<Quantity> quantity = parse_quantity(text)) number = quantity->number;
    if (!number || (!numbers.empty() && *number <= numbers.back())) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<std::size_t> get_used_values(const Column& column) {
  const std::vector<std::size_t> frequencies = column.compute_frequencies();
  std::vector<std::size_t> values;
  for (std::size_t value = 0; value < frequencies.size(); ++value) {
    if ((frequencies[value] > 0 || column.is_declared) && !column.values[value].empty()) {
      values.push_back(value);
    }
  }
  return values;
}

}  // namespace entail
