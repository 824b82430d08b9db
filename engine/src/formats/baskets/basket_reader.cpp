#include "formats/baskets/basket_reader.hpp"

#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"
#include "tables/unicode_normalization.hpp"

namespace entail {
namespace {

/// Returns the names of `items`, replaced by those that lines like `@ITEM=1=tea` declare.
std::vector<std::string> apply_spmf_names(const Vocabulary& items, std::string_view content) {
  std::vector<std::string> names = items.get_names();
  if (!content.contains("@ITEM=")) return names;
  while (!content.empty()) {
    std::string_view line = trim_whitespace(consume_line(content));
    if (!consume_prefix(line, "@ITEM=") || !line.contains('=')) continue;
    const std::size_t end = line.find('=');
    const std::string_view name = trim_whitespace(line.substr(end + 1));
    const std::optional<Attribute> item = items.find_attribute(line.substr(0, end));
    if (item && !name.empty()) names[*item] = name;
  }
  return names;
}

class BasketCollector {
 public:
  BasketCollector(const std::string& file, const BasketLayout& layout, const TableOptions& options)
      : file_(&file), layout_(layout), options_(&options) {
    if (layout.has_marker_padding) padding_markers_ = options.missing_markers;
  }

  void add_row(const CsvRow& row) {
    std::span<const std::string_view> cells = strip_padding(row.cells, padding_markers_);
    if (cells.empty() && !row.cells.empty()) return;
    if (++row_count_ <= layout_.header_row_count) {
      header_line_ = row.line;
      if (!cells.empty()) first_column_name_ = cells.front();
      return;
    }
    const bool has_label = layout_.first_cell_role != FirstCellRole::item && !cells.empty();
    const bool has_name = has_label && layout_.first_cell_role == FirstCellRole::basket_name;
    context_.objects.push_back(has_name ? std::string(cells.front())
                                        : std::to_string(context_.objects.size() + 1));
    context_.line_numbers.push_back(row.line);
    for (std::string_view item : cells.subspan(has_label ? 1 : 0)) {
      // Python prints a list as `['a', 'b']`.
      if (item.size() > 2 && item.front() == '\'' && item.back() == '\'') {
        item = trim_whitespace(item.substr(1, item.size() - 2));
      }
      if (!item.empty()) items_.append_cell(item);
    }
    check_limit(*file_, row.line, items_.dictionary.size(), kMaxAttributes, "attributes");
    basket_ends_.push_back(items_.cells.size());
  }

  DataSource build_source(std::string_view content) && {
    validate_name_column();
    merge_unicode_equivalents(items_);
    const std::vector<Attribute> attributes =
        add_attributes(apply_spmf_names(items_.dictionary, content));
    context_.incidences.reserve(items_.cells.size());
    std::size_t index = 0;
    for (std::uint32_t object = 0; object < basket_ends_.size(); ++object) {
      for (; index < basket_ends_[object]; ++index) {
        context_.incidences.emplace_back(object, attributes[items_.cells[index]]);
      }
    }
    return {.diagnostics = describe_layout(),
            .format = FileFormat::baskets,
            .sparse = std::move(context_)};
  }

 private:
  void validate_name_column() const {
    const std::string column = options_->name_column.value_or("");
    if (column.empty() || column == "1" || column == first_column_name_) return;
    throw FileError(DiagnosticCode::unknown_column, {*file_},
                    fmt::format("the name column is \"{}\", but only column 1 can name baskets",
                                truncate_text(column)));
  }

  /// Adds the `names` of the items that occur, and returns the attribute of each.
  std::vector<Attribute> add_attributes(const std::vector<std::string>& names) {
    const std::vector<std::size_t> frequencies = items_.compute_frequencies();
    std::vector<Attribute> attributes(names.size());
    for (const std::size_t index : compute_natural_order(names)) {
      if (frequencies[index] == 0) continue;
      if (context_.attributes.find_attribute(names[index])) {
        throw FileError(DiagnosticCode::duplicate_name, {*file_},
                        fmt::format("two items have the name \"{}\"", truncate_text(names[index])));
      }
      attributes[index] = context_.attributes.add_name(names[index]);
    }
    return attributes;
  }

  [[nodiscard]] Diagnostics describe_layout() const {
    constexpr DiagnosticCode kCode = DiagnosticCode::inferred_layout;
    Diagnostics notes;
    if (header_line_ > 0 && !options_->has_header) {
      notes.push_back(make_note(kCode, fmt::format("line {} was read as the header", header_line_),
                                {"use {} to read it as a basket", {{"no_header"}}}));
    }
    if (layout_.first_cell_role == FirstCellRole::item_count) {
      notes.push_back(make_note(kCode, "the first cell of each row was read as its item count"));
    } else if (layout_.first_cell_role == FirstCellRole::basket_name && !options_->name_column) {
      notes.push_back(make_note(kCode, "the first cell of each row was read as its name",
                                {"use {} to read it as an item", {{"no_names"}}}));
    }
    return notes;
  }

  const std::string* file_;
  BasketLayout layout_;
  const TableOptions* options_;
  std::span<const std::string> padding_markers_;
  std::size_t row_count_ = 0;
  std::size_t header_line_ = 0;
  std::string first_column_name_;
  RawColumn items_;                       ///< The items of all baskets, in file order.
  std::vector<std::size_t> basket_ends_;  ///< Indices into `items_.cells`.
  SparseContext context_;
};

}  // namespace

DataSource parse_baskets(const std::string& file, const RowSource& read_rows,
                         const BasketLayout& layout, const TableOptions& options,
                         std::string_view content) {
  BasketCollector collector(file, layout, options);
  read_rows([&](const CsvRow& row) {
    collector.add_row(row);
    return true;
  });
  return std::move(collector).build_source(content);
}

}  // namespace entail
