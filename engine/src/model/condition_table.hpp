// The input and the result of `KnowledgeBase::resolve_conditions`.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "entail/model/condition.hpp"
#include "entail/model/knowledge_base.hpp"
#include "model/variable_encoding.hpp"

namespace entail {

/// An unquoted name that satisfies `is_interpreted_name`.
struct InterpretedName {
  SourceLocation source = {};         ///< The first occurrence. `text` is its spelling.
  bool requires_declaration = false;  ///< Its file has an `attributes:` line that lacks it.
  bool is_implicit = false;
};

struct ConditionSources {
  /// By attribute name. All other attributes are opaque.
  std::map<std::string, InterpretedName, std::less<>> names = {};
  std::vector<VariableDomain> declarations = {};
  std::map<std::string, Condition, std::less<>> scale_conditions = {};  ///< By attribute name.
  std::set<std::string, std::less<>> optional_variables = {};
};

struct ConditionTable {
  struct Entry {
    Condition condition;
    AttributeKind kind = AttributeKind::opaque;
    std::size_t variable = 0;
  };

  struct VariableUsage {
    std::vector<Attribute> attributes = {};
    bool is_encoded = false;  ///< It is declared, or has more than scale attributes.
  };

  std::unordered_map<Attribute, Entry> entries = {};
  Vocabulary variable_names = {};  ///< Indexes `variables` and `usages`.
  std::vector<VariableDomain> variables = {};
  std::vector<VariableUsage> usages = {};

  [[nodiscard]] const Entry* find_entry(Attribute attribute) const {
    const auto found = entries.find(attribute);
    return found == entries.end() ? nullptr : &found->second;
  }

  [[nodiscard]] VariableEncoding create_encoding(std::size_t variable) const {
    std::vector<ConditionAttribute> conditions;
    for (const Attribute attribute : usages[variable].attributes) {
      conditions.push_back({attribute, &entries.at(attribute).condition});
    }
    return {variables[variable], std::move(conditions)};
  }
};

/// Returns the sources of the knowledge that `KnowledgeBase::append_knowledge` makes of both.
ConditionSources merge_condition_sources(const KnowledgeBase& first, const KnowledgeBase& second);

/// Returns the names of `knowledge` that cannot be conditions.
Vocabulary collect_opaque_names(const KnowledgeBase& knowledge);

/// Resolves the conditions of each knowledge base, given the opaque names and the declarations of
/// the other.
void resolve_knowledge_pair(KnowledgeBase& first, KnowledgeBase& second);

/// Returns a warning for each unquoted threshold on text, such as `size>=L`, that is not an
/// attribute of any input. The resolved `knowledge` treats it as a plain name.
std::vector<Diagnostic> find_unordered_thresholds(const KnowledgeBase& knowledge);

}  // namespace entail
