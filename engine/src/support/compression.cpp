#include "support/compression.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "support/limit_checks.hpp"

namespace entail {
namespace {

constexpr std::size_t kDecompressionChunkSize = 1UZ << 17U;

/// The result of one call of a decompressor.
struct DecompressionStep {
  std::size_t input_size = 0;
  std::size_t output_size = 0;
  bool ends_frame = false;
  const char* error = nullptr;
};

class GzipDecompressor {
 public:
  static constexpr std::string_view kName = "gzip";

  GzipDecompressor() {
    constexpr int kGzipHeaderFlag = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipHeaderFlag) != Z_OK) throw std::bad_alloc();
  }
  GzipDecompressor(const GzipDecompressor&) = delete;
  GzipDecompressor& operator=(const GzipDecompressor&) = delete;
  ~GzipDecompressor() { inflateEnd(&stream_); }

  DecompressionStep decompress_chunk(std::span<char> input, std::span<char> output) {
    stream_.next_in = reinterpret_cast<Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output.data());
    stream_.avail_out = static_cast<uInt>(output.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_STREAM_END) inflateReset(&stream_);
    return {input.size() - stream_.avail_in, output.size() - stream_.avail_out,
            status == Z_STREAM_END, status == Z_DATA_ERROR ? stream_.msg : nullptr};
  }

 private:
  z_stream stream_ = {};
};

class ZstdDecompressor {
 public:
  static constexpr std::string_view kName = "zstd";

  ZstdDecompressor() {
    if (!context_) throw std::bad_alloc();
  }

  DecompressionStep decompress_chunk(std::span<char> input, std::span<char> output) {
    ZSTD_inBuffer source{input.data(), input.size(), 0};
    ZSTD_outBuffer target{output.data(), output.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &target, &source);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    return {source.pos, target.pos, status == 0,
            ZSTD_isError(status) != 0 ? ZSTD_getErrorName(status) : nullptr};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

/// Decompresses all frames of `bytes`, since a concatenation of compressed files is valid.
template <class Decompressor>
std::string decompress_frames(const std::string& file, std::string& bytes) {
  const Hint limit_hint{"if you trust the file, decompress it first"};
  Decompressor decompressor;
  std::string content;
  std::string buffer(kDecompressionChunkSize, '\0');
  for (std::size_t offset = 0;;) {
    const DecompressionStep step = decompressor.decompress_chunk(
        std::span(bytes).subspan(offset, std::min(bytes.size() - offset, kDecompressionChunkSize)),
        buffer);
    if (step.error != nullptr) {
      throw FileError(DiagnosticCode::corrupt_file, {file},
                      fmt::format("invalid {} data: {}", Decompressor::kName, step.error));
    }
    offset += step.input_size;
    // The ratio applies to each prefix, so the time to reject a file does not grow with its size.
    check_expansion(file, offset, content.size() + step.output_size, limit_hint);
    content.append(buffer, 0, step.output_size);
    // Block devices pad the last frame with zeros.
    if (step.ends_frame && bytes.find_first_not_of('\0', offset) == std::string::npos) break;
    if (step.input_size == 0 && step.output_size == 0) {
      throw FileError(DiagnosticCode::truncated_input, {file},
                      fmt::format("the {} data is truncated", Decompressor::kName));
    }
  }
  check_lines(file, content);
  return content;
}

}  // namespace

std::string decompress_bytes(const std::string& file, std::string bytes) {
  if (bytes.starts_with("\x1f\x8b")) return decompress_frames<GzipDecompressor>(file, bytes);
  // The second signature is that of a skippable frame, with which pzstd starts a file.
  if (bytes.starts_with("\x28\xb5\x2f\xfd") || bytes.starts_with("\x50\x2a\x4d\x18")) {
    return decompress_frames<ZstdDecompressor>(file, bytes);
  }
  return bytes;
}

}  // namespace entail
