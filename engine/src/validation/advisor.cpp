#include "entail/validation/advisor.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "entail/model/condition.hpp"
#include "entail/reasoning/backbone.hpp"
#include "entail/support/text.hpp"
#include "language/statement_text.hpp"
#include "validation/choices.hpp"
#include "validation/counterexample_check.hpp"
#include "validation/derivation.hpp"

namespace entail {
namespace {

QueryResult negate_result(QueryResult result) {
  if (result == QueryResult::unknown) return result;
  return result == QueryResult::yes ? QueryResult::no : QueryResult::yes;
}

/// Returns the attributes of `knowledge` that are not conditions.
AttributeSet find_opaque_attributes(const KnowledgeBase& knowledge) {
  AttributeSet attributes(knowledge.get_attributes().size());
  for (Attribute attribute = 0; attribute < attributes.size(); ++attribute) {
    attributes[attribute] = knowledge.get_attribute_kind(attribute) == AttributeKind::opaque;
  }
  return attributes;
}

}  // namespace

struct Advisor::Impl {
  Impl(KnowledgeBase initial_knowledge, const Control& control)
      : knowledge(std::move(initial_knowledge)),
        logger(control.logger),
        reasoner(knowledge, knowledge.get_attributes(), control) {}

  /// Loads the attributes and statements that `knowledge` has gained, and returns the reasoner.
  Reasoner& synchronize_reasoner() {
    if (reasoner.get_attribute_count() < knowledge.get_attributes().size()) {
      Reasoner reloaded(knowledge, knowledge.get_attributes(), Control{.logger = logger});
      for (StatementId id = 0; id < reasoner.size(); ++id) {
        if (!reasoner.is_active(id)) reloaded.withdraw_statement(id);
      }
      reasoner = std::move(reloaded);
    }
    for (const Statement& statement :
         std::span(knowledge.get_statements()).subspan(reasoner.size())) {
      reasoner.add_statement(statement);
    }
    return reasoner;
  }

  /// Returns `run_query(scope)`, where `scope` is this object, or a copy of it if importing one of
  /// `name_lists` would change the knowledge. So a query never affects later results.
  auto run_in_scope(std::initializer_list<std::span<const std::string>> name_lists,
                    const auto& run_query) {
    const auto is_known = [&](const std::string& name) {
      const std::optional<Attribute> attribute = knowledge.find_attribute(name);
      return attribute && knowledge.get_attribute_kind(*attribute) != AttributeKind::implicit;
    };
    if (std::ranges::all_of(std::views::join(name_lists), is_known)) return run_query(*this);
    Impl copy = *this;
    return run_query(copy);
  }

  /// `lacks` are the alternatives of `question` that were given as false.
  Answer answer_query(Query question, const std::stop_token& stop, const Attributes& lacks = {}) {
    Answer answer{std::move(question)};
    synchronize_reasoner().set_stop_token(stop);
    try {
      const Statement& goal = answer.question.statement;
      if (const auto model =
              reasoner.find_minimal_counterexample(goal, find_opaque_attributes(knowledge))) {
        check_counterexample(knowledge, reasoner, *model, goal, stop);
        answer.counterexample = knowledge.describe_model(*model);
        answer.follows = QueryResult::no;
        return answer;
      }
      if (const auto conflict = reasoner.find_conflict())
        throw Contradiction(knowledge.get_sources(*conflict));
      answer.reason =
          build_reason(knowledge, reasoner.find_minimal_reason(goal).value(), goal, lacks, stop);
      answer.follows = QueryResult::yes;
    } catch (const Stopped&) {
      answer.follows = QueryResult::unknown;
    }
    return answer;
  }

  /// Asks whether no model extends `description`.
  Answer ask_exclusion(const PartialDescription& description, const std::stop_token& stop) {
    return answer_query({make_exclusion_clause(description), {}}, stop, description.lacks);
  }

  void compute_consequences(Consequences& result, const std::stop_token& stop) {
    const PartialDescription choices = import_choices(knowledge, result.given, result.lacks);
    synchronize_reasoner().set_stop_token(stop);
    try {
      if (const std::optional<PartialDescription> fixed = backbone(reasoner, choices)) {
        result.possible = QueryResult::yes;
        result.forced = get_implied_names(knowledge, fixed->has, choices.has);
        result.ruled_out = get_implied_names(knowledge, fixed->lacks, choices.lacks);
        return;
      }
    } catch (const Stopped&) {
      return;
    }
    Answer exclusion = ask_exclusion(choices, stop);
    result.possible = negate_result(exclusion.follows);
    result.conflict = std::move(exclusion.reason);
  }

  void compute_explanation(AttributeExplanation& result, const std::stop_token& stop) {
    const PartialDescription choices = import_choices(knowledge, result.has, result.lacks);
    const Attribute attribute = knowledge.import_names({&result.name, 1}).front();
    Answer exclusion = ask_exclusion(choices, stop);
    result.possible = negate_result(exclusion.follows);
    result.reason = std::move(exclusion.reason);
    if (result.possible != QueryResult::yes) return;
    if (choices.has.contains(attribute) || choices.lacks.contains(attribute)) {
      result.state =
          choices.has.contains(attribute) ? AttributeState::selected : AttributeState::deselected;
      return;
    }
    for (const bool value : {true, false}) {
      PartialDescription extended = choices;
      (value ? extended.has : extended.lacks).insert(attribute);
      Answer answer = answer_query({make_exclusion_clause(extended), {}}, stop, choices.lacks);
      if (answer.follows == QueryResult::no) {
        (value ? result.positive_example : result.negative_example) =
            std::move(answer.counterexample);
        continue;
      }
      result.possible = answer.follows;
      result.state = value ? AttributeState::ruled_out : AttributeState::forced;
      result.reason = std::move(answer.reason);
      result.positive_example.clear();
      return;
    }
  }

