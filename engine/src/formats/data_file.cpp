#include "entail/formats/data_file.hpp"

#include <array>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "entail/formats/scale_file.hpp"
#include "formats/data_readers.hpp"
#include "formats/option_validation.hpp"
#include "formats/table_scaling.hpp"
#include "model/context_builder.hpp"
#include "support/limit_checks.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

/// A context with the name of its file.
using NamedContext = std::pair<std::string, Context>;

constexpr std::string_view kAbsentAttributesNote =
    "attributes that are absent from this file, and false for its objects";

void append_with_file(Diagnostics& output, Diagnostics diagnostics, const std::string& file) {
  for (Diagnostic& diagnostic : diagnostics) diagnostic.location.file = file;
  output.append_range(diagnostics);
}

Data apply_scaling(Table table, Scaling scaling, Diagnostics diagnostics) {
  ScalingResult result = scaling.apply(table);
  diagnostics.append_range(result.diagnostics);
  std::string serialized_scales = serialize_scales(scaling);
  return {.context = std::move(result.context),
          .scaling = std::move(scaling),
          .serialized_scales = std::move(serialized_scales),
          .missing_objects = std::move(result.missing_objects),
          .diagnostics = std::move(diagnostics),
          .object_counts = {table.objects.size()},
          .scale_violations = std::move(result.scale_violations),
          .unlisted_objects = std::move(result.unlisted_objects),
          .table = std::make_shared<const Table>(std::move(table))};
}

[[noreturn]] void throw_empty_scaling_error(const Table& table, const Scaling& scaling) {
  std::string message = "the table yields no attribute";
  const std::vector<std::string>& ignored = scaling.get_layout().ignored_columns;
  if (table.layout.name_column) {
    message += fmt::format("; column \"{}\" has the object names",
                           truncate_text(*table.layout.name_column));
  }
  if (!ignored.empty()) message += "; ignored columns: " + format_name_sample(ignored);
  throw FileError(DiagnosticCode::empty_input, {table.file}, message,
                  Hint("use {} to keep a column, or {} if the cells were not split",
                       {{"scale", "COLUMN=nominal"}, {"separator", "C"}}));
}

/// The result has no scale knowledge, which need not hold for the objects of a plain context.
Data concatenate_contexts(const std::vector<NamedContext>& parts, Diagnostics diagnostics) {
  Vocabulary names;
  std::size_t object_count = 0;
  for (const auto& [file, part] : parts) {
    names = merge_vocabularies(std::move(names), part.get_attributes());
    object_count += part.get_rows().size();
    check_context_size(file, object_count, names.size());
  }
  Context combined(names);
  for (const auto& [file, part] : parts) {
    Diagnostics notes;
    add_name_note(notes, DiagnosticCode::missing_value, kAbsentAttributesNote,
                  find_missing_names(names, part.get_attributes()));
    append_with_file(diagnostics, std::move(notes), file);
    append_objects(combined, part);
  }
  return {.context = std::move(combined), .diagnostics = std::move(diagnostics)};
}

/// Parses `input` and frees its text, which reduces the peak memory of scaling.
DataSource consume_input(Input& input, const TableOptions& options) {
  DataSource source = parse_data(input, options);
  std::string().swap(input.text.content);
  return source;
}

Data parse_single_input(Input& input, const DataOptions& options) {
  DataSource source = consume_input(input, get_table_options(options));
  validate_data_options(input.path, std::array{get_input_reading(source)}, options);
  if (auto* table = std::get_if<Table>(&source.content)) {
    return scale_table(std::move(*table), options, std::move(source.diagnostics));
  }
  auto& context = std::get<Context>(source.content);
  const std::size_t object_count = context.get_rows().size();
  return {.context = std::move(context),
          .diagnostics = std::move(source.diagnostics),
          .object_counts = {object_count},
          .line_numbers =
              source.sparse ? std::move(source.sparse->line_numbers) : std::vector<std::size_t>(),
          .has_item_attributes = source.sparse.has_value()};
}

}  // namespace

Data scale_table(Table table, const DataOptions& options, Diagnostics diagnostics) {
  ScaleOptions scale_options = options.scales;
  set_default_context_loader(scale_options);
  scale_options.uses_legacy_inference = options.table.uses_legacy_inference;
  Scaling scaling(table, scale_options);
  // A formal context without attributes is written to these formats as a column of names.
  const bool is_context =
      table.layout.column_count == 1 &&
      (options.table.format == FileFormat::cross || options.table.format == FileFormat::arff);
  if (scaling.get_attributes().size() == 0 && !options.scales.scales_only_choices && !is_context) {
    throw_empty_scaling_error(table, scaling);
  }
  diagnostics.append_range(scaling.get_diagnostics());
  KnowledgeBase knowledge;
  if (options.includes_scale_knowledge) knowledge = scaling.build_knowledge();
  Data data = apply_scaling(std::move(table), std::move(scaling), std::move(diagnostics));
  // A violating object has no attribute of its scale, so `exactly one` would not hold for it.
  if (data.scale_violations.empty()) data.scale_knowledge = std::move(knowledge);
  return data;
}

