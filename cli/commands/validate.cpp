#include "workflows/validate.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "commands/command.hpp"
#include "entail/formats/report.hpp"
#include "entail/support/text.hpp"
#include "options/common_options.hpp"
#include "options/data_options.hpp"

namespace entail::cli {
namespace {

/// Accepts the keyword of a kind, and its JSON key.
FindingKind parse_finding_kind(std::string text) {
  std::ranges::replace(text, '_', '-');
  std::vector<std::string> keywords;
  for (const FindingKind kind : get_all_finding_kinds()) {
    if (keywords.emplace_back(get_name(kind)) == text) return kind;
  }
  throw InvalidValueError(fmt::format("a list of {}", fmt::join(keywords, ", ")));
}

void add_finding_kinds_option(OptionSet& options, const std::string& name,
                              std::optional<FindingKinds>& target, const std::string& help) {
  options.add_repeatable(name, "KIND,...", help, [&target](const std::string& text) {
    FindingKinds& kinds = target ? *target : target.emplace();
    // An empty `text` has no item, and must not pass as an empty list.
    const std::string list = text.empty() ? "," : text;
    for (const auto item : std::views::split(list, ',')) {
      kinds.insert(parse_finding_kind(std::string(trim_whitespace(std::string_view(item)))));
    }
  });
}

}  // namespace

CommandRunner declare_validate_command(OptionSet& options) {
  const auto request = std::make_shared<ValidateRequest>();
  options.add_arguments("KNOWLEDGE", request->input_paths, kKnowledgeHelp);
  add_finding_kinds_option(
      options, "--only", request->selected_kinds,
      "Compute only these: dead, false-optional, redundant, vacuous, core, equivalent");
  add_finding_kinds_option(options, "--fail-on", request->failing_kinds,
                           "Exit with code 1 on a finding of these kinds");
  options.add_flag("--strict", request->is_strict,
                   "Exit with code 1 on any finding, except the core features of the tree alone");
  options.add_paths("--baseline", request->baseline_paths,
                    "Report only the findings that this earlier version lacks; a new dead, "
                    "false-optional or redundant one exits with code 1");
  options.add_text("--explain", "NAME|LINE", request->explained_finding,
                   "Print the reason for one finding; also accepts FILE:LINE");
  options.add_path("--data", request->data_path, "List the rows that violate a statement");
  options.add_option(
      "--max-violations", "N|P%", "Exit with code 0 for up to this many violating rows",
      [request](const std::string& text) { request->max_violations = parse_object_count(text); });
  options.add_conflicts("--strict", {"--fail-on"});
  options.add_conflicts("--explain", {"--data", "--strict", "--only", "--fail-on", "--baseline"});
  options.add_dependents("--data", [&] { add_data_options(options, request->data); });
  add_knowledge_option(options, request->knowledge_paths);
  add_output_options(options, *request, ValidateRequest::kFormats);
  return bind_workflow(run_validate, request);
}

}  // namespace entail::cli
