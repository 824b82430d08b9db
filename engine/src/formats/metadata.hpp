// The serialized form of `ResultMetadata`, and the other comments that entail reads back.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "entail/formats/rule_file.hpp"

namespace entail {

/// One member of `ResultMetadata`. Writers omit a member that has its default value.
template <class Value>
struct MetadataField {
  Value ResultMetadata::* member;
  const char* json_key;
  std::string_view label;        ///< Follows `# entail: `, and precedes the value unless Boolean.
  std::string_view remark = {};  ///< Follows `label`, and is ignored on reading.
  bool is_quoted = false;        ///< Whether a comment has each list item as a JSON string.
};

/// Calls `visit` with each `MetadataField`, in the order of the comments.
void visit_metadata_fields(const auto& visit) {
  visit(MetadataField{&ResultMetadata::complete, "complete", "incomplete",
                      " (stopped before the end)"});
  visit(MetadataField{&ResultMetadata::is_approximate, "approximate", "approximate",
                      " (these rules have exceptions)"});
  visit(MetadataField{&ResultMetadata::background_files, "relative_to", "relative to ", "", true});
  visit(MetadataField{&ResultMetadata::background_checksums, "checksums", "checksum "});
  visit(MetadataField{&ResultMetadata::min_support, "min_support", "min-support "});
  visit(MetadataField{&ResultMetadata::is_constrained, "constrained", "constrained"});
  visit(MetadataField{&ResultMetadata::is_supremum, "supremum", "supremum"});
  visit(MetadataField{&ResultMetadata::has_partial_support, "partial_support", "partial support",
                      " (counts only the objects that the last run read)"});
  visit(MetadataField{&ResultMetadata::has_full_row, "some_has_all",
                      "some object has all attributes"});
  visit(MetadataField{&ResultMetadata::serialized_scales, "scaling", "scales "});
}

/// These markers enclose a saved base, so that truncation can be detected.
inline constexpr std::string_view kBeginMarker = "# entail: begin";
inline constexpr std::string_view kEndMarker = "# entail: end";

/// The version of the saved formats. Version 1 has no mark.
inline constexpr std::size_t kResultVersion = 2;
/// Follows the begin marker.
inline constexpr std::string_view kVersionMarker = "# entail: version 2";

/// Throws `FileError`, at `location`, if `version` is not `kResultVersion`.
void validate_result_version(std::string_view version, const SourceLocation& location);

/// Returns whether `line` is `marker`, with any spacing around `entail:`.
bool is_marker(std::string_view line, std::string_view marker);

/// Returns the begin marker, the version and the comments for `metadata`. An `incomplete` comment
/// comes first.
std::string format_header_comments(const ResultMetadata& metadata);
/// Returns the line with the end marker.
std::string format_footer_comment();

/// Returns whether `lines` has a begin marker with no version mark. Throws `FileError` for `file`
/// if it has more begin markers than end markers, or an unsupported version.
bool read_markers(std::span<const Line> lines, const std::string& file);

/// Returns one comment line for each value of `metadata` that `existing` lacks.
std::string format_metadata_comments(const ResultMetadata& metadata,
                                     const ResultMetadata& existing = {},
                                     std::string_view line_ending = "\n");

/// Stores the value of `comment` in `file`, if it is a metadata comment.
void parse_metadata_comment(std::string_view comment, RuleFile& file);

/// Appends `  # support N` to `line`, or `  # support >= N` if `is_lower_bound` is set.
void append_support_comment(std::string& line, std::size_t support, bool is_lower_bound = false);
/// Parses either form.
std::optional<std::size_t> parse_support_comment(std::string_view comment);

/// Returns whether the support of `rule`, in a result with `metadata`, is only a lower bound.
inline bool has_lower_bound_support(const ResultMetadata& metadata, const Implication& rule) {
  return metadata.has_partial_support && !rule.impossible;
}

/// Returns the origin of an approximate rule whose `comment` starts like `# 91 of 94`.
std::optional<StatementOrigin> parse_counts_comment(std::string_view comment);

}  // namespace entail
