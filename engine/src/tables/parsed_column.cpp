#include "tables/parsed_column.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "support/dates.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

using Cell = Column::Cell;
/// Maps a dictionary index to an index into `Column::values`, or to `kMissing`.
using CellMap = std::vector<Cell>;

constexpr std::size_t kMaxBooleanSpellings = 16;

void remap_cells(std::vector<Cell>& cells, const CellMap& cell_map) {
  for (Cell& cell : cells) cell = cell == Column::kMissing ? cell : cell_map[cell];
}

/// Returns whether the one-character `texts` belong to one boolean notation. `y`/`n` and `t`/`f`
/// require both letters or a full word, since `f` alone may mean female.
bool has_consistent_notation(const std::vector<std::string>& texts) {
  std::set<std::string> letters;
  bool has_full_word = false;
  for (const std::string& text : texts) {
    if (text.size() == 1) letters.insert(to_lower_case(text));
    has_full_word = has_full_word || text.size() > 1;
  }
  const auto is_subset_of = [&](const std::set<std::string>& notation) {
    return std::ranges::includes(notation, letters);
  };
  if (is_subset_of({"0", "1"}) || (is_subset_of({"x", ".", "-", "0"}) && !is_subset_of({"-"}))) {
    return true;
  }
  return (is_subset_of({"n", "y"}) || is_subset_of({"f", "t"})) &&
         (letters.size() == 2 || has_full_word);
}

/// Returns `parsed.texts`, with numbers such as `1.0` in their shortest representation.
std::vector<std::string> normalize_boolean_texts(const ParsedColumn& parsed) {
  std::vector<std::string> texts = parsed.texts;
  if (parsed.point_numbers) {
    std::ranges::transform(*parsed.point_numbers, texts.begin(), format_shortest_number);
  }
  return texts;
}

void encode_booleans(ParsedColumn& parsed, Column& column, CellMap& cell_map) {
  std::string no_text;
  std::string yes_text;
  const std::vector<std::string> texts = normalize_boolean_texts(parsed);
  for (const auto [text, index] : std::views::zip(texts, parsed.dictionary_indices)) {
    const bool is_yes = parse_boolean(text) == true;
    cell_map[index] = is_yes ? 1 : 0;
    std::string& representative = is_yes ? yes_text : no_text;
    representative = std::max(representative, text);
  }
  parsed.has_explicit_no = parsed.has_explicit_no || !no_text.empty();
  // Without an explicit no, an empty cell means no, as in a cross table.
  if (no_text.empty() && parsed.blank_index) cell_map[*parsed.blank_index] = 0;
  if (no_text.empty() && !parsed.blank_index) no_text = yes_text == "1" ? "0" : "no";
  if (yes_text.empty()) yes_text = no_text == "0" ? "1" : "yes";
  column.kind = Column::Kind::yes_no;
  column.values = {no_text, yes_text};
  column.numbers = {0, 1};
}

/// `numbers` is parallel to `parsed.texts`. `column.kind` is `number` or `date`.
void encode_numbers(const ParsedColumn& parsed, const std::vector<double>& numbers, Column& column,
                    CellMap& cell_map) {
  auto sorted = std::views::zip(numbers, parsed.dictionary_indices) |
                std::ranges::to<std::vector<std::pair<double, Cell>>>();
  std::ranges::sort(sorted);
  for (const auto& [number, index] : sorted) {
    if (column.numbers.empty() || column.numbers.back() != number) {
      column.numbers.push_back(number);
      column.values.push_back(column.kind == Column::Kind::date
                                  ? format_iso_date(static_cast<int>(number))
                                  : format_shortest_number(number));
    }
    cell_map[index] = static_cast<Cell>(column.values.size() - 1);
  }
  if (column.is_declared) column.kind = Column::Kind::text;
}

