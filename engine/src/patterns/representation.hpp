#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "entail/patterns/pattern_structure.hpp"

namespace entail {

/// The generators of all columns, concatenated as the attributes of a context. An additional last
/// attribute stands for the inconsistent description, and has an empty extent.
class Representation {
 public:
  /// Omits generators below `min_support`. `structure` must outlive this object. Throws `Stopped`.
  Representation(const PatternStructure& structure, std::size_t min_support,
                 const Control& control);

  [[nodiscard]] const std::vector<ObjectSet>& get_extents() const { return extents_; }
  [[nodiscard]] std::size_t get_column_count() const { return columns_.size(); }

  /// Returns the elements of `attributes` that belong to `column`.
  [[nodiscard]] Attributes select_column_attributes(const Attributes& attributes,
                                                    std::size_t column) const;

  /// Returns the conditions of the join of the elements of `attributes` that belong to `column`.
  Conditions describe_join(const Attributes& attributes, std::size_t column);

  /// Returns the generators that only say that their column has a value, such as `x>=` its minimum.
  [[nodiscard]] AttributeSet find_presence_generators() const;

  /// Adds to `set` all attributes below its join, or all attributes if the join is inconsistent.
  void add_subsumed(AttributeSet& set);

 private:
  class ColumnScale {
   public:
    ColumnScale(std::unique_ptr<PatternColumn::Scale> scale, Attribute first);

    [[nodiscard]] Attribute get_first_attribute() const { return first_; }
    [[nodiscard]] Attribute get_end_attribute() const {
      return first_ + static_cast<Attribute>(subsumed_cache_.size());
    }

    Conditions describe_join(const Attributes& attributes);
    /// Returns the scale indices below the join of `attributes`, or `std::nullopt` if the join is
    /// inconsistent.
    std::optional<AttributeSet> find_subsumed(const Attributes& attributes);

   private:
    struct Cover {
      Attributes maximal;     ///< A subset of the input with the same join.
      AttributeSet subsumed;  ///< The generators below any element of `maximal`.
    };

    Cover compute_cover(const Attributes& attributes);

    std::unique_ptr<PatternColumn::Scale> scale_;
    Attribute first_;
    /// For each generator, the generators below it. Computed on first use.
    std::vector<std::optional<AttributeSet>> subsumed_cache_;
    std::map<Attributes, std::optional<AttributeSet>> join_cache_;
  };

  std::vector<ColumnScale> columns_;
  std::vector<ObjectSet> extents_;
};

}  // namespace entail
