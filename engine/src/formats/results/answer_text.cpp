#include <algorithm>
#include <array>
#include <ostream>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/answers.hpp"
#include "entail/formats/repairs.hpp"
#include "entail/support/text.hpp"
#include "formats/results/finding_lists.hpp"
#include "validation/choices.hpp"

namespace entail {
namespace {

constexpr std::string_view kCancelledQueryLine = "unknown: the query was cancelled\n";

const char* get_name(QueryResult result) {
  return std::array{"yes", "no", "unknown"}.at(static_cast<std::size_t>(result));
}

/// Appends a phrase such as `a and b are both true` to `text`, unless `names` is empty.
void append_truth_values(std::string& text, const Names& names, std::string_view value) {
  if (names.empty()) return;
  text += text.empty() ? "violated: " : "; ";
  if (names.size() > 1) text += format_names(Names(names.begin(), names.end() - 1)) + " and ";
  const std::array verbs = {"is", "are both", "are all"};
  text += fmt::format("{} {} {}", format_names({names.back()}),
                      verbs.at(std::min(names.size(), verbs.size()) - 1), value);
}

std::string format_step_result(const DerivationStep& step) {
  std::string text = format_literals(step.has, step.lacks);
  if (!text.empty()) return "so " + text;
  append_truth_values(text, step.true_attributes, "true");
  append_truth_values(text, step.false_attributes, "false");
  return text;
}

void write_reason(std::ostream& out, const Reason& reason) {
  if (reason.statements.empty()) out << "  (a tautology: it needs no statement)\n";
  for (const DerivationStep& step : reason.steps) {
    out << "  " << to_string(step.statement);
    if (!step.relates_conditions) out << "  # " << format_step_result(step);
    out << '\n';
  }
  if (!reason.steps.empty()) return;
  for (const SourceLocation& source : reason.statements) out << "  " << to_string(source) << '\n';
}

void write_impossible_choices(std::ostream& out, const Names& has, const Names& lacks,
                              const Reason& conflict) {
  out << "impossible: " << format_literals(has, lacks) << '\n';
  write_reason(out, conflict);
}

void write_numbered_repair(std::ostream& out, const Repair& repair, std::size_t number) {
  out << "repair " << number << ": ";
  if (repair.statements.empty()) {
    out << "retract " << format_literals(repair.has, repair.lacks) << '\n';
    return;
  }
  out << "remove " << format_count(repair.statements.size(), "statement") << '\n';
  for (const SourceLocation& source : repair.statements) out << "  " << to_string(source) << '\n';
}

}  // namespace

QueryResult combine_results(const std::vector<Answer>& answers) {
  return answers.empty() ? QueryResult::yes
                         : std::ranges::max_element(answers, {}, &Answer::follows)->follows;
}

void write_text(std::ostream& out, const Answer& answer) {
  out << get_name(answer.follows) << ": " << to_string(answer.question.source) << '\n';
  if (answer.follows == QueryResult::yes) write_reason(out, answer.reason);
  if (answer.follows == QueryResult::no)
    out << "  counter-example: " << format_attribute_names(answer.counterexample) << '\n';
}

void write_text(std::ostream& out, const std::vector<Answer>& answers) {
  for (const Answer& answer : answers) write_text(out, answer);
}

void write_text(std::ostream& out, const Completion& completion) {
  if (completion.possible == QueryResult::yes) {
    out << "yes: the description can be completed\n  completion: "
        << format_attribute_names(completion.example) << '\n';
  } else if (completion.possible == QueryResult::no) {
    out << "no: the description cannot be completed\n";
    write_reason(out, completion.conflict);
  } else {
    out << kCancelledQueryLine;
  }
}

void write_text(std::ostream& out, const Consequences& consequences) {
  if (consequences.possible == QueryResult::yes) {
    out << "forced: " << format_attribute_names(consequences.forced) << '\n';
    out << "ruled out: " << format_attribute_names(consequences.ruled_out) << '\n';
  } else if (consequences.possible == QueryResult::no) {
    write_impossible_choices(out, consequences.given, consequences.lacks, consequences.conflict);
  } else {
    out << kCancelledQueryLine;
  }
}

void write_text(std::ostream& out, const AttributeExplanation& explanation) {
  using enum AttributeState;
  constexpr std::array kStateNames = {"undecided", "selected", "deselected", "forced", "ruled out"};
  if (explanation.possible == QueryResult::unknown) {
    out << kCancelledQueryLine;
  } else if (explanation.possible == QueryResult::no) {
    write_impossible_choices(out, explanation.has, explanation.lacks, explanation.reason);
  } else {
    out << kStateNames.at(std::to_underlying(explanation.state)) << ": "
        << format_names({explanation.name}) << '\n';
    if (explanation.state == forced || explanation.state == ruled_out) {
      if (explanation.state == ruled_out && !explanation.reason.steps.empty()) {
        out << "  suppose " << format_names({explanation.name}) << '\n';
      }
      write_reason(out, explanation.reason);
    } else if (explanation.state == undecided) {
      out << "  true in: " << format_attribute_names(explanation.positive_example) << '\n';
      out << "  false in: " << format_attribute_names(explanation.negative_example) << '\n';
    }
  }
}

void write_text(std::ostream& out, const RepairResult& result) {
  const bool has_choices = result.subject == RepairResult::Subject::choices;
  if (result.consistent == QueryResult::unknown) {
    out << kCancelledQueryLine;
  } else if (result.consistent == QueryResult::yes) {
    out << "consistent: nothing needs repair\n";
  } else {
    out << (has_choices ? "impossible: no model agrees with all choices\n"
                        : "contradictory: the statements have no model\n");
  }
  for (std::size_t index = 0; index < result.repairs.size(); ++index) {
    write_numbered_repair(out, result.repairs[index], index + 1);
  }
}

}  // namespace entail
