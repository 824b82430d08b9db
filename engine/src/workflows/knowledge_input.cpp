#include "workflows/knowledge_input.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "entail/formats/rule_file.hpp"
#include "model/condition_table.hpp"

namespace entail {

KnowledgeBase load_queried_knowledge(WorkflowSession& session, Paths paths,
                                     const Paths& background_paths) {
  paths.append_range(background_paths);
  if (paths.empty()) {
    throw Error(DiagnosticCode::missing_option, "missing knowledge: expected at least one file");
  }
  const auto check_metadata = [&](const Path& path, const ResultMetadata& metadata) {
    const auto add_note = [&](const std::string& limitation) {
      session.add_note(DiagnosticCode::incomplete_input,
                       fmt::format("{} {}, so it may not entail every rule of its data",
                                   path.string(), limitation));
    };
    if (!metadata.complete) add_note("is marked incomplete");
    if (metadata.min_support > 0) {
      add_note(fmt::format("was computed with a minimum support of {}", metadata.min_support));
    }
    for (const Path background : metadata.background_files) {
      if (std::ranges::contains(paths, background.filename(), &Path::filename)) continue;
      add_note(fmt::format("is relative to {}, which is not given", background.string()));
    }
  };
  KnowledgeBase knowledge = read_knowledge(paths, check_metadata);
  session.add_diagnostics(find_unordered_thresholds(knowledge));
  if (knowledge.get_auxiliary_count() > 0) {
    session.add_note(DiagnosticCode::auxiliary_variables,
                     fmt::format("treating {} as auxiliary, in addition to {}",
                                 format_count(knowledge.get_auxiliary_count(), "unnamed variable"),
                                 format_count(knowledge.get_attributes().size(), "attribute")));
  }
  return knowledge;
}

}  // namespace entail
