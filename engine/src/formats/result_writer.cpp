#include "formats/result_writer.hpp"

#include <ostream>
#include <stdexcept>

#include <fmt/core.h>

#include "entail/formats/context_formats.hpp"
#include "entail/formats/dimacs.hpp"
#include "entail/formats/feature_model.hpp"
#include "entail/formats/scale_file.hpp"
#include "formats/conexp/conexp_rule_writer.hpp"
#include "formats/registry.hpp"

namespace entail {
namespace {

const FeatureModel& get_feature_model(const RuleFile& file) {
  if (file.feature_model) return *file.feature_model;
  throw Error(DiagnosticCode::not_representable,
              "cannot write a feature model: the input has no feature tree",
              {"rules can be written as rules, json, csv, dimacs or conexp-json"});
}

}  // namespace

void throw_missing_writer(FileFormat format) {
  throw std::invalid_argument(
      fmt::format("write_result: options.format is {}, expected a format that the result supports",
                  get_format_name(format)));
}

std::vector<Diagnostic> write_converted(std::ostream& out, const OutputOptions& options,
                                        const RuleFile& file) {
  const std::vector<Statement>& statements = file.knowledge.get_statements();
  switch (options.format) {
    case FileFormat::conexp_json:
      return write_conexp_implications(out, file);
    case FileFormat::uvl:
      return write_uvl(out, get_feature_model(file));
    case FileFormat::feature_ide:
      return write_feature_ide(out, get_feature_model(file));
    case FileFormat::rules:
      write_rules(out, file);
      return {};
    case FileFormat::dimacs:
      write_dimacs(out, file.knowledge, file.metadata);
      return {};
    case FileFormat::json:
      write_json(out, file, {}, {{statements.begin(), statements.end()}});
      return {};
    case FileFormat::csv:
    case FileFormat::cross:
    case FileFormat::table:
      write_csv(out, file);
      return {};
    default:
      throw_missing_writer(options.format);
  }
}

std::vector<Diagnostic> write_converted(std::ostream& out, const OutputOptions& options,
                                        const Data& data) {
  const std::vector<Statement>& scale_statements = data.scale_knowledge.get_statements();
  if (options.format == FileFormat::scales) {
    out << format_scale_file(data.scaling.value());
    return {};
  }
  if (options.format == FileFormat::scale_rules) {
    write_rules(out, Base{.attributes = data.context.get_attributes(), .scales = scale_statements});
    return {};
  }
  const FileFormat format = options.format == FileFormat::csv ? FileFormat::cross : options.format;
  std::vector<Diagnostic> losses = write_context(out, data.context, format, options.separator);
  if (!scale_statements.empty()) {
    losses.insert(losses.begin(),
                  make_note(DiagnosticCode::information_lost,
                            "a context cannot store the statements that the scales imply",
                            {"write them with {}, and pass that file with {}",
                             {{"format", "scale-rules"}, {"knowledge"}}}));
  }
  return losses;
}

}  // namespace entail
