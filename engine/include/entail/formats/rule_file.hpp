// Reading knowledge in any format, and writing the rule language.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "entail/bases/base.hpp"
#include "entail/support/text.hpp"

namespace [[gnu::visibility("default")]] entail {

struct FeatureModel;

/// The statements of a file, with the source text that pruning preserves.
struct RuleFile {
  /// The byte offsets of one statement in `text`.
  struct Span {
    std::size_t line_begin = 0;
    std::size_t begin = 0;
    std::size_t end = 0;          ///< Before trailing whitespace and the comment.
    std::size_t comment_end = 0;  ///< Before the line terminator.
    std::size_t line_end = 0;
    std::optional<std::size_t> support = {};  ///< From a `# support N` comment.
  };

  struct DimacsLayout {
    Span clause_count;                   ///< The clause count in the header.
    std::vector<std::size_t> variables;  ///< The DIMACS number of each attribute and auxiliary.
  };

  KnowledgeBase knowledge;
  ResultMetadata metadata = {};
  std::string text = {};         ///< DIMACS if `dimacs` is set, else the rule language.
  std::vector<Span> spans = {};  ///< One per statement, except the derived ones, which come last.
  std::optional<DimacsLayout> dimacs = {};
  /// What the rules are, if the file is marked as not being the base of a context. Else empty.
  std::string no_base_description = {};
  bool has_declaration = false;  ///< Whether `text` has an `attributes:` line.
  /// Set for a feature model. `text` is then the original file, and `spans` has the range of each
  /// of its constraints. The span of a tree statement or an imported constraint is empty.
  std::shared_ptr<const FeatureModel> feature_model = {};
};

/// Parses `text` in the rule language. Throws `FileError` for invalid or truncated input.
RuleFile parse_rules(Text text);

/// Reads `path` (`-` is standard input) in any knowledge format: the rule language, JSON, CSV,
/// DIMACS, a constraint context, or an implication list of conexp-clj or fcaR. Throws `FileError`,
/// also for approximate rules.
RuleFile read_rules(const std::filesystem::path& path);

/// Returns the statements of all `paths`, each read by `read_rules`. Calls `on_file`, if set, with
/// the path and the metadata of each file.
KnowledgeBase read_knowledge(
    const std::vector<std::filesystem::path>& paths,
    const std::function<void(const std::filesystem::path&, const ResultMetadata&)>& on_file = {});

/// Like `read_knowledge`, but accepts approximate rules, and leaves it to the caller to call
/// `KnowledgeBase::resolve_conditions` once the names of the other inputs are known.
KnowledgeBase read_unresolved_knowledge(
    const std::vector<std::filesystem::path>& paths,
    const std::function<void(const std::filesystem::path&, const ResultMetadata&)>& on_file = {});

/// Throws `FileError` if `knowledge` has an approximate rule.
void validate_exact_rules(const KnowledgeBase& knowledge);

/// Writes the metadata, the attributes and the scale statements of `base`, and then one line per
/// rule with its support.
void write_rules(std::ostream& out, const Base& base);

/// Writes the metadata, the attributes and the statements of `file` in normalized form. Throws
/// `Error`, before writing, if `file` has auxiliary variables.
void write_rules(std::ostream& out, const RuleFile& file);

/// Writes `file.text` without the statements that `pruned` removed, and with shortened ones
/// rewritten. A saved base also records its dependence on `background`.
void write_rules(std::ostream& out, const RuleFile& file, const KnowledgeBase& background,
                 const PruneResult& pruned);

/// Throws `Error` if `knowledge` has auxiliary variables, which only DIMACS can represent.
void validate_no_auxiliaries(const KnowledgeBase& knowledge);

}  // namespace entail
