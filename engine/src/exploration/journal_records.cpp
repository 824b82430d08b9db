#include "exploration/journal_records.hpp"

#include <array>

#include <fmt/core.h>

#include "entail/model/names.hpp"
#include "exploration/journal_file.hpp"
#include "exploration/json_fields.hpp"
#include "language/statement_text.hpp"
#include "support/json_input.hpp"
#include "support/limit_checks.hpp"

namespace entail {
namespace {

using Json = OrderedJson;

constexpr const char* kReadingKey = "reading";
constexpr const char* kCorruptionPrefix = "corrupt journal record: ";

/// Indexed by `ExampleChange::Kind` and by the alternative of `ExpertAnswer::content`,
/// respectively.
constexpr std::array kChangeNames = {"tighten", "drop", "restore"};
constexpr std::array kAnswerEventNames = {"confirm", "refute", "postpone"};

void add_example_fields(Json& object, const Example& example, const Vocabulary& names) {
  object["name"] = example.name;
  object["has"] = to_json_names(get_set_bits(example.has), names);
  object["lacks"] = to_json_names(get_set_bits(example.lacks), names);
}

Json convert_to_json(ExampleId id) {
  return {{id.kind == ExampleId::Kind::object ? "object" : "answer", id.number}};
}

Json convert_to_json(const KnowledgeBase& knowledge) {
  const Vocabulary labels = knowledge.get_labels();
  const StatementWriter writer(labels);
  Json statements = Json::array();
  for (std::size_t index = 0; index < knowledge.get_statements().size(); ++index) {
    const SourceLocation& source = knowledge.get_sources()[index];
    statements.push_back({{"file", source.file},
                          {"line", source.line},
                          {"text", writer.format_statement(knowledge.get_statements()[index])}});
  }
  const auto first_auxiliary =
      labels.get_names().end() - static_cast<std::ptrdiff_t>(knowledge.get_auxiliary_count());
  return {{"files", knowledge.get_files()},
          {"attributes", knowledge.get_attributes().get_names()},
          {"auxiliaries", Names(first_auxiliary, labels.get_names().end())},
          {"statements", std::move(statements)}};
}

std::string serialize_record(Json event, std::span<const ExampleChange> changes,
                             const Vocabulary& names) {
  for (const ExampleChange& change : changes) {
    Json item = {{"change", kChangeNames.at(static_cast<std::size_t>(change.kind))},
                 {"example", convert_to_json(change.example)},
                 {"name", change.name}};
    if (change.kind == ExampleChange::Kind::drop) {
      item["because"] = {{"tighter", convert_to_json(change.subsumed_by)}};
    } else {
      item["has"] = to_json_names(change.has, names);
      item["lacks"] = to_json_names(change.lacks, names);
      item["because"] = change.kind == ExampleChange::Kind::restore
                            ? Json{{"withdrawn", event["answer"]}}
                            : Json{{"background", change.justification.background},
                                   {"answers", change.justification.answers}};
    }
    event["changes"].push_back(std::move(item));
  }
  return format_json_line(event);
}

Vocabulary parse_vocabulary_field(const Json& object) {
  Vocabulary names;
  names.add_names(object.at("attributes").get<Names>());
  return names;
}

KnowledgeBase parse_knowledge_object(const Json& object) {
  Vocabulary names = parse_vocabulary_field(object);
  Vocabulary labels = names;
  std::vector<std::size_t> auxiliaries;
  for (const std::string& label : object.at("auxiliaries").get<Names>()) {
    labels.add_name(label);
    auxiliaries.push_back(auxiliaries.size() + 1);
  }
  std::vector<Statement> statements;
  std::vector<SourceLocation> sources;
  for (const Json& item : object.at("statements")) {
    sources.push_back({item.at("file"), get_json_count(item.at("line")), item.at("text")});
    statements.push_back(parse_statement(sources.back().text, labels));
  }
  return {std::move(names), std::move(statements), std::move(sources),
          object.at("files").get<Names>(), std::move(auxiliaries)};
}

Schema parse_schema(const Json& header) {
  check_context_size({}, header.contains("data") ? header["data"].at("objects").size() : 0,
                     header.at("attributes").size());
  Schema schema{parse_vocabulary_field(header)};
  if (header.contains("knowledge")) schema.knowledge = parse_knowledge_object(header["knowledge"]);
  if (!header.contains("data")) return schema;
  const Json& data = header["data"];
  schema.sample = {data.at("file"), {parse_vocabulary_field(data)}};
  PartialContext& context = schema.sample.context;
  for (const Json& object : data.at("objects")) {
    context.examples.push_back(parse_example_fields(object, context.attributes));
  }
  if (data.contains("scales")) schema.sample.scales = parse_knowledge_object(data["scales"]);
  return schema;
}

ExpertAnswer parse_answer_event(const Json& event, const std::string& kind,
                                const Vocabulary& names) {
  ExpertAnswer answer{get_json_count(event.at("answer")),
                      get_set_bits(parse_names_field(event, "premise", names)),
                      get_set_bits(parse_names_field(event, "conclusion", names)), Postponement{}};
  if (kind == "refute") {
    answer.content = parse_example_fields(event, names);
  } else if (kind == "confirm" && event.value("impossible", false)) {
    answer.content = Implication{answer.premise, {}, true};
  } else if (kind == "confirm") {
    answer.content =
        Implication{answer.premise, event.contains("part")
                                        ? get_set_bits(parse_names_field(event, "part", names))
                                        : answer.conclusion};
  } else if (kind != "postpone") {
    throw Error(DiagnosticCode::corrupt_file, fmt::format("unknown event \"{}\"", kind));
  }
  return answer;
}

void apply_event(const Json& event, JournalState& state) {
  const std::string kind = event.at("event");
  state.complete = kind == "complete";
  if (state.complete) return;
  std::vector<ExpertAnswer>& answers = state.answers;
  const std::size_t number = get_json_count(event.at("answer"));
  if (kind == "withdraw" && number - 1 < answers.size()) {
    answers[number - 1].withdrawn = true;
  } else if (kind != "withdraw" && number == answers.size() + 1) {
    answers.push_back(parse_answer_event(event, kind, state.schema.attributes));
  } else {
    throw Error(
        DiagnosticCode::corrupt_file,
        fmt::format("answer number {} is invalid after {} answers", number, answers.size()));
  }
}

void apply_drops(const Json& line, std::set<ExampleId>& dropped) {
  if (!line.contains("changes")) return;
  for (const Json& change : line["changes"]) {
    const Json& example = change.at("example");
    const ExampleId id =
        example.contains("object")
            ? ExampleId{ExampleId::Kind::object, get_json_count(example["object"])}
            : ExampleId{ExampleId::Kind::answer, get_json_count(example.at("answer"))};
    if (change.at("change") == "drop") dropped.insert(id);
    if (change.at("change") == "restore") dropped.erase(id);
  }
}

}  // namespace

std::string serialize_header(const Schema& schema, std::span<const ExampleChange> changes) {
  Json header =
      Json::parse(std::string(JournalFile::kHeaderPrefix) + std::to_string(kJournalVersion) + '}');
  header[kReadingKey] = 2;
  header["attributes"] = schema.attributes.get_names();
  if (!schema.knowledge.get_files().empty() || !schema.knowledge.get_statements().empty()) {
    header["knowledge"] = convert_to_json(schema.knowledge);
  }
  const auto& [file, context, scales] = schema.sample;
  if (!file.empty() || context != PartialContext{} || !scales.get_statements().empty()) {
    Json objects = Json::array();
    for (const Example& object : context.examples) {
      add_example_fields(objects.emplace_back(), object, context.attributes);
    }
    header["data"] = {{"file", file}, {"attributes", context.attributes.get_names()}};
    header["data"]["objects"] = std::move(objects);
    if (scales.get_attributes().size() > 0) header["data"]["scales"] = convert_to_json(scales);
  }
  return serialize_record(std::move(header), changes, schema.attributes);
}

std::string serialize_answer(const ExpertAnswer& answer, std::span<const ExampleChange> changes,
                             const Vocabulary& names) {
  Json event = {{"event", kAnswerEventNames.at(answer.content.index())}, {"answer", answer.number}};
  event["premise"] = to_json_names(answer.premise, names);
  event["conclusion"] = to_json_names(answer.conclusion, names);
  if (const auto* example = std::get_if<Example>(&answer.content)) {
    add_example_fields(event, *example, names);
  } else if (const auto* rule = std::get_if<Implication>(&answer.content)) {
    if (rule->impossible) {
      event["impossible"] = true;
    } else if (rule->conclusion != answer.conclusion) {
      event["part"] = to_json_names(rule->conclusion, names);
    }
  }
  return serialize_record(std::move(event), changes, names);
}

std::string serialize_withdrawal(std::size_t answer, std::span<const ExampleChange> changes,
                                 const Vocabulary& names) {
  return serialize_record({{"event", "withdraw"}, {"answer", answer}}, changes, names);
}

std::string serialize_completion() {
  return format_json_line({{"event", "complete"}});
}

bool has_legacy_reading(const std::filesystem::path& journal) {
  std::error_code ignored;
  if (!is_regular_file(journal, ignored)) return false;
  const std::vector<std::string> lines =
      JournalFile(journal, JournalFile::Access::read).release_lines();
  return !lines.empty() &&
         !lines.front().starts_with(
             fmt::format("{}{},\"{}\":", JournalFile::kHeaderPrefix, kJournalVersion, kReadingKey));
}

JournalState parse_journal(std::span<const std::string> lines, const std::string& file) {
  JournalState state;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    try {
      check_json_nesting({}, lines[index]);
      const Json line = Json::parse(lines[index]);
      if (index == 0) {
        state.schema = parse_schema(line);
      } else {
        apply_event(line, state);
      }
      apply_drops(line, state.dropped);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const Json::exception& error) {
      throw FileError(DiagnosticCode::corrupt_file, {file, index + 1},
                      kCorruptionPrefix + get_json_error_message(error));
    } catch (const std::exception& error) {
      throw FileError(DiagnosticCode::corrupt_file, {file, index + 1},
                      kCorruptionPrefix + std::string(error.what()));
    }
  }
  return state;
}

}  // namespace entail
