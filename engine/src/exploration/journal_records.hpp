// Serialises and parses the records of journal format 1, defined in docs/reference/journal.md.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "entail/exploration/history.hpp"
#include "entail/exploration/schema.hpp"

namespace entail {

std::string serialize_header(const Schema& schema, std::span<const ExampleChange> changes);
std::string serialize_answer(const ExpertAnswer& answer, std::span<const ExampleChange> changes,
                             const Vocabulary& names);
std::string serialize_withdrawal(std::size_t answer, std::span<const ExampleChange> changes,
                                 const Vocabulary& names);
std::string serialize_completion();

/// The state needed to resume. The tightened examples are recomputed from it.
struct JournalState {
  Schema schema = {};
  std::vector<ExpertAnswer> answers = {};
  std::set<ExampleId> dropped = {};
  bool complete = false;
};

/// Returns whether version 0.3.0 created `journal`, with its own inference for tables. Throws
/// `FileError` if `journal` is corrupt.
bool has_legacy_reading(const std::filesystem::path& journal);

/// Replays `lines`. Throws `FileError` for `file` if a record is malformed.
JournalState parse_journal(std::span<const std::string> lines, const std::string& file);

}  // namespace entail
