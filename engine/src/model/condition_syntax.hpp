// The spelling of conditions, for the resolver and for the rule language.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "entail/model/condition.hpp"

namespace entail {

/// Returns the length of the comparison operator at the start of `text`, or 0.
std::size_t measure_operator(std::string_view text);

/// Returns the name of a variable, quoted if it would otherwise be read differently.
std::string format_variable_name(std::string_view name);
/// Returns the text of a value, quoted if it would otherwise be read differently.
std::string format_value_text(std::string_view text);

/// Formats `condition` without quotes, as scales name their attributes.
std::string format_unquoted_condition(const Condition& condition);

/// Replaces the no-break spaces in `name` by spaces, unless it has a quoted part.
std::string normalize_spaces(std::string_view name);

/// Returns whether `name` can mean something else without quotes than with them: it has the form
/// of a condition, a no-break space, or the word `and` or `or`.
bool is_interpreted_name(std::string_view name);

/// Throws `FileError`, at `source`, if the words `and` and `or` split `name` into two or more parts
/// that are all conditions or satisfy `is_attribute`.
void validate_no_junction(std::string_view name, const SourceLocation& source,
                          const std::function<bool(std::string_view)>& is_attribute);

}  // namespace entail
