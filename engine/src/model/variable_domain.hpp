// The type rules of variables. Each function throws `FileError` if its arguments violate them.
#pragma once

#include <optional>

#include "entail/model/condition.hpp"

namespace entail {

/// Returns the type that `condition` requires of its variable: `number` or `date` for a threshold
/// with such a constant, and `nominal` for `=` and `!=`. Returns `std::nullopt` for a threshold on
/// other text, such as `size>=L`. Throws, at `source`, for a date that does not exist.
std::optional<VariableDomain::Type> find_required_type(const Condition& condition,
                                                       const SourceLocation& source);

/// Gives `variable` the ordered `type`, unless its declaration or an earlier condition set one.
void infer_type(VariableDomain& variable, VariableDomain::Type type, const SourceLocation& source);

/// Returns `condition` with constants of the type of `variable`. Returns `std::nullopt` if a
/// constant has another type, or if `condition` needs an order that `variable` lacks.
std::optional<Condition> convert_constants(Condition condition, const VariableDomain& variable);

/// Reports that `convert_constants` failed for the condition at `source`.
[[noreturn]] void throw_type_mismatch(const VariableDomain& variable, const SourceLocation& source);

/// Rejects an empty interval, and a value outside the closed list of `variable`.
void validate_condition(const Condition& condition, const VariableDomain& variable,
                        const SourceLocation& source);

/// Restricts `variable` to the values that `declaration` also allows.
void apply_declaration(VariableDomain& variable, const VariableDomain& declaration);

}  // namespace entail
