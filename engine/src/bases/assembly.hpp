// The steps that all kinds of base share: input checks, pruning and sorting.
#pragma once

#include <functional>

#include "compliance/bound_knowledge.hpp"
#include "entail/bases/base.hpp"
#include "enumeration/generators.hpp"

namespace entail {

class LongRun;

/// The statements by which the rules of a base are pruned.
struct BackgroundKnowledge {
  const KnowledgeBase* knowledge;  ///< A result of `bind_conditions`.
  const KnowledgeBase* scales;     ///< Satisfied by the data, and copied to `Base::scales`.
  /// Of the knowledge before `bind_conditions`, which drops its declarations.
  std::vector<std::string> checksums = {};

  [[nodiscard]] KnowledgeBase merge_statements() const;
};

/// Throws `Contradiction` if `knowledge` has no model over `vocabulary`.
void require_consistent_knowledge(const KnowledgeBase& knowledge, const Vocabulary& vocabulary,
                                  const Control& control);

/// Returns `compliance`, the result of checking `data` against `knowledge`. Throws `Contradiction`
/// if `knowledge` has no model, and `Violation` for a violation unless `allow_violations` is set.
ComplianceResult enforce_compliance(ComplianceResult compliance, const Context& data,
                                    const KnowledgeBase& knowledge, bool allow_violations,
                                    const Control& control);

/// Returns the canonical rules. May set the metadata and the violations of `base`.
using RuleGenerator = std::function<GeneratedRules(Base& base)>;

/// Calls `generate_rules`, prunes the rules by `background` and sorts them. Supports count the
/// objects of `data`.
Base assemble_base(const Context& data, const BackgroundKnowledge& background,
                   const BaseOptions& options, const ExecutionContext& context,
                   const RuleGenerator& generate_rules, LongRun* long_run = nullptr);

}  // namespace entail
