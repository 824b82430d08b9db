#include "association_rules/mining_scales.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "association_rules/mdl_cuts.hpp"
#include "entail/model/names.hpp"
#include "entail/support/text.hpp"
#include "support/dates.hpp"
#include "support/name_lists.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"
#include "tables/scale_fitting.hpp"

namespace entail {
namespace {

/// In a large table, the MDL criterion accepts many cuts, which give near copies of each rule.
constexpr std::size_t kMaxCutsPerTarget = 8;

/// A target, split into its column and the rest, such as `=flu` or `>40`.
struct TargetColumn {
  const Column* column = nullptr;
  std::string_view comparison = {};
};

TargetColumn find_target_column(const Table& table, std::string_view target) {
  if (const Column* column = table.find_column(target)) return {column};
  for (std::size_t size = target.size(); size-- > 1;) {
    if (!std::string_view("<=>").contains(target[size])) continue;
    const Column* column = table.find_column(trim_whitespace(target.substr(0, size)));
    if (column != nullptr) return {column, target.substr(size)};
  }
  if (consume_prefix(target, "not ")) return {table.find_column(target), "=no"};
  return {};
}

std::optional<double> parse_ordered_value(const Column& column, std::string_view text) {
  if (column.kind == Column::Kind::date) return parse_iso_date(text);
  return parse_quantity(text).transform([](const Quantity& quantity) { return quantity.number; });
}

/// Returns the index of the greatest of `column.values` that is at most the cut `text`, or below it
/// if `is_exclusive`. Returns `std::nullopt` unless there are values on both sides.
std::optional<std::size_t> find_cut_index(const Column& column, std::string_view text,
                                          bool is_exclusive) {
  const std::optional<double> bound = parse_ordered_value(column, text);
  if (!bound) return std::nullopt;
  const std::vector<double>& numbers = column.numbers;
  const auto above = is_exclusive ? std::ranges::lower_bound(numbers, *bound)
                                  : std::ranges::upper_bound(numbers, *bound);
  if (above == numbers.begin() || above == numbers.end()) return std::nullopt;
  return static_cast<std::size_t>(above - numbers.begin()) - 1;
}

/// Chooses the scales of one table.
class ScalePlanner {
 public:
  ScalePlanner(const Table& table, ScaleOptions& options) : table_(&table), options_(&options) {
    for (const ScaleChoice& choice : options.choices) {
      for (const Column& column : table.columns) {
        if (choice.column == "*") chosen_columns_.insert(&column);
      }
      chosen_columns_.insert(table.find_column(choice.column));
    }
  }

  /// Chooses the scale of the column of `target`, and records the classes that it defines.
  void add_target(std::string& target) {
    auto [column, comparison] = find_target_column(*table_, target);
    if (column == nullptr) return;
    std::vector<Column::Cell> value_classes(column->values.size());
    std::ranges::iota(value_classes, Column::Cell{0});
    if (consume_prefix(comparison, "=")) {
      const auto value = std::ranges::find(column->values, comparison);
      if (value != column->values.end()) {
        std::ranges::fill(value_classes, 0);
        value_classes[static_cast<std::size_t>(value - column->values.begin())] = 1;
      }
      if (column->kind == Column::Kind::yes_no && parse_boolean(comparison) == false) {
        choose_scale(*column, {Scale::Kind::dichotomic});
      }
      comparison = {};
    }
    const std::set<std::size_t> cuts = comparison.empty()
                                           ? select_target_cuts(*column)
                                           : parse_target_cut(*column, comparison, target);
    if (!cuts.empty()) target_cuts_[column].insert_range(cuts);
    Column::Cell class_index = 0;
    for (std::size_t value = 0; !cuts.empty() && value < value_classes.size(); ++value) {
      value_classes[value] = class_index;
      if (cuts.contains(value)) ++class_index;
    }
    std::vector<Column::Cell> classes = column->cells;
    for (Column::Cell& cell : classes) {
      if (cell != Column::kMissing) cell = value_classes[cell];
    }
    discretizers_.emplace_back(std::move(classes));
  }

  /// Chooses the scale of `column`, unless it has one or its default scale is suitable.
  void add_column(const Column& column, bool expects_errors) {
    if (chosen_columns_.contains(&column)) return;
    if (const auto cuts = target_cuts_.find(&column); cuts != target_cuts_.end()) {
      choose_cuts(column, cuts->second);
      return;
    }
    if (column.kind == Column::Kind::text) {
      const bool has_recurring_values = 2 * column.values.size() <= column.cells.size();
      if (expects_errors && has_recurring_values && !column.values.empty() &&
          column.item_separator == 0) {
        choose_scale(column, {Scale::Kind::nominal});
      }
      return;
    }
    if (!is_binned(select_default_scale(*table_, column, *options_))) return;
    std::set<std::size_t> cuts;
    for (const MdlDiscretizer& discretizer : discretizers_) {
      cuts.insert_range(discretizer.find_cuts(column, kMaxCutsPerTarget));
    }
    (cuts.empty() ? quantile_columns_ : mdl_columns_).push_back(column.name);
    choose_cuts(column, cuts.empty() ? compute_quantile_indices(column) : cuts);
  }

