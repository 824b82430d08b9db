// An ordered scale has n boundaries. Each has an upper attribute (the value is above it) and, in an
// interordinal scale, a lower attribute (the value is below it). Lower attributes come first, so
// the intent of every value is a contiguous range of attributes.

#include "tables/scale_semantics.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "tables/cell_parser.hpp"
#include "tables/date_inference.hpp"
#include "tables/scale_fitting.hpp"

namespace entail {
namespace {

using Kind = Scale::Kind;
using Bound = Cardinality::Bound;

bool has_cuts(const Scale& scale) {
  return scale.discretization == Scale::Discretization::cuts;
}

Attribute count_boundaries(const Scale& scale) {
  const std::size_t count = scale.values.size();
  return static_cast<Attribute>(has_cuts(scale) || count == 0 ? count : count - 1);
}

std::vector<AttributeMeaning> build_bin_meanings(const std::vector<std::string>& cuts) {
  if (cuts.empty()) return {};
  std::vector<AttributeMeaning> meanings(cuts.size() + 1, {AttributeMeaning::Kind::interval});
  for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
    meanings[cut].upper = meanings[cut + 1].lower = cuts[cut];
  }
  return meanings;
}

std::vector<AttributeMeaning> build_ordered_meanings(const Scale& scale) {
  const Attribute count = count_boundaries(scale);
  const auto kind = parse_ascending_numbers(scale.values) ? AttributeMeaning::Kind::interval
                                                          : AttributeMeaning::Kind::levels;
  std::vector<AttributeMeaning> meanings;
  for (Attribute index = 0; scale.kind == Kind::interordinal && index < count; ++index) {
    meanings.push_back({.kind = kind, .upper = scale.values[index]});
  }
  for (Attribute index = 0; index < count; ++index) {
    meanings.push_back({.kind = kind,
                        .lower = scale.values[has_cuts(scale) ? index : index + 1],
                        .is_lower_inclusive = !has_cuts(scale)});
  }
  return meanings;
}

std::string format_attribute_name(const std::string& column, const AttributeMeaning& meaning) {
  const auto& [kind, value, lower, upper, is_lower_inclusive] = meaning;
  if (kind == AttributeMeaning::Kind::yes) return column;
  if (kind == AttributeMeaning::Kind::no) return "not " + column;
  if (lower && upper) return fmt::format("{}<{}<={}", *lower, column, *upper);
  if (lower) return fmt::format("{}{}{}", column, is_lower_inclusive ? ">=" : ">", *lower);
  if (upper) return fmt::format("{}<={}", column, *upper);
  return fmt::format("{}={}", column, value);
}

/// Returns the intent of a value that is above the first `above_count` boundaries, and below the
/// boundaries from index `first_below` on.
ValueIntent get_ordered_intent(const Scale& scale, Attribute above_count, Attribute first_below) {
  if (scale.kind == Kind::bins) return {true, above_count, above_count + 1};
  if (scale.kind == Kind::ordinal) return {true, 0, above_count};
  const Attribute count = count_boundaries(scale);
  return {true, std::min(first_below, count), count + above_count};
}

/// `levels` are the numeric values of `scale.values`.
ValueIntent get_number_intent(const Scale& scale, const std::vector<double>& levels,
                              double number) {
  const auto rank =
      static_cast<Attribute>(std::ranges::lower_bound(levels, number) - levels.begin());
  if (has_cuts(scale)) return get_ordered_intent(scale, rank, rank);
  const bool is_level = rank < levels.size() && levels[rank] == number;
  return get_ordered_intent(scale, is_level || rank == 0 ? rank : rank - 1, rank);
}

ValueIntent get_boolean_intent(const Scale& scale, bool value) {
  if (value) return {true, 0, 1};
  return scale.kind == Kind::dichotomic ? ValueIntent{true, 1, 2} : ValueIntent{};
}

/// `value_index` is the index in `Scale::values`, or `std::nullopt` for an unlisted value.
ValueIntent get_listed_intent(const ScaledColumn& scaled, std::optional<std::size_t> value_index) {
  if (!value_index) return {false};
  if (scaled.custom_context)
    return {.custom_row = &scaled.custom_context->get_rows()[*value_index]};
  const auto index = static_cast<Attribute>(*value_index);
  return scaled.scale.kind == Kind::nominal ? ValueIntent{true, index, index + 1}
                                            : get_ordered_intent(scaled.scale, index, index);
}

/// An unlisted item is outside the scale, and the other items of the set still have their
/// attributes.
std::vector<ValueIntent> compute_set_intents(const Scale& scale, const Column& column) {
  const ValueIndex index(scale, column);
  std::vector<ValueIntent> intents(column.values.size());
  for (auto&& [text, intent] : std::views::zip(column.values, intents)) {
    for (const std::string_view item : split_set_items(text, scale.item_separator)) {
      const std::optional<std::size_t> attribute = index.find_index(std::string(item));
      if (attribute) intent.items.push_back(static_cast<Attribute>(*attribute));
      intent.is_in_scale = intent.is_in_scale && attribute;
    }
  }
  return intents;
}

/// `levels` are the numeric values of `scale.values`.
std::vector<ValueIntent> compute_ordered_intents(const Scale& scale,
                                                 const std::vector<double>& levels,
                                                 const Table& table, const Column& column) {
  std::vector<ValueIntent> intents(column.values.size(), {false});
  if (levels.empty()) return intents;
  const bool has_dates = is_date_scale(scale);
  const auto needs_order = [&](const std::string& text) {
    return !parse_date(text, table.layout.date_order) && parse_date(text, DateOrder::day_first) &&
           parse_date(text, DateOrder::month_first);
  };
  if (has_dates && column.kind == Column::Kind::text &&
      std::ranges::any_of(column.values, needs_order)) {
    validate_date_column(table, column);
  }
  for (const std::size_t value : get_used_values(column)) {
    if (scale.is_fixed && !find_ordered_value(table, column, value, has_dates)) continue;
    intents[value] =
        get_number_intent(scale, levels, get_ordered_value(table, column, value, has_dates));
  }
  return intents;
}

std::vector<Statement> build_ordered_statements(const Scale& scale) {
  const Attribute count = count_boundaries(scale);
  const Attribute first_upper = scale.kind == Kind::interordinal ? count : 0;
  std::vector<Statement> statements;
  for (Attribute index = 1; index < count; ++index) {
    statements.emplace_back(Implication{{first_upper + index}, {first_upper + index - 1}});
  }
  if (scale.kind != Kind::interordinal) return statements;
  for (Attribute index = 1; index < count; ++index) {
    statements.emplace_back(Implication{{index - 1}, {index}});
  }
  const bool is_total = !scale.allows_missing && !scale.allows_unlisted;
  for (Attribute index = 0; index < count; ++index) {
    statements.emplace_back(Cardinality{is_total ? Bound::exactly_one : Bound::at_most_one,
                                        {index, first_upper + index}});
  }
  // If the value is not missing, every boundary has its lower or its upper attribute.
  for (Attribute index = 1; !is_total && !scale.allows_unlisted && index < count; ++index) {
    const Attribute upper = first_upper + index;
    statements.emplace_back(CumulatedClause{{upper - 1}, {{index}, {upper}}});
    statements.emplace_back(CumulatedClause{{index}, {{index - 1}, {upper - 1}}});
  }
  return statements;
}

/// Attribute indices in the result are relative to the first attribute of `scaled`.
std::vector<Statement> build_relative_statements(const ScaledColumn& scaled) {
  const Scale& scale = scaled.scale;
  if (scale.kind == Kind::ordinal || scale.kind == Kind::interordinal) {
    return build_ordered_statements(scale);
  }
  const std::size_t count = scaled.attributes.size();
  if (scale.kind == Kind::yes_no || scale.kind == Kind::set || count == 0) return {};
  const bool allows_empty = scale.allows_missing || scale.allows_unlisted;
  if (scaled.custom_context) {
    ConstraintContext constraint = to_constraint(*scaled.custom_context);
    if (allows_empty) constraint.rows.emplace_back();
    std::ranges::sort(constraint.rows, is_lectically_less);
    constraint.rows.erase(std::ranges::unique(constraint.rows).begin(), constraint.rows.end());
    return {constraint};
  }
  if (allows_empty && count == 1) return {};
  return {Cardinality{allows_empty ? Bound::at_most_one : Bound::exactly_one,
                      make_attribute_range(count)}};
}

}  // namespace

