// Builds the options for reading further data with the scales that a saved base records.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "entail/formats/scale_file.hpp"
#include "formats/data_readers.hpp"

namespace entail {
namespace {

/// Returns whether `column` is a name such as `column 3`, which a table without a header gets.
bool is_generated_name(std::string_view column) {
  constexpr std::string_view kPrefix = "column ";
  return column.starts_with(kPrefix) && parse_count(column.substr(kPrefix.size()));
}

/// Adds `choice` to `choices`. Two nominal or set scales for one column are merged, since an
/// attribute `column=value` means the same in both. Other scales for one column must be equal.
void merge_choice(std::vector<ScaleChoice>& choices, ScaleChoice choice, const std::string& files) {
  const auto found = std::ranges::find(choices, choice.column, &ScaleChoice::column);
  if (found == choices.end()) {
    choices.push_back(std::move(choice));
    return;
  }
  Scale& scale = found->scale;
  Scale& other = choice.scale;
  scale.allows_missing = other.allows_missing = scale.allows_missing || other.allows_missing;
  scale.allows_unlisted = other.allows_unlisted = scale.allows_unlisted || other.allows_unlisted;
  scale.has_blank_no = other.has_blank_no = scale.has_blank_no || other.has_blank_no;
  if (scale.kind == other.kind && scale.item_separator == other.item_separator &&
      (scale.kind == Scale::Kind::nominal || scale.kind == Scale::Kind::set)) {
    scale.is_numeric = scale.is_numeric && other.is_numeric;
    for (std::string& value : other.values) {
      if (!std::ranges::contains(scale.values, value)) scale.values.push_back(std::move(value));
    }
  } else if (scale != other) {
    throw FileError(DiagnosticCode::scale_mismatch, {files},
                    fmt::format("the saved bases have different scales for column \"{}\"",
                                truncate_text(choice.column)));
  }
}

DataOptions apply_saved_scales(const Text& saved, DataOptions options, bool is_fixed) {
  if (saved.content.empty()) return options;
  DataOptions saved_options;
  parse_scales(saved, saved_options);
  std::vector<ScaleChoice> choices;
  for (ScaleChoice& choice : saved_options.scales.choices) {
    choice.scale.is_fixed = is_fixed;
    merge_choice(choices, std::move(choice), saved.name);
  }
  for (const auto& [column, scale] : options.scales.choices) {
    if (column == "*" || parse_count(column) ||
        std::ranges::contains(choices, column, &ScaleChoice::column)) {
      throw FileError(DiagnosticCode::conflicting_options, {saved.name},
                      fmt::format("cannot set a scale for column \"{}\": the saved base defines "
                                  "the scales of its columns",
                                  truncate_text(column)),
                      Hint("use {} only for new columns, and specify them by name", {{"scale"}}));
    }
  }
  options.scales.choices.append_range(choices);
  set_default_context_loader(options.scales);
  const TableOptions& saved_table = saved_options.table;
  TableLayout& layout = options.table.reference_layout.emplace();
  record_markers(layout, saved_table);
  merge_markers(options.table, layout);
  layout.has_header = options.table.has_header.value_or(
      !std::ranges::all_of(choices, is_generated_name, &ScaleChoice::column) ||
      (saved_table.name_column && !is_generated_name(*saved_table.name_column)));
  layout.name_column =
      saved_table.name_column ? saved_table.name_column : options.table.name_column;
  layout.date_order = saved_table.date_order;
  options.table.has_saved_scales = true;
  if (!options.table.skipped_rows) options.table.skipped_rows = saved_table.skipped_rows;
  // The scales of version 0.3.0 record neither the skipped rows nor the meaning of an empty cell.
  for (const auto& [column, scale] : choices) {
    const bool is_boolean =
        scale.kind == Scale::Kind::yes_no || scale.kind == Scale::Kind::dichotomic;
    if (saved_table.skipped_rows && is_boolean && !scale.has_blank_no) {
      layout.explicit_no_columns.push_back(column);
    }
  }
  layout.ignored_columns = saved_table.ignored_columns;
  layout.ignored_columns.append_range(options.table.ignored_columns);
  return options;
}

}  // namespace

DataOptions extend_saved_scales(const Text& saved, DataOptions options) {
  options.scales.is_update = true;
  return apply_saved_scales(saved, std::move(options), false);
}

DataOptions enforce_saved_scales(const Text& saved, DataOptions options) {
  return apply_saved_scales(saved, std::move(options), true);
}

void append_saved_scales(Text& combined, const Text& saved) {
  if (saved.content.empty() || saved.content == combined.content) return;
  const bool is_first = combined.content.empty();
  combined.name += (is_first ? "" : ", ") + saved.name;
  combined.content += (is_first ? "" : "; ") + saved.content;
}

}  // namespace entail
