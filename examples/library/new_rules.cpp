// Prints the rules that hold in a cross table and do not follow from a file of known rules.

#include <iostream>

#include <entail/entail.hpp>

int main() try {
  const entail::Data data = entail::read_data("animals.cxt");
  const entail::KnowledgeBase known = entail::read_knowledge({"animals.rules"});
  entail::write_rules(std::cout, entail::find_base(data.context, known));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
