#include "workflows/ask.hpp"

#include "entail/formats/findings.hpp"
#include "entail/formats/rule_file.hpp"
#include "entail/validation/advisor.hpp"
#include "workflows/knowledge_input.hpp"

namespace entail {

AskResponse run_ask(const AskRequest& request, WorkflowHost& host) {
  FileUsage files{request.input_paths, request.knowledge_paths};
  files.inputs.push_back(request.questions_path.value_or(""));
  WorkflowSession session(request, host, select_output_format(request, AskRequest::kFormats),
                          files);
  KnowledgeBase knowledge =
      load_queried_knowledge(session, request.input_paths, request.knowledge_paths);
  std::optional<KnowledgeBase> questions;
  if (request.questions_path) {
    // The queried knowledge decides which names of the questions are conditions.
    questions = read_unresolved_knowledge({*request.questions_path});
    validate_exact_rules(*questions);
  }

  const Control control = session.begin_computation();
  const std::stop_token& stop = control.stop;
  Advisor advisor(std::move(knowledge), control);
  if (request.present_attributes || request.absent_attributes) {
    Completion completion =
        advisor.find_completion(request.present_attributes.value_or(Names{}),
                                request.absent_attributes.value_or(Names{}), stop);
    return {write_query_result(session, completion, completion.possible), std::move(completion)};
  }
  std::vector<Answer> answers = questions ? advisor.answer_questions(*questions, stop)
                                          : std::vector{advisor.ask(request.statement, stop)};
  if (request.certificate_directory) {
    write_certificates(*request.certificate_directory, advisor, answers, stop);
  }
  if (questions) {
    return {write_query_result(session, answers, combine_results(answers)), std::move(answers)};
  }
  return {write_query_result(session, answers[0], answers[0].follows), std::move(answers[0])};
}

}  // namespace entail
