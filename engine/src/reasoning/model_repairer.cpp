#include "reasoning/model_repairer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "entail/reasoning/backbone.hpp"

namespace entail {
namespace {

/// Above the conflict limit, the SAT solver is faster. The limit grows with the statement count, as
/// does the solver's cost to load and assign.
constexpr std::size_t kBaseConflictLimit = 100;
constexpr std::size_t kStatementsPerConflict = 16;

/// A literal with more watchers is deferred until the rest of the trail is propagated.
constexpr std::size_t kMaxEagerWatcherCount = 64;

/// Skipping this many satisfied binary clauses costs about as much as visiting a longer clause.
constexpr std::size_t kBinariesPerClauseVisit = 8;

constexpr std::size_t kMaxLevelBit = std::numeric_limits<std::uint64_t>::digits - 1;

std::uint64_t get_level_bit(std::size_t depth) {
  return std::uint64_t{1} << std::min(depth, kMaxLevelBit);
}

template <class Visit>
void for_each_flipped(const Assignment& assignment, std::size_t end, const Visit& visit,
                      std::size_t trail_offset = 0) {
  for (const LiteralCode literal : assignment.get_trail().subspan(trail_offset)) {
    if (assignment.is_flipped(literal) && get_variable(literal) < end) visit(get_variable(literal));
  }
}

}  // namespace

ModelRepairer::ModelRepairer(const Theory& theory, SatOracle& oracle)
    : theory_(&theory),
      oracle_(&oracle),
      clauses_(theory, assignment_),
      reference_(theory.attribute_count) {}

void ModelRepairer::notify_toggled(StatementId id) {
  if (theory_->active[id] && id < clauses_.get_statement_count())
    unchecked_statements_.push_back(id);
}

/// Makes the reference a model of the active statements. Returns false on failure.
bool ModelRepairer::update_reference() {
  if (repair_reference()) return true;
  if (oracle_->decide_goal(Implication{.impossible = true}) == Decision::entailed) return false;
  const AttributeSet known_model = oracle_->get_model();
  return repair_reference(&known_model);
}

/// Repairs the reference for the statements added or restored since the last call, and returns
/// whether it succeeded. Given a `known_model`, only encoding variables remain to be assigned.
bool ModelRepairer::repair_reference(const AttributeSet* known_model) {
  reset_search();
  for (StatementId id = clauses_.get_statement_count(); id < theory_->statements.size(); ++id) {
    theory_->poll_stop_token(id);
    clauses_.add_statement();
    unchecked_statements_.push_back(id);
  }
  if (reference_version_ == 0) set_pure_attributes();
  std::erase_if(unchecked_statements_, [&](StatementId statement) {
    if (!theory_->active[statement]) return true;
    const std::size_t old_size = violated_clauses_.size();
    for (auto [id, end] = clauses_.get_clause_range(statement); id < end; ++id) {
      if (!clauses_.attach_watch(id)) violated_clauses_.push_back(id);
    }
    return violated_clauses_.size() == old_size;
  });
  if (violated_clauses_.empty()) return true;

  antecedents_.resize(assignment_.get_variable_count());
  if (known_model != nullptr) assign_model(*known_model);
  const std::size_t extra_conflicts =
      known_model != nullptr ? assignment_.get_variable_count() : violated_clauses_.size();
  if (search_model(kBaseConflictLimit + extra_conflicts) != Decision::refuted) return false;
  commit_reference();
  return repair_reference();
}

/// Makes true in the reference each attribute that many clauses contain and none negates. Those
/// clauses then stay satisfied when a query sets their premises.
void ModelRepairer::set_pure_attributes() {
  constexpr std::size_t kMinOccurrenceCount = 8;
  std::vector<std::size_t> counts(2 * assignment_.get_variable_count());
  for (ClauseId id = 0; id < clauses_.get_goal_range().begin; ++id) {
    for (const LiteralCode literal : clauses_.get_literals(id)) ++counts[literal];
  }
  antecedents_.resize(assignment_.get_variable_count());
  for (Attribute attribute = 0; attribute < reference_.size(); ++attribute) {
    const LiteralCode literal = encode_literal(sat::Literal(attribute));
    if (counts[literal] >= kMinOccurrenceCount && counts[negate_literal(literal)] == 0) {
      assign_literal(literal, {});
    }
  }
  commit_reference();
}

Decision ModelRepairer::decide_goal(const Statement& goal) {
  if (!update_reference()) return Decision::undecided;
  reset_search();
  clauses_.add_goal(goal);
  antecedents_.resize(assignment_.get_variable_count());
  return enforce_goal() ? search_model(get_conflict_limit()) : Decision::entailed;
}

/// Assigns the unit clauses of the negated goal, and watches or queues its other clauses. Returns
/// false on a conflict.
bool ModelRepairer::enforce_goal() {
  const WatchedClauses::Range negation = clauses_.get_goal_range();
  for (ClauseId id = negation.begin; id < negation.end; ++id) {
    if (clauses_.get_literals(id).size() != 1 && !clauses_.attach_watch(id))
      violated_clauses_.push_back(id);
  }
  for (ClauseId id = negation.begin; id < negation.end; ++id) {
    const std::span<const LiteralCode> unit = clauses_.get_literals(id);
    if (unit.size() != 1) continue;
    if (assignment_.is_unassigned(unit[0])) assign_literal(unit[0], {});
    if (!assignment_.is_true(unit[0])) return false;
  }
  return true;
}

bool ModelRepairer::minimize_model(const AttributeSet& minimized) {
  commit_reference();
  enforce_goal();
  fix_false_attributes(get_set_bits(~reference_), minimized);
  bool is_minimal = true;
  std::vector<Attribute> flipped;
  for (const Attribute attribute : get_set_bits(reference_)) {
    if (!has_attribute(minimized, attribute) ||
        !assignment_.is_unassigned(encode_literal(sat::Literal(attribute))))
      continue;
    throw_if_stopped(theory_->stop);
    const Decision decision = probe_attribute(attribute, flipped);
    if (decision == Decision::refuted) commit_reference();
    rewind_search();
    fix_false_attributes(flipped, minimized);
    is_minimal = is_minimal && decision != Decision::undecided;
  }
  return is_minimal;
}

/// Assigns false to those of `attributes` that are in `minimized`, and fixes the whole trail. They
/// must be false in the reference.
void ModelRepairer::fix_false_attributes(std::span<const Attribute> attributes,
                                         const AttributeSet& minimized) {
  for (const Attribute attribute : attributes) {
    const LiteralCode literal = encode_literal(sat::Literal(attribute, false));
    if (has_attribute(minimized, attribute) && assignment_.is_unassigned(literal))
      assign_literal(literal, {});
  }
  fixed_count_ = assignment_.get_trail().size();
}

Decision ModelRepairer::start_probing(const PartialDescription& given) {
  if (!update_reference()) return Decision::undecided;
  reset_search();
  antecedents_.resize(assignment_.get_variable_count());
  if (!assign_description(given)) return Decision::entailed;
  Decision decision = search_model(get_conflict_limit());
  if (decision == Decision::undecided) {
    if (oracle_->decide_goal(make_exclusion_clause(given)) == Decision::entailed)
      return Decision::entailed;
    reset_search();
    assign_model(oracle_->get_model());
    decision = search_model(kBaseConflictLimit + assignment_.get_variable_count());
  }
  if (decision != Decision::refuted) return decision;
  commit_reference();
  assign_description(given);
  fixed_count_ = assignment_.get_trail().size();
  return decision;
}

Decision ModelRepairer::probe_attribute(Attribute attribute, std::vector<Attribute>& flipped) {
  const LiteralCode literal = encode_literal(sat::Literal(attribute, reference_[attribute]));
  rewind_search();
  assign_literal(negate_literal(literal), {});
  // The solver decides the remaining attributes together, so the conflict limit is low.
  const Decision decision = search_model(kBaseConflictLimit);
  flipped.clear();
  if (decision == Decision::refuted) {
    const auto add_variable = [&](Attribute variable) { flipped.push_back(variable); };
    for_each_flipped(assignment_, reference_.size(), add_variable, fixed_count_);
  } else if (decision == Decision::entailed) {
    rewind_search();
    assign_literal(literal, {});
    ++fixed_count_;
  }
  return decision;
}

/// Returns false if `description` gives an attribute both values.
bool ModelRepairer::assign_description(const PartialDescription& description) {
  for (const Attribute attribute : description.has) {
    assign_literal(encode_literal(sat::Literal(attribute)), {});
  }
  return std::ranges::all_of(description.lacks, [&](Attribute attribute) {
    const LiteralCode literal = encode_literal(sat::Literal(attribute, false));
    if (assignment_.is_unassigned(literal)) assign_literal(literal, {});
    return assignment_.is_true(literal);
  });
}

void ModelRepairer::assign_model(const AttributeSet& model) {
  for (Attribute attribute = 0; attribute < model.size(); ++attribute) {
    assign_literal(encode_literal(sat::Literal(attribute, model[attribute])), {});
  }
}

std::size_t ModelRepairer::get_conflict_limit() const {
  return kBaseConflictLimit + (theory_->statements.size() / kStatementsPerConflict);
}

AttributeSet ModelRepairer::get_model() const {
  AttributeSet model = reference_;
  for_each_flipped(assignment_, model.size(), [&](Attribute attribute) { model.flip(attribute); });
  return model;
}

Attributes ModelRepairer::get_flipped_attributes(std::size_t end) const {
  std::vector<Attribute> flipped;
  for_each_flipped(assignment_, end, [&](Attribute attribute) { flipped.push_back(attribute); });
  Attributes attributes;
  attributes.adopt_sequence(std::move(flipped));
  return attributes;
}

void ModelRepairer::reset_search() {
  fixed_count_ = 0;
  rewind_search();
  clauses_.remove_goal();
}

/// Unassigns all but the fixed literals.
void ModelRepairer::rewind_search() {
  assignment_.truncate_trail(fixed_count_);
  violated_clauses_.clear();
  choices_.clear();
  core_.clear();
  deferred_literals_.clear();
  heads_ = {.trail = fixed_count_};
}

void ModelRepairer::commit_reference() {
  std::vector<LiteralCode> flipped;
  for (const LiteralCode literal : assignment_.get_trail().subspan(fixed_count_)) {
    if (!assignment_.is_flipped(literal)) continue;
    flipped.push_back(literal);
    if (get_variable(literal) < reference_.size()) reference_.flip(get_variable(literal));
  }
  assignment_.commit_trail(fixed_count_);
  ++reference_version_;
  for (const LiteralCode literal : flipped) clauses_.move_watches(negate_literal(literal));
}

Decision ModelRepairer::search_model(std::size_t conflict_limit) {
  while (const std::optional<bool> is_conflict_free = run_step()) {
    if (*is_conflict_free) continue;
    if (!backtrack()) return Decision::entailed;
    if (conflict_limit-- == 0) return Decision::undecided;
  }
  return Decision::refuted;
}

/// Processes the next entry of the cheapest non-empty queue. Returns false on a conflict, and
/// `std::nullopt` if all queues are empty.
std::optional<bool> ModelRepairer::run_step() {
  const auto is_conflict = [&](ClauseId id) { return !repair_clause(id, false); };
  const std::span<const LiteralCode> trail = assignment_.get_trail();
  if (heads_.trail < trail.size()) {
    const LiteralCode literal = negate_literal(trail[heads_.trail++]);
    if (!assignment_.is_flipped(literal)) return true;
    work_count_ += 1 + clauses_.get_watcher_count(literal) +
                   (clauses_.get_binary_count(literal) / kBinariesPerClauseVisit);
    if (clauses_.visit_violated_binaries(literal, is_conflict)) return false;
    if (clauses_.get_watcher_count(literal) <= kMaxEagerWatcherCount)
      return !clauses_.visit_violated_watchers(literal, is_conflict);
    deferred_literals_.push_back(literal);
    return true;
  }
  if (heads_.deferred < deferred_literals_.size()) {
    return !clauses_.visit_violated_watchers(deferred_literals_[heads_.deferred++], is_conflict);
  }
  while (heads_.violated < violated_clauses_.size() &&
         clauses_.is_satisfied(violated_clauses_[heads_.violated]))
    ++heads_.violated;
  if (heads_.violated == violated_clauses_.size()) return std::nullopt;
  return repair_clause(violated_clauses_[heads_.violated], true);
}

/// Satisfies the violated clause `id` by flipping a variable. If there are several candidates and
/// `can_branch` is false, queues the clause instead. Returns false on a conflict.
bool ModelRepairer::repair_clause(ClauseId id, bool can_branch) {
  std::optional<LiteralCode> candidate;
  LevelMask levels = 0;
  ++work_count_;
  for (const LiteralCode literal : clauses_.get_literals(id)) {
    if (!assignment_.is_unassigned(literal)) {
      levels |= antecedents_[get_variable(literal)].levels;
    } else if (!candidate || *candidate == literal) {
      candidate = literal;
    } else if (can_branch) {
      choices_.push_back({*candidate, assignment_.get_trail().size(), deferred_literals_.size(),
                          violated_clauses_.size(), heads_});
      assign_literal(*candidate, {get_level_bit(choices_.size() - 1)});
      return true;
    } else {
      violated_clauses_.push_back(id);
      return true;
    }
  }
  if (candidate) {
    assign_literal(*candidate, {levels, id});
    return true;
  }
  conflict_levels_ = levels;
  trace_conflict(id);
  return false;
}

/// Backjumps to the latest decision in `conflict_levels_` and assigns its negation. Returns false
/// if the conflict depends on no decision.
bool ModelRepairer::backtrack() {
  while (!choices_.empty() && (conflict_levels_ & get_level_bit(choices_.size() - 1)) == 0) {
    choices_.pop_back();
  }
  if (choices_.empty()) return false;
  const ChoicePoint choice = choices_.back();
  choices_.pop_back();
  assignment_.truncate_trail(choice.trail_size);
  deferred_literals_.resize(choice.deferred_size);
  violated_clauses_.resize(choice.violated_size);
  heads_ = choice.heads;
  if (choices_.size() <= kMaxLevelBit) conflict_levels_ &= ~get_level_bit(choices_.size());
  assign_literal(negate_literal(choice.literal), {conflict_levels_});
  return true;
}

/// Adds the statements of clause `id` and of its transitive antecedents to `core_`. Each antecedent
/// is visited once.
void ModelRepairer::trace_conflict(ClauseId id) {
  for (trace_stack_ = {id}; !trace_stack_.empty();) {
    const ClauseId clause = trace_stack_.back();
    trace_stack_.pop_back();
    if (!clauses_.is_goal(clause)) core_.push_back(clauses_.get_statement_id(clause));
    for (const LiteralCode literal : clauses_.get_literals(clause)) {
      std::optional<ClauseId>& antecedent = antecedents_[get_variable(literal)].clause;
      if (antecedent) trace_stack_.push_back(*std::exchange(antecedent, std::nullopt));
    }
  }
}

void ModelRepairer::assign_literal(LiteralCode literal, Antecedent antecedent) {
  assignment_.assign_literal(literal);
  antecedents_[get_variable(literal)] = antecedent;
}

}  // namespace entail