  [[nodiscard]] std::vector<Diagnostic> describe_choices() const {
    constexpr DiagnosticCode kCode = DiagnosticCode::inferred_scale;
    std::vector<Diagnostic> notes;
    add_name_note(notes, kCode, "thresholds that best separate the target", mdl_columns_);
    add_name_note(notes, kCode, fmt::format("thresholds between {} quantiles", options_->bin_count),
                  quantile_columns_,
                  {"use {} or {} to change them",
                   {{"bins", "N"}, {"scale", "COLUMN=interordinal cuts:X,Y"}}});
    return notes;
  }

 private:
  static bool is_binned(const std::optional<Scale>& scale) {
    return scale && scale->kind == Scale::Kind::bins;
  }

  void choose_scale(const Column& column, Scale scale) {
    if (!chosen_columns_.insert(&column).second) return;
    options_->choices.emplace_back(column.name, std::move(scale));
  }

  void choose_cuts(const Column& column, const std::set<std::size_t>& cuts) {
    Scale scale{Scale::Kind::interordinal, Scale::Discretization::cuts};
    for (const std::size_t cut : cuts) scale.values.push_back(column.values[cut]);
    if (cuts.empty()) scale.discretization = Scale::Discretization::quantiles;
    choose_scale(column, std::move(scale));
  }

  [[nodiscard]] std::set<std::size_t> compute_quantile_indices(const Column& column) const {
    const Scale quantiles{Scale::Kind::bins, Scale::Discretization::quantiles};
    const ScaledColumn fitted = fit_scale(*table_, column, quantiles, *options_);
    std::set<std::size_t> cuts;
    for (const std::string& cut : fitted.scale.values) {
      if (const auto index = find_cut_index(column, cut, false)) cuts.insert(*index);
    }
    return cuts;
  }

  /// Returns the quantiles of a target `column`, or none if its values are the classes.
  std::set<std::size_t> select_target_cuts(const Column& column) {
    if (column.kind == Column::Kind::text || column.kind == Column::Kind::yes_no) return {};
    if (!chosen_columns_.contains(&column)) {
      const ScaleOptions options{.bin_count = options_->bin_count, .target = column.name};
      const std::optional<Scale> scale = select_default_scale(*table_, column, options);
      if (scale && !is_binned(scale)) choose_scale(column, *scale);
      if (!is_binned(scale)) return {};
      quantile_columns_.push_back(column.name);
    }
    return compute_quantile_indices(column);
  }

  /// Returns the cut of a `comparison` such as `>=40`, and sets `target` to its attribute.
  std::set<std::size_t> parse_target_cut(const Column& column, std::string_view comparison,
                                         std::string& target) const {
    const bool is_above = comparison.starts_with('>');
    comparison.remove_prefix(1);
    const bool has_equals_sign = consume_prefix(comparison, "=");
    const std::optional<std::size_t> cut =
        find_cut_index(column, trim_whitespace(comparison), is_above == has_equals_sign);
    if (!cut) return {};
    if (!chosen_columns_.contains(&column)) {
      target = fmt::format("{}{}{}", column.name, is_above ? ">" : "<=", column.values[*cut]);
    }
    return {*cut};
  }

  const Table* table_;
  ScaleOptions* options_;
  std::set<const Column*> chosen_columns_;
  std::map<const Column*, std::set<std::size_t>> target_cuts_;
  std::vector<MdlDiscretizer> discretizers_;  ///< One per target.
  Names mdl_columns_;
  Names quantile_columns_;
};

}  // namespace

std::vector<Diagnostic> select_mining_scales(const Table& table, std::vector<std::string>& targets,
                                             bool expects_errors, ScaleOptions& options) {
  // In a cross table, no stands for absence, and rules about absent items would hide all others.
  options.dichotomic =
      options.dichotomic || std::ranges::any_of(table.columns, [](const Column& column) {
        return column.kind != Column::Kind::yes_no && !column.values.empty();
      });
  ScalePlanner planner(table, options);
  for (std::string& target : targets) planner.add_target(target);
  for (const Column& column : table.columns) planner.add_column(column, expects_errors);
  return planner.describe_choices();
}

}  // namespace entail
