#pragma once

#include "association_rules/item_model.hpp"
#include "entail/association_rules/mining.hpp"

namespace entail {

/// The ascending objects that have the premise of a rule, and whose conclusion cell is not missing.
struct RuleObjects {
  std::vector<RowIndex> examples = {};
  std::vector<RowIndex> exceptions = {};
};

/// Requires that all attributes of `rule` are items of `model`.
RuleObjects list_rule_objects(const ItemModel& model, const AssociationRule& rule);

/// Returns the first line of `object` in its file, or 0 if it is unknown.
std::size_t get_data_line(const Data& data, const std::optional<SparseContext>& baskets,
                          std::size_t object);

/// Returns the cell of `object` as the file has it, or an empty string if it is missing.
std::string_view get_cell_text(const Column& column, std::size_t object);

}  // namespace entail
