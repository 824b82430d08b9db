#include "support/feature_models.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace entail::test {
namespace {

Formula generate_constraint(Random& random, std::size_t feature_count, std::size_t depth) {
  using enum Formula::Kind;
  if (depth == 0)
    return Formula::make_atom(static_cast<Attribute>(random.generate_integer(feature_count - 1)));
  constexpr std::array kKinds = {negation,    conjunction, disjunction, disjunction,
                                 implication, implication, implication, equivalence};
  Formula formula{kKinds.at(random.generate_integer(kKinds.size() - 1))};
  while (formula.operands.size() < (formula.kind == negation ? 1U : 2U)) {
    formula.operands.push_back(
        generate_constraint(random, feature_count, random.generate_integer(depth - 1)));
  }
  return formula;
}

std::string format_constraint(const Formula& formula) {
  if (formula.kind == Formula::Kind::attribute) return "F" + std::to_string(formula.attribute);
  const std::string last = format_constraint(formula.operands.back());
  if (formula.kind == Formula::Kind::negation) return "!" + last;
  constexpr std::array kOperators = {"", "", " & ", " | ", " => ", " <=> "};
  return "(" + format_constraint(formula.operands.front()) +
         kOperators.at(std::to_underlying(formula.kind)) + last + ")";
}

void append_subtree(std::string& text, const FeatureTree& tree, FeatureId id, std::size_t depth) {
  text += std::string(depth, '\t') + tree.features[id].name + '\n';
  for (const std::size_t index : tree.features[id].child_groups) {
    text += std::string(depth + 1, '\t') + format_group_kind(tree.groups[index]) + '\n';
    for (const FeatureId child : tree.groups[index].children)
      append_subtree(text, tree, child, depth + 2);
  }
}

void set_group_bounds(FeatureGroup& group, Random& random) {
  const std::size_t size = group.children.size();
  const std::size_t random_min = random.generate_integer(size);
  const std::array<std::pair<std::size_t, std::size_t>, 5> bounds = {
      {{size, size},
       {0, size},
       {1, size},
       {1, 1},
       {random_min, random_min + random.generate_integer(2)}}};
  std::tie(group.min_count, group.max_count) = bounds.at(std::to_underlying(group.kind));
}

}  // namespace

std::string RandomFeatureModel::to_uvl() const {
  std::string text = "features\n";
  append_subtree(text, tree, 0, 1);
  if (!constraints.empty()) text += "constraints\n";
  for (const Formula& constraint : constraints) text += '\t' + format_constraint(constraint) + '\n';
  return text;
}

std::vector<oracle::Mask> RandomFeatureModel::enumerate_configurations() const {
  std::vector<oracle::Mask> configurations;
  // The odd masks are those that have the root.
  for (oracle::Mask mask = 1; mask < oracle::Mask{1} << tree.features.size(); mask += 2) {
    const auto is_selected = [&](FeatureId id) { return ((mask >> id) & 1U) != 0; };
    const auto is_valid_group = [&](const FeatureGroup& group) {
      const auto count =
          static_cast<std::size_t>(std::ranges::count_if(group.children, is_selected));
      return is_selected(group.parent) ? group.min_count <= count && count <= group.max_count
                                       : count == 0;
    };
    const auto is_satisfied = [&](const Formula& formula) {
      return oracle::satisfies(mask, formula);
    };
    if (std::ranges::all_of(tree.groups, is_valid_group) &&
        std::ranges::all_of(constraints, is_satisfied)) {
      configurations.push_back(mask);
    }
  }
  return configurations;
}

RandomFeatureModel generate_feature_model(Random& random, std::size_t feature_count,
                                          std::size_t constraint_count) {
  RandomFeatureModel model;
  auto& [features, groups] = model.tree;
  features.push_back({"F0"});
  // In preorder, the parent of a feature is on the path from the root to the previous feature.
  std::vector<FeatureId> path = {0};
  for (FeatureId id = 1; id < feature_count; ++id) {
    while (path.size() > 1 && random.generate_bool(65)) path.pop_back();
    std::vector<std::size_t>& child_groups = features[path.back()].child_groups;
    if (child_groups.empty() || random.generate_bool(25)) {
      child_groups.push_back(groups.size());
      const auto kind = random.generate_bool(25)
                            ? GroupKind::optional
                            : static_cast<GroupKind>(random.generate_integer(4));
      groups.push_back({kind, path.back()});
    }
    const std::size_t group = child_groups.back();
    groups[group].children.push_back(id);
    features.push_back({"F" + std::to_string(id), group});
    path.push_back(id);
  }
  for (FeatureGroup& group : groups) set_group_bounds(group, random);
  while (model.constraints.size() < constraint_count) {
    model.constraints.push_back(
        generate_constraint(random, feature_count, 1 + random.generate_integer(2)));
  }
  return model;
}

std::string generate_uvl_model(Random& random, std::size_t feature_count,
                               std::size_t constraint_count) {
  return generate_feature_model(random, feature_count, constraint_count).to_uvl();
}

}  // namespace entail::test
