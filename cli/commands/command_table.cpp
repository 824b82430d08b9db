#include <array>

#include "commands/command.hpp"

namespace entail::cli {

std::span<const CommandDescriptor> get_commands() {
  constexpr const char* kData = "Commands on data";
  constexpr const char* kKnowledge = "Commands on knowledge";
  constexpr const char* kOther = "Other commands";
  static constexpr auto kCommands = std::to_array<CommandDescriptor>({
      {kData, "axioms", declare_axioms_command,
       "Find a base of the EL concept inclusions that hold in RDF data",
       "entail axioms family.ttl --depth 2 --roles hasChild --min-support 2 -o family.ofn"},
      {kData, "base", declare_base_command,
       "Find the rules that hold in data and do not follow from the knowledge",
       "entail base patients.csv -k known.rules --min-support 5% -o base.rules",
       /*supports_ranks=*/true},
      {kData, "concepts", declare_concepts_command,
       "List or count the concepts, or draw their lattice",
       "entail concepts data.csv --min-support 20% -o lattice.svg"},
      {kData, "diagnose", declare_diagnose_command,
       "Find good diagnostic tests, which separate a class from the others",
       "entail diagnose mushrooms.csv --target class=poisonous --cover --irredundant"},
      {kData, "mine", declare_mine_command,
       "Find the few rules worth reading in data with exceptions",
       "entail mine churn.csv --target Churn -k known.rules -o rules.html\n"
       "  entail mine addresses.csv --exceptions"},
      {kData, "patterns", declare_patterns_command, "Find pattern concepts or pattern implications",
       "entail patterns flowers.csv --implications --grid 0.5 --min-support 20%"},
      {kKnowledge, "ask", declare_ask_command,
       "Decide entailment, with a reason or a counter-example",
       "entail ask 'electric -> disc brakes' shop.rules\n"
       "  entail ask questions.rules shop.rules\n"
       "  entail ask --has 'road, electric' --lacks battery shop.rules"},
      {kKnowledge, "closure", declare_closure_command,
       "List the attributes that the given attributes imply or exclude",
       "entail closure 'mountain, electric' shop.rules"},
      {kKnowledge, "diff", declare_diff_command, "Compare two knowledge bases semantically",
       "git show HEAD:shop.rules | entail diff - shop.rules"},
      {kKnowledge, "prune", declare_prune_command, "Remove the redundant statements of a file",
       "entail prune mine.rules -k known.rules -v -o mine.rules"},
      {kKnowledge, "repair", declare_repair_command,
       "Find the fewest choices or statements to retract from a contradiction",
       "entail repair car.uvl --has 'Electric, Towbar'\n"
       "  entail repair merged.rules"},
      {kKnowledge, "validate", declare_validate_command,
       "Find contradictions, dead or core attributes, redundancy, violations",
       "entail validate shop.rules --data orders.csv --strict\n"
       "  entail validate shop.rules --explain 7"},
      {kOther, "convert", declare_convert_command, "Convert data or knowledge to another format",
       "entail convert patients.csv --scale age=cuts:18,65 -o patients.cxt\n"
       "  entail convert shop.rules -o shop.cnf"},
      {kOther, "explore", declare_explore_command,
       "Run attribute exploration with a person or a program as the expert",
       "entail explore birds.jsonl --attributes 'bird, wings, flies' -k known.rules"},
  });
  return kCommands;
}

}  // namespace entail::cli
