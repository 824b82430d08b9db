#include "formats/feature_models/model_statements.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "formats/feature_models/feature_tree_builder.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

/// Calls `visit` with each operand of `formula` as a disjunction, or as a conjunction if
/// `is_disjunction` is false, and with its polarity. Returns false once `visit` does.
bool visit_terms(const Formula& formula, bool is_positive, bool is_disjunction, const auto& visit) {
  using enum Formula::Kind;
  if (formula.kind == negation) {
    return visit_terms(formula.operands.front(), !is_positive, is_disjunction, visit);
  }
  const bool is_junction = formula.kind != attribute && formula.kind != equivalence;
  if (!is_junction || ((formula.kind != conjunction) == is_positive) != is_disjunction) {
    return visit(formula, is_positive);
  }
  return std::ranges::all_of(formula.operands, [&](const Formula& operand) {
    const bool is_premise = formula.kind == implication && &operand == formula.operands.data();
    return visit_terms(operand, is_positive != is_premise, is_disjunction, visit);
  });
}

/// Returns `formula` as a clause if it has that form, since the reasoner is faster on clauses.
Statement to_constraint_statement(const Formula& formula) {
  std::vector<Attribute> premise;
  std::vector<Attributes> alternatives;
  const bool is_clause =
      visit_terms(formula, true, true, [&](const Formula& term, bool is_positive) {
        if (term.kind == Formula::Kind::attribute && !is_positive) {
          premise.push_back(term.attribute);
          return true;
        }
        std::vector<Attribute> atoms;
        const bool has_only_atoms =
            visit_terms(term, is_positive, false, [&](const Formula& factor, bool is_true) {
              atoms.push_back(factor.attribute);
              return is_true && factor.kind == Formula::Kind::attribute;
            });
        alternatives.emplace_back(atoms.begin(), atoms.end());
        return has_only_atoms;
      });
  if (!is_clause) return formula;
  return to_statement({{premise.begin(), premise.end()}, std::move(alternatives)});
}

std::string describe_group(const FeatureGroup& group, const FeatureTree& tree) {
  std::vector<std::string> names;
  names.reserve(group.children.size());
  for (const FeatureId child : group.children) names.push_back(tree.features[child].name);
  const std::string& parent = tree.features[group.parent].name;
  if (group.kind == GroupKind::alternative && names.size() == 2) {
    return fmt::format("{} is an alternative to {}: {} has exactly one of them", names.back(),
                       names.front(), parent);
  }
  std::string bound = fmt::format("{} to {} of", group.min_count, group.max_count);
  if (group.kind == GroupKind::alternative) {
    bound = "exactly one of the alternatives";
  } else if (group.min_count == group.max_count) {
    bound = fmt::format("exactly {} of", group.min_count);
  } else if (group.max_count >= names.size()) {
    bound = fmt::format("at least {} of", group.min_count);
  } else if (group.min_count == 0) {
    bound = fmt::format("at most {} of", group.max_count);
  }
  return fmt::format("{} has {} {}", parent, bound, format_name_sample(names));
}

/// Returns what the bounds of `group` state, or `std::nullopt` if they allow any selection.
std::optional<Statement> make_group_statement(const FeatureGroup& group) {
  const Attributes parent = {static_cast<Attribute>(group.parent)};
  Attributes children;
  for (const FeatureId child : group.children) {
    children.insert(children.end(), static_cast<Attribute>(child));
  }
  if (group.max_count >= children.size() && group.min_count <= 1) {
    if (group.min_count == 0) return std::nullopt;
    CumulatedClause clause{parent};
    for (const Attribute child : children) clause.alternatives.push_back({child});
    return to_statement(std::move(clause));
  }
  return Cardinality{
      {static_cast<std::uint32_t>(group.min_count), static_cast<std::uint32_t>(group.max_count)},
      std::move(children),
      parent};
}

/// Adds the statements in the order of their lines, with texts in the terms of the model.
void add_tree_statements(KnowledgeBase& knowledge, const FeatureTree& tree) {
  for (Attribute id = 0; id < tree.features.size(); ++id) {
    const Feature& feature = tree.features[id];
    const auto add_statement = [&](Statement statement, std::size_t line, std::string text) {
      knowledge.add_statement(std::move(statement), {feature.file, line, std::move(text)},
                              {StatementRole::tree});
    };
    if (!feature.group) {
      add_statement(Implication{{}, {id}}, feature.line,
                    fmt::format("{} is the root", feature.name));
      continue;
    }
    const FeatureGroup& group = tree.groups[*feature.group];
    const auto parent = static_cast<Attribute>(group.parent);
    const std::string& parent_name = tree.features[parent].name;
    if (group.kind == GroupKind::mandatory) {
      add_statement(Implication{{parent}, {id}}, feature.line,
                    fmt::format("{} is mandatory for {}", feature.name, parent_name));
    } else if (group.children.front() == id) {
      if (std::optional<Statement> statement = make_group_statement(group)) {
        add_statement(*std::move(statement), group.line, describe_group(group, tree));
      }
    }
    add_statement(Implication{{id}, {parent}}, feature.line,
                  fmt::format("{} is a child of {}", feature.name, parent_name));
  }
}

}  // namespace

RuleFile to_rule_file(FeatureModel model, Text text) {
  model.bom_encoding = std::move(text.bom_encoding);
  const auto shared_model = std::make_shared<const FeatureModel>(std::move(model));
  const FeatureTree& tree = shared_model->tree;
  Vocabulary names;
  for (const Feature& feature : tree.features) add_feature_name(names, feature.name, feature, tree);

  RuleFile file{.knowledge = {std::move(names), {}, {}, {std::move(text.name)}},
                .text = std::move(text.content),
                .feature_model = shared_model};
  KnowledgeBase& knowledge = file.knowledge;
  knowledge.set_declared_attributes(true);
  knowledge.add_feature_tree({shared_model, &tree});
  add_tree_statements(knowledge, tree);
  file.spans.resize(knowledge.get_statements().size());
  for (const CrossTreeConstraint& constraint : shared_model->constraints) {
    knowledge.add_statement(to_constraint_statement(constraint.formula), constraint.source);
    file.spans.push_back(constraint.span);
  }
  return file;
}

}  // namespace entail
