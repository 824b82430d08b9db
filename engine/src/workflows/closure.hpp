#pragma once

#include <array>
#include <variant>

#include "entail/validation/answers.hpp"
#include "workflows/workflow.hpp"

namespace entail {

struct ClosureRequest : WorkflowRequest {
  static constexpr std::array kFormats = {FileFormat::text, FileFormat::json};

  Paths input_paths;                               ///< The queried knowledge.
  Paths knowledge_paths;                           ///< Further knowledge, read after `input_paths`.
  std::string attributes;                          ///< Comma-separated names, in the rule language.
  std::optional<Names> absent_attributes;          ///< The attributes that are given as false.
  std::optional<std::string> explained_attribute;  ///< If set, the result is about this one only.
};

using ClosureResponse = WorkflowResponse<std::variant<Consequences, AttributeExplanation>>;

/// Finds what the choices of `request` imply and exclude. The status is negative if no model agrees
/// with them.
ClosureResponse run_closure(const ClosureRequest& request, WorkflowHost& host);

}  // namespace entail
