#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entail/formats/rule_file.hpp"
#include "entail/model/names.hpp"
#include "model/condition_table.hpp"

namespace entail {

/// Collects what a knowledge reader finds into a `RuleFile`. Each call also appends its line to
/// `RuleFile::text`, because `prune` writes the rule language by editing that text.
///
/// Line numbers refer to the input file, and are 0 if unknown. Invalid input throws `FileError`.
/// The conditions of the result are unresolved.
class KnowledgeBaseBuilder {
 public:
  explicit KnowledgeBaseBuilder(std::string file_name) : file_name_(std::move(file_name)) {}

  void reserve(std::size_t line_count, std::size_t byte_count);

  /// Sets the metadata, and encloses the text in the begin and end markers. Must be called first.
  void set_metadata(ResultMetadata metadata);
  void set_no_base_description(std::string description);

  /// Returns the attributes of `names`, adding those that are new.
  Attributes add_attributes(const Names& names, std::size_t line = 0);
  /// Adds the `attributes:` line. After this, an unknown name in parsed text is an error.
  void declare_attributes();
  /// Adds the line `variable NAME`, unless an earlier call did.
  void declare_variable(const std::string& name);
  [[nodiscard]] const Vocabulary& get_attributes() const { return attributes_; }

  /// Adds `statement`, whose form in the rule language is `text`.
  void add_statement(Statement statement, std::string text, std::size_t line = 0,
                     std::optional<std::size_t> support = {});
  void add_implication(const Names& premise, const Names& conclusion, std::size_t line);

  /// Validates the end marker and parses the `attributes:` lines among `lines`. Must precede
  /// `parse_line`, because a declaration also applies to the lines above it.
  void parse_declarations(std::span<const Line> lines);
  /// Adds one line of the rule language: a statement, a comment, a declaration or a blank line.
  void parse_line(std::string_view text, std::size_t line, std::string_view terminator = "\n");

  /// Makes the last statement an approximate rule with the counts in `origin`.
  void set_saved_counts(StatementOrigin origin);

  RuleFile build_rule_file() &&;

 private:
  void mark_approximate_rules();

  std::string file_name_;
  Vocabulary attributes_;
  std::vector<Statement> statements_;
  std::vector<SourceLocation> sources_;
  ConditionSources conditions_;
  std::set<std::string> implicit_variables_;             ///< The arguments of `declare_variable`.
  std::map<std::size_t, StatementOrigin> saved_counts_;  ///< By statement index.
  /// Whether `add_attributes` added a name that the rule language would read as a condition.
  bool has_interpreted_name_ = false;
  std::string footer_;
  RuleFile file_;
};

}  // namespace entail
