// The line format and truncation that the text reports share.
#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "entail/model/names.hpp"
#include "entail/support/errors.hpp"
#include "language/statement_text.hpp"

namespace entail {

inline std::string format_attribute_names(const Names& names) {
  return names.empty() ? "(no attributes)" : format_names(names);
}

/// Returns `file:line: kind: text`, the format of compiler diagnostics.
inline std::string format_finding(const SourceLocation& location, std::string_view kind,
                                  std::string_view text) {
  return to_string({location.file, location.line, fmt::format("{}: {}", kind, text)});
}

template <class Item, class Formatter>
void write_truncated_list(std::ostream& out, const std::vector<Item>& items,
                          std::size_t max_findings, std::string_view kind,
                          const Formatter& format_item) {
  for (std::size_t index = 0; index < std::min(max_findings, items.size()); ++index) {
    out << format_item(items[index]) << '\n';
  }
  if (items.size() > max_findings)
    out << fmt::format("... and {} more {}\n", items.size() - max_findings, kind);
}

inline void write_statements(std::ostream& out, const std::vector<SourceLocation>& statements,
                             std::size_t max_findings, std::string_view kind) {
  write_truncated_list(
      out, statements, max_findings, fmt::format("{} statements", kind),
      [&](const SourceLocation& source) { return format_finding(source, kind, source.text); });
}

}  // namespace entail
