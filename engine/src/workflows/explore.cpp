#include "workflows/explore.hpp"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "compliance/row_reader.hpp"
#include "compliance/scale_conditions.hpp"
#include "entail/exploration/data_expert.hpp"
#include "entail/exploration/program_expert.hpp"
#include "entail/formats/scale_file.hpp"
#include "exploration/journal_records.hpp"
#include "workflows/session.hpp"

namespace entail {
namespace {

void validate_explore_request(const ExploreRequest& request) {
  if (request.journal_path.empty() || request.journal_path == "-") {
    throw Error(
        DiagnosticCode::invalid_option,
        fmt::format("invalid journal path '{}': expected a file", request.journal_path.string()));
  }
  const bool needs_program =
      request.process_count > 1 || (request.is_interactive() && !request.create_expert);
  if (needs_program && !request.expert_command && !request.domain_path) {
    throw Error(DiagnosticCode::missing_option, "missing expert program",
                {"add {}, or remove {}", {{"expert", "COMMAND"}, {"jobs"}}});
  }
}

/// Throws `Error` if `options` differ from the defaults, since there is no table to apply them to.
void validate_default_options(const DataOptions& options) {
  const auto get_fields = [](const DataOptions& source) {
    const TableOptions& table = source.table;
    return std::tie(
        source.scales.dichotomic, source.scales.bin_count, source.includes_scale_knowledge,
        table.ignored_columns, table.name_column, table.format, table.separator, table.decimal_mark,
        table.has_header, table.skipped_line_count, table.keeps_all_rows, table.missing_markers,
        table.skipped_rows, table.date_order, table.sheet, table.object_column, table.item_column);
  };
  if (options.scales.choices.empty() && get_fields(options) == get_fields({})) return;
  throw Error(DiagnosticCode::missing_option, "table and scale options require data",
              {"add {} or {}", {{"data", "FILE"}, {"expert_data", "FILE"}}});
}

/// Relates the conditions of the knowledge in `inputs` to the attributes of `data`.
void relate_knowledge(ExplorationInputs& inputs, const Data& data) {
  if (!inputs.knowledge) return;
  resolve_for_data(*inputs.knowledge, data);
  if (inputs.knowledge->has_conditions()) {
    inputs.knowledge = relate_to_data(std::move(*inputs.knowledge), data);
  }
}

/// Fills `inputs` from the files of `request`, and returns the objects of its `domain_path`.
std::optional<Context> load_exploration_inputs(WorkflowSession& session,
                                               const ExploreRequest& request,
                                               ExplorationInputs& inputs) {
  Text scales = read_exploration_knowledge(request.knowledge_paths, inputs);
  if (request.data.has_scales()) scales = {};
  DataOptions options = resolve_data_options(request.data, request.is_verbose);
  options.table.uses_legacy_inference = has_legacy_reading(request.journal_path);
  // More objects will follow, so no scale may be restricted to the values of the sample.
  DataOptions sample_options = extend_saved_scales(scales, options);
  sample_options.scales.is_update = !sample_options.scales.dichotomic;
  std::optional<Data> sample;
  if (const OptionalPath& path = request.sample_path) {
    if (auto examples = read_examples(*path, sample_options.table.format)) {
      inputs.sample = {path->string(), std::move(*examples)};
    } else {
      sample = load_data(session, *path, sample_options);
      if (std::ranges::any_of(sample->missing_objects, &ObjectSet::any)) {
        session.add_note(DiagnosticCode::missing_value, "missing cells are treated as unknown");
      }
      inputs.sample = to_sample(*sample, path->string());
      relate_knowledge(inputs, *sample);
    }
  }
  const bool has_table = sample && sample->scaling;
  if (const OptionalPath& path = request.domain_path) {
    Data data = has_table ? load_matching_data(session, *sample, *path, options.table)
                          : load_data(session, *path, enforce_saved_scales(scales, options));
    if (!has_table) relate_knowledge(inputs, data);
    Context domain = to_domain(std::move(data), path->string());
    inputs.fallback_attributes = domain.get_attributes();
    return domain;
  }
  if (!request.sample_path) {
    validate_default_options(options);
  } else if (!has_table) {
    validate_context_options(*request.sample_path, options);
  }
  return std::nullopt;
}

Exploration open_exploration(WorkflowSession& session, const ExploreRequest& request,
                             const ExplorationInputs& inputs,
                             const std::optional<Context>& domain) {
  const Path& journal = request.journal_path;
  if (request.exported_part) return Exploration::read_journal(journal, inputs);
  // Validates the domain first, so that a failure does not create a journal.
  std::error_code ignored;
  if (const std::optional<Schema> schema = inputs.build_schema();
      domain && schema && !exists(journal, ignored)) {
    const DataExpert expert(*domain, *schema);
  }
  Exploration exploration = Exploration::open(journal, inputs);
  if (exploration.has_recovered_journal()) {
    session.add_note(DiagnosticCode::recovered_state,
                     journal.string() + ": discarded the last line, which a crash truncated");
  }
  for (const std::size_t number : request.withdrawals) {
    // Skipping withdrawn answers lets the same request resume the exploration.
    const std::vector<ExpertAnswer>& answers = exploration.get_answers();
    if (number == 0 || number > answers.size() || !answers[number - 1].withdrawn) {
      exploration.record_reply({}, Withdrawal{number});
    }
  }
  return exploration;
}

Exploration::Status run_experts(Exploration& exploration, const ExploreRequest& request,
                                const std::optional<Context>& domain, const Control& control) {
  if (domain) {
    DataExpert expert(*domain, exploration);
    return exploration.run(expert, control);
  }
  if (!request.expert_command) {
    // Progress and log output would interleave with the dialogue.
    return exploration.run(*request.create_expert(exploration, control.stop),
                           {control.threads, control.stop});
  }
  try {
    std::deque<ProgramExpert> programs;
    std::vector<Expert*> experts;
    while (experts.size() < request.process_count) {
      experts.push_back(
          &programs.emplace_back(*request.expert_command, exploration.get_schema().attributes));
    }
    return exploration.run(experts, control);
  } catch (const ExpertError& error) {
    Diagnostic diagnostic = error.get_diagnostic();
    std::string& hint = diagnostic.hint.text;
    hint += fmt::format("{}earlier answers are saved in {}; run the same command to resume",
                        hint.empty() ? "" : "\n  ", request.journal_path.string());
    throw Error(std::move(diagnostic));
  }
}

}  // namespace

ExploreResponse run_explore(const ExploreRequest& request, WorkflowHost& host) {
  validate_explore_request(request);
  const bool writes_examples = request.exported_part == ExplorationExport::examples;
  const Hint context_hint{"add {} to write a context", {{"export", "examples"}}};
  const FileFormat format =
      writes_examples ? select_output_format(request, std::array{FileFormat::cxt, FileFormat::json})
                      : select_output_format(request, ExploreRequest::kFormats, context_hint);
  WorkflowSession session(
      request, host, format,
      {.inputs = {request.sample_path.value_or(""), request.domain_path.value_or(""),
                  request.is_interactive() ? "-" : ""},
       .knowledge = request.knowledge_paths,
       .state_path = request.journal_path,
       .state_role = "journal"});
  ExplorationInputs inputs{request.attributes};
  const std::optional<Context> domain = load_exploration_inputs(session, request, inputs);
  Exploration exploration = open_exploration(session, request, inputs, domain);

  const Control control = session.begin_computation();
  const bool is_paused =
      !request.exported_part &&
      run_experts(exploration, request, domain, control) == Exploration::Status::paused;
  std::string summary = format_exploration_summary(exploration);
  if (is_paused) return {session.make_report(true, summary + " so far"), std::nullopt};
  // An export succeeds even if the exploration is unfinished.
  const bool is_final = request.exported_part || exploration.is_complete();
  if (is_final && !exploration.is_complete()) summary += " so far";
  const bool is_reduced = request.reduces_result && is_final;
  ExplorationResult result =
      is_reduced ? compute_reduced_result(exploration, control) : collect_result(exploration);
  writes_examples ? session.write_result(is_final, result.context)
                  : session.write_result(is_final, result);
  if (is_reduced) {
    session.add_note(DiagnosticCode::status,
                     fmt::format("Reduced to {} and {}", format_count(result.rules.size(), "rule"),
                                 format_count(result.context.examples.size(), "example")));
  }
  return {session.make_report(is_final, summary), std::move(result)};
}

}  // namespace entail
