#include "fuzz/readers.hpp"

#include <array>
#include <stdexcept>

#include "entail/formats/exploration.hpp"
#include "entail/formats/turtle.hpp"
#include "support/fixtures.hpp"

namespace entail::fuzz {
namespace {

/// Checks the readers that delegate parsing to pugixml, serd, libcsv or nlohmann/json.
void check_libraries(std::string_view bytes) {
  check_data("data.cex", bytes);
  check_data("data.json", bytes);
  check_knowledge("rules.json", bytes);
  check_knowledge("rules.csv", bytes);
  is_accepted([&] { read_examples(write_temporary_file("examples.json", bytes)); });
  is_accepted([&] { parse_graphs(std::array{decode_text("graph.ttl", bytes)}); });
}

}  // namespace

const std::map<std::string, Check>& get_reader_checks() {
  static const std::map<std::string, Check> checks = {{"arff", check_arff},
                                                      {"checkpoint", check_checkpoint},
                                                      {"cxt", check_burmeister},
                                                      {"dimacs", check_dimacs},
                                                      {"fimi", check_fimi},
                                                      {"journal", check_journal},
                                                      {"libraries", check_libraries},
                                                      {"lists", check_lists},
                                                      {"rules", check_rules},
                                                      {"scales", check_scales},
                                                      {"table", check_table},
                                                      {"baskets", check_baskets},
                                                      {"compression", check_compression},
                                                      {"slf", check_slf},
                                                      {"xlsx", check_xlsx},
                                                      {"uvl", check_uvl},
                                                      {"featureide", check_feature_ide}};
  return checks;
}

std::filesystem::path write_temporary_file(const std::string& name, std::string_view bytes) {
  static test::TemporaryDirectory directory;
  return directory.write_file(name, bytes);
}

bool is_accepted(const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const FileError& error) {
    decode_text("error message", error.what());
    return false;
  }
}

void assert_property(bool condition, std::string_view property) {
  if (!condition) throw std::logic_error("property violated: " + std::string(property));
}

}  // namespace entail::fuzz
