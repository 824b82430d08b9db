#pragma once

#include <vector>

#include <fmt/format.h>

#include "entail/formats/feature_model.hpp"

namespace entail {

/// Returns a note that lists `omitted_content`, or no note if it is empty.
inline std::vector<Diagnostic> make_omission_notes(const std::set<std::string>& omitted_content) {
  if (omitted_content.empty()) return {};
  return {make_note(DiagnosticCode::information_lost,
                    fmt::format("not converted: {}", fmt::join(omitted_content, ", ")))};
}

}  // namespace entail
