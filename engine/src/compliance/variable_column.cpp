#include "compliance/variable_column.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/parse_as.hpp"
#include "tables/cell_parser.hpp"
#include "tables/date_inference.hpp"

namespace entail {
namespace {

/// Converts the cells of a column to the values of a variable.
struct CellConverter {
  const VariableDomain* variable;
  const Column* column;
  std::span<const Constant> constants;  ///< Those that the knowledge mentions, ascending.
  char decimal_mark;
  bool merges_booleans;

  /// `raw_text` is the cell as the file has it. Returns `std::nullopt` if it has the wrong type.
  [[nodiscard]] std::optional<Constant> convert_cell(const std::string& raw_text,
                                                     Column::Cell cell) const {
    const std::string& text = column->values[cell];
    if (variable->is_ordered()) {
      std::optional<Constant> value =
          variable->parse_value(has_exact_digits(raw_text, cell) ? raw_text : text);
      if (value) return value;
      const std::optional<Quantity> quantity = parse_quantity(text, decimal_mark);
      return quantity ? variable->parse_value(format_shortest_number(quantity->number)) : value;
    }
    std::optional<Constant> value = variable->parse_value(raw_text);
    if (!value) return value;
    // The text of a number may have thousands separators, which only the table has resolved.
    const bool is_literal = value->get_kind() == Constant::Kind::text ||
                            column->kind != Column::Kind::number ||
                            has_exact_digits(raw_text, cell);
    if (is_literal && std::ranges::binary_search(constants, *value)) return value;
    if (merges_booleans && column->kind == Column::Kind::yes_no) {
      const auto synonym = std::ranges::find(constants, cell == 1, [](const Constant& constant) {
        return parse_boolean(constant.get_text());
      });
      if (synonym != constants.end()) return *synonym;
    }
    const bool is_verbatim =
        variable->type == VariableDomain::Type::text || has_exact_digits(raw_text, cell);
    return is_verbatim ? value : variable->parse_value(text);
  }

