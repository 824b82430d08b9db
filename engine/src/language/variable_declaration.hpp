// The `variable` lines of the rule language. `format_variable` is the inverse of the parser.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "entail/model/condition.hpp"
#include "entail/model/knowledge_base.hpp"

namespace entail {

/// Parses the trimmed `line`, which may have a comment. Returns `std::nullopt` unless it starts
/// with `variable` and has no arrow. Throws `FileError` for an invalid declaration.
std::optional<VariableDomain> parse_variable(std::string_view line, std::string_view file,
                                             std::size_t line_number);

/// Returns the keyword of `type`, which is empty for `nominal`.
std::string_view get_type_keyword(VariableDomain::Type type);

/// Returns the declarations that a file with an `attributes:` line needs for the conditions of
/// `knowledge`. An undeclared variable gets one with only its name.
std::vector<VariableDomain> collect_declarations(const KnowledgeBase& knowledge);

/// Returns the attributes of `knowledge` that are not conditions.
std::vector<std::string> collect_declared_names(const KnowledgeBase& knowledge);

/// Returns the `attributes:` line and the `variable` lines of `knowledge`, without terminators.
std::vector<std::string> format_declaration_lines(const KnowledgeBase& knowledge);

}  // namespace entail
