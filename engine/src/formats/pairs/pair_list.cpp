#include "formats/pairs/pair_list.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "formats/baskets/basket_layout.hpp"
#include "support/limit_checks.hpp"
#include "tables/cell_parser.hpp"
#include "tables/set_inference.hpp"
#include "tables/unicode_normalization.hpp"

namespace entail {
namespace {

constexpr auto kTransactionWords = std::to_array<std::string_view>(
    {"object", "order", "transaction", "trans", "txn", "tid", "basket", "cart", "invoice",
     "receipt", "bill", "ticket", "purchase", "sale", "session", "visit"});
/// These also name the rows of an ordinary table.
constexpr auto kEntityWords = std::to_array<std::string_view>(
    {"id", "customer", "client", "user", "member", "document", "doc", "patient", "student"});
constexpr auto kItemWords = std::to_array<std::string_view>(
    {"attribute", "item", "product", "article", "sku", "stock", "tag", "keyword", "term", "page"});

/// Returns whether `name` is one of `words`, with an optional suffix as in `Order ID`.
bool has_column_word(std::string_view name, std::span<const std::string_view> words) {
  constexpr auto kSuffixes = std::to_array<std::string_view>(
      {"", "s", "id", "no", "nr", "num", "number", "code", "key", "name", "description"});
  const std::string letters = get_letters(name);
  return std::ranges::any_of(words, [&](std::string_view word) {
    return letters.starts_with(word) &&
           std::ranges::contains(kSuffixes, std::string_view(letters).substr(word.size()));
  });
}

bool is_object_column_name(std::string_view name) {
  return has_column_word(name, kTransactionWords) || has_column_word(name, kEntityWords);
}

/// A digit rules a header out, since `order1,item1` is a pair.
bool is_pair_header(std::string_view first, std::string_view second) {
  return is_object_column_name(first) && has_column_word(second, kItemWords) && !has_digit(first) &&
         !has_digit(second);
}

/// Returns the indices of the object column and the item column, if `table` has no other column.
std::optional<std::pair<std::size_t, std::size_t>> find_pair_columns(const RawTable& table) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < table.columns.size() && indices.size() <= 2; ++index) {
    const RawColumn& column = table.columns[index];
    if (table.columns.size() == 2 || !column.name.empty() || !column.is_blank()) {
      indices.push_back(index);
    }
  }
  if (indices.size() != 2) return std::nullopt;
  const bool is_reversed =
      is_pair_header(table.columns[indices[1]].name, table.columns[indices[0]].name);
  return std::pair(indices[is_reversed ? 1 : 0], indices[is_reversed ? 0 : 1]);
}

/// Returns whether all texts that occur in `column` satisfy `predicate`.
bool has_only_texts(const RawColumn& column, bool (*predicate)(std::string_view)) {
  const std::vector<std::size_t> frequencies = column.compute_frequencies();
  return std::ranges::all_of(std::views::iota(0UZ, frequencies.size()), [&](std::size_t index) {
    return frequencies[index] == 0 || predicate(column.dictionary.get_names()[index]);
  });
}

std::size_t count_distinct_pairs(const RawColumn& objects, const RawColumn& items) {
  auto pairs = std::views::zip(objects.cells, items.cells) |
               std::ranges::to<std::vector<std::pair<Column::Cell, Column::Cell>>>();
  std::ranges::sort(pairs);
  return pairs.size() - std::ranges::unique(pairs).size();
}

/// Returns whether `objects` are numbered, and each has about one row for each of its `items`. In
/// a table of two categories, most rows are duplicates.
bool has_transaction_rows(const RawColumn& objects, const RawColumn& items) {
  constexpr std::size_t kMinUngroupedRows = 100;
  const std::size_t row_count = objects.cells.size();
  std::size_t run_count = 1;
  for (std::size_t row = 1; row < row_count; ++row) {
    if (objects.cells[row] != objects.cells[row - 1]) ++run_count;
  }
  const std::size_t object_count = objects.count_distinct_values();
  const auto is_boolean = [](std::string_view text) { return parse_boolean(text).has_value(); };
  if ((run_count > object_count && row_count < kMinUngroupedRows) ||
      !has_only_texts(objects, has_digit) || has_only_texts(items, is_boolean)) {
    return false;
  }
  const std::size_t pair_count = count_distinct_pairs(objects, items);
  return pair_count > object_count && 4 * pair_count >= 3 * row_count;
}

