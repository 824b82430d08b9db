// Separates the dead attributes into root causes and consequences, in time linear in the size of
// the knowledge. Each query is about a single statement.

#include "validation/dead_causes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "entail/reasoning/backbone.hpp"
#include "reasoning/subproblem.hpp"

namespace entail {
namespace {

/// A graph with an edge from a set of dead attributes to each attribute that requires one of them.
class DeadAttributeGraph {
 public:
  DeadAttributeGraph(const KnowledgeBase& knowledge, const Attributes& dead,
                     const std::stop_token& stop)
      : is_dead_(to_set(dead, knowledge.get_attributes().size())),
        is_written_(is_dead_.size()),
        is_excluded_(is_dead_.size()),
        outgoing_edges_(is_dead_.size()) {
    for (StatementId id = 0; id < knowledge.get_statements().size(); ++id) {
      const Attributes members =
          select_dead_attributes(collect_attributes(knowledge.get_statements()[id]));
      if (members.empty()) continue;
      add_statement_edges(knowledge.get_statements(), id, members, stop);
      if (knowledge.get_role(id) != StatementRole::written) continue;
      for (const Attribute attribute : members) is_written_.set(attribute);
    }
  }

  /// The first pass selects candidates until all attributes are reached. The second runs backward,
  /// and so drops each candidate that a later one reaches.
  [[nodiscard]] std::map<Attribute, Attribute> find_causes() const {
    std::vector<Attribute> candidates = get_set_bits(is_dead_ & is_written_).extract_sequence();
    candidates.append_range(get_set_bits(is_dead_ - is_written_));
    std::map<Attribute, Attribute> causes = propagate_causes(candidates);
    std::erase_if(candidates, [&](Attribute attribute) { return causes.contains(attribute); });
    std::ranges::reverse(candidates);
    return propagate_causes(candidates);
  }

 private:
  struct Edge {
    Attribute target = 0;
    std::size_t source_count = 0;
  };

  [[nodiscard]] Attributes select_dead_attributes(Attributes attributes) const {
    std::vector<Attribute> selected = attributes.extract_sequence();
    std::erase_if(selected, [&](Attribute member) { return !has_attribute(is_dead_, member); });
    attributes.adopt_sequence(boost::container::ordered_unique_range, std::move(selected));
    return attributes;
  }

  void add_edge(const Attributes& sources, Attribute target) {
    if (sources.empty()) is_excluded_.set(target);
    for (const Attribute source : sources) outgoing_edges_[source].push_back(edges_.size());
    edges_.push_back({target, sources.size()});
  }

  void add_implication_edges(const Implication& rule) {
    if (rule.premise.size() != 1 || !has_attribute(is_dead_, *rule.premise.begin())) return;
    if (rule.impossible) add_edge({}, *rule.premise.begin());
    for (const Attribute source : select_dead_attributes(rule.conclusion)) {
      add_edge({source}, *rule.premise.begin());
    }
  }

  void add_statement_edges(const std::vector<Statement>& statements, StatementId id,
                           const Attributes& members, const std::stop_token& stop) {
    const Statement& statement = statements[id];
    if (const auto* rule = std::get_if<Implication>(&statement)) {
      add_implication_edges(*rule);
      return;
    }
    // Only a sole premise of a clause or a cardinality statement can require an attribute.
    const auto* cardinality = std::get_if<Cardinality>(&statement);
    const Attributes& premise =
        cardinality != nullptr ? cardinality->premise : get_statement_premise(statement);
    const bool has_premise_part = cardinality != nullptr || to_clause_view(statement).has_value();
    if (has_premise_part && premise.size() != 1) return;
    for (const Attribute target : has_premise_part ? select_dead_attributes(premise) : members) {
      const auto is_required = [&](const Attributes& sources) {
        const Subproblem problem(statements, {id}, make_exclusion_clause({{target}, sources}));
        return Reasoner(problem.attributes.size(), problem.statements, stop).entails(problem.goal);
      };
      Attributes sources = members;
      sources.erase(target);
      if (is_required(sources)) add_edge(is_required({}) ? Attributes() : sources, target);
    }
  }

  /// Makes a root cause of each excluded attribute, and then of each of `candidates` that is not
  /// yet reached. Returns the root cause of the other attributes.
  [[nodiscard]] std::map<Attribute, Attribute> propagate_causes(
      const std::vector<Attribute>& candidates) const {
    std::map<Attribute, Attribute> causes;
    std::vector<Edge> edges = edges_;
    AttributeSet is_reached = is_excluded_;
    const auto propagate_root = [&](Attribute root) {
      for (std::vector<Attribute> stack = {root}; !stack.empty();) {
        const Attribute source = stack.back();
        stack.pop_back();
        for (const std::size_t index : outgoing_edges_[source]) {
          Edge& edge = edges[index];
          if (--edge.source_count > 0 || is_reached.test_set(edge.target)) continue;
          causes.emplace(edge.target, root);
          stack.push_back(edge.target);
        }
      }
    };
    for (const Attribute root : get_set_bits(is_excluded_)) propagate_root(root);
    for (const Attribute root : candidates) {
      if (!is_reached.test_set(root)) propagate_root(root);
    }
    return causes;
  }

  AttributeSet is_dead_;
  AttributeSet is_written_;   ///< Contained in a written statement.
  AttributeSet is_excluded_;  ///< Ruled out by a single statement.
  std::vector<Edge> edges_;
  std::vector<std::vector<std::size_t>> outgoing_edges_;  ///< Indices into `edges_`, by source.
};

}  // namespace

std::map<Attribute, Attribute> find_dead_causes(const KnowledgeBase& knowledge,
                                                const Attributes& dead,
                                                const std::stop_token& stop) {
  if (dead.size() < 2) return {};
  return DeadAttributeGraph(knowledge, dead, stop).find_causes();
}

}  // namespace entail
