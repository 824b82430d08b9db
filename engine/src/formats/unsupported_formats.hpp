// Known formats that entail does not read. They are rejected by name, since reading them as a table
// or as rules would give a wrong result or a misleading error.
#pragma once

#include <string>
#include <string_view>

#include "entail/support/text.hpp"

namespace entail {

/// Throws `FileError` if the signature of the undecoded `bytes` or the lower-case `extension`
/// identifies an unsupported format.
void reject_unsupported_file(const Text& bytes, std::string_view extension);

/// Throws `FileError` if the start of `text` identifies an unsupported text format.
void reject_unsupported_text(const Text& text);

/// Returns whether `extension` is one of the space-separated `extensions`.
bool is_listed_extension(std::string_view extensions, std::string_view extension);

}  // namespace entail