std::vector<AttributeMeaning> build_attribute_meanings(const ScaledColumn& scaled) {
  using Meaning = AttributeMeaning::Kind;
  const auto& [name, scale, attributes, custom] = scaled;
  if (scale.kind == Kind::yes_no) return {{Meaning::yes}};
  if (scale.kind == Kind::dichotomic) return {{Meaning::yes}, {Meaning::no}};
  if (scale.kind == Kind::bins) return build_bin_meanings(scale.values);
  if (scale.kind == Kind::ordinal || scale.kind == Kind::interordinal) {
    return build_ordered_meanings(scale);
  }
  const Meaning listed_kind = scale.kind == Kind::set ? Meaning::item : Meaning::equal;
  std::vector<AttributeMeaning> meanings;
  for (const std::string& value : custom ? custom->get_attributes().get_names() : scale.values) {
    meanings.push_back({custom ? Meaning::custom : listed_kind, value});
  }
  return meanings;
}

std::vector<std::string> build_attribute_names(const ScaledColumn& scaled) {
  std::vector<std::string> names;
  for (const AttributeMeaning& meaning : build_attribute_meanings(scaled)) {
    names.push_back(format_attribute_name(scaled.name, meaning));
  }
  return names;
}

std::vector<ValueIntent> compute_value_intents(const ScaledColumn& scaled, const Table& table,
                                               const Column& column) {
  const Scale& scale = scaled.scale;
  const bool is_boolean = scale.kind == Kind::yes_no || scale.kind == Kind::dichotomic;
  if (is_boolean && column.kind == Column::Kind::yes_no) {
    return {get_boolean_intent(scale, false), get_boolean_intent(scale, true)};
  }
  if (scale.kind == Kind::set) return compute_set_intents(scale, column);
  if (!is_boolean && scale.kind != Kind::nominal && !scaled.custom_context) {
    const std::optional<std::vector<double>> levels = parse_ascending_numbers(scale.values);
    if (levels) return compute_ordered_intents(scale, *levels, table, column);
  }
  const ValueIndex index(scale, column);
  std::vector<ValueIntent> intents(column.values.size(), {false});
  for (const std::size_t value : get_used_values(column)) {
    const std::string& text = column.values[value];
    if (is_boolean) {
      const std::optional<bool> boolean = parse_boolean(text);
      if (!boolean && !scale.is_fixed) {
        throw_value_error(table, column, value,
                          "is not a yes/no value, but the scale requires one");
      }
      if (boolean) intents[value] = get_boolean_intent(scale, *boolean);
    } else {
      intents[value] = get_listed_intent(scaled, index.find_index(text));
    }
  }
  return intents;
}

std::vector<Statement> build_scale_statements(const ScaledColumn& scaled) {
  std::vector<Statement> statements = build_relative_statements(scaled);
  for (Statement& statement : statements) {
    statement = renumber_attributes(statement,
                                    [&](Attribute index) { return *scaled.attributes.nth(index); });
  }
  return statements;
}

}  // namespace entail
