#include "formats/grid_source.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "entail/model/table.hpp"
#include "entail/model/vocabulary.hpp"
#include "entail/support/errors.hpp"
#include "formats/baskets/basket_reader.hpp"
#include "formats/pairs/pair_list.hpp"
#include "support/scanning.hpp"
#include "tables/set_inference.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxNamedSampleRows = 200;
constexpr std::string_view kBasketNameTerminator = ": ";

struct BasketInput {
  RowSource read_rows = {};
  BasketAnalysis analysis = {};
};

/// Options that refer to columns rule out baskets and pairs.
bool can_detect_format(const TableOptions& options) {
  return options.format == FileFormat::automatic && !options.reference_layout &&
         options.name_column.value_or("").empty() && options.data_columns.empty() &&
         options.ignored_columns.empty() && options.scale_choices.empty();
}

/// Returns whether all sampled rows start with a unique numbered name, as in `T1: tea, jam`.
bool has_name_prefixes(const RowSource& read_rows) {
  Vocabulary names;
  bool has_names = true;
  read_rows([&](const CsvRow& row) {
    const std::string_view cell = row.cells.empty() ? std::string_view() : row.cells.front();
    const std::string_view name = cell.substr(0, cell.find(kBasketNameTerminator));
    has_names = name.size() < cell.size() && has_digit(name) && !names.find_attribute(name);
    if (has_names) names.add_name(name);
    return has_names && names.size() < kMaxNamedSampleRows;
  });
  return has_names && names.size() > 2;
}

/// Returns the item separator if all sampled rows have a unique name and one cell with a set, as
/// in `T1,"tea,jam"`, and otherwise 0.
char detect_list_separator(const RowSource& read_rows) {
  Vocabulary names;
  Vocabulary lists;
  bool has_lists = true;
  read_rows([&](const CsvRow& row) {
    if (row.cells.empty()) return true;
    has_lists = row.cells.size() <= 2 && !names.find_attribute(row.cells.front());
    names.add_name(row.cells.front());
    if (row.cells.size() == 2) lists.add_name(row.cells.back());
    return has_lists && names.size() < kMaxNamedSampleRows;
  });
  return has_lists ? detect_item_separator(lists.get_names()) : '\0';
}

/// Returns `cells` with the name and each item in a cell of its own. Splits the second cell at
/// `list_separator`, or if that is 0, the first cell after its name.
std::vector<std::string_view> split_named_basket(std::span<const std::string_view> cells,
                                                 char list_separator) {
  std::vector<std::string_view> fields;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string_view cell = cells[index];
    if (index == 1 && list_separator != 0) {
      fields.append_range(split_set_items(cell, list_separator));
    } else if (index == 0 && list_separator == 0 && cell.contains(kBasketNameTerminator)) {
      const std::size_t end = cell.find(kBasketNameTerminator);
      fields.push_back(trim_whitespace(cell.substr(0, end)));
      fields.push_back(trim_whitespace(cell.substr(end + 1)));
    } else {
      fields.push_back(cell);
    }
  }
  return fields;
}

/// Returns the rows of `grid` with one item per cell, and their analysis. Cells with sets are
/// split only for `FileFormat::baskets`, since they are also a valid table.
BasketInput analyze_basket_input(const CellGrid& grid, const TableOptions& options) {
  const bool allows_names = !options.name_column || !options.name_column->empty();
  const char list_separator = allows_names && options.format == FileFormat::baskets
                                  ? detect_list_separator(grid.read_baskets)
                                  : '\0';
  if (list_separator == 0 && (!allows_names || !has_name_prefixes(grid.read_baskets))) {
    return {grid.read_baskets, analyze_baskets(grid.read_baskets, options)};
  }
  BasketInput input;
  input.read_rows = [&grid, list_separator](const RowVisitor& visit_row) {
    grid.read_baskets([&](const CsvRow& row) {
      const std::vector<std::string_view> cells = split_named_basket(row.cells, list_separator);
      return visit_row({cells, row.line});
    });
  };
  TableOptions named_options = options;
  named_options.name_column = "1";
  input.analysis = analyze_baskets(input.read_rows, named_options);
  return input;
}

BasketInput detect_baskets(const CellGrid& grid, const TableOptions& options) {
  if (options.has_header == true) return {};
  try {
    return analyze_basket_input(grid, options);
  } catch (const FileError&) {
    return {};  // The separator may be wrong. If not, the table reader reports the error.
  }
}

