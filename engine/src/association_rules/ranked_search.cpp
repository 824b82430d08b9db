// Branch and bound over premises. A conclusion is no longer tracked below a premise once no
// extension can outrank the worst of the best rules so far, or can pass the filters.
//
// With a capacity, the search runs once per premise length, because short rules raise the bound
// early. Threads share their bounds only between fixed batches of tasks, so the rules that are
// examined do not depend on timing.

#include "association_rules/ranked_search.hpp"

#include <deque>

#include "association_rules/premise_search.hpp"
#include "entail/detail/progress_scope.hpp"

namespace entail {
namespace {

/// If `rules` has at least `capacity` from index `first` on, removes all but the best of those, and
/// sets `threshold` to the key of the worst that remains.
void keep_best_rules(std::vector<RankedRule>& rules, std::size_t first, std::size_t capacity,
                     RankKey& threshold) {
  if (capacity == 0 || rules.size() - first < capacity) return;
  const std::span range = std::span(rules).subspan(first);
  std::ranges::nth_element(range, range.subspan(capacity - 1).begin(), is_ranked_before);
  threshold = range[capacity - 1].key;
  rules.resize(first + capacity);
}

/// The premise lengths whose rules one pass evaluates.
struct LengthRange {
  std::size_t min_length = 1;
  std::size_t max_length = 1;
};

/// The search state of one thread.
class alignas(128) RankingWorker {
 public:
  RankingWorker(const SearchProblem& problem, std::size_t capacity)
      : problem_(&problem), settings_(*problem.settings), capacity_(capacity), filter_(problem) {}
  RankingWorker(const RankingWorker&) = delete;
  RankingWorker& operator=(const RankingWorker&) = delete;
  ~RankingWorker() = default;

  void begin_pass(std::span<const RuleEntry> root_entries, LengthRange lengths) {
    lengths_ = lengths;
    has_reached_max_length_ = false;
    const ItemModel& model = *problem_->model;
    search_ = std::make_unique<Search>(
        model.database, root_entries,
        ItemsetLimits{settings_.min_support, model.marker_count, lengths.max_length}, *this);
  }

  /// Searches the premises whose least item is `item`. Returns false if no longer premise with
  /// `item` can have a rule.
  bool search_premises(Item item, const RankKey& threshold) {
    threshold_ = threshold;
    task_begin_ = found_.rules.size();
    const bool is_alive = search_->visit_singleton(item);
    search_->search_children();
    return is_alive;
  }

  bool visit_itemset(std::span<const Item> premise, std::uint32_t row_count,
                     std::span<RuleEntry> entries) {
    throw_if_stopped(problem_->stop);
    for (RuleEntry& entry : entries) {
      // With this item, the premise would have one that the data implies, and be redundant.
      const bool is_dependent = entry.count == row_count || entry.count == entry.parent_count;
      if (settings_.has_filters && is_dependent) entry.is_extension = false;
    }
    const bool is_alive = visit_conclusions(*problem_->model, premise, row_count, entries,
                                            [&](RuleEntry& entry, const RuleCounts& counts) {
                                              return visit_rule(premise, entry, counts);
                                            });
    if (is_alive && premise.size() == lengths_.max_length) has_reached_max_length_ = true;
    return is_alive;
  }

  [[nodiscard]] bool has_reached_max_length() const { return has_reached_max_length_; }
  [[nodiscard]] std::size_t get_task_rule_count() const {
    return found_.rules.size() - task_begin_;
  }

  void move_results(RankedRules& total) {
    total.rules.append_range(found_.rules | std::views::as_rvalue);
    total.known_rules.append_range(found_.known_rules);
    total.dropped.known += found_.dropped.known;
    total.dropped.redundant += found_.dropped.redundant;
    total.dropped.chance += found_.dropped.chance;
    found_ = {};
  }

 private:
  using Search = ItemsetSearch<ConclusionState, RankingWorker>;

  /// Returns whether an extension of `premise` may have an acceptable rule for `entry`.
  bool visit_rule(std::span<const Item> premise, RuleEntry& entry, const RuleCounts& counts) {
    if (capacity_ > 0 && compute_rank_bound(counts, settings_.measure) < threshold_) return false;
    RuleCandidate candidate{premise, entry.item, counts, counts};
    RuleCounts& parent_counts = candidate.parent_counts;
    parent_counts.support = entry.parent_count;
    parent_counts.premise_support = entry.state.premise_support;
    const double confidence = counts.get_confidence();
    const bool is_improvement = confidence > entry.state.max_confidence;
    entry.state = {counts.premise_support, std::max(confidence, entry.state.max_confidence)};
    if (premise.size() >= lengths_.min_length && settings_.is_confident(counts) &&
        evaluate_rule(candidate, is_improvement) == FilterVerdict::known) {
      return false;
    }
    if (premise.size() == settings_.max_length) return false;
    if (!settings_.has_filters) return true;
    // If the last item excludes no exception, every extension is at least as confident without it.
    const std::uint32_t exception_count = counts.premise_support - counts.support;
    return exception_count > 0 &&
           exception_count < parent_counts.premise_support - parent_counts.support &&
           problem_->significance.can_extension_pass(counts, parent_counts, premise.size());
  }

