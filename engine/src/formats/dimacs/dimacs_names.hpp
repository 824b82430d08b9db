// The `c 12 name` comments of DIMACS, which must be distinguished from remarks.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace entail {

/// A comment of the form `c NUMBER TEXT`.
struct NumberedComment {
  std::size_t variable = 0;
  std::string text;
  std::size_t line = 0;
  bool is_quoted = false;  ///< `text` was a JSON string, and is a name whatever it contains.
  /// Equal for comments that no other line separates, except blank lines and empty comments.
  std::size_t block = 0;
};

/// Parses `comment`, the text after `c`. Returns `std::nullopt` unless it has a number and a text,
/// and for a commented-out clause.
std::optional<NumberedComment> parse_numbered_comment(std::string_view comment);

/// Returns those of `comments` that name a variable, sorted by variable and without Kconfig types.
/// The counts are those of the header.
std::vector<NumberedComment> select_variable_names(std::vector<NumberedComment> comments,
                                                   std::size_t variable_count,
                                                   std::size_t clause_count);

/// Returns whether a CNF transformation generated `name`, as for `k!0` and `_X1`.
bool is_generated_name(const NumberedComment& name);

/// Returns `name`, one of `name_count` names, so that it reads back unchanged. It is quoted only if
/// necessary, since other tools read the rest of the line verbatim.
std::string format_dimacs_name(const std::string& name, std::size_t name_count);

}  // namespace entail
