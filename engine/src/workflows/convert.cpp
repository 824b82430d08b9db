#include "workflows/convert.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "entail/formats/context_formats.hpp"
#include "entail/formats/feature_model.hpp"
#include "formats/data_readers.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/registry.hpp"
#include "support/files.hpp"
#include "workflows/session.hpp"

namespace entail {
namespace {

FileFormat select_target_format(const ConvertRequest& request) {
  const Path path = request.output_path.value_or("");
  std::optional<FileFormat> format = request.format;
  if (!format) format = find_context_format(path);
  if (!format) format = find_output_format(path);
  if (format && std::ranges::contains(ConvertRequest::kFormats, *format)) {
    return format == FileFormat::cross ? FileFormat::csv : *format;
  }
  throw Error(DiagnosticCode::unsupported_format,
              path.empty() ? "missing output format"
                           : fmt::format("the extension of '{}' selects no supported output format",
                                         path.string()),
              {"select one with {}, or by the extension of {}", {{"format"}, {"output"}}});
}

bool is_knowledge_only(FileFormat format) {
  using enum FileFormat;
  return std::ranges::contains(std::array{rules, dimacs, uvl, feature_ide, conexp_json}, format);
}

/// If the content is ambiguous, `target` decides. A `.cxt` file is data or a constraint context.
bool is_data_conversion(const Input& input, FileFormat target) {
  if (input.get_kind() == ContentKind::knowledge) return false;
  const bool is_data = input.get_kind() == ContentKind::data;
  if (is_knowledge_only(target)) return is_data && input.descriptor->format != FileFormat::cxt;
  return is_data || target != FileFormat::json;
}

std::string summarize_knowledge(const RuleFile& file) {
  if (file.feature_model) {
    return fmt::format("{} and {}",
                       format_count(file.feature_model->tree.features.size(), "feature"),
                       format_count(file.feature_model->constraints.size(), "constraint"));
  }
  const KnowledgeBase& knowledge = file.knowledge;
  const auto is_listed = [&](Attribute attribute) {
    return knowledge.get_attribute_kind(attribute) != AttributeKind::implicit;
  };
  const auto attribute_count =
      std::ranges::count_if(make_attribute_range(knowledge.get_attributes().size()), is_listed);
  // Derived statements have no span.
  return fmt::format("{} over {}", format_count(file.spans.size(), "statement"),
                     format_count(static_cast<std::size_t>(attribute_count), "attribute"));
}

/// Reports what `target` keeps only as statements.
void add_structure_notes(WorkflowSession& session, const RuleFile& file, FileFormat target) {
  using enum FileFormat;
  if (file.feature_model && target != uvl && target != feature_ide) {
    session.add_note(
        DiagnosticCode::information_lost,
        "the feature tree is written as statements, without the attributes of features");
  }
  if (target == dimacs && file.knowledge.has_conditions()) {
    session.add_note(DiagnosticCode::information_lost,
                     "DIMACS has no variables with values; the conditions become attributes, "
                     "related by clauses");
  }
}

void write_converted_content(WorkflowSession& session, const auto& content) {
  session.begin_computation();
  std::vector<Diagnostic> losses;
  session.write_output(true, [&](std::ostream& out) {
    losses = write_converted(out, session.get_output_options(), content);
  });
  session.add_diagnostics(losses);
}

}  // namespace

ConvertResponse run_convert(const ConvertRequest& request, WorkflowHost& host) {
  using enum FileFormat;
  const FileFormat target = select_target_format(request);
  WorkflowSession session(request, host, target, {{request.input_path}});
  if (get_extension(request.output_path.value_or("")) == ".tsv") {
    session.get_output_options().separator = '\t';
  }
  const DataOptions options = resolve_data_options(request.data, request.is_verbose);
  Input input = read_input(request.input_path);
  const auto make_error = [&, file = input.text.name](const char* content, const char* hint) {
    return FileError(DiagnosticCode::wrong_content, {file},
                     fmt::format("cannot convert {} to {}", content, get_format_name(target)),
                     {hint});
  };

  if (options.table.format == automatic && !is_data_conversion(input, target)) {
    if (!is_knowledge_only(target) && target != json && target != csv) {
      throw make_error("knowledge",
                       "it can be written as rules, json, csv, dimacs or conexp-json, and a "
                       "feature model also as uvl or featureide");
    }
    RuleFile file = load_rules(std::move(input));
    write_converted_content(session, file);
    add_structure_notes(session, file, target);
    const std::string summary = summarize_knowledge(file);
    return {session.make_report(true, summary), std::move(file)};
  }
  if (is_knowledge_only(target)) throw make_error("data", "use 'base' to find its rules");
  std::vector<Input> inputs;
  inputs.push_back(std::move(input));
  Data data = parse_data_files(std::move(inputs), options);
  session.add_diagnostics(data.diagnostics);
  if ((target == scales || target == scale_rules) && !data.scaling) {
    throw make_error("a formal context", "only a table has scales");
  }
  write_converted_content(session, data);
  const std::string summary =
      fmt::format("{} and {}", format_count(data.context.get_rows().size(), "object"),
                  format_count(data.context.get_attributes().size(), "attribute"));
  return {session.make_report(true, summary), std::move(data)};
}

}  // namespace entail
