#include "patterns/representation.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "closures/extents.hpp"
#include "entail/detail/execution_context.hpp"
#include "tables/raw_table.hpp"

namespace entail {
namespace {

Attributes make_singleton(Attribute attribute) {
  Attributes set;
  set.insert(attribute);
  return set;
}

}  // namespace

Representation::ColumnScale::ColumnScale(std::unique_ptr<PatternColumn::Scale> scale,
                                         Attribute first)
    : scale_(std::move(scale)), first_(first), subsumed_cache_(scale_->extents.size()) {}

Representation::ColumnScale::Cover Representation::ColumnScale::compute_cover(
    const Attributes& attributes) {
  Cover cover{{}, AttributeSet(subsumed_cache_.size())};
  for (const Attribute attribute : attributes | std::views::reverse) {
    const Attribute generator = attribute - first_;
    if (cover.subsumed[generator]) continue;
    std::optional<AttributeSet>& subsumed = subsumed_cache_[generator];
    if (!subsumed) subsumed = scale_->find_subsumed(make_singleton(generator));
    if (subsumed) cover.subsumed |= *subsumed;
    cover.maximal.insert(generator);
  }
  return cover;
}

Conditions Representation::ColumnScale::describe_join(const Attributes& attributes) {
  if (attributes.empty()) return {};
  if (attributes.size() == 1)
    return scale_->describe_join(make_singleton(*attributes.begin() - first_));
  return scale_->describe_join(compute_cover(attributes).maximal);
}

std::optional<AttributeSet> Representation::ColumnScale::find_subsumed(
    const Attributes& attributes) {
  auto [maximal, subsumed] = compute_cover(attributes);
  if (scale_->is_prime || maximal.size() < 2) return subsumed;
  const auto [entry, is_new] = join_cache_.try_emplace(maximal);
  if (is_new) entry->second = scale_->find_subsumed(maximal);
  return entry->second;
}

Representation::Representation(const PatternStructure& structure, std::size_t min_support,
                               const Control& control) {
  for (const auto& column : structure.get_columns()) {
    std::unique_ptr<PatternColumn::Scale> scale = column->make_scale(min_support, control);
    const auto first = static_cast<Attribute>(extents_.size());
    extents_.insert(extents_.end(), scale->extents.begin(), scale->extents.end());
    columns_.emplace_back(std::move(scale), first);
  }
  extents_.emplace_back(structure.get_objects().size());
}

Attributes Representation::select_column_attributes(const Attributes& attributes,
                                                    std::size_t column) const {
  return {boost::container::ordered_unique_range,
          attributes.lower_bound(columns_[column].get_first_attribute()),
          attributes.lower_bound(columns_[column].get_end_attribute())};
}

Conditions Representation::describe_join(const Attributes& attributes, std::size_t column) {
  return columns_[column].describe_join(select_column_attributes(attributes, column));
}

AttributeSet Representation::find_presence_generators() const {
  AttributeSet generators(extents_.size());
  for (const ColumnScale& column : columns_) {
    const auto attributes =
        std::views::iota(column.get_first_attribute(), column.get_end_attribute());
    // The only generator of a Boolean column is its value.
    if (attributes.size() < 2) continue;
    ObjectSet objects_with_value = extents_.back();
    for (const Attribute attribute : attributes) objects_with_value |= extents_[attribute];
    for (const Attribute attribute : attributes) {
      generators[attribute] = extents_[attribute] == objects_with_value;
    }
  }
  return generators;
}

void Representation::add_subsumed(AttributeSet& set) {
  const Attributes attributes = get_set_bits(set);
  bool is_consistent = !set[set.size() - 1];
  for (std::size_t column = 0; is_consistent && column < columns_.size(); ++column) {
    const std::optional<AttributeSet> subsumed =
        columns_[column].find_subsumed(select_column_attributes(attributes, column));
    is_consistent = subsumed.has_value();
    if (!subsumed) break;
    for (const Attribute generator : get_set_bits(*subsumed))
      set.set(columns_[column].get_first_attribute() + generator);
  }
  if (!is_consistent) set.set();
}

Context build_representation_context(const PatternStructure& structure, const Control& control) {
  Representation representation(structure, 0, ExecutionContext(control));
  std::span extents(representation.get_extents());
  const Attributes generators = make_attribute_range(extents.size() - 1);
  Vocabulary names;
  for (std::size_t column = 0; column < representation.get_column_count(); ++column) {
    for (const Attribute generator : representation.select_column_attributes(generators, column)) {
      add_unique_name(
          names, fmt::to_string(fmt::join(
                     representation.describe_join(make_singleton(generator), column), " and ")));
    }
  }
  // If an object has every generator, an extra attribute is needed to make the empty set an extent.
  if (intersect_extents(~extents.back(), generators, extents).any())
    add_unique_name(names, "no object");
  extents = extents.first(names.size());
  return make_context_from_extents(std::move(names), structure.get_objects(), extents,
                                   control.stop);
}

}  // namespace entail
