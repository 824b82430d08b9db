#include "formats/metadata.hpp"

#include <algorithm>
#include <concepts>

#include <fmt/core.h>

#include "formats/no_base.hpp"
#include "support/json_string.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

constexpr std::string_view kMetadataPrefix = "# entail: ";
constexpr std::string_view kSupportPrefix = "# support ";
constexpr std::string_view kLowerBoundPrefix = ">= ";

/// Returns the text after the label for each comment that turns `existing` into `value`.
template <class Value>
std::vector<std::string> format_field_values(const MetadataField<Value>& field, const Value& value,
                                             const Value& existing) {
  if (value == existing) return {};
  if constexpr (std::same_as<Value, bool>) {
    if (value == ResultMetadata{}.*field.member) return {};
    return {std::string(field.remark)};
  } else if constexpr (std::same_as<Value, std::vector<std::string>>) {
    std::vector<std::string> items;
    for (const std::string& item : value) {
      if (std::ranges::contains(existing, item)) continue;
      items.push_back(field.is_quoted ? quote_string(item) : item);
    }
    return items;
  } else {
    return {fmt::format("{}", value)};
  }
}

/// Merges `text`, which followed the label of `field` in a comment, into `value`.
template <class Value>
void parse_field_value(const MetadataField<Value>& field, std::string_view text, Value& value) {
  if constexpr (std::same_as<Value, bool>) {
    if (text.empty() || !field.remark.empty()) value = !(ResultMetadata{}.*field.member);
  } else if constexpr (std::same_as<Value, std::size_t>) {
    value = std::max(value, parse_count(text).value_or(0));
  } else if constexpr (std::same_as<Value, std::string>) {
    value = text;
  } else {
    const auto unquoted = field.is_quoted ? unquote_string(text) : std::nullopt;
    value.push_back(unquoted.value_or(std::string(text)));
  }
}

/// Returns the text after `# entail:`, if the trimmed `line` starts with that in any spacing.
std::optional<std::string_view> skip_metadata_prefix(std::string_view line) {
  if (!consume_prefix(line, "#")) return std::nullopt;
  line = trim_whitespace(line);
  return consume_prefix(line, "entail:") ? std::optional(trim_whitespace(line)) : std::nullopt;
}

}  // namespace

void validate_result_version(std::string_view version, const SourceLocation& location) {
  if (parse_count(version) == kResultVersion) return;
  throw FileError(DiagnosticCode::unsupported_version, location,
                  fmt::format("the result has format version {}, expected {}",
                              truncate_text(version), kResultVersion),
                  {"use the release of entail that wrote it"});
}

bool is_marker(std::string_view line, std::string_view marker) {
  return skip_metadata_prefix(trim_whitespace(line)) == marker.substr(kMetadataPrefix.size());
}

std::string format_header_comments(const ResultMetadata& metadata) {
  const ResultMetadata leading{.complete = metadata.complete};
  return fmt::format("{}{}\n{}{}", format_metadata_comments(leading), kBeginMarker,
                     metadata.is_unversioned ? "" : fmt::format("{}\n", kVersionMarker),
                     format_metadata_comments(metadata, leading));
}

std::string format_footer_comment() {
  return fmt::format("{}\n", kEndMarker);
}

bool read_markers(std::span<const Line> lines, const std::string& file) {
  // The order of the markers is ignored, because users sort and concatenate rule files.
  std::size_t begin_count = 0;
  std::size_t end_count = 0;
  std::size_t version_count = 0;
  for (const Line& line : lines) {
    std::optional<std::string_view> text = skip_metadata_prefix(trim_whitespace(line.text));
    if (!text) continue;
    if (is_marker(line.text, kBeginMarker)) ++begin_count;
    if (is_marker(line.text, kEndMarker)) ++end_count;
    if (!consume_prefix(*text, "version ")) continue;
    validate_result_version(*text, {file, line.number});
    ++version_count;
  }
  if (begin_count <= end_count) return begin_count > version_count;
  throw FileError(DiagnosticCode::truncated_input, {file, lines.back().number},
                  fmt::format("the saved base is truncated: '{}' is missing", kEndMarker),
                  {fmt::format("if that is intended, add it or remove '{}'", kBeginMarker)});
}

std::string format_metadata_comments(const ResultMetadata& metadata, const ResultMetadata& existing,
                                     std::string_view line_ending) {
  std::string text;
  visit_metadata_fields([&](const auto& field) {
    for (const std::string& value :
         format_field_values(field, metadata.*field.member, existing.*field.member)) {
      text.append(kMetadataPrefix).append(field.label).append(value).append(line_ending);
    }
  });
  return text;
}

void parse_metadata_comment(std::string_view comment, RuleFile& file) {
  if (comment.starts_with(kNoBaseMarker) && file.no_base_description.empty()) {
    file.no_base_description = comment.substr(kNoBaseMarker.size());
  }
  comment = skip_metadata_prefix(comment).value_or("");
  visit_metadata_fields([&](const auto& field) {
    if (!comment.starts_with(field.label)) return;
    parse_field_value(field, comment.substr(field.label.size()), file.metadata.*field.member);
  });
}

void append_support_comment(std::string& line, std::size_t support, bool is_lower_bound) {
  line.append("  ").append(kSupportPrefix);
  if (is_lower_bound) line += kLowerBoundPrefix;
  line += std::to_string(support);
}

std::optional<std::size_t> parse_support_comment(std::string_view comment) {
  if (!consume_prefix(comment, kSupportPrefix)) return std::nullopt;
  consume_prefix(comment, kLowerBoundPrefix);
  return parse_count(comment);
}

std::optional<StatementOrigin> parse_counts_comment(std::string_view comment) {
  if (!consume_prefix(comment, "#")) return std::nullopt;
  const std::optional<std::size_t> support = parse_count(consume_word(comment));
  if (consume_word(comment) != "of") return std::nullopt;
  const std::string_view word = consume_word(comment);
  const auto premise_support =
      parse_count(word.substr(0, word.size() - (word.ends_with(',') ? 1 : 0)));
  if (!support || !premise_support || *support > *premise_support) return std::nullopt;
  return StatementOrigin{StatementRole::approximate, *support, *premise_support};
}

}  // namespace entail
