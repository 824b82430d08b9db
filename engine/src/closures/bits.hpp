// The bit set of the search kernels. Its word count is a template parameter, so that loops over the
// words are unrolled.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "entail/encoders/attributes.hpp"

namespace entail {

using Word = AttributeSet::block_type;
inline constexpr unsigned kWordBits = AttributeSet::bits_per_block;

/// The `Width` of a heap-allocated set, whose word count is known only at run time.
inline constexpr std::size_t kDynamicWidth = 0;

constexpr std::size_t count_words(std::size_t attribute_count) {
  return (attribute_count + kWordBits - 1) / kWordBits;
}

constexpr Word get_bit_mask(Attribute attribute) {
  return Word{1} << (attribute % kWordBits);
}

/// Returns the index of the most significant set bit of `word`, which must not be zero.
constexpr std::size_t find_highest_bit(Word word) {
  return static_cast<std::size_t>(std::bit_width(word)) - 1;
}

/// A set of attributes in `Width` words. The operands of a binary operation must have been
/// constructed with the same `attribute_count`.
template <std::size_t Width>
class Bits {
 public:
  Bits() = default;

  /// Constructs an empty set with capacity for `attribute_count` attributes.
  explicit Bits([[maybe_unused]] std::size_t attribute_count) {
    if constexpr (Width == kDynamicWidth) words_.resize(count_words(attribute_count) + 1);
  }

  static Bits make_full(std::size_t attribute_count) {
    Bits all(attribute_count);
    for (Attribute attribute = 0; attribute < attribute_count; ++attribute) all.insert(attribute);
    return all;
  }

  [[nodiscard]] const Word* get_words() const { return words_.data(); }
  Word* get_words() { return words_.data(); }
  [[nodiscard]] std::size_t capacity() const { return size() * kWordBits; }

  [[nodiscard]] bool contains(Attribute attribute) const {
    return (words_[get_word_index(attribute)] & get_bit_mask(attribute)) != 0;
  }
  void insert(Attribute attribute) { words_[get_word_index(attribute)] |= get_bit_mask(attribute); }
  void erase(Attribute attribute) { words_[get_word_index(attribute)] &= ~get_bit_mask(attribute); }
  void flip_bit(Attribute attribute) {
    words_[get_word_index(attribute)] ^= get_bit_mask(attribute);
  }

  Bits& operator|=(const Bits& other) {
    for (std::size_t word = 0; word < size(); ++word) words_[word] |= other.words_[word];
    return *this;
  }
  /// Inserts the elements of `other` if `condition` is true. Branch-free, for unpredictable
  /// conditions.
  void merge_bits_if(bool condition, const Bits& other) {
    const Word mask = -static_cast<Word>(condition);
    for (std::size_t word = 0; word < size(); ++word) words_[word] |= other.words_[word] & mask;
  }
  Bits& operator&=(const Bits& other) {
    for (std::size_t word = 0; word < size(); ++word) words_[word] &= other.words_[word];
    return *this;
  }
  Bits& operator-=(const Bits& other) {
    for (std::size_t word = 0; word < size(); ++word) words_[word] &= ~other.words_[word];
    return *this;
  }
  /// Adds `offset`, which must be less than `kWordBits`, to each element. The results must be less
  /// than `capacity()`.
  void shift_bits(unsigned offset) {
    for (std::size_t word = size() - 1; word > 0; --word) {
      words_[word] =
          (words_[word] << offset) | (words_[word - 1] >> 1U >> (kWordBits - 1 - offset));
    }
    words_[0] <<= offset;
  }
  friend Bits operator-(Bits left, const Bits& right) { return left -= right; }

  [[nodiscard]] bool empty() const {
    return are_words_zero([&](std::size_t word) { return words_[word]; });
  }
  [[nodiscard]] bool is_subset_of(const Bits& other) const {
    return are_words_zero([&](std::size_t word) { return words_[word] & ~other.words_[word]; });
  }
  [[nodiscard]] bool has_intersection(const Bits& other) const {
    return !are_words_zero([&](std::size_t word) { return words_[word] & other.words_[word]; });
  }
  [[nodiscard]] bool is_equal_on(const Bits& other, const Bits& mask) const {
    return are_words_zero(
        [&](std::size_t word) { return (words_[word] ^ other.words_[word]) & mask.words_[word]; });
  }
  bool operator==(const Bits& other) const {
    return are_words_zero([&](std::size_t word) { return words_[word] ^ other.words_[word]; });
  }

