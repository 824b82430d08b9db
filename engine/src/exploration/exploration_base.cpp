#include "exploration/exploration_base.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "exploration/example_name.hpp"
#include "language/statement_text.hpp"
#include "reasoning/knowledge_closure.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

using Kind = ExampleChange::Kind;
using IdentifiedExamples = std::vector<std::pair<ExampleId, Example>>;

IdentifiedExamples identify_sample_examples(const Schema& schema) {
  IdentifiedExamples objects;
  for (Example& object : schema.build_sample_examples()) {
    objects.emplace_back(ExampleId{ExampleId::Kind::object, objects.size() + 1}, std::move(object));
  }
  return objects;
}

std::string describe_example(ExampleId id, const Example& example) {
  return quote_string(example.name) + (id.kind == ExampleId::Kind::object
                                           ? " of the data"
                                           : fmt::format(" of answer {}", id.number));
}

/// Reports that the example described by `name` has no completion under `sources`.
[[noreturn]] void throw_no_completion(const std::string& name,
                                      const std::vector<SourceLocation>& sources) {
  std::string message = fmt::format("example {} conflicts with:", name);
  for (const SourceLocation& source : sources) message += "\n  " + to_string(source);
  throw InvalidAnswerError(std::move(message));
}

}  // namespace

ExplorationBase::ExplorationBase(const Schema& schema, const std::stop_token& stop)
    : attributes_(schema.attributes),
      background_(schema.build_background()),
      reasoner_(background_, attributes_, stop),
      index_(attributes_.size()) {
  if (const auto conflict = reasoner_.find_conflict()) throw Contradiction(get_sources(*conflict));
  is_full_set_impossible_ =
      reasoner_.entails(Implication{make_attribute_range(attributes_.size()), {}, true});
}

ExplorationBase::ExplorationBase(const Schema& schema, const std::stop_token& stop,
                                 ExampleChanges& changes)
    : ExplorationBase(schema, stop) {
  std::vector<ObjectViolation> violations;
  for (const auto& [id, object] : identify_sample_examples(schema)) {
    if (Completions completions{object}; completions.tighten_example(reasoner_)) {
      add_example(id, object, std::move(completions), changes);
      continue;
    }
    const std::vector<SourceLocation> violated =
        get_sources(explain_inconsistency(object, reasoner_));
    if (violated.empty()) {
      throw std::invalid_argument(fmt::format(
          "Exploration: has and lacks of sample object {} intersect, expected disjoint sets",
          id.number));
    }
    for (const SourceLocation& statement : violated) violations.push_back({object.name, statement});
  }
  if (!violations.empty()) throw Violation(std::move(violations));
}

ExplorationBase::ExplorationBase(const Schema& schema, const std::stop_token& stop,
                                 std::span<const ExpertAnswer> answers,
                                 const std::set<ExampleId>& dropped)
    : ExplorationBase(schema, stop) {
  IdentifiedExamples inputs = identify_sample_examples(schema);
  for (const ExpertAnswer& answer : answers) {
    if (answer.withdrawn) continue;
    if (const auto* rule = std::get_if<Implication>(&answer.content)) {
      register_rule(answer.number, *rule);
      is_full_set_impossible_ |= rule->impossible;
    } else if (const auto* example = std::get_if<Example>(&answer.content)) {
      inputs.push_back({{ExampleId::Kind::answer, answer.number}, *example});
    }
  }
  for (auto& [id, example] : inputs) slots_.push_back({id, tighten_example(std::move(example))});
  ExampleChanges unused;
  for (const bool was_dropped : {false, true}) {
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
      if (dropped.contains(slots_[slot].id) == was_dropped) drop_subsumed(slot, unused);
    }
  }
}

