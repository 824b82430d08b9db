#pragma once

#include <filesystem>
#include <span>

#include "entail/formats/data_file.hpp"

namespace entail {

struct DataSource;

/// How an input was read, which determines the options that apply to it.
struct InputReading {
  FileFormat format = FileFormat::automatic;
  bool is_table = false;  ///< The result has columns to scale.
  bool is_workbook = false;
};

InputReading get_input_reading(const DataSource& source);

/// Throws `FileError`, located at `path`, if one of `options` applies to none of `readings`.
void validate_data_options(const std::filesystem::path& path,
                           std::span<const InputReading> readings, const DataOptions& options);

}  // namespace entail
