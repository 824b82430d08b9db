// Dispatch from a `FileFormat` to the writer of a result.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <stop_token>
#include <string>
#include <vector>

#include "entail/description_logic/axioms.hpp"
#include "entail/formats/burmeister.hpp"
#include "entail/formats/concept_list.hpp"
#include "entail/formats/data_file.hpp"
#include "entail/formats/diagnosis.hpp"
#include "entail/formats/exploration.hpp"
#include "entail/formats/findings.hpp"
#include "entail/formats/graphviz.hpp"
#include "entail/formats/html.hpp"
#include "entail/formats/json.hpp"
#include "entail/formats/rule_table.hpp"
#include "entail/model/file_format.hpp"
#include "entail/patterns/writers.hpp"

namespace entail {

struct OutputOptions {
  FileFormat format = FileFormat::text;
  std::string title = {};     ///< Names the input in an HTML page.
  bool is_verbose = false;    ///< Whether long lists are written in full.
  std::stop_token stop = {};  ///< Cancels the layout of an SVG diagram.
  char separator = ',';       ///< For cross tables and pair lists.
};

/// Throws `std::invalid_argument` for a `format` that the result has no writer for.
[[noreturn]] void throw_missing_writer(FileFormat format);

/// Writes `result` in its default format: plain text, rules, OWL or a Burmeister context.
template <class... Result>
void write_default_format(std::ostream& out, const OutputOptions& options,
                          const Result&... result) {
  const std::size_t max_findings = options.is_verbose ? SIZE_MAX : kDefaultMaxFindings;
  const ListDetail detail = options.is_verbose ? ListDetail::full : ListDetail::brief;
  if constexpr (requires { write_text(out, result..., max_findings); }) {
    write_text(out, result..., max_findings);
  } else if constexpr (requires { write_text(out, result..., detail); }) {
    write_text(out, result..., detail);
  } else if constexpr (requires { write_text(out, result...); }) {
    write_text(out, result...);
  } else if constexpr (requires { write_rules(out, result..., detail); }) {
    write_rules(out, result..., detail);
  } else if constexpr (requires { write_rules(out, result...); }) {
    write_rules(out, result...);
  } else if constexpr (requires { write_owl(out, result...); }) {
    write_owl(out, result...);
  } else if constexpr (requires { write_burmeister(out, result...); }) {
    write_burmeister(out, result...);
  } else {
    throw_missing_writer(options.format);
  }
}

/// Calls the writer for `options.format` that takes `result`, such as `write_json(out, result...)`.
/// Throws `std::invalid_argument` if there is none.
template <class... Result>
void write_result(std::ostream& out, const OutputOptions& options, const Result&... result) {
  const ListDetail detail = options.is_verbose ? ListDetail::full : ListDetail::brief;
  switch (options.format) {
    case FileFormat::json:
      if constexpr (requires { write_json(out, result...); }) return write_json(out, result...);
      break;
    case FileFormat::csv:
      if constexpr (requires { write_csv(out, result..., detail); }) {
        return write_csv(out, result..., detail);
      } else if constexpr (requires { write_csv(out, result...); }) {
        return write_csv(out, result...);
      }
      break;
    case FileFormat::html:
      if constexpr (requires { write_html(out, result..., options.title); }) {
        return write_html(out, result..., options.title);
      }
      break;
    case FileFormat::sarif:
      if constexpr (requires { write_sarif(out, result...); }) return write_sarif(out, result...);
      break;
    case FileFormat::dot:
      if constexpr (requires { write_dot(out, result...); }) return write_dot(out, result...);
      break;
    case FileFormat::svg:
      if constexpr (requires { write_svg(out, result..., options.stop); }) {
        return write_svg(out, result..., options.stop);
      }
      break;
    default:
      return write_default_format(out, options, result...);
  }
  throw_missing_writer(options.format);
}

/// Writes `file` as `rules`, `json`, `csv` (or `cross` or `table`), `dimacs` or `conexp_json`, and
/// a feature model also as `uvl` or `feature_ide`.
/// Returns notes on lost information. Throws `Error` if the format cannot represent `file`.
std::vector<Diagnostic> write_converted(std::ostream& out, const OutputOptions& options,
                                        const RuleFile& file);

/// Writes `data` in a data format (`csv` is a cross table), or as `scales` or `scale_rules`, which
/// require `data.scaling`. Returns notes on lost information. Throws as `write_context` does.
std::vector<Diagnostic> write_converted(std::ostream& out, const OutputOptions& options,
                                        const Data& data);

}  // namespace entail
