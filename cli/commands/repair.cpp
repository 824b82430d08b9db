#include "workflows/repair.hpp"

#include "commands/command.hpp"
#include "options/choice_options.hpp"
#include "options/common_options.hpp"

namespace entail::cli {

CommandRunner declare_repair_command(OptionSet& options) {
  const auto request = std::make_shared<RepairRequest>();
  options.add_arguments("KNOWLEDGE", request->input_paths, kKnowledgeHelp);
  add_choices_option(options, "--has", request->present_attributes,
                     "Repair choices instead of the knowledge: the selected attributes");
  add_choices_option(options, "--lacks", request->absent_attributes, "The deselected attributes");
  options.add_count("--max-repairs", request->max_repair_count,
                    "List at most N repairs, smallest first; 0 for all (default: 3)");
  add_knowledge_option(options, request->knowledge_paths);
  add_output_options(options, *request, RepairRequest::kFormats);
  return bind_workflow(run_repair, request);
}

}  // namespace entail::cli
