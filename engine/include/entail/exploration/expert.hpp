// The expert interface of attribute exploration, with its question and reply types.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>

#include "entail/model/partial_context.hpp"
#include "entail/support/errors.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Asks whether every object with `premise` has `conclusion`.
struct Question {
  Attributes premise = {};
  Attributes conclusion = {};  ///< Attributes that are neither entailed nor refuted so far.
  /// True if the question is equivalent to `premise -> false`, because it mentions all attributes
  /// and no object can have all of them.
  bool impossible = false;
  bool was_postponed = false;  ///< True if the question was postponed in an earlier pass.

  bool operator==(const Question&) const = default;
};

/// Accepts the rule of a question.
struct Confirmation {
  std::optional<Attributes> part = {};  ///< If set, confirms only this subset of the conclusion.
  bool impossible = false;              ///< If true, confirms the stronger rule `premise -> false`.
};

/// Defers the question to a later pass.
struct Postponement {
  bool operator==(const Postponement&) const = default;
};

/// Withdraws the answer `answer_number` instead of answering the question.
struct Withdrawal {
  std::size_t answer_number = 0;
};

/// Ends the run and leaves the question open.
struct Pause {};

/// An expert's reply. An `Example` is a counter-example to the question.
using Reply = std::variant<Confirmation, Example, Postponement, Withdrawal, Pause>;

/// A reply is inconsistent with the exploration, whose state is unchanged.
class InvalidAnswerError : public Error {
 public:
  explicit InvalidAnswerError(std::string message)
      : Error(DiagnosticCode::invalid_answer, std::move(message)) {}
};

/// Answers the questions of an `Exploration`. Calls to one expert never overlap. A single expert is
/// called on the thread of `Exploration::run` and may query the exploration. With several experts,
/// `ask` runs on other threads and must not access it.
class Expert {
 public:
  Expert() = default;
  Expert(const Expert&) = delete;
  Expert& operator=(const Expert&) = delete;
  virtual ~Expert() = default;

  /// Returns the reply to `question`. Throws `Stopped` if `stop` is requested. Any other exception
  /// also ends the run.
  virtual Reply ask(const Question& question, const std::stop_token& stop) = 0;

  /// Returns whether examples with equal names are the same object. If so, an example that
  /// contradicts an earlier one of its name is rejected.
  [[nodiscard]] virtual bool has_unique_names() const { return true; }

  /// Called after the last reply was accepted and written to the journal.
  virtual void handle_acceptance() {}

  /// Called if the last reply was rejected with `error`. If it returns, the question is repeated.
  virtual void handle_rejection(const InvalidAnswerError& error) { throw error; }

  /// Called when no question remains, before the exploration is recorded as complete.
  virtual void finish_session() {}
};

}  // namespace entail
