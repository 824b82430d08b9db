#include "reasoning/watched_clauses.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace entail {

WatchedClauses::WatchedClauses(const Theory& theory, Assignment& assignment)
    : theory_(&theory),
      assignment_(&assignment),
      theory_variable_count_(theory.attribute_count),
      binaries_(2 * theory.attribute_count),
      watchers_(2 * theory.attribute_count),
      encoder_(*this, theory.attribute_count) {}

void WatchedClauses::add_statement() {
  encoder_.encode_statement(theory_->statements[get_statement_count()]);
  for (Id id = statement_offsets_.back(); id < clauses_.size(); ++id) {
    const std::span<const LiteralCode> binary = get_literals(id);
    if (binary.size() != 2) continue;
    binaries_[binary[0]].push_back({binary[1], id});
    binaries_[binary[1]].push_back({binary[0], id});
  }
  statement_offsets_.push_back(static_cast<Id>(clauses_.size()));
  theory_variable_count_ = assignment_->get_variable_count();
}

void WatchedClauses::add_goal(const Statement& goal) {
  encoder_.encode_negation(goal);
}

void WatchedClauses::remove_goal() {
  for (; clauses_.size() > statement_offsets_.back(); clauses_.pop_back()) {
    const Clause& clause = clauses_.back();
    literals_.resize(clause.begin);
    if (clause.watch == kNoLiteral) continue;
    std::vector<Id>& watchers = watchers_[clause.watch];
    *std::ranges::find(watchers.rbegin(), watchers.rend(), clauses_.size() - 1) = watchers.back();
    watchers.pop_back();
  }
  assignment_->resize(theory_variable_count_);
}

bool WatchedClauses::attach_watch(Id id) {
  const LiteralCode true_literal = find_true_literal(id);
  const bool is_watched =
      clauses_[id].watch != kNoLiteral || (clauses_[id].size == 2 && !is_goal(id));
  if (true_literal != kNoLiteral && !is_watched) set_watch(id, true_literal);
  return true_literal != kNoLiteral;
}

void WatchedClauses::move_watches(LiteralCode literal) {
  for (const Id id : std::exchange(watchers_[literal], {})) {
    clauses_[id].watch = kNoLiteral;
    attach_watch(id);
  }
}

sat::Literal WatchedClauses::create_variable() {
  const std::size_t variable = assignment_->get_variable_count();
  assignment_->resize(variable + 1);
  binaries_.resize(std::max(binaries_.size(), 2 * (variable + 1)));
  watchers_.resize(binaries_.size());
  return sat::Literal(static_cast<sat::Variable>(variable));
}

void WatchedClauses::add_clause(sat::Literals clause) {
  if (literals_.size() + clause.size() >= kNoLiteral)
    throw std::length_error("WatchedClauses::add_clause: the literal count reaches 2^32 - 1");
  clauses_.push_back({static_cast<std::uint32_t>(literals_.size()),
                      static_cast<std::uint32_t>(clause.size()),
                      static_cast<std::uint32_t>(get_statement_count())});
  for (const sat::Literal literal : clause) literals_.push_back(encode_literal(literal));
}

}  // namespace entail
