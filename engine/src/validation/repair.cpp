#include "entail/validation/repair.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "entail/detail/progress_scope.hpp"
#include "reasoning/minimal_corrections.hpp"
#include "validation/choices.hpp"

namespace entail {
namespace {

using Correction = std::vector<std::size_t>;

/// Searches for corrections among the statements of a knowledge base and further, removable ones.
class RepairSearch {
 public:
  RepairSearch(const KnowledgeBase& knowledge, const RepairOptions& options, const Control& control)
      : knowledge_(&knowledge),
        options_(&options),
        control_(&control),
        is_removable_(knowledge.get_statements().size()) {}

  /// Lets the statements with `role` be removed, except those from a background file.
  void allow_removal(StatementRole role) {
    for (const StatementId id : knowledge_->find_statements(role)) {
      is_removable_[id] =
          !std::ranges::contains(options_->background_files, knowledge_->get_sources()[id].file);
    }
  }

  /// Finds corrections, in which `choices` are numbered after the statements. Returns false if the
  /// statements that are not removable have no model.
  bool find_corrections(std::span<const Statement> choices = {}) try {
    ProgressScope progress(*control_, "finding repairs", options_->max_repair_count);
    CorrectionEnumerator enumerator(
        knowledge_->get_attributes().size() + knowledge_->get_auxiliary_count(), control_->stop);
    std::size_t id = 0;
    for (const Statement& statement : knowledge_->get_statements()) {
      progress.throw_if_cancelled();
      is_removable_[id] ? enumerator.add_soft_statement(statement, id)
                        : enumerator.add_hard_statement(statement);
      ++id;
    }
    for (const Statement& choice : choices) enumerator.add_soft_statement(choice, id++);
    while (std::optional<Correction> correction = enumerator.find_next_correction()) {
      corrections_.push_back(std::move(*correction));
      progress.add_progress(1);
      if (corrections_.size() == options_->max_repair_count) break;
    }
    return !corrections_.empty();
  } catch (const Stopped&) {
    is_complete_ = false;
    return true;
  }

  /// Throws `Contradiction` with a conflict among the statements that are not removable.
  [[noreturn]] void throw_contradiction() const {
    Reasoner reasoner(*knowledge_, knowledge_->get_attributes(), *control_);
    for (StatementId id = 0; id < is_removable_.size(); ++id) {
      if (is_removable_[id]) reasoner.withdraw_statement(id);
    }
    throw Contradiction(knowledge_->get_sources(reasoner.find_conflict().value()));
  }

  /// Returns the result, with `to_repair` applied to each correction.
  RepairResult make_result(RepairResult::Subject subject, const auto& to_repair) {
    if (corrections_.empty()) return {.subject = subject, .complete = false};
    if (corrections_.front().empty()) return {subject, QueryResult::yes};
    std::ranges::sort(corrections_, [](const Correction& left, const Correction& right) {
      return left.size() != right.size() ? left.size() < right.size() : left < right;
    });
    RepairResult result{subject, QueryResult::no, {}, is_complete_};
    for (const Correction& correction : corrections_)
      result.repairs.push_back(to_repair(correction));
    return result;
  }

 private:
  const KnowledgeBase* knowledge_;
  const RepairOptions* options_;
  const Control* control_;
  std::vector<bool> is_removable_;
  std::vector<Correction> corrections_;
  bool is_complete_ = true;
};

}  // namespace

RepairResult find_choice_repairs(KnowledgeBase knowledge, const Names& has, const Names& lacks,
                                 const RepairOptions& options, const Control& control) {
  const PartialDescription description = import_choices(knowledge, has, lacks);
  std::vector<Statement> choices;
  for (const Attribute attribute : description.has)
    choices.emplace_back(Implication{{}, {attribute}});
  for (const Attribute attribute : description.lacks)
    choices.emplace_back(Implication{{attribute}, {}, true});
  RepairSearch search(knowledge, options, control);
  if (!search.find_corrections(choices)) search.throw_contradiction();
  return search.make_result(RepairResult::Subject::choices, [&](const Correction& correction) {
    Repair repair;
    for (const std::size_t id : correction) {
      const std::size_t index = id - knowledge.get_statements().size();
      const Attribute attribute = *collect_attributes(choices[index]).begin();
      (index < description.has.size() ? repair.has : repair.lacks)
          .push_back(knowledge.get_attributes().get_name(attribute));
    }
    return repair;
  });
}

RepairResult find_statement_repairs(const KnowledgeBase& knowledge, const RepairOptions& options,
                                    const Control& control) {
  RepairSearch search(knowledge, options, control);
  search.allow_removal(StatementRole::written);
  if (!search.find_corrections()) {
    search.allow_removal(StatementRole::tree);
    if (!search.find_corrections()) search.throw_contradiction();
  }
  return search.make_result(RepairResult::Subject::statements, [&](const Correction& ids) {
    return Repair{.ids = ids, .statements = knowledge.get_sources(ids)};
  });
}

}  // namespace entail
