#pragma once

#include <string>

namespace entail {

/// Returns the decompressed `bytes` of `file` if they start with the signature of gzip or zstd, and
/// else `bytes`. Throws `FileError` if the data is corrupt or truncated, or exceeds a limit.
std::string decompress_bytes(const std::string& file, std::string bytes);

}  // namespace entail
