// Parses and classifies the text of a single cell.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace entail {

/// Returns true for yes, y, true, t, 1, x and a check mark, false for no, n, false, f, 0, `.` and
/// `-`, and `std::nullopt` for any other `text`. Case-insensitive.
std::optional<bool> parse_boolean(std::string_view text);

struct Quantity {
  double number = 0;
  std::string_view unit = {};  ///< A percent or currency sign.
};

/// Parses `text` as a number with `decimal_mark`, optional thousands separators and an optional
/// unit. Returns `std::nullopt` for a leading zero or an integer of over 15 digits: those are IDs.
std::optional<Quantity> parse_quantity(std::string_view text, char decimal_mark = '.');

/// Returns whether `text` is a number with either decimal mark, or consists of digits.
bool is_number_like(std::string_view text);

/// Returns the shortest text that parses back to `number`.
std::string format_shortest_number(double number);

/// Returns the indices of `texts`, sorted by numeric prefix and then bytewise.
std::vector<std::size_t> compute_natural_order(std::span<const std::string> texts);

/// Returns the major and minor number of a version such as `3.10` or `3`.
std::optional<std::pair<std::size_t, std::size_t>> parse_version(std::string_view text);

/// The minimum row count for inferring an identifier column from its distinct values alone.
inline constexpr std::size_t kMinIdentifierRows = 8;

}  // namespace entail
