// Collects the evidence on whether a row of a table is its header.
#pragma once

#include <span>
#include <string>

#include "tables/raw_table.hpp"

namespace entail {

/// Counts the cells of a row by how they compare with the cells below them.
struct HeaderEvidence {
  std::size_t unique_count = 0;         ///< Text that does not recur in its column.
  std::size_t type_mismatch_count = 0;  ///< Unique text above numbers, dates or Booleans.
  std::size_t mismatch_count = 0;       ///< Those, and unique text above recurring values.
  std::size_t data_count = 0;           ///< Numbers, dates, Booleans and text that recurs.
  std::size_t missing_count = 0;        ///< Missing values above values, after the first column.
  bool has_empty_corner = false;        ///< Only the first cell is empty, and names are below it.
  bool has_numeric_labels = false;  ///< After the first cell, numbers that cannot be data follow.

  [[nodiscard]] bool is_plain_header() const { return unique_count > 0 && data_count == 0; }
  [[nodiscard]] bool is_cross_table_header() const {
    return has_empty_corner || has_numeric_labels;
  }
  [[nodiscard]] bool is_header() const {
    // One rare word among missing values is a sparse row of data.
    const bool is_sparse = type_mismatch_count == 0 && missing_count > unique_count;
    return is_cross_table_header() ||
           (!is_sparse && (is_plain_header() || mismatch_count > data_count));
  }
};

HeaderEvidence collect_header_evidence(const RawTable& table, std::size_t row,
                                       std::span<const std::string> missing_markers);

/// Describes `evidence` for a note.
std::string to_string(const HeaderEvidence& evidence);

}  // namespace entail