ExampleChanges ExplorationBase::add_answer(const ExpertAnswer& answer) {
  if (const auto* rule = std::get_if<Implication>(&answer.content)) {
    return add_rule(answer.number, *rule);
  }
  ExampleChanges changes;
  const auto* example = std::get_if<Example>(&answer.content);
  if (example == nullptr) return changes;
  Completions completions = tighten_example(*example);
  if (const Example& tight = completions.example;
      !tight.refutes_implication(answer.premise, answer.conclusion)) {
    const AttributeSet missing = to_set(answer.premise, attributes_.size()) - tight.has;
    throw InvalidAnswerError(fmt::format(
        "{} does not refute the question: it is not known to {}", quote_string(tight.name),
        missing.any() ? "have " + quote_string(attributes_.get_name(*get_set_bits(missing).begin()))
                      : "lack any attribute of the conclusion"));
  }
  add_example({ExampleId::Kind::answer, answer.number}, *example, std::move(completions), changes);
  return changes;
}

Completions ExplorationBase::tighten_example(Example example) {
  if (example.has.size() != attributes_.size() || example.lacks.size() != attributes_.size()) {
    throw std::invalid_argument(fmt::format(
        "Exploration::tighten_example: has.size() is {} and lacks.size() is {}, expected {}",
        example.has.size(), example.lacks.size(), attributes_.size()));
  }
  if (const Attributes conflicting = get_set_bits(example.has & example.lacks);
      !conflicting.empty()) {
    throw InvalidAnswerError(fmt::format("{} cannot both have and lack {}",
                                         quote_string(example.name),
                                         quote_string(attributes_.get_name(*conflicting.begin()))));
  }
  Completions completions{std::move(example)};
  if (completions.tighten_example(reasoner_)) return completions;
  throw_no_completion(quote_string(completions.example.name),
                      get_sources(explain_inconsistency(completions.example, reasoner_)));
}

void ExplorationBase::validate_example_name(const Example& example) {
  const std::string name = sanitize_example_name(example.name);
  std::string conflict;
  for (const Slot& slot : slots_) {
    const Example& earlier = slot.completions.example;
    if (name.empty() || earlier.name != name) continue;
    const Example tight = tighten_example(example).example;
    const Attributes differences =
        get_set_bits((tight.has & earlier.lacks) | (tight.lacks & earlier.has));
    if (differences.empty()) return;
    const Attribute attribute = *differences.begin();
    conflict = fmt::format(
        "{} {} {}, which this example contradicts", describe_example(slot.id, earlier),
        earlier.has[attribute] ? "has" : "lacks", quote_string(attributes_.get_name(attribute)));
  }
  if (!conflict.empty()) throw InvalidAnswerError(conflict + "; give another object another name");
}

void ExplorationBase::register_rule(std::size_t answer, const Implication& rule) {
  reasoner_.add_statement(rule);
  rules_.emplace_back(answer, rule);
}

ExampleChanges ExplorationBase::add_rule(std::size_t answer, const Implication& rule) {
  register_rule(answer, rule);
  ExampleChanges changes;
  std::vector<std::pair<std::size_t, Completions>> affected;
  try {
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
      const auto& [id, before, subsumed_by] = slots_[slot];
      if (subsumed_by || !before.has_model_violating(rule)) continue;
      Completions& after = affected.emplace_back(slot, before.filter_models(rule)).second;
      if (!after.tighten_example(reasoner_)) {
        std::vector<SourceLocation> sources =
            get_sources(explain_inconsistency(before.example, reasoner_));
        sources.back().file = "this answer";
        throw_no_completion(describe_example(id, before.example), sources);
      }
      record_tightening(id, before.example, after.example, changes);
    }
  } catch (...) {
    reasoner_.withdraw_statement(reasoner_.size() - 1);
    throw;
  }
  is_full_set_impossible_ |= rule.impossible;
  std::vector<std::size_t> tightened_slots;
  for (auto& [slot, after] : affected) {
    if (after.example != slots_[slot].completions.example) tightened_slots.push_back(slot);
    slots_[slot].completions = std::move(after);
    index_.store_example(slot, slots_[slot].completions.example);
  }
  for (const std::size_t slot : tightened_slots) drop_subsumed(slot, changes);
  return changes;
}

void ExplorationBase::add_example(ExampleId id, const Example& original, Completions completions,
                                  ExampleChanges& changes) {
  record_tightening(id, original, completions.example, changes);
  slots_.push_back({id, std::move(completions)});
  drop_subsumed(slots_.size() - 1, changes);
}

