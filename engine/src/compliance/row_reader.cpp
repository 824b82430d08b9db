#include "compliance/row_reader.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "compliance/scale_conditions.hpp"
#include "entail/support/text.hpp"
#include "tables/scale_semantics.hpp"

namespace entail {
namespace {

BlockRows get_block_rows(const ObjectSet& objects, std::size_t first_row, std::size_t row_count) {
  BlockRows rows;
  for (std::size_t row = 0; row < row_count; ++row) rows[row] = objects[first_row + row];
  return rows;
}

/// Returns the statements of `scaled` over the attributes of `knowledge`, or none if it lacks one.
std::vector<Statement> translate_scale_statements(const ScaledColumn& scaled, const Data& data,
                                                  const KnowledgeBase& knowledge) {
  std::map<Attribute, Attribute> indices;
  for (const Attribute attribute : scaled.attributes) {
    const std::optional<Attribute> index = knowledge.get_attributes().find_attribute(
        data.context.get_attributes().get_name(attribute));
    if (!index) return {};
    indices[attribute] = *index;
  }
  std::vector<Statement> statements = build_scale_statements(scaled);
  for (Statement& statement : statements) {
    statement = renumber_attributes(statement, [&](Attribute index) { return indices[index]; });
  }
  return statements;
}

void append_unlisted_cells(std::vector<InvalidCells>& groups, const Table& table,
                           const ScaledColumn& scaled, const ObjectSet& unlisted_objects) {
  if (unlisted_objects.none()) return;
  const Column& column = table.get_column(scaled.name);
  std::map<Column::Cell, std::vector<std::size_t>> rows_by_value;
  for (const std::size_t row : get_set_bits(unlisted_objects)) {
    rows_by_value[column.cells[row]].push_back(row);
  }
  const bool is_boolean =
      scaled.scale.kind == Scale::Kind::yes_no || scaled.scale.kind == Scale::Kind::dichotomic;
  for (auto& [cell, rows] : rows_by_value) {
    std::string text = fmt::format("the {} scale of \"{}\", which has no value '{}'",
                                   is_boolean ? "yes/no" : "saved", truncate_text(column.name),
                                   truncate_text(column.values[cell]));
    groups.push_back({column.name, {.text = std::move(text)}, std::move(rows)});
  }
}

}  // namespace

KnowledgeBase relate_to_data(KnowledgeBase knowledge, const Data& data) {
  const std::span<const ScaledColumn> columns = get_scaled_columns(data);
  if (data.scaling) {
    knowledge.append_knowledge({data.scaling->get_attributes(), {}, {}});
    std::set<std::string_view> scaled_names;
    for (const ScaledColumn& scaled : columns) scaled_names.insert(scaled.name);
    std::vector<std::string> optional_variables;
    for (const Column& column : data.table->columns) {
      if (!scaled_names.contains(column.name)) optional_variables.push_back(column.name);
    }
    relate_scales(knowledge, columns, optional_variables);
  }
  resolve_for_data(knowledge, data);
  return knowledge;
}

RowReader::RowReader(const KnowledgeBase& knowledge, const Data& data, MissingCells missing_cells)
    : knowledge_(&knowledge),
      data_(&data),
      missing_cells_(missing_cells),
      groups_(knowledge.get_attributes().size() + knowledge.get_auxiliary_count()),
      context_attributes_(data.context.get_attributes().size()) {
  assign_groups();
  AttributeSet is_mapped(knowledge.get_attributes().size());
  for (const auto& [index, statement] : std::views::enumerate(knowledge.get_statements())) {
    const auto statement_index = static_cast<std::size_t>(index);
    const Attributes& attributes =
        statement_attributes_.emplace_back(collect_attributes(statement));
    const StatementRole role = knowledge.get_role(statement_index);
    if (role == StatementRole::derived) {
      if (!attributes.empty()) domains_.push_back(statement);
      continue;
    }
    if (role != StatementRole::approximate) checked_.push_back(statement_index);
    for (const Attribute attribute : attributes) {
      if (attribute < is_mapped.size() && !is_mapped.test_set(attribute)) {
        map_attribute(attribute, statement_index);
      }
    }
  }
  for (auto& [name, variable] : variables_) {
    if (variable.members.empty()) continue;
    const bool is_related = variable.group <= get_scaled_columns(data).size();
    variable.column.emplace(*data.table, *knowledge.find_variable(name), variable.members,
                            !is_related);
  }
  add_scale_domains();
}

void RowReader::assign_groups() {
  const Vocabulary& names = knowledge_->get_attributes();
  for (const ScaledColumn& scaled : get_scaled_columns(*data_)) {
    for (const Attribute attribute : scaled.attributes) {
      const std::string& name = data_->context.get_attributes().get_name(attribute);
      if (const auto index = names.find_attribute(name)) groups_[*index] = group_columns_.size();
    }
    if (knowledge_->find_variable(scaled.name) != nullptr && has_equivalent_conditions(scaled)) {
      variables_[scaled.name].group = group_columns_.size();
    }
    group_columns_.push_back(scaled.name);
  }
  for (Attribute attribute = 0; attribute < names.size(); ++attribute) {
    const Condition* condition = knowledge_->find_condition(attribute);
    if (condition == nullptr || groups_[attribute] != 0) continue;
    const auto [variable, is_new] = variables_.try_emplace(condition->variable);
    if (is_new) {
      variable->second.group = group_columns_.size();
      group_columns_.push_back(condition->variable);
    }
    groups_[attribute] = variable->second.group;
  }
}

void RowReader::map_attribute(Attribute attribute, std::size_t index) {
  const Vocabulary& names = data_->context.get_attributes();
  const std::string& name = knowledge_->get_attributes().get_name(attribute);
  const SourceLocation& source = knowledge_->get_sources()[index];
  if (const std::optional<Attribute> equal = names.find_attribute(name)) {
    context_attributes_[*equal].push_back(attribute);
    return;
  }
  const Condition* condition = knowledge_->find_condition(attribute);
  if (condition != nullptr && data_->scaling) {
    if (find_scale(condition->variable, Scale::Kind::set)) {
      throw FileError(DiagnosticCode::type_mismatch, {source.file, source.line},
                      fmt::format("cannot evaluate '{}': column \"{}\" has a set in each cell",
                                  truncate_text(name), truncate_text(condition->variable)),
                      {"use COLUMN=ITEM, or its negation in a formula"});
    }
    variables_[condition->variable].members.push_back({attribute, condition});
    return;
  }
  // A value or an item that no row has is false.
  const std::string_view column = std::string_view(name).substr(0, name.find('='));
  for (const Scale::Kind kind : {Scale::Kind::nominal, Scale::Kind::set}) {
    if (const auto scale = find_scale(column, kind); scale && column != name) {
      groups_[attribute] = *scale + 1;
      return;
    }
  }
  if (data_->table && std::ranges::contains(data_->table->columns, name, &Column::name)) {
    throw FileError(DiagnosticCode::unknown_name, {source.file, source.line},
                    fmt::format("\"{}\" is no attribute: its column in {} is not yes/no",
                                truncate_text(name), data_->table->file),
                    {"compare the column with a value, as in COLUMN=VALUE"});
  }
  Vocabulary candidates = names;
  if (data_->table) {
    for (const Column& other : data_->table->columns) candidates.add_name(other.name);
  }
  throw FileError(DiagnosticCode::unknown_name, {source.file, source.line},
                  candidates.format_unknown_name(name));
}

/// A saved base states its scales. Those statements describe the columns of the earlier rows, which
/// may have had no missing cell. A new nominal value is reported as an invalid cell instead.
void RowReader::add_scale_domains() {
  std::vector<std::vector<Statement>> saved_statements(group_columns_.size());
  for (const auto& [index, scaled] : std::views::enumerate(get_scaled_columns(*data_))) {
    std::vector<Statement> statements = translate_scale_statements(scaled, *data_, *knowledge_);
    domains_.append_range(statements);
    if (!scaled.scale.is_fixed) continue;
    ScaledColumn total = scaled;
    total.scale.allows_missing = false;
    saved_statements[static_cast<std::size_t>(index) + 1] =
        translate_scale_statements(total, *data_, *knowledge_);
  }
  std::erase_if(checked_, [&](std::size_t index) {
    const Attributes& attributes = statement_attributes_[index];
    const Statement& statement = knowledge_->get_statements()[index];
    if (attributes.empty()) return false;
    const std::size_t group = groups_[*attributes.begin()];
    if (!std::ranges::contains(saved_statements[group], statement)) return false;
    domains_.push_back(statement);
    return missing_cells_ == MissingCells::unknown &&
           get_scaled_columns(*data_)[group - 1].scale.kind == Scale::Kind::nominal;
  });
}

std::optional<std::size_t> RowReader::find_scale(std::string_view name, Scale::Kind kind) const {
  const std::span<const ScaledColumn> columns = get_scaled_columns(*data_);
  const auto scaled = std::ranges::find(columns, name, &ScaledColumn::name);
  if (scaled == columns.end() || scaled->scale.kind != kind) return std::nullopt;
  return scaled - columns.begin();
}

void RowReader::read_block(std::size_t first_row, std::size_t row_count,
                           std::span<RowTruth> values) const {
  for (RowTruth& value : values) value.is_true.reset();
  for (std::size_t row = 0; row < row_count; ++row) {
    const AttributeSet& intent = data_->context.get_rows()[first_row + row];
    for (auto index = intent.find_first(); index != AttributeSet::npos;
         index = intent.find_next(index)) {
      for (const Attribute attribute : context_attributes_[index]) {
        values[attribute].is_true[row] = true;
      }
    }
  }
  std::vector<BlockRows> unknown(group_columns_.size());
  for (std::size_t index = 0; index < get_scaled_columns(*data_).size(); ++index) {
    unknown[index + 1] = get_block_rows(data_->missing_objects[index], first_row, row_count);
  }
  for (const GroupedVariable& variable : std::views::values(variables_)) {
    if (!variable.column) continue;
    unknown[variable.group] |= variable.column->read_block(first_row, row_count, values);
  }
  if (missing_cells_ == MissingCells::no_value) std::ranges::fill(unknown, BlockRows());
  for (Attribute attribute = 0; attribute < values.size(); ++attribute) {
    auto& [is_true, may_be_true] = values[attribute];
    const bool is_auxiliary = attribute >= knowledge_->get_attributes().size();
    may_be_true = is_auxiliary ? ~BlockRows() : is_true | unknown[groups_[attribute]];
    is_true &= ~unknown[groups_[attribute]];
  }
}

std::vector<InvalidCells> RowReader::find_invalid_cells() const {
  std::vector<InvalidCells> groups;
  if (!data_->scaling) return groups;
  for (const auto& [scaled, objects] :
       std::views::zip(get_scaled_columns(*data_), data_->unlisted_objects)) {
    append_unlisted_cells(groups, *data_->table, scaled, objects);
  }
  for (const VariableDomain& domain : knowledge_->get_variables()) {
    const auto variable = variables_.find(domain.name);
    const bool is_used = variable != variables_.end() && variable->second.column;
    if (!is_used && !domain.is_declared) continue;
    const ObjectSet rows =
        is_used ? variable->second.column->find_invalid_rows()
                : VariableColumn(*data_->table, domain, {}, true).find_invalid_rows();
    if (rows.none()) continue;
    SourceLocation source = domain.source;
    if (!domain.is_declared) {
      source.text = fmt::format("column \"{}\" must have a {}", truncate_text(domain.name),
                                domain.type == VariableDomain::Type::date ? "date" : "number");
    }
    groups.push_back({domain.name, std::move(source), {std::from_range, get_set_bits(rows)}});
  }
  return groups;
}

std::vector<std::string> RowReader::list_columns(std::span<const std::size_t> statements) const {
  std::set<std::string_view> used_names;
  for (const std::size_t index : statements) {
    for (const Attribute attribute : statement_attributes_[index]) {
      used_names.insert(group_columns_[groups_[attribute]]);
    }
  }
  std::vector<std::string> names;
  if (!data_->table) return names;
  for (const Column& column : data_->table->columns) {
    if (used_names.contains(column.name)) names.push_back(column.name);
  }
  return names;
}

}  // namespace entail
