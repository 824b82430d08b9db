// Conditions such as `age>=18`, and the variables that they refer to.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "entail/support/diagnostic.hpp"

namespace [[gnu::visibility("default")]] entail {

/// An exact decimal number, a calendar day, or text.
class Constant {
 public:
  enum class Kind : std::uint8_t { number, date, text };

  Constant() = default;

  /// Parses a decimal with an optional sign and exponent. Returns `std::nullopt` if invalid.
  static std::optional<Constant> parse_number(std::string_view text);
  /// Parses `YYYY-MM-DD`. Returns `std::nullopt` if invalid.
  static std::optional<Constant> parse_date(std::string_view text);
  static Constant make_text(std::string_view text) { return {Kind::text, std::string(text)}; }
  /// Returns a number, a date, or else text. Digits with a leading zero, as in `007`, are text.
  static Constant parse_any(std::string_view text);

  [[nodiscard]] Kind get_kind() const { return kind_; }
  /// Returns the canonical spelling: `1.50` and `15e-1` both give `1.5`.
  [[nodiscard]] const std::string& get_text() const { return text_; }
  [[nodiscard]] bool is_integer() const { return kind_ == Kind::number && !text_.contains('.'); }

  /// Returns the next day, or the smallest greater number with at most `decimal_count` decimals.
  [[nodiscard]] Constant get_successor(std::size_t decimal_count = 0) const;
  /// Returns the previous day, or the largest smaller integer.
  [[nodiscard]] Constant get_predecessor() const;

  /// Orders by kind, and then numerically, chronologically or bytewise.
  std::strong_ordering operator<=>(const Constant& other) const;
  bool operator==(const Constant&) const = default;

 private:
  Constant(Kind kind, std::string text) : kind_(kind), text_(std::move(text)) {}

  Kind kind_ = Kind::text;
  std::string text_;
};

enum class Operator : std::uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };

/// Returns `=`, `!=`, `<`, `<=`, `>` or `>=`.
std::string_view get_operator_symbol(Operator op);

/// The predicate `x op constant`.
struct Comparison {
  Operator op = Operator::equal;
  Constant constant = {};

  /// Returns whether `op` is `<`, `<=`, `>` or `>=`.
  [[nodiscard]] bool is_threshold() const { return op >= Operator::less; }
  [[nodiscard]] bool is_true_for(const Constant& value) const;
  bool operator==(const Comparison&) const = default;
};

/// One comparison on `variable`, or an interval: `18<age<=65` is `age>18` with the upper bound
/// `age<=65`.
struct Condition {
  std::string variable = {};
  Comparison comparison = {};
  std::optional<Comparison> upper_bound = {};

  /// `value` must come from `VariableDomain::parse_value`.
  [[nodiscard]] bool is_true_for(const Constant& value) const {
    return comparison.is_true_for(value) && (!upper_bound || upper_bound->is_true_for(value));
  }
  bool operator==(const Condition&) const = default;
};

/// Parses `x op constant` or `constant < x <= constant`, or returns `std::nullopt`. The constants
/// are returned as text, because their kind depends on the variable.
std::optional<Condition> parse_condition(std::string_view text);

/// Formats `condition` in the rule language, without spaces. This is the name of its attribute.
std::string format_condition(const Condition& condition);

/// The values that a variable can have.
struct VariableDomain {
  enum class Type : std::uint8_t {
    nominal,  ///< Unordered values, read by `Constant::parse_any`.
    text,     ///< Unordered values, compared verbatim.
    number,
    integer,
    date,
  };

  std::string name = {};
  Type type = Type::nominal;
  std::optional<Constant> min = {};   ///< Inclusive.
  std::optional<Constant> max = {};   ///< Inclusive.
  std::vector<Constant> values = {};  ///< The closed list, in ascending order. Empty if open.
  bool is_optional = false;           ///< It may have no value; every condition is then false.
  bool is_declared = false;
  SourceLocation source = {};  ///< The declaration, or else the first condition.

  [[nodiscard]] bool is_ordered() const { return type >= Type::number; }
  /// Parses `text` as a constant of `type`, or returns `std::nullopt`. Ignores the range, the list
  /// and integrality.
  [[nodiscard]] std::optional<Constant> parse_value(std::string_view text) const;
  /// Returns whether `value` satisfies the integrality, the range and the closed list.
  [[nodiscard]] bool has_value(const Constant& value) const;
  bool operator==(const VariableDomain&) const = default;
};

/// States that the opaque attribute `name` of a scale is equivalent to `condition`.
struct ScaleCondition {
  std::string name;
  Condition condition;
};

}  // namespace entail
