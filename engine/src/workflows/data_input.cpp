#include "workflows/data_input.hpp"

#include <fmt/core.h>

#include "entail/formats/scale_file.hpp"
#include "workflows/session.hpp"

namespace entail {

DataOptions resolve_data_options(const DataSettings& settings, bool is_verbose) {
  DataOptions options = settings.options;
  options.table.reports_evidence = options.scales.reports_evidence = is_verbose;
  for (const Path& path : settings.scale_paths) read_scale_file(path, options);
  for (const Text& text : settings.scales) parse_scales(text, options);
  const TableOptions& overrides = settings.options.table;
  if (overrides.name_column) options.table.name_column = overrides.name_column;
  if (overrides.decimal_mark) options.table.decimal_mark = overrides.decimal_mark;
  if (overrides.date_order) options.table.date_order = overrides.date_order;
  if (overrides.skipped_rows) options.table.skipped_rows = overrides.skipped_rows;
  if (overrides.has_header.has_value()) options.table.has_header = overrides.has_header;
  if (!settings.missing_markers.empty()) options.table.missing_markers = settings.missing_markers;
  return options;
}

Data load_data(WorkflowSession& session, const Path& path, const DataOptions& options) {
  Data data = read_data(path, options);
  session.add_diagnostics(data.diagnostics);
  return data;
}

Data load_matching_data(WorkflowSession& session, const Data& reference, const Path& path,
                        const TableOptions& options) {
  Data data = read_matching_data(reference, path, options);
  for (Diagnostic& diagnostic : data.diagnostics) diagnostic.location.file = path.string();
  session.add_diagnostics(data.diagnostics);
  return data;
}

void add_violation_note(WorkflowSession& session, const std::vector<ObjectViolation>& violations,
                        const std::string& description) {
  if (violations.empty()) return;
  const std::size_t max_count = session.is_verbose() ? violations.size() : kMaxListedViolations;
  session.add_note(DiagnosticCode::violation,
                   fmt::format("{} {}:{}", description, format_count(violations.size(), "object"),
                               format_violations(violations, max_count)));
}

}  // namespace entail
