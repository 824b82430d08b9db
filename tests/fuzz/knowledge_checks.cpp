#include <algorithm>
#include <sstream>

#include "entail/formats/dimacs.hpp"
#include "entail/formats/exploration.hpp"
#include "entail/formats/json.hpp"
#include "entail/formats/rule_table.hpp"
#include "exploration/journal_file.hpp"
#include "fuzz/readers.hpp"
#include "language/statement_text.hpp"
#include "language/variable_declaration.hpp"

namespace entail::fuzz {
namespace {

/// A short DIMACS header can declare millions of variables, which takes seconds to process.
constexpr std::size_t kMaxHeaderDigits = 3;

template <class Write>
RuleFile round_trip_rules(const std::string& name, const Write& write) {
  std::ostringstream out;
  write(out);
  return read_rules(write_temporary_file(name, out.view()));
}

/// Returns the statements of `knowledge` that are not derived, over the attributes of `target`.
std::vector<Statement> import_saved_statements(const KnowledgeBase& knowledge,
                                               KnowledgeBase target) {
  return target.import_statements(knowledge);
}

/// Ignores statement order, because JSON and CSV store implications separately.
void assert_same_rules(const RuleFile& restored, const RuleFile& file) {
  assert_property(
      format_declaration_lines(restored.knowledge) == format_declaration_lines(file.knowledge),
      "the names and the variables round-trip");
  assert_property(
      std::ranges::is_permutation(import_saved_statements(restored.knowledge, file.knowledge),
                                  import_saved_statements(file.knowledge, file.knowledge)),
      "the statements round-trip");
  assert_property(restored.metadata == file.metadata, "the metadata round-trips");
}

void check_writers(const RuleFile& file) {
  const KnowledgeBase& knowledge = file.knowledge;
  const PruneResult unpruned{
      {knowledge.get_statements().begin(), knowledge.get_statements().end()}};
  PruneResult partly_pruned = unpruned;
  std::vector<Statement> remaining;
  for (std::size_t index = 0; index < file.spans.size(); ++index) {
    if (index % 2 == 0) {
      partly_pruned.kept[index].reset();
      partly_pruned.removals.emplace_back();
    } else {
      remaining.push_back(knowledge.get_statements()[index]);
    }
  }
  const RuleFile pruned =
      round_trip_rules(file.dimacs ? "round_trip.cnf" : "round_trip.rules",
                       [&](auto& out) { write_rules(out, file, {}, partly_pruned); });
  assert_property(pruned.spans.size() == remaining.size(),
                  "pruning writes exactly the kept statements");
  if (knowledge.get_auxiliary_count() > 0) return;
  assert_property(import_saved_statements(pruned.knowledge, knowledge) == remaining,
                  "pruning does not change the kept statements");

  assert_same_rules(
      round_trip_rules("round_trip.rules", [&](auto& out) { write_rules(out, file); }), file);
  assert_same_rules(round_trip_rules("round_trip.csv", [&](auto& out) { write_csv(out, file); }),
                    file);
  assert_same_rules(
      round_trip_rules("round_trip.json", [&](auto& out) { write_json(out, file, {}, unpruned); }),
      file);
  const RuleFile clauses =
      round_trip_rules("round_trip.cnf", [&](auto& out) { write_dimacs(out, knowledge); });
  assert_property(knowledge.get_attributes().size() == 0 ||
                      clauses.knowledge.get_attributes() == knowledge.get_attributes(),
                  "the names round-trip through DIMACS");
}

bool has_large_variable_count(std::string_view bytes) {
  const std::size_t digits = bytes.find_first_not_of("cnf \t0", bytes.find("cnf"));
  if (digits == std::string_view::npos) return false;
  const std::size_t length = bytes.find_first_not_of("0123456789", digits) - digits;
  return length > kMaxHeaderDigits && length <= std::to_string(kMaxDimacsVariables).size();
}

void check_journal_file(const std::filesystem::path& path) {
  std::optional<ExplorationResult> result;
  try {
    is_accepted([&] { result = collect_result(Exploration::read_journal(path)); });
  } catch (const Contradiction&) {
    return;
  } catch (const Violation&) {
    return;
  }
  if (!result) return;
  const RuleFile restored =
      round_trip_rules("round_trip.rules", [&](auto& out) { write_rules(out, *result); });
  assert_property(restored.knowledge.get_attributes() == result->context.attributes,
                  "the names round-trip");
  std::ostringstream examples;
  write_json(examples, result->context);
  assert_property(
      read_examples(write_temporary_file("round_trip.json", examples.view())) == result->context,
      "the examples round-trip");
}

}  // namespace

void check_knowledge(const std::string& name, std::string_view bytes) {
  if (has_large_variable_count(bytes)) return;
  RuleFile file;
  if (!is_accepted([&] { file = read_rules(write_temporary_file(name, bytes)); })) return;
  // Feature models have their own writers, which feature_model_checks.cpp covers.
  if (!file.feature_model) check_writers(file);
}

void check_rules(std::string_view bytes) {
  check_knowledge("in.rules", bytes);
  Vocabulary names;
  if (!is_accepted([&] { names = parse_attribute_list(bytes); })) return;
  assert_property(parse_names(format_names(names.get_names())) == names.get_names(),
                  "a list of names round-trips");
}

void check_dimacs(std::string_view bytes) {
  check_knowledge("in.cnf", bytes);
}

void check_lists(std::string_view bytes) {
  check_knowledge("in.txt", bytes);
}

void check_journal(std::string_view bytes) {
  check_journal_file(write_temporary_file("in.jsonl", bytes));
  // A mutated line would fail its checksum, so append each line with a new checksum.
  const std::filesystem::path path = write_temporary_file("signed.jsonl", "");
  JournalFile journal(path, JournalFile::Access::append);
  for (const Line& line : split_lines(bytes)) {
    if (!line.text.empty()) journal.append_record(std::string(line.text));
  }
  check_journal_file(path);
}

}  // namespace entail::fuzz
