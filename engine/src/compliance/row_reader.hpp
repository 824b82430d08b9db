// Reads the values that the attributes of knowledge have in the rows of data.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compliance/variable_column.hpp"
#include "entail/tables/data.hpp"

namespace entail {

enum class MissingCells : std::uint8_t {
  unknown,   ///< A missing cell stands for every value of its column.
  no_value,  ///< All attributes of a missing cell are false, as in the scaled context.
};

/// The rows whose cell in `column` is outside a saved scale or the domain of a variable.
struct InvalidCells {
  std::string column;
  SourceLocation domain;
  std::vector<std::size_t> rows = {};  ///< Ascending.
};

/// A group has the attributes that are unknown together: those of a scale, of a variable, or of
/// both if they are related. Group 0 has all others, and the auxiliary variables.
class RowReader {
 public:
  /// `knowledge` must be the result of `relate_to_data`. It and `data` must outlive the reader.
  /// Throws `FileError` if a statement uses an attribute or a column that `data` lacks.
  RowReader(const KnowledgeBase& knowledge, const Data& data, MissingCells missing_cells);

  /// Sets `values`, which has `get_variable_count()` entries, for `row_count` rows from `first_row`
  /// on. Attributes that only domain statements use may be wrong where they are known.
  void read_block(std::size_t first_row, std::size_t row_count, std::span<RowTruth> values) const;

  /// Throws `FileError` if a declared variable has no column.
  [[nodiscard]] std::vector<InvalidCells> find_invalid_cells() const;

  /// Returns the names of the columns that `statements` refer to, in table order.
  [[nodiscard]] std::vector<std::string> list_columns(
      std::span<const std::size_t> statements) const;

  /// Returns the exact statements that a row can violate other than by an invalid cell.
  [[nodiscard]] const std::vector<std::size_t>& get_checked_statements() const { return checked_; }
  /// Returns the statements that describe the possible values of each group.
  [[nodiscard]] const std::vector<Statement>& get_domain_statements() const { return domains_; }

  [[nodiscard]] const KnowledgeBase& get_knowledge() const { return *knowledge_; }
  [[nodiscard]] const Attributes& get_statement_attributes(std::size_t index) const {
    return statement_attributes_[index];
  }
  [[nodiscard]] std::size_t get_row_count() const { return data_->context.get_rows().size(); }
  /// Returns the number of attributes and auxiliary variables.
  [[nodiscard]] std::size_t get_variable_count() const { return groups_.size(); }
  [[nodiscard]] std::size_t get_group(Attribute attribute) const { return groups_[attribute]; }
  [[nodiscard]] std::size_t get_group_count() const { return group_columns_.size(); }

 private:
  struct GroupedVariable {
    std::size_t group = 0;
    std::vector<VariableColumn::Member> members = {};
    std::optional<VariableColumn> column = {};  ///< Unset if there is no member.
  };

  void assign_groups();
  /// Selects the source of the values of `attribute`, which the statement at `index` uses.
  void map_attribute(Attribute attribute, std::size_t index);
  void add_scale_domains();
  /// Returns the index of the scaled column called `name`, if it has a scale of `kind`.
  [[nodiscard]] std::optional<std::size_t> find_scale(std::string_view name,
                                                      Scale::Kind kind) const;

  const KnowledgeBase* knowledge_;
  const Data* data_;
  MissingCells missing_cells_;
  std::vector<Attributes> statement_attributes_;
  std::vector<std::size_t> groups_;                ///< Scaled column i is group i + 1.
  std::vector<std::string> group_columns_ = {""};  ///< The column name of each group.
  std::map<std::string, GroupedVariable> variables_;
  /// For each attribute of the context, the attributes of the knowledge that equal it.
  std::vector<std::vector<Attribute>> context_attributes_;
  std::vector<std::size_t> checked_;
  std::vector<Statement> domains_;
};

/// Returns `knowledge` with its conditions resolved for `data`, and related to its scales. A
/// variable may have no value if its column has a missing cell, or no scale that would record one.
KnowledgeBase relate_to_data(KnowledgeBase knowledge, const Data& data);

}  // namespace entail
