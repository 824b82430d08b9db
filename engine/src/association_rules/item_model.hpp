// The data of a search: the frequent attributes as items, with their roles in the scales.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "entail/association_rules/mining_data.hpp"
#include "entail/association_rules/rule_counts.hpp"
#include "enumeration/transaction_database.hpp"

namespace entail {

inline constexpr Item kNoItem = UINT32_MAX;

/// The relations of an attribute to the others. Columns and groups are named by an attribute.
struct AttributeRole {
  /// No rule has one column on both sides. Each item of a set or a basket is its own column.
  Attribute column = 0;
  /// A premise needs at most one attribute of a group: the values of a nominal column, or the
  /// thresholds of one direction.
  Attribute group = 0;
  bool is_threshold = false;
  bool is_target = true;
  std::optional<Attribute> weaker = {};           ///< The next threshold that this one implies.
  std::optional<std::size_t> scaled_column = {};  ///< An index into `Scaling::get_columns`.
};

struct ItemInfo {
  Attribute attribute = 0;
  /// For a target, the item of the rows in which its cell is missing, if there are any.
  Item missing_marker = kNoItem;
  RuleCounts base_counts = {};  ///< Those of the rule with the empty premise.
};

/// The items below `marker_count` mark missing cells. The others are attributes by ascending count.
struct ItemModel {
  /// Throws `Error` if a target of `data` is unknown.
  ItemModel(const MiningData& data, std::size_t min_support);

  [[nodiscard]] const AttributeRole& get_role(Item item) const {
    return roles[items[item].attribute];
  }
  [[nodiscard]] Attributes to_attributes(std::span<const Item> premise) const;
  /// An infrequent attribute gives `kNoItem`.
  [[nodiscard]] std::vector<Item> to_items(const Attributes& attributes) const;

  std::vector<AttributeRole> roles;
  std::vector<Item> attribute_items;  ///< `kNoItem` for an infrequent attribute.
  std::vector<ItemInfo> items;
  Item marker_count = 0;
  std::size_t max_row_length = 0;  ///< Includes infrequent attributes.
  TransactionDatabase database;
};

}  // namespace entail
