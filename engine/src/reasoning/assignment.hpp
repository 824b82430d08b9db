#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "entail/solvers/literal.hpp"

namespace entail {

/// A literal as an array index: `2 * variable`, plus 1 if the literal is negative.
using LiteralCode = std::uint32_t;

inline LiteralCode encode_literal(sat::Literal literal) {
  return (2 * literal.get_variable()) + (literal.is_positive() ? 0U : 1U);
}
inline LiteralCode negate_literal(LiteralCode literal) {
  return literal ^ 1U;
}
inline sat::Variable get_variable(LiteralCode literal) {
  return literal / 2;
}

/// A total assignment, stored as a reference assignment and a trail of reversible changes.
///
/// An unassigned variable has its reference value. A variable that is assigned the opposite of its
/// reference value is flipped.
class Assignment {
 public:
  /// New variables are false in the reference. The trail must be empty.
  void resize(std::size_t variable_count) {
    const std::size_t old_size = states_.size();
    states_.resize(2 * variable_count);
    for (std::size_t literal = old_size + 1; literal < states_.size(); literal += 2) {
      states_[literal] = kTrue;
    }
  }

  [[nodiscard]] std::size_t get_variable_count() const { return states_.size() / 2; }
  [[nodiscard]] bool is_true(LiteralCode literal) const { return (states_[literal] & kTrue) != 0; }
  [[nodiscard]] bool is_unassigned(LiteralCode literal) const {
    return (states_[literal] & kAssigned) == 0;
  }
  [[nodiscard]] bool is_flipped(LiteralCode literal) const {
    return (states_[literal] & kFlipped) != 0;
  }

  /// Returns the assigned literals in assignment order.
  [[nodiscard]] std::span<const LiteralCode> get_trail() const { return trail_; }

  void assign_literal(LiteralCode literal) {
    write_state(literal, is_true(literal) ? kAssigned : kAssigned | kFlipped);
    trail_.push_back(literal);
  }

  void truncate_trail(std::size_t size) {
    for (; trail_.size() > size; trail_.pop_back()) {
      const LiteralCode literal = trail_.back();
      write_state(is_flipped(literal) ? negate_literal(literal) : literal, 0);
    }
  }

  /// Makes the current values the reference, and truncates the trail to its first `size` literals,
  /// which must not be flipped.
  void commit_trail(std::size_t size) {
    for (; trail_.size() > size; trail_.pop_back()) write_state(trail_.back(), 0);
  }

 private:
  /// Not a character type: its stores may alias any object, which slows the enclosing loops.
  using State = std::uint16_t;
  static constexpr State kTrue = 1;
  static constexpr State kAssigned = 2;
  static constexpr State kFlipped = 4;

  void write_state(LiteralCode true_literal, State flags) {
    states_[true_literal] = flags | kTrue;
    states_[negate_literal(true_literal)] = flags;
  }

  std::vector<State> states_;
  std::vector<LiteralCode> trail_;
};

}  // namespace entail
