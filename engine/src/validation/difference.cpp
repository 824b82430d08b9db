#include "entail/validation/difference.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>

#include <boost/container_hash/hash.hpp>

#include "entail/detail/execution_context.hpp"
#include "entail/detail/progress_scope.hpp"
#include "entail/model/condition.hpp"
#include "entail/validation/report.hpp"
#include "language/statement_text.hpp"
#include "model/context_builder.hpp"
#include "validation/auxiliary_check.hpp"
#include "validation/condition_alignment.hpp"
#include "validation/tree_difference.hpp"

namespace entail {
namespace {

/// One side of a comparison.
struct ComparedSide {
  ComparedSide(const KnowledgeBase& knowledge, const Vocabulary& names) : original(&knowledge) {
    std::vector<Statement> statements = knowledge.translate_statements(names);
    if (knowledge.has_declared_attributes()) {
      for (const std::string& name : find_missing_names(names, knowledge.get_attributes())) {
        statements.emplace_back(Implication{{names.get_attribute(name)}, {}, true});
      }
    }
    std::vector<SourceLocation> sources(statements.size());
    translated = {names,
                  std::move(statements),
                  std::move(sources),
                  {},
                  std::vector<std::size_t>(knowledge.get_auxiliary_count())};
  }

  const KnowledgeBase* original;
  /// The statements of `original` over the attributes of both sides, followed by the negation of
  /// each attribute that it does not declare.
  KnowledgeBase translated;
};

/// Finds statements by equality. A statement that both sides have needs no reasoning.
class StatementIndex {
 public:
  explicit StatementIndex(const std::vector<Statement>& statements) {
    statements_.reserve(statements.size());
    for (const Statement& statement : statements)
      statements_.emplace(compute_hash(statement), &statement);
  }

  [[nodiscard]] bool has_statement(const Statement& statement) const {
    const auto [first, last] = statements_.equal_range(compute_hash(statement));
    return std::any_of(first, last, [&](const auto& entry) { return *entry.second == statement; });
  }

 private:
  static std::size_t compute_hash(const Statement& statement) {
    const Attributes attributes = collect_attributes(statement);
    const Attributes& premise = get_statement_premise(statement);
    std::size_t hash = boost::hash_range(attributes.begin(), attributes.end());
    boost::hash_range(hash, premise.begin(), premise.end());
    return hash;
  }

