#pragma once

#include <optional>
#include <string>
#include <vector>

#include "entail/closures/context_closure.hpp"
#include "entail/model/knowledge_base.hpp"
#include "entail/model/table.hpp"
#include "entail/tables/scale.hpp"

namespace [[gnu::visibility("default")]] entail {

/// A column with its fully specified scale.
struct ScaledColumn {
  std::string name;
  Scale scale;
  Attributes attributes = {};                  ///< A contiguous range of attribute indices.
  std::optional<Context> custom_context = {};  ///< The content of `scale.file`.
};

/// The derived context of a table, as `Scaling::apply` returns it.
struct ScalingResult {
  Context context;
  /// For each scaled column, the objects whose value is missing or outside the scale. A value
  /// outside a nominal scale is not included: it is known to have none of the attributes.
  std::vector<ObjectSet> missing_objects = {};
  std::vector<Diagnostic> diagnostics = {};
  std::vector<ObjectViolation> scale_violations =
      {};  ///< The objects with a value outside a fixed scale.
  /// For each scaled column, all objects whose value violates its fixed scale.
  std::vector<ObjectSet> unlisted_objects = {};
};

/// The scales of all columns of a table.
class Scaling {
 public:
  /// Fits the scales in `options` to `table`, and selects default scales for the other columns.
  /// Throws `FileError` if a scale does not match its column.
  explicit Scaling(const Table& table, const ScaleOptions& options = {});

  /// Returns the derived context of `table`, whose columns are matched by name. An absent column
  /// or a value outside its scale produces a diagnostic and no attribute. Throws `FileError` for
  /// text in a column whose scale requires a number or a yes/no value.
  [[nodiscard]] ScalingResult apply(const Table& table) const;

  /// Returns the statements that follow from the scales alone, such as `exactly one`.
  [[nodiscard]] KnowledgeBase build_knowledge() const;

  [[nodiscard]] const Vocabulary& get_attributes() const { return attributes_; }
  [[nodiscard]] const std::vector<ScaledColumn>& get_columns() const { return columns_; }
  /// Returns the index in `get_columns()` of the column that produces `attribute`.
  [[nodiscard]] std::size_t get_column_index(Attribute attribute) const;
  /// Returns the table's layout, with the unscaled columns added to `ignored_columns`.
  [[nodiscard]] const TableLayout& get_layout() const { return layout_; }
  /// Returns notes on the default scales that were selected.
  [[nodiscard]] const std::vector<Diagnostic>& get_diagnostics() const { return diagnostics_; }

 private:
  Vocabulary attributes_;
  std::vector<ScaledColumn> columns_;
  TableLayout layout_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace entail
