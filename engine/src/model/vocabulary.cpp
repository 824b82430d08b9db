#include "entail/model/vocabulary.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"

namespace entail {
namespace {

/// Bounds the cost of a suggestion for long names.
constexpr std::size_t kMaxComparedLength = 100;

std::uint32_t hash_name(std::string_view name) {
  if (name.size() > sizeof(std::uint64_t)) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  }
  // Most cells are short, and Fibonacci hashing of one word is faster than the library call.
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  std::uint64_t word = 0;
  for (const char byte : name) word = (word << 8U) | static_cast<unsigned char>(byte);
  word *= kMultiplier;
  return static_cast<std::uint32_t>(((word ^ (word >> 32U)) * kMultiplier) >> 32U);
}

/// Returns the Levenshtein distance, with cost 1 for a change of case and 2 for other edits.
std::size_t compute_edit_distance(std::string_view from, std::string_view to) {
  const auto get_substitution_cost = [](unsigned char left, unsigned char right) -> std::size_t {
    if (left == right) return 0;
    return std::tolower(left) == std::tolower(right) ? 1 : 2;
  };
  std::vector<std::size_t> row(to.size() + 1);
  for (std::size_t column = 0; column < row.size(); ++column) row[column] = 2 * column;
  for (const char letter : from) {
    std::size_t diagonal = std::exchange(row[0], row[0] + 2);
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t substitution_cost =
          diagonal + get_substitution_cost(static_cast<unsigned char>(letter),
                                           static_cast<unsigned char>(to[column - 1]));
      diagonal = std::exchange(row[column],
                               std::min({substitution_cost, row[column] + 2, row[column - 1] + 2}));
    }
  }
  return row.back();
}

/// Returns the first of the non-empty `names` that has the smallest edit distance to `name`.
const std::string& find_nearest_name(const std::vector<std::string>& names, std::string_view name) {
  return *std::ranges::min_element(names, {}, [&](std::string_view candidate) {
    return compute_edit_distance(name.substr(0, kMaxComparedLength),
                                 candidate.substr(0, kMaxComparedLength));
  });
}

}  // namespace

Vocabulary::Vocabulary(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) add_name(name);
}

Attribute Vocabulary::add_name(std::string_view name) {
  if (2 * names_.size() >= slots_.size()) grow_table();
  const std::uint32_t hash = hash_name(name);
  Slot& slot = slots_[find_slot(name, hash)];
  if (slot.attribute == kEmptySlot) {
    names_.emplace_back(name);
    slot = {hash, static_cast<Attribute>(names_.size() - 1)};
  }
  return slot.attribute;
}

void Vocabulary::add_names(std::span<const std::string> names) {
  for (const std::string& name : names) add_name(name);
}

std::optional<Attribute> Vocabulary::find_attribute(std::string_view name) const {
  if (slots_.empty()) return std::nullopt;
  const Attribute found = slots_[find_slot(name, hash_name(name))].attribute;
  return found == kEmptySlot ? std::nullopt : std::optional(found);
}

Attribute Vocabulary::get_attribute(std::string_view name, std::string_view file) const {
  if (const std::optional<Attribute> found = find_attribute(name)) return *found;
  throw FileError(DiagnosticCode::unknown_name, {std::string(file)}, format_unknown_name(name));
}

std::size_t Vocabulary::find_slot(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
    const Slot& slot = slots_[index];
    if (slot.attribute == kEmptySlot || (slot.hash == hash && names_[slot.attribute] == name))
      return index;
  }
}

void Vocabulary::grow_table() {
  constexpr std::size_t kMinSlotCount = 8;
  std::vector<Slot> slots(std::max(kMinSlotCount, 2 * slots_.size()));
  const std::size_t mask = slots.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.attribute == kEmptySlot) continue;
    std::size_t index = slot.hash & mask;
    while (slots[index].attribute != kEmptySlot) index = (index + 1) & mask;
    slots[index] = slot;
  }
  slots_ = std::move(slots);
}

std::optional<std::string> Vocabulary::find_similar_name(std::string_view name) const {
  if (names_.empty()) return std::nullopt;
  const std::string& nearest = find_nearest_name(names_, name);
  // Allows one edit per three characters, or any reordering, which covers a transposition.
  const std::size_t max_distance = 2 * std::max<std::size_t>(1, name.size() / 3);
  const bool is_close = compute_edit_distance(name, nearest) <= max_distance ||
                        std::ranges::is_permutation(name, nearest);
  return is_close ? std::optional(nearest) : std::nullopt;
}

std::string Vocabulary::format_unknown_name(std::string_view name, std::string_view noun) const {
  std::string message = fmt::format("unknown {} \"{}\"", noun, name);
  if (names_.empty()) return message;
  return fmt::format("{}; the most similar name is \"{}\"", message,
                     find_nearest_name(names_, name));
}

}  // namespace entail
