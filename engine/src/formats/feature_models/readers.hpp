// The registry's detectors and readers for feature models. See `FormatDescriptor`.
#pragma once

#include <string_view>

#include "entail/formats/feature_model.hpp"

namespace entail {

/// Returns whether `content` starts with a UVL section that has an indented line.
bool has_uvl_header(std::string_view content);

/// Returns whether all of `text` is a number in UVL syntax.
bool is_uvl_number(std::string_view text);

/// Returns whether the root element of `content` is that of a FeatureIDE model.
bool has_feature_ide_header(std::string_view content);

}  // namespace entail
