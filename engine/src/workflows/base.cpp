#include "workflows/base.hpp"

#include <chrono>

#include <fmt/core.h>

#include "bases/checkpoint.hpp"
#include "entail/compliance/bind_conditions.hpp"
#include "language/statement_text.hpp"
#include "workflows/input_set.hpp"
#include "workflows/pruning_report.hpp"

namespace entail {
namespace {

void validate_base_request(const BaseRequest& request) {
  const auto reject_if = [](bool has_conflict, const char* message, const Hint& hint) {
    if (has_conflict) throw Error(DiagnosticCode::conflicting_options, message, hint);
  };
  const bool is_supremum = request.combination == Combination::supremum;
  const bool is_constrained = request.options.constrained;
  reject_if(is_supremum && (request.updated_path || !request.knowledge_paths.empty()),
            "a supremum supports neither knowledge nor an update",
            {"use {} without {} and {}", {{"supremum"}, {"knowledge"}, {"update"}}});
  reject_if(
      is_constrained && (request.updated_path || request.combination != Combination::data_only),
      "a constrained base cannot be combined or updated",
      {"use {} without {}, {} and {}", {{"constrained"}, {"infimum"}, {"supremum"}, {"update"}}});
  reject_if(request.verifies_result && (is_supremum || request.updated_path),
            "cannot verify a supremum or an update: verification requires all objects",
            {"remove {}", {{"check"}}});
  reject_if(request.verifies_result && is_constrained && request.options.pruning.shorten,
            "cannot verify a constrained base after shortening",
            {"remove {} or {}", {{"check"}, {"shorten"}}});
  if (request.checkpoint_seconds && !request.checkpoint_path) {
    throw Error(DiagnosticCode::missing_option, "a checkpoint interval requires a checkpoint file",
                {"add {}", {{"checkpoint", "FILE"}}});
  }
  if (request.checkpoint_path == "-") {
    throw Error(DiagnosticCode::invalid_option, "invalid checkpoint path '-': expected a file");
  }
}

void validate_rank_inputs(const FileUsage& files) {
  for (const Paths& paths : {files.inputs, files.knowledge, Paths{files.updated_input}}) {
    for (const Path& path : paths) {
      if (std::error_code ignored; path != "-" && !is_other(path, ignored)) continue;
      throw Error(DiagnosticCode::invalid_option,
                  fmt::format("cannot read '{}' on every rank: expected a regular file, not "
                              "standard input or a pipe",
                              path.string()));
    }
  }
}

/// Returns the reading of `inputs` that the checkpoint at `path` was computed with: the current
/// one, or that of version 0.3.0. Returns `std::nullopt` if neither matches.
std::optional<InputSet> parse_checkpoint_inputs(const Path& path, const std::vector<Input>& inputs,
                                                DataOptions options,
                                                const KnowledgeBase& background,
                                                const Text& background_scales) {
  const std::optional<RunFingerprint> saved = read_checkpoint(path).transform(
      [](const Checkpoint& checkpoint) { return checkpoint.fingerprint; });
  for (const bool is_legacy : {false, true}) {
    options.table.uses_legacy_inference = is_legacy;
    try {
      InputSet parsed = parse_sources(inputs, options, background, background_scales);
      if (saved && compute_fingerprint(parsed.data.context, {}, {}).data == saved->data)
        return parsed;
    } catch (const FileError&) {
      continue;  // The other reading may accept the table. If not, the caller reports the error.
    }
  }
  return std::nullopt;
}

InputSet read_base_inputs(const BaseRequest& request, const KnowledgeBase& background,
                          const Text& background_scales) {
  const DataOptions options = resolve_data_options(request.data, request.is_verbose);
  if (request.updated_path) {
    return read_update(*request.updated_path, request.input_paths, background, options);
  }
  std::vector<Input> inputs = read_inputs(request.input_paths);
  for (const Input& input : inputs) {
    if (input.get_kind() != ContentKind::knowledge) continue;
    if (request.combination == Combination::data_only) {
      throw FileError(DiagnosticCode::wrong_content, {input.text.name},
                      "expected data, but the file contains rules",
                      {"pass it with {}, or combine it with {} or {}",
                       {{"knowledge"}, {"infimum"}, {"supremum"}}});
    }
    if (request.verifies_result) {
      throw FileError(DiagnosticCode::conflicting_options, {input.text.name},
                      "cannot verify the base of a rule file: verification requires all objects",
                      {"remove {}", {{"check"}}});
    }
  }
  if (std::error_code ignored; is_regular_file(request.checkpoint_path.value_or(""), ignored)) {
    auto resumed = parse_checkpoint_inputs(*request.checkpoint_path, inputs, options, background,
                                           background_scales);
    if (resumed) return std::move(*resumed);
  }
  return parse_sources(std::move(inputs), options, background, background_scales);
}

BaseOptions resolve_base_options(const BaseRequest& request, WorkflowSession& session,
                                 std::size_t object_count) {
  BaseOptions options = request.options;
  options.min_support = request.min_support.to_count(object_count);
  options.pruning.explain = request.is_verbose || session.get_format() == FileFormat::html;
  LongRunOptions& long_run = options.long_run;
  long_run.checkpoint_path = request.checkpoint_path.value_or("");
  if (request.checkpoint_seconds) {
    long_run.checkpoint_interval = std::chrono::duration<double>(*request.checkpoint_seconds);
  }
  long_run.on_resume = [&session, path = long_run.checkpoint_path](std::size_t rule_count) {
    session.add_note(
        DiagnosticCode::recovered_state,
        fmt::format("Resuming from {}, with {}.", path.string(), format_count(rule_count, "rule")));
  };
  return options;
}

/// Makes `control` suggest a support threshold, once, if the computation exceeds `kDelay`.
void attach_support_hint(Control& control, WorkflowSession& session, bool has_min_support) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kDelay(3);
  control.on_progress = [&session, has_min_support, on_progress = std::move(control.on_progress),
                         deadline = Clock::now() + kDelay](const Progress& progress) mutable {
    if (Clock::now() >= deadline) {
      deadline = Clock::time_point::max();
      const std::size_t count = progress.rule_count;
      Hint hint{"{} keeps only the frequent rules, and is much faster", {{"min_support", "5%"}}};
      if (has_min_support) hint = {"a higher {} is faster", {{"min_support"}}};
      session.add_note(
          DiagnosticCode::slow_computation,
          fmt::format("This may take a long time{}.",
                      count > 0 ? " (" + format_count(count, "rule") + " so far)" : ""),
          hint);
    }
    if (on_progress) on_progress(progress);
  };
}

Base compute_base(const BaseRequest& request, const InputSet& inputs,
                  const KnowledgeBase& background, const BaseOptions& options,
                  const Control& control) {
  try {
    return request.combination == Combination::supremum
               ? find_supremum_base(inputs, options, control)
               : find_infimum_base(inputs, background, options, control);
  } catch (const Violation& error) {
    // The other combinations exclude a constrained base.
    if (request.combination != Combination::data_only || request.updated_path) throw;
    throw Violation(error.breaches(), {"fix the data or the knowledge, or allow violations with {}",
                                       {{"constrained"}}});
  }
}

/// One exception refutes a rule, so noisy data has only rules with little support.
void suggest_mining(WorkflowSession& session, const Base& base, std::size_t object_count) {
  constexpr std::size_t kMinObjectCount = 20;
  constexpr double kMinPercent = 5;
  const std::size_t max_support = base.rules.empty() ? 0 : base.rules.front().support;
  if (object_count < kMinObjectCount ||
      max_support >= compute_min_support(object_count, kMinPercent)) {
    return;
  }
  session.add_note(DiagnosticCode::status,
                   base.rules.empty()
                       ? "found no rule without exceptions"
                       : fmt::format("no rule applies to {}% of the objects", kMinPercent),
                   {"the command 'mine' finds rules with exceptions"});
}

std::string format_base_summary(const Base& base, bool has_knowledge) {
  std::string summary = format_count(base.rules.size(), "rule");
  if (base.removed_count == 0) return summary;
  const char* source = base.scales.empty() ? "others" : "scales";
  const bool is_singular = base.removed_count == 1;
  return fmt::format("{}; {} more {} from the {} and {} removed", summary, base.removed_count,
                     is_singular ? "follows" : "follow", has_knowledge ? "knowledge" : source,
                     is_singular ? "was" : "were");
}

}  // namespace

