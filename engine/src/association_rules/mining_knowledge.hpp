// What the knowledge and the scales entail about premises.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "association_rules/item_model.hpp"
#include "entail/reasoning/reasoner.hpp"

namespace entail {

/// The knowledge of a search, together with the scales, over the attributes of its data.
struct MiningKnowledge {
  /// Throws like `find_association_rules`, and `Stopped` if cancelled.
  MiningKnowledge(const KnowledgeBase& background, const MiningData& data, const ItemModel& model,
                  const Control& control);

  KnowledgeBase knowledge;
  /// Unset if nothing but the order of the thresholds relates the attributes.
  std::optional<Reasoner> reasoner;
  AttributeSet related_attributes;  ///< Those for which `reasoner` adds to that order.
  std::vector<ObjectViolation> violations;
  /// A rule with more exceptions has one that is a model, so it is not entailed.
  std::size_t max_known_exceptions = 0;
};

/// Answers the queries of one thread. Queries throw `Stopped` if cancelled.
class PremiseReasoner {
 public:
  PremiseReasoner(const MiningKnowledge& knowledge, const ItemModel& model)
      : knowledge_(&knowledge), model_(&model), reasoner_(knowledge.reasoner) {}

  /// Returns whether `premise -> conclusion`, which has `counts`, is entailed.
  bool is_known(std::span<const Item> premise, Item conclusion, const RuleCounts& counts);

  /// Returns whether `general`, a subset of the closure of `premise`, entails `premise`.
  bool is_equivalent(std::span<const Item> general, std::span<const Item> premise);

  /// Sets `closure` to the ascending items that `premise` entails.
  void compute_closure(std::span<const Item> premise, std::vector<Item>& closure);

 private:
  const MiningKnowledge* knowledge_;
  const ItemModel* model_;
  std::optional<Reasoner> reasoner_;
  std::map<Attributes, Attributes> closures_;  ///< A cache for sets of related attributes.
};

}  // namespace entail
