#include "workflows/prune.hpp"

#include <fmt/core.h>

#include "entail/formats/feature_model.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/registry.hpp"
#include "model/condition_table.hpp"
#include "workflows/pruning_report.hpp"

namespace entail {
namespace {

/// Returns the format that the output path selects, if only input of that format can produce it.
std::optional<FileFormat> find_required_notation(const PruneRequest& request) {
  using enum FileFormat;
  const std::optional<FileFormat> format = find_output_format(request.output_path.value_or(""));
  return format == dimacs || format == uvl || format == feature_ide ? format : std::nullopt;
}

void validate_notation(const RuleFile& file, FileFormat required) {
  if (file.feature_model ? file.feature_model->format == required
                         : file.dimacs && required == FileFormat::dimacs) {
    return;
  }
  throw FileError(
      DiagnosticCode::unsupported_format, {file.knowledge.get_files().front()},
      fmt::format("cannot write the result as {}: pruning keeps the notation of this file",
                  get_format_name(required)),
      {"use 'convert' to change the format"});
}

PruneOptions make_prune_options(const PruneRequest& request, const RuleFile& file) {
  PruneOptions options = request.options;
  options.explain = request.is_verbose;
  if (!file.feature_model) return options;
  if (options.shorten) {
    throw Error(DiagnosticCode::conflicting_options,
                "cannot shorten the constraints of a feature model",
                {"omit {}, or convert the model to rules first", {{"shorten"}}});
  }
  // The constraints of an imported file are not part of the output.
  for (std::size_t index = 0; index < file.spans.size(); ++index) {
    if (file.spans[index].end == 0) options.fixed_statements.push_back(index);
  }
  return options;
}

}  // namespace

PruneResponse run_prune(const PruneRequest& request, WorkflowHost& host) {
  const std::optional<FileFormat> notation = find_required_notation(request);
  const FileFormat format = notation && !request.format
                                ? FileFormat::text
                                : select_output_format(request, PruneRequest::kFormats);
  WorkflowSession session(request, host, format, {{}, request.knowledge_paths, request.input_path});
  RuleFile file = read_unresolved_rules(request.input_path);
  if (notation) validate_notation(file, *notation);
  KnowledgeBase background = read_unresolved_knowledge(request.knowledge_paths);
  validate_exact_rules(file.knowledge);
  validate_exact_rules(background);
  resolve_knowledge_pair(file.knowledge, background);
  session.add_diagnostics(find_unordered_thresholds(file.knowledge));
  // The writers would reject auxiliary variables too, but only after the computation.
  if (format != FileFormat::text) validate_no_auxiliaries(file.knowledge);
  const PruneOptions options = make_prune_options(request, file);

  const Control control = session.begin_computation();
  PruneResult pruned = prune(file.knowledge, background, options, control);
  if (request.verifies_result && pruned.complete) {
    pruned.complete = verify_result(session, [&] {
      return check_pruned(pruned, file.knowledge, background, options, control);
    });
  }
  session.write_result(pruned.complete, file, background, pruned);
  add_removal_notes(session, pruned.removals);
  if (!file.metadata.complete) {
    session.add_note(DiagnosticCode::incomplete_input,
                     "the input is marked incomplete, and so is the result");
  }
  const std::size_t removed_count = pruned.removals.size();
  const std::size_t written_count = file.knowledge.find_statements(StatementRole::written).size();
  const std::string summary = fmt::format(
      "{} kept, {} removed",
      format_count(written_count - removed_count, file.feature_model ? "constraint" : "rule"),
      removed_count);
  return {session.make_report(pruned.complete, summary), {std::move(file), std::move(pruned)}};
}

}  // namespace entail