  /// Returns whether `raw_text` is the number of `cell`, with more digits than a `double` keeps.
  [[nodiscard]] bool has_exact_digits(const std::string& raw_text, Column::Cell cell) const {
    return raw_text.size() > std::numeric_limits<double>::digits10 &&
           column->kind == Column::Kind::number &&
           parse_number<double>(raw_text) == column->numbers[cell];
  }
};

[[noreturn]] void throw_column_type_error(const Table& table, const VariableDomain& variable,
                                          const std::string& cell_text) {
  throw FileError(
      DiagnosticCode::type_mismatch, {variable.source.file, variable.source.line},
      fmt::format(
          "variable \"{}\" is a {}, but its column in {} has only other values, such as '{}'",
          truncate_text(variable.name),
          variable.type == VariableDomain::Type::date ? "date" : "number", table.file,
          truncate_text(cell_text)));
}

}  // namespace

const Column& get_variable_column(const Table& table, const VariableDomain& variable) {
  const auto column = std::ranges::find(table.columns, variable.name, &Column::name);
  if (column != table.columns.end()) return *column;
  Vocabulary names;
  for (const Column& other : table.columns) names.add_name(other.name);
  std::string message = names.format_unknown_name(variable.name, "column");
  Hint hint;
  if (table.layout.name_column == variable.name) {
    message = fmt::format("column \"{}\" has the object names", truncate_text(variable.name));
    hint = {"use {} to read it as data", {{"no_names"}}};
  } else if (std::ranges::contains(table.layout.ignored_columns, variable.name)) {
    message = fmt::format("column \"{}\" is ignored", truncate_text(variable.name));
  }
  throw FileError(DiagnosticCode::unknown_column, {variable.source.file, variable.source.line},
                  fmt::format("cannot evaluate the variable in {}: {}", table.file, message), hint);
}

VariableColumn::VariableColumn(const Table& table, const VariableDomain& variable,
                               std::span<const Member> members, bool merges_booleans)
    : constants_(variable.values) {
  const Column& column = get_variable_column(table, variable);
  if (variable.type == VariableDomain::Type::date) validate_date_column(table, column);
  for (const auto& [attribute, condition] : members) {
    constants_.push_back(condition->comparison.constant);
    if (condition->upper_bound) constants_.push_back(condition->upper_bound->constant);
  }
  std::ranges::sort(constants_);
  constants_.erase(std::ranges::unique(constants_).begin(), constants_.end());
  for (const Member& member : members) ranges_.push_back(make_range(member));

  const bool has_raw_text = !column.raw_cells.empty();
  const std::vector<std::string>& texts = has_raw_text ? column.raw_values : column.values;
  cells_ = has_raw_text ? &column.raw_cells : &column.cells;
  std::vector<Column::Cell> normalized_cells(texts.size(), Column::kMissing);
  for (std::size_t row = 0; row < cells_->size(); ++row) {
    if ((*cells_)[row] != Column::kMissing) normalized_cells[(*cells_)[row]] = column.cells[row];
  }
  segments_.resize(texts.size(), kNoSegment);
  is_invalid_.resize(texts.size());
  const CellConverter converter{&variable, &column, constants_,
                                table.layout.decimal_mark.value_or('.'), merges_booleans};
  for (std::size_t index = 0; index < texts.size(); ++index) {
    if (normalized_cells[index] == Column::kMissing || texts[index].empty()) continue;
    const auto value = converter.convert_cell(texts[index], normalized_cells[index]);
    is_invalid_[index] = !value || !variable.has_value(*value);
    if (value) segments_[index] = find_segment(*value);
  }
  const auto first_invalid = std::ranges::find(is_invalid_, true);
  if (first_invalid != is_invalid_.end() &&
      std::ranges::count(segments_, kNoSegment) == std::ssize(segments_)) {
    throw_column_type_error(table, variable, texts.begin()[first_invalid - is_invalid_.begin()]);
  }
}

BlockRows VariableColumn::read_block(std::size_t first_row, std::size_t row_count,
                                     std::span<RowTruth> values) const {
  // Entry i has the rows in the segments before i.
  std::vector<BlockRows> rows_below((2 * constants_.size()) + 2);
  for (std::size_t row = 0; row < row_count; ++row) {
    const Column::Cell cell = (*cells_)[first_row + row];
    if (cell != Column::kMissing && segments_[cell] != kNoSegment) {
      rows_below[segments_[cell] + 1][row] = true;
    }
  }
  for (std::size_t index = 1; index < rows_below.size(); ++index) {
    rows_below[index] |= rows_below[index - 1];
  }
  for (const auto& [attribute, begin, end, is_negated] : ranges_) {
    BlockRows& rows = values[attribute].is_true;
    rows = rows_below[end] & ~rows_below[begin];
    if (is_negated) rows ^= rows_below.back();
  }
  return ~rows_below.back();
}

ObjectSet VariableColumn::find_invalid_rows() const {
  ObjectSet rows(cells_->size());
  if (!std::ranges::contains(is_invalid_, true)) return rows;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = (*cells_)[row] != Column::kMissing && is_invalid_[(*cells_)[row]];
  }
  return rows;
}

std::uint32_t VariableColumn::find_segment(const Constant& value) const {
  const auto next = std::ranges::lower_bound(constants_, value);
  const bool is_constant = next != constants_.end() && *next == value;
  return (2 * static_cast<std::uint32_t>(next - constants_.begin())) + (is_constant ? 1 : 0);
}

VariableColumn::SegmentRange VariableColumn::make_range(const Member& member) const {
  using enum Operator;
  SegmentRange range{member.attribute, 0, (2 * static_cast<std::uint32_t>(constants_.size())) + 1,
                     member.condition->comparison.op == not_equal};
  const auto restrict_range = [&](const Comparison& comparison) {
    const auto& [op, constant] = comparison;
    const std::uint32_t segment = find_segment(constant);
    if (op != less && op != less_equal) range.begin = segment + (op == greater ? 1 : 0);
    if (op != greater && op != greater_equal) range.end = segment + (op == less ? 0 : 1);
  };
  restrict_range(member.condition->comparison);
  if (member.condition->upper_bound) restrict_range(*member.condition->upper_bound);
  return range;
}

}  // namespace entail
