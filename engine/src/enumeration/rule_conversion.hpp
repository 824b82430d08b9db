// Converts pseudo-intents to rules. Sorting them as fixed-width bit sets is much faster than
// sorting `Rule` objects, and allocates the rules in output order.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include "entail/detail/thread_pool.hpp"
#include "entail/model/rule.hpp"
#include "enumeration/pseudo_intent_finder.hpp"
#include "enumeration/rule_order.hpp"

namespace entail {

/// `to_list` converts a `Set` to `Attributes`.
template <class Set, class List>
Rule to_rule(const PseudoIntent<Set>& pseudo_intent, const List& to_list) {
  if (pseudo_intent.support == 0) return {{to_list(pseudo_intent.premise), {}, true}, 0};
  return {{to_list(pseudo_intent.premise), to_list(pseudo_intent.closure - pseudo_intent.premise)},
          pseudo_intent.support};
}

/// Converts `lists` in parallel, in the order of `is_ordered_before`. `Set` must have capacity for
/// all attributes of the original context.
template <class Set>
std::vector<Rule> to_sorted_rules(const std::vector<std::span<const PseudoIntent<Set>>>& lists,
                                  const Subcontext& subcontext, ThreadPool& pool) {
  using Entry = PseudoIntent<Set>;
  const auto is_before = [](const Entry& left, const Entry& right) {
    return is_ordered_before(left.support, left.premise, right.support, right.premise);
  };
  std::vector<Entry> items;
  for (const std::span<const Entry> list : lists)
    items.insert(items.end(), list.begin(), list.end());

  constexpr std::size_t kMinItemsPerThread = 1024;
  const std::size_t chunk_count =
      std::clamp<std::size_t>(items.size() / kMinItemsPerThread, 1, pool.size());
  const auto get_chunk_begin = [&](std::size_t chunk) {
    return items.data() + (items.size() * std::min(chunk, chunk_count) / chunk_count);
  };
  pool.run_tasks(chunk_count, [&](std::size_t chunk, unsigned /*worker*/) {
    for (Entry& pseudo_intent : std::span(get_chunk_begin(chunk), get_chunk_begin(chunk + 1))) {
      pseudo_intent = {subcontext.restore_bits<Set>(pseudo_intent.premise),
                       pseudo_intent.support == 0
                           ? pseudo_intent.closure
                           : subcontext.restore_bits<Set>(pseudo_intent.closure),
                       pseudo_intent.support};
    }
    boost::sort::pdqsort_branchless(get_chunk_begin(chunk), get_chunk_begin(chunk + 1), is_before);
  });
  for (std::size_t width = 1; width < chunk_count; width *= 2) {
    pool.run_tasks((chunk_count + width - 1) / (2 * width),
                   [&](std::size_t pair, unsigned /*worker*/) {
                     const std::size_t chunk = 2 * width * pair;
                     std::inplace_merge(get_chunk_begin(chunk), get_chunk_begin(chunk + width),
                                        get_chunk_begin(chunk + (2 * width)), is_before);
                   });
  }

  std::vector<Rule> rules(items.size());
  pool.run_tasks(chunk_count, [&](std::size_t chunk, unsigned /*worker*/) {
    std::transform(
        get_chunk_begin(chunk), get_chunk_begin(chunk + 1),
        rules.begin() + (get_chunk_begin(chunk) - items.data()),
        [](const Entry& pseudo_intent) { return to_rule(pseudo_intent, to_attributes<Set>); });
  });
  return rules;
}

}  // namespace entail
