// The table of file formats, and the identification of input files. To add a format, add a
// `FileFormat` enumerator, a directory under formats/, and a row in registry.cpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "entail/formats/rule_file.hpp"
#include "entail/model/file_format.hpp"
#include "entail/support/text.hpp"

namespace entail {

struct DataSource;
struct TableOptions;

enum class ContentKind : std::uint8_t {
  unknown,  ///< Unidentified text, which can be parsed as data or as knowledge.
  data,
  knowledge,
  output,  ///< Never read as data or knowledge.
};

struct FormatDescriptor {
  FileFormat format;
  ContentKind kind;
  std::string_view name;              ///< The option value that selects the format.
  std::string_view description = {};  ///< For messages.
  std::string_view extensions = {};   ///< Separated by spaces.
  /// Tests content that has no leading whitespace. Null if the content cannot identify the format.
  bool (*detect_format)(std::string_view content) = nullptr;
  /// Whether `detect_format` is unambiguous, and so takes precedence over the extension.
  bool overrides_extension = false;
  DataSource (*parse_data)(const Text&, const TableOptions&) = nullptr;
  RuleFile (*parse_knowledge)(Text) = nullptr;
  /// Whether other formats use `extensions` too, so that the content takes precedence over them.
  bool has_generic_extensions = false;
};

/// A decoded and identified file.
struct Input {
  std::filesystem::path path;
  Text text;  ///< The undecoded bytes for a workbook.
  const FormatDescriptor* descriptor;

  [[nodiscard]] ContentKind get_kind() const { return descriptor->kind; }
};

/// Returns the option value that selects `format`.
std::string_view get_format_name(FileFormat format);

/// Returns the format that the extension of `path` implies for output, which may be `unsupported`.
/// Returns `std::nullopt` if it implies none, as for `.txt`.
std::optional<FileFormat> find_output_format(const std::filesystem::path& path);

/// Returns the format that the extension of `path` suggests for input, ignoring `.gz` and `.zst`.
std::optional<FileFormat> find_input_format(const std::filesystem::path& path);

/// Reads `path` (`-` is standard input) once, and identifies it by an unambiguous signature, else
/// by its extension, else by its first line. Throws `FileError`.
Input read_input(const std::filesystem::path& path);

/// Parses `input` as data, in `options.format` if that is set. Throws `FileError`, with the code
/// `wrong_content` if `input` is knowledge.
DataSource parse_data(const Input& input, const TableOptions& options);

/// Like `parse_data`, but leaves `DataSource::content` empty if `DataSource::sparse` is set.
DataSource parse_sparse_data(const Input& input, const TableOptions& options);

/// Parses `input` as knowledge. Throws `FileError`, with the code `wrong_content` if `input` is
/// data other than a `.cxt` context, which is read as a constraint.
RuleFile parse_knowledge(Input input);

}  // namespace entail
