#pragma once

#include <concepts>
#include <memory>
#include <stop_token>
#include <string_view>
#include <utility>
#include <vector>

#include "entail/validation/answers.hpp"
#include "entail/validation/report.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Answers queries about a knowledge base by attribute name, with reasons and counterexamples.
/// Attributes and statements can be added, and statements withdrawn and restored, between queries.
/// A query may use conditions that the knowledge does not, such as a new threshold on a variable.
///
/// Not thread-safe; copies are independent. A query that is cancelled through `stop` returns
/// `QueryResult::unknown` and leaves the advisor usable. Queries throw `Contradiction` if the
/// active statements are inconsistent, and `FileError` for a syntax error or an unknown attribute.
class Advisor {
 public:
  /// The statements of `knowledge` get the ids 0, 1 and so on. If `control` has a logger, it
  /// receives the counters of the decision procedures on destruction.
  explicit Advisor(KnowledgeBase knowledge, const Control& control = {});
  Advisor(const Advisor& other);
  Advisor(Advisor&& other) noexcept;
  Advisor& operator=(const Advisor&) = delete;
  Advisor& operator=(Advisor&& other) noexcept;
  ~Advisor();

  /// Adds the attribute or condition `name` if it is new, and returns its index. The variable of a
  /// condition must be known. The next query reloads the reasoner.
  Attribute add_attribute(std::string_view name);

  /// Parses `statement` in the rule language, adds it and returns its id.
  StatementId add(std::string_view statement);
  /// Adds `statement`, which reasons cite as `source`, and returns its id.
  StatementId add(Statement statement, SourceLocation source);
  /// Deactivates statement `id`. Throws `std::out_of_range` if `id` is invalid.
  void withdraw(StatementId id);
  /// Reactivates statement `id`. Throws `std::out_of_range` if `id` is invalid.
  void restore_statement(StatementId id);

  /// Decides whether the active statements entail `question`, given in the rule language or parsed.
  Answer ask(std::string_view question, const std::stop_token& stop = {});
  Answer ask(Query question, const std::stop_token& stop = {});
  /// Calls `ask` for each statement of `questions`. Throws `FileError` if one has an auxiliary
  /// variable.
  std::vector<Answer> answer_questions(const KnowledgeBase& questions,
                                       const std::stop_token& stop = {});

  /// Searches for a model that contains all of `has` and none of `lacks`.
  Completion find_completion(Names has, Names lacks, const std::stop_token& stop = {});
  /// Returns the attributes that are true, and those that are false, in all models that contain
  /// `given` and none of `lacks`.
  Consequences find_consequences(Names given, Names lacks = {}, const std::stop_token& stop = {});
  Consequences find_consequences(Names given, const std::same_as<std::stop_token> auto& stop) {
    return find_consequences(std::move(given), {}, stop);
  }
  /// Returns whether the choices `has` and `lacks` force or rule out `name`, with the reason.
  AttributeExplanation explain_attribute(std::string_view name, Names has, Names lacks = {},
                                         const std::stop_token& stop = {});

  /// Runs `entail::validate` with `options` and `control` on the active statements.
  [[nodiscard]] Report validate(const ValidateOptions& options = {},
                                const Control& control = {}) const;

  /// Returns all statements, including withdrawn ones.
  [[nodiscard]] const KnowledgeBase& get_knowledge() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Explains the findings of `validate` for `subject`: an attribute name, or the statements on a
/// line given as `12` or `FILE:12`. Returns one `yes` answer per finding and two per equivalence,
/// or `no` answers if there is no finding. Throws `Error` if `subject` matches nothing in
/// `knowledge`.
std::vector<Answer> explain_finding(const KnowledgeBase& knowledge, std::string_view subject,
                                    const std::stop_token& stop = {});

}  // namespace entail
