#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "entail/model/vocabulary.hpp"

namespace [[gnu::visibility("default")]] entail {

/// A formal context as a list of incidences, whose memory is linear in their number.
struct SparseContext {
  Vocabulary attributes = {};
  std::vector<std::string> objects = {};
  /// An object index and an attribute. The order is arbitrary, and duplicates are allowed.
  std::vector<std::pair<std::uint32_t, Attribute>> incidences = {};
  std::vector<std::size_t> line_numbers = {};  ///< The first line of each object; may be empty.
};

}  // namespace entail
