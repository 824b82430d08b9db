#include "workflows/mine.hpp"

#include <fmt/format.h>

#include "association_rules/search_settings.hpp"
#include "entail/formats/scale_file.hpp"
#include "language/statement_text.hpp"
#include "workflows/input_set.hpp"
#include "workflows/session.hpp"

namespace entail {
namespace {

MiningOptions resolve_mining_options(const MineRequest& request) {
  MiningOptions options = request.options;
  options.min_confidence = request.min_confidence.value_or(request.lists_exceptions ? 0.9 : 0);
  options.sort = request.sort.value_or(RuleMeasure::score);
  options.explain = request.is_verbose;
  if (request.lists_exceptions && !options.top) options.top = 0;
  return options;
}

std::string format_mining_summary(const MiningResult& result) {
  const DroppedCounts& dropped = result.dropped;
  std::vector<std::string> parts;
  for (const auto& [count, reason] :
       {std::pair{dropped.known, "known"}, std::pair{dropped.redundant, "redundant"},
        std::pair{dropped.chance, "not significant"}, std::pair{dropped.overlap, "overlapping"}}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, reason));
  }
  const std::string rules = format_count(result.rules.size(), "rule");
  return parts.empty() ? rules : fmt::format("{}; dropped {}", rules, fmt::join(parts, ", "));
}

/// Says which option to relax, after a complete search has found no rule.
void suggest_relaxation(WorkflowSession& session, const SearchSettings& settings,
                        const DroppedCounts& dropped) {
  std::vector<std::string_view> steps;
  Hint hint;
  const auto add_step = [&](bool is_applicable, std::string_view text, OptionReference option) {
    if (!is_applicable) return;
    steps.push_back(text);
    hint.options.push_back(std::move(option));
  };
  add_step(dropped.known > 0, "list the known rules with {}", {"verbose"});
  add_step(dropped.chance > 0, "keep rules that may be due to chance with {}",
           {"significance", "none"});
  add_step(settings.min_confidence > 0, "lower {}", {"min_confidence"});
  add_step(settings.min_support > 2 || (steps.empty() && settings.min_support > 1), "lower {}",
           {"min_support"});
  add_step(steps.empty() && settings.has_filters, "disable the filters with {}", {"all"});
  hint.text = fmt::to_string(fmt::join(steps, ", or "));
  session.add_note(DiagnosticCode::status, "no rule passes the thresholds and filters",
                   std::move(hint));
}

void add_known_rule_notes(WorkflowSession& session, const MiningResult& result) {
  if (result.known_rules.empty()) return;
  const StatementWriter writer(result.attributes);
  for (const auto& [rule, reason] : result.known_rules) {
    std::string message =
        fmt::format("known: {}\n  follows from",
                    writer.format_statement(Implication{rule.premise, {rule.conclusion}}));
    for (const SourceLocation& source : reason) message += "\n    " + to_string(source);
    session.add_note(DiagnosticCode::status, std::move(message));
  }
}

MineResponse stream_all_rules(const MineRequest& request, WorkflowSession& session, MiningData data,
                              const MiningOptions& options) {
  Control control = session.begin_computation();
  // A progress bar would be mixed with the rules on a terminal.
  if (!request.output_path) control.on_progress = {};
  StreamSummary summary{.complete = false};
  try {
    // Standard output gets the rules so far after a cancellation, but a file must stay unchanged.
    session.write_output(request.output_path.has_value(), [&](std::ostream& out) {
      summary = write_all_rules(out, session.get_format(), data, options, control);
      if (!summary.complete && request.output_path) throw Stopped();
    });
  } catch (const Stopped&) {
    summary.complete = false;
  }
  if (summary.complete && summary.rule_count == 0) {
    suggest_relaxation(session, SearchSettings(options), {});
  }
  return {session.make_report(summary.complete, format_count(summary.rule_count, "rule")),
          {std::move(data), summary}};
}

/// Only the page shows the objects of `data`.
void write_mining_output(WorkflowSession& session, const auto& result, const MiningData& data) {
  if (session.get_format() == FileFormat::html) {
    session.write_result(result.complete, result, data);
  } else {
    session.write_result(result.complete, result);
  }
}

}  // namespace

MineResponse run_mine(const MineRequest& request, WorkflowHost& host) {
  WorkflowSession session(request, host, select_output_format(request, MineRequest::kFormats),
                          {{request.input_path}, request.knowledge_paths});
  Text scales;
  const KnowledgeBase knowledge = read_background(request.knowledge_paths, scales);
  MiningOptions options = resolve_mining_options(request);
  const SearchSettings settings(options, knowledge);
  if (request.data.has_scales()) scales = {};
  MiningData data = read_mining_data(
      request.input_path,
      {request.targets,
       enforce_saved_scales(scales, resolve_data_options(request.data, request.is_verbose)),
       request.lists_exceptions});
  session.add_diagnostics(data.data.diagnostics);
  add_violation_note(session, data.data.scale_violations, "the saved scales do not cover");
  options.min_support = request.min_support.to_count(data.get_objects().size());
  if (options.all && settings.top == 0 && !request.sort && !request.lists_exceptions &&
      session.get_format() != FileFormat::html) {
    return stream_all_rules(request, session, std::move(data), options);
  }

  const Control control = session.begin_computation();
  MiningResult result = find_association_rules(data, knowledge, options, control);
  session.get_output_options().title = format_names({request.input_path});
  std::optional<CellExceptions> exceptions;
  if (request.lists_exceptions) {
    write_mining_output(session, exceptions.emplace(find_cell_exceptions(data, result, control)),
                        data);
  } else {
    write_mining_output(session, result, data);
  }
  add_known_rule_notes(session, result);
  add_violation_note(session, result.violations, "the knowledge does not hold for");
  if (result.complete && result.rules.empty()) {
    suggest_relaxation(session, SearchSettings(options), result.dropped);
  }
  if (exceptions) {
    const std::string summary =
        fmt::format("{} to {}", format_count(exceptions->cells.size(), "exception"),
                    format_count(result.rules.size(), "rule"));
    return {session.make_report(exceptions->complete, summary),
            {std::move(data), std::move(*exceptions)}};
  }
  const std::string summary = format_mining_summary(result);
  return {session.make_report(result.complete, summary), {std::move(data), std::move(result)}};
}

}  // namespace entail
