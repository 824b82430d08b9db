// Encodings of bounds on the number of true literals. An upper bound is a lower bound on the
// negated literals. Unit propagation detects every violated bound.

#include <algorithm>
#include <bit>
#include <utility>

#include "clause_writer.hpp"

namespace entail {
namespace {

/// Up to this size, the pairwise at-most-one encoding solves faster than a sequential counter.
constexpr std::size_t kMaxPairwiseLiterals = 24;

void add_at_most_one(ClauseWriter& writer, const Clause& literals, const Clause& exemptions) {
  const auto exclude_pair = [&](sat::Literal first, sat::Literal second) {
    Clause clause = {~first, ~second};
    clause.append_range(exemptions);
    writer.add_clause(std::move(clause));
  };
  if (literals.size() <= kMaxPairwiseLiterals) {
    for (std::size_t second = 1; second < literals.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        exclude_pair(literals[first], literals[second]);
      }
    }
    return;
  }
  // Sequential counter: `prefix_literal` is true if an earlier literal is true.
  sat::Literal prefix_literal = literals.front();
  for (const sat::Literal literal : sat::Literals(literals).subspan(1)) {
    exclude_pair(prefix_literal, literal);
    prefix_literal = ~writer.encode_conjunction({~prefix_literal, ~literal});
  }
}

/// Sinz's sequential counter. `counters[index]` implies that more than `index` of the literals so
/// far are true. Only the counters from which `min_count` is still reachable are encoded.
sat::Literal encode_sequential_counter(ClauseWriter& writer, const Clause& literals,
                                       std::size_t min_count) {
  const std::size_t slack = literals.size() - min_count;
  Clause counters;
  for (std::size_t position = 0; position < literals.size(); ++position) {
    const std::size_t first_index = position - std::min(position, slack);
    for (std::size_t index = std::min(position + 1, min_count); index-- > first_index;) {
      const sat::Literal counter = writer.create_variable();
      if (index > 0) writer.add_clause({~counter, counters[index - 1]});
      if (index == counters.size()) {
        writer.add_clause({~counter, literals[position]});
        counters.push_back(counter);
      } else {
        writer.add_clause({~counter, literals[position], std::exchange(counters[index], counter)});
      }
    }
  }
  return counters.back();
}

/// Batcher's merge exchange network. Output `index` implies that more than `index` inputs are true.
Clause encode_sorting_network(ClauseWriter& writer, Clause wires) {
  for (std::size_t block = 1; block < wires.size(); block *= 2) {
    for (std::size_t distance = block; distance > 0; distance /= 2) {
      for (std::size_t upper = 0; upper + distance < wires.size(); ++upper) {
        const std::size_t lower = upper + distance;
        const bool is_in_odd_run = (upper & distance) != 0;
        if (upper / (2 * block) != lower / (2 * block) || is_in_odd_run == (distance == block)) {
          continue;
        }
        const Clause inputs = {wires[upper], wires[lower]};
        wires[upper] = writer.encode_disjunction(inputs);
        wires[lower] = writer.encode_conjunction(inputs);
      }
    }
  }
  return wires;
}

}  // namespace

sat::Literal ClauseWriter::encode_at_least(const Clause& literals, std::size_t min_count) {
  const std::size_t size = literals.size();
  if (min_count == 0) return encode_conjunction({});
  if (min_count > size) return encode_disjunction({});
  if (min_count == 1) return encode_disjunction(literals);
  if (min_count == size) return encode_conjunction(literals);
  // The counter is quadratic for a bound near `size / 2`, so select by the variable count.
  const auto depth = static_cast<std::size_t>(std::bit_width(size));
  if (min_count * (size - min_count + 1) > size * depth * depth / 2) {
    return encode_sorting_network(*this, literals)[min_count - 1];
  }
  return encode_sequential_counter(*this, literals, min_count);
}

void ClauseWriter::add_at_least(const Clause& literals, std::size_t min_count, Clause exemptions) {
  if (min_count == 0) return;
  exemptions.append_range(min_count == 1 ? literals : Clause{encode_at_least(literals, min_count)});
  add_clause(std::move(exemptions));
}

void ClauseWriter::add_at_most(const Clause& literals, std::size_t max_count, Clause exemptions) {
  if (max_count >= literals.size()) return;
  // A single literal stands for a long list, which the pairwise clauses would repeat.
  if (exemptions.size() > 1) exemptions = {encode_disjunction(std::move(exemptions))};
  if (max_count == 1) {
    add_at_most_one(*this, literals, exemptions);
  } else {
    add_at_least(negate_literals(literals), literals.size() - max_count, std::move(exemptions));
  }
}

}  // namespace entail