BaseResponse run_base(const BaseRequest& request, WorkflowHost& host) {
  validate_base_request(request);
  const FileUsage files{request.input_paths, request.knowledge_paths,
                        request.updated_path.value_or(""), request.checkpoint_path.value_or(""),
                        "checkpoint"};
  if (host.get_communicator() != nullptr) validate_rank_inputs(files);
  WorkflowSession session(request, host, select_output_format(request, BaseRequest::kFormats),
                          files);
  Text scales;
  const KnowledgeBase background = read_background(request.knowledge_paths, scales);
  InputSet inputs = read_base_inputs(request, background, scales);
  session.add_diagnostics(inputs.data.diagnostics);
  const std::size_t object_count = inputs.data.context.get_rows().size();
  BaseOptions options = resolve_base_options(request, session, object_count);
  options.long_run.ranks = host.get_communicator();

  Control control = session.begin_computation();
  attach_support_hint(control, session, options.min_support > 0);
  Base base = compute_base(request, inputs, background, options, control);
  if (!session.is_root_rank()) {
    return {session.make_report(true, ""), {std::move(inputs), std::move(base)}};
  }
  bool& is_complete = base.metadata.complete;
  if (request.verifies_result && is_complete) {
    is_complete = verify_result(session, [&] {
      return check_base(base, inputs.data.context, bind_conditions(background, inputs.data),
                        options, control);
    });
  }
  session.get_output_options().title =
      format_names({request.input_paths.begin(), request.input_paths.end()});
  if (session.get_format() == FileFormat::html) {
    session.write_result(is_complete, base, inputs.data);
  } else {
    session.write_result(is_complete, base);
  }

  if (request.is_verbose) add_removal_notes(session, base.removals);
  add_violation_note(session, base.violations, "the rules may not hold for");
  if (base.metadata.has_partial_support && !inputs.data.object_counts.empty()) {
    session.add_note(DiagnosticCode::status,
                     fmt::format("support counts only the {} read in this run",
                                 format_count(object_count, "object")));
  }
  if (is_complete && inputs.rule_sets.empty() && request.knowledge_paths.empty() &&
      !base.metadata.is_supremum) {
    suggest_mining(session, base, object_count);
  }
  if (!is_complete && request.checkpoint_path) {
    session.add_note(DiagnosticCode::partial_result,
                     fmt::format("Progress is saved in {}; run the same command to resume.",
                                 request.checkpoint_path->string()));
  }
  return {
      session.make_report(is_complete, format_base_summary(base, !request.knowledge_paths.empty())),
      {std::move(inputs), std::move(base)}};
}

}  // namespace entail
