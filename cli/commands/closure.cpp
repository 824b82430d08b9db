#include "workflows/closure.hpp"

#include "commands/command.hpp"
#include "options/choice_options.hpp"
#include "options/common_options.hpp"

namespace entail::cli {

CommandRunner declare_closure_command(OptionSet& options) {
  const auto request = std::make_shared<ClosureRequest>();
  options.add_argument("ATTRIBUTES", request->attributes, "Comma-separated names; '' for none");
  options.add_arguments("KNOWLEDGE", request->input_paths, kKnowledgeHelp);
  add_choices_option(options, "--lacks", request->absent_attributes,
                     "The attributes that are given as false");
  options.add_text("--explain", "NAME", request->explained_attribute,
                   "Print why this attribute is forced or ruled out");
  add_knowledge_option(options, request->knowledge_paths);
  add_output_options(options, *request, ClosureRequest::kFormats);
  return bind_workflow(run_closure, request);
}

}  // namespace entail::cli
