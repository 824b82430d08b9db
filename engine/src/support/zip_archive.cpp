#include "support/zip_archive.hpp"

#include <algorithm>
#include <minizip/unzip.h>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/limit_checks.hpp"

namespace entail {
namespace {

ZipArchive::Cursor& to_cursor(voidpf stream) {
  return *static_cast<ZipArchive::Cursor*>(stream);
}

uLong read_archive(voidpf /*opaque*/, voidpf stream, void* buffer, uLong size) {
  ZipArchive::Cursor& cursor = to_cursor(stream);
  const std::size_t count = cursor.bytes.copy(static_cast<char*>(buffer), size, cursor.offset);
  cursor.offset += count;
  return count;
}

long seek_archive(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
  ZipArchive::Cursor& cursor = to_cursor(stream);
  if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += cursor.offset;
  if (origin == ZLIB_FILEFUNC_SEEK_END) offset += cursor.bytes.size();
  if (offset > cursor.bytes.size()) return -1;
  cursor.offset = offset;
  return 0;
}

}  // namespace

ZipArchive::ZipArchive(std::string file, std::string_view bytes)
    : file_(std::move(file)), cursor_{bytes} {
  zlib_filefunc64_def functions = {};
  functions.opaque = &cursor_;
  functions.zopen64_file = [](voidpf opaque, const void* /*name*/, int /*mode*/) { return opaque; };
  functions.zread_file = read_archive;
  functions.ztell64_file = [](voidpf /*opaque*/, voidpf stream) -> ZPOS64_T {
    return to_cursor(stream).offset;
  };
  functions.zseek64_file = seek_archive;
  functions.zclose_file = [](voidpf /*opaque*/, voidpf /*stream*/) { return 0; };
  functions.zerror_file = [](voidpf /*opaque*/, voidpf /*stream*/) { return 1; };
  handle_ = unzOpen2_64("", &functions);
  if (handle_ == nullptr) throw_corruption("its directory is missing, so it may be truncated");
}

ZipArchive::~ZipArchive() {
  unzClose(handle_);
}

std::optional<std::string> ZipArchive::read_entry(const std::string& name) {
  constexpr int kIgnoreCase = 2;
  constexpr std::size_t kChunkSize = 1UZ << 20U;
  if (unzLocateFile(handle_, name.c_str(), kIgnoreCase) != UNZ_OK) return std::nullopt;
  unz_file_info64 entry = {};
  int status = unzGetCurrentFileInfo64(handle_, &entry, nullptr, 0, nullptr, 0, nullptr, 0);
  // minizip stops at the declared size, so the limit can be checked in advance.
  expanded_size_ += std::min<std::uint64_t>(entry.uncompressed_size, UINT64_MAX - expanded_size_);
  check_expansion(file_, cursor_.bytes.size(), expanded_size_, {});
  if (status == UNZ_OK) status = unzOpenCurrentFile(handle_);
  std::string content;
  for (bool has_data = status == UNZ_OK; has_data && content.size() < entry.uncompressed_size;) {
    const std::size_t offset = content.size();
    const std::size_t size = std::min<std::size_t>(kChunkSize, entry.uncompressed_size - offset);
    content.resize(offset + size);
    has_data = std::cmp_equal(
        unzReadCurrentFile(handle_, &content[offset], static_cast<unsigned>(size)), size);
    if (!has_data) status = UNZ_BADZIPFILE;
  }
  // Closing verifies the checksum.
  if (unzCloseCurrentFile(handle_) != UNZ_OK || status != UNZ_OK) {
    throw_corruption(fmt::format("cannot decompress the entry '{}'", truncate_text(name)));
  }
  return content;
}

void ZipArchive::throw_corruption(const std::string& cause) const {
  throw FileError(DiagnosticCode::corrupt_file, {file_}, "invalid ZIP archive: " + cause);
}

}  // namespace entail
