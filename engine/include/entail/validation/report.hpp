#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "entail/model/context.hpp"
#include "entail/support/control.hpp"
#include "entail/validation/answers.hpp"

namespace [[gnu::visibility("default")]] entail {

struct DataReport;

/// The kinds of findings, in the order in which reports list them.
enum class FindingKind : std::uint8_t {
  conflict,
  violation,
  dead,
  false_optional,
  redundant,
  vacuous,  ///< A subset of `redundant`.
  core,
  equivalent,
};

using FindingKinds = std::set<FindingKind>;

/// Returns the set of all enumerators of `FindingKind`.
FindingKinds get_all_finding_kinds();

/// A written statement that the other statements entail.
struct Redundancy {
  SourceLocation statement;
  bool removable = false;  ///< `prune` removes it; all removable ones can be removed together.
  bool vacuous = false;    ///< The other statements entail the negation of its premise.
  /// A subset-minimal set of other statements that entails it. Requires `ValidateOptions::explain`.
  std::optional<std::vector<SourceLocation>> reason = {};
  /// The baseline has it as redundant, so only its vacuity is a new finding.
  bool is_in_baseline = false;
};

/// A feature, as a row of the outline of a feature tree.
struct OutlineEntry {
  std::string name;
  std::size_t depth = 0;      ///< 0 for a root.
  std::string relation = {};  ///< To its parent, as `mandatory` or `alternative`.
  SourceLocation location = {};
};

/// The findings of `validate`. Lists are in attribute, statement or object order.
struct Report {
  std::size_t statement_count = 0;  ///< Excludes those of feature trees and of conditions.
  std::size_t attribute_count = 0;
  std::size_t auxiliary_count = 0;
  std::size_t object_count = 0;  ///< The size of `ValidateOptions::data`, or 0.

  bool consistent = true;
  std::vector<SourceLocation> conflict = {};  ///< Minimal; suppresses all other findings.
  Names core = {};                            ///< True in every model.
  Names dead = {};                            ///< False in every model.
  /// Groups of attributes that have equal values in every model, excluding `core` and `dead`. Of
  /// attributes that a feature tree or the conditions alone make equivalent, only the first counts.
  std::vector<Names> equivalent = {};
  std::vector<Redundancy> redundant = {};
  std::vector<ObjectViolation> violations = {};
  /// Maps each attribute of a finding to the declaration of its feature, or else to the first
  /// statement that contains it.
  std::map<std::string, SourceLocation> first_occurrences = {};
  /// False after cancellation: the listed findings are valid, but others may be missing.
  bool complete = true;

  /// Features that their parent implies, although they are not dead, not declared mandatory, and
  /// not the only member of a group that requires one.
  Names false_optional = {};
  Names declared_core = {};  ///< The features of `core` that the tree alone makes core.
  /// Maps each attribute of `dead` that requires another dead attribute to its root cause, which
  /// is not a key itself.
  std::map<std::string, std::string> dead_causes = {};
  std::vector<OutlineEntry> outline = {};  ///< All features, in preorder.

  FindingKinds finished_kinds = {};    ///< The kinds whose lists are complete.
  FindingKinds unfinished_kinds = {};  ///< The selected kinds whose analysis was cancelled.
  /// Set if the lists omit the findings of a baseline: whether the baseline is consistent.
  std::optional<bool> is_baseline_consistent = {};

  // The caller sets these members, which `has_failed` and the writers use.
  std::shared_ptr<const DataReport> data_report = {};  ///< The result of `check_data`, or null.
  FindingKinds failing_kinds = {};
  bool is_strict = false;

  /// Returns the entry of `attribute` in `first_occurrences`, or an empty source.
  [[nodiscard]] SourceLocation get_first_occurrence(const std::string& attribute) const {
    const auto entry = first_occurrences.find(attribute);
    return entry == first_occurrences.end() ? SourceLocation{} : entry->second;
  }
  /// Returns the number of findings of `kind`. For `violation`, it is the number of objects.
  [[nodiscard]] std::size_t count_findings(FindingKind kind) const;
  /// Returns the number of findings of `kind` that fail the validation: all for a conflict and for
  /// `failing_kinds`, and if `is_strict` is set all but `declared_core`. Violations count unless
  /// `data_report` tolerates them.
  [[nodiscard]] std::size_t count_failures(FindingKind kind) const;
  /// Returns whether the knowledge is inconsistent or the data fails its check.
  [[nodiscard]] bool has_errors() const;
  /// Returns whether there is an error or any other finding.
  [[nodiscard]] bool has_findings() const;
  /// Returns whether there is an error or any finding that `count_failures` counts.
  [[nodiscard]] bool has_failed() const;
};

struct ValidateOptions {
  /// Objects to check against the knowledge, or null. Must have all attributes that the knowledge
  /// uses. `check_data` also handles conditions and missing cells.
  const Context* data = nullptr;
  bool explain = false;  ///< Computes `Redundancy::reason`.
  /// The kinds to compute. Conflicts, and the violations of `data`, are always computed.
  FindingKinds kinds = get_all_finding_kinds();
  /// An earlier version of the knowledge, or null. Its findings are omitted, apart from a conflict
  /// and violations. They are matched by attribute names and statement content, not by line.
  const KnowledgeBase* baseline = nullptr;
};

/// Finds conflicts, dead, false-optional, core and equivalent attributes, and redundant statements
/// in `knowledge`. Throws `FileError` if `options.data` lacks an attribute that `knowledge` uses,
/// and `Stopped` if `control.stop` is requested before consistency is decided.
Report validate(const KnowledgeBase& knowledge, const ValidateOptions& options = {},
                const Control& control = {});

}  // namespace entail
