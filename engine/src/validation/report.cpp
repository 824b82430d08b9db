#include "entail/validation/report.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "entail/compliance/bind_conditions.hpp"
#include "entail/detail/execution_context.hpp"
#include "pruning/redundancy_analyzer.hpp"
#include "reasoning/compliance.hpp"
#include "validation/attribute_analyzer.hpp"
#include "validation/background.hpp"
#include "validation/baseline.hpp"
#include "validation/vacuity.hpp"

namespace entail {
namespace {

/// Maps a premise to whether it is unsatisfiable. Many clauses share a premise.
using VacuityCache = std::map<Attributes, bool>;

/// `reasoner` must have all statements except `redundant`. Withdrawing a redundant statement
/// preserves the models, so `cache` is valid for all of them.
bool is_vacuous(const Statement& redundant, Reasoner& reasoner, VacuityCache& cache) {
  const std::optional<Statement> negated_premise = negate_premise(redundant);
  if (!negated_premise || *negated_premise == redundant) return negated_premise.has_value();
  if (!to_clause_view(redundant)) return reasoner.entails(*negated_premise);
  const auto [entry, is_new] = cache.try_emplace(get_statement_premise(redundant));
  if (is_new) entry->second = reasoner.entails(*negated_premise);
  return entry->second;
}

/// The analyses of attributes, in the order in which they run.
enum class AttributeStep : std::uint8_t { backbone, false_optional, equivalent };
constexpr std::array kAttributeSteps = {AttributeStep::backbone, AttributeStep::false_optional,
                                        AttributeStep::equivalent};

/// Analyzes one knowledge base. Its reasoners have the written statements last, as
/// `RedundancyAnalyzer` requires, so their statement ids differ from those of the knowledge.
class Validator {
 public:
  /// `knowledge` and `kinds` must outlive the validator.
  Validator(const KnowledgeBase& knowledge, const FindingKinds& kinds, const Control& control)
      : knowledge_(&knowledge), kinds_(&kinds), context_(control) {
    knowledge_ids_.append_range(written_ids_);
    analyzer_.add_pass({[this] { return create_reasoner(); },
                        std::views::iota(0UZ, verdicts_.size()) | std::ranges::to<std::vector>()});
  }

  /// Returns whether the knowledge is consistent, which all other analyses require.
  bool check_consistency() {
    if (const auto conflict = analyzer_.get_reasoner().find_conflict()) {
      report_.consistent = false;
      report_.conflict = get_sources(*conflict);
    }
    report_.finished_kinds.insert(FindingKind::conflict);
    return report_.consistent;
  }

  void check_violations(const Context& data) {
    report_.object_count = data.get_rows().size();
    report_.violations = check_objects(data, *knowledge_, context_.stop).violations;
    report_.finished_kinds.insert(FindingKind::violation);
  }

  /// Runs `step` if a selected kind needs it. All steps must use the same `worker`. A baseline
  /// keeps its implied equivalences, since another member may represent them in the new version.
  void analyze_attributes(AttributeStep step, unsigned worker = 0, bool is_baseline = false) {
    using enum FindingKind;
    if (step == AttributeStep::backbone && is_selected({dead, core, false_optional, equivalent})) {
      attribute_analyzer_.find_backbone(analyzer_.get_reasoner(worker));
    } else if (step == AttributeStep::false_optional && is_selected({false_optional})) {
      attribute_analyzer_.find_false_optional_features(analyzer_.get_reasoner(worker));
    } else if (step == AttributeStep::equivalent && is_selected({equivalent})) {
      attribute_analyzer_.find_equivalent_groups(analyzer_.get_reasoner(worker), is_baseline);
    }
  }

  /// Runs all selected analyses. One worker starts with the attributes, and the others with the
  /// statements.
  void analyze_knowledge() {
    analyze_statements([&](unsigned worker) {
      for (const AttributeStep step : kAttributeSteps) analyze_attributes(step, worker);
    });
  }

