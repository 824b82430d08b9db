#pragma once

#include "entail/closures/context_closure.hpp"
#include "entail/exploration/exploration.hpp"

namespace [[gnu::visibility("default")]] entail {

/// An expert that answers from a context, whose objects it treats as the complete domain.
class DataExpert final : public Expert {
 public:
  /// Ignores attributes of `domain` that are not in `schema`. Throws `Error` if `domain` lacks an
  /// attribute of `schema`, and `Violation` if an object violates the background knowledge.
  DataExpert(const Context& domain, const Schema& schema);
  /// Resumes `exploration`. Also throws `Violation` if an object of `domain` violates an accepted
  /// rule.
  DataExpert(const Context& domain, const Exploration& exploration);

  /// Returns the first object with the premise of `question` that lacks the most attributes of its
  /// conclusion, or a `Confirmation` if no object refutes it.
  Reply ask(const Question& question, const std::stop_token& stop) override;
  /// The rows of a table may share a name, also with rows of the sample.
  [[nodiscard]] bool has_unique_names() const override { return false; }
  /// Throws `Error`, because `error` means that the domain contradicts the sample or earlier
  /// answers.
  void handle_rejection(const InvalidAnswerError& error) override;

 private:
  Context domain_;
  ContextClosure closure_;
};

/// Returns the context of `data`. Throws `FileError` for `file` if `data` has a missing value.
Context to_domain(Data data, const std::string& file);

}  // namespace entail
