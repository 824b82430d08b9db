#include "reasoning/row_completer.hpp"

#include <algorithm>

namespace entail {
namespace {

/// Above this limit, the SAT solver is faster.
constexpr std::size_t kMaxCompletionRounds = 512;

RowBits to_row_bits(const Attributes& attributes) {
  RowBits set;
  for (const Attribute attribute : attributes) set.insert(attribute);
  return set;
}

}  // namespace

bool RowCompleter::Column::propagate_bounds(PartialRow& row) const {
  if (!is_active) return true;
  const RowBits candidates = values - row.lacks;
  if (const std::size_t true_count = candidates.count_common(row.has); true_count > 0) {
    if (has_upper_bound) row.lacks |= candidates - row.has;
    return true_count == 1 || !has_upper_bound;
  }
  if (!has_lower_bound) return true;
  const std::size_t count = candidates.count();
  if (count == 1) row.has |= candidates;
  return count > 0;
}

RowCompleter::RowCompleter(const Theory& theory)
    : theory_(&theory),
      rules_(theory.attribute_count),
      column_indices_(theory.attribute_count),
      model_(theory.attribute_count) {}

void RowCompleter::load_new_statements() {
  while (loaded_count_ < theory_->statements.size()) {
    const StatementId id = loaded_count_++;
    const Statement& statement = theory_->statements[id];
    const auto* scale = std::get_if<Cardinality>(&statement);
    if (const auto* rule = std::get_if<Implication>(&statement)) {
      rules_.add_rule(*rule);
      rule_ids_.push_back(id);
      to_row_bits(rule->premise).for_each_common(column_attributes_, [&](Attribute value) {
        ++columns_[column_indices_[value]].premise_count;
      });
    } else if (scale == nullptr || !try_add_column(*scale, id)) {
      other_statements_.push_back(id);
    }
    if (!theory_->active[id]) notify_toggled(id);
  }
}

bool RowCompleter::try_add_column(const Cardinality& scale, StatementId id) {
  const RowBits values = to_row_bits(scale.attributes);
  if (!scale.is_simple() || values.has_intersection(column_attributes_)) return false;
  column_attributes_ |= values;
  for (const Attribute value : scale.attributes) column_indices_[value] = columns_.size();
  columns_.push_back({values, id, scale.has_lower_bound(), scale.has_upper_bound()});
  return true;
}

void RowCompleter::notify_toggled(StatementId id) {
  const auto rule = std::ranges::lower_bound(rule_ids_, id);
  if (rule != rule_ids_.end() && *rule == id) {
    rules_.set_active(static_cast<std::size_t>(rule - rule_ids_.begin()), theory_->active[id]);
  } else if (const auto column = std::ranges::find(columns_, id, &Column::id);
             column != columns_.end()) {
    column->is_active = theory_->active[id];
  }
}

Decision RowCompleter::decide_goal(const Statement& goal) {
  const std::optional<ClauseView> clause = to_clause_view(goal);
  if (!clause) return Decision::undecided;
  load_new_statements();
  alternatives_.clear();
  for (const Attributes& alternative : clause->alternatives)
    alternatives_.push_back(to_row_bits(alternative));
  rules_.start_search();
  remaining_rounds_ = kMaxCompletionRounds;
  return search_model({to_row_bits(*clause->premise), {}}, {}, 0);
}

/// `propagated` is the part of `row` that has already been propagated through the columns.
Decision RowCompleter::search_model(PartialRow row, const PartialRow& propagated,
                                    std::size_t depth) {
  if (!propagate_columns(row, propagated)) return Decision::entailed;
  PartialRow previous;
  do {
    if (remaining_rounds_ == 0) return Decision::undecided;
    --remaining_rounds_;
    previous = row;
    if (!rules_.propagate_rules(row, depth) || !propagate_columns(row, previous))
      return Decision::entailed;
  } while (row.has != previous.has);

  const Column* const column = select_column(row);
  if (column == nullptr) return check_other_statements(row);
  Decision decision = Decision::entailed;
  const PartialRow& parent = row;
  PartialRow remaining = parent;
  (column->values - row.lacks).for_each([&](Attribute value) {
    if (decision != Decision::entailed) return;
    PartialRow child = remaining;
    child.has.insert(value);
    rules_.push_level(depth);
    decision = search_model(child, parent, depth + 1);
    remaining.lacks.insert(value);
  });
  return decision;
}

/// Propagates the columns and the negated goal to a fixed point. Returns false on a conflict.
bool RowCompleter::propagate_columns(PartialRow& row, PartialRow propagated) const {
  while (true) {
    for (const RowBits& alternative : alternatives_) {
      const RowBits missing = alternative - row.has;
      if (missing.empty()) return false;
      if (missing.count() == 1) row.lacks |= missing;
    }
    RowBits changed = row.has - propagated.has;
    changed |= row.lacks - propagated.lacks;
    changed &= column_attributes_;
    if (changed.empty()) return true;
    while (!changed.empty()) {
      const Column& column = columns_[column_indices_[changed.find_first()]];
      if (!column.propagate_bounds(row)) return false;
      changed -= column.values;
    }
    propagated = row;
  }
}

/// Returns the column that requires a value and has the lowest ratio of remaining values to
/// `premise_count`, or null if no column requires a value.
const RowCompleter::Column* RowCompleter::select_column(const PartialRow& row) const {
  const Column* best = nullptr;
  std::size_t best_width = 0;
  for (const Column& column : columns_) {
    if (!column.is_active || !column.has_lower_bound || column.values.has_intersection(row.has))
      continue;
    const std::size_t width = (column.values - row.lacks).count();
    if (best != nullptr && width * best->premise_count >= best_width * column.premise_count)
      continue;
    best = &column;
    best_width = width;
  }
  return best;
}

Decision RowCompleter::check_other_statements(const PartialRow& row) {
  model_.reset();
  row.has.for_each([&](Attribute attribute) { model_.set(attribute); });
  const bool is_model = std::ranges::all_of(other_statements_, [&](StatementId id) {
    return !theory_->active[id] || is_satisfied_by(theory_->statements[id], model_);
  });
  return is_model ? Decision::refuted : Decision::undecided;
}

}  // namespace entail
