#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

#include "entail/support/text.hpp"

namespace entail {

/// Reads a file, or standard input for `-`, and decompresses gzip or zstd data. The content is not
/// decoded. Throws `FileError`.
Text read_bytes(const std::filesystem::path& path);

/// Like `read_bytes`, and decodes the content.
Text read_text(const std::filesystem::path& path);

/// Returns the extension of `path` in lower case, including the dot.
std::string get_extension(const std::filesystem::path& path);

/// Like `get_extension`, but returns `.csv` for `a.csv.gz` and `a.csv.zst`.
std::string get_content_extension(const std::filesystem::path& path);

/// Returns whether `path` is a device, a pipe, or an open descriptor such as `/dev/stdout`.
bool is_stream(const std::filesystem::path& path);

/// Returns whether both paths resolve to the same file, which need not exist yet.
bool are_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

/// Throws `FileError` if `replace_file` is certain to fail for `path`.
void check_writable(const std::filesystem::path& path);

/// Writes a temporary file and renames it to `path`, so the file is either complete or unchanged.
/// Follows symbolic links, and keeps the owner, group, mode and ACL where permitted. A stream (see
/// `is_stream`) is written directly. Throws `FileError`.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(std::ostream&)>& write);

/// Makes the creation or renaming of `path` durable. Throws `FileError`.
void sync_parent_directory(const std::filesystem::path& path);

/// Deletes the temporary files of all running `replace_file` calls, which then fail. For use before
/// an immediate exit; does not allocate.
void remove_temporary_files();

}  // namespace entail
