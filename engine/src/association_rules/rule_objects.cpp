#include "association_rules/rule_objects.hpp"

#include <unordered_set>

#include "association_rules/itemset_counter.hpp"
#include "entail/detail/progress_scope.hpp"
#include "tables/scale_semantics.hpp"

namespace entail {
namespace {

/// The number of rules whose exceptions are listed even after cancellation.
constexpr std::size_t kMinCheckedRules = 1000;

/// How a conclusion is reported.
struct ExpectedValue {
  const Column* column = nullptr;  ///< Null for a formal context.
  std::string text = "yes";
};

std::string format_expected_value(const AttributeMeaning& meaning, const Column& column,
                                  const std::string& attribute_name) {
  using Kind = AttributeMeaning::Kind;
  if (meaning.kind == Kind::equal) return meaning.value;
  if (meaning.kind != Kind::yes && meaning.kind != Kind::no) return attribute_name;
  const bool is_yes = meaning.kind == Kind::yes;
  if (column.kind == Column::Kind::yes_no) return column.values.at(is_yes ? 1 : 0);
  return is_yes ? "yes" : "no";
}

/// Returns one entry per attribute.
std::vector<ExpectedValue> list_expected_values(const Data& data) {
  const Vocabulary& names = data.context.get_attributes();
  std::vector<ExpectedValue> values(names.size());
  if (!data.scaling || !data.table) return values;
  for (const ScaledColumn& scaled : data.scaling->get_columns()) {
    const Column* column = data.table->find_column(scaled.name);
    if (column == nullptr) continue;
    const std::vector<AttributeMeaning> meanings = build_attribute_meanings(scaled);
    for (std::size_t index = 0; const Attribute attribute : scaled.attributes) {
      values[attribute] = {
          column, format_expected_value(meanings[index++], *column, names.get_name(attribute))};
    }
  }
  return values;
}

/// Returns the `rules` that are at least as confident as `rule`, and exclude its conclusion.
std::vector<const AssociationRule*> find_conflicting_rules(
    const ItemModel& model, const AssociationRule& rule,
    std::vector<const AssociationRule*> rules) {
  ItemsetCounter counter(model);
  std::vector<Item> conclusion = {model.attribute_items[rule.conclusion]};
  std::erase_if(rules, [&](const AssociationRule* other) {
    return other->conclusion == rule.conclusion ||
           other->counts.get_confidence() < rule.counts.get_confidence() ||
           counter.count_rule(conclusion, model.attribute_items[other->conclusion]).support > 0;
  });
  return rules;
}

/// Returns whether `object` has both sides of one of `rules`.
bool is_supporting_object(const ItemModel& model, RowIndex object,
                          std::span<const AssociationRule* const> rules) {
  const auto has_item = [&](Attribute attribute) {
    return model.database.has_item(object, model.attribute_items[attribute]);
  };
  return std::ranges::any_of(rules, [&](const AssociationRule* rule) {
    return has_item(rule->conclusion) && std::ranges::all_of(rule->premise, has_item);
  });
}

}  // namespace

RuleObjects list_rule_objects(const ItemModel& model, const AssociationRule& rule) {
  const Item conclusion = model.attribute_items.at(rule.conclusion);
  const Item marker = model.items.at(conclusion).missing_marker;
  std::vector<RowIndex> rows;
  model.database.list_rows(model.to_items(rule.premise), rows);
  RuleObjects objects;
  for (const RowIndex row : rows) {
    if (model.database.has_item(row, conclusion)) {
      objects.examples.push_back(row);
    } else if (marker == kNoItem || !model.database.has_item(row, marker)) {
      objects.exceptions.push_back(row);
    }
  }
  return objects;
}

std::size_t get_data_line(const Data& data, const std::optional<SparseContext>& baskets,
                          std::size_t object) {
  std::span<const std::size_t> lines = data.line_numbers;
  if (data.table) lines = data.table->line_numbers;
  if (baskets) lines = baskets->line_numbers;
  return object < lines.size() ? lines[object] : 0;
}

std::string_view get_cell_text(const Column& column, std::size_t object) {
  if (column.is_missing(object)) return {};
  return column.raw_values.empty() ? column.get_text(object)
                                   : column.raw_values[column.raw_cells[object]];
}

CellExceptions find_cell_exceptions(const MiningData& data, const MiningResult& result,
                                    const Control& control) {
  const ItemModel model(data, 1);
  const std::vector<ExpectedValue> values = list_expected_values(data.data);
  CellExceptions exceptions{result.attributes, {}, result.complete};
  ProgressScope progress(control, "finding exceptions", result.rules.size());
  std::vector<std::vector<const AssociationRule*>> column_rules(model.roles.size());
  for (const AssociationRule& rule : result.rules) {
    column_rules[model.roles.at(rule.conclusion).column].push_back(&rule);
  }
  std::unordered_set<std::uint64_t> reported_cells;
  for (std::size_t index = 0; index < result.rules.size(); ++index) {
    if (index >= kMinCheckedRules && control.stop.stop_requested()) {
      exceptions.complete = false;
      break;
    }
    progress.add_progress(1);
    const AssociationRule& rule = result.rules[index];
    if (rule.counts.support == rule.counts.premise_support) continue;
    const auto& [column, expected] = values.at(rule.conclusion);
    const Attribute column_index = model.roles[rule.conclusion].column;
    const std::vector<const AssociationRule*> conflicting_rules =
        find_conflicting_rules(model, rule, column_rules[column_index]);
    for (const RowIndex object : list_rule_objects(model, rule).exceptions) {
      const std::uint64_t cell = (std::uint64_t{object} << 32U) | column_index;
      if (reported_cells.contains(cell) || is_supporting_object(model, object, conflicting_rules)) {
        continue;
      }
      reported_cells.insert(cell);
      exceptions.cells.push_back(
          {object, data.get_objects()[object], get_data_line(data.data, data.baskets, object),
           column != nullptr ? column->name : result.attributes.get_name(rule.conclusion),
           std::string(column != nullptr ? get_cell_text(*column, object) : "no"), expected, rule});
    }
  }
  std::ranges::sort(exceptions.cells, {}, [](const CellException& cell) {
    return std::pair(cell.object, cell.rule.conclusion);
  });
  return exceptions;
}

}  // namespace entail
