#include "model/checksums.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include <boost/crc.hpp>
#include <fmt/core.h>

#include "model/condition_table.hpp"

namespace entail {

std::vector<std::string> compute_checksums(const KnowledgeBase& knowledge) {
  std::map<std::string_view, std::uint32_t> sums;
  for (const std::string& file : knowledge.get_files()) sums[file] = 0;
  auto current = sums.end();
  const auto add_source = [&](const SourceLocation& source) {
    // A statement of an imported file counts for the listed file that precedes it.
    if (const auto found = sums.find(source.file); found != sums.end()) {
      current = found;
    } else if (source.file.empty() || current == sums.end()) {
      return;
    }
    boost::crc_32_type crc;
    crc.process_bytes(source.text.data(), source.text.size());
    current->second += crc.checksum();
  };
  std::ranges::for_each(knowledge.get_sources(), add_source);
  if (const ConditionSources* conditions = knowledge.get_condition_sources()) {
    std::ranges::for_each(conditions->declarations, add_source, &VariableDomain::source);
  }
  std::vector<std::string> checksums;
  checksums.reserve(knowledge.get_files().size());
  for (const std::string& file : knowledge.get_files())
    checksums.push_back(fmt::format("{:08x}", sums[file]));
  return checksums;
}

}  // namespace entail
