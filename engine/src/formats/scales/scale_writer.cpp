#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "entail/formats/scale_file.hpp"
#include "support/json_string.hpp"
#include "tables/scale_keywords.hpp"

namespace entail {
namespace {

/// Returns `text`, as a JSON string if it contains `delimiter` or would not read back unquoted.
std::string format_token(const std::string& text, char delimiter) {
  const bool is_plain = trim_whitespace(text) == text && !text.contains(delimiter) &&
                        text.find_first_of(";#") == std::string::npos &&
                        quote_string(text).size() == text.size() + 2;
  return is_plain ? text : quote_string(text);
}

std::string append_arguments(std::string text, const std::vector<std::string>& arguments) {
  std::string_view separator = ": ";
  for (const std::string& argument : arguments) {
    text.append(std::exchange(separator, ", ")).append(format_token(argument, ','));
  }
  return text;
}

/// Scales that continue those of version 0.3.0 (`is_unversioned`) omit the flags of `yes-no`.
std::string format_choice(const ScaledColumn& column, bool has_blank_no, bool is_unversioned) {
  const Scale& scale = column.scale;
  const bool has_cuts =
      scale.discretization == Scale::Discretization::cuts && !scale.values.empty();
  std::string text = format_token(column.name, '=') + " =";
  if (scale.kind != Scale::Kind::bins || !has_cuts) {
    text.append(" ").append(kScaleKindKeywords.at(std::to_underlying(scale.kind)));
  }
  if (has_cuts) text += " cuts";
  if (scale.is_numeric) text += " numbers";
  const bool is_yes_no = scale.kind == Scale::Kind::yes_no;
  if (has_blank_no && !is_unversioned && (is_yes_no || scale.kind == Scale::Kind::dichotomic)) {
    text += " crosses";
  }
  if (const std::size_t index = kItemSeparatorSymbols.find(scale.item_separator);
      index != std::string_view::npos) {
    text.append(" by ").append(kItemSeparatorKeywords.at(index));
  }
  if (scale.allows_missing && !(is_yes_no && is_unversioned)) text += " with gaps";
  if (scale.allows_unlisted) text += scale.allows_missing ? " and others" : " with others";
  return append_arguments(std::move(text),
                          column.custom_context ? std::vector{scale.file.string()} : scale.values);
}

std::vector<std::string> format_choices(const Scaling& scaling, bool is_saved) {
  const TableLayout& layout = scaling.get_layout();
  std::vector<std::string> choices;
  if (layout.missing_markers) {
    choices.push_back(append_arguments("* = missing", *layout.missing_markers));
  }
  if (layout.decimal_mark) {
    choices.emplace_back(layout.decimal_mark == ',' ? "* = decimal: comma" : "* = decimal: point");
  }
  if (layout.date_order) {
    choices.emplace_back(layout.date_order == DateOrder::day_first ? "* = dates: dmy"
                                                                   : "* = dates: mdy");
  }
  if (layout.name_column) choices.push_back(format_token(*layout.name_column, '=') + " = names");
  for (const std::string& name : layout.ignored_columns) {
    choices.push_back(format_token(name, '=') + " = ignore");
  }
  const std::set<std::string_view> explicit_no_columns(std::from_range, layout.explicit_no_columns);
  for (const ScaledColumn& column : scaling.get_columns()) {
    choices.push_back(
        format_choice(column, !explicit_no_columns.contains(column.name), !layout.skipped_rows));
  }
  std::vector<std::string> rows;
  const SkippedRows skipped = layout.skipped_rows.value_or(SkippedRows{});
  if (skipped.has_units) rows.emplace_back("units");
  if (skipped.has_totals) rows.emplace_back("totals");
  // The presence of this setting distinguishes saved scales from those of version 0.3.0.
  if (rows.empty() && is_saved && layout.skipped_rows) rows.emplace_back("none");
  if (!rows.empty()) choices.push_back(append_arguments("* = skip", rows));
  return choices;
}

}  // namespace

std::string format_scale_file(const Scaling& scaling) {
  std::string text;
  for (const std::string& choice : format_choices(scaling, false))
    text.append(choice).push_back('\n');
  return text;
}

std::string serialize_scales(const Scaling& scaling) {
  return fmt::to_string(fmt::join(format_choices(scaling, true), "; "));
}

}  // namespace entail
