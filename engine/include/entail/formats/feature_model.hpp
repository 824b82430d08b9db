// Feature models in UVL and in FeatureIDE's XML. `read_rules` and `read_knowledge` read both.
#pragma once

#include <iosfwd>
#include <set>
#include <string>
#include <vector>

#include "entail/formats/rule_file.hpp"
#include "entail/model/feature_tree.hpp"
#include "entail/model/file_format.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The depth of brackets in the attributes of a UVL feature.
inline constexpr std::size_t kMaxUvlAttributeDepth = 100;
/// The size of the files that a UVL model imports, counting each use and the name prefixes.
inline constexpr std::size_t kMaxImportedBytes = 100'000'000;
/// The literals of a formula that replaces a counting constraint.
inline constexpr std::size_t kMaxCountingLiterals = 1'000'000;

struct CrossTreeConstraint {
  Formula formula = {};  ///< As written. Its attributes are feature indices.
  SourceLocation source = {};
  /// `begin` to `end` is the text that pruning removes, and is empty for an imported constraint.
  /// In a list, `line_begin` and `line_end` also enclose the separators before and after it.
  RuleFile::Span span = {};
};

/// A feature model as written, with its imports expanded.
struct FeatureModel {
  FileFormat format = FileFormat::uvl;  ///< `uvl` or `feature_ide`.
  FeatureTree tree = {};
  std::vector<CrossTreeConstraint> constraints = {};
  std::string namespace_name = {};  ///< In UVL syntax. Empty if there is none.
  /// The kinds of content that the file has but this object lacks, such as `comments`. None of
  /// them affects the configurations.
  std::set<std::string> omitted_content = {};
  RuleFile::Span constraints_header = {};  ///< UVL's `constraints` line, if any.
  std::string bom_encoding = {};           ///< As in `Text`.
};

/// Parses UVL at the Boolean level, and reads its imports relative to `text.name`. Sets
/// `RuleFile::feature_model`. Throws `FileError` for invalid input or another language level.
RuleFile parse_uvl(Text text);

/// Parses FeatureIDE's XML. Sets `RuleFile::feature_model`. Throws `FileError` for invalid input.
RuleFile parse_feature_ide(Text text);

/// Writes `model` as one UVL file with the same configurations. Returns notes on lost information.
std::vector<Diagnostic> write_uvl(std::ostream& out, const FeatureModel& model);

/// Writes `model` as FeatureIDE's XML with the same configurations. Groups that the format lacks
/// become constraints. Returns notes on lost information. Throws `Error`, before writing, if such a
/// constraint exceeds `kMaxCountingLiterals`.
std::vector<Diagnostic> write_feature_ide(std::ostream& out, const FeatureModel& model);

/// Writes the bytes of the feature model `file`, without the constraints that `pruned` removed.
/// Constraints of imported files and statements of the tree are unaffected.
void write_pruned_feature_model(std::ostream& out, const RuleFile& file, const PruneResult& pruned);

}  // namespace entail
