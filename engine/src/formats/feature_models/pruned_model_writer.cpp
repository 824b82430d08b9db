#include <ostream>

#include <unicode/unistr.h>

#include "entail/formats/feature_model.hpp"

namespace entail {
namespace {

/// Inverts `decode_text`.
std::string encode_text(const std::string& content, const std::string& bom_encoding) {
  if (bom_encoding.empty()) return content;
  const icu::UnicodeString text = icu::UnicodeString::fromUTF8("\uFEFF" + content);
  const std::int32_t size = text.extract(0, text.length(), nullptr, 0U, bom_encoding.c_str());
  std::string bytes(static_cast<std::size_t>(size), '\0');
  text.extract(0, text.length(), bytes.data(), static_cast<std::uint32_t>(size),
               bom_encoding.c_str());
  return bytes;
}

/// Returns the spans of the removed constraints, in file order.
std::vector<RuleFile::Span> find_removed_spans(const RuleFile& file, const PruneResult& pruned) {
  const RuleFile::Span& header = file.feature_model->constraints_header;
  std::vector<RuleFile::Span> removed;
  std::optional<std::size_t> section_index;
  bool is_section_empty = true;
  for (std::size_t index = 0; index < file.spans.size(); ++index) {
    const RuleFile::Span& span = file.spans[index];
    if (span.end == 0) continue;
    const bool is_kept = pruned.kept.at(index).has_value();
    if (header.end != 0 && span.begin >= header.end) {
      if (!section_index) section_index = removed.size();
      if (is_kept) is_section_empty = false;
    }
    if (!is_kept) removed.push_back(span);
  }
  // UVL's grammar does not allow a `constraints` section without a constraint.
  if (section_index && is_section_empty) {
    removed.insert(removed.begin() + static_cast<std::ptrdiff_t>(*section_index), header);
  }
  return removed;
}

}  // namespace

void write_pruned_feature_model(std::ostream& out, const RuleFile& file,
                                const PruneResult& pruned) {
  const std::string_view source = file.text;
  std::string text;
  std::size_t copied_size = 0;
  for (const RuleFile::Span& span : find_removed_spans(file, pruned)) {
    // An item of a list is removed with the separator before it if one remains, else with the next.
    const bool has_separator = copied_size <= span.line_begin && span.line_begin < span.begin;
    text +=
        source.substr(copied_size, (has_separator ? span.line_begin : span.begin) - copied_size);
    copied_size = has_separator ? span.end : span.line_end;
  }
  text += source.substr(copied_size);
  out << encode_text(text, file.feature_model->bom_encoding);
}

}  // namespace entail
