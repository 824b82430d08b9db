#include <algorithm>
#include <array>
#include <map>
#include <ostream>
#include <utility>

#include "entail/formats/difference.hpp"
#include "entail/support/text.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/results/finding_lists.hpp"

namespace entail {
namespace {

constexpr std::size_t kScreenLineCount = 24;
/// The bytes of a statement or a list of names in a summary.
constexpr std::size_t kSummaryWidth = 80;

template <class Member>
struct DifferenceField {
  const char* label;
  const char* json_key;
  Member member;
};

constexpr auto kFindingChanges = std::to_array<DifferenceField<Names Difference::*>>({
    {"newly dead", "newly_dead", &Difference::newly_dead},
    {"newly false-optional", "newly_false_optional", &Difference::newly_false_optional},
    {"newly core", "newly_core", &Difference::newly_core},
    {"no longer dead", "no_longer_dead", &Difference::no_longer_dead},
    {"no longer false-optional", "no_longer_false_optional", &Difference::no_longer_false_optional},
    {"no longer core", "no_longer_core", &Difference::no_longer_core},
});

constexpr auto kTreeEdits =
    std::to_array<DifferenceField<std::vector<FeatureEdit> TreeDifference::*>>({
        {"added", "added_features", &TreeDifference::added},
        {"removed", "removed_features", &TreeDifference::removed},
        {"moved", "moved_features", &TreeDifference::moved},
        {"changed", "changed_features", &TreeDifference::changed},
    });

/// Returns the first name and those that fit in `max_width` bytes, with the count of the rest.
std::string abbreviate_names(const Names& names, std::size_t max_width) {
  Names shown;
  std::size_t width = 0;
  for (const std::string& name : names) {
    width += name.size() + 2;
    if (width > max_width && !shown.empty()) break;
    shown.push_back(name);
  }
  const std::size_t omitted_count = names.size() - shown.size();
  return format_attribute_names(shown) +
         (omitted_count > 0 ? fmt::format(" and {} more", omitted_count) : "");
}

std::string describe_position(const FeaturePosition& position) {
  if (position.parent.empty()) return "the root";
  return fmt::format("{} under {}", position.relation == "or" ? "or-group" : position.relation,
                     format_names({position.parent}));
}

std::string describe_edit(const FeatureEdit& edit) {
  if (!edit.old_position) return describe_position(edit.new_position.value());
  if (!edit.new_position) return describe_position(*edit.old_position);
  if (edit.old_position == edit.new_position)
    return describe_position(*edit.new_position) + ", in another group";
  const bool is_moved = edit.old_position->parent != edit.new_position->parent;
  return fmt::format(
      "now {}, was {}", describe_position(*edit.new_position),
      is_moved ? describe_position(*edit.old_position) : edit.old_position->relation);
}

/// Returns one line for the siblings that have the same edit. If `max_width` is a limit, an added
/// or removed feature also stands for its descendants.
std::vector<std::string> format_edits(const std::vector<FeatureEdit>& edits, std::string_view label,
                                      std::size_t max_width) {
  struct EditLine {
    const FeatureEdit* first_edit;
    Names names = {};
    std::size_t descendant_count = 0;
  };
  std::vector<EditLine> lines;
  std::map<std::string, std::size_t> index_by_description;
  std::map<std::string_view, std::size_t> index_by_ancestor;
  for (const FeatureEdit& edit : edits) {
    const auto& position = edit.new_position ? edit.new_position : edit.old_position;
    if (const auto ancestor = index_by_ancestor.find(position.value().parent);
        ancestor != index_by_ancestor.end()) {
      ++lines[ancestor->second].descendant_count;
      index_by_ancestor.emplace(edit.name, ancestor->second);
      continue;
    }
    const auto [entry, is_new] = index_by_description.emplace(describe_edit(edit), lines.size());
    if (is_new) lines.push_back({&edit});
    lines[entry->second].names.push_back(edit.name);
    if (max_width != SIZE_MAX && !(edit.old_position && edit.new_position))
      index_by_ancestor.emplace(edit.name, entry->second);
  }
  std::vector<std::string> texts;
  for (const auto& [edit, names, descendant_count] : lines) {
    const std::string descendants =
        descendant_count == 0 ? "" : ", with " + format_count(descendant_count, "descendant");
    texts.push_back(format_finding(edit->location, label,
                                   fmt::format("{} ({}){}", abbreviate_names(names, max_width / 2),
                                               describe_edit(*edit), descendants)));
  }
  return texts;
}

/// Lines of text, of which only the first ones are written if there are too many.
struct DifferenceSection {
  std::vector<std::string> lines;
  std::string plural;
};

std::vector<DifferenceSection> format_sections(const Difference& difference,
                                               std::size_t max_width) {
  std::vector<DifferenceSection> sections;
  const auto add_line = [&](std::string_view label, const std::string& text) {
    sections.push_back({{fmt::format("{}: {}", label, text)}, {}});
  };
  for (const auto& [label, key, member] : kFindingChanges) {
    if (!(difference.*member).empty())
      add_line(label, abbreviate_names(difference.*member, max_width));
  }
  for (const auto& [label, key, member] : kTreeEdits) {
    if (!difference.tree) break;
    sections.push_back({format_edits((*difference.tree).*member, label, max_width),
                        fmt::format("lines of {} features", label)});
  }
  for (const auto& [label, sources] :
       {std::pair("gained", &difference.gained), std::pair("lost", &difference.lost)}) {
    sections.push_back({{}, fmt::format("{} statements", label)});
    for (const SourceLocation& source : *sources) {
      sections.back().lines.push_back(
          format_finding(source, label, truncate_text(source.text, max_width)));
    }
  }
  for (const auto& [label, witness] :
       {std::pair("no longer allowed", &difference.no_longer_allowed),
        std::pair("newly allowed", &difference.newly_allowed)}) {
    if (!*witness) continue;
    // A part of a configuration would be no witness.
    const std::string names = format_attribute_names(**witness);
    add_line(label, names.size() / 2 <= max_width
                        ? names
                        : "a configuration of " + format_count((*witness)->size(), "feature"));
  }
  for (const auto& [label, names] :
       {std::pair("attributes added", &difference.added_attributes),
        std::pair("attributes removed", &difference.removed_attributes)}) {
    if (!difference.tree && !names->empty()) add_line(label, format_attribute_names(*names));
  }
  return sections;
}

/// Returns the counts of the edits, as `features: 2 added, 1 moved; constraints: 3 gained`.
std::string format_edit_counts(const Difference& difference) {
  std::string features;
  std::string constraints;
  const auto append_count = [](std::string& text, std::size_t count, std::string_view label) {
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, label);
  };
  for (const auto& [label, key, member] : kTreeEdits)
    append_count(features, (difference.tree.value().*member).size(), label);
  append_count(constraints, difference.gained.size(), "gained");
  append_count(constraints, difference.lost.size(), "lost");
  if (features.empty())
    return constraints.empty() ? "" : fmt::format("constraints: {}\n", constraints);
  return fmt::format("features: {}{}{}\n", features,
                     constraints.empty() ? "" : "; constraints: ", constraints);
}

std::size_t count_section_lines(const std::vector<DifferenceSection>& sections,
                                std::size_t max_findings) {
  std::size_t count = 0;
  for (const DifferenceSection& section : sections)
    count += std::min(section.lines.size(), max_findings + 1);
  return count;
}

void write_feature_edit(JsonWriter& json, const FeatureEdit& edit) {
  const auto write_position = [&](const std::string& prefix,
                                  const std::optional<FeaturePosition>& position) {
    if (!position) return;
    if (!position->parent.empty())
      json.write_key(prefix + "_parent").write_string(position->parent);
    json.write_key(prefix + "_relation").write_string(position->relation);
  };
  json.write_object([&] {
    json.write_key("name").write_string(edit.name);
    json.write_key("file").write_string(edit.location.file);
    json.write_key("line").write_count(edit.location.line);
    write_position("old", edit.old_position);
    write_position("new", edit.new_position);
  });
}

}  // namespace

