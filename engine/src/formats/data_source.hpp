// The registry's detectors and readers for data formats. See `FormatDescriptor`.
#pragma once

#include <string_view>

#include "formats/data_readers.hpp"

namespace entail {

bool has_arff_header(std::string_view content);
bool has_burmeister_header(std::string_view content);
bool has_cex_header(std::string_view content);
bool has_slf_header(std::string_view content);
bool has_spmf_header(std::string_view content);

DataSource parse_arff_source(const Text& text, const TableOptions& options);
DataSource parse_burmeister_source(const Text& text, const TableOptions& options);
DataSource parse_cex_source(const Text& text, const TableOptions& options);
DataSource parse_json_source(const Text& text, const TableOptions& options);
DataSource parse_slf_source(const Text& text, const TableOptions& options);
DataSource parse_xlsx_source(const Text& bytes, const TableOptions& options);

/// Parses a table, a cross table, pairs or baskets. Detects the last two unless `options` rule them
/// out.
DataSource parse_delimited_source(const Text& text, const TableOptions& options);

/// Parses `text` as FIMI if it has that shape and `options` do not describe a table. Otherwise
/// parses it as delimited text.
DataSource parse_unidentified_source(const Text& text, const TableOptions& options);

}  // namespace entail