TableOptions get_table_options(const DataOptions& options) {
  TableOptions table = options.table;
  for (const ScaleChoice& choice : options.scales.choices) {
    if (choice.column != "*") table.data_columns.push_back(choice.column);
  }
  table.scale_choices = options.scales.choices;
  return table;
}

void set_default_context_loader(ScaleOptions& options) {
  if (options.load_custom_context) return;
  options.load_custom_context = [](const auto& path) { return read_data(path).context; };
}

void validate_context_options(const std::filesystem::path& path, const DataOptions& options) {
  validate_data_options(path, std::array{InputReading{FileFormat::cxt}}, options);
}

Data read_data(const std::filesystem::path& path, const DataOptions& options) {
  return read_data_files({&path, 1}, options);
}

Data read_data_files(std::span<const std::filesystem::path> paths, const DataOptions& options) {
  return parse_data_files(
      paths | std::views::transform(read_input) | std::ranges::to<std::vector>(), options);
}

Data parse_data_files(std::vector<Input> inputs, const DataOptions& options) {
  if (inputs.size() == 1) return parse_single_input(inputs.front(), options);
  TableOptions table_options = get_table_options(options);
  std::vector<Table> tables;
  std::vector<NamedContext> contexts;
  std::vector<InputReading> readings;
  Data data{.context = Context()};
  for (Input& input : inputs) {
    DataSource source = consume_input(input, table_options);
    readings.push_back(get_input_reading(source));
    append_with_file(data.diagnostics, std::move(source.diagnostics), input.path.string());
    if (auto* table = std::get_if<Table>(&source.content)) {
      if (!table_options.reference_layout) table_options.reference_layout = table->layout;
      tables.push_back(std::move(*table));
    } else {
      contexts.emplace_back(input.path.string(), std::get<Context>(std::move(source.content)));
    }
  }
  if (!inputs.empty()) validate_data_options(inputs.front().path, readings, options);
  std::vector<std::size_t> object_counts;
  object_counts.reserve(tables.size());
  for (const Table& table : tables) object_counts.push_back(table.objects.size());
  for (const auto& [file, context] : contexts) object_counts.push_back(context.get_rows().size());

  if (!tables.empty()) {
    data = scale_table(concatenate_tables(tables, get_table_options(options)), options,
                       std::move(data.diagnostics));
    if (!contexts.empty()) contexts.emplace(contexts.begin(), data.table->file, data.context);
  }
  if (!contexts.empty()) {
    std::vector<ObjectViolation> violations = std::move(data.scale_violations);
    data = concatenate_contexts(contexts, std::move(data.diagnostics));
    data.scale_violations = std::move(violations);
  }
  data.object_counts = std::move(object_counts);
  return data;
}

Data read_matching_data(const Data& reference, const std::filesystem::path& path,
                        const TableOptions& options) {
  TableOptions table_options = options;
  if (reference.scaling) {
    table_options.reference_layout = reference.scaling->get_layout();
    merge_markers(table_options, reference.scaling->get_layout());
    table_options.has_saved_scales = true;
    if (!options.skipped_rows)
      table_options.skipped_rows = reference.scaling->get_layout().skipped_rows;
    for (const ScaledColumn& scaled : reference.scaling->get_columns()) {
      table_options.scale_choices.push_back({scaled.name, scaled.scale});
    }
  }
  DataSource source = read_data_source(path, table_options);
  auto* table = std::get_if<Table>(&source.content);
  if (table != nullptr && reference.scaling) {
    return apply_scaling(std::move(*table), *reference.scaling, std::move(source.diagnostics));
  }
  // `is_update` prevents dichotomic scales, whose `not` attributes `reference` does not have.
  const Context context = table != nullptr
                              ? Scaling(*table, {.is_update = true}).apply(*table).context
                              : std::get<Context>(std::move(source.content));
  const Vocabulary& names = reference.context.get_attributes();
  Data data{.context = Context(names),
            .diagnostics = std::move(source.diagnostics),
            .object_counts = {context.get_rows().size()}};
  append_objects(data.context, context);
  add_name_note(data.diagnostics, DiagnosticCode::missing_value, kAbsentAttributesNote,
                find_missing_names(names, context.get_attributes()));
  add_name_note(data.diagnostics, DiagnosticCode::ignored_data, "ignored unknown attributes",
                find_missing_names(context.get_attributes(), names));
  return data;
}

}  // namespace entail
