#include "workflows/concepts.hpp"

#include "entail/compliance/bind_conditions.hpp"
#include "entail/formats/scale_file.hpp"
#include "workflows/concept_output.hpp"
#include "workflows/input_set.hpp"

namespace entail {

ConceptsResponse run_concepts(const ConceptsRequest& request, WorkflowHost& host) {
  const std::span<const FileFormat> formats = ConceptsRequest::kFormats;
  WorkflowSession session(
      request, host,
      select_output_format(request, request.listing.is_count_only ? formats.first(3) : formats),
      {{request.input_path}, request.knowledge_paths});
  Text scales;
  KnowledgeBase background = read_background(request.knowledge_paths, scales);
  if (request.data.has_scales()) scales = {};
  Data data = load_data(
      session, request.input_path,
      enforce_saved_scales(scales, resolve_data_options(request.data, request.is_verbose)));
  add_violation_note(session, data.scale_violations, "the saved scales do not cover");
  background = bind_conditions(background, data);
  // Every intent is closed under the scales alone.
  if (!background.get_statements().empty()) background.append_knowledge(data.scale_knowledge);
  const Context& context = data.context;
  const std::size_t min_support = request.min_support.to_count(context.get_rows().size());

  const auto make_report = [&](const auto& result, std::size_t concept_count) {
    add_violation_note(session, result.violations, "the knowledge does not hold for");
    if (result.violations.empty() && !request.knowledge_paths.empty()) {
      session.add_note(DiagnosticCode::status,
                       "the data satisfies the knowledge, so no concept is excluded");
    }
    return session.make_report(result.metadata.complete, format_count(concept_count, "concept"));
  };
  if (request.listing.is_count_only) {
    ConceptCount result =
        count_concepts(context, background, min_support, session.begin_computation());
    session.write_result(result.metadata.complete, result);
    return {make_report(result, result.count), {std::move(data), std::move(result)}};
  }
  ConceptList result = find_and_write_concepts(
      session, request.listing, context,
      [&](std::size_t max_count, const Control& control) {
        return find_concepts(context, background, {min_support, max_count}, control);
      },
      [&](const ConceptList& list) { return to_diagram(context, list.concepts); });
  return {make_report(result, result.concepts.size()), {std::move(data), std::move(result)}};
}

}  // namespace entail
