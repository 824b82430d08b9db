// Checks the include order of the engine's modules, which docs/internals/architecture.md describes.

#include <algorithm>
#include <array>
#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/paths.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

namespace fs = std::filesystem;

constexpr auto kModules = std::to_array<std::string_view>(
    {"support",    "model",          "execution",   "language",    "closures",
     "reasoning",  "tables",         "compliance",  "enumeration", "pruning",
     "bases",      "checking",       "concepts",    "diagnostics", "association_rules",
     "validation", "feature_models", "exploration", "patterns",    "description_logic",
     "formats",    "workflows"});

struct EngineFile {
  std::string include_path;
  std::string content;
  std::size_t module_index = 0;

  [[nodiscard]] bool is_public() const { return include_path.starts_with("entail/"); }
};

/// A file's module is its directory. A public header at a released path, or in `detail/`, names the
/// module that implements it in its first line.
std::size_t find_module_index(const EngineFile& file) {
  std::string_view name = get_first_line(file.content);
  if (!file.is_public() || !consume_prefix(name, "// Module: ")) {
    name = file.include_path;
    consume_prefix(name, "entail/");
    name = name.substr(0, name.find('/'));
  }
  return static_cast<std::size_t>(std::ranges::find(kModules, name) - kModules.begin());
}

std::vector<EngineFile> read_engine_files() {
  std::vector<EngineFile> files;
  for (const char* directory : {"engine/src", "engine/include"}) {
    const fs::path root = test::get_source_directory() / directory;
    for (const fs::path& path : fs::recursive_directory_iterator(root)) {
      if (!path.has_extension()) continue;
      EngineFile& file = files.emplace_back(path.lexically_relative(root), read_text(path).content);
      file.module_index = find_module_index(file);
    }
  }
  EXPECT_GT(files.size(), 100U);
  return files;
}

TEST(Architecture, ModulesIncludeOnlyEarlierModules) {
  const std::vector<EngineFile> files = read_engine_files();
  for (const EngineFile& file : files) {
    EXPECT_LT(file.module_index, kModules.size()) << file.include_path << " has no module";
    for (const Line& line : split_lines(file.content)) {
      std::string_view path = line.text;
      if (!consume_prefix(path, "#include \"")) continue;
      // The build enforces the order for headers outside the engine.
      const auto header =
          std::ranges::find(files, path.substr(0, path.find('"')), &EngineFile::include_path);
      if (header == files.end()) continue;
      EXPECT_LE(header->module_index, file.module_index) << file.include_path << ": " << line.text;
      EXPECT_TRUE(header->is_public() || !file.is_public())
          << file.include_path << ": " << line.text;
    }
  }
}

TEST(Architecture, EngineNamesNoCommandLineFlag) {
  const std::regex flag_pattern(R"re((("|//).*[ '`(]|")(--[a-z][a-z-]+|-[koqv])[ '"`),.;=])re");
  for (const EngineFile& file : read_engine_files()) {
    if (!file.include_path.ends_with("pp")) continue;
    for (const Line& line : split_lines(file.content)) {
      if (!line.text.contains('-')) continue;
      EXPECT_FALSE(std::regex_search(std::string(line.text) + ' ', flag_pattern))
          << file.include_path << ": " << line.text;
    }
  }
}

}  // namespace
}  // namespace entail
