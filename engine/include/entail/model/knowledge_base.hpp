#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entail/encoders/statement.hpp"
#include "entail/model/vocabulary.hpp"
#include "entail/support/errors.hpp"

namespace [[gnu::visibility("default")]] entail {

struct Condition;
struct ConditionSources;
struct ConditionTable;
struct FeatureTree;
struct ScaleCondition;
struct VariableDomain;

enum class StatementRole : std::uint8_t {
  written,      ///< A rule or a cross-tree constraint. Only these can be redundant.
  tree,         ///< Part of the hierarchy of a feature model.
  derived,      ///< Follows from the meaning of the conditions, as `age>=21 -> age>=18` does.
  approximate,  ///< A rule with exceptions. It must not be used for reasoning.
};

/// The role of a statement, and the saved counts of an approximate rule (0 if unknown).
struct StatementOrigin {
  StatementRole role = StatementRole::written;
  std::size_t support = 0;
  std::size_t premise_support = 0;
};

enum class AttributeKind : std::uint8_t {
  opaque,     ///< A plain name, or an attribute of a scale.
  condition,  ///< A condition that a statement or a question uses.
  implicit,   ///< A condition that only derived statements use. Reports omit it.
};

/// Statements with their attribute names and source locations.
///
/// A condition such as `age>=18` is an attribute with a canonical name. What the conditions on a
/// variable say of each other is stored as statements with the role `derived`: clauses and
/// cardinality statements over the attributes of that variable, linear in their number.
///
/// Statements from DIMACS may also use unnamed auxiliary variables, which are numbered after the
/// attributes. They are existentially quantified: an attribute set is a model if some assignment to
/// them satisfies all statements.
class KnowledgeBase {
 public:
  KnowledgeBase() = default;

  /// `auxiliaries` has the DIMACS variable number of each auxiliary variable. Throws
  /// `std::invalid_argument` unless `sources` has one entry per statement and all are well formed.
  KnowledgeBase(Vocabulary attributes, std::vector<Statement> statements,
                std::vector<SourceLocation> sources, std::vector<std::string> files = {},
                std::vector<std::size_t> auxiliaries = {});

  /// Appends `statement`. Throws `std::invalid_argument` unless it is well formed.
  void add_statement(Statement statement, SourceLocation source, StatementOrigin origin = {});

  /// Returns the attribute `name`, appending it as an opaque one if it is new. That renumbers the
  /// auxiliary variables.
  Attribute add_attribute(std::string_view name);

  /// Returns a copy that has only the statements at `indices`.
  [[nodiscard]] KnowledgeBase select_statements(const std::vector<std::size_t>& indices) const;

  /// Appends the statements of `other`. Attributes are matched by name; auxiliaries stay distinct.
  /// If either side has resolved conditions, resolves those of both together.
  void append_knowledge(const KnowledgeBase& other);

  /// Returns the statements renumbered for `names`, with the auxiliaries numbered after those.
  /// Throws `FileError` for the first statement that uses a name outside `names`.
  [[nodiscard]] std::vector<Statement> translate_statements(const Vocabulary& names) const;

  /// Returns display names: the attributes, then a name such as `aux 17` for each auxiliary
  /// variable, distinct from `reserved_names`.
  [[nodiscard]] Vocabulary get_labels(const Vocabulary& reserved_names = {}) const;

  [[nodiscard]] bool has_auxiliary(const Statement& statement) const;
  [[nodiscard]] std::size_t get_auxiliary_count() const { return auxiliaries_.size(); }
  [[nodiscard]] std::vector<SourceLocation> get_sources(
      const std::vector<std::size_t>& indices) const;

  [[nodiscard]] const Vocabulary& get_attributes() const { return attributes_; }
  [[nodiscard]] const std::vector<Statement>& get_statements() const { return statements_; }
  [[nodiscard]] const std::vector<SourceLocation>& get_sources() const { return sources_; }
  [[nodiscard]] const std::vector<std::string>& get_files() const { return files_; }

