#pragma once

#include <functional>
#include <memory>
#include <span>

#include "options/option_set.hpp"
#include "process/terminal_host.hpp"

namespace entail::cli {

/// Runs a command whose options have been parsed.
using CommandRunner = std::function<Outcome(TerminalHost&)>;

/// Adds a command's options to the given set, and returns a runner that owns their targets.
using CommandDeclaration = CommandRunner(OptionSet&);

struct CommandDescriptor {
  const char* heading = "";  ///< The group that lists the command in the help.
  const char* name = "";
  CommandDeclaration* declare_command = nullptr;
  const char* purpose = "";
  const char* example = "";
  bool supports_ranks = false;
};

/// Returns all commands, in the order of the help.
std::span<const CommandDescriptor> get_commands();

/// Calls `workflow` with `request`, and prints the report of its response.
template <class Request, class Response>
Outcome run_workflow(Response (*workflow)(const Request&, WorkflowHost&), const Request& request,
                     TerminalHost& host) {
  const auto response = std::make_shared<const Response>(workflow(request, host));
  Outcome outcome = host.print_report(request, response->report);
  outcome.response = response;
  return outcome;
}

/// Returns a runner that owns `request` and passes it to `run_workflow`.
template <class Request>
CommandRunner bind_workflow(auto* workflow, const std::shared_ptr<Request>& request) {
  return [=](TerminalHost& host) { return run_workflow(workflow, *request, host); };
}

CommandDeclaration declare_ask_command, declare_axioms_command, declare_base_command,
    declare_closure_command, declare_concepts_command, declare_convert_command,
    declare_diagnose_command, declare_diff_command, declare_explore_command, declare_mine_command,
    declare_patterns_command, declare_prune_command, declare_repair_command,
    declare_validate_command;

}  // namespace entail::cli
