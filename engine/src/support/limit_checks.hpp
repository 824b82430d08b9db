// Each check throws `FileError` for input that exceeds a limit. Readers call them before
// allocating.
#pragma once

#include <cstddef>
#include <string_view>

#include "entail/support/diagnostic.hpp"
#include "entail/support/limits.hpp"

namespace entail {

/// `noun` is the plural of the counted item.
void check_limit(std::string_view file, std::size_t line, std::size_t count, std::size_t max_count,
                 std::string_view noun);

void check_nesting(std::string_view file, std::size_t line, std::size_t depth);

void check_context_size(std::string_view file, std::size_t object_count,
                        std::size_t attribute_count, std::size_t line = 0);

/// Checks the count and length of the lines in `bytes`, a file or a prefix of it.
void check_lines(std::string_view file, std::string_view bytes);

/// Checks that `compressed_size` bytes may expand to `expanded_size` bytes.
void check_expansion(std::string_view file, std::uint64_t compressed_size,
                     std::uint64_t expanded_size, const Hint& hint);

/// nlohmann/json parses any depth, but recurses to copy, compare or print a value.
void check_json_nesting(std::string_view file, std::string_view json);

}  // namespace entail