  /// Records `candidate`. Returns `std::nullopt` if it ranks too low to be classified.
  std::optional<FilterVerdict> evaluate_rule(const RuleCandidate& candidate, bool is_improvement) {
    using enum FilterVerdict;
    const RankKey key = compute_rank_key(candidate.counts, settings_.measure);
    if (key < threshold_) return std::nullopt;
    FilterVerdict verdict = accepted;
    if (settings_.has_filters) {
      verdict = is_improvement ? filter_.classify_rule(candidate) : redundant;
    }
    found_.dropped.known += verdict == known ? 1 : 0;
    found_.dropped.redundant += verdict == redundant ? 1 : 0;
    found_.dropped.chance += verdict == chance ? 1 : 0;
    if (verdict == accepted || (verdict == known && settings_.lists_known_rules)) {
      const ItemModel& model = *problem_->model;
      (verdict == known ? found_.known_rules : found_.rules)
          .push_back({key,
                      {model.to_attributes(candidate.premise),
                       model.items[candidate.conclusion].attribute, candidate.counts}});
      if (get_task_rule_count() / 2 >= capacity_) {
        keep_best_rules(found_.rules, task_begin_, capacity_, threshold_);
      }
    }
    return verdict;
  }

  const SearchProblem* problem_;
  SearchSettings settings_;
  std::size_t capacity_;
  RuleFilter filter_;
  std::unique_ptr<Search> search_;
  LengthRange lengths_;
  bool has_reached_max_length_ = false;
  RankKey threshold_;
  RankedRules found_;
  std::size_t task_begin_ = 0;  ///< The index in `found_.rules` of the current task's first rule.
};

class RankedSearch {
 public:
  RankedSearch(const SearchProblem& problem, std::size_t capacity, const ExecutionContext& context)
      : context_(&context), capacity_(capacity), root_entries_(make_root_entries(*problem.model)) {
    while (workers_.size() < context.get_thread_pool().size()) {
      workers_.emplace_back(problem, capacity);
    }
  }

  /// Returns whether longer premises may have rules. Throws `Stopped` if cancelled.
  bool run_pass(LengthRange lengths) {
    constexpr std::size_t kMinBatchSize = 16;
    constexpr std::size_t kMaxBatchCount = 8;
    std::vector<Item> items;
    for (const RuleEntry& entry : root_entries_ | std::views::reverse) {
      if (entry.is_extension) items.push_back(entry.item);
    }
    ProgressScope progress(*context_, "mining rules", items.size());
    for (RankingWorker& worker : workers_) worker.begin_pass(root_entries_, lengths);
    const std::size_t batch_size =
        std::max(kMinBatchSize, items.size() / (capacity_ > 0 ? kMaxBatchCount : 1));
    for (std::size_t first = 0; first < items.size(); first += batch_size) {
      run_batch(std::span(items).subspan(first, std::min(batch_size, items.size() - first)),
                progress);
    }
    return std::ranges::any_of(workers_, &RankingWorker::has_reached_max_length);
  }

  RankedRules take_results() {
    merge_results();
    std::ranges::sort(result_.rules, is_ranked_before);
    std::ranges::sort(result_.known_rules, is_ranked_before);
    return std::move(result_);
  }

 private:
  void run_batch(std::span<const Item> items, ProgressScope& progress) {
    std::vector<char> is_alive(items.size());
    context_->get_thread_pool().run_tasks(items.size(), [&](std::size_t index, unsigned worker) {
      is_alive[index] = workers_[worker].search_premises(items[index], threshold_) ? 1 : 0;
      progress.add_progress(1, capacity_ > 0 ? 0 : workers_[worker].get_task_rule_count());
    });
    for (std::size_t index = 0; index < items.size(); ++index) {
      root_entries_[items[index]].is_extension = is_alive[index] != 0;
    }
    merge_results();
  }

  void merge_results() {
    for (RankingWorker& worker : workers_) worker.move_results(result_);
    keep_best_rules(result_.rules, 0, capacity_, threshold_);
  }

  const ExecutionContext* context_;
  std::size_t capacity_;
  std::vector<RuleEntry> root_entries_;
  std::deque<RankingWorker> workers_;
  RankKey threshold_;
  RankedRules result_;
};

}  // namespace

RankedRules search_ranked_rules(const SearchProblem& problem, std::size_t capacity,
                                const ExecutionContext& context) {
  RankedSearch search(problem, capacity, context);
  bool is_complete = true;
  try {
    if (capacity == 0) {
      search.run_pass({1, problem.settings->get_length_limit()});
    } else {
      for (std::size_t length = 1; search.run_pass({length, length});) ++length;
    }
  } catch (const Stopped&) {
    is_complete = false;
  }
  RankedRules result = search.take_results();
  result.complete = is_complete;
  return result;
}

}  // namespace entail
