#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "entail/model/knowledge_base.hpp"
#include "entail/model/partial_context.hpp"
#include "entail/tables/data.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The initial examples of an exploration.
struct Sample {
  std::string file = {};
  PartialContext context = {};  ///< Schema attributes that it omits are unknown.
  KnowledgeBase scales = {};    ///< The statements implied by a table's scales.
};

/// Converts the objects of `data`, read from `file`, to examples. Missing values become unknown.
Sample to_sample(const Data& data, std::string file);

/// The immutable inputs of an exploration.
struct Schema {
  Vocabulary attributes = {};
  KnowledgeBase knowledge = {};
  Sample sample = {};

  /// Returns `knowledge` followed by `sample.scales`. Throws `FileError` if the sample uses a name
  /// outside `attributes`.
  [[nodiscard]] KnowledgeBase build_background() const;
  /// Returns the sample's examples reindexed to `attributes`. Throws like `build_background`.
  [[nodiscard]] std::vector<Example> build_sample_examples() const;
};

/// Parses `text` as a name list of the rule language, such as `a, b, "c, d"`. Throws `FileError`
/// with an empty file name on a syntax error.
Vocabulary parse_attribute_list(std::string_view text);

/// The inputs that create a journal, or that must match the journal being resumed.
struct ExplorationInputs {
  std::optional<Vocabulary> attributes = {};
  std::optional<Sample> sample = {};
  /// Its conditions relate the attributes that are conditions on the same variables.
  std::optional<KnowledgeBase> knowledge = {};
  /// Used only if `attributes` and `sample` are unset.
  std::optional<Vocabulary> fallback_attributes = {};

  /// Returns the schema of these inputs, or `std::nullopt` if no input names the attributes.
  [[nodiscard]] std::optional<Schema> build_schema() const;

  /// Describes the first input that is set and differs from `schema`, or returns `std::nullopt`.
  [[nodiscard]] std::optional<std::string> find_mismatch(const Schema& schema) const;
};

}  // namespace entail
