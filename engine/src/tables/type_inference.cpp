// Infers whether each column is yes/no, numbers, dates, sets or text, and which cells are missing.

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "tables/cell_parser.hpp"
#include "tables/column_names.hpp"
#include "tables/date_inference.hpp"
#include "tables/missing_markers.hpp"
#include "tables/parsed_column.hpp"
#include "tables/set_inference.hpp"
#include "tables/unicode_normalization.hpp"

namespace entail {
namespace {

/// Returns `std::nullopt` unless all `texts` are numbers with the same unit.
ParsedNumbers parse_numbers(const std::vector<std::string>& texts, char decimal_mark) {
  std::vector<double> numbers;
  std::string_view unit;
  for (const std::string& text : texts) {
    const std::optional<Quantity> quantity = parse_quantity(text, decimal_mark);
    if (!quantity || (!numbers.empty() && quantity->unit != unit)) return std::nullopt;
    unit = quantity->unit;
    numbers.push_back(quantity->number);
  }
  return numbers;
}

/// Returns whether the numbers `texts` are versions. Measurements are not padded inconsistently, as
/// `3.9` and `3.10` are, unless they were typed by hand; then some have a large or no fraction.
bool has_version_numbers(const std::string& column_name, const std::vector<std::string>& texts) {
  constexpr std::size_t kMaxMinorVersion = 39;
  constexpr std::size_t kBase = 10;
  const auto has_point = [](const std::string& text) { return text.contains('.'); };
  if (classify_column_name(column_name) == ColumnRole::version) {
    return std::ranges::any_of(texts, has_point);
  }
  std::set<std::pair<std::size_t, std::size_t>> versions;
  bool has_short_minor = false;
  for (const std::string& text : texts) {
    const auto version = parse_version(text);
    if (!version || version->second > kMaxMinorVersion) return false;
    versions.insert(*version);
    has_short_minor = has_short_minor || (has_point(text) && version->second < kBase);
  }
  const bool has_only_fractions = std::ranges::all_of(texts, has_point);
  return has_short_minor && std::ranges::any_of(versions, [&](const auto& version) {
           const auto [major, minor] = version;
           return minor > 0 && minor % kBase == 0 &&
                  (has_only_fractions || versions.contains({major, minor / kBase}));
         });
}

bool has_numeric_scale(const ParsedColumn& parsed) {
  const Scale* scale = parsed.scale;
  return scale != nullptr &&
         (scale->is_numeric || scale->discretization != Scale::Discretization::none ||
          (!scale->values.empty() && scale->kind != Scale::Kind::nominal));
}

bool has_set_scale(const ParsedColumn& parsed) {
  return parsed.scale != nullptr && parsed.scale->kind == Scale::Kind::set;
}

/// Fills in the texts of `parsed` from `raw`, and all readings that `options` allow.
void parse_column(const RawColumn& raw, const std::string& name, const TableOptions& options,
                  ParsedColumn& parsed) {
  const std::vector<std::size_t> frequencies = raw.compute_frequencies();
  for (Column::Cell index = 0; index < frequencies.size(); ++index) {
    const std::string& text = raw.dictionary.get_names()[index];
    if (frequencies[index] == 0 && !raw.is_declared) continue;
    if (text.empty()) {
      if (!parsed.has_explicit_no) parsed.blank_index = index;
    } else if (is_missing_marker(text, options.missing_markers)) {
      parsed.marker_indices.push_back(index);
    } else {
      parsed.texts.push_back(text);
      parsed.dictionary_indices.push_back(index);
    }
  }
  if (parsed.is_forced_text || parsed.texts.empty()) return;
  if (options.decimal_mark != ',') parsed.point_numbers = parse_numbers(parsed.texts, '.');
  if (options.decimal_mark != '.') parsed.comma_numbers = parse_numbers(parsed.texts, ',');
  if (raw.is_declared || options.uses_legacy_inference) return;
  parsed.has_versions = parsed.point_numbers && !has_numeric_scale(parsed) &&
                        !has_boolean_texts(parsed, false) &&
                        has_version_numbers(name, parsed.texts);
  if (parsed.has_versions) parsed.point_numbers = parsed.comma_numbers = std::nullopt;
  std::optional<DateOrder> order = options.date_order;
  if (!order && options.reference_layout) order = options.reference_layout->date_order;
  parsed.day_first_dates = parse_dates(parsed.texts, order);
  if (parsed.day_first_dates || order) {
    parsed.month_first_dates = parsed.day_first_dates;
    return;
  }
  parsed.day_first_dates = parse_dates(parsed.texts, DateOrder::day_first);
  parsed.month_first_dates = parse_dates(parsed.texts, DateOrder::month_first);
}

/// Returns one entry per column of `table`, with what `options` prescribe for it.
std::vector<ParsedColumn> apply_type_overrides(const Table& table, const TableOptions& options) {
  std::set<std::string_view> explicit_no_columns;
  if (options.reference_layout) {
    explicit_no_columns.insert_range(options.reference_layout->explicit_no_columns);
  }
  std::unordered_map<std::string_view, const Scale*> scales;
  for (const auto& [name, scale] : options.scale_choices) scales[name] = &scale;
  std::vector<ParsedColumn> parsed_columns(table.columns.size());
  for (auto&& [column, parsed] : std::views::zip(table.columns, parsed_columns)) {
    for (const std::string& key :
         {column.name, std::to_string(column.position), std::string("*")}) {
      if (parsed.scale == nullptr && scales.contains(key)) parsed.scale = scales.at(key);
    }
    parsed.is_forced_text = has_set_scale(parsed) ||
                            std::ranges::any_of(options.text_columns, [&](const std::string& name) {
                              return table.find_column(name) == &column;
                            });
    parsed.has_explicit_no = explicit_no_columns.contains(column.name);
  }
  return parsed_columns;
}

/// Two alternative readings of a column, such as those with a decimal point and a decimal comma.
struct ReadingPair {
  ParsedNumbers ParsedColumn::* first;
  ParsedNumbers ParsedColumn::* second;