  /// Calls `on_start` once, and finds the redundant statements if they are selected. One backward
  /// pass removes the same statements as the two passes of `prune`.
  void analyze_statements(const std::function<void(unsigned worker)>& on_start = {}) {
    if (!is_selected({FindingKind::redundant, FindingKind::vacuous})) {
      if (on_start) on_start(0);
      return;
    }
    ProgressScope progress(context_, "analyzing statements", verdicts_.size());
    std::vector<VacuityCache> caches(context_.get_thread_pool().size());
    const auto record_redundancy = [&](StatementId id, unsigned worker) {
      findings_[id] = {
          true, is_vacuous(get_statement(id), analyzer_.get_reasoner(worker), caches[worker])};
    };
    analyzer_.find_candidates(progress, {on_start, record_redundancy});
    analyzer_.remove_candidates(progress);
    report_.finished_kinds.insert({FindingKind::redundant, FindingKind::vacuous});
  }

  /// The reason of a removable statement cites only kept statements, so it remains valid after all
  /// removable statements are removed.
  void explain_redundancies() {
    if (std::ranges::none_of(findings_, &StatementFinding::is_redundant)) return;
    ProgressScope progress(context_, "finding reasons", findings_.size());
    // A reason depends on the earlier queries, which for a worker's reasoner vary between runs.
    Reasoner all = create_reasoner();
    Reasoner kept = all;
    for (StatementId id = 0; id < findings_.size(); ++id) {
      if (is_removable(id)) kept.withdraw_statement(id);
    }
    for (StatementId id = 0; id < findings_.size(); ++id) {
      progress.add_progress(1);
      if (!findings_[id].is_redundant) continue;
      all.withdraw_statement(id);
      findings_[id].reason = (is_removable(id) ? kept : all).find_minimal_reason(get_statement(id));
      all.restore_statement(id);
    }
  }

  /// Moves the findings out of the validator.
  KnowledgeFindings extract_findings() {
    KnowledgeFindings result{knowledge_, std::move(report_)};
    for (StatementId id = 0; id < findings_.size(); ++id) {
      const StatementFinding& finding = findings_[id];
      if (!finding.is_redundant) continue;
      result.redundant_ids.push_back(knowledge_ids_[id]);
      Redundancy& redundancy = result.report.redundant.emplace_back(
          knowledge_->get_sources()[knowledge_ids_[id]], is_removable(id), finding.is_vacuous);
      if (finding.reason) redundancy.reason = get_sources(*finding.reason);
    }
    return result;
  }

 private:
  struct StatementFinding {
    bool is_redundant = false;
    bool is_vacuous = false;
    std::optional<std::vector<StatementId>> reason = {};
  };

  [[nodiscard]] bool is_selected(std::initializer_list<FindingKind> kinds) const {
    return std::ranges::any_of(kinds, [&](FindingKind kind) { return kinds_->contains(kind); });
  }

  [[nodiscard]] Reasoner create_reasoner() const {
    if (std::ranges::is_sorted(knowledge_ids_)) {
      return {*knowledge_, knowledge_->get_attributes(), context_};
    }
    Reasoner reasoner = create_background_reasoner(*knowledge_, context_);
    for (const StatementId id : written_ids_) {
      reasoner.add_statement(knowledge_->get_statements()[id]);
    }
    return reasoner;
  }

  [[nodiscard]] const Statement& get_statement(StatementId id) const {
    return knowledge_->get_statements()[knowledge_ids_[id]];
  }

  [[nodiscard]] std::vector<SourceLocation> get_sources(std::vector<StatementId> ids) const {
    for (StatementId& id : ids) id = knowledge_ids_[id];
    std::ranges::sort(ids);
    return knowledge_->get_sources(ids);
  }

  [[nodiscard]] bool is_removable(StatementId id) const {
    const std::size_t background_count = knowledge_ids_.size() - written_ids_.size();
    return id >= background_count && verdicts_[id - background_count] == PassVerdict::removed;
  }

