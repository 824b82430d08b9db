// The result types of `Advisor` queries.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "entail/model/names.hpp"
#include "entail/reasoning/reasoner.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The outcome of a query. `unknown` means that it was cancelled.
enum class QueryResult : std::uint8_t { yes, no, unknown };

/// One step of a derivation: `statement` and the preceding steps imply the attributes in `has` and
/// exclude those in `lacks`. If both are empty, this is the last step and `statement` is violated.
struct DerivationStep {
  SourceLocation statement;
  Names has = {};
  Names lacks = {};
  /// For a violated `statement`, its attributes that were assigned before this step.
  Names true_attributes = {};
  Names false_attributes = {};
  /// Whether the step relates conditions on one variable. `statement.text` then states the whole
  /// step, as `age>=21, so age>=18`.
  bool relates_conditions = false;
};

/// A subset-minimal set of statements that entails a goal.
struct Reason {
  std::vector<StatementId> ids = {};
  /// The sources of `ids`, except that a chain of thresholds is merged into one implication.
  std::vector<SourceLocation> statements = {};
  std::vector<DerivationStep> steps = {};  ///< Empty if the proof needs a case split.
};

/// A statement to test for entailment, with its source.
struct Query {
  Statement statement;
  SourceLocation source;
};

/// The result of `Advisor::ask`. `reason` is set for `yes`, and `counterexample` for `no`.
struct Answer {
  Query question;
  QueryResult follows = QueryResult::unknown;
  Reason reason = {};
  /// A model that falsifies the question: a subset-minimal set of attributes, and the value of
  /// each variable, as `age=19`.
  Names counterexample = {};
  /// If the question has conditions that the advisor's knowledge lacks, the knowledge extended by
  /// them. `question.statement` and `reason.ids` then refer to it.
  std::shared_ptr<const KnowledgeBase> extended_knowledge = {};
};

/// The result of `Advisor::find_completion`. `example` is set for `yes`, and `conflict` for `no`.
struct Completion {
  Names has;
  Names lacks;
  QueryResult possible = QueryResult::unknown;
  Names example = {};  ///< A model that extends the description; see `Answer::counterexample`.
  Reason conflict = {};
};

/// The result of `Advisor::find_consequences`. `forced` and `ruled_out` are set for `yes`, and
/// `conflict` for `no`.
struct Consequences {
  Names given;
  QueryResult possible = QueryResult::unknown;
  Names forced = {};     ///< Excludes `given`.
  Names ruled_out = {};  ///< Excludes `lacks`.
  Reason conflict = {};
  Names lacks = {};  ///< The attributes that were given as false.
};

/// The value of an attribute in the models that agree with some choices.
enum class AttributeState : std::uint8_t {
  undecided,  ///< True in some models and false in others.
  selected,
  deselected,
  forced,     ///< Not selected, but true in all models.
  ruled_out,  ///< Not deselected, but false in all models.
};

/// The result of `Advisor::explain_attribute`. `state` is set if `possible` is `yes`.
struct AttributeExplanation {
  std::string name;
  Names has;
  Names lacks;
  QueryResult possible = QueryResult::unknown;
  AttributeState state = AttributeState::undecided;
  /// Why the attribute is forced or ruled out, or the conflict if `possible` is `no`.
  Reason reason = {};
  /// For an undecided attribute, a model in which it is true and one in which it is false.
  Names positive_example = {};
  Names negative_example = {};
};

}  // namespace entail
