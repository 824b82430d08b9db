// NextClosures runs over the examples and submits each set A that differs from A+?. If the rules
// and the background extend A, that closure is returned without asking an expert. The search
// thereby acquires the reasoner's implications, and a resumed exploration replays it without
// questions.
//
// A withdrawal or postponement leaves the search incomplete, so another pass follows.

#include "exploration/query_engine.hpp"

#include <algorithm>
#include <set>

#include "entail/bases/next_closures.hpp"
#include "entail/closures/powerset.hpp"
#include "exploration/expert_pool.hpp"

namespace entail {
namespace {

using Status = Exploration::Status;

/// The time to wait for pending replies after one expert fails or pauses.
constexpr std::chrono::seconds kDrainTimeout{2};

class QueryEngine final : public LatticeExpert<AttributeSet> {
 public:
  QueryEngine(Exploration& exploration, ExplorationBase& base, std::span<Expert* const> experts,
              const Control& control)
      : exploration_(&exploration), base_(&base), control_(&control), pool_(experts, control.stop) {
    for (const ExpertAnswer& answer : exploration.get_answers()) {
      if (!answer.withdrawn) track_answer(answer);
    }
  }

  Status run_passes() {
    NextClosures search(Powerset(count_attributes()), [this](const AttributeSet& set) {
      return base_->get_index().compute_unrefuted(set);
    });
    search.consult(*this);
    while (true) {
      pass_ = {};
      const bool is_search_complete = search.run(*control_).complete;
      if (pass_.is_paused) return Status::paused;
      if (!is_search_complete && !pass_.has_withdrawal) return Status::stopped;
      if (!is_search_complete) continue;
      if (!pass_.has_skipped) return Status::complete;
      if (!pass_.has_progress) return Status::paused;
      reopened_.merge(postponed_);
      postponed_.clear();
      postponed_twice_.clear();
    }
  }

  void ask(const AttributeSet& premise) override {
    closures_.emplace_back();
    process_premise(closures_.size() - 1, premise);
    while (pool_.is_full()) collect_response();
  }

  std::vector<std::optional<AttributeSet>> answers() override {
    while (!pool_.is_idle()) collect_response();
    return std::exchange(closures_, {});
  }

 private:
  struct Pass {
    /// Postponed premises. Their supersets are deferred, because those questions may become
    /// redundant.
    std::vector<AttributeSet> blocking_premises = {};
    bool has_skipped = false;
    bool has_progress = false;  ///< False if the pass only repeated postponements.
    bool has_withdrawal = false;
    bool is_paused = false;
  };

  /// Submits the next question for `premise`, or sets `closures_[request_index]` if none is open.
  void process_premise(std::size_t request_index, const AttributeSet& premise) {
    const AttributeSet unrefuted = base_->get_index().compute_unrefuted(premise);
    AttributeSet closure = base_->compute_closure(premise, unrefuted);
    Question question{get_set_bits(premise), get_set_bits(unrefuted - closure)};
    const bool is_open = closure != unrefuted &&
                         (closure == premise || partially_confirmed_.contains(question.premise));
    if (!is_open || postponed_twice_.contains(question.premise)) {
      pass_.has_skipped |= is_open;
      closures_[request_index] = std::move(closure);
      return;
    }
    if (postponed_.contains(question.premise)) pass_.blocking_premises.push_back(premise);
    if (std::ranges::any_of(pass_.blocking_premises, [&](const AttributeSet& postponed) {
          return postponed.is_subset_of(premise);
        })) {
      pass_.has_skipped = pass_.has_progress = true;
      return;
    }
    question.impossible = unrefuted.all() && base_->is_full_set_impossible();
    question.was_postponed = reopened_.contains(question.premise);
    pool_.submit_question(request_index, std::move(question));
  }

  void collect_response() {
    const ExpertPool::Response response = pool_.wait_for_response();
    try {
      record_response(response);
    } catch (...) {
      drain_responses();
      throw;
    }
    // Record the pending replies before the pass restarts.
    while (pass_.has_withdrawal && !pass_.is_paused && !pool_.is_idle())
      record_response(pool_.wait_for_response());
    if (pass_.is_paused) drain_responses();
    if (pass_.is_paused || pass_.has_withdrawal) {
      closures_.clear();
      throw Stopped();
    }
    process_premise(response.request_index, to_set(response.question.premise, count_attributes()));
  }

  void record_response(const ExpertPool::Response& response) {
    if (response.error) std::rethrow_exception(response.error);
    if (std::holds_alternative<Pause>(response.reply)) {
      pass_.is_paused = true;
      return;
    }
    try {
      const auto* example = std::get_if<Example>(&response.reply);
      if (example != nullptr && response.expert->has_unique_names()) {
        base_->validate_example_name(*example);
      }
      exploration_->record_reply(response.question, response.reply);
    } catch (const InvalidAnswerError& error) {
      response.expert->handle_rejection(error);
      return;
    }
    if (const auto* withdrawal = std::get_if<Withdrawal>(&response.reply)) {
      const Attributes& premise =
          exploration_->get_answers()[withdrawal->answer_number - 1].premise;
      postponed_.erase(premise);
      postponed_twice_.erase(premise);
      pass_.has_withdrawal = true;
    } else {
      track_answer(exploration_->get_answers().back());
    }
    response.expert->handle_acceptance();
  }

  void drain_responses() {
    const auto deadline = ExpertPool::Clock::now() + kDrainTimeout;
    while (!pool_.is_idle() && pool_.wait_until_ready(deadline)) {
      try {
        record_response(pool_.wait_for_response());
      } catch (const Error&) {
        // Only the first failure is reported. This question remains open.
        continue;
      }
    }
  }

  void track_answer(const ExpertAnswer& answer) {
    if (std::holds_alternative<Postponement>(answer.content)) {
      (reopened_.contains(answer.premise) ? postponed_twice_ : postponed_).insert(answer.premise);
      return;
    }
    pass_.has_progress = true;
    postponed_.erase(answer.premise);
    reopened_.erase(answer.premise);
    const auto* rule = std::get_if<Implication>(&answer.content);
    if (rule != nullptr && !rule->impossible && rule->conclusion != answer.conclusion) {
      partially_confirmed_.insert(answer.premise);
    }
  }

  [[nodiscard]] std::size_t count_attributes() const {
    return exploration_->get_schema().attributes.size();
  }

  Exploration* exploration_;
  ExplorationBase* base_;
  const Control* control_;
  Pass pass_;
  /// The results of the current level, by request index.
  std::vector<std::optional<AttributeSet>> closures_;
  /// Premises that are queried although they are not closed, so that each gets one complete rule.
  std::set<Attributes> partially_confirmed_;
  std::set<Attributes> postponed_;  ///< Postponed until the next pass.
  std::set<Attributes> reopened_;   ///< Postponed in an earlier pass.
  /// Postponed in two passes; no longer blocks its supersets.
  std::set<Attributes> postponed_twice_;
  ExpertPool pool_;
};

}  // namespace

Status run_query_engine(Exploration& exploration, ExplorationBase& base,
                        std::span<Expert* const> experts, const Control& control) {
  return QueryEngine(exploration, base, experts, control).run_passes();
}

}  // namespace entail
