// Association rules: implications that hold for most objects, but not necessarily for all.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "entail/association_rules/mining_data.hpp"
#include "entail/association_rules/rule_counts.hpp"
#include "entail/support/control.hpp"

namespace [[gnu::visibility("default")]] entail {

/// The measure by which rules are ranked. Ties go to the higher score, then to the shorter premise.
enum class RuleMeasure : std::uint8_t { score, confidence, lift, support };

/// An unset member takes its default. For `top`, `max_length` and `significance`, 0 is no limit.
struct MiningOptions {
  std::size_t min_support = 2;                 ///< The number of objects with both sides.
  double min_confidence = 0;                   ///< From 0 to 1.
  std::optional<std::size_t> max_length = {};  ///< Of a premise. 3, or 0 with `all`.
  std::optional<std::size_t> top = {};         ///< The number of rules. 30, or 0 with `all`.
  RuleMeasure sort = RuleMeasure::score;
  /// The probability of reporting any rule that is due to chance. 0.05, or 0 with `all`.
  std::optional<double> significance = {};
  /// The Jaccard similarity of two premise extents at which the worse rule is dropped. 1 disables
  /// the filter. 0.7, or 1 with `all` or a `top` of 0.
  std::optional<double> max_overlap = {};
  bool all = false;      ///< Applies no filter, so it excludes knowledge and the two limits above.
  bool explain = false;  ///< Fills `MiningResult::known_rules`.
};

struct AssociationRule {
  Attributes premise;  ///< Never empty.
  Attribute conclusion = 0;
  RuleCounts counts = {};

  bool operator==(const AssociationRule&) const = default;
};

/// A rule that the knowledge and the scales entail.
struct KnownRule {
  AssociationRule rule;
  std::vector<SourceLocation> reason = {};  ///< A minimal set of statements that entails `rule`.
};

/// The number of rules that each filter dropped. Rules that the search pruned are not counted.
struct DroppedCounts {
  std::size_t known = 0;
  std::size_t redundant = 0;
  std::size_t chance = 0;
  std::size_t overlap = 0;

  bool operator==(const DroppedCounts&) const = default;
};

struct MiningResult {
  Vocabulary attributes;
  std::vector<AssociationRule> rules = {};  ///< Best first.
  DroppedCounts dropped = {};
  /// The known rules that rank among `rules`, best first, if `MiningOptions::explain` was set.
  std::vector<KnownRule> known_rules = {};
  std::vector<ObjectViolation> violations = {};  ///< The objects that violate the knowledge.
  std::string serialized_scales = {};            ///< See `Data::serialized_scales`.
  bool complete = true;                          ///< False if the search was cancelled.
};

/// Returns the best rules of `data` that are not known, redundant, due to chance, or similar to a
/// better one. Objects may violate `knowledge`. If cancelled, returns the best rules found so far.
///
/// Throws `Error` for invalid `options` or an unknown target, `FileError` if `knowledge` names an
/// attribute that `data` lacks, and `Contradiction` if it has no model.
MiningResult find_association_rules(const MiningData& data, const KnowledgeBase& knowledge = {},
                                    const MiningOptions& options = {}, const Control& control = {});

/// A cell that contradicts a rule.
struct CellException {
  std::size_t object = 0;
  std::string object_name = {};
  std::size_t data_line = 0;  ///< 0 if the format of the data has no line per object.
  std::string column = {};    ///< For a formal context, the attribute.
  std::string found = {};
  std::string expected = {};  ///< A value, or an attribute such as `age>30`.
  AssociationRule rule = {};  ///< The best-ranked rule that the cell contradicts.
};

struct CellExceptions {
  Vocabulary attributes;
  std::vector<CellException> cells = {};  ///< By object, then by column.
  bool complete = true;
};

/// Returns the cells of `data` that contradict `result.rules`, which must be mined from `data`.
/// Omits a cell whose value a rule of at least the same confidence predicts. If cancelled, returns
/// those of the best rules.
CellExceptions find_cell_exceptions(const MiningData& data, const MiningResult& result,
                                    const Control& control = {});

}  // namespace entail
