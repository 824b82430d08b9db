#include "options/data_options.hpp"

#include <array>

#include "entail/support/limits.hpp"
#include "options/common_options.hpp"

namespace entail::cli {
namespace {

constexpr const char* kScalesSection = "Scaling columns into attributes";

char parse_separator(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "blank") return ' ';
  if (text.size() != 1 || text.find_first_of("\"\r\n") == 0) {
    throw InvalidValueError("one character, 'tab' or 'blank'");
  }
  return text.front();
}

}  // namespace

void add_table_options(OptionSet& options, DataSettings& settings) {
  using enum FileFormat;
  constexpr std::array kFormats = {table, cross, pairs, baskets, xlsx, arff,
                                   cxt,   cex,   json,  fimi,    slf};
  TableOptions& target = settings.options.table;
  options.begin_section("Reading data");
  options.add_choice("--data-format", target.format, make_format_choices(kFormats),
                     "Default: by the extension or the content of the file");
  options.add_text("--sheet", "SHEET", target.sheet,
                   "The sheet of a workbook, by name or position");
  options.add_text("--object-column", "COLUMN", target.object_column,
                   "The objects of a table with one row per object and item");
  options.add_text("--item-column", "COLUMN", target.item_column, "The items of such a table");
  options.add_option(
      "--separator", "C|tab|blank", "The cell separator of a table",
      [&target](const std::string& text) { target.separator = parse_separator(text); });
  options.add_choice<char>("--decimal", target.decimal_mark, {{"point", '.'}, {"comma", ','}},
                           "The decimal mark of a table's numbers");
  options.add_choice<DateOrder>("--date-order", target.date_order,
                                {{"dmy", DateOrder::day_first}, {"mdy", DateOrder::month_first}},
                                "The order of day and month in a date such as 01/02/2024");
  options.add_flag("--header", target.has_header, "The first row contains the column names");
  options.add_flag("--no-header", target.has_header, "The first row contains data", false);
  options.add_conflicts("--header", {"--no-header"});
  options.add_count("--skip", target.skipped_line_count, "Skip N lines before the table");
  options.add_flag("--all-rows", target.keeps_all_rows, "Keep rows that look like units or totals");
  options.add_choice<SkippedRows>(
      "--skip-rows", target.skipped_rows,
      {{"units", {true, false}}, {"totals", {false, true}}, {"both", {true, true}}},
      "The table has a units row below its header, or a totals row");
  options.add_conflicts("--all-rows", {"--skip-rows"});
  options.add_text("--names", "COLUMN", target.name_column,
                   "The column of object names, by name or position");
  options.add_flag("--no-names", target.name_column, "No column contains object names", "");
  options.add_conflicts("--names", {"--no-names"});
  options.add_repeatable(
      "--ignore", "COLUMN", "Ignore this column",
      [&target](const std::string& text) { target.ignored_columns.push_back(text); });
  options.add_repeatable(
      "--missing", "TEXT", "A missing-value marker, instead of the defaults such as ? and NA",
      [&settings](const std::string& text) { settings.missing_markers.push_back(text); });
  options.end_section();
}

void add_data_options(OptionSet& options, DataSettings& settings) {
  add_table_options(options, settings);
  options.begin_section(kScalesSection);
  options.add_repeatable(
      "--scale", "COLUMN=SCALE",
      "yes-no, dichotomic, nominal, set, ordinal[:A,B], interordinal[:A,B], quantiles:N, width:N, "
      "cuts:X,Y or FILE.cxt; * selects all columns",
      [&settings](const std::string& text) {
        settings.scales.emplace_back("--scale " + text, text);
      });
  options.add_paths("--scales", settings.scale_paths, "A file with one COLUMN=SCALE per line");
  options.add_count("--bins", settings.options.scales.bin_count,
                    "Number of bins for a numeric column (default: 3)", 2, kMaxScaleIntervals);
  options.add_flag("--dichotomic", settings.options.scales.dichotomic,
                   "Add an attribute for the value no of each yes/no column");
  options.end_section();
}

void add_scale_knowledge_option(OptionSet& options, DataSettings& settings) {
  options.begin_section(kScalesSection);
  options.add_flag("--no-scale-knowledge", settings.options.includes_scale_knowledge,
                   "Do not use the scales of a table as background knowledge", false);
  options.end_section();
}

}  // namespace entail::cli
