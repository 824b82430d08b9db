#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/reasoning/backbone.hpp"
#include "entail/support/text.hpp"
#include "entail/validation/advisor.hpp"
#include "language/statement_text.hpp"
#include "validation/attribute_findings.hpp"
#include "validation/background.hpp"
#include "validation/vacuity.hpp"

namespace entail {
namespace {

class Explainer {
 public:
  Explainer(const KnowledgeBase& knowledge, std::stop_token stop)
      : knowledge_(&knowledge), stop_(std::move(stop)) {
    // Throw `Contradiction` now: withdrawing a statement later could hide the conflict.
    advisor_.find_completion({}, {}, stop_);
  }

  void explain_attribute(Attribute attribute, std::vector<Answer>& answers) {
    const Answer dead = ask_about_attribute(Implication{{attribute}, {}, true}, attribute, "dead");
    if (dead.follows != QueryResult::no) {
      answers.push_back(dead);
      return;
    }
    const std::size_t old_size = answers.size();
    const Answer core = ask_about_attribute(Implication{{}, {attribute}}, attribute, "core");
    const std::optional<Attribute> parent = explain_false_optional_feature(attribute, answers);
    if (core.follows != QueryResult::no) {
      answers.push_back(core);
      return;
    }
    // The answer for a false-optional feature covers the equivalence to its parent.
    for (const Attribute other : find_equivalent_attributes(parent.value_or(attribute))) {
      if (other == attribute) continue;
      answers.push_back(ask_statement(Implication{{attribute}, {other}}));
      answers.push_back(ask_statement(Implication{{other}, {attribute}}));
    }
    if (answers.size() == old_size) answers.insert(answers.end(), {dead, core});
  }

  void explain_statement(StatementId id, std::vector<Answer>& answers) {
    const Statement& statement = knowledge_->get_statements()[id];
    advisor_.withdraw(id);
    answers.push_back(advisor_.ask({statement, knowledge_->get_sources()[id]}, stop_));
    const std::optional<Statement> negated_premise = negate_premise(statement);
    if (answers.back().follows == QueryResult::yes && negated_premise &&
        *negated_premise != statement) {
      if (Answer answer = ask_statement(*negated_premise); answer.follows != QueryResult::no) {
        answers.push_back(std::move(answer));
      }
    }
    advisor_.restore_statement(id);
  }

 private:
  /// Returns the parent of `feature` if the feature is false-optional.
  std::optional<Attribute> explain_false_optional_feature(Attribute feature,
                                                          std::vector<Answer>& answers) {
    const auto [begin, end] = optional_parents_.equal_range(feature);
    for (const Attribute parent : std::ranges::subrange(begin, end) | std::views::values) {
      Answer answer =
          ask_about_attribute(Implication{{parent}, {feature}}, feature, "false-optional");
      if (answer.follows == QueryResult::no) continue;
      answers.push_back(std::move(answer));
      return parent;
    }
    return std::nullopt;
  }

  /// Returns the other members of the finding that has `attribute` as its first member.
  [[nodiscard]] AttributeGroup find_equivalent_attributes(Attribute attribute) const {
    Reasoner reasoner(*knowledge_, knowledge_->get_attributes(), stop_);
    const Attributes true_if_present = backbone(reasoner, {.has = {attribute}}).value().has;
    const Attributes false_if_absent = backbone(reasoner, {.lacks = {attribute}}).value().lacks;
    std::vector<AttributeGroup> groups = {{attribute}};
    for (const Attribute other : true_if_present) {
      if (other != attribute && false_if_absent.contains(other) &&
          knowledge_->get_attribute_kind(other) != AttributeKind::implicit) {
        groups.front().push_back(other);
      }
    }
    remove_implied_equivalences(groups, *knowledge_, {.stop = stop_});
    if (groups.empty()) return {};
    return {groups.front().begin() + 1, groups.front().end()};
  }

  /// For a feature model, words the question as the finding `kind`.
  Answer ask_about_attribute(const Statement& statement, Attribute attribute,
                             std::string_view kind) {
    if (knowledge_->get_feature_trees().empty()) return ask_statement(statement);
    const std::string name = format_names({labels_.get_name(attribute)});
    return advisor_.ask({statement, {.text = fmt::format("{} is {}", name, kind)}}, stop_);
  }

  Answer ask_statement(const Statement& statement) {
    return advisor_.ask({statement, {.text = writer_.format_statement(statement)}}, stop_);
  }

  const KnowledgeBase* knowledge_;
  std::stop_token stop_;
  Advisor advisor_{*knowledge_};
  Vocabulary labels_ = knowledge_->get_labels();
  StatementWriter writer_{labels_};
  std::multimap<Attribute, Attribute> optional_parents_ = find_optional_features(*knowledge_);
};

/// Returns whether `location`, given as `LINE` or `FILE:LINE`, refers to `source`.
bool is_at_location(const SourceLocation& source, std::string_view location) {
  // Statements converted from another format have no line number, so match the file name.
  if (source.line == 0) return !source.file.empty() && source.file == location;
  const std::size_t colon = location.rfind(':');
  const std::string_view file = colon == std::string_view::npos ? "" : location.substr(0, colon);
  return (file.empty() || source.file == file) &&
         source.line == parse_count(location.substr(colon + 1));
}

}  // namespace

std::vector<Answer> explain_finding(const KnowledgeBase& knowledge, std::string_view subject,
                                    const std::stop_token& stop) {
  Attributes attributes;
  if (const auto attribute = knowledge.find_attribute(subject)) attributes.insert(*attribute);
  for (const OutlineEntry& entry : build_outline(knowledge)) {
    if (is_at_location(entry.location, subject)) {
      attributes.insert(knowledge.get_attributes().get_attribute(entry.name));
    }
  }
  std::vector<StatementId> statements = knowledge.find_statements(StatementRole::written);
  std::erase_if(statements, [&](StatementId id) {
    return !is_at_location(knowledge.get_sources()[id], subject);
  });
  if (attributes.empty() && statements.empty()) {
    const bool is_line = parse_count(subject.substr(subject.rfind(':') + 1)).has_value();
    if (is_line) {
      throw Error(DiagnosticCode::invalid_value,
                  "no statement or feature starts on line " + std::string(subject));
    }
    throw Error(DiagnosticCode::unknown_name,
                knowledge.get_attributes().format_unknown_name(subject));
  }
  Explainer explainer(knowledge, stop);
  std::vector<Answer> answers;
  for (const Attribute attribute : attributes) explainer.explain_attribute(attribute, answers);
  for (const StatementId id : statements) explainer.explain_statement(id, answers);
  return answers;
}

}  // namespace entail
