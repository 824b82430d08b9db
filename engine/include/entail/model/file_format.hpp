#pragma once

#include <cstdint>

namespace [[gnu::visibility("default")]] entail {

/// The formats that entail reads or writes.
enum class FileFormat : std::uint8_t {
  automatic,  ///< Detected from the extension and the content.

  table,    ///< Delimited text, such as CSV or TSV.
  cross,    ///< A table with a header, object names in column 1, and only Boolean cells.
  pairs,    ///< One object and one of its attributes per line.
  baskets,  ///< The items of one object per line.
  xlsx,
  arff,
  cxt,
  cex,
  json,  ///< A conexp-clj context, or a result of entail.
  fimi,
  slf,  ///< A Galicia context.

  rules,
  csv,  ///< A result as CSV.
  dimacs,
  conexp_json,  ///< Implications in conexp-clj's JSON.
  conexp_list,  ///< Implications as conexp-clj prints them.
  fcar,         ///< Implications as fcaR prints them.
  uvl,
  feature_ide,  ///< A feature model in FeatureIDE's XML.

  text,  ///< The default format of a result.
  html,
  sarif,
  dot,
  svg,
  scales,       ///< The scale of each column.
  scale_rules,  ///< The statements that the scales imply.

  unsupported,  ///< A known format that entail neither reads nor writes.
};

}  // namespace entail
