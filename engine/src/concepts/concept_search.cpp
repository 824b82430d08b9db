// Enumerates concepts by Close-by-One (see enumeration/close_by_one.hpp), which visits each intent
// with a non-empty extent exactly once. The only other intent is the full set, which is added here.

#include "entail/concepts/concept_search.hpp"

#include <fmt/core.h>

#include "bases/assembly.hpp"
#include "closures/extents.hpp"
#include "concepts/intent_finder.hpp"
#include "enumeration/independent_attributes.hpp"
#include "enumeration/level_schedule.hpp"
#include "enumeration/rule_order.hpp"
#include "reasoning/knowledge_closure.hpp"

namespace entail {
namespace {

/// Returns a filter for the intents that are closed under `knowledge`, and sets `violations`. No
/// filter is needed if every object is a model, because intersections of models are closed.
IntentFilter make_knowledge_filter(const KnowledgeBase& knowledge, const Context& data,
                                   const Control& control,
                                   std::vector<ObjectViolation>& violations) {
  if (knowledge.get_statements().empty()) return {};
  const KnowledgeBase bound = bind_conditions(knowledge, data);
  ComplianceResult compliance =
      enforce_compliance(check_objects(data, bound, control.stop), data, bound, true, control);
  violations = std::move(compliance.violations);
  if (violations.empty()) return {};
  KnowledgeClosure closure(Reasoner(bound, data.get_attributes(), control),
                           make_deduplicated_closure(data, compliance.models));
  return
      [closure, attribute_count = data.get_attributes().size()](const Attributes& intent) mutable {
        const AttributeSet set = to_set(intent, attribute_count);
        return closure(set) == set;
      };
}

/// Returns true if the result includes the concept with an empty extent, which the search omits.
bool has_empty_concept(const Context& data, std::size_t min_support) {
  return min_support == 0 && !has_full_row(data);
}

/// An attribute costs the search more than an object, and transposing a context only swaps the
/// extent and the intent of each concept.
bool should_transpose(const Context& data, std::size_t min_support, const IntentFilter& filter) {
  constexpr std::size_t kMinAspectRatio = 4;
  return min_support == 0 && !filter && !data.get_rows().empty() &&
         data.get_attributes().size() > kMinAspectRatio * data.get_rows().size();
}

/// Maps `transposed_concepts` to the concepts of `data`, omitting the one with an empty extent.
std::vector<Concept> transpose_concepts(const std::vector<Concept>& transposed_concepts,
                                        const Context& data) {
  const AttributeSet full_set = ~AttributeSet(data.get_attributes().size());
  std::vector<Concept> concepts;
  for (const Concept& formal_concept : transposed_concepts) {
    if (formal_concept.intent.empty()) continue;
    concepts.push_back(
        {get_set_bits(intersect_extents(full_set, formal_concept.intent, data.get_rows())),
         formal_concept.intent.size()});
  }
  return concepts;
}

/// One search for the intents with a non-empty extent.
template <class Set>
class IntentSearch {
 public:
  IntentSearch(const Subcontext& subcontext, std::size_t min_support, const IntentFilter& filter,
               ConceptLimit* limit, const ExecutionContext& context)
      : progress_(context, "finding concepts", subcontext.get_attribute_count()),
        thread_count_(context.get_thread_pool().size()),
        clarified_(subcontext),
        schedule_(clarified_, min_support, IntentFinder<Set>(clarified_, filter, limit),
                  context.get_thread_pool(), progress_) {}

  void list_concepts(ConceptList& list) {
    list.metadata.complete = schedule_.run_search();
    const auto to_concept = [&](const WeightedRow<Set>& intent) {
      return Concept{clarified_.restore_attributes(intent.attributes), intent.weight};
    };
    list.concepts = schedule_.collect_results(
        to_concept, list.metadata.complete ? SIZE_MAX : kMaxConceptsAfterCancellation);
  }

