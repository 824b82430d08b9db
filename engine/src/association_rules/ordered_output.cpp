#include "association_rules/ordered_output.hpp"

#include <utility>

namespace entail {
namespace {

constexpr std::size_t kMaxBufferedBytes = 16UZ << 20U;

}  // namespace

void OrderedOutput::write_chunk(std::size_t task, const OutputChunk& chunk, bool is_last) {
  std::unique_lock lock(mutex_);
  state_changed_.wait(lock, [&] {
    return is_cancelled_ || task == current_task_ || buffered_size_ < kMaxBufferedBytes;
  });
  if (is_cancelled_) return;
  if (task != current_task_) {
    BufferedTask& buffered = buffered_tasks_[task];
    buffered.chunks.push_back(chunk);
    buffered.is_finished = is_last;
    buffered_size_ += chunk.text.size();
    return;
  }
  lock.unlock();
  sink_(chunk);
  if (is_last) drain_tasks(task + 1);
}

void OrderedOutput::drain_tasks(std::size_t task) {
  std::unique_lock lock(mutex_);
  while (const auto node = buffered_tasks_.extract(task)) {
    for (const OutputChunk& chunk : node.mapped().chunks) {
      lock.unlock();
      sink_(chunk);
      lock.lock();
      buffered_size_ -= chunk.text.size();
      state_changed_.notify_all();
    }
    if (node.mapped().is_finished) ++task;
  }
  current_task_ = task;
  state_changed_.notify_all();
}

void OrderedOutput::cancel_output() {
  const std::scoped_lock lock(mutex_);
  is_cancelled_ = true;
  state_changed_.notify_all();
}

}  // namespace entail
