// Reads dates in the common notations, such as `2024-01-31`, `31.1.2024`, `1/31/2024` and
// `Jan 31, 2024`. The year has four digits. A time of day after the date is ignored.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entail/model/table.hpp"

namespace entail {

/// Returns whether `text` has the notation of a date, which need not exist.
bool is_date_like(std::string_view text);

/// Returns the day number of `text`, or `std::nullopt` if it is no valid date under `order`, or if
/// it needs an order and `order` is unset.
std::optional<int> parse_date(std::string_view text, std::optional<DateOrder> order);

/// Returns the day numbers of `texts`, or `std::nullopt` if `parse_date` rejects one.
std::optional<std::vector<double>> parse_dates(std::span<const std::string> texts,
                                               std::optional<DateOrder> order);

/// Throws `FileError` if `column` has dates but was read as text, because the order of day and
/// month is ambiguous or a cell is no valid date. Only an ordered reading needs this check.
void validate_date_column(const Table& table, const Column& column);

}  // namespace entail
