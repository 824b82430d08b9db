#include "formats/registry.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/dimacs.hpp"
#include "formats/data_source.hpp"
#include "formats/feature_models/readers.hpp"
#include "formats/knowledge_readers.hpp"
#include "formats/unsupported_formats.hpp"
#include "formats/xml_document.hpp"
#include "model/context_builder.hpp"
#include "support/files.hpp"
#include "support/zip_archive.hpp"

namespace entail {
namespace {

// Row 0 is the fallback. If rows share an extension, input takes the first and output the last.
constexpr auto kFormats = std::to_array<FormatDescriptor>({
    {FileFormat::automatic, ContentKind::unknown, "auto", "text", "", nullptr, false,
     parse_unidentified_source, parse_rule_text},

    {FileFormat::table, ContentKind::data, "table", "a table", ".csv .tsv", nullptr, false,
     parse_delimited_source, parse_rule_table},
    {FileFormat::cross, ContentKind::data, "cross", "a cross table", "", nullptr, false,
     parse_delimited_source},
    {FileFormat::pairs, ContentKind::data, "pairs", "a pair list", "", nullptr, false,
     parse_delimited_source},
    {FileFormat::baskets, ContentKind::data, "baskets", "a basket file", "", nullptr, false,
     parse_delimited_source},
    {FileFormat::xlsx, ContentKind::data, "xlsx", "an Excel workbook", ".xlsx .xlsm", nullptr,
     false, parse_xlsx_source},
    {FileFormat::arff, ContentKind::data, "arff", "an ARFF table", ".arff", has_arff_header, false,
     parse_arff_source},
    {FileFormat::cxt, ContentKind::data, "cxt", "a Burmeister context", ".cxt .ctx",
     has_burmeister_header, false, parse_burmeister_source, parse_constraint_context},
    {FileFormat::cex, ContentKind::data, "cex", "a Concept Explorer context", ".cex",
     has_cex_header, true, parse_cex_source},
    {FileFormat::json, ContentKind::data, "json", "a JSON context", ".json", is_json_object, false,
     parse_json_source, parse_rule_json},
    {FileFormat::fimi, ContentKind::data, "fimi", "a FIMI transaction list", ".fimi",
     has_spmf_header, true, parse_fimi},
    {FileFormat::slf, ContentKind::data, "slf", "a Galicia context", ".slf", has_slf_header, true,
     parse_slf_source},
    {FileFormat::table, ContentKind::data, "table", "a table", ".data", nullptr, false,
     parse_unidentified_source, parse_rule_text, true},
    {FileFormat::fimi, ContentKind::data, "fimi", "a FIMI transaction list", ".dat", nullptr, false,
     parse_unidentified_source, parse_rule_text, true},

    {FileFormat::rules, ContentKind::knowledge, "rules", "a rule file", ".rules",
     has_rule_file_header, false, nullptr, parse_rule_text},
    {FileFormat::json, ContentKind::knowledge, "json", "a JSON rule file", "", has_implications_key,
     true, nullptr, parse_rule_json},
    {FileFormat::csv, ContentKind::knowledge, "csv", "a CSV rule file", ".csv",
     has_rule_table_header, true, nullptr, parse_rule_table},
    {FileFormat::dimacs, ContentKind::knowledge, "dimacs", "a DIMACS formula", ".cnf .dimacs",
     has_dimacs_header, true, nullptr, parse_dimacs},
    {FileFormat::conexp_list, ContentKind::knowledge, "conexp-list",
     "a conexp-clj implication list", "", is_conexp_list, true, nullptr, parse_conexp_list},
    {FileFormat::fcar, ContentKind::knowledge, "fcar", "an fcaR implication list", "", is_fcar_list,
     true, nullptr, parse_fcar_list},
    {FileFormat::uvl, ContentKind::knowledge, "uvl", "a UVL feature model", ".uvl", has_uvl_header,
     true, nullptr, parse_uvl},
    {FileFormat::feature_ide, ContentKind::knowledge, "featureide", "a FeatureIDE model", ".xml",
     has_feature_ide_header, true, nullptr, parse_feature_ide},

    {FileFormat::conexp_json, ContentKind::output, "conexp-json"},
    {FileFormat::text, ContentKind::output, "text"},
    {FileFormat::html, ContentKind::output, "html", "", ".html"},
    {FileFormat::sarif, ContentKind::output, "sarif", "", ".sarif"},
    {FileFormat::dot, ContentKind::output, "dot", "", ".dot"},
    {FileFormat::svg, ContentKind::output, "svg", "", ".svg"},
    {FileFormat::scales, ContentKind::output, "scales", "", ".scales"},
    {FileFormat::scale_rules, ContentKind::output, "scale-rules"},
    {FileFormat::unsupported, ContentKind::output, "unsupported", "",
     ".xlsx .xlsm .slf .xls .ods .parquet .docx .doc .odt .pptx .ppt .odp .pdf .png .jpg .jpeg "
     ".gif .zip .gz "
     ".zst"},
});

bool has_extension(const FormatDescriptor& descriptor, std::string_view extension) {
  return is_listed_extension(descriptor.extensions, extension);
}

const FormatDescriptor* find_input_descriptor(std::string_view extension) {
  const auto* found = std::ranges::find_if(kFormats, [&](const FormatDescriptor& row) {
    return row.kind != ContentKind::output && has_extension(row, extension);
  });
  return found == kFormats.end() ? nullptr : found;
}

const FormatDescriptor& get_descriptor(FileFormat format) {
  return *std::ranges::find(kFormats, format, &FormatDescriptor::format);
}

const FormatDescriptor& identify_format(const Text& text, std::string_view extension) {
  reject_unsupported_text(text);
  const std::string_view content = trim_whitespace(text.content);
  for (const FormatDescriptor& row : kFormats) {
    if (row.overrides_extension && row.detect_format(content)) return row;
  }
  if (content.starts_with("<?xml")) {
    throw FileError(DiagnosticCode::unsupported_format, {text.name},
                    fmt::format("cannot read XML with the root element <{}>",
                                truncate_text(get_xml_root_name(content))),
                    {"the supported XML formats are those of Concept Explorer and FeatureIDE"});
  }
  const FormatDescriptor* by_extension = find_input_descriptor(extension);
  if (by_extension != nullptr && !by_extension->has_generic_extensions) return *by_extension;
  for (const FormatDescriptor& row : kFormats) {
    if (row.detect_format != nullptr && row.detect_format(content)) return row;
  }
  return by_extension != nullptr ? *by_extension : kFormats.front();
}

/// The names of the entries of a ZIP archive are not compressed.
bool is_workbook(std::string_view bytes, std::string_view extension) {
  return bytes.starts_with(kZipSignature) &&
         (has_extension(get_descriptor(FileFormat::xlsx), extension) ||
          bytes.contains("xl/workbook.xml"));
}

/// For a workbook, `options.format` selects the reading of its cells.
const FormatDescriptor& select_descriptor(const Input& input, FileFormat format) {
  if (format == FileFormat::automatic) return *input.descriptor;
  const FormatDescriptor& row = get_descriptor(format);
  if (row.parse_data == nullptr) {
    throw std::invalid_argument(
        fmt::format("parse_data: options.format is {}, expected a data format", row.name));
  }
  const bool is_binary =
      input.descriptor->format == FileFormat::xlsx && input.text.content.starts_with(kZipSignature);
  if (!is_binary || format == FileFormat::xlsx) return row;
  if (row.parse_data == parse_delimited_source) return *input.descriptor;
  throw FileError(DiagnosticCode::conflicting_options, {input.text.name},
                  fmt::format("cannot read a workbook as {}", row.description),
                  {"remove {}", {{"data_format"}}});
}

}  // namespace

std::string_view get_format_name(FileFormat format) {
  return get_descriptor(format).name;
}

std::optional<FileFormat> find_output_format(const std::filesystem::path& path) {
  const std::string extension = get_extension(path);
  for (const FormatDescriptor& row : kFormats | std::views::reverse) {
    if (!row.has_generic_extensions && has_extension(row, extension)) return row.format;
  }
  return std::nullopt;
}

std::optional<FileFormat> find_input_format(const std::filesystem::path& path) {
  const FormatDescriptor* row = find_input_descriptor(get_content_extension(path));
  return row != nullptr ? std::optional(row->format) : std::nullopt;
}

Input read_input(const std::filesystem::path& path) {
  const std::string extension = get_content_extension(path);
  Text text = read_bytes(path);
  if (is_workbook(text.content, extension)) {
    return {path, std::move(text), &get_descriptor(FileFormat::xlsx)};
  }
  reject_unsupported_file(text, extension);
  text = decode_text(text.name, text.content);
  const FormatDescriptor& descriptor = identify_format(text, extension);
  return {path, std::move(text), &descriptor};
}

DataSource parse_data(const Input& input, const TableOptions& options) {
  DataSource source = parse_sparse_data(input, options);
  if (!source.sparse) return source;
  SparseContext sparse = std::exchange(*source.sparse, {});
  source.content = make_context_from_incidences(input.text.name, sparse.objects,
                                                std::move(sparse.attributes), sparse.incidences);
  source.sparse->line_numbers = std::move(sparse.line_numbers);
  return source;
}

DataSource parse_sparse_data(const Input& input, const TableOptions& options) {
  const FormatDescriptor& row = select_descriptor(input, options.format);
  if (row.parse_data != nullptr) return row.parse_data(input.text, options);
  throw FileError(
      DiagnosticCode::wrong_content, {input.text.name},
      fmt::format("expected data, but the file is {}, which is knowledge", row.description),
      {"pass the file with {}, or override the detection with {}",
       {{"knowledge"}, {"data_format"}}});
}

RuleFile parse_knowledge(Input input) {
  const FormatDescriptor& row = *input.descriptor;
  if (row.parse_knowledge != nullptr) return row.parse_knowledge(std::move(input.text));
  throw FileError(
      DiagnosticCode::wrong_content, {input.text.name},
      fmt::format("expected knowledge, but the file is {}, which is data", row.description),
      {"compute its rules with 'entail base'"});
}

}  // namespace entail