  /// Compares the sets as integers whose most significant bit is the last attribute.
  bool operator<(const Bits& other) const {
    std::size_t word = size() - 1;
    while (word > 0 && words_[word] == other.words_[word]) --word;
    return words_[word] < other.words_[word];
  }

  /// Returns true if the first attribute in which the sets differ belongs to `right`.
  friend bool is_lectically_less(const Bits& left, const Bits& right) {
    std::size_t word = 0;
    while (word + 1 < left.size() && left.words_[word] == right.words_[word]) ++word;
    const Word differing = left.words_[word] ^ right.words_[word];
    return (differing & -differing & right.words_[word]) != 0;
  }

  /// Returns the smallest element. The set must not be empty.
  [[nodiscard]] Attribute find_first() const {
    unsigned word = 0;
    while (words_[word] == 0) ++word;
    return (word * kWordBits) + static_cast<unsigned>(std::countr_zero(words_[word]));
  }

  /// Calls `visit` for each element of the intersection with `other`, in ascending order.
  template <class Visit>
  void for_each_common(const Bits& other, const Visit& visit) const {
    for (std::size_t word = 0; word < size(); ++word) {
      for (Word remaining = words_[word] & other.words_[word]; remaining != 0;
           remaining &= remaining - 1) {
        visit(static_cast<Attribute>((word * kWordBits) +
                                     static_cast<unsigned>(std::countr_zero(remaining))));
      }
    }
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_common(*this, visit);
  }

  [[nodiscard]] std::size_t count_common(const Bits& other) const {
    int count = 0;
    for (std::size_t word = 0; word < size(); ++word) {
      count += std::popcount(words_[word] & other.words_[word]);
    }
    return static_cast<std::size_t>(count);
  }
  [[nodiscard]] std::size_t count() const { return count_common(*this); }

 private:
  [[nodiscard]] std::size_t size() const { return words_.size(); }
  static std::size_t get_word_index(Attribute attribute) {
    return Width == 1 ? 0 : attribute / kWordBits;
  }

  /// Returns true if `get_word` is zero for every word index. One final test is faster than a
  /// branch per word.
  template <class WordAt>
  [[nodiscard]] bool are_words_zero(const WordAt& get_word) const {
    Word combined = 0;
    for (std::size_t word = 0; word < size(); ++word) combined |= get_word(word);
    return combined == 0;
  }

  std::conditional_t<Width == kDynamicWidth, std::vector<Word>, std::array<Word, Width>> words_ =
      {};
};

using WideBits = Bits<kDynamicWidth>;

template <class Set>
Attributes to_attributes(const Set& set) {
  Attributes::sequence_type list(set.count());
  auto next = list.begin();
  set.for_each([&](Attribute attribute) { *next++ = attribute; });
  Attributes result;
  result.adopt_sequence(boost::container::ordered_unique_range, std::move(list));
  return result;
}

/// Calls `function` with the `std::type_identity` of the narrowest `Bits` type that has capacity
/// for `attribute_count` attributes.
template <class Function>
auto dispatch_bit_width(std::size_t attribute_count, const Function& function) {
  const std::size_t word_count = count_words(attribute_count);
  if (word_count <= 1) return function(std::type_identity<Bits<1>>{});
// Each width is an instance of every search. Builds that only check the code need few of them.
#ifndef ENTAIL_FEW_BIT_WIDTHS
  if (word_count <= 2) return function(std::type_identity<Bits<2>>{});
  if (word_count <= 3) return function(std::type_identity<Bits<3>>{});
  if (word_count <= 4) return function(std::type_identity<Bits<4>>{});
  if (word_count <= 8) return function(std::type_identity<Bits<8>>{});
  if (word_count <= 16) return function(std::type_identity<Bits<16>>{});
#endif
  return function(std::type_identity<WideBits>{});
}

}  // namespace entail