  [[nodiscard]] const StatementOrigin& get_origin(std::size_t index) const;
  [[nodiscard]] StatementRole get_role(std::size_t index) const { return get_origin(index).role; }
  void set_origin(std::size_t index, StatementOrigin origin);
  /// Returns the ascending indices of the statements that have `role`.
  [[nodiscard]] std::vector<std::size_t> find_statements(StatementRole role) const;

  /// Returns whether the first input lists its attributes, as an `attributes:` line does.
  [[nodiscard]] bool has_declared_attributes() const { return has_declared_attributes_; }
  void set_declared_attributes(bool is_declared) { has_declared_attributes_ = is_declared; }

  /// Returns one tree for each feature model among the inputs.
  [[nodiscard]] const std::vector<std::shared_ptr<const FeatureTree>>& get_feature_trees() const {
    return feature_trees_;
  }
  void add_feature_tree(std::shared_ptr<const FeatureTree> tree);

  // Conditions; see `entail/model/condition.hpp`.

  /// Decides which unquoted names are conditions, gives those their canonical names, and replaces
  /// the derived statements, which then come last. A name in `opaque_names` is no condition. May be
  /// called again, and may renumber the attributes. Throws `FileError` for an invalid condition.
  void resolve_conditions(const Vocabulary& opaque_names = {});

  /// Relates the attributes of scales to the conditions on their columns, and lets the variables in
  /// `optional_variables` have no value. A variable that has only scale attributes gets no derived
  /// statements. Calls `resolve_conditions` if that was called before.
  void relate_scale_attributes(std::span<const ScaleCondition> conditions,
                               std::span<const std::string> optional_variables = {});

  /// Returns the attribute called `name`, or that of the condition `name` in any spelling.
  [[nodiscard]] std::optional<Attribute> find_attribute(std::string_view name) const;

  /// Returns the attribute for each of `names`, adding the conditions that are new. Only appends
  /// attributes and derived statements. Throws `FileError`, with no change, for an unknown name or
  /// variable, a constant of the wrong type, or a value outside a closed list.
  std::vector<Attribute> import_names(std::span<const std::string> names);

  /// Returns the statements of `questions`, except derived ones, over the attributes of this
  /// knowledge. Adds conditions and throws like `import_names`.
  std::vector<Statement> import_statements(const KnowledgeBase& questions);

  /// Gives `other` and this knowledge the same conditions, so that they can be compared. Each
  /// keeps its own declarations. Conditions that a side did not have are implicit there.
  void share_conditions(KnowledgeBase& other);

  [[nodiscard]] AttributeKind get_attribute_kind(Attribute attribute) const;
  /// Returns the meaning of a condition or a related scale attribute, and null for any other.
  [[nodiscard]] const Condition* find_condition(Attribute attribute) const;
  /// Returns the variables that are declared or have a condition or a related scale attribute.
  [[nodiscard]] const std::vector<VariableDomain>& get_variables() const;
  /// Returns null if there is no variable called `name`.
  [[nodiscard]] const VariableDomain* find_variable(std::string_view name) const;
  /// Returns whether some attribute is a condition, or some variable is declared.
  [[nodiscard]] bool has_conditions() const;

  /// Returns the opaque attributes of `model`, and a value such as `age=19` in place of the
  /// conditions on each variable. `model` must satisfy the derived statements.
  [[nodiscard]] std::vector<std::string> describe_model(const AttributeSet& model) const;

  /// For readers: the unresolved names and the declarations. Null if there are none.
  [[nodiscard]] const ConditionSources* get_condition_sources() const {
    return condition_sources_.get();
  }
  void set_condition_sources(ConditionSources sources);

 private:
  friend class ConditionResolver;

  Vocabulary attributes_;
  std::vector<Statement> statements_;
  std::vector<SourceLocation> sources_;
  std::vector<std::string> files_;
  std::vector<std::size_t> auxiliaries_;
  std::vector<StatementOrigin> origins_;  ///< Omits trailing default values.
  std::vector<std::shared_ptr<const FeatureTree>> feature_trees_;
  std::shared_ptr<const ConditionSources> condition_sources_;
  std::shared_ptr<const ConditionTable> conditions_;  ///< Null until the conditions are resolved.
  bool has_declared_attributes_ = false;
};

}  // namespace entail
