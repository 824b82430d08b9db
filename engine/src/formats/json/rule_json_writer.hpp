// The JSON members that all results with rules share.
#pragma once

#include <optional>

#include "entail/bases/base.hpp"
#include "formats/json/json_writer.hpp"

namespace entail {

/// Writes `rule` as an object, with `support` if that is set.
void write_implication(JsonWriter& json, const Implication& rule,
                       std::optional<std::size_t> support = {}, bool is_lower_bound = false);

/// Writes the member `attributes`, and the member `scales` unless `scales` is empty.
void write_declarations(JsonWriter& json, const Vocabulary& attributes,
                        const std::vector<Statement>& scales = {});

/// Writes `rules` as the member `implications`. `metadata` tells whether their supports are exact.
void write_implications(JsonWriter& json, const std::vector<Rule>& rules,
                        const ResultMetadata& metadata = {});

/// Writes the version, each field of `metadata` that differs from its default, and always
/// `complete`.
void write_metadata(JsonWriter& json, const ResultMetadata& metadata);

}  // namespace entail