bool has_pair_cells(const RawColumn& objects, const RawColumn& items, bool has_header) {
  const auto is_item = [](std::string_view text) { return !text.empty() && !is_number_like(text); };
  const auto is_object = [](std::string_view text) { return !text.empty(); };
  if ((has_header && !is_object_column_name(objects.name)) || !has_only_texts(objects, is_object) ||
      !has_only_texts(items, is_item)) {
    return false;
  }
  return has_transaction_rows(objects, items) ||
         (!has_header && count_distinct_pairs(objects, items) == objects.cells.size());
}

/// Returns the index of the column called `name`, else of the one at position `name`.
std::size_t get_raw_column_index(const RawTable& table, const std::string& name) {
  const auto found = std::ranges::find(table.columns, name, &RawColumn::name);
  if (found != table.columns.end()) return static_cast<std::size_t>(found - table.columns.begin());
  const std::size_t position = parse_count(name).value_or(0);
  if (position >= 1 && position <= table.columns.size()) return position - 1;
  Vocabulary names;
  for (const RawColumn& column : table.columns) names.add_name(column.name);
  throw FileError(DiagnosticCode::unknown_column, {table.file},
                  names.format_unknown_name(name, "column"));
}

/// Numbers the texts of a column in the order of their first use.
class CellNumbering {
 public:
  CellNumbering(const RawColumn& column, const TableOptions& options)
      : column_(&column), indices_(column.dictionary.size(), Column::kMissing) {
    // The default markers may be items, such as the country code `NA`.
    if (!has_default_markers(options)) {
      markers_ = options.missing_markers;
    }
  }

  /// Returns `std::nullopt` for a missing cell.
  std::optional<std::uint32_t> get_index(std::size_t row) {
    const std::string_view text = column_->get_text(row);
    if (is_missing_marker(text, markers_)) return std::nullopt;
    std::uint32_t& index = indices_[column_->cells[row]];
    if (index == Column::kMissing) {
      index = static_cast<std::uint32_t>(texts_.size());
      texts_.emplace_back(text);
    }
    return index;
  }

  std::vector<std::string>& get_texts() { return texts_; }

 private:
  const RawColumn* column_;
  std::span<const std::string> markers_;
  std::vector<std::uint32_t> indices_;
  std::vector<std::string> texts_;
};

DataSource convert_pair_columns(RawTable& table, std::size_t object_index, std::size_t item_index,
                                const TableOptions& options) {
  merge_unicode_equivalents(table.columns[item_index]);
  CellNumbering objects(table.columns[object_index], options);
  CellNumbering items(table.columns[item_index], options);
  SparseContext context;
  std::size_t missing_item_count = 0;
  for (std::size_t row = 0; row < table.line_numbers.size(); ++row) {
    const std::optional<std::uint32_t> object = objects.get_index(row);
    const std::optional<std::uint32_t> item = items.get_index(row);
    // Without a header, a row with an empty second cell may be a title.
    if (!object || (!table.has_header && table.columns[item_index].get_text(row).empty())) {
      throw FileError(DiagnosticCode::missing_value, {table.file, table.line_numbers[row]},
                      fmt::format("the row has no {} in column {}", object ? "item" : "object",
                                  (object ? item_index : object_index) + 1));
    }
    if (*object == context.line_numbers.size()) {
      context.line_numbers.push_back(table.line_numbers[row]);
    }
    if (item) context.incidences.emplace_back(*object, *item);
    missing_item_count += item ? 0 : 1;
  }
  if (missing_item_count > 0 && context.incidences.empty()) {
    throw FileError(DiagnosticCode::empty_input, {table.file},
                    fmt::format("no row has an item in column {}", item_index + 1));
  }
  check_limit(table.file, 0, items.get_texts().size(), kMaxAttributes, "attributes");
  context.objects = std::move(objects.get_texts());
  context.attributes.add_names(items.get_texts());
  if (missing_item_count > 0) {
    table.diagnostics.push_back(
        make_note(DiagnosticCode::missing_value, "the item is missing in " +
                                                     format_count(missing_item_count, "row") +
                                                     "; the objects are kept"));
  }
  return {.diagnostics = std::move(table.diagnostics),
          .format = FileFormat::pairs,
          .sparse = std::move(context)};
}

}  // namespace

