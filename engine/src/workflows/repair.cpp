#include "workflows/repair.hpp"

#include <algorithm>
#include <ranges>

#include "entail/formats/repairs.hpp"
#include "workflows/knowledge_input.hpp"

namespace entail {
namespace {

/// Returns the files of the statements that were read from `paths`, which includes the files that
/// they import. `paths` must have been read last.
Names find_background_files(const KnowledgeBase& knowledge, const Paths& paths) {
  const auto is_input = [&](const SourceLocation& source) {
    return !std::ranges::contains(paths, Path(source.file == "<stdin>" ? "-" : source.file));
  };
  Vocabulary files;
  for (const SourceLocation& source : knowledge.get_sources() | std::views::drop_while(is_input))
    files.add_name(source.file);
  return files.get_names();
}

}  // namespace

RepairResponse run_repair(const RepairRequest& request, WorkflowHost& host) {
  WorkflowSession session(request, host, select_output_format(request, RepairRequest::kFormats),
                          {request.input_paths, request.knowledge_paths});
  KnowledgeBase knowledge =
      load_queried_knowledge(session, request.input_paths, request.knowledge_paths);
  const RepairOptions options{request.max_repair_count,
                              find_background_files(knowledge, request.knowledge_paths)};

  const Control control = session.begin_computation();
  RepairResult result =
      request.present_attributes || request.absent_attributes
          ? find_choice_repairs(std::move(knowledge), request.present_attributes.value_or(Names{}),
                                request.absent_attributes.value_or(Names{}), options, control)
          : find_statement_repairs(knowledge, options, control);
  session.write_result(result.complete, result);
  return {session.make_report(result.complete, "", result.consistent == QueryResult::no),
          std::move(result)};
}

}  // namespace entail
