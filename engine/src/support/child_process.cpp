#include "support/child_process.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <system_error>
#include <thread>

#include <fmt/core.h>

#include "entail/support/errors.hpp"

namespace entail {
namespace {

constexpr int kPollIntervalMilliseconds = 20;
constexpr std::size_t kPipeChunkSize = 65536;
/// Another part of the process has reaped the child.
constexpr int kUnknownStatus = -1;

[[noreturn]] void throw_spawn_error(const std::string& program, int code) {
  throw Error(DiagnosticCode::child_process_failed,
              fmt::format("cannot run {}: {}", program, std::generic_category().message(code)));
}

struct Pipe {
  FileDescriptor reader;
  FileDescriptor writer;
};

Pipe make_pipe(const std::string& program) {
  std::array<int, 2> descriptors = {};
  if (pipe2(descriptors.data(), O_CLOEXEC) != 0) throw_spawn_error(program, errno);
  return {FileDescriptor(descriptors[0]), FileDescriptor(descriptors[1])};
}

pid_t spawn_process(std::vector<std::string>& arguments, const FileDescriptor& input,
                    const FileDescriptor& output) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get_number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.get_number(), STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  pid_t pid = 0;
  const int code = posix_spawnp(&pid, argv.front(), &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) throw_spawn_error(arguments.front(), code);
  return pid;
}

std::mutex sigchld_mutex;
std::size_t sigchld_scope_count = 0;
std::optional<struct sigaction> saved_sigchld_action;

}  // namespace

ChildProcess::ExitStatusScope::ExitStatusScope() {
  const std::scoped_lock lock(sigchld_mutex);
  if (sigchld_scope_count++ > 0) return;
  struct sigaction action = {};
  sigaction(SIGCHLD, nullptr, &action);
  if (action.sa_handler != SIG_IGN) return;
  action.sa_handler = SIG_DFL;
  sigaction(SIGCHLD, &action, &saved_sigchld_action.emplace());
}

ChildProcess::ExitStatusScope::~ExitStatusScope() {
  const std::scoped_lock lock(sigchld_mutex);
  if (--sigchld_scope_count > 0 || !saved_sigchld_action) return;
  sigaction(SIGCHLD, &*saved_sigchld_action, nullptr);
  saved_sigchld_action.reset();
}

ChildProcess::ChildProcess(std::vector<std::string> arguments) : program_(arguments.at(0)) {
  Pipe input = make_pipe(program_);
  Pipe output = make_pipe(program_);
  fcntl(input.writer.get_number(), F_SETFL, O_NONBLOCK);
  pid_ = spawn_process(arguments, input.reader, output.writer);
  input_ = std::move(input.writer);
  input_reader_ = std::move(input.reader);
  output_ = std::move(output.reader);
}

void ChildProcess::terminate_process(int timeout_milliseconds) {
  input_ = FileDescriptor();
  output_ = FileDescriptor();
  if (wait_for_status(timeout_milliseconds)) return;
  kill(-pid_, SIGTERM);
  if (wait_for_status(kGraceMilliseconds)) return;
  kill(-pid_, SIGKILL);
  waitpid(pid_, &status_.emplace(kUnknownStatus), 0);
}

std::optional<std::string> ChildProcess::wait_or_terminate(int timeout_milliseconds) {
  terminate_process(timeout_milliseconds);
  return wait_for_exit({});
}

// epoll reports events in the order in which they occurred. With a capacity of one page, the input
// pipe becomes writable exactly when the child has read the first page of the request.
bool ChildProcess::send_request(std::string_view request, const std::stop_token& stop) {
  const FileDescriptor poller(epoll_create1(EPOLL_CLOEXEC));
  if (!poller.is_open()) throw_spawn_error(program_, errno);
  fcntl(input_.get_number(), F_SETPIPE_SZ, 1);
  for (const int descriptor : {input_.get_number(), output_.get_number()}) {
    epoll_event event = {EPOLLIN | EPOLLOUT | EPOLLET, {.fd = descriptor}};
    epoll_ctl(poller.get_number(), EPOLL_CTL_ADD, descriptor, &event);
  }
  std::array<epoll_event, 2> events = {};
  const bool has_output = epoll_wait(poller.get_number(), events.data(), events.size(), 0) > 1;
  const ssize_t count = write(input_.get_number(), request.data(), request.size());
  queue_input(request.substr(count > 0 ? static_cast<std::size_t>(count) : 0));
  if (has_output || !output_.is_open()) return false;
  bool has_exited = false;
  while (epoll_wait(poller.get_number(), events.data(), 1, kPollIntervalMilliseconds) <= 0) {
    throw_if_stopped(stop);
    if (std::exchange(has_exited, wait_for_status(0))) return false;
  }
  return events[0].data.fd == input_.get_number();
}

