// Selects default scales, and fits a scale to the values of a column.
#pragma once

#include <optional>
#include <unordered_map>

#include "entail/tables/scaling.hpp"

namespace entail {

/// Looks up column values in `Scale::values`. Numeric columns are also matched by numeric value.
class ValueIndex {
 public:
  ValueIndex(const Scale& scale, const Column& column);
  /// Returns the index of `value` in `Scale::values`, or `std::nullopt`.
  [[nodiscard]] std::optional<std::size_t> find_index(const std::string& value) const;

 private:
  std::unordered_map<std::string, std::size_t> indices_;
  bool is_numeric_;
};

/// Returns `to_raw_text_column(column)` if `scale` compares raw text and `column` has raw values.
std::optional<Column> build_raw_column_if_needed(const Scale& scale, const Column& column);

/// Returns the default scale for `column`, or `std::nullopt` if it is empty or its values do not
/// recur. Throws `FileError` for a few text values among many numbers, and for ambiguous dates.
std::optional<Scale> select_default_scale(const Table& table, const Column& column,
                                          const ScaleOptions& options);

/// Computes the values or cuts of `scale`, and its `allows_missing` flag, from `column`. Throws
/// `FileError` if the scale does not match the column.
ScaledColumn fit_scale(const Table& table, const Column& column, Scale scale,
                       const ScaleOptions& options);

/// Throws `FileError` at the first row that has `column.values[value_index]`, with the message
/// `value 'V' in column "C" <problem>`.
[[noreturn]] void throw_value_error(const Table& table, const Column& column,
                                    std::size_t value_index, std::string_view problem,
                                    Hint hint = {},
                                    DiagnosticCode code = DiagnosticCode::invalid_value);

/// Returns whether the values or cuts of `scale` are dates.
bool is_date_scale(const Scale& scale);

/// Returns `column.values[value_index]` as a day number if `is_date`, and otherwise as a number.
/// Returns `std::nullopt` if it is of another type.
std::optional<double> find_ordered_value(const Table& table, const Column& column,
                                         std::size_t value_index, bool is_date);

/// Like `find_ordered_value`, but throws `FileError` with `hint` for a value of another type.
double get_ordered_value(const Table& table, const Column& column, std::size_t value_index,
                         bool is_date, const Hint& hint = {});

/// Returns whether all values of `column` are yes/no values.
bool has_boolean_values(const Column& column);

/// Returns `std::nullopt` unless `texts` are numbers, or ISO dates, in strictly ascending order.
std::optional<std::vector<double>> parse_ascending_numbers(const std::vector<std::string>& texts);

/// Returns the indices of the non-empty values of `column` that occur in a cell or are declared.
std::vector<std::size_t> get_used_values(const Column& column);

}  // namespace entail
