#include "tables/date_inference.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "entail/support/text.hpp"
#include "support/dates.hpp"
#include "support/scanning.hpp"
#include "tables/scale_fitting.hpp"

namespace entail {
namespace {

constexpr std::size_t kYearDigits = 4;
constexpr std::size_t kMinMonthLetters = 3;
constexpr std::array<std::string_view, 12> kMonthNames = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

struct DateField {
  unsigned value = 0;
  std::size_t digit_count = 0;  ///< 0 for the name of a month.
};

struct DateFields {
  unsigned year = 0;
  unsigned month = 0;
  unsigned day = 0;
  bool needs_order = false;  ///< `month` and `day` are those of the day-first reading.
};

/// Removes and returns the longest prefix of `text` whose characters satisfy `predicate`.
std::string_view consume_matching(std::string_view& text, const auto& predicate) {
  const std::string_view prefix(text.begin(), std::ranges::find_if_not(text, predicate));
  text.remove_prefix(prefix.size());
  return prefix;
}

std::optional<DateField> consume_date_field(std::string_view& text) {
  const std::string_view digits =
      consume_matching(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  if (digits.size() > kYearDigits) return std::nullopt;
  if (!digits.empty()) {
    return DateField{static_cast<unsigned>(parse_count(digits).value_or(0)), digits.size()};
  }
  const std::string word = to_lower_case(consume_matching(text, [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
  }));
  for (unsigned month = 0; word.size() >= kMinMonthLetters && month < kMonthNames.size(); ++month) {
    if (kMonthNames.at(month).starts_with(word)) return DateField{month + 1};
  }
  return std::nullopt;
}

/// Returns whether `text` is a time after a date, such as `T09:30:00Z` or ` 9:30 PM`.
bool is_time_suffix(std::string_view text) {
  return (text.starts_with('T') || text.starts_with(' ')) && text.substr(0, 4).contains(':') &&
         text.find_first_not_of("0123456789:.+- ZTUCGAPMapm") == std::string_view::npos;
}

std::optional<DateFields> parse_date_fields(std::string_view text) {
  std::array<DateField, 3> fields;
  std::array<std::string_view, 3> separators;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (index > 0) {
      separators.at(index) = consume_matching(
          text, [](char letter) { return std::string_view("-/., ").contains(letter); });
    }
    const std::optional<DateField> field = consume_date_field(text);
    if (!field) return std::nullopt;
    fields.at(index) = *field;
  }
  if (!text.empty() && !is_time_suffix(text)) return std::nullopt;
  const auto [first, second, third] = fields;
  const bool is_year_first = first.digit_count == kYearDigits;
  const DateField year = is_year_first ? first : third;
  const DateField outer = is_year_first ? third : first;
  if (year.digit_count != kYearDigits || second.digit_count > 2 || outer.digit_count > 2) {
    return std::nullopt;
  }
  if (outer.digit_count == 0) {
    if (second.digit_count == 0) return std::nullopt;
    return DateFields{year.value, outer.value, second.value};
  }
  const std::string_view separator = separators[1];
  const bool is_numeric = second.digit_count > 0;
  if (is_numeric &&
      (separator != separators[2] || (separator != "-" && separator != "/" && separator != "."))) {
    return std::nullopt;
  }
  // No locale puts the month first between periods.
  return DateFields{year.value, second.value, outer.value,
                    is_numeric && !is_year_first && separator != "."};
}

}  // namespace

bool is_date_like(std::string_view text) {
  return parse_date_fields(text).has_value();
}

std::optional<int> parse_date(std::string_view text, std::optional<DateOrder> order) {
  const std::optional<DateFields> fields = parse_date_fields(text);
  if (!fields || (fields->needs_order && !order)) return std::nullopt;
  const auto [year, month, day, needs_order] = *fields;
  // NOLINTNEXTLINE(readability-suspicious-call-argument): `fields` has the day-first reading.
  if (needs_order && order == DateOrder::month_first) return to_day_number(year, day, month);
  return to_day_number(year, month, day);
}

std::optional<std::vector<double>> parse_dates(std::span<const std::string> texts,
                                               std::optional<DateOrder> order) {
  std::vector<double> days;
  for (const std::string& text : texts) {
    const std::optional<int> day = parse_date(text, order);
    if (!day) return std::nullopt;
    days.push_back(*day);
  }
  return days;
}

void validate_date_column(const Table& table, const Column& column) {
  if (column.kind != Column::Kind::text || column.is_declared) return;
  const std::vector<std::string>& values = column.values;
  const auto count_dates = [&](DateOrder order) {
    return static_cast<std::size_t>(std::ranges::count_if(
        values, [&](const std::string& text) { return parse_date(text, order).has_value(); }));
  };
  const auto date_count = static_cast<std::size_t>(std::ranges::count_if(values, is_date_like));
  if (date_count == 0 || date_count < 4 * (values.size() - date_count)) return;
  const std::size_t day_first_count = count_dates(DateOrder::day_first);
  const std::size_t month_first_count = count_dates(DateOrder::month_first);
  // Codes such as `1234-56-78` only have the notation of a date.
  if (2 * std::max(day_first_count, month_first_count) < date_count) return;
  const DateOrder order = table.layout.date_order.value_or(
      day_first_count >= month_first_count ? DateOrder::day_first : DateOrder::month_first);
  const OptionReference as_text{"scale", column.name + "=nominal"};
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (parse_date(values[index], order)) continue;
    throw_value_error(table, column, index, "is not a valid date, unlike other values",
                      Hint("use {} if it denotes a missing value, or {} to read the column as text",
                           {{"missing", truncate_text(values[index])}, as_text}));
  }
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::optional<int> day_first = parse_date(values[index], DateOrder::day_first);
    const std::optional<int> month_first = parse_date(values[index], DateOrder::month_first);
    if (!day_first || !month_first || day_first == month_first) continue;
    throw_value_error(table, column, index,
                      fmt::format("is ambiguous: it can be {} or {}", format_iso_date(*day_first),
                                  format_iso_date(*month_first)),
                      Hint("use {} or {}", {{"date_order", "dmy"}, {"date_order", "mdy"}}),
                      DiagnosticCode::ambiguous_table);
  }
}

}  // namespace entail