  const KnowledgeBase* knowledge_;
  const FindingKinds* kinds_;
  ExecutionContext context_;
  std::vector<StatementId> written_ids_ = knowledge_->find_statements(StatementRole::written);
  /// For each statement of a reasoner, its index in the knowledge.
  std::vector<StatementId> knowledge_ids_ = find_background_statements(*knowledge_);
  Report report_;
  AttributeAnalyzer attribute_analyzer_{*knowledge_, context_, report_};
  Executor executor_{context_};
  std::vector<PassVerdict> verdicts_ = std::vector<PassVerdict>(written_ids_.size());
  RedundancyAnalyzer analyzer_{executor_, verdicts_};
  std::vector<StatementFinding> findings_ =
      std::vector<StatementFinding>(knowledge_->get_statements().size());
};

/// Alternates between the two versions, so that cancellation leaves comparable findings.
void analyze_versions(Validator& current, Validator& baseline) {
  for (const AttributeStep step : kAttributeSteps) {
    current.analyze_attributes(step);
    baseline.analyze_attributes(step, 0, /*is_baseline=*/true);
  }
  current.analyze_statements();
  baseline.analyze_statements();
}

/// Removes the findings that are not of `kinds` from `report`, and from its finished kinds.
void retain_finding_kinds(Report& report, FindingKinds kinds) {
  using enum FindingKind;
  kinds.insert({conflict, violation});
  std::erase_if(report.finished_kinds, [&](FindingKind kind) { return !kinds.contains(kind); });
  if (!kinds.contains(dead)) {
    report.dead.clear();
    report.dead_causes.clear();
  }
  if (!kinds.contains(core)) {
    report.core.clear();
    report.declared_core.clear();
  }
  if (!kinds.contains(false_optional)) report.false_optional.clear();
  if (!kinds.contains(equivalent)) report.equivalent.clear();
  std::erase_if(report.redundant, [&](const Redundancy& redundancy) {
    return !kinds.contains(redundancy.vacuous ? vacuous : redundant);
  });
}

void describe_knowledge(const KnowledgeBase& knowledge, Report& report) {
  report.statement_count = knowledge.find_statements(StatementRole::written).size();
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    if (knowledge.get_attribute_kind(attribute) != AttributeKind::implicit)
      ++report.attribute_count;
  }
  report.auxiliary_count = knowledge.get_auxiliary_count();
  report.outline = build_outline(knowledge);
  locate_attribute_findings(knowledge, report);
}

Report build_report(const KnowledgeBase& knowledge, const ValidateOptions& options,
                    const Control& control) {
  FindingKinds kinds = options.kinds;
  if (kinds.contains(FindingKind::redundant)) kinds.insert(FindingKind::vacuous);
  const ExecutionContext context(control);
  Validator current(knowledge, kinds, context);
  std::optional<Validator> baseline;
  bool is_baseline_consistent = true;
  bool is_complete = true;
  if (current.check_consistency()) {
    try {
      if (options.baseline != nullptr) baseline.emplace(*options.baseline, kinds, context);
      if (options.data != nullptr) current.check_violations(*options.data);
      is_baseline_consistent = !baseline || baseline->check_consistency();
      if (!is_baseline_consistent) baseline.reset();
      baseline ? analyze_versions(current, *baseline) : current.analyze_knowledge();
      if (options.explain) current.explain_redundancies();
    } catch (const Stopped&) {
      is_complete = false;
    }
  }

  KnowledgeFindings findings = current.extract_findings();
  FindingKinds reported_kinds = kinds;
  if (baseline) {
    // A finding is known to be new only if the analysis of the baseline has finished.
    const KnowledgeFindings old_findings = baseline->extract_findings();
    std::erase_if(reported_kinds, [&](FindingKind kind) {
      return !old_findings.report.finished_kinds.contains(kind);
    });
    subtract_baseline(findings, old_findings);
  }
  Report report = std::move(findings.report);
  retain_finding_kinds(report, reported_kinds);
  describe_knowledge(knowledge, report);
  if (options.baseline != nullptr) report.is_baseline_consistent = is_baseline_consistent;
  report.complete = is_complete;
  if (options.data == nullptr) kinds.erase(FindingKind::violation);
  if (!is_complete) {
    std::ranges::set_difference(
        kinds, report.finished_kinds,
        std::inserter(report.unfinished_kinds, report.unfinished_kinds.end()));
  }
  return report;
}

}  // namespace

Report validate(const KnowledgeBase& knowledge, const ValidateOptions& options,
                const Control& control) {
  if (!knowledge.find_statements(StatementRole::approximate).empty()) {
    throw std::invalid_argument("validate: knowledge has approximate rules, expected exact ones");
  }
  // An attribute of the data is no condition, whatever its name.
  if (options.data != nullptr && knowledge.has_conditions()) {
    return build_report(bind_conditions(knowledge, *options.data), options, control);
  }
  return build_report(knowledge, options, control);
}

}  // namespace entail
