#include "support/compression.hpp"

#include <array>

#include "engine/formats/data_fixture.hpp"
#include "entail/formats/burmeister.hpp"
#include "entail/support/limits.hpp"
#include "support/archives.hpp"

namespace entail {
namespace {

using Compression = test::DataFileTest;

constexpr std::array kCompressors = {test::compress_gzip, test::compress_zstd};

TEST_F(Compression, AppliesToEveryInputWithTheInnerExtension) {
  for (const auto compress : kCompressors) {
    // Without the extension .csv, this would be FIMI.
    const std::string table = "a b\nc\na b\n";
    EXPECT_EQ(read_content("t.csv.GZ", compress(table)).context,
              read_content("t.csv", table).context);
    EXPECT_EQ(format_content("t.fimi.zst", compress("1 1\n")), "1: 1");
    EXPECT_EQ(format_content("t", compress("1 2\n") + compress("") + compress("2\n") + '\0'),
              "1: 1 2 | 2: 2");
    EXPECT_EQ(read_rules(directory_.write_file("k.gz", compress("a -> b\n"))).text, "a -> b\n");
    EXPECT_EQ(read_context(directory_.write_file("c.gz", compress("B\n\n0\n1\n\na\n"))),
              Context({"a"}));
  }
}

TEST_F(Compression, RoundTripsDataOfSeveralChunks) {
  std::string text;
  for (unsigned number = 0; number < 100'000; ++number) text += std::to_string(number * number);
  for (const auto compress : kCompressors)
    EXPECT_TRUE(decompress_bytes("f", compress(text)) == text);
}

TEST_F(Compression, RejectsTruncatedAndCorruptData) {
  for (const auto compress : kCompressors) {
    const std::string bytes = compress("1 2\n2 3\n");
    for (std::size_t size = 4; size < bytes.size(); ++size) {
      expect_errors("t.gz", {{bytes.substr(0, size), DiagnosticCode::truncated_input}});
    }
    expect_errors("t.gz", {{bytes + "trailing text", DiagnosticCode::corrupt_file}});
  }
  std::string bytes = test::compress_gzip("1 2\n");
  bytes[bytes.size() - 5] ^= 1;
  expect_errors("t.gz", {{bytes, DiagnosticCode::corrupt_file}});
}

TEST_F(Compression, RejectsExpansionOverTheLimit) {
  constexpr std::size_t kFrameSize = 1'000'000;
  const std::string frame = test::compress_zstd(std::string(kFrameSize, 'a'));
  std::string bytes;
  for (std::size_t size = 0; size < 100 * kExpansionAllowance; size += kFrameSize) bytes += frame;
  expect_errors("t.zst", {{bytes, DiagnosticCode::limit_exceeded, 0, "100 times"}});
}

TEST(Decoding, KeepsCharactersAcrossChunkBoundaries) {
  for (std::string expected : {"", "a", "aa", "aaa"}) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : expected) utf16 += {letter, '\0'};
    for (int count = 0; count < 30'000; ++count) {
      expected += "𝄞水";
      utf16 += "\x34\xD8\x1E\xDD\x34\x6C";
    }
    EXPECT_TRUE(decode_text("f", expected).content == expected);
    EXPECT_TRUE(decode_text("f", utf16).content == expected);
    EXPECT_THAT(test::catch_diagnostic([&] { decode_text("f", expected + "\n\xFF"); }),
                test::IsDiagnostic(DiagnosticCode::invalid_encoding, 2));
  }
}

TEST(Decoding, IgnoresTheSignatureOfUtf7) {
  EXPECT_EQ(decode_text("f", "+/v/,a").content, "+/v/,a");
}

}  // namespace
}  // namespace entail