  [[nodiscard]] bool is_ambiguous(const ParsedColumn& parsed) const {
    return parsed.*first && parsed.*second && parsed.*first != parsed.*second;
  }

  /// Returns true if some column requires the first reading, and false if some requires the second.
  /// Returns `std::nullopt` for both or neither.
  [[nodiscard]] std::optional<bool> find_required_reading(
      const std::vector<ParsedColumn>& parsed_columns) const {
    std::set<bool> readings;
    for (const ParsedColumn& parsed : parsed_columns) {
      const bool has_first = (parsed.*first).has_value();
      if (has_first != (parsed.*second).has_value()) readings.insert(has_first);
    }
    return readings.size() == 1 ? std::optional(*readings.begin()) : std::nullopt;
  }

  /// Leaves the result in `first`: the only reading, or the one that `uses_first` selects, or none.
  void select_reading(ParsedColumn& parsed, std::optional<bool> uses_first) const {
    if (is_ambiguous(parsed) && uses_first != true) {
      (parsed.*first).reset();
      if (!uses_first) return;
    }
    if (!(parsed.*first)) parsed.*first = std::move(parsed.*second);
  }
};

constexpr ReadingPair kNumberReadings{&ParsedColumn::point_numbers, &ParsedColumn::comma_numbers};
constexpr ReadingPair kDateReadings{&ParsedColumn::day_first_dates,
                                    &ParsedColumn::month_first_dates};

/// An ambiguous number such as `1.234` has a decimal point. Throws `FileError` if it has a comma
/// instead, or if `separator` is `;`, which suggests a locale with a decimal comma.
void validate_decimal_point(const ParsedColumn& parsed, const RawColumn& raw, const Table& table,
                            char separator) {
  if (!parsed.point_numbers || !parsed.comma_numbers) return;
  const auto [point, comma] = std::ranges::mismatch(*parsed.point_numbers, *parsed.comma_numbers);
  if (point == parsed.point_numbers->end()) return;
  const auto index = static_cast<std::size_t>(point - parsed.point_numbers->begin());
  const std::string& text = parsed.texts[index];
  if (!text.contains(',') && separator != ';') return;
  const auto row = static_cast<std::size_t>(
      std::ranges::find(raw.cells, parsed.dictionary_indices[index]) - raw.cells.begin());
  throw FileError(DiagnosticCode::ambiguous_table,
                  {table.file, raw.is_declared ? 0 : table.line_numbers.at(row)},
                  fmt::format("ambiguous decimal mark: '{}' can be {} or {}", text, *point, *comma),
                  Hint("use {} or {}", {{"decimal", "point"}, {"decimal", "comma"}}));
}

/// Converts a blank column to a yes/no column with only no, if its scale says so or if all other
/// columns have only crosses.
void convert_blank_columns(Table& table, const std::vector<ParsedColumn>& parsed_columns) {
  const auto is_blank = [&](const Column& column, const ParsedColumn& parsed) {
    return column.values.empty() && (parsed.blank_index || table.objects.empty());
  };
  bool is_cross_table = true;
  for (const auto [column, parsed] : std::views::zip(table.columns, parsed_columns)) {
    const bool has_crosses = column.kind == Column::Kind::yes_no && !parsed.has_explicit_no;
    is_cross_table = is_cross_table && (has_crosses || is_blank(column, parsed));
  }
  for (auto&& [column, parsed] : std::views::zip(table.columns, parsed_columns)) {
    const bool has_blank_no =
        is_cross_table || (parsed.scale != nullptr && parsed.scale->has_blank_no);
    if (!has_blank_no || !is_blank(column, parsed) || !parsed.marker_indices.empty()) continue;
    column = {column.name, column.position, Column::Kind::yes_no, {"", "yes"}, {0, 1}};
    column.cells.resize(table.objects.size());
  }
}

char find_item_separator(const Column& column, const ParsedColumn& parsed) {
  if (has_set_scale(parsed)) {
    const char separator = parsed.scale->item_separator;
    return separator != 0 ? separator : select_item_separator(column.values);
  }
  const bool is_inferred = parsed.scale == nullptr || parsed.scale->kind == Scale::Kind::automatic;
  const bool is_text = column.kind == Column::Kind::text && !column.is_declared;
  return is_inferred && is_text && !parsed.day_first_dates && !parsed.month_first_dates
             ? detect_item_separator(column.values)
             : char{0};
}

std::string describe_column_type(const Column& column, const ParsedColumn& parsed) {
  const std::string values = format_count(column.values.size(), "distinct value");
  if (column.kind == Column::Kind::yes_no) {
    return fmt::format("'{}' for yes and '{}' for no", column.values[1], column.values[0]);
  }
  if (column.is_declared) return values + " that the file declares";
  if (column.values.empty()) return "no values";
  if (column.kind != Column::Kind::text) {
    return fmt::format("{}, all {} from {} to {}", values,
                       column.kind == Column::Kind::date ? "dates" : "numbers",
                       column.values.front(), column.values.back());
  }
  if (column.item_separator != 0) {
    return fmt::format("{}, all sets of items with the separator '{}'", values,
                       column.item_separator);
  }
  if (parsed.has_versions) return values + ", all version numbers, which are text";
  const auto text = std::ranges::find_if(
      column.values, [](const std::string& value) { return !parse_quantity(value); });
  return fmt::format("{} of text, such as '{}'", values,
                     truncate_text(text == column.values.end() ? column.values.front() : *text));
}

}  // namespace

void infer_column_types(Table& table, std::vector<RawColumn> raw_columns,
                        const TableOptions& options, char separator) {
  std::vector<ParsedColumn> parsed_columns = apply_type_overrides(table, options);
  for (auto&& [raw, column, parsed] : std::views::zip(raw_columns, table.columns, parsed_columns)) {
    merge_unicode_equivalents(raw);
    parse_column(raw, column.name, options, parsed);
  }
  table.diagnostics.append_range(
      resolve_missing_markers(table, raw_columns, parsed_columns, options));
  const std::optional<bool> has_point = kNumberReadings.find_required_reading(parsed_columns);
  if (!options.decimal_mark && has_point == false) table.layout.decimal_mark = ',';
  const std::optional<bool> is_day_first = kDateReadings.find_required_reading(parsed_columns);
  if (options.reference_layout) table.layout.date_order = options.reference_layout->date_order;
  if (options.date_order) table.layout.date_order = options.date_order;
  if (is_day_first) {
    table.layout.date_order = *is_day_first ? DateOrder::day_first : DateOrder::month_first;
  }

  table.layout.explicit_no_columns.clear();
  for (auto&& [raw, column, parsed] : std::views::zip(raw_columns, table.columns, parsed_columns)) {
    if (!has_point) validate_decimal_point(parsed, raw, table, separator);
    kNumberReadings.select_reading(parsed, has_point.value_or(true));
    kDateReadings.select_reading(parsed, is_day_first);
    encode_column(parsed, std::move(raw), column);
    if (!options.uses_legacy_inference) column.item_separator = find_item_separator(column, parsed);
    if (parsed.has_explicit_no) table.layout.explicit_no_columns.push_back(column.name);
  }
  convert_blank_columns(table, parsed_columns);
  if (!options.reports_evidence) return;
  for (const auto [column, parsed] : std::views::zip(table.columns, parsed_columns)) {
    table.diagnostics.push_back(
        make_note(DiagnosticCode::inferred_type,
                  fmt::format("column \"{}\" has {}", truncate_text(column.name),
                              describe_column_type(column, parsed))));
  }
}

}  // namespace entail
