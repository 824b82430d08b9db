#include "pruning/pruning_state.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace entail {
namespace {

void serialize_uint32(std::string& bytes, auto value) {
  serialize_integer(bytes, static_cast<std::uint32_t>(value));
}

void serialize_attributes(std::string& bytes, const Attributes& set) {
  serialize_uint32(bytes, set.size());
  for (const Attribute attribute : set) serialize_integer(bytes, attribute);
}

void serialize_attribute_sets(std::string& bytes, const Attributes& first,
                              std::span<const Attributes> others) {
  serialize_attributes(bytes, first);
  serialize_uint32(bytes, others.size());
  for (const Attributes& set : others) serialize_attributes(bytes, set);
}

void serialize_cardinality(std::string& bytes, const Cardinality& cardinality) {
  if (cardinality.is_simple()) {
    // Saved checkpoints have checksums of this short form.
    using Bound = Cardinality::Bound;
    constexpr std::array kBounds = {Bound::exactly_one, Bound::at_most_one, Bound::at_least_one};
    bytes += 'n';
    serialize_uint32(bytes, std::ranges::find(kBounds, cardinality.bound) - kBounds.begin());
  } else {
    bytes += 'b';
    serialize_uint32(bytes, cardinality.bound.min_count);
    serialize_uint32(bytes, cardinality.bound.max_count);
    serialize_attributes(bytes, cardinality.premise);
  }
  serialize_attributes(bytes, cardinality.attributes);
}

void serialize_formula(std::string& bytes, const Formula& formula) {
  serialize_uint32(bytes, formula.kind);
  serialize_integer(bytes, formula.attribute);
  serialize_uint32(bytes, formula.operands.size());
  for (const Formula& operand : formula.operands) serialize_formula(bytes, operand);
}

}  // namespace

void serialize_statement(std::string& bytes, const Statement& statement) {
  if (const std::optional<ClauseView> clause = to_clause_view(statement)) {
    bytes += 'c';
    serialize_attribute_sets(bytes, *clause->premise, clause->alternatives);
  } else if (const auto* cardinality = std::get_if<Cardinality>(&statement)) {
    serialize_cardinality(bytes, *cardinality);
  } else if (const auto* constraint = std::get_if<ConstraintContext>(&statement)) {
    bytes += 'a';
    serialize_attribute_sets(bytes, constraint->scope, constraint->rows);
  } else {
    bytes += 'f';
    serialize_formula(bytes, std::get<Formula>(statement));
  }
}

void serialize_pruning_state(std::string& bytes, const PruningState& state) {
  std::string section;
  serialize_integer(section, state.statement_checksum);
  for (const PassVerdict verdict : state.verdicts) section += static_cast<char>(verdict);
  serialize_string(bytes, section);
}

PruningState deserialize_pruning_state(ByteReader& reader) {
  ByteReader section(reader.read_string());
  PruningState state{section.read_integer<std::uint64_t>()};
  for (const char byte : section.get_remaining()) {
    const auto verdict = static_cast<PassVerdict>(byte);
    if (verdict > PassVerdict::candidate) throw DeserializationError();
    state.verdicts.push_back(verdict);
  }
  return state;
}

}  // namespace entail
