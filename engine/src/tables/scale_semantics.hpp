// The semantics of a fitted scale: its attributes, the intent of each value, and its statements.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "entail/tables/scaling.hpp"

namespace entail {

/// The condition on a cell that one attribute of a scale stands for. A missing cell satisfies none.
struct AttributeMeaning {
  enum class Kind : std::uint8_t {
    yes,
    no,
    equal,     ///< The cell is `value`; as a number if `Scale::is_numeric`.
    interval,  ///< The cell is within `lower` and `upper`, which are numbers or ISO dates.
    levels,    ///< Like `interval`, but in the order of `Scale::values`, as in `size>=M`.
    item,      ///< The cell's set contains `value`.
    custom,    ///< The cell has the attribute `value` in the custom context.
  };

  Kind kind = Kind::yes;
  std::string value = {};
  std::optional<std::string> lower = {};
  std::optional<std::string> upper = {};  ///< Always inclusive.
  bool is_lower_inclusive = false;
};

/// Returns the meaning of each attribute of `scaled`, in attribute order. Reads only
/// `scaled.scale`, which must have its values or cuts, and the `custom_context` of a custom scale.
std::vector<AttributeMeaning> build_attribute_meanings(const ScaledColumn& scaled);

/// Returns the names of the attributes of `scaled`, such as `cap=red`.
std::vector<std::string> build_attribute_names(const ScaledColumn& scaled);

/// The attributes of one value: the range [`begin`, `end`), relative to the scale's first
/// attribute.
struct ValueIntent {
  bool is_in_scale = true;
  Attribute begin = 0;
  Attribute end = 0;
  const AttributeSet* custom_row = nullptr;  ///< Replaces the range for a custom scale.
  std::vector<Attribute> items = {};         ///< Replaces the range for a set scale.
};

/// Returns the intent of each of `column.values` under `scaled`. Throws `FileError` for a value of
/// the wrong type, unless the scale is fixed.
std::vector<ValueIntent> compute_value_intents(const ScaledColumn& scaled, const Table& table,
                                               const Column& column);

/// Returns statements whose models are the value intents of `scaled`, and the empty set if the
/// scale allows missing values.
std::vector<Statement> build_scale_statements(const ScaledColumn& scaled);

}  // namespace entail
