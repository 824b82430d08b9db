// Input limits. Readers throw `FileError` for a file that exceeds one.
#pragma once

#include <cstddef>
#include <cstdint>

namespace [[gnu::visibility("default")]] entail {

/// Also limits the columns of a table.
inline constexpr std::size_t kMaxAttributes = 1'000'000;
inline constexpr std::size_t kMaxObjects = 100'000'000;
/// The product of object count and attribute count; a context stores one bit per cell.
inline constexpr std::uint64_t kMaxCells = 20'000'000'000;
inline constexpr std::size_t kMaxDimacsVariables = 4'000'000;
/// The number of bins or thresholds of one scaled column.
inline constexpr std::size_t kMaxScaleIntervals = 10'000;

inline constexpr std::size_t kMaxLines = 100'000'000;
/// In bytes. JSON and XML are often a single line.
inline constexpr std::size_t kMaxLineLength = 250'000'000;
/// Compressed data may expand to `kMaxExpansionRatio` times its size, or to `kExpansionAllowance`
/// bytes if that is more.
inline constexpr std::size_t kMaxExpansionRatio = 100;
inline constexpr std::size_t kExpansionAllowance = 100'000'000;
/// In bytes, for one answer of an expert program.
inline constexpr std::size_t kMaxAnswerLength = std::size_t{64} << 20U;

/// Applies to brackets in any format, to XML elements, and to `!` and arrows in a formula.
inline constexpr std::size_t kMaxNestingDepth = 1000;

}  // namespace entail