const char* get_name(Relation relation) {
  return std::array{"equivalent", "stronger", "weaker", "incomparable"}.at(
      static_cast<std::size_t>(relation));
}

void write_text(std::ostream& out, const Difference& difference, std::size_t max_findings) {
  out << get_name(difference.relation) << '\n';
  if (difference.tree) out << format_edit_counts(difference);
  const bool is_summary = difference.tree && max_findings <= kDefaultMaxFindings;
  const std::vector<DifferenceSection> sections =
      format_sections(difference, is_summary ? kSummaryWidth : SIZE_MAX);
  while (is_summary && 2 + count_section_lines(sections, max_findings) > kScreenLineCount)
    --max_findings;
  for (const auto& [lines, plural] : sections) {
    write_truncated_list(out, lines, plural.empty() ? lines.size() : max_findings, plural,
                         std::identity());
  }
}

void write_json(std::ostream& out, const Difference& difference) {
  JsonWriter json(out);
  json.write_key("relation").write_string(get_name(difference.relation));
  json.write_key("gained").write_sources(difference.gained);
  json.write_key("lost").write_sources(difference.lost);
  if (difference.no_longer_allowed)
    json.write_key("no_longer_allowed").write_strings(*difference.no_longer_allowed);
  if (difference.newly_allowed)
    json.write_key("newly_allowed").write_strings(*difference.newly_allowed);
  json.write_key("added_attributes").write_strings(difference.added_attributes);
  json.write_key("removed_attributes").write_strings(difference.removed_attributes);
  for (const auto& [label, key, member] : kFindingChanges)
    json.write_key(key).write_strings(difference.*member);
  for (const auto& [label, key, member] : kTreeEdits) {
    if (!difference.tree) break;
    json.write_key(key).write_multiline_array(
        (*difference.tree).*member,
        [&](const FeatureEdit& edit) { write_feature_edit(json, edit); });
  }
  json.finish_result(true);
}

}  // namespace entail
