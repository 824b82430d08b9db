#include "workflows/data_check.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "compliance/scale_conditions.hpp"
#include "entail/formats/scale_file.hpp"
#include "formats/data_readers.hpp"
#include "formats/option_validation.hpp"
#include "formats/table_scaling.hpp"
#include "language/statement_text.hpp"
#include "model/condition_table.hpp"
#include "model/context_builder.hpp"
#include "support/name_lists.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"
#include "tables/scale_fitting.hpp"
#include "workflows/input_set.hpp"
#include "workflows/session.hpp"

namespace entail {
namespace {

/// The columns that the names of unresolved knowledge may refer to.
struct ColumnReferences {
  std::set<std::string> variables;  ///< In a declaration, or in a name that may be a condition.
  std::set<std::string> scaled;     ///< In an opaque name such as `"cap=red"`.
};

ColumnReferences find_column_references(const KnowledgeBase& knowledge) {
  const ConditionSources* sources = knowledge.get_condition_sources();
  ColumnReferences references;
  for (const std::string& name : knowledge.get_attributes().get_names()) {
    const std::optional<Condition> condition = parse_condition(name);
    if (condition && sources != nullptr && sources->names.contains(name)) {
      references.variables.insert(condition->variable);
    } else if (const std::size_t end = name.find_first_of("=<>"); end != std::string::npos) {
      references.scaled.insert(condition ? condition->variable : name.substr(0, end));
    }
  }
  if (sources == nullptr) return references;
  for (const VariableDomain& variable : sources->declarations) {
    references.variables.insert(variable.name);
  }
  return references;
}

/// Parses `input`, and keeps each of `variables` as a column unless `options` exclude it.
DataSource parse_checked_data(const Input& input, const DataOptions& options,
                              const std::set<std::string>& variables) {
  TableOptions table_options = get_table_options(options);
  std::optional<TableLayout>& layout = table_options.reference_layout;
  if (layout) {
    std::erase_if(layout->ignored_columns, [&](const std::string& name) {
      return variables.contains(name) &&
             !std::ranges::contains(options.table.ignored_columns, name);
    });
  }
  DataSource source = parse_data(input, table_options);
  auto* table = std::get_if<Table>(&source.content);
  if (table == nullptr || !variables.contains(table->layout.name_column.value_or("")))
    return source;
  std::vector<std::string> objects = std::move(table->objects);
  table_options.name_column = "";
  if (layout) layout->name_column.reset();
  source = parse_data(input, table_options);
  table = std::get_if<Table>(&source.content);
  if (table != nullptr && table->objects.size() == objects.size())
    table->objects = std::move(objects);
  return source;
}

/// Returns no scale for a column that only conditions refer to: they are evaluated on its cells.
std::optional<Scale> select_required_scale(const Table& table, const Column& column,
                                           const Vocabulary& names,
                                           const ColumnReferences& references,
                                           const ScaleOptions& options) {
  const bool is_negated = names.find_attribute("not " + column.name).has_value();
  const auto is_boolean = [](const std::string& text) { return parse_boolean(text).has_value(); };
  if ((is_negated || names.find_attribute(column.name)) &&
      (column.values.empty() || column.kind == Column::Kind::yes_no ||
       (column.kind == Column::Kind::text && std::ranges::any_of(column.values, is_boolean)))) {
    return Scale{.kind = is_negated ? Scale::Kind::dichotomic : Scale::Kind::yes_no,
                 .is_fixed = true};
  }
  if (references.scaled.contains(column.name) ||
      (column.item_separator != 0 && references.variables.contains(column.name))) {
    return select_default_scale(table, column, options);
  }
  return std::nullopt;
}

Data scale_required_columns(Table table, DataOptions options, const Vocabulary& names,
                            const ColumnReferences& references) {
  std::vector<ScaleChoice> choices;
  for (const Column& column : table.columns) {
    const auto is_for_column = [&](const ScaleChoice& choice) {
      return choice.scale.kind != Scale::Kind::automatic &&
             (choice.column == "*" || table.find_column(choice.column) == &column);
    };
    if (std::ranges::any_of(options.scales.choices, is_for_column)) continue;
    if (auto scale = select_required_scale(table, column, names, references, options.scales)) {
      choices.push_back({column.name, std::move(*scale)});
    }
  }
  options.scales.choices.append_range(choices);
  options.scales.scales_only_choices = true;
  options.includes_scale_knowledge = false;
  Data data = scale_table(std::move(table), options, {});
  // These notes say that a missing cell has no attribute, but here it is unknown.
  std::erase_if(data.diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.code == DiagnosticCode::missing_value;
  });
  return data;
}

/// The table of the result has only the file, the names and the lines of the objects.
Data to_context_data(DataSource source, const std::string& file,
                     const Vocabulary& used_attributes) {
  Data data{std::get<Context>(std::move(source.content))};
  Table table{.file = file, .objects = data.context.get_objects()};
  if (source.sparse) {
    table.line_numbers = std::move(source.sparse->line_numbers);
    const Vocabulary& items = data.context.get_attributes();
    const Names absent_items = find_missing_names(used_attributes, items);
    // If no name is an item, the knowledge is about other data.
    if (absent_items.size() < used_attributes.size()) {
      add_name_note(data.diagnostics, DiagnosticCode::missing_value, "items that no object has",
                    absent_items);
      extend_attributes(data, merge_vocabularies(items, used_attributes));
    }
  }
  data.table = std::make_shared<const Table>(std::move(table));
  return data;
}

/// The constant of an `=` or `!=` condition, and the first occurrence of that condition.
struct ConstantUse {
  const Constant* constant;
  const SourceLocation* source;
};

/// Returns `text` in lower case and without enclosing single quotes.
std::string normalize_constant_text(std::string_view text) {
  const bool is_quoted = text.size() > 2 && text.starts_with('\'') && text.ends_with('\'');
  return to_lower_case(is_quoted ? text.substr(1, text.size() - 2) : text);
}

/// Appends a warning for each text constant in `uses` that matches a value of `column` only after
/// `normalize_constant_text`.
void append_similar_value_warnings(std::vector<Diagnostic>& warnings, const Column& column,
                                   std::span<const ConstantUse> uses) {
  std::set<std::string_view> unmatched_texts;
  std::map<std::string, std::string_view> similar_values;
  for (const ConstantUse& use : uses) {
    const std::string& text = use.constant->get_text();
    const bool is_boolean = column.kind == Column::Kind::yes_no && parse_boolean(text).has_value();
    if (is_boolean || use.constant->get_kind() != Constant::Kind::text) continue;
    unmatched_texts.insert(text);
    similar_values.try_emplace(normalize_constant_text(text));
  }
  for (const std::string& value : column.values) unmatched_texts.erase(value);
  for (const std::string& value : column.raw_values) unmatched_texts.erase(value);
  if (unmatched_texts.empty()) return;
  for (const std::string& value : column.values) {
    const auto found = similar_values.find(to_lower_case(value));
    if (found != similar_values.end()) found->second = value;
  }
  for (const ConstantUse& use : uses) {
    const std::string& text = use.constant->get_text();
    if (unmatched_texts.erase(text) == 0) continue;
    const std::string_view similar_value = similar_values.at(normalize_constant_text(text));
    if (similar_value.empty()) continue;
    warnings.push_back(
        {Severity::warning,
         DiagnosticCode::invalid_value,
         *use.source,
         fmt::format(R"(column "{}" has no value "{}", but has "{}")", truncate_text(column.name),
                     truncate_text(text), truncate_text(similar_value)),
         {"values are case-sensitive, and single quotes are part of a value"}});
  }
}

/// Appends a warning for each constant in `uses` that is a further spelling of yes or of no.
void append_boolean_spelling_warnings(std::vector<Diagnostic>& warnings, const Column& column,
                                      std::span<const ConstantUse> uses) {
  std::map<bool, std::string_view> spellings;
  for (const ConstantUse& use : uses) {
    const std::string& text = use.constant->get_text();
    const std::optional<bool> value = parse_boolean(text);
    if (!value) continue;
    const std::string_view first_spelling = spellings.try_emplace(*value, text).first->second;
    if (first_spelling == text) continue;
    warnings.push_back(
        {Severity::warning,
         DiagnosticCode::invalid_value,
         *use.source,
         fmt::format(R"("{}" and "{}" are distinct values, so a cell of "{}" matches only one)",
                     first_spelling, text, truncate_text(column.name)),
         {"use one spelling for yes and one for no"}});
  }
}

/// Returns a warning for each constant of the resolved `knowledge` whose spelling keeps it from
/// matching cells of `table`. A rule with such a premise would pass unchecked.
std::vector<Diagnostic> find_misspelled_constants(const KnowledgeBase& knowledge,
                                                  const Table& table) {
  std::vector<Diagnostic> warnings;
  const ConditionSources* sources = knowledge.get_condition_sources();
  if (sources == nullptr) return warnings;
  std::map<std::string_view, std::vector<ConstantUse>> uses_by_variable;
  for (const auto& [name, origin] : sources->names) {
    const std::optional<Attribute> attribute = knowledge.get_attributes().find_attribute(name);
    const Condition* condition = attribute ? knowledge.find_condition(*attribute) : nullptr;
    if (origin.is_implicit || condition == nullptr || condition->comparison.is_threshold())
      continue;
    uses_by_variable[condition->variable].push_back(
        {&condition->comparison.constant, &origin.source});
  }
  for (const Column& column : table.columns) {
    const auto uses = uses_by_variable.find(column.name);
    if (uses == uses_by_variable.end()) continue;
    append_similar_value_warnings(warnings, column, uses->second);
    if (column.kind == Column::Kind::yes_no) {
      append_boolean_spelling_warnings(warnings, column, uses->second);
    }
  }
  return warnings;
}

/// Resolves `knowledge` for the data at `path`.
Data load_checked_data(WorkflowSession& session, KnowledgeBase& knowledge, const Text& saved_scales,
                       const Path& path, const DataSettings& settings) {
  const DataOptions options =
      enforce_saved_scales(saved_scales, resolve_data_options(settings, session.is_verbose()));
  const ColumnReferences references = find_column_references(knowledge);
  const Input input = read_input(path);
  DataSource source = parse_checked_data(input, options, references.variables);
  validate_data_options(path, std::array{get_input_reading(source)}, options);
  auto* table = std::get_if<Table>(&source.content);
  // A wrong header fails below, and the report counts the rows that missing cells affect. Without
  // these notes, a failing run starts with its failure.
  if (table != nullptr && table->layout.has_header && !session.is_verbose()) {
    std::erase_if(source.diagnostics, [](const Diagnostic& diagnostic) {
      return diagnostic.code == DiagnosticCode::inferred_layout ||
             diagnostic.code == DiagnosticCode::missing_value;
    });
  }
  session.add_diagnostics(source.diagnostics);
  const Vocabulary& names = knowledge.get_attributes();
  Data data = table != nullptr
                  ? scale_required_columns(std::move(*table), options, names, references)
                  : to_context_data(std::move(source), input.text.name, names);
  session.add_diagnostics(data.diagnostics);
  resolve_for_data(knowledge, data);
  if (data.table) session.add_diagnostics(find_misspelled_constants(knowledge, *data.table));
  return data;
}

void validate_saved_counts(const KnowledgeBase& knowledge) {
  for (const std::size_t index : knowledge.find_statements(StatementRole::approximate)) {
    if (knowledge.get_origin(index).premise_support > 0) continue;
    throw FileError(DiagnosticCode::approximate_rules, knowledge.get_sources()[index],
                    "cannot check a rule with exceptions: the file lacks its scales or its counts",
                    {"save the rules of the command 'mine' as text or JSON"});
  }
}

}  // namespace

KnowledgeAndData load_knowledge_and_data(WorkflowSession& session, const Paths& paths,
                                         const Path& data_path, const DataSettings& settings) {
  Text scales;
  KnowledgeBase knowledge = read_unresolved_with_scales(paths, scales);
  validate_saved_counts(knowledge);
  Data data = load_checked_data(session, knowledge, scales, data_path, settings);
  return {std::move(knowledge), std::move(data)};
}

EvidenceResponse run_evidence(const EvidenceRequest& request, WorkflowHost& host) {
  WorkflowSession session(request, host, select_output_format(request, EvidenceRequest::kFormats),
                          {{request.data_path}, request.knowledge_paths});
  Text scales;
  KnowledgeBase question =
      read_unresolved_with_scales(request.knowledge_paths, scales).select_statements({});
  question.append_knowledge(parse_question(request.statement));
  const Data data = load_checked_data(session, question, scales, request.data_path, request.data);
  RuleEvidence evidence =
      std::move(find_evidence(question, data, session.begin_computation()).front());
  session.write_result(true, evidence);
  return {session.make_report(true, "", !evidence.exceptions.empty()), std::move(evidence)};
}

}  // namespace entail
