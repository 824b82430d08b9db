#include "workflows/ask.hpp"

#include <fmt/core.h>

#include "commands/command.hpp"
#include "entail/support/errors.hpp"
#include "options/choice_options.hpp"
#include "options/common_options.hpp"
#include "options/data_options.hpp"
#include "workflows/data_check.hpp"

namespace entail::cli {
namespace {

/// Also accepts a nonexistent file name, so that it is reported as missing and not as a statement
/// with a syntax error.
bool is_file_argument(const Path& argument) {
  std::error_code ignored;
  return argument == "-" || exists(argument, ignored) ||
         (argument.string().find_first_of("<=>: ,") == std::string::npos &&
          argument.has_extension());
}

/// Moves the first of `request.input_paths` to the question field that it stands for.
void extract_question(AskRequest& request) {
  Paths& arguments = request.input_paths;
  if (!is_file_argument(arguments.front())) {
    request.statement = arguments.front().string();
  } else if (!is_file_argument(arguments.back()) && arguments.back().string().contains("->")) {
    throw Error(DiagnosticCode::invalid_option,
                fmt::format("the question '{}' must precede the knowledge files",
                            arguments.back().string()));
  } else {
    request.questions_path = arguments.front();
  }
  arguments.erase(arguments.begin());
}

/// Copies to `evidence` the fields that both forms of the command share.
void copy_shared_fields(EvidenceRequest& evidence, const AskRequest& request) {
  if (request.questions_path) {
    throw Error(
        DiagnosticCode::conflicting_options,
        fmt::format("--data requires one statement as the question, but '{}' is a file name",
                    request.questions_path->string()),
        {"to check a file of statements against data, use validate with {}", {{"data"}}});
  }
  static_cast<WorkflowRequest&>(evidence) = static_cast<const WorkflowRequest&>(request);
  evidence.statement = request.statement;
  evidence.knowledge_paths = request.input_paths;
  evidence.knowledge_paths.append_range(request.knowledge_paths);
}

}  // namespace

CommandRunner declare_ask_command(OptionSet& options) {
  const auto request = std::make_shared<AskRequest>();
  const auto evidence = std::make_shared<EvidenceRequest>();
  options.add_arguments("QUESTION_AND_KNOWLEDGE", request->input_paths,
                        "A statement or a file of statements, then the knowledge files");
  add_choices_option(options, "--has", request->present_attributes,
                     "Instead of a question: can a model have these attributes...");
  add_choices_option(options, "--lacks", request->absent_attributes, "...and lack these?");
  options.add_path("--certificate", request->certificate_directory,
                   "For each entailed question, write a CNF and a DRAT refutation of it", "DIR");
  options.add_conflicts("--certificate", {"--has", "--lacks"});
  options.add_option(
      "--data", "FILE",
      "Count the rows of this data that support the question, and list its exceptions",
      [=](const std::string& text) { evidence->data_path = OptionSet::parse_path(text); });
  options.add_conflicts("--data", {"--has", "--lacks", "--certificate"});
  options.add_dependents("--data", [&] { add_data_options(options, evidence->data); });
  add_knowledge_option(options, request->knowledge_paths);
  add_output_options(options, *request, EvidenceRequest::kFormats);
  return [request, evidence](TerminalHost& host) {
    if (!request->present_attributes && !request->absent_attributes) extract_question(*request);
    if (evidence->data_path.empty()) return run_workflow(run_ask, *request, host);
    copy_shared_fields(*evidence, *request);
    return run_workflow(run_evidence, *evidence, host);
  };
}

}  // namespace entail::cli