std::string ChildProcess::read_available() {
  if (pollfd pipe = {output_.get_number(), POLLIN, 0}; poll(&pipe, 1, 0) > 0) transfer_data({});
  return std::exchange(output_buffer_, {});
}

std::string ChildProcess::read_remaining(std::chrono::milliseconds timeout) {
  input_ = FileDescriptor();
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (output_.is_open() && output_buffer_.size() < kPipeChunkSize &&
         std::chrono::steady_clock::now() < deadline) {
    transfer_data({});
  }
  return std::exchange(output_buffer_, {});
}

std::optional<std::string> ChildProcess::read_line(std::size_t max_bytes,
                                                   const std::stop_token& stop) {
  std::size_t end = output_buffer_.find('\n');
  while (end == std::string::npos && output_.is_open()) {
    const std::size_t search_offset = output_buffer_.size();
    if (search_offset > max_bytes) {
      throw Error(DiagnosticCode::limit_exceeded,
                  fmt::format("wrote a line of more than {} bytes", max_bytes));
    }
    transfer_data(stop);
    end = output_buffer_.find('\n', search_offset);
  }
  if (output_buffer_.empty()) return std::nullopt;
  std::string line = output_buffer_.substr(0, end);
  output_buffer_.erase(0, line.size() + 1);
  return line;
}

std::string ChildProcess::read_to_end(const std::stop_token& stop) {
  while (output_.is_open()) {
    if (input_buffer_.empty()) input_ = FileDescriptor();
    transfer_data(stop);
  }
  return std::exchange(output_buffer_, {});
}

std::optional<std::string> ChildProcess::wait_for_exit(const std::stop_token& stop) {
  input_ = FileDescriptor();
  output_ = FileDescriptor();
  while (!wait_for_status(kPollIntervalMilliseconds)) {
    throw_if_stopped(stop);
  }
  const int status = status_.value_or(kUnknownStatus);
  if (status == kUnknownStatus) return "ended with an unknown exit status";
  if (WIFSIGNALED(status)) return fmt::format("was terminated by signal {}", WTERMSIG(status));
  if (WEXITSTATUS(status) == 0) return std::nullopt;
  return fmt::format("exited with code {}", WEXITSTATUS(status));
}

/// Writes and reads as much as the pipes accept, blocking for at most one poll interval.
void ChildProcess::transfer_data(const std::stop_token& stop) {
  throw_if_stopped(stop);
  std::array<pollfd, 2> pipes = {{{output_.get_number(), POLLIN, 0},
                                  {input_buffer_.empty() ? -1 : input_.get_number(), POLLOUT, 0}}};
  const bool has_exited = wait_for_status(0);
  const int ready = poll(pipes.data(), pipes.size(), kPollIntervalMilliseconds);
  // A descendant of the exited child may hold the pipe open indefinitely.
  if (ready == 0 && has_exited) output_ = FileDescriptor();
  if (ready <= 0) return;
  if (pipes[1].revents != 0) {
    const ssize_t count = write(input_.get_number(), input_buffer_.data() + written_count_,
                                input_buffer_.size() - written_count_);
    if (count > 0) written_count_ += static_cast<std::size_t>(count);
    if (written_count_ == input_buffer_.size())
      input_buffer_.erase(0, std::exchange(written_count_, 0));
  }
  if (pipes[0].revents != 0) {
    std::array<char, kPipeChunkSize> chunk;
    const ssize_t count = read(output_.get_number(), chunk.data(), chunk.size());
    if (count < 0 && errno != EINTR) throw_spawn_error(program_, errno);
    if (count == 0) output_ = FileDescriptor();
    if (count > 0) output_buffer_.append(chunk.data(), static_cast<std::size_t>(count));
  }
}

bool ChildProcess::wait_for_status(int timeout_milliseconds) {
  for (int elapsed_milliseconds = 0; !status_; ++elapsed_milliseconds) {
    int status = kUnknownStatus;
    if (waitpid(pid_, &status, WNOHANG) != 0) {
      status_ = status;
    } else if (elapsed_milliseconds == timeout_milliseconds) {
      return false;
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  return true;
}

}  // namespace entail
