#pragma once

#include <cstddef>
#include <vector>

#include "entail/reasoning/backbone.hpp"

namespace entail {

using AttributeGroup = std::vector<Attribute>;

/// Classes of attributes that have equal values in all models found so far. Every model found
/// splits all classes, so few pairs of attributes need a query of their own.
///
/// All calls must pass the same `reasoner`, whose statements must be consistent. `find_backbone` or
/// `add_first_model` must be the first.
class AttributePartition {
 public:
  explicit AttributePartition(std::size_t attribute_count) : class_ids_(attribute_count) {}

  /// Returns the core attributes as `has`, and the dead ones as `lacks`.
  PartialDescription find_backbone(Reasoner& reasoner);
  void add_first_model(Reasoner& reasoner);

  bool is_equivalent_pair(Attribute left, Attribute right, Reasoner& reasoner);

  /// Splits `attributes` into equivalence classes, including those of size 1. Each class keeps the
  /// order of `attributes`.
  std::vector<AttributeGroup> find_classes(const AttributeGroup& attributes, Reasoner& reasoner);

 private:
  void refine_classes(const Attributes& splitter);
  void append_groups(const AttributeGroup& attributes, std::vector<AttributeGroup>& groups) const;

  std::vector<std::size_t> class_ids_;
  std::vector<std::size_t> latest_split_ = {0};  ///< Per class, the last class split from it.
};

/// Removes from each of `groups` the attributes that are equivalent to an earlier one of the group
/// without the written statements of `knowledge`. Then removes the groups of size 1.
void remove_implied_equivalences(std::vector<AttributeGroup>& groups,
                                 const KnowledgeBase& knowledge, const Control& control);

}  // namespace entail
