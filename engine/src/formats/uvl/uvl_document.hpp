// One UVL file, before its imports and references are resolved.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "entail/formats/feature_model.hpp"

namespace entail {

/// The key of the attribute that holds a feature's name if UVL cannot spell it. Its value has `%25`
/// for a percent sign and `%27` for an apostrophe.
inline constexpr std::string_view kOriginalNameKey = "entail_name";

struct UvlImport {
  std::string path = {};  ///< Separated by dots, without the extension.
  std::string alias = {};
  std::size_t line = 0;
};

/// Names have no quotes, and a dot in a name always follows the alias of an import.
struct UvlDocument {
  FeatureModel model = {};  ///< The attributes of its formulas are indices into `references`.
  Vocabulary references = {};
  std::vector<UvlImport> imports = {};
};

/// Throws `FileError` for a syntax error and for a construct above the Boolean level.
UvlDocument parse_uvl_document(const Text& text);

}  // namespace entail
