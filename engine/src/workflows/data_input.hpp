#pragma once

#include "entail/formats/data_file.hpp"
#include "entail/support/text.hpp"
#include "workflows/workflow.hpp"

namespace entail {

class WorkflowSession;

/// Specifies how data is read and scaled.
struct DataSettings {
  DataOptions options;       ///< Its name column and decimal mark override those of the scales.
  Paths scale_paths;         ///< Scale files, applied in order.
  std::vector<Text> scales;  ///< Texts in scale file syntax, applied after `scale_paths`.
  std::vector<std::string> missing_markers;  ///< If not empty, replaces all other markers.

  [[nodiscard]] bool has_scales() const { return !scales.empty() || !scale_paths.empty(); }
};

/// Reads the scales of `settings`, and returns the combined options. If `is_verbose`, reading
/// reports the evidence for each inference. Throws `FileError`.
DataOptions resolve_data_options(const DataSettings& settings, bool is_verbose = false);

/// Calls `read_data`, and adds its diagnostics to `session`.
Data load_data(WorkflowSession& session, const Path& path, const DataOptions& options);

/// Calls `read_matching_data`, and adds its diagnostics to `session` with `path` as their location.
Data load_matching_data(WorkflowSession& session, const Data& reference, const Path& path,
                        const TableOptions& options);

/// Adds a note that lists `violations`, if any. It starts with `description` and their count.
void add_violation_note(WorkflowSession& session, const std::vector<ObjectViolation>& violations,
                        const std::string& description);

}  // namespace entail