  std::unordered_multimap<std::size_t, const Statement*> statements_;
};

/// What `goal` states and `premises` does not entail.
struct OneWayDifference {
  std::vector<StatementId> statements;
  std::optional<AttributeSet> witness;  ///< A model of `premises` that violates `goal`.
  std::optional<std::vector<StatementId>> conflict;  ///< Set if `premises` is inconsistent.
};

OneWayDifference find_one_way_difference(const KnowledgeBase& goal, const KnowledgeBase& premises,
                                         const Control& control, ProgressScope& progress) {
  const Vocabulary& names = goal.get_attributes();
  Reasoner reasoner(premises, names, control);
  OneWayDifference difference{{}, {}, reasoner.find_conflict()};
  if (difference.conflict) return difference;
  const StatementIndex index(premises.get_statements());
  for (StatementId id = 0; id < goal.get_statements().size(); ++id) {
    progress.add_progress(1);
    throw_if_stopped(control.stop);
    const Statement& statement = goal.get_statements()[id];
    if (goal.has_auxiliary(statement) || index.has_statement(statement) ||
        reasoner.entails(statement))
      continue;
    difference.statements.push_back(id);
    if (!difference.witness) difference.witness = reasoner.find_minimal_counterexample(statement);
  }
  if (!difference.witness)
    difference.witness = find_inextensible_model(premises, goal, names, control.stop);
  return difference;
}

/// Returns the sources of the statements `ids`. A declaration stands for its derived statements.
std::vector<SourceLocation> list_changed_statements(const KnowledgeBase& knowledge,
                                                    const std::vector<StatementId>& ids,
                                                    bool omits_tree) {
  std::vector<SourceLocation> sources;
  std::set<const VariableDomain*> listed_variables;
  for (const StatementId id : ids) {
    if (id >= knowledge.get_statements().size()) break;
    const StatementRole role = knowledge.get_role(id);
    if (role == StatementRole::tree && omits_tree) continue;
    const VariableDomain* variable = nullptr;
    if (role == StatementRole::derived) {
      const Attribute attribute = *collect_attributes(knowledge.get_statements()[id]).begin();
      variable = knowledge.find_variable(knowledge.find_condition(attribute)->variable);
    }
    if (variable == nullptr) {
      sources.push_back(knowledge.get_sources()[id]);
    } else if (listed_variables.insert(variable).second) {
      // With no declaration, this is the one that the conditions imply.
      sources.push_back({variable->source.file, variable->source.line, format_variable(*variable)});
    }
  }
  return sources;
}

/// Returns the names of `witness`, a model of `side`, with values in place of conditions.
std::optional<Names> describe_witness(const ComparedSide& side,
                                      const std::optional<AttributeSet>& witness) {
  if (!witness) return std::nullopt;
  const KnowledgeBase& knowledge = *side.original;
  Names names = get_names(get_set_bits(*witness), side.translated.get_attributes());
  if (!knowledge.has_conditions()) return names;
  AttributeSet model(knowledge.get_attributes().size());
  std::erase_if(names, [&](const std::string& name) {
    const std::optional<Attribute> attribute = knowledge.get_attributes().find_attribute(name);
    if (attribute) model.set(*attribute);
    return attribute.has_value();
  });
  names.insert_range(names.begin(), knowledge.describe_model(model));
  return names;
}

Relation to_relation(bool excludes_more, bool allows_more) {
  if (excludes_more) return allows_more ? Relation::incomparable : Relation::stronger;
  return allows_more ? Relation::weaker : Relation::equivalent;
}

/// Returns the tree of the first input of `knowledge`, or null if that is no feature model.
const FeatureTree* find_main_tree(const KnowledgeBase& knowledge) {
  const auto& trees = knowledge.get_feature_trees();
  if (trees.empty() || knowledge.get_files().empty()) return nullptr;
  const bool is_first = trees.front()->features.front().file == knowledge.get_files().front();
  return is_first ? trees.front().get() : nullptr;
}

/// Matches attributes by name, so a condition of one side must be an attribute of the other.
Difference compare_models(const KnowledgeBase& old_knowledge, const KnowledgeBase& new_knowledge,
                          const Control& control) {
  const Vocabulary names =
      merge_vocabularies(old_knowledge.get_attributes(), new_knowledge.get_attributes());
  const std::array<ComparedSide, 2> sides = {{{old_knowledge, names}, {new_knowledge, names}}};
  ProgressScope progress(
      control, "comparing",
      sides[0].translated.get_statements().size() + sides[1].translated.get_statements().size());
  std::array<OneWayDifference, 2> differences;
  ExecutionContext(control).get_thread_pool().run_tasks(
      sides.size(), [&](std::size_t side, unsigned /*worker*/) {
        differences.at(side) = find_one_way_difference(
            sides.at(1 - side).translated, sides.at(side).translated, control, progress);
      });
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (const auto& conflict = differences.at(side).conflict) {
      throw Contradiction(sides.at(side).original->get_sources(*conflict));
    }
  }
  const FeatureTree* old_tree = find_main_tree(old_knowledge);
  const FeatureTree* new_tree = find_main_tree(new_knowledge);
  const bool has_trees = old_tree != nullptr && new_tree != nullptr;
  const auto& [gained, lost] = differences;
  Difference difference{
      to_relation(gained.witness.has_value(), lost.witness.has_value()),
      list_changed_statements(new_knowledge, gained.statements, has_trees),
      list_changed_statements(old_knowledge, lost.statements, has_trees),
      describe_witness(sides[0], gained.witness),
      describe_witness(sides[1], lost.witness),
      find_missing_names(new_knowledge.get_attributes(), old_knowledge.get_attributes()),
      find_missing_names(old_knowledge.get_attributes(), new_knowledge.get_attributes())};
  if (has_trees) difference.tree = compare_trees(*old_tree, *new_tree);
  return difference;
}

/// Returns whether `plain` has no conditions and the attributes of `knowledge`, as the conversion
/// of `knowledge` to DIMACS has, and whether some of those are conditions in `knowledge`.
bool has_conditions_as_attributes(const KnowledgeBase& plain, const KnowledgeBase& knowledge) {
  const auto is_condition = [&](Attribute attribute) {
    return knowledge.get_attribute_kind(attribute) != AttributeKind::opaque;
  };
  return !plain.has_conditions() &&
         find_missing_names(knowledge.get_attributes(), plain.get_attributes()).empty() &&
         std::ranges::any_of(make_attribute_range(knowledge.get_attributes().size()), is_condition);
}

Difference compare_with_conditions(KnowledgeBase old_knowledge, KnowledgeBase new_knowledge,
                                   const Control& control) {
  // Alignment would make these conditions opaque, and so drop their derived statements.
  if (has_conditions_as_attributes(old_knowledge, new_knowledge) ||
      has_conditions_as_attributes(new_knowledge, old_knowledge)) {
    Difference difference = compare_models(old_knowledge, new_knowledge, control);
    if (difference.relation == Relation::equivalent) return difference;
  }
  align_conditions(old_knowledge, new_knowledge);
  return compare_models(old_knowledge, new_knowledge, control);
}

/// Returns those of `names` that are attributes of `knowledge` and not in `excluded_names`.
Names subtract_findings(Names names, const Names& excluded_names, const KnowledgeBase& knowledge) {
  Vocabulary excluded;
  excluded.add_names(excluded_names);
  std::erase_if(names, [&](const std::string& name) {
    const std::optional<Attribute> attribute = knowledge.get_attributes().find_attribute(name);
    return excluded.find_attribute(name) || !attribute ||
           knowledge.get_attribute_kind(*attribute) == AttributeKind::implicit;
  });
  return names;
}

void add_finding_changes(Difference& difference, const KnowledgeBase& old_knowledge,
                         const KnowledgeBase& new_knowledge, const Control& control) {
  const ValidateOptions options{
      .kinds = {FindingKind::dead, FindingKind::core, FindingKind::false_optional}};
  const Report before = validate(old_knowledge, options, control);
  const Report after = validate(new_knowledge, options, control);
  if (!before.complete || !after.complete) throw Stopped();
  const auto compare_lists = [&](Names Report::* list, Names& gained, Names& lost) {
    gained = subtract_findings(after.*list, before.*list, new_knowledge);
    lost = subtract_findings(before.*list, after.*list, new_knowledge);
  };
  compare_lists(&Report::dead, difference.newly_dead, difference.no_longer_dead);
  compare_lists(&Report::core, difference.newly_core, difference.no_longer_core);
  // Without a tree, no attribute is declared optional.
  if (!difference.tree) return;
  compare_lists(&Report::false_optional, difference.newly_false_optional,
                difference.no_longer_false_optional);
}

}  // namespace

Difference compare(const KnowledgeBase& old_knowledge, const KnowledgeBase& new_knowledge,
                   const Control& control) {
  Difference difference = old_knowledge.has_conditions() || new_knowledge.has_conditions()
                              ? compare_with_conditions(old_knowledge, new_knowledge, control)
                              : compare_models(old_knowledge, new_knowledge, control);
  // Equivalent feature models can still differ in what they declare optional.
  const bool has_same_findings = difference.relation == Relation::equivalent &&
                                 difference.added_attributes.empty() && !difference.tree;
  if (!has_same_findings) add_finding_changes(difference, old_knowledge, new_knowledge, control);
  return difference;
}

}  // namespace entail
