// The possible readings of a column's texts, and their conversion to the values of a `Column`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tables/raw_table.hpp"

namespace entail {

using ParsedNumbers = std::optional<std::vector<double>>;

/// The distinct texts of a column without its missing markers. Each `ParsedNumbers` is parallel to
/// `texts`, and is set if all of them can be read in that way.
struct ParsedColumn {
  std::vector<std::string> texts = {};
  std::vector<Column::Cell> dictionary_indices = {};  ///< Parallel to `texts`.
  std::vector<Column::Cell> marker_indices = {};      ///< The missing markers in the dictionary.
  std::optional<Column::Cell> blank_index = {};       ///< The dictionary index of the empty text.
  ParsedNumbers point_numbers = {};
  ParsedNumbers comma_numbers = {};
  ParsedNumbers day_first_dates = {};
  ParsedNumbers month_first_dates = {};
  const Scale* scale = nullptr;  ///< The scale that will be applied, if one was chosen.
  bool is_forced_text = false;
  bool has_versions = false;
  bool has_explicit_no = false;
};

/// Returns whether all `parsed.texts` are yes/no values of one notation.
bool has_boolean_texts(const ParsedColumn& parsed, bool is_declared);

/// Sets the kind, values and cells of `column`. `parsed` has its numbers in `point_numbers` and its
/// dates in `day_first_dates`. Moves from `parsed.texts`, and sets `parsed.has_explicit_no`.
void encode_column(ParsedColumn& parsed, RawColumn raw, Column& column);

}  // namespace entail
