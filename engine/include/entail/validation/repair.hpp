// Finds the smallest changes that resolve a contradiction.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "entail/validation/answers.hpp"

namespace [[gnu::visibility("default")]] entail {

/// A subset-minimal set of choices or of statements without which there is a model.
struct Repair {
  Names has = {};                     ///< The selections to retract.
  Names lacks = {};                   ///< The deselections to retract.
  std::vector<StatementId> ids = {};  ///< The statements to remove.
  std::vector<SourceLocation> statements = {};
};

struct RepairOptions {
  std::size_t max_repair_count =
      3;  ///< 0 for all repairs, of which there can be exponentially many.
  /// The statements from these files are never removed.
  std::vector<std::string> background_files = {};
};

struct RepairResult {
  enum class Subject : std::uint8_t { choices, statements };

  Subject subject = Subject::statements;
  QueryResult consistent = QueryResult::unknown;  ///< `yes` if nothing needs repair.
  /// In ascending order of size. No repair that is omitted is smaller than one that is listed.
  std::vector<Repair> repairs = {};
  bool complete = true;  ///< False after cancellation; the repairs so far are valid.
};

/// Finds the fewest of the choices `has` and `lacks` to retract, so that a model of `knowledge`
/// agrees with the others. Throws `Contradiction` if `knowledge` has no model, and `FileError` for
/// an unknown attribute.
RepairResult find_choice_repairs(KnowledgeBase knowledge, const Names& has, const Names& lacks,
                                 const RepairOptions& options = {}, const Control& control = {});

/// Finds the fewest statements to remove from `knowledge`, so that it has a model. What conditions
/// imply about each other is never removed, and a statement of a feature tree only if no repair
/// exists otherwise. Throws `Contradiction` if the statements that must stay have no model.
RepairResult find_statement_repairs(const KnowledgeBase& knowledge,
                                    const RepairOptions& options = {}, const Control& control = {});

}  // namespace entail
