#include "formats/saved_conditions.hpp"

#include <utility>

#include "compliance/scale_conditions.hpp"
#include "entail/formats/scale_file.hpp"

namespace entail {

void relate_saved_scales(KnowledgeBase& knowledge, const Text& saved) {
  if (saved.content.empty()) return;
  DataOptions options;
  parse_scales(saved, options);
  std::vector<ScaledColumn> columns;
  columns.reserve(options.scales.choices.size());
  for (auto& [name, scale] : options.scales.choices) {
    columns.push_back({std::move(name), std::move(scale)});
  }
  relate_scales(knowledge, columns, options.table.ignored_columns);
}

}  // namespace entail
