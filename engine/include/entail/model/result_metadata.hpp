#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace [[gnu::visibility("default")]] entail {

/// The inputs and options on which a result depends. It is saved with the result.
struct ResultMetadata {
  std::vector<std::string> background_files = {};  ///< The files of the background knowledge.
  std::size_t min_support = 0;
  bool is_constrained = false;  ///< Computed with `BaseOptions::constrained`.
  bool complete = true;         ///< False if the computation was cancelled.
  /// The scaling that converted a table to the context, in the syntax of a scale file.
  std::string serialized_scales = {};
  /// Some object has all attributes. An update needs this, and the rules do not always determine
  /// it.
  bool has_full_row = false;
  /// The rules also hold for objects that their supports do not count.
  bool has_partial_support = false;
  /// The rules are those of the common models of several inputs, so objects may violate them.
  bool is_supremum = false;
  /// Checksums of `background_files`, by which an update or an infimum detects a modified file.
  std::vector<std::string> background_checksums = {};
  /// The rules have exceptions, so they can be checked against data but not used for reasoning.
  bool is_approximate = false;
  /// The result was saved without a version mark, by entail 0.3.0. All its names are opaque.
  bool is_unversioned = false;

  bool operator==(const ResultMetadata&) const = default;
};

}  // namespace entail
