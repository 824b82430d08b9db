// The steps of the workflows that evaluate statements on data.
#pragma once

#include <array>

#include "entail/formats/data_check.hpp"
#include "workflows/data_input.hpp"

namespace entail {

struct KnowledgeAndData {
  KnowledgeBase knowledge;  ///< May have approximate rules.
  Data data;                ///< Only the columns whose attributes `knowledge` names are scaled.
};

/// Reads the knowledge at `paths`, and the data at `data_path` with the scales that the knowledge
/// has saved. Adds the diagnostics of the data to `session`. Throws `FileError`.
KnowledgeAndData load_knowledge_and_data(WorkflowSession& session, const Paths& paths,
                                         const Path& data_path, const DataSettings& settings);

struct EvidenceRequest : WorkflowRequest {
  static constexpr std::array kFormats = {FileFormat::text, FileFormat::json, FileFormat::csv};

  std::string statement;  ///< In the rule language.
  Paths knowledge_paths;  ///< Supply saved scales and variable declarations; may be empty.
  Path data_path;
  DataSettings data;
};

using EvidenceResponse = WorkflowResponse<RuleEvidence>;

/// Finds the rows behind `request.statement`. The status is negative if there is an exception.
EvidenceResponse run_evidence(const EvidenceRequest& request, WorkflowHost& host);

}  // namespace entail
