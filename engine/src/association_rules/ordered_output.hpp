#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace entail {

/// The text of some whole records.
struct OutputChunk {
  std::string text = {};
  std::size_t record_count = 0;
};

/// Passes the chunks of parallel tasks to a sink in task order, with bounded memory. The tasks are
/// numbered from 0, and must be started in that order.
class OrderedOutput {
 public:
  using Sink = std::function<void(const OutputChunk&)>;

  /// `sink` is called from any task, but never concurrently.
  explicit OrderedOutput(Sink sink) : sink_(std::move(sink)) {}

  /// Writes or buffers `chunk`, and blocks while the buffer is full. Each task must end with a call
  /// that has `is_last` set, or with `cancel_output`.
  void write_chunk(std::size_t task, const OutputChunk& chunk, bool is_last);

  /// Discards all further chunks, and releases the blocked tasks.
  void cancel_output();

 private:
  struct BufferedTask {
    std::vector<OutputChunk> chunks;
    bool is_finished = false;
  };

  /// Writes the buffered chunks from `task` on, up to the first task that is still running.
  void drain_tasks(std::size_t task);

  Sink sink_;
  std::mutex mutex_;
  std::condition_variable state_changed_;
  std::size_t current_task_ = 0;  ///< Only its thread calls the sink.
  std::map<std::size_t, BufferedTask> buffered_tasks_;
  std::size_t buffered_size_ = 0;
  bool is_cancelled_ = false;
};

}  // namespace entail