/// Moves `parsed.texts` to `column.values`, and fills in `cell_map`.
void encode_texts(ParsedColumn& parsed, Column& column, CellMap& cell_map) {
  const std::vector<std::size_t> order = compute_natural_order(parsed.texts);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const std::size_t index = column.is_declared ? rank : order[rank];
    cell_map[parsed.dictionary_indices[index]] = static_cast<Cell>(rank);
    column.values.push_back(std::move(parsed.texts[index]));
  }
}

/// Moves `parsed.texts` to `column.raw_values` if normalization changed any of them.
void store_raw_values(ParsedColumn& parsed, const RawColumn& raw, const CellMap& cell_map,
                      Column& column) {
  if (std::ranges::equal(parsed.texts, parsed.dictionary_indices, {}, {},
                         [&](Cell index) -> auto& { return column.values[cell_map[index]]; })) {
    return;
  }
  CellMap raw_map(cell_map.size(), Column::kMissing);
  for (Cell index = 0; index < parsed.texts.size(); ++index) {
    raw_map[parsed.dictionary_indices[index]] = index;
  }
  column.raw_values = std::move(parsed.texts);
  column.raw_cells = raw.cells;
  remap_cells(column.raw_cells, raw_map);
}

}  // namespace

bool has_boolean_texts(const ParsedColumn& parsed, bool is_declared) {
  // Separately declared values stay distinct, such as `t` and `T`.
  if (parsed.is_forced_text || parsed.texts.empty() ||
      parsed.texts.size() > (is_declared ? 2 : kMaxBooleanSpellings)) {
    return false;
  }
  const std::vector<std::string> texts = normalize_boolean_texts(parsed);
  if (is_declared && texts.size() == 2 && parse_boolean(texts[0]) == parse_boolean(texts[1])) {
    return false;
  }
  return std::ranges::all_of(
             texts, [](const std::string& text) { return parse_boolean(text).has_value(); }) &&
         has_consistent_notation(texts);
}

void encode_column(ParsedColumn& parsed, RawColumn raw, Column& column) {
  column.is_declared = raw.is_declared;
  CellMap cell_map(raw.dictionary.size(), Column::kMissing);
  const ParsedNumbers& numbers =
      parsed.point_numbers ? parsed.point_numbers : parsed.day_first_dates;
  if (has_boolean_texts(parsed, raw.is_declared)) {
    encode_booleans(parsed, column, cell_map);
    store_raw_values(parsed, raw, cell_map, column);
  } else if (numbers && !parsed.texts.empty()) {
    column.kind = parsed.point_numbers ? Column::Kind::number : Column::Kind::date;
    encode_numbers(parsed, *numbers, column, cell_map);
    store_raw_values(parsed, raw, cell_map, column);
  } else {
    encode_texts(parsed, column, cell_map);
  }
  column.cells = std::move(raw.cells);
  remap_cells(column.cells, cell_map);
  // Separately declared values stay distinct, even if they are equal as numbers.
  if (column.kind == Column::Kind::text && column.raw_values.size() > column.values.size()) {
    column = to_raw_text_column(column);
  }
}

Column to_raw_text_column(const Column& column) {
  const bool is_raw = column.raw_values.empty();
  const std::vector<std::string>& texts = is_raw ? column.values : column.raw_values;
  Column result{.name = column.name,
                .position = column.position,
                .cells = is_raw ? column.cells : column.raw_cells,
                .is_declared = column.is_declared,
                .item_separator = column.item_separator};
  const std::vector<std::size_t> frequencies = Column::count_cells(result.cells, texts.size());
  ParsedColumn parsed;
  for (Cell index = 0; index < texts.size(); ++index) {
    if (texts[index].empty() || (frequencies[index] == 0 && !column.is_declared)) continue;
    parsed.texts.push_back(texts[index]);
    parsed.dictionary_indices.push_back(index);
  }
  CellMap cell_map(texts.size(), Column::kMissing);
  encode_texts(parsed, result, cell_map);
  remap_cells(result.cells, cell_map);
  return result;
}

}  // namespace entail
