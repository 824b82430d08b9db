// The registry's detectors and readers for knowledge formats. See `FormatDescriptor`. Each reader
// throws `FileError` for invalid input, and leaves the conditions unresolved.
#pragma once

#include <optional>
#include <string_view>

#include "entail/formats/rule_file.hpp"

namespace entail {

struct Input;

/// Like `read_rules`, for a file that is already read.
RuleFile load_rules(Input input);
/// Completes the result of a reader: rejects approximate rules, and resolves the conditions.
RuleFile resolve_rule_file(RuleFile file);
/// Like `read_unresolved_knowledge`, for one file.
RuleFile read_unresolved_rules(const std::filesystem::path& path);

/// Returns whether `content` starts like a rule file that entail wrote.
bool has_rule_file_header(std::string_view content);
/// Parses the rule language, or an fcaR rule file.
RuleFile parse_rule_text(Text text);

/// Returns whether the first line after the comments is `p cnf` with two counts.
bool has_dimacs_header(std::string_view content);

bool is_json_object(std::string_view content);
/// Returns whether `content` is a JSON object with the top-level key `implications` or `rules`.
bool has_implications_key(std::string_view content);
/// Parses implications as `write_json` or conexp-clj writes them.
RuleFile parse_rule_json(Text text);

/// Returns whether the first line of `content` starts with `premise` and `conclusion`, or one of
/// its first lines has both and no columns other than those that entail writes.
bool has_rule_table_header(std::string_view content);
/// Parses rules as `write_csv` writes them.
RuleFile parse_rule_table(Text text);

/// Parses a Burmeister context as one constraint, whose allowed rows are the object intents.
RuleFile parse_constraint_context(Text text);

bool is_conexp_list(std::string_view content);
/// Parses implications of the form `(#{"a" "b"} ⟶ #{"c"})`, optionally inside a list or a set.
RuleFile parse_conexp_list(Text text);

bool is_fcar_list(std::string_view content);
/// Parses implications of the form `Rule 1: {a, b} -> {c}`, which may wrap over lines.
RuleFile parse_fcar_list(Text text);
/// Parses lines of the form `a -> b; b -> c`. Returns `std::nullopt` if `text` has no such line.
std::optional<RuleFile> parse_fcar_rule_file(const Text& text);

}  // namespace entail
