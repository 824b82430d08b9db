#include "formats/data_source.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "entail/formats/burmeister.hpp"
#include "entail/formats/data_file.hpp"
#include "entail/support/errors.hpp"
#include "formats/baskets/basket_syntax.hpp"
#include "formats/grid_source.hpp"
#include "formats/option_validation.hpp"
#include "formats/pairs/pair_list.hpp"
#include "formats/registry.hpp"
#include "formats/xml_document.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

Table convert_context_to_table(const Context& context, const std::string& file,
                               std::vector<std::size_t> line_numbers) {
  Table table{file, context.get_objects()};
  table.line_numbers = std::move(line_numbers);
  table.line_numbers.resize(table.objects.size());
  for (Attribute attribute = 0; attribute < context.get_attributes().size(); ++attribute) {
    Column column{context.get_attributes().get_name(attribute),
                  attribute + std::size_t{1},
                  Column::Kind::yes_no,
                  {"no", "yes"},
                  {0, 1}};
    for (const AttributeSet& row : context.get_rows())
      column.cells.push_back(row[attribute] ? 1 : 0);
    table.columns.push_back(std::move(column));
  }
  return table;
}

void validate_boolean_cells(const Table& table) {
  for (const Column& column : table.columns) {
    if (column.kind == Column::Kind::yes_no) continue;
    for (std::size_t object = 0; object < table.objects.size(); ++object) {
      if (column.is_missing(object) || parse_boolean(column.get_text(object))) continue;
      throw FileError(
          DiagnosticCode::invalid_value, {table.file, table.line_numbers[object]},
          fmt::format("invalid cross table cell '{}' in column \"{}\": expected a Boolean value",
                      truncate_text(column.get_text(object)), truncate_text(column.name)));
    }
  }
}

DataSource make_table_source(Table table, FileFormat format) {
  Diagnostics diagnostics = table.diagnostics;
  return {.content = std::move(table), .diagnostics = std::move(diagnostics), .format = format};
}

DataSource convert_text_table(RawTable raw, const TableOptions& options) {
  Table table = infer_table(std::move(raw), options);
  if (options.format != FileFormat::cross) {
    return make_table_source(std::move(table), FileFormat::table);
  }
  validate_boolean_cells(table);
  return make_table_source(std::move(table), FileFormat::cross);
}

/// Text cells with decimal commas must not turn the stored number 1.234 into 1234.
DataSource convert_sheet_table(RawTable raw, const TableOptions& options) {
  const auto has_ambiguous_point = [](const RawColumn& column) {
    return std::ranges::any_of(column.dictionary.get_names(), [](const std::string& text) {
      return text.contains('.') && parse_quantity(text, ',') && parse_quantity(text, '.');
    });
  };
  TableOptions sheet_options = options;
  if (!options.decimal_mark && std::ranges::any_of(raw.columns, has_ambiguous_point)) {
    sheet_options.decimal_mark = '.';
  }
  return convert_text_table(std::move(raw), sheet_options);
}

/// Visits the rows of `table`, without the blank columns at its left.
void visit_table_rows(const RawTable& table, const RowVisitor& visit_row) {
  const std::span columns(std::ranges::find_if_not(table.columns, &RawColumn::is_blank),
                          table.columns.end());
  std::vector<std::string_view> cells(columns.size());
  for (std::size_t row = 0; row < table.line_numbers.size(); ++row) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      cells[index] = columns[index].get_text(row);
    }
    if (!visit_row({cells, table.line_numbers[row]})) return;
  }
}

/// ARFF and JSON define their own missing-value marker and decimal mark, so the defaults of
/// `options` do not apply.
DataSource make_typed_table_source(RawTable raw, const TableOptions& options, FileFormat format) {
  if (options.object_column || options.item_column) {
    return convert_long_table(std::move(raw), options);
  }
  TableOptions typed_options = options;
  if (has_default_markers(options)) typed_options.missing_markers.clear();
  typed_options.decimal_mark = '.';
  Table table = infer_table(std::move(raw), typed_options);
  record_markers(table.layout, options);
  return make_table_source(std::move(table), format);
}

}  // namespace

bool has_arff_header(std::string_view content) {
  while (content.starts_with('%')) {
    consume_line(content);
    content = trim_whitespace(content);
  }
  return to_lower_case(get_first_line(content).substr(0, 9)) == "@relation" &&
         !is_spmf_metadata(content);
}

