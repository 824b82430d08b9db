// Questions a rule base, tries out one more rule, and takes it back.

#include <iostream>

#include <entail/entail.hpp>

int main() try {
  entail::Advisor shop(entail::read_knowledge({"shop.rules"}));
  entail::write_text(std::cout, shop.ask("road -> disc brakes"));
  const entail::StatementId idea = shop.add("road -> electric");
  entail::write_text(std::cout, shop.ask("road -> disc brakes"));
  shop.withdraw(idea);
  const entail::Report report = shop.validate();
  std::cout << report.redundant.size() << " redundant statements\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
