// Bases of the infimum and the supremum of closure operators (Kriegel, "NextClosures with
// Constraints"). Each data set and each rule set is one operator. The implications of the infimum
// are those common to all operators, and the closed sets of the supremum are those common to all.

#include "entail/bases/combined_base.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "bases/assembly.hpp"
#include "bases/witness_search.hpp"
#include "entail/closures/infimum.hpp"
#include "entail/language/make_knowledge_base.hpp"
#include "model/checksums.hpp"

namespace entail {
namespace {

/// Returns the rule `<all attributes> -> false`.
Implication make_full_set_exclusion(const Context& data) {
  return {make_attribute_range(data.get_attributes().size()), {}, true};
}

/// Returns the scale statements of `data` that satisfy `predicate`. An `exactly one` statement that
/// fails is retried as `at most one`.
KnowledgeBase filter_scale_statements(const Data& data,
                                      const std::function<bool(const Statement&)>& predicate) {
  std::vector<Statement> kept;
  for (Statement& statement :
       data.scale_knowledge.translate_statements(data.context.get_attributes())) {
    auto* cardinality = std::get_if<Cardinality>(&statement);
    if (cardinality != nullptr && cardinality->has_lower_bound() && !predicate(statement)) {
      if (!cardinality->has_upper_bound() || cardinality->attributes.size() < 2) continue;
      cardinality->bound = Cardinality::Bound::at_most_one;
    }
    if (predicate(statement)) kept.push_back(std::move(statement));
  }
  return make_knowledge_base(data.context.get_attributes(), std::move(kept));
}

/// Returns true if the models of this kind of `statement` are closed under intersection.
bool is_horn(const Statement& statement) {
  const auto* cardinality = std::get_if<Cardinality>(&statement);
  return cardinality != nullptr ? !cardinality->has_lower_bound()
                                : std::holds_alternative<Implication>(statement);
}

/// Copies the restrictions in `inherited`, which come from the input rule sets, to `metadata`.
void inherit_metadata(ResultMetadata& metadata, const ResultMetadata& inherited) {
  metadata.min_support = std::max(metadata.min_support, inherited.min_support);
  metadata.is_constrained = metadata.is_constrained || inherited.is_constrained;
  metadata.is_supremum = metadata.is_supremum || inherited.is_supremum;
  metadata.background_files.append_range(inherited.background_files);
  if (metadata.serialized_scales.empty()) metadata.serialized_scales = inherited.serialized_scales;
}

std::vector<KnowledgeBase> bind_rule_sets(const InputSet& inputs) {
  std::vector<KnowledgeBase> rule_sets;
  rule_sets.reserve(inputs.rule_sets.size());
  for (const KnowledgeBase& rules : inputs.rule_sets) {
    rule_sets.push_back(bind_conditions(rules, inputs.data));
  }
  return rule_sets;
}

GeneratedRules generate_infimum_rules(const Context& data, std::span<RuleSetExpert> experts,
                                      bool is_full_set_satisfiable, const BaseOptions& options,
                                      const ExecutionContext& context) {
  if (options.algorithm == Algorithm::automatic) {
    return generate_rules_with_witnesses(data, experts, options.min_support, context);
  }
  SetClosure closure = ContextClosure(data);
  for (const RuleSetExpert& expert : experts) {
    closure = Infimum<SetClosure, KnowledgeClosure>{std::move(closure),
                                                    KnowledgeClosure(expert.get_reasoner())};
  }
  return generate_rules_from_closure(data, closure, is_full_set_satisfiable, options.min_support,
                                     context);
}

}  // namespace

Base find_infimum_base(const InputSet& inputs, const KnowledgeBase& knowledge,
                       const BaseOptions& options, const Control& control) {
  const std::vector<ObjectViolation>& scale_violations = inputs.data.scale_violations;
  if (!scale_violations.empty() && !options.constrained) throw Violation(scale_violations);
  if (inputs.rule_sets.empty()) return find_base(inputs.data, knowledge, options, control);
  // Marking the result as relative to the missing file would assert that the other inputs satisfy
  // it.
  if (!inputs.inherited_metadata.background_files.empty()) {
    const std::string& file = inputs.inherited_metadata.background_files.front();
    throw Error(
        DiagnosticCode::missing_knowledge,
        "missing knowledge file '" + file + "': an input omits the rules that follow from it",
        {"add it with {}", {{"knowledge", file}}});
  }
  if (options.constrained) {
    throw std::invalid_argument(
        "find_infimum_base: options.constrained is true, expected false with a rule set");
  }
  const ExecutionContext context(control);
  const Context& data = inputs.data.context;
  const KnowledgeBase bound = bind_conditions(knowledge, inputs.data);
  const std::vector<KnowledgeBase> rule_sets = bind_rule_sets(inputs);
  std::vector<Reasoner> reasoners;
  for (const KnowledgeBase& rules : rule_sets) {
    // The base of an empty data set is `-> false`, which is a valid start for an update.
    if (!inputs.is_update) require_consistent_knowledge(rules, data.get_attributes(), control);
    reasoners.emplace_back(rules, data.get_attributes(), control);
  }
  const auto is_entailed_by_rule_sets = [&](const Statement& goal) {
    return std::ranges::all_of(reasoners, [&](Reasoner& rules) { return rules.entails(goal); });
  };
  const KnowledgeBase scales = filter_scale_statements(inputs.data, is_entailed_by_rule_sets);
  return assemble_base(
      data, {&bound, &scales, compute_checksums(knowledge)}, options, context, [&](Base& base) {
        base.metadata.has_partial_support = true;
        base.metadata.serialized_scales = inputs.data.serialized_scales;
        inherit_metadata(base.metadata, inputs.inherited_metadata);
        enforce_compliance(check_cells(knowledge, inputs.data, control), data, bound, false,
                           control);
        std::vector<RuleSetExpert> experts;
        experts.reserve(rule_sets.size());
        for (const KnowledgeBase& rules : rule_sets) {
          experts.emplace_back(rules, bound, data.get_attributes(), control);
        }
        const bool is_full_set_satisfiable =
            has_full_row(data) || !is_entailed_by_rule_sets(make_full_set_exclusion(data));
        base.metadata.has_full_row = is_full_set_satisfiable;
        // Only the witness search detects a rule set that conflicts with the knowledge.
        if (options.algorithm != Algorithm::automatic && !knowledge.get_statements().empty()) {
          generate_rules_with_witnesses(data, experts, options.min_support, context);
        }
        return generate_infimum_rules(data, experts, is_full_set_satisfiable, options, context);
      });
}

Base find_supremum_base(const InputSet& inputs, const BaseOptions& options,
                        const Control& control) {
  const ExecutionContext context(control);
  const Context& data = inputs.data.context;
  const KnowledgeBase no_knowledge;
  const KnowledgeBase scales = filter_scale_statements(inputs.data, is_horn);
  return assemble_base(data, {&no_knowledge, &scales}, options, context, [&](Base& base) {
    KnowledgeBase all_rules;
    for (const KnowledgeBase& rules : bind_rule_sets(inputs)) all_rules.append_knowledge(rules);
    require_consistent_knowledge(all_rules, data.get_attributes(), control);
    base.metadata.is_supremum = true;
    base.metadata.serialized_scales = inputs.data.serialized_scales;
    inherit_metadata(base.metadata, inputs.inherited_metadata);
    if (inputs.data.object_counts.empty() && options.algorithm == Algorithm::automatic) {
      const RuleSetExpert expert(all_rules, no_knowledge, data.get_attributes(), control);
      return generate_rules_with_witnesses(data, {&expert, 1}, options.min_support, context);
    }
    Reasoner reasoner(all_rules, data.get_attributes(), control);
    bool is_full_set_satisfiable = !reasoner.entails(make_full_set_exclusion(data));
    SetClosure closure = std::identity();
    if (reasoner.size() > 0) closure = KnowledgeClosure(std::move(reasoner));

    std::size_t first_object = 0;
    for (const std::size_t object_count : inputs.data.object_counts) {
      ObjectSet objects(data.get_rows().size());
      if (object_count > 0) objects.set(first_object, object_count, true);
      first_object += object_count;
      ContextClosure data_set_closure(data, std::move(objects));
      is_full_set_satisfiable =
          is_full_set_satisfiable &&
          data_set_closure.extent(make_full_set_exclusion(data).premise).any();
      closure =
          Supremum<ContextClosure, SetClosure>{std::move(data_set_closure), std::move(closure)};
    }
    return generate_rules_from_closure(data, closure, is_full_set_satisfiable, options.min_support,
                                       context);
  });
}

}  // namespace entail
