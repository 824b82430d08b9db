// Describes the rows of a table in the results of a data check.
#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "entail/validation/data_check.hpp"
#include "formats/json/json_writer.hpp"

namespace entail {

/// Returns the cell of `row` as the file has it, or null if it is missing.
const std::string* find_cell_text(const Column& column, std::size_t row);

/// Returns those of `names` that are columns of `table`.
std::vector<const Column*> find_columns(const Table& table, const std::vector<std::string>& names);

/// Returns the 1-based line of `row` in the file of `table`, or 0 if it is unknown.
std::size_t get_data_line(const Table& table, std::size_t row);

/// Returns the cells of `row` in `columns`, as in `age=17, city=?`.
std::string format_cells(const Table& table, std::size_t row,
                         const std::vector<std::string>& columns);

/// Writes an indented line for at most `max_count` of `rows`, and the rest of `row_count` as a sum.
void write_row_lines(std::ostream& out, const Table& table, std::span<const std::size_t> rows,
                     std::size_t row_count, const std::vector<std::string>& columns,
                     std::size_t max_count);

/// Writes the members `object`, `data_line` and `cells` of `row`.
void write_row_members(JsonWriter& json, const Table& table, std::size_t row,
                       const std::vector<std::string>& columns);

/// Appends the CSV cells `data_line` and `object` of `row` to `text`.
void append_row_identity(std::string& text, const Table& table, std::size_t row);

/// Returns the confidence of `counts` as a fraction, or `fallback` if no row has the premise.
std::string format_confidence_value(const SupportCounts& counts, const char* fallback);

/// Returns `part` of `total` as in `91 of 94 (96.8%)`. It is 100% only if both are equal.
std::string format_row_share(std::size_t part, std::size_t total);

}  // namespace entail
