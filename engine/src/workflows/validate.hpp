#pragma once

#include <array>
#include <variant>

#include "entail/validation/answers.hpp"
#include "entail/validation/report.hpp"
#include "workflows/data_input.hpp"

namespace entail {

struct ValidateRequest : WorkflowRequest {
  static constexpr std::array kFormats = {FileFormat::text, FileFormat::json, FileFormat::html,
                                          FileFormat::sarif, FileFormat::csv};

  Paths input_paths;       ///< The validated knowledge.
  Paths knowledge_paths;   ///< Further knowledge, read after `input_paths`.
  OptionalPath data_path;  ///< Objects to check against the knowledge.
  DataSettings data;
  /// The number of violating rows that still passes. A percentage is rounded down.
  std::optional<MinSupport> max_violations;
  Paths baseline_paths;  ///< An earlier version of `input_paths`, whose findings are omitted.
  std::optional<FindingKinds> selected_kinds;  ///< The kinds to compute; by default all.
  /// The kinds that make the status negative, in addition to errors. The default with a baseline is
  /// dead, false-optional and redundant.
  std::optional<FindingKinds> failing_kinds;
  /// An attribute, `LINE` or `FILE:LINE`. If set, the result is the explanation of that finding.
  std::optional<std::string> explained_finding;
  bool is_strict = false;  ///< See `Report::count_failures`.
};

struct ValidationResult {
  KnowledgeBase knowledge;
  std::variant<Report, std::vector<Answer>> findings;
};

using ValidateResponse = WorkflowResponse<ValidationResult>;

/// Validates the knowledge of `request`, or explains one finding.
ValidateResponse run_validate(const ValidateRequest& request, WorkflowHost& host);

}  // namespace entail
