#include "entail/bases/base.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bases/assembly.hpp"
#include "bases/long_run.hpp"
#include "closures/extents.hpp"
#include "entail/language/make_knowledge_base.hpp"
#include "entail/tables/data.hpp"
#include "enumeration/rule_order.hpp"
#include "model/checksums.hpp"
#include "pruning/pruner.hpp"

namespace entail {
namespace {

GeneratedRules generate_canonical_rules(const Context& data, const BackgroundKnowledge& background,
                                        ComplianceResult compliance, const BaseOptions& options,
                                        const ExecutionContext& context, Base& base,
                                        LongRun* long_run) {
  base.violations = std::move(compliance.violations);
  base.metadata.has_full_row = has_full_row(data);

  std::optional<KnowledgeClosure> constraint;
  if (const KnowledgeBase merged = background.merge_statements();
      options.constrained && !merged.get_statements().empty()) {
    if (compliance.models.none()) {
      require_consistent_knowledge(merged, data.get_attributes(), context);
    }
    constraint.emplace(Reasoner(merged, data.get_attributes(), context),
                       make_deduplicated_closure(data, compliance.models));
  } else if (options.algorithm == Algorithm::automatic) {
    if (long_run == nullptr) return generate_rules_depth_first(data, options.min_support, context);
    return generate_rules_depth_first(data, options.min_support, context, &long_run->get_executor(),
                                      &long_run->get_state());
  }
  return generate_rules_level_wise(data, std::move(constraint), options.min_support, context);
}

Base compute_base(const Context& data, const BackgroundKnowledge& background,
                  const std::function<ComplianceResult()>& check_data, const BaseOptions& options,
                  const Control& control) {
  const ExecutionContext context(control);
  BaseOptions effective_options = options;
  std::optional<LongRun> run;
  if (options.long_run.is_enabled() && !options.constrained &&
      options.algorithm == Algorithm::automatic) {
    run.emplace(options.long_run, compute_fingerprint(data, background.merge_statements(), options),
                context);
    // Only the root rank's result is used.
    if (!run->get_executor().is_root_rank()) {
      effective_options.pruning.shorten = effective_options.pruning.explain = false;
    }
  }
  LongRun* const long_run = run ? &*run : nullptr;
  const auto generate_rules = [&](Base& base) {
    return generate_canonical_rules(
        data, background,
        enforce_compliance(check_data(), data, *background.knowledge, options.constrained, context),
        options, context, base, long_run);
  };
  Base base = assemble_base(data, background, effective_options, context, generate_rules, long_run);
  if (run) run->get_executor().finish_run();
  return base;
}

/// Returns the number of objects that have both the premise and the conclusion of `rule`.
std::size_t count_support(const Implication& rule, const ContextClosure& closure) {
  return rule.impossible ? 0 : closure.extent(collect_attributes(rule)).count();
}

/// Prunes and shortens `base.rules`, preferring to keep earlier rules.
void reduce_rules(Base& base, const Context& data, const KnowledgeBase& knowledge,
                  Pruner::Steps steps, const PruneOptions& options,
                  const ExecutionContext& context) {
  std::vector<Statement> statements;
  statements.reserve(base.rules.size());
  for (Rule& rule : base.rules) statements.emplace_back(std::move(rule.implication));
  const std::size_t rule_count = statements.size();
  // Formatting the rules is needed only for explanations.
  const KnowledgeBase rules = options.explain
                                  ? make_knowledge_base(base.attributes, std::move(statements))
                                  : KnowledgeBase(base.attributes, std::move(statements),
                                                  std::vector<SourceLocation>(rule_count));

  PruneResult pruned = Pruner(rules, knowledge, context).prune_rules(options, steps);
  const std::optional<ContextClosure> closure =
      options.shorten ? std::optional(ContextClosure(data)) : std::nullopt;
  std::vector<Rule> kept_rules;
  for (std::size_t index = 0; index < rule_count; ++index) {
    std::optional<Statement>& statement = pruned.kept[index];
    if (!statement) continue;
    auto& rule = std::get<Implication>(*statement);
    const std::size_t support = closure ? count_support(rule, *closure) : base.rules[index].support;
    kept_rules.push_back({std::move(rule), support});
  }
  base.rules = std::move(kept_rules);
  base.removed_count = pruned.removals.size();
  if (options.explain) base.removals = std::move(pruned.removals);
  base.metadata.complete = pruned.complete;
}

}  // namespace

KnowledgeBase BackgroundKnowledge::merge_statements() const {
  KnowledgeBase merged = *scales;
  merged.append_knowledge(*knowledge);
  return merged;
}

void require_consistent_knowledge(const KnowledgeBase& knowledge, const Vocabulary& vocabulary,
                                  const Control& control) {
  if (const auto conflict = Reasoner(knowledge, vocabulary, control).find_conflict()) {
    throw Contradiction(knowledge.get_sources(*conflict));
  }
}

ComplianceResult enforce_compliance(ComplianceResult compliance, const Context& data,
                                    const KnowledgeBase& knowledge, bool allow_violations,
                                    const Control& control) {
  if (compliance.models.none()) {
    require_consistent_knowledge(knowledge, data.get_attributes(), control);
  }
  if (!compliance.violations.empty() && !allow_violations) {
    throw Violation(std::move(compliance.violations));
  }
  return compliance;
}

Base assemble_base(const Context& data, const BackgroundKnowledge& background,
                   const BaseOptions& options, const ExecutionContext& context,
                   const RuleGenerator& generate_rules, LongRun* long_run) {
  if (options.long_run.is_enabled() && long_run == nullptr) {
    throw Error(DiagnosticCode::conflicting_options,
                "checkpoints and multiple ranks are not supported for a constrained base, the "
                "next-closures "
                "algorithm, a supremum, an update or an infimum with rule files");
  }
  Base base{data.get_attributes()};
  ResultMetadata& metadata = base.metadata;
  metadata = {background.knowledge->get_files(), options.min_support, options.constrained, false};
  metadata.background_checksums = background.checksums;
  base.scales = background.scales->translate_statements(data.get_attributes());
  try {
    GeneratedRules generated = generate_rules(base);
    base.rules = std::move(generated.rules);
    metadata.complete = generated.complete;
  } catch (const Stopped&) {
    metadata.complete = false;
  }

  const KnowledgeBase knowledge = background.merge_statements();
  // Without knowledge, a canonical base has no redundant rule.
  const bool needs_pruning = !options.constrained && !knowledge.get_statements().empty();
  const std::size_t attribute_count = data.get_attributes().size();
  if (base.metadata.complete && (needs_pruning || options.pruning.shorten)) {
    sort_rules(base.rules, attribute_count,
               options.pruning.single_pass ? RuleOrder::lectic : RuleOrder::by_support);
    reduce_rules(base, data, knowledge,
                 {.remove_redundant = needs_pruning,
                  .constrained = options.constrained,
                  .executor = long_run != nullptr ? &long_run->get_executor() : nullptr,
                  .state = long_run != nullptr ? &long_run->get_state() : nullptr},
                 options.pruning, context);
  }
  sort_rules(base.rules, attribute_count, RuleOrder::by_support);
  return base;
}

Base find_base(const Context& data, const KnowledgeBase& knowledge, const BaseOptions& options,
               const Control& control) {
  const KnowledgeBase no_scales;
  const KnowledgeBase bound = bind_conditions(knowledge, data);
  const auto check_data = [&] { return check_objects(data, bound, control.stop); };
  return compute_base(data, {&bound, &no_scales, compute_checksums(knowledge)}, check_data, options,
                      control);
}

Base find_base(const Data& data, const KnowledgeBase& knowledge, const BaseOptions& options,
               const Control& control) {
  const KnowledgeBase bound = bind_conditions(knowledge, data);
  const auto check_data = [&] { return check_cells(knowledge, data, control); };
  Base base =
      compute_base(data.context, {&bound, &data.scale_knowledge, compute_checksums(knowledge)},
                   check_data, options, control);
  base.metadata.serialized_scales = data.serialized_scales;
  return base;
}

std::size_t compute_min_support(std::size_t object_count, double percent) {
  // Keeps a floating-point error from rounding an exact count up to the next integer.
  constexpr double kRoundingTolerance = 1 - 1e-12;
  const double exact_count = static_cast<double>(object_count) * percent / 100;
  return static_cast<std::size_t>(std::ceil(exact_count * kRoundingTolerance));
}

}  // namespace entail
