#pragma once

#include "entail/model/knowledge_base.hpp"
#include "entail/support/text.hpp"
#include "entail/validation/answers.hpp"
#include "workflows/session.hpp"

namespace entail {

/// Reads the knowledge at `paths`, then at `background_paths`. Adds a note to `session` for each
/// saved base that may lack rules. Throws `Error` if both lists are empty.
KnowledgeBase load_queried_knowledge(WorkflowSession& session, Paths paths,
                                     const Paths& background_paths);

/// Writes `result`, and returns the report whose status corresponds to `answer`.
WorkflowReport write_query_result(WorkflowSession& session, const auto& result,
                                  QueryResult answer) {
  const bool is_complete = answer != QueryResult::unknown;
  session.write_result(is_complete, result);
  return session.make_report(is_complete, "", answer == QueryResult::no);
}

}  // namespace entail