bool has_burmeister_header(std::string_view content) {
  const std::string_view line = trim_whitespace(get_first_line(content));
  return line == "B" || line == "b";
}

bool has_cex_header(std::string_view content) {
  return get_xml_root_name(content) == "ConceptualSystem";
}

bool has_slf_header(std::string_view content) {
  return content.starts_with('[') &&
         to_lower_case(trim_whitespace(get_first_line(content))) == "[lattice]";
}

bool has_spmf_header(std::string_view content) {
  return content.starts_with("@CONVERTED_FROM") || content.starts_with("@ITEM=");
}

DataSource parse_arff_source(const Text& text, const TableOptions& options) {
  return make_typed_table_source(parse_arff(text), options, FileFormat::arff);
}

DataSource parse_burmeister_source(const Text& text, const TableOptions& /*options*/) {
  return {.content = parse_burmeister(text), .format = FileFormat::cxt};
}

DataSource parse_cex_source(const Text& text, const TableOptions& options) {
  DataSource source{.format = FileFormat::cex};
  if (options.format == FileFormat::automatic && find_input_format(text.name) == FileFormat::cxt) {
    source.diagnostics.push_back(
        make_format_note("read as .cex, because the content is XML", FileFormat::cxt));
  }
  source.content = parse_cex(text, source.diagnostics);
  return source;
}

DataSource parse_slf_source(const Text& text, const TableOptions& /*options*/) {
  return {.content = parse_slf(text), .format = FileFormat::slf};
}

DataSource parse_json_source(const Text& text, const TableOptions& options) {
  std::variant<Context, RawTable> content = parse_conexp_json(text);
  if (auto* raw = std::get_if<RawTable>(&content))
    return make_typed_table_source(std::move(*raw), options, FileFormat::json);
  return {.content = std::get<Context>(std::move(content)), .format = FileFormat::json};
}

DataSource parse_xlsx_source(const Text& bytes, const TableOptions& options) {
  TableOptions sheet_options = options;
  if (options.format == FileFormat::xlsx) sheet_options.format = FileFormat::automatic;
  RawTable table = parse_xlsx(bytes, options);
  table.is_cross_table = options.format == FileFormat::cross;
  const RowSource read_rows = std::bind_front(visit_table_rows, std::cref(table));
  const auto parse_table = [&](const TableOptions& table_options) {
    infer_row_roles(table, table_options);
    return std::move(table);
  };
  DataSource source = parse_grid(
      {bytes.name, read_rows, read_rows, parse_table, convert_sheet_table}, sheet_options);
  source.is_workbook = true;
  return source;
}

DataSource parse_delimited_source(const Text& text, const TableOptions& options) {
  const auto read_rows = [&](const RowVisitor& visit_row) {
    read_csv_rows(text, detect_dialect(text, options), visit_row);
  };
  std::optional<CsvDialect> basket_dialect;
  const auto read_baskets = [&](const RowVisitor& visit_row) {
    if (!basket_dialect) basket_dialect = detect_basket_dialect(text, options);
    read_csv_rows(text, *basket_dialect, visit_row);
  };
  return parse_grid({text.name, read_rows, read_baskets,
                     std::bind_front(parse_csv, std::cref(text)), convert_text_table, text.content},
                    options);
}

DataSource parse_unidentified_source(const Text& text, const TableOptions& options) {
  if (options.separator || options.has_header || options.reference_layout ||
      options.object_column || options.item_column || !is_fimi_like(text)) {
    return parse_delimited_source(text, options);
  }
  DataSource source = parse_fimi(text, options);
  source.diagnostics.insert(
      source.diagnostics.begin(),
      make_format_note("read as FIMI: each line lists the attributes of one object",
                       FileFormat::table));
  return source;
}

DataSource read_data_source(const std::filesystem::path& path, const TableOptions& options) {
  return parse_data(read_input(path), options);
}

Table read_table(const std::filesystem::path& path, const TableOptions& options) {
  DataSource source = read_data_source(path, options);
  const Context* context = std::get_if<Context>(&source.content);
  validate_data_options(path, std::array{get_input_reading(source)}, {options});
  std::vector<std::size_t> lines;
  if (source.sparse) lines = std::move(source.sparse->line_numbers);
  Table table = context != nullptr
                    ? convert_context_to_table(*context, path.string(), std::move(lines))
                    : std::get<Table>(std::move(source.content));
  table.diagnostics = std::move(source.diagnostics);
  return table;
}

}  // namespace entail
