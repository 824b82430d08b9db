// Reads tables and formal contexts in any data format.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "entail/tables/data.hpp"
#include "entail/tables/table_options.hpp"

namespace [[gnu::visibility("default")]] entail {

struct DataOptions {
  TableOptions table = {};
  ScaleOptions scales = {};
  bool includes_scale_knowledge = true;  ///< If false, `Data::scale_knowledge` stays empty.
};

/// Reads the unscaled table at `path`, or standard input for `-`. A formal context is converted to
/// one yes/no column per attribute. Throws `FileError` for invalid input.
Table read_table(const std::filesystem::path& path, const TableOptions& options = {});

/// Reads the context or table at `path`, or standard input for `-`, and scales a table by
/// `options.scales`. Throws `FileError` for invalid input.
Data read_data(const std::filesystem::path& path, const DataOptions& options = {});

/// Reads all `paths` and concatenates their objects. Tables are scaled together. An object has
/// none of the attributes that occur only in other files. Throws `FileError` for invalid input.
Data read_data_files(std::span<const std::filesystem::path> paths, const DataOptions& options = {});

/// Reads the objects at `path` over the attributes of `reference`, using `reference.scaling` if it
/// is set. Absent and additional attributes are reported in `Data::diagnostics`, and
/// `Data::scale_knowledge` stays empty. Throws `FileError` for invalid input.
Data read_matching_data(const Data& reference, const std::filesystem::path& path,
                        const TableOptions& options = {});

/// Throws `FileError` if `options` refer to table columns. `path` names a formal context.
void validate_context_options(const std::filesystem::path& path, const DataOptions& options);

}  // namespace entail
