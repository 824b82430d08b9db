#include "association_rules/item_model.hpp"

#include <utility>

#include <fmt/core.h>

#include "closures/frequency_order.hpp"
#include "entail/diagnostics/target.hpp"
#include "tables/scale_semantics.hpp"

namespace entail {
namespace {

void assign_column_roles(const ScaledColumn& scaled, std::size_t column_index,
                         std::vector<AttributeRole>& roles) {
  using Kind = Scale::Kind;
  const Kind kind = scaled.scale.kind;
  const std::vector<AttributeMeaning> meanings = build_attribute_meanings(scaled);
  for (std::size_t index = 0; index < scaled.attributes.size(); ++index) {
    const Attribute attribute = *scaled.attributes.nth(index);
    AttributeRole& role = roles[attribute];
    role.scaled_column = column_index;
    if (kind == Kind::set) continue;
    role.column = *scaled.attributes.begin();
    role.is_threshold = kind == Kind::ordinal || kind == Kind::interordinal;
    if (!role.is_threshold) {
      if (kind != Kind::custom) role.group = role.column;
      continue;
    }
    // The thresholds of one direction are adjacent, and in ascending order.
    const bool is_upper_bound = meanings[index].upper.has_value();
    if (index == 0 || meanings[index - 1].upper.has_value() != is_upper_bound) continue;
    AttributeRole& previous = roles[attribute - 1];
    role.group = previous.group;
    (is_upper_bound ? previous : role).weaker = is_upper_bound ? attribute : attribute - 1;
  }
}

void assign_target_roles(const Data& data, const std::string& name,
                         std::vector<AttributeRole>& roles) {
  for (const Target& target : find_targets(data, name)) {
    if (!target.present && target.is_complement) continue;
    if (!target.present) {
      throw Error(DiagnosticCode::invalid_target,
                  fmt::format("invalid target '{}': its scale has no attribute for no", name),
                  {"give its column the scale dichotomic with {}", {{"scale"}}});
    }
    roles[target.attribute].is_target = true;
    // Without a scale, only names such as `age<=30` and `age<=40` show that they share a column.
    if (data.scaling) continue;
    for (const Attribute sibling : target.column) roles[sibling].column = *target.column.begin();
  }
}

std::vector<AttributeRole> build_roles(const MiningData& data) {
  std::vector<AttributeRole> roles;
  roles.reserve(data.get_attributes().size());
  for (Attribute attribute = 0; attribute < data.get_attributes().size(); ++attribute) {
    roles.push_back({.column = attribute, .group = attribute, .is_target = data.targets.empty()});
  }
  if (const std::optional<Scaling>& scaling = data.data.scaling) {
    for (std::size_t index = 0; index < scaling->get_columns().size(); ++index) {
      assign_column_roles(scaling->get_columns()[index], index, roles);
    }
  }
  for (const std::string& name : data.targets) assign_target_roles(data.data, name, roles);
  return roles;
}

PackedLists list_row_attributes(const Context& context) {
  PackedLists rows;
  std::size_t incidence_count = 0;
  for (const AttributeSet& row : context.get_rows()) incidence_count += row.count();
  rows.values.reserve(incidence_count);
  std::vector<std::uint64_t> words(count_row_words(context.get_attributes().size()));
  for (const AttributeSet& row : context.get_rows()) {
    boost::to_block_range(row, words.begin());
    visit_set_bits(words, [&](Attribute attribute) { rows.values.push_back(attribute); });
    rows.offsets.push_back(rows.values.size());
  }
  return rows;
}

PackedLists list_row_attributes(const SparseContext& context) {
  PackedLists rows = group_by_key(context.objects.size(), [&](const auto& add_pair) {
    for (const auto& [object, attribute] : context.incidences) add_pair(object, attribute);
  });
  // Removes duplicates in place.
  std::vector<std::size_t> last_rows(context.attributes.size(), SIZE_MAX);
  std::size_t size = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<const Attribute> attributes = rows.get_list(row);
    rows.offsets[row] = size;
    for (const Attribute attribute : attributes) {
      if (std::exchange(last_rows[attribute], row) != row) rows.values[size++] = attribute;
    }
  }
  rows.offsets.back() = size;
  rows.values.resize(size);
  return rows;
}

/// Returns the missing cells of each target column that has any, and sets `column_markers` to their
/// indices.
std::vector<const ObjectSet*> collect_missing_cells(const Data& data,
                                                    std::span<const AttributeRole> roles,
                                                    std::vector<Item>& column_markers) {
  std::vector<const ObjectSet*> missing_cells;
  column_markers.assign(data.missing_objects.size(), kNoItem);
  for (const AttributeRole& role : roles) {
    if (!role.is_target || !role.scaled_column) continue;
    const ObjectSet& objects = data.missing_objects.at(*role.scaled_column);
    if (column_markers[*role.scaled_column] != kNoItem || objects.none()) continue;
    column_markers[*role.scaled_column] = static_cast<Item>(missing_cells.size());
    missing_cells.push_back(&objects);
  }
  return missing_cells;
}

}  // namespace

