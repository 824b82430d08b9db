#include "workflows/validate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "entail/detail/execution_context.hpp"
#include "entail/formats/findings.hpp"
#include "entail/formats/rule_file.hpp"
#include "entail/model/condition.hpp"
#include "entail/validation/advisor.hpp"
#include "language/statement_text.hpp"
#include "model/condition_table.hpp"
#include "workflows/data_check.hpp"
#include "workflows/knowledge_input.hpp"

namespace entail {
namespace {

/// Per violated statement. The browser holds all rows of a page in memory.
constexpr std::size_t kMaxPageViolations = 1000;

bool has_failure_criteria(const ValidateRequest& request) {
  return request.is_strict || request.failing_kinds || !request.baseline_paths.empty();
}

FindingKinds get_failing_kinds(const ValidateRequest& request) {
  if (request.failing_kinds) return *request.failing_kinds;
  if (request.baseline_paths.empty()) return {};
  return {FindingKind::dead, FindingKind::false_optional, FindingKind::redundant};
}

void check_validate_request(const ValidateRequest& request, FileFormat format) {
  if (!request.data_path && (request.max_violations || format == FileFormat::csv)) {
    throw Error(DiagnosticCode::missing_option,
                request.max_violations ? "a limit on violations requires data"
                                       : "CSV output lists violations, so it requires data",
                {"pass a table with {}", {{"data"}}});
  }
  if (!request.selected_kinds || !request.failing_kinds) return;
  const FindingKinds& selected = *request.selected_kinds;
  for (const FindingKind kind : *request.failing_kinds) {
    if (kind <= FindingKind::violation || selected.contains(kind) ||
        (kind == FindingKind::vacuous && selected.contains(FindingKind::redundant))) {
      continue;
    }
    throw Error(DiagnosticCode::conflicting_options,
                fmt::format("cannot fail on '{}' findings, which are not computed", get_name(kind)),
                {"add {}", {{"only", get_name(kind)}}});
  }
}

/// Returns whether `file` gives `knowledge` no statement, variable or attribute.
bool is_empty_knowledge_file(const KnowledgeBase& knowledge, const std::string& file) {
  if (std::ranges::contains(knowledge.get_sources(), file, &SourceLocation::file) ||
      std::ranges::any_of(knowledge.get_variables(), [&](const VariableDomain& variable) {
        return variable.source.file == file;
      })) {
    return false;
  }
  // Attributes do not record their file, and a stream cannot be read again.
  if (!std::filesystem::is_regular_file(file)) return knowledge.get_attributes().size() == 0;
  return read_unresolved_knowledge({file}).get_attributes().size() == 0;
}

/// An empty file has no findings, so a truncated one would pass any failure criterion.
void check_empty_files(const KnowledgeBase& knowledge, const ValidateRequest& request,
                       WorkflowSession& session) {
  for (const std::string& file : knowledge.get_files()) {
    if (!is_empty_knowledge_file(knowledge, file)) continue;
    const std::string message = "the file has no statements, so there is nothing to validate";
    if (has_failure_criteria(request))
      throw FileError(DiagnosticCode::empty_input, {file}, message);
    session.add_diagnostics(
        std::array{Diagnostic{Severity::warning, DiagnosticCode::empty_input, {file}, message}});
  }
}

ValidateResponse run_explanation(KnowledgeBase knowledge, const std::string& subject,
                                 WorkflowSession& session) {
  std::vector<Answer> answers =
      explain_finding(knowledge, subject, session.begin_computation().stop);
  QueryResult result = combine_results(answers);
  // One confirmed finding suffices.
  if (result == QueryResult::no &&
      std::ranges::contains(answers, QueryResult::yes, &Answer::follows)) {
    result = QueryResult::yes;
  }
  return {write_query_result(session, answers, result), {std::move(knowledge), std::move(answers)}};
}

std::size_t compute_max_violations(const MinSupport& limit, std::size_t row_count) {
  if (!limit.percentage) return limit.count;
  // Compensates for the binary rounding of a decimal percentage: 0.57% of 10,000 rows is 57.
  constexpr double kRoundingFactor = 1 + 1e-12;
  return static_cast<std::size_t>(
      std::floor(*limit.percentage * static_cast<double>(row_count) / 100 * kRoundingFactor));
}

std::shared_ptr<const DataReport> run_data_check(const KnowledgeBase& knowledge, const Data& data,
                                                 const ValidateRequest& request,
                                                 const Control& control, WorkflowSession& session) {
  std::size_t max_listed_rows = SIZE_MAX;
  if (!request.is_verbose) {
    if (session.get_format() == FileFormat::text) max_listed_rows = kDefaultMaxFindings;
    if (session.get_format() == FileFormat::html) max_listed_rows = kMaxPageViolations;
  }
  DataReport report = check_data(knowledge, data, control, max_listed_rows);
  report.max_violations = compute_max_violations(request.max_violations.value_or(MinSupport()),
                                                 report.table->objects.size());
  session.add_diagnostics(report.diagnostics);
  return std::make_shared<DataReport>(std::move(report));
}

Report analyze_exact_knowledge(const KnowledgeBase& knowledge,
                               const std::optional<KnowledgeBase>& baseline,
                               const ValidateRequest& request, const Control& control,
                               WorkflowSession& session) {
  ValidateOptions options{.explain = session.get_format() == FileFormat::html,
                          .baseline = baseline ? &*baseline : nullptr};
  if (request.selected_kinds) options.kinds = *request.selected_kinds;
  // CSV shows only violations, so other findings matter only if they can fail the run.
  if (session.get_format() == FileFormat::csv && !has_failure_criteria(request)) {
    options.kinds.clear();
  }
  Report report = validate(knowledge, options, control);
  report.failing_kinds = get_failing_kinds(request);
  report.is_strict = request.is_strict;
  if (report.is_baseline_consistent == false) {
    session.add_note(DiagnosticCode::contradiction,
                     "the baseline is contradictory, so all findings count as new");
  }
  return report;
}

void write_validation_report(const Report& report, WorkflowSession& session) {
  if (session.get_format() != FileFormat::csv) {
    session.write_result(report.complete, report);
  } else if (report.consistent) {
    session.write_result(report.complete, *report.data_report);
  } else {
    throw Contradiction(report.conflict);
  }
}

}  // namespace

ValidateResponse run_validate(const ValidateRequest& request, WorkflowHost& host) {
  const std::span<const FileFormat> formats = ValidateRequest::kFormats;
  const FileFormat format =
      select_output_format(request, request.explained_finding ? formats.first(2) : formats);
  check_validate_request(request, format);
  Paths paths = request.input_paths;
  paths.append_range(request.knowledge_paths);
  Paths other_inputs = request.baseline_paths;
  other_inputs.push_back(request.data_path.value_or(""));
  WorkflowSession session(request, host, format, {other_inputs, paths});

  std::optional<KnowledgeAndData> inputs;
  if (request.data_path) {
    inputs = load_knowledge_and_data(session, paths, *request.data_path, request.data);
  }
  KnowledgeBase knowledge = inputs ? std::move(inputs->knowledge) : read_knowledge(paths);
  session.add_diagnostics(find_unordered_thresholds(knowledge));
  if (request.explained_finding) {
    return run_explanation(std::move(knowledge), *request.explained_finding, session);
  }
  // Approximate rules permit only the check of the data.
  if (has_failure_criteria(request) || request.selected_kinds) validate_exact_rules(knowledge);
  check_empty_files(knowledge, request, session);
  std::optional<KnowledgeBase> baseline;
  if (!request.baseline_paths.empty()) {
    Paths baseline_paths = request.baseline_paths;
    baseline_paths.append_range(request.knowledge_paths);
    baseline = read_knowledge(baseline_paths);
  }

  const ExecutionContext context(session.begin_computation());
  const auto data_report =
      inputs ? run_data_check(knowledge, inputs->data, request, context, session) : nullptr;
  Report report;
  if (knowledge.find_statements(StatementRole::approximate).empty()) {
    report = analyze_exact_knowledge(knowledge, baseline, request, context, session);
  }
  if (data_report && report.consistent) {
    report.data_report = data_report;
    report.finished_kinds.insert(FindingKind::violation);
  }
  session.get_output_options().title = format_names(knowledge.get_files());
  write_validation_report(report, session);
  // The text report contains the summary.
  const bool is_summary_visible = format == FileFormat::text && !request.output_path;
  return {session.make_report(report.complete, is_summary_visible ? "" : format_summary(report),
                              report.has_failed()),
          {std::move(knowledge), std::move(report)}};
}

}  // namespace entail
