#include "workflows/diagnose.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "entail/formats/diagnosis.hpp"
#include "workflows/session.hpp"

namespace entail {
namespace {

std::string format_class_summary(const ClassTests& result) {
  const Target& target = result.target;
  const bool is_singular = result.tests.size() == 1;
  std::string summary =
      fmt::format("{}: {} cover{} {} of {} and exclude{} {}", target.name,
                  format_count(result.tests.size(), "good test"), is_singular ? "s" : "",
                  result.covered_count, format_count(target.positives.count(), "object"),
                  is_singular ? "s" : "", format_count(target.negatives.count(), "other"));
  if (result.inseparable_pairs.empty()) return summary;
  return fmt::format("{}; {} cannot be separated", summary, result.inseparable_pairs.size());
}

std::string format_verdict_counts(const std::vector<ClassifiedObject>& objects) {
  std::string text = format_count(objects.size(), "object") + ':';
  for (const auto [index, name] : std::views::enumerate(kClassVerdictNames)) {
    const auto count =
        std::ranges::count(objects, static_cast<ClassVerdict>(index), &ClassifiedObject::verdict);
    text += fmt::format("{} {} {}", index == 0 ? "" : ",", count, name);
  }
  const auto correct_count = std::ranges::count(objects, true, &ClassifiedObject::is_correct);
  const auto incorrect_count = std::ranges::count(objects, false, &ClassifiedObject::is_correct);
  if (correct_count + incorrect_count == 0) return text;
  return fmt::format("{}; {} correct, {} incorrect", text, correct_count, incorrect_count);
}

/// A test can only require attributes, and the default yes/no scale has no attribute for "no".
void suggest_dichotomic_scale(WorkflowSession& session, const Data& data,
                              const Diagnosis& diagnosis) {
  const auto has_inseparable_pair = [](const ClassTests& result) {
    return !result.inseparable_pairs.empty();
  };
  const auto is_yes_no_predictor = [&](const ScaledColumn& column) {
    return column.scale.kind == Scale::Kind::yes_no &&
           column.attributes != diagnosis.classes.front().target.column;
  };
  if (data.scaling && std::ranges::any_of(diagnosis.classes, has_inseparable_pair) &&
      std::ranges::any_of(data.scaling->get_columns(), is_yes_no_predictor)) {
    session.add_note(DiagnosticCode::inferred_scale,
                     "tests cannot require the value no in a yes/no column",
                     {"allow that with {}", {{"dichotomic"}}});
  }
}

/// One object of another class refutes a test, so noisy data has only tests with little support.
void suggest_mining(WorkflowSession& session, const Diagnosis& diagnosis,
                    const std::string& target) {
  constexpr std::size_t kMinPositiveCount = 10;
  const auto has_only_small_tests = [](const ClassTests& result) {
    const std::size_t count = result.target.positives.count();
    const std::size_t max_support = result.tests.empty() ? 0 : result.tests.front().objects.size();
    return count >= kMinPositiveCount && 10 * max_support < count;
  };
  if (!diagnosis.complete || std::ranges::none_of(diagnosis.classes, has_only_small_tests)) return;
  session.add_note(
      DiagnosticCode::status, "a class has no test that covers 10% of its objects",
      {"the command 'mine' with {} finds rules with exceptions", {{"target", target}}});
}

}  // namespace

DiagnoseResponse run_diagnose(const DiagnoseRequest& request, WorkflowHost& host) {
  if (request.target.empty()) {
    throw Error(DiagnosticCode::missing_option, "missing target: expected an attribute or a column",
                {"add {}", {{"target", "NAME"}}});
  }
  WorkflowSession session(request, host, select_output_format(request, DiagnoseRequest::kFormats),
                          {{request.input_path, request.classified_path.value_or("")}});
  DataOptions data_options = resolve_data_options(request.data, request.is_verbose);
  data_options.scales.target = request.target;
  Data data = load_data(session, request.input_path, data_options);
  const std::vector<Target> targets = find_targets(data, request.target);
  if (const std::size_t count = (~(targets[0].positives | targets[0].negatives)).count();
      count > 0) {
    session.add_note(DiagnosticCode::ignored_data,
                     fmt::format("ignoring {} without a class", format_count(count, "object")));
  }
  DiagnosisOptions options = request.options;
  options.min_support = request.min_support.to_count(data.context.get_rows().size());
  const auto format_classes = [](const Diagnosis& diagnosis) {
    return fmt::to_string(
        fmt::join(diagnosis.classes | std::views::transform(format_class_summary), "\n"));
  };

  if (!request.classified_path) {
    Diagnosis diagnosis = diagnose(data.context, targets, options, session.begin_computation());
    diagnosis.serialized_scales = data.serialized_scales;
    session.write_result(diagnosis.complete, data.context, diagnosis);
    suggest_mining(session, diagnosis, request.target);
    suggest_dichotomic_scale(session, data, diagnosis);
    return {session.make_report(diagnosis.complete, format_classes(diagnosis)),
            {std::move(data), std::move(diagnosis)}};
  }
  if (const std::optional<Scaling>& scaling = data.scaling) {
    data_options.table.optional_column =
        scaling->get_columns()[scaling->get_column_index(targets[0].attribute)].name;
  }
  const Data objects =
      load_matching_data(session, data, *request.classified_path, data_options.table);
  const Control control = session.begin_computation();
  Diagnosis diagnosis = diagnose(data.context, get_competing_classes(targets), options, control);
  // A missing test could change any verdict.
  if (!diagnosis.complete) throw Stopped();
  std::vector<ClassifiedObject> verdicts = classify(diagnosis, objects, control);
  session.write_result(true, ClassificationView{&objects.context, &diagnosis, verdicts});
  suggest_dichotomic_scale(session, data, diagnosis);
  return {
      session.make_report(true, format_classes(diagnosis) + '\n' + format_verdict_counts(verdicts)),
      {std::move(data), std::move(diagnosis), std::move(verdicts)}};
}

}  // namespace entail
