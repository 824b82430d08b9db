#include "association_rules/rule_stream.hpp"

#include <deque>

#include "association_rules/premise_search.hpp"
#include "entail/detail/execution_context.hpp"
#include "entail/detail/progress_scope.hpp"

namespace entail {
namespace {

/// The premises whose least item is `first_item`, and whose second one is in [`begin`, `end`). The
/// first task of an item also has the premise of that item alone.
struct StreamTask {
  Item first_item = 0;
  Item begin = 0;
  Item end = kNoItem;
};

/// In dense data, a few items have most of the rules. Their tasks are split, because a task can run
/// ahead of the output only as far as the buffer allows.
std::vector<StreamTask> plan_stream_tasks(const ItemModel& model) {
  constexpr std::size_t kMaxSplitItems = 256;
  const auto item_count = static_cast<Item>(model.items.size());
  const bool is_dense =
      item_count <= kMaxSplitItems &&
      8 * model.database.get_incidence_count() > item_count * model.database.get_row_count();
  std::vector<StreamTask> tasks;
  for (Item item = item_count; item-- > model.marker_count;) {
    tasks.push_back({item, is_dense ? item_count : 0});
    for (Item second = item_count - 1; is_dense && second > item; --second) {
      tasks.push_back({item, second, second + 1});
    }
  }
  return tasks;
}

struct StreamProblem {
  const ItemModel* model;
  const SearchSettings* settings;
  const RuleFormatter* format_rules;
  OrderedOutput* output;
  ProgressScope* progress;
  std::vector<RuleEntry> root_entries;
};

/// The search state of one thread.
class alignas(128) StreamWorker {
 public:
  explicit StreamWorker(const StreamProblem& problem)
      : problem_(&problem),
        search_(problem.model->database, problem.root_entries,
                {problem.settings->min_support, problem.model->marker_count,
                 problem.settings->get_length_limit()},
                *this) {}
  StreamWorker(const StreamWorker&) = delete;
  StreamWorker& operator=(const StreamWorker&) = delete;
  ~StreamWorker() = default;

  void run_task(std::size_t index, const StreamTask& task) {
    task_index_ = index;
    min_length_ = task.end == kNoItem ? 1 : 2;
    if (std::exchange(first_item_, task.first_item) != task.first_item) {
      search_.visit_singleton(task.first_item);
    }
    search_.search_children(task.begin, task.end);
    flush_chunk(true);
  }

  bool visit_itemset(std::span<const Item> premise, std::uint32_t row_count,
                     std::span<RuleEntry> entries) {
    constexpr std::size_t kChunkSize = 1UZ << 16U;
    problem_->progress->throw_if_cancelled();
    const ItemModel& model = *problem_->model;
    conclusions_.clear();
    const bool is_alive = visit_conclusions(
        model, premise, row_count, entries, [&](const RuleEntry& entry, const RuleCounts& counts) {
          if (problem_->settings->is_confident(counts)) {
            conclusions_.push_back({model.items[entry.item].attribute, counts});
          }
          return true;
        });
    if (conclusions_.empty() || premise.size() < min_length_) return is_alive;
    attributes_.clear();
    for (const Item item : premise) attributes_.push_back(model.items[item].attribute);
    std::ranges::sort(attributes_);
    (*problem_->format_rules)(chunk_.text, attributes_, conclusions_);
    chunk_.record_count += conclusions_.size();
    if (chunk_.text.size() >= kChunkSize) flush_chunk(false);
    return is_alive;
  }

 private:
  void flush_chunk(bool is_last) {
    problem_->output->write_chunk(task_index_, chunk_, is_last);
    problem_->progress->add_progress(is_last ? 1 : 0, std::exchange(chunk_.record_count, 0));
    chunk_.text.clear();
  }

  const StreamProblem* problem_;
  ItemsetSearch<ConclusionState, StreamWorker> search_;
  std::size_t task_index_ = 0;
  Item first_item_ = kNoItem;
  std::size_t min_length_ = 1;
  std::vector<Attribute> attributes_;
  std::vector<CountedConclusion> conclusions_;
  OutputChunk chunk_;
};

}  // namespace

bool stream_rules(const ItemModel& model, const SearchSettings& settings,
                  const RuleFormatter& format_rules, const OrderedOutput::Sink& sink,
                  const Control& control) {
  const ExecutionContext context(control);
  const std::vector<StreamTask> tasks = plan_stream_tasks(model);
  OrderedOutput output(sink);
  ProgressScope progress(context, "listing rules", tasks.size());
  const StreamProblem problem{&model,  &settings, &format_rules,
                              &output, &progress, make_root_entries(model)};
  std::deque<StreamWorker> workers;
  while (workers.size() < context.get_thread_pool().size()) workers.emplace_back(problem);
  try {
    context.get_thread_pool().run_tasks(tasks.size(), [&](std::size_t index, unsigned worker) {
      try {
        workers[worker].run_task(index, tasks[index]);
      } catch (...) {
        output.cancel_output();
        throw;
      }
    });
  } catch (const Stopped&) {
    return false;
  }
  return true;
}

}  // namespace entail
