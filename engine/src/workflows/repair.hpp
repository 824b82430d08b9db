#pragma once

#include <array>

#include "entail/validation/repair.hpp"
#include "workflows/workflow.hpp"

namespace entail {

struct RepairRequest : WorkflowRequest {
  static constexpr std::array kFormats = {FileFormat::text, FileFormat::json};

  Paths input_paths;
  Paths knowledge_paths;  ///< Further knowledge, whose statements are never removed.
  /// If either list is set, these choices are repaired, and otherwise the knowledge.
  std::optional<Names> present_attributes;
  std::optional<Names> absent_attributes;
  std::size_t max_repair_count = RepairOptions().max_repair_count;
};

using RepairResponse = WorkflowResponse<RepairResult>;

/// Finds the smallest repairs. The status is negative if a repair is needed.
RepairResponse run_repair(const RepairRequest& request, WorkflowHost& host);

}  // namespace entail