ItemModel::ItemModel(const MiningData& data, std::size_t min_support) : roles(build_roles(data)) {
  const PackedLists attribute_rows =
      data.baskets ? list_row_attributes(*data.baskets) : list_row_attributes(data.data.context);
  std::vector<std::size_t> counts(roles.size());
  for (const Attribute attribute : attribute_rows.values) ++counts[attribute];
  std::vector<Item> column_markers;
  const std::vector<const ObjectSet*> missing_cells =
      collect_missing_cells(data.data, roles, column_markers);
  marker_count = static_cast<Item>(missing_cells.size());

  const auto infrequent_count = static_cast<Item>(
      std::ranges::count_if(counts, [&](std::size_t count) { return count < min_support; }));
  attribute_items = rank_by_frequency(counts);
  for (Item& item : attribute_items) {
    item = item < infrequent_count ? kNoItem : marker_count + (item - infrequent_count);
  }
  items.resize(marker_count + roles.size() - infrequent_count);

  PackedLists rows;
  std::size_t capacity = attribute_rows.values.size() + 1;
  for (const ObjectSet* objects : missing_cells) capacity += objects->count();
  rows.values.resize(capacity);
  std::size_t size = 0;
  // Always stores, and advances conditionally: a branch here is unpredictable.
  const auto append_item = [&, values = rows.values.data()](Item item, bool is_kept) {
    values[size] = item;
    size += is_kept ? 1 : 0;
  };
  for (std::size_t row = 0; row < attribute_rows.size(); ++row) {
    max_row_length = std::max(max_row_length, attribute_rows.get_list(row).size());
    for (const Attribute attribute : attribute_rows.get_list(row)) {
      append_item(attribute_items[attribute], attribute_items[attribute] != kNoItem);
    }
    for (Item marker = 0; marker < marker_count; ++marker) {
      append_item(marker, missing_cells[marker]->test(row));
    }
    rows.offsets.push_back(size);
  }
  rows.values.resize(size);
  database = TransactionDatabase(std::move(rows), items.size());

  for (Attribute attribute = 0; attribute < roles.size(); ++attribute) {
    const Item item = attribute_items[attribute];
    if (item == kNoItem) continue;
    const std::optional<std::size_t>& column = roles[attribute].scaled_column;
    const Item marker = column ? column_markers[*column] : kNoItem;
    const auto known_count = static_cast<std::uint32_t>(database.get_row_count()) -
                             (marker == kNoItem ? 0 : database.get_count(marker));
    const std::uint32_t count = database.get_count(item);
    items[item] = {attribute, marker, {count, known_count, count, known_count}};
  }
}

Attributes ItemModel::to_attributes(std::span<const Item> premise) const {
  Attributes attributes;
  attributes.reserve(premise.size());
  for (const Item item : premise) attributes.insert(items[item].attribute);
  return attributes;
}

std::vector<Item> ItemModel::to_items(const Attributes& attributes) const {
  std::vector<Item> premise;
  for (const Attribute attribute : attributes) premise.push_back(attribute_items.at(attribute));
  return premise;
}

}  // namespace entail
