#include "support/files.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <memory>
#include <system_error>

#include "entail/support/errors.hpp"
#include "support/compression.hpp"
#include "support/file_access_guard.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"
#include "support/system_error.hpp"

namespace entail {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

std::string read_stream(std::FILE* file, const fs::path& name) {
  constexpr std::size_t kInitialBufferSize = 4096;
  constexpr std::size_t kMaxInitialBufferSize = std::bit_ceil(kMaxLineLength);
  std::error_code size_error;
  const std::uintmax_t size = fs::file_size(name, size_error);
  const std::size_t expected_size = size_error ? kInitialBufferSize : size + 1;
  // The limits are checked while reading, because a stream may be infinite.
  std::string bytes(std::min(expected_size, kMaxInitialBufferSize), '\0');
  std::size_t read_count = 0;
  while ((read_count += std::fread(&bytes[read_count], 1, bytes.size() - read_count, file)) ==
         bytes.size()) {
    check_lines(name.native(), bytes);
    bytes.resize(expected_size > read_count ? std::min(expected_size, 2 * read_count)
                                            : 2 * read_count);
  }
  if (std::ferror(file) != 0) throw_system_error("read", name);
  bytes.resize(read_count);
  check_lines(name.native(), bytes);
  return bytes;
}

Text read_content(std::FILE* file, const fs::path& name) {
  return {name.string(), decompress_bytes(name.native(), read_stream(file, name))};
}

}  // namespace

Text read_bytes(const fs::path& path) {
  if (FileAccessGuard* guard = FileAccessGuard::get_current()) guard->record_read(path);
  if (path == "-") return read_content(stdin, "<stdin>");
  const FileHandle file(std::fopen(path.c_str(), "rb"));
  if (!file) throw_system_error("read", path);
  return read_content(file.get(), path);
}

Text read_text(const fs::path& path) {
  const Text bytes = read_bytes(path);
  return decode_text(bytes.name, bytes.content);
}

std::string get_extension(const fs::path& path) {
  return to_lower_case(path.extension().native());
}

std::string get_content_extension(const fs::path& path) {
  const std::string extension = get_extension(path);
  return extension == ".gz" || extension == ".zst" ? get_extension(path.stem()) : extension;
}

}  // namespace entail
