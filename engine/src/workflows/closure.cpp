#include "workflows/closure.hpp"

#include "entail/validation/advisor.hpp"
#include "language/statement_text.hpp"
#include "workflows/knowledge_input.hpp"

namespace entail {

ClosureResponse run_closure(const ClosureRequest& request, WorkflowHost& host) {
  WorkflowSession session(request, host, select_output_format(request, ClosureRequest::kFormats),
                          {request.input_paths, request.knowledge_paths});
  KnowledgeBase knowledge =
      load_queried_knowledge(session, request.input_paths, request.knowledge_paths);
  const Control control = session.begin_computation();
  Advisor advisor(std::move(knowledge), control);
  const Names has = parse_names(request.attributes);
  const Names lacks = request.absent_attributes.value_or(Names{});
  if (request.explained_attribute) {
    AttributeExplanation result =
        advisor.explain_attribute(*request.explained_attribute, has, lacks, control.stop);
    return {write_query_result(session, result, result.possible), std::move(result)};
  }
  Consequences result = advisor.find_consequences(has, lacks, control.stop);
  return {write_query_result(session, result, result.possible), std::move(result)};
}

}  // namespace entail
