#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/condition_table.hpp"

namespace entail {

/// Performs one change to the conditions of a knowledge base. All validation precedes the first
/// modification, so the knowledge is unchanged if a member function throws `FileError`.
class ConditionResolver {
 public:
  /// A condition to append. The constants of `condition` may still be text.
  struct Addition {
    Condition condition;
    SourceLocation source = {};
    AttributeKind kind = AttributeKind::condition;
    std::string name = {};  ///< Empty selects the canonical name.
  };

  explicit ConditionResolver(KnowledgeBase& knowledge);

  /// Implements `KnowledgeBase::resolve_conditions`.
  void resolve_names(const Vocabulary& opaque_names) &&;

  /// Appends `additions` and their derived statements to the resolved knowledge. Only additions of
  /// kind `condition` are checked against closed lists.
  void append_conditions(std::vector<Addition> additions) &&;

 private:
  /// What an attribute becomes.
  struct Resolution {
    std::string name;
    const InterpretedName* origin = nullptr;  ///< Null if the name is opaque.
    std::optional<Condition> condition = {};
  };

  [[nodiscard]] bool is_opaque(std::string_view name) const;
  [[nodiscard]] std::vector<std::optional<Resolution>> classify_attributes() const;
  [[nodiscard]] Resolution classify_name(const InterpretedName& origin) const;
  void validate_connectives(const Resolution& resolution) const;
  [[noreturn]] void throw_undeclared_name(const Resolution& resolution) const;
  void infer_scale_type(const std::string& name);
  void convert_resolution(Resolution& resolution) const;
  [[nodiscard]] std::optional<Condition> convert_scale_condition(const std::string& name) const;
  void rename_attributes(const std::vector<std::optional<Resolution>>& resolutions);

  std::size_t add_variable(const std::string& name, const SourceLocation& source);
  void add_entry(Attribute attribute, Condition condition, AttributeKind kind);
  void append_entries(std::vector<Addition> additions);
  void encode_variables(std::span<const std::size_t> variables);
  void commit_tables();

  KnowledgeBase* knowledge_;
  const Vocabulary* opaque_names_ = nullptr;
  ConditionSources sources_;
  ConditionTable table_;
};

}  // namespace entail
