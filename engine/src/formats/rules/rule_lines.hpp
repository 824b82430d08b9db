// The parts of a saved base that the rule, JSON, CSV and HTML writers share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "entail/formats/rule_file.hpp"
#include "language/statement_text.hpp"

namespace entail {

/// Returns whether entail wrote `file`. Writers add metadata only to such a file.
bool is_saved_base(const RuleFile& file);

/// Returns the metadata of `file` after it is pruned relative to `background`.
ResultMetadata get_pruned_metadata(const RuleFile& file, const KnowledgeBase& background,
                                   const PruneResult& pruned);

/// Returns the support of statement `index` of `file`. Returns `std::nullopt` if `pruned` removed
/// it or shortened its premise, which may increase the support.
std::optional<std::size_t> get_pruned_support(const RuleFile& file, const PruneResult& pruned,
                                              std::size_t index);

/// A statement that a writer saves.
struct SavedStatement {
  const Statement* statement = nullptr;
  std::size_t index = 0;  ///< In the knowledge of its file.
  std::optional<std::size_t> support = {};
  bool is_lower_bound = false;  ///< Applies to `support`.
};

/// Returns the statements of `file` that are not derived; if `pruned` is set, those that it kept.
/// Throws `Error` if `file` has auxiliary variables.
std::vector<SavedStatement> collect_saved_statements(const RuleFile& file,
                                                     const PruneResult* pruned = nullptr);

/// Returns the `attributes:` line and the scale statements of `base`.
std::string format_declarations(const Base& base, const StatementWriter& writer);

/// Returns the lines that precede the rules of `base`, without the begin marker.
std::vector<std::string> format_header_lines(const Base& base);

/// Writes `text`, and then one line per rule of `base` with its support.
void write_rule_lines(std::ostream& out, std::string text, const Base& base,
                      const StatementWriter& writer);

/// Returns the premise and the conclusion of `rule` as text. An empty premise is an empty string.
std::pair<std::string, std::string> format_rule_sides(const Implication& rule,
                                                      const StatementWriter& writer);

}  // namespace entail
