// Calendar dates, represented as the number of days since 1970-01-01.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace entail {

/// Returns the day number of a Gregorian date, or `std::nullopt` if the date does not exist.
std::optional<int> to_day_number(unsigned year, unsigned month, unsigned day);

/// Returns the day number of `text`, or `std::nullopt` unless it is a valid `YYYY-MM-DD`.
std::optional<int> parse_iso_date(std::string_view text);

/// Returns `day_number` as `YYYY-MM-DD`.
std::string format_iso_date(int day_number);

}  // namespace entail