RawTable parse_table_with_basket_hint(const CellGrid& grid, const TableOptions& options) {
  try {
    return grid.parse_table(options);
  } catch (const FileError& error) {
    Diagnostic diagnostic = error.get_diagnostic();
    if (diagnostic.code != DiagnosticCode::row_length_mismatch) throw;
    Hint& hint = diagnostic.hint;
    hint.text += hint.text.empty() ? "" : "; ";
    hint.text += "if each line lists the items of one object, use {}";
    hint.options.emplace_back("data_format", "baskets");
    throw FileError(diagnostic.code, diagnostic.location, diagnostic.message, hint);
  }
}

DataSource prepend_note(Diagnostic note, DataSource source) {
  source.diagnostics.insert(source.diagnostics.begin(), std::move(note));
  return source;
}

DataSource parse_detected_grid(const CellGrid& grid, const TableOptions& options) {
  const BasketInput baskets = detect_baskets(grid, options);
  const BasketAnalysis& analysis = baskets.analysis;
  if (analysis.verdict == BasketVerdict::baskets) {
    const std::string evidence = options.reports_evidence ? "; " + analysis.evidence : "";
    return prepend_note(
        make_format_note("read as baskets: each row lists the items of one object" + evidence,
                         FileFormat::table),
        parse_baskets(grid.file, baskets.read_rows, analysis.layout, options, grid.text));
  }
  RawTable table = parse_table_with_basket_hint(grid, options);
  const PairEvidence evidence =
      options.name_column ? PairEvidence::none : find_pair_evidence(table);
  if (evidence == PairEvidence::decisive) {
    return prepend_note(
        make_format_note("read as pairs of an object and an item", FileFormat::table),
        convert_pair_list(std::move(table), options));
  }
  if (analysis.verdict == BasketVerdict::possible) {
    table.diagnostics.push_back(make_format_note(
        "read as a table, although values recur across its columns", FileFormat::baskets));
  } else if (evidence == PairEvidence::repeated_objects) {
    table.diagnostics.push_back(
        make_format_note("read as a table with two columns", FileFormat::pairs));
  } else {
    add_long_table_note(table);
  }
  return grid.convert_table(std::move(table), options);
}

DataSource parse_pair_grid(const CellGrid& grid, const TableOptions& options) {
  bool has_row = false;
  grid.read_rows([&](const CsvRow& /*row*/) {
    has_row = true;
    return false;
  });
  if (!has_row) return {.format = FileFormat::pairs, .sparse = SparseContext()};
  TableOptions table_options = options;
  table_options.format = FileFormat::table;
  table_options.reference_layout.reset();
  table_options.keeps_all_rows = true;
  table_options.has_header =
      options.has_header ? *options.has_header : has_pair_header(grid.read_rows);
  RawTable table = grid.parse_table(table_options);
  if (table.has_header && !options.has_header) {
    table.diagnostics.push_back(make_note(DiagnosticCode::inferred_layout,
                                          "the first pair was read as the header",
                                          {"use {} to read it as data", {{"no_header"}}}));
  }
  return convert_pair_list(std::move(table), options);
}

DataSource parse_long_grid(const CellGrid& grid, const TableOptions& options) {
  TableOptions table_options = options;
  table_options.format = FileFormat::table;
  table_options.reference_layout.reset();
  for (const std::optional<std::string>& column : {options.object_column, options.item_column}) {
    if (column && !parse_count(*column)) table_options.has_header = options.has_header != false;
  }
  return convert_long_table(grid.parse_table(table_options), options);
}

}  // namespace

DataSource parse_grid(const CellGrid& grid, const TableOptions& options) {
  if (options.format == FileFormat::baskets) {
    const BasketInput baskets = analyze_basket_input(grid, options);
    return parse_baskets(grid.file, baskets.read_rows, baskets.analysis.layout, options, grid.text);
  }
  if (options.object_column || options.item_column) return parse_long_grid(grid, options);
  if (options.format == FileFormat::pairs) return parse_pair_grid(grid, options);
  if (can_detect_format(options)) return parse_detected_grid(grid, options);
  return grid.convert_table(grid.parse_table(options), options);
}

Diagnostic make_format_note(std::string message, FileFormat alternative) {
  return make_note(
      DiagnosticCode::inferred_layout, std::move(message),
      {"override with {}", {{"data_format", std::string(get_format_name(alternative))}}});
}

}  // namespace entail
