#include "support/dates.hpp"

#include <chrono>

#include <fmt/format.h>

#include "entail/support/text.hpp"

namespace entail {

std::optional<int> to_day_number(unsigned year, unsigned month, unsigned day) {
  constexpr unsigned kMaxYear = 9999;
  constexpr unsigned kMaxDay = 31;
  // `std::chrono` truncates larger fields to 8 or 16 bits.
  if (year > kMaxYear || month > kMaxDay || day > kMaxDay) return std::nullopt;
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(year)),
                                         std::chrono::month(month), std::chrono::day(day)};
  if (!date.ok()) return std::nullopt;
  return static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::optional<int> parse_iso_date(std::string_view text) {
  constexpr std::string_view kPattern = "YYYY-MM-DD";
  if (text.size() != kPattern.size() || text[4] != '-' || text[7] != '-') return std::nullopt;
  const std::optional<std::size_t> year = parse_count(text.substr(0, 4));
  const std::optional<std::size_t> month = parse_count(text.substr(5, 2));
  const std::optional<std::size_t> day = parse_count(text.substr(8, 2));
  if (!year || !month || !day) return std::nullopt;
  return to_day_number(static_cast<unsigned>(*year), static_cast<unsigned>(*month),
                       static_cast<unsigned>(*day));
}

std::string format_iso_date(int day_number) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day_number))};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

}  // namespace entail
