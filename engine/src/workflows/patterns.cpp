#include "workflows/patterns.hpp"

#include <fmt/core.h>

#include "entail/patterns/writers.hpp"
#include "workflows/concept_output.hpp"

namespace entail {
namespace {

FileFormat select_pattern_format(const PatternsRequest& request) {
  if (request.output == PatternOutput::context) {
    return select_output_format(request, std::array{FileFormat::cxt});
  }
  const std::span<const FileFormat> formats = PatternsRequest::kFormats;
  const bool is_list = request.output == PatternOutput::concepts && !request.listing.is_count_only;
  return select_output_format(request, is_list ? formats : formats.first(2),
                              {"add {} to write a context", {{"context"}}});
}

/// Returns table options that keep every column named in `request.options` as data.
TableOptions resolve_table_options(const PatternsRequest& request) {
  const PatternOptions& patterns = request.options;
  TableOptions options = resolve_data_options(request.data, request.is_verbose).table;
  options.text_columns = patterns.sets;
  options.text_columns.append_range(patterns.sequences);
  options.data_columns = patterns.intervals;
  options.data_columns.append_range(options.text_columns);
  options.data_columns.append_range(patterns.columns.value_or(Names{}));
  for (const auto& parameters : {patterns.grid, patterns.length_below}) {
    for (const ColumnParameter& parameter : parameters) {
      if (!parameter.column.empty()) options.data_columns.push_back(parameter.column);
    }
  }
  return options;
}

PatternStructure load_patterns(WorkflowSession& session, const PatternsRequest& request) {
  const Table table = read_table(request.input_path, resolve_table_options(request));
  session.add_diagnostics(table.diagnostics);
  TablePatterns patterns = to_patterns(table, request.options);
  session.add_diagnostics(patterns.diagnostics);
  return std::move(patterns.structure);
}

}  // namespace

PatternsResponse run_patterns(const PatternsRequest& request, WorkflowHost& host) {
  const FileFormat format = select_pattern_format(request);
  WorkflowSession session(request, host, format, {{request.input_path}});
  PatternStructure structure = load_patterns(session, request);
  const std::size_t min_support = request.min_support.to_count(structure.get_objects().size());
  const auto make_response = [&](auto& result, bool is_complete, const std::string& summary) {
    return PatternsResponse{session.make_report(is_complete, summary),
                            {std::move(structure), std::move(result)}};
  };

  if (request.output == PatternOutput::context) {
    Context context = build_representation_context(structure, session.begin_computation());
    session.write_result(true, context);
    return make_response(context, true,
                         fmt::format("{}, {}", format_count(context.get_objects().size(), "object"),
                                     format_count(context.get_attributes().size(), "attribute")));
  }
  if (request.output == PatternOutput::implications) {
    Base base = find_pattern_implications(structure, min_support, session.begin_computation());
    session.write_output(base.metadata.complete, [&](std::ostream& out) {
      format == FileFormat::json ? write_pattern_implications_as_json(out, base)
                                 : write_pattern_implications(out, base);
    });
    return make_response(base, base.metadata.complete, format_count(base.rules.size(), "rule"));
  }
  if (request.listing.is_count_only) {
    ConceptCount count =
        count_pattern_concepts(structure, min_support, session.begin_computation());
    session.write_result(count.metadata.complete, count);
    return make_response(count, count.metadata.complete, format_count(count.count, "concept"));
  }
  PatternConcepts result = find_and_write_concepts(
      session, request.listing, structure,
      [&](std::size_t max_count, const Control& control) {
        return find_pattern_concepts(structure, min_support, control, max_count);
      },
      [&](const PatternConcepts& list) { return to_diagram(structure, list); });
  return make_response(result, result.metadata.complete,
                       format_count(result.extents.size(), "concept"));
}

}  // namespace entail