void ExplorationBase::record_tightening(ExampleId id, const Example& original, const Example& tight,
                                        ExampleChanges& changes) {
  if (original == tight) return;
  ChangeJustification justification;
  const std::size_t background_count = background_.get_statements().size();
  for (const StatementId reason : explain_tightening(original, tight, reasoner_)) {
    reason < background_count
        ? justification.background.push_back(reason + 1)
        : justification.answers.push_back(rules_[reason - background_count].first);
  }
  changes.push_back({Kind::tighten, id, tight.name, get_set_bits(tight.has - original.has),
                     get_set_bits(tight.lacks - original.lacks), std::move(justification)});
}

/// Drops the example in `slot` if another one subsumes it. Otherwise indexes it and drops the
/// examples that it subsumes.
void ExplorationBase::drop_subsumed(std::size_t slot, ExampleChanges& changes) {
  if (slots_[slot].subsumed_by) return;
  const auto drop_example = [&](std::size_t dropped_slot, std::size_t kept_slot) {
    Slot& dropped = slots_[dropped_slot];
    dropped.subsumed_by = slots_[kept_slot].id;
    dropped.completions.models = {};
    index_.remove_example(dropped_slot);
    changes.push_back({.kind = Kind::drop,
                       .example = dropped.id,
                       .name = dropped.completions.example.name,
                       .subsumed_by = slots_[kept_slot].id});
  };
  const Example& example = slots_[slot].completions.example;
  index_.store_example(slot, example);
  if (const std::optional<std::size_t> subsuming = index_.find_subsuming_example(slot, example)) {
    drop_example(slot, *subsuming);
    return;
  }
  for (const std::size_t subsumed : index_.find_subsumed_examples(slot, example))
    drop_example(subsumed, slot);
}

ExampleChanges ExplorationBase::compute_changes_since(const ExplorationBase& before) const {
  std::map<ExampleId, const Example*> active;
  for (const Slot& slot : before.slots_) {
    if (!slot.subsumed_by) active[slot.id] = &slot.completions.example;
  }
  ExampleChanges changes;
  for (const auto& [id, completions, subsumed_by] : slots_) {
    const Example& current = completions.example;
    const auto previous = active.find(id);
    if (subsumed_by && previous != active.end()) {
      changes.push_back(
          {.kind = Kind::drop, .example = id, .name = current.name, .subsumed_by = *subsumed_by});
    } else if (!subsumed_by && (previous == active.end() || *previous->second != current)) {
      changes.push_back({Kind::restore, id, current.name, get_set_bits(current.has),
                         get_set_bits(current.lacks)});
    }
  }
  return changes;
}

AttributeSet ExplorationBase::compute_closure(const AttributeSet& set, AttributeSet bound) {
  return compute_closure_within(std::move(bound), set, reasoner_);
}

std::optional<std::vector<SourceLocation>> ExplorationBase::explain_statement(
    const Statement& goal) {
  const std::optional<std::vector<StatementId>> ids = reasoner_.find_minimal_reason(goal);
  return ids ? std::optional(get_sources(*ids)) : std::nullopt;
}

std::vector<Example> ExplorationBase::get_examples() const {
  std::vector<Example> active;
  for (const Slot& slot : slots_) {
    if (!slot.subsumed_by) active.push_back(slot.completions.example);
  }
  return active;
}

std::set<ExampleId> ExplorationBase::get_dropped_ids() const {
  std::set<ExampleId> ids;
  for (const Slot& slot : slots_) {
    if (slot.subsumed_by) ids.insert(slot.id);
  }
  return ids;
}

std::vector<SourceLocation> ExplorationBase::get_sources(
    const std::vector<StatementId>& ids) const {
  const StatementWriter writer(attributes_);
  const std::size_t background_count = background_.get_statements().size();
  std::vector<SourceLocation> sources;
  for (const StatementId id : ids) {
    if (id < background_count) {
      sources.push_back(background_.get_sources()[id]);
    } else {
      const auto& [answer, rule] = rules_[id - background_count];
      sources.push_back({fmt::format("answer {}", answer), 0, writer.format_statement(rule)});
    }
  }
  return sources;
}

}  // namespace entail
