// Conditions and variable declarations in JSON.
#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "entail/model/condition.hpp"
#include "formats/json/json_writer.hpp"

namespace entail {

/// Writes `variable`, `operator` and `value`. An interval also has `upper_operator` and
/// `upper_value`.
void write_condition(JsonWriter& json, const Condition& condition);
/// Writes `name`, and those of `type`, `min`, `max`, `values` and `optional` that apply.
void write_variable(JsonWriter& json, const VariableDomain& variable);

// The readers return the constants as text, and throw `FileError` for `file` or a JSON exception.

Condition read_condition(const nlohmann::json& object, const std::string& file);
VariableDomain read_variable(const nlohmann::json& object, const std::string& file);

}  // namespace entail
