#include <array>
#include <utility>

#include "entail/formats/answers.hpp"
#include "entail/formats/repairs.hpp"
#include "formats/json/json_writer.hpp"

namespace entail {
namespace {

void write_query_result(JsonWriter& json, QueryResult result) {
  result == QueryResult::unknown ? json.write_raw_value("null")
                                 : json.write_boolean(result == QueryResult::yes);
}

void write_reason(JsonWriter& json, const char* key, const Reason& reason) {
  json.write_key(key).write_sources(reason.statements);
  if (reason.steps.empty()) return;
  json.write_key("steps").write_array(reason.steps, [&](const DerivationStep& step) {
    json.write_object([&] {
      json.write_source_members(step.statement);
      json.write_key("has").write_strings(step.has);
      json.write_key("lacks").write_strings(step.lacks);
    });
  });
}

void write_answer_members(JsonWriter& json, const Answer& answer) {
  json.write_key("question").write_source(answer.question.source);
  write_query_result(json.write_key("follows"), answer.follows);
  if (answer.follows == QueryResult::yes) write_reason(json, "because", answer.reason);
  if (answer.follows == QueryResult::no)
    json.write_key("counterexample").write_strings(answer.counterexample);
}

void write_repair(JsonWriter& json, const Repair& repair, RepairResult::Subject subject) {
  json.write_object([&] {
    if (subject == RepairResult::Subject::statements) {
      json.write_key("remove").write_sources(repair.statements);
      return;
    }
    Names choices = repair.has;
    choices.append_range(repair.lacks);
    json.write_key("retract").write_strings(choices);
    json.write_key("has").write_strings(repair.has);
    json.write_key("lacks").write_strings(repair.lacks);
  });
}

}  // namespace

void write_json(std::ostream& out, const Answer& answer) {
  JsonWriter json(out);
  write_answer_members(json, answer);
  json.finish_result(answer.follows != QueryResult::unknown);
}

void write_json(std::ostream& out, const std::vector<Answer>& answers) {
  JsonWriter json(out);
  write_query_result(json.write_key("follows"), combine_results(answers));
  json.write_key("answers").write_multiline_array(answers, [&](const Answer& answer) {
    json.write_object([&] { write_answer_members(json, answer); });
  });
  json.finish_result(combine_results(answers) != QueryResult::unknown);
}

void write_json(std::ostream& out, const Completion& completion) {
  JsonWriter json(out);
  json.write_key("has").write_strings(completion.has);
  json.write_key("lacks").write_strings(completion.lacks);
  write_query_result(json.write_key("possible"), completion.possible);
  if (completion.possible == QueryResult::yes)
    json.write_key("completion").write_strings(completion.example);
  if (completion.possible == QueryResult::no) write_reason(json, "conflict", completion.conflict);
  json.finish_result(completion.possible != QueryResult::unknown);
}

void write_json(std::ostream& out, const Consequences& consequences) {
  JsonWriter json(out);
  json.write_key("given").write_strings(consequences.given);
  json.write_key("lacks").write_strings(consequences.lacks);
  write_query_result(json.write_key("possible"), consequences.possible);
  if (consequences.possible == QueryResult::yes) {
    json.write_key("forced").write_strings(consequences.forced);
    json.write_key("ruled_out").write_strings(consequences.ruled_out);
  }
  if (consequences.possible == QueryResult::no)
    write_reason(json, "conflict", consequences.conflict);
  json.finish_result(consequences.possible != QueryResult::unknown);
}

void write_json(std::ostream& out, const AttributeExplanation& explanation) {
  using enum AttributeState;
  constexpr std::array kStateNames = {"undecided", "selected", "deselected", "forced", "ruled_out"};
  JsonWriter json(out);
  json.write_key("name").write_string(explanation.name);
  json.write_key("given").write_strings(explanation.has);
  json.write_key("lacks").write_strings(explanation.lacks);
  write_query_result(json.write_key("possible"), explanation.possible);
  if (explanation.possible == QueryResult::no) write_reason(json, "conflict", explanation.reason);
  if (explanation.possible == QueryResult::yes) {
    json.write_key("state").write_string(kStateNames.at(std::to_underlying(explanation.state)));
    if (explanation.state == forced || explanation.state == ruled_out) {
      write_reason(json, "because", explanation.reason);
    } else if (explanation.state == undecided) {
      json.write_key("true_in").write_strings(explanation.positive_example);
      json.write_key("false_in").write_strings(explanation.negative_example);
    }
  }
  json.finish_result(explanation.possible != QueryResult::unknown);
}

void write_json(std::ostream& out, const RepairResult& result) {
  JsonWriter json(out);
  write_query_result(json.write_key("consistent"), result.consistent);
  json.write_key("repairs").write_multiline_array(
      result.repairs, [&](const Repair& repair) { write_repair(json, repair, result.subject); });
  json.finish_result(result.complete);
}

}  // namespace entail