bool has_pair_header(const RowSource& read_rows) {
  constexpr std::size_t kSampleRows = 50;
  std::vector<std::array<std::string, 2>> pairs;
  read_rows([&](const CsvRow& row) {
    if (row.cells.size() > 1 && !row.cells[1].empty()) {
      pairs.push_back({std::string(row.cells[0]), std::string(row.cells[1])});
    }
    return pairs.size() < kSampleRows;
  });
  if (pairs.empty()) return false;
  const std::string& object = pairs.front()[0];
  const std::string& item = pairs.front()[1];
  if (is_pair_header(object, item) || is_pair_header(item, object)) return true;
  return pairs.size() > 2 && !has_digit(object) &&
         std::ranges::all_of(pairs | std::views::drop(1), [&](const auto& pair) {
           return has_digit(pair[0]) && pair[1] != item;
         });
}

PairEvidence find_pair_evidence(const RawTable& table) {
  const auto indices = find_pair_columns(table);
  if (!indices) return PairEvidence::none;
  const RawColumn& objects = table.columns[indices->first];
  const RawColumn& items = table.columns[indices->second];
  // Under a header like `TID,Items`, one cell may list all items of its object.
  if (detect_item_separator(items.dictionary.get_names()) != 0) return PairEvidence::none;
  const bool has_header_words = is_pair_header(objects.name, items.name);
  if (has_header_words && has_column_word(objects.name, kTransactionWords)) {
    return PairEvidence::decisive;
  }
  if (objects.count_distinct_values() == objects.cells.size()) return PairEvidence::none;
  return has_header_words || has_pair_cells(objects, items, table.has_header)
             ? PairEvidence::decisive
             : PairEvidence::repeated_objects;
}

void add_long_table_note(RawTable& table) {
  const auto find_column = [&](std::span<const std::string_view> words) {
    return std::ranges::find_if(table.columns, [&](const RawColumn& column) {
      return has_column_word(column.name, words);
    });
  };
  const auto objects = find_column(kTransactionWords);
  const auto items = find_column(kItemWords);
  if (objects == table.columns.end() || items == table.columns.end() ||
      objects->count_distinct_values() == objects->cells.size()) {
    return;
  }
  table.diagnostics.push_back(
      make_note(DiagnosticCode::inferred_layout,
                fmt::format("each row was read as an object, although column \"{}\" has duplicates",
                            truncate_text(objects->name)),
                {"to group the rows into baskets, use {} {}",
                 {{"object_column", objects->name}, {"item_column", items->name}}}));
}

DataSource convert_pair_list(RawTable table, const TableOptions& options) {
  const auto indices = find_pair_columns(table);
  if (!indices) {
    throw FileError(
        DiagnosticCode::row_length_mismatch,
        {table.file, table.line_numbers.empty() ? 1 : table.line_numbers.front()},
        "expected an object and an item, found " + format_count(table.columns.size(), "cell"),
        {"select two columns with {} and {}", {{"object_column"}, {"item_column"}}});
  }
  return convert_pair_columns(table, indices->first, indices->second, options);
}

DataSource convert_long_table(RawTable table, const TableOptions& options) {
  if (!options.object_column || !options.item_column) {
    throw FileError(DiagnosticCode::missing_option, {table.file},
                    "a long table needs both an object column and an item column",
                    {"add {}", {{options.object_column ? "item_column" : "object_column"}}});
  }
  const std::size_t object_index = get_raw_column_index(table, *options.object_column);
  const std::size_t item_index = get_raw_column_index(table, *options.item_column);
  if (object_index == item_index) {
    throw FileError(
        DiagnosticCode::conflicting_options, {table.file},
        fmt::format("the object column and the item column are both column {}", item_index + 1));
  }
  return convert_pair_columns(table, object_index, item_index, options);
}

}  // namespace entail
