#include "entail/tables/scaling.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "entail/language/make_knowledge_base.hpp"
#include "entail/model/names.hpp"
#include "entail/support/text.hpp"
#include "support/limit_checks.hpp"
#include "support/name_lists.hpp"
#include "tables/default_scale.hpp"
#include "tables/raw_table.hpp"
#include "tables/scale_fitting.hpp"
#include "tables/scale_keywords.hpp"
#include "tables/scale_semantics.hpp"

namespace entail {
namespace {

using Kind = Scale::Kind;

/// Returns the scale that `options.choices` assigns to each column; `automatic` if none does.
std::vector<Scale> get_requested_scales(const Table& table, const ScaleOptions& options) {
  std::vector<Scale> scales(table.columns.size());
  for (const ScaleChoice& choice : options.choices) {
    if (choice.column == "*") std::ranges::fill(scales, choice.scale);
  }
  for (const ScaleChoice& choice : options.choices) {
    if (choice.column == "*") continue;
    const auto index = &table.get_column(choice.column) - table.columns.data();
    scales[static_cast<std::size_t>(index)] = choice.scale;
  }
  return scales;
}

/// `columns` has the column names for each default scale, and the ignored ones under `automatic`.
std::vector<Diagnostic> describe_default_scales(std::map<Kind, Names>& columns,
                                                std::size_t bin_count) {
  constexpr DiagnosticCode kCode = DiagnosticCode::inferred_scale;
  std::vector<Diagnostic> notes;
  add_name_note(notes, kCode, "yes-no scale (one attribute per column)", columns[Kind::yes_no]);
  add_name_note(notes, kCode, "dichotomic scale (attributes for yes and for no)",
                columns[Kind::dichotomic]);
  add_name_note(notes, kCode, "nominal scale (one attribute per value)", columns[Kind::nominal]);
  add_name_note(notes, kCode, "set scale (one attribute per item of a cell)", columns[Kind::set],
                Hint("use {} to read each cell as one value", {{"scale", "COLUMN=nominal"}}));
  add_name_note(notes, kCode,
                fmt::format("quantile scale (up to {} equal-frequency bins)", bin_count),
                columns[Kind::bins],
                Hint("use {} or {} to change it", {{"bins", "N"}, {"scale", "COLUMN=SCALE"}}));
  add_name_note(notes, DiagnosticCode::ignored_data,
                "ignored columns that are empty or whose values do not recur",
                columns[Kind::automatic],
                Hint("use {} to keep one", {{"scale", "COLUMN=nominal"}}));
  return notes;
}

Diagnostic describe_selection(const Column& column, const DefaultScale& selected) {
  const std::string_view scale =
      selected.scale ? kScaleKindKeywords.at(std::to_underlying(selected.scale->kind)) : "no";
  return make_note(DiagnosticCode::inferred_scale,
                   fmt::format("column \"{}\" gets {}{} scale: {}", truncate_text(column.name),
                               selected.scale ? "the " : "", scale, selected.reason));
}

/// Adds `intent` to `row`. `offset` is the index of the scale's first attribute.
void set_attributes(AttributeSet& row, const ValueIntent& intent, Attribute offset) {
  for (Attribute index = intent.begin; index < intent.end; ++index) row.set(offset + index);
  for (const Attribute index : intent.items) row.set(offset + index);
  if (intent.custom_row == nullptr) return;
  for (auto index = intent.custom_row->find_first(); index != AttributeSet::npos;
       index = intent.custom_row->find_next(index)) {
    row.set(offset + index);
  }
}

bool is_unordered_list(const Scale& scale) {
  return scale.kind == Kind::nominal || scale.kind == Kind::set;
}

ObjectSet find_missing_objects(const Column& column, const Scale& scale,
                               const std::vector<ValueIntent>& intents) {
  ObjectSet objects(column.cells.size());
  for (std::size_t object = 0; object < objects.size(); ++object) {
    // A value outside a nominal or set scale is not missing: it differs from every listed value.
    objects[object] = column.is_missing(object) ||
                      (!intents[column.cells[object]].is_in_scale &&
                       (!is_unordered_list(scale) || column.get_text(object).empty()));
  }
  return objects;
}

/// Reports two raw values that `fitted` treats as one number, such as `3.1` and `3.10`. One of them
/// may be a value of `requested`, if that scale was saved from an earlier batch.
std::optional<Diagnostic> find_merged_numbers(const Column& column, const Scale& fitted,
                                              const Scale& requested) {
  if (column.kind != Column::Kind::number || column.raw_values.empty()) return std::nullopt;
  std::vector<const std::string*> first_texts(column.values.size());
  if (requested.is_numeric) {
    const ValueIndex index(requested, column);
    for (auto&& [value, first_text] : std::views::zip(column.values, first_texts)) {
      if (const auto match = index.find_index(value)) first_text = &requested.values[*match];
    }
  } else if (column.raw_values.size() == column.values.size()) {
    return std::nullopt;
  }
  for (std::size_t object = 0; object < column.cells.size(); ++object) {
    if (column.is_missing(object)) continue;
    const std::string& text = column.raw_values[column.raw_cells[object]];
    const std::string*& first_text = first_texts[column.cells[object]];
    if (first_text == nullptr) first_text = &text;
    if (*first_text == text) continue;
    if (build_raw_column_if_needed(fitted, column)) break;
    return make_note(
        DiagnosticCode::merged_values,
        fmt::format("'{}' and '{}' in column \"{}\" were read as the same number",
                    truncate_text(*first_text), truncate_text(text), truncate_text(column.name)),
        Hint("use {} to keep them distinct", {{"scale", column.name + "=nominal"}}));
  }
  return std::nullopt;
}

/// On a scale of ascending numbers, `allows_unlisted` admits only numbers, so text violates it.
bool can_be_violated(const ScaledColumn& scaled) {
  const Scale& scale = scaled.scale;
  const bool is_text_list =
      is_unordered_list(scale) || scaled.custom_context || !parse_ascending_numbers(scale.values);
  return scale.is_fixed && !(scale.allows_unlisted && is_text_list);
}

/// Adds the objects with a value outside the scale to `violations`, which keeps the first
/// violation of each object. The text appears in JSON results and must stay unchanged.
void collect_scale_violations(const Column& column, const std::vector<ValueIntent>& intents,
                              ObjectSet& unlisted_objects,
                              std::map<std::size_t, std::string>& violations) {
  for (std::size_t object = 0; object < column.cells.size(); ++object) {
    if (column.is_missing(object) || intents[column.cells[object]].is_in_scale) continue;
    if (column.get_text(object).empty()) continue;
    unlisted_objects.set(object);
    violations.try_emplace(
        object, fmt::format("the saved scale of \"{}\", which has no value '{}'",
                            truncate_text(column.name), truncate_text(column.get_text(object))));
  }
}

/// Maps the cells of one input column to attributes.
struct ColumnMapping {
  const Column* column = nullptr;
  Attribute offset = 0;
  std::vector<ValueIntent> intents = {};
};

}  // namespace

Scaling::Scaling(const Table& table, const ScaleOptions& options) : layout_(table.layout) {
  std::vector<Scale> scales = get_requested_scales(table, options);
  std::map<Kind, Names> default_columns;
  Names incomplete_columns;
  std::vector<Diagnostic> merge_notes;
  std::vector<Diagnostic> evidence;
  for (auto&& [column, scale] : std::views::zip(table.columns, scales)) {
    if (scale.kind == Kind::automatic && !options.scales_only_choices) {
      const DefaultScale selected = infer_default_scale(table, column, options);
      if (options.reports_evidence) evidence.push_back(describe_selection(column, selected));
      scale = selected.scale.value_or(Scale{});
      scale.allows_missing = options.is_update;
      default_columns[scale.kind].push_back(column.name);
    }
    if (scale.kind == Kind::automatic) {
      layout_.ignored_columns.push_back(column.name);
      continue;
    }
    if (column.has_missing_values()) incomplete_columns.push_back(column.name);
    ScaledColumn& scaled = columns_.emplace_back(fit_scale(table, column, scale, options));
    if (auto note = find_merged_numbers(column, scaled.scale, scale)) merge_notes.push_back(*note);
    const Names names = build_attribute_names(scaled);
    check_context_size(table.file, table.objects.size(), attributes_.size() + names.size());
    for (const std::string& name : names) {
      scaled.attributes.insert(scaled.attributes.end(), add_unique_name(attributes_, name));
    }
  }
  // The yes-no scale is not reported for a cross table or an update.
  if (default_columns[Kind::yes_no].size() == scales.size() || options.is_update) {
    default_columns[Kind::yes_no].clear();
  }
  diagnostics_ = describe_default_scales(default_columns, options.bin_count);
  add_name_note(diagnostics_, DiagnosticCode::missing_value,
                "columns with missing values, which produce no attribute", incomplete_columns);
  diagnostics_.append_range(merge_notes);
  diagnostics_.append_range(evidence);
}

ScalingResult Scaling::apply(const Table& table) const {
  const std::size_t object_count = table.objects.size();
  check_context_size(table.file, object_count, attributes_.size());
  std::map<std::string_view, const Column*> unmatched;
  for (const Column& column : table.columns) unmatched.emplace(column.name, &column);

  ScalingResult result{Context(attributes_)};
  std::vector<ColumnMapping> mappings;
  std::deque<Column> raw_columns;  // A deque keeps the pointers in `mappings` valid.
  std::map<std::size_t, std::string> violations;
  Names absent_columns;
  Names unlisted_values;
  for (const ScaledColumn& scaled : columns_) {
    ObjectSet& missing_objects = result.missing_objects.emplace_back(object_count);
    ObjectSet& unlisted_objects = result.unlisted_objects.emplace_back(object_count);
    const auto match = unmatched.extract(scaled.name);
    if (match.empty()) {
      absent_columns.push_back(scaled.name);
      missing_objects.set();
      continue;
    }
    std::optional<Column> raw = build_raw_column_if_needed(scaled.scale, *match.mapped());
    const Column& column = raw ? raw_columns.emplace_back(std::move(*raw)) : *match.mapped();
    std::vector<ValueIntent> intents = compute_value_intents(scaled, table, column);
    missing_objects = find_missing_objects(column, scaled.scale, intents);
    if (can_be_violated(scaled))
      collect_scale_violations(column, intents, unlisted_objects, violations);
    for (const std::size_t value : get_used_values(column)) {
      if (intents[value].is_in_scale) continue;
      unlisted_values.push_back(column.name + '=' + column.values[value]);
    }
    if (scaled.attributes.empty()) continue;
    mappings.push_back({&column, *scaled.attributes.begin(), std::move(intents)});
  }

  result.context.reserve(object_count);
  for (std::size_t object = 0; object < object_count; ++object) {
    AttributeSet row(attributes_.size());
    for (const auto& [column, offset, intents] : mappings) {
      if (!column->is_missing(object)) set_attributes(row, intents[column->cells[object]], offset);
    }
    result.context.add_object(table.objects[object], std::move(row));
  }

  for (auto& [object, description] : violations) {
    result.scale_violations.push_back({table.objects[object], {.text = std::move(description)}});
  }
  Names unscaled_columns;
  for (const std::string_view name : std::views::keys(unmatched)) {
    if (!std::ranges::contains(layout_.ignored_columns, name)) unscaled_columns.emplace_back(name);
  }
  add_name_note(result.diagnostics, DiagnosticCode::column_mismatch,
                "absent columns, which produce no attribute", absent_columns);
  add_name_note(result.diagnostics, DiagnosticCode::scale_mismatch,
                "values outside their scale, which produce no attribute", unlisted_values);
  add_name_note(result.diagnostics, DiagnosticCode::ignored_data,
                "ignored columns that have no scale", unscaled_columns);
  return result;
}

KnowledgeBase Scaling::build_knowledge() const {
  std::vector<Statement> statements;
  for (const ScaledColumn& scaled : columns_) {
    std::ranges::move(build_scale_statements(scaled), std::back_inserter(statements));
  }
  return make_knowledge_base(attributes_, std::move(statements));
}

std::size_t Scaling::get_column_index(Attribute attribute) const {
  const auto found = std::ranges::find_if(
      columns_, [&](const ScaledColumn& scaled) { return scaled.attributes.contains(attribute); });
  if (found == columns_.end()) {
    throw std::out_of_range(
        fmt::format("Scaling::get_column_index: attribute is {}, expected less than {}", attribute,
                    attributes_.size()));
  }
  return static_cast<std::size_t>(found - columns_.begin());
}

}  // namespace entail