  KnowledgeBase knowledge;
  std::shared_ptr<spdlog::logger> logger;
  Reasoner
      reasoner;  ///< Lacks the additions to `knowledge` until `synchronize_reasoner` is called.
};

Advisor::Advisor(KnowledgeBase knowledge, const Control& control)
    : impl_(std::make_unique<Impl>(std::move(knowledge), control)) {}
Advisor::Advisor(const Advisor& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
Advisor::Advisor(Advisor&& other) noexcept = default;
Advisor& Advisor::operator=(Advisor&& other) noexcept = default;
Advisor::~Advisor() = default;

Attribute Advisor::add_attribute(std::string_view name) {
  if (!parse_condition(name)) return impl_->knowledge.add_attribute(name);
  return impl_->knowledge.import_names(Names{std::string(name)}).front();
}

StatementId Advisor::add(std::string_view statement) {
  return add(std::move(impl_->knowledge.import_statements(parse_question(statement)).at(0)),
             {.text = std::string(trim_whitespace(statement))});
}

StatementId Advisor::add(Statement statement, SourceLocation source) {
  impl_->knowledge.add_statement(std::move(statement), std::move(source));
  return impl_->knowledge.get_statements().size() - 1;
}

void Advisor::withdraw(StatementId id) {
  impl_->synchronize_reasoner().withdraw_statement(id);
}

void Advisor::restore_statement(StatementId id) {
  impl_->synchronize_reasoner().restore_statement(id);
}

Answer Advisor::ask(std::string_view question, const std::stop_token& stop) {
  Answer answer = std::move(answer_questions(parse_question(question), stop).at(0));
  answer.question.source = {.text = std::string(trim_whitespace(question))};
  return answer;
}

Answer Advisor::ask(Query question, const std::stop_token& stop) {
  return impl_->answer_query(std::move(question), stop);
}

std::vector<Answer> Advisor::answer_questions(const KnowledgeBase& questions,
                                              const std::stop_token& stop) {
  std::vector<SourceLocation> sources;
  for (StatementId id = 0; id < questions.get_statements().size(); ++id) {
    if (questions.get_role(id) == StatementRole::derived) continue;
    const SourceLocation& source = sources.emplace_back(questions.get_sources()[id]);
    if (!questions.has_auxiliary(questions.get_statements()[id])) continue;
    throw FileError(DiagnosticCode::auxiliary_variables, source,
                    "cannot use the clause '" + truncate_text(source.text) +
                        "' as a question: it has an auxiliary variable",
                    {"name all its variables, or compare the two files as a whole"});
  }
  return impl_->run_in_scope({questions.get_attributes().get_names()}, [&](Impl& scope) {
    std::vector<Answer> answers;
    for (Statement& statement : scope.knowledge.import_statements(questions)) {
      answers.push_back(scope.answer_query({std::move(statement), sources[answers.size()]}, stop));
    }
    if (&scope != impl_.get()) {
      const auto extended = std::make_shared<const KnowledgeBase>(std::move(scope.knowledge));
      for (Answer& answer : answers) answer.extended_knowledge = extended;
    }
    return answers;
  });
}

Completion Advisor::find_completion(Names has, Names lacks, const std::stop_token& stop) {
  Answer answer = impl_->run_in_scope({has, lacks}, [&](Impl& scope) {
    return scope.ask_exclusion(import_choices(scope.knowledge, has, lacks), stop);
  });
  return {std::move(has), std::move(lacks), negate_result(answer.follows),
          std::move(answer.counterexample), std::move(answer.reason)};
}

Consequences Advisor::find_consequences(Names given, Names lacks, const std::stop_token& stop) {
  Consequences result{.given = std::move(given), .lacks = std::move(lacks)};
  impl_->run_in_scope({result.given, result.lacks},
                      [&](Impl& scope) { scope.compute_consequences(result, stop); });
  return result;
}

AttributeExplanation Advisor::explain_attribute(std::string_view name, Names has, Names lacks,
                                                const std::stop_token& stop) {
  AttributeExplanation result{std::string(name), std::move(has), std::move(lacks)};
  impl_->run_in_scope({result.has, result.lacks, std::span(&result.name, 1)},
                      [&](Impl& scope) { scope.compute_explanation(result, stop); });
  return result;
}

Report Advisor::validate(const ValidateOptions& options, const Control& control) const {
  const Reasoner& reasoner = impl_->reasoner;
  std::vector<StatementId> active;
  for (StatementId id = 0; id < impl_->knowledge.get_statements().size(); ++id) {
    if (id >= reasoner.size() || reasoner.is_active(id)) active.push_back(id);
  }
  return entail::validate(impl_->knowledge.select_statements(active), options, control);
}

const KnowledgeBase& Advisor::get_knowledge() const {
  return impl_->knowledge;
}

}  // namespace entail