  /// If `counts_every_intent`, independent attributes are not searched: each doubles the count.
  void count_intents(ConceptCount& result, bool counts_every_intent, const std::stop_token& stop) {
    Set independent(clarified_.get_attribute_count());
    if (counts_every_intent) independent = find_independent_attributes(clarified_, stop);
    result.metadata.complete = schedule_.run_search(independent);
    for (unsigned worker = 0; worker < thread_count_; ++worker) {
      result.count += schedule_.get_finder(worker).get_intent_count();
    }
    if (independent.empty()) return;
    constexpr std::uint64_t kMaxCount = std::numeric_limits<std::uint64_t>::max();
    independent.for_each([&](Attribute /*attribute*/) {
      if (result.count > kMaxCount / 2) throw TooManyConcepts(kMaxCount);
      result.count *= 2;
    });
    // Doubling can count the full set although its extent is empty.
    Set remaining = Set::make_full(clarified_.get_attribute_count());
    const bool lacks_full_row = !clarified_.has_row(remaining);
    remaining -= independent;
    if (lacks_full_row && clarified_.compute_closure(remaining).weight > 0) --result.count;
  }

 private:
  ProgressScope progress_;
  unsigned thread_count_;
  ClarifiedContext<Set> clarified_;
  LevelSchedule<Set, IntentFinder<Set>> schedule_;
};

}  // namespace

TooManyConcepts::TooManyConcepts(std::uint64_t max_count)
    : Error(DiagnosticCode::limit_exceeded,
            fmt::format("the number of concepts exceeds the limit of {}", max_count)) {}

ConceptList find_concepts(const Context& data, const KnowledgeBase& knowledge,
                          const ConceptOptions& options, const Control& control) {
  ConceptList list{{}, {knowledge.get_files(), options.min_support}};
  const IntentFilter filter = make_knowledge_filter(knowledge, data, control, list.violations);
  if (should_transpose(data, options.min_support, filter)) {
    const ConceptList transposed_result =
        find_concepts(transpose_context(data), {}, options, control);
    list.concepts = transpose_concepts(transposed_result.concepts, data);
    list.metadata.complete = transposed_result.metadata.complete;
  } else {
    const std::size_t effective_support = std::max<std::size_t>(1, options.min_support);
    const Subcontext subcontext(data, effective_support);
    const ExecutionContext context(control);
    ConceptLimit limit(options.max_concepts);
    dispatch_bit_width(subcontext.get_attribute_count(), [&]<class Set>(std::type_identity<Set>) {
      IntentSearch<Set>(subcontext, effective_support, filter, &limit, context).list_concepts(list);
    });
  }
  if (list.metadata.complete && has_empty_concept(data, options.min_support)) {
    list.concepts.push_back({make_attribute_range(data.get_attributes().size()), 0});
  }
  if (list.concepts.size() > options.max_concepts) throw TooManyConcepts(options.max_concepts);
  sort_by_support(list.concepts, data.get_attributes().size(), [](const Concept& formal_concept) {
    return SortKey{formal_concept.support, &formal_concept.intent};
  });
  return list;
}

ConceptCount count_concepts(const Context& data, const KnowledgeBase& knowledge,
                            std::size_t min_support, const Control& control) {
  ConceptCount result{0, {knowledge.get_files(), min_support}};
  const IntentFilter filter = make_knowledge_filter(knowledge, data, control, result.violations);
  if (should_transpose(data, min_support, filter)) {
    const ConceptCount transposed_result = count_concepts(transpose_context(data), {}, 0, control);
    result.count = transposed_result.count;
    result.metadata.complete = transposed_result.metadata.complete;
    return result;
  }
  const std::size_t effective_support = std::max<std::size_t>(1, min_support);
  const Subcontext subcontext(data, effective_support);
  const ExecutionContext context(control);
  dispatch_bit_width(subcontext.get_attribute_count(), [&]<class Set>(std::type_identity<Set>) {
    IntentSearch<Set>(subcontext, effective_support, filter, nullptr, context)
        .count_intents(result, effective_support == 1 && !filter, control.stop);
  });
  if (has_empty_concept(data, min_support)) ++result.count;
  return result;
}

}  // namespace entail
