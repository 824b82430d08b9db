#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace entail {

inline constexpr std::string_view kZipSignature = "PK\x03\x04";

/// Reads the entries of a ZIP archive in memory, using minizip. All members throw `FileError` if
/// the archive is corrupt.
class ZipArchive {
 public:
  /// `bytes` must outlive the archive. `file` names it in errors.
  ZipArchive(std::string file, std::string_view bytes);
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive();

  /// Returns the content of the entry `name`, matched in any letter case, if there is one. Throws
  /// `FileError` if all entries that were read exceed the expansion limit.
  std::optional<std::string> read_entry(const std::string& name);

  /// The position of minizip in the bytes of the archive.
  struct Cursor {
    std::string_view bytes;
    std::uint64_t offset = 0;
  };

 private:
  [[noreturn]] void throw_corruption(const std::string& cause) const;

  std::string file_;
  Cursor cursor_;
  void* handle_ = nullptr;
  std::uint64_t expanded_size_ = 0;
};

}  // namespace entail
