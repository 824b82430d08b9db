#include "entail/model/knowledge_base.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "model/condition_table.hpp"

namespace entail {
namespace {

std::vector<Statement> renumber_statements(const KnowledgeBase& knowledge, const Vocabulary& names,
                                           std::size_t first_auxiliary) {
  const Vocabulary& original_names = knowledge.get_attributes();
  if (original_names == names && first_auxiliary == original_names.size())
    return knowledge.get_statements();
  std::vector<std::optional<Attribute>> indices;
  indices.reserve(original_names.size() + knowledge.get_auxiliary_count());
  for (const std::string& name : original_names.get_names())
    indices.push_back(names.find_attribute(name));
  for (std::size_t index = 0; index < knowledge.get_auxiliary_count(); ++index) {
    indices.emplace_back(first_auxiliary + index);
  }

  std::vector<Statement> result;
  result.reserve(knowledge.get_statements().size());
  for (const Statement& statement : knowledge.get_statements()) {
    result.push_back(renumber_attributes(statement, [&](Attribute attribute) {
      if (const std::optional<Attribute> index = indices[attribute]) return *index;
      const SourceLocation& source = knowledge.get_sources()[result.size()];
      throw FileError(DiagnosticCode::unknown_name, {source.file, source.line},
                      names.format_unknown_name(original_names.get_name(attribute)));
    }));
  }
  return result;
}

}  // namespace

KnowledgeBase::KnowledgeBase(Vocabulary attributes, std::vector<Statement> statements,
                             std::vector<SourceLocation> sources, std::vector<std::string> files,
                             std::vector<std::size_t> auxiliaries)
    : attributes_(std::move(attributes)),
      statements_(std::move(statements)),
      sources_(std::move(sources)),
      files_(std::move(files)),
      auxiliaries_(std::move(auxiliaries)) {
  if (sources_.size() != statements_.size()) {
    throw std::invalid_argument(
        fmt::format("KnowledgeBase: sources.size() is {}, expected {} (the statement count)",
                    sources_.size(), statements_.size()));
  }
  for (const Statement& statement : statements_) {
    validate_statement(statement, attributes_.size() + auxiliaries_.size());
  }
}

void KnowledgeBase::add_statement(Statement statement, SourceLocation source,
                                  StatementOrigin origin) {
  validate_statement(statement, attributes_.size() + auxiliaries_.size());
  statements_.push_back(std::move(statement));
  sources_.push_back(std::move(source));
  if (origin.role != StatementRole::written) set_origin(statements_.size() - 1, origin);
}

Attribute KnowledgeBase::add_attribute(std::string_view name) {
  if (auxiliaries_.empty() || attributes_.find_attribute(name)) return attributes_.add_name(name);
  Vocabulary names = attributes_;
  const Attribute attribute = names.add_name(name);
  statements_ = translate_statements(names);
  attributes_ = std::move(names);
  return attribute;
}

const StatementOrigin& KnowledgeBase::get_origin(std::size_t index) const {
  static constexpr StatementOrigin kWritten;
  return index < origins_.size() ? origins_[index] : kWritten;
}

void KnowledgeBase::set_origin(std::size_t index, StatementOrigin origin) {
  if (index >= origins_.size()) origins_.resize(statements_.size());
  origins_.at(index) = origin;
}

std::vector<std::size_t> KnowledgeBase::find_statements(StatementRole role) const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    if (get_role(index) == role) indices.push_back(index);
  }
  return indices;
}

void KnowledgeBase::add_feature_tree(std::shared_ptr<const FeatureTree> tree) {
  feature_trees_.push_back(std::move(tree));
}

KnowledgeBase KnowledgeBase::select_statements(const std::vector<std::size_t>& indices) const {
  std::vector<Statement> selected;
  selected.reserve(indices.size());
  for (const std::size_t index : indices) selected.push_back(statements_.at(index));
  KnowledgeBase result(attributes_, std::move(selected), get_sources(indices), files_,
                       auxiliaries_);
  for (std::size_t index = 0; !origins_.empty() && index < indices.size(); ++index) {
    result.origins_.push_back(get_origin(indices[index]));
  }
  result.feature_trees_ = feature_trees_;
  result.condition_sources_ = condition_sources_;
  result.conditions_ = conditions_;
  result.has_declared_attributes_ = has_declared_attributes_;
  return result;
}

void KnowledgeBase::append_knowledge(const KnowledgeBase& other) {
  if (&other == this) return;
  if (files_.empty() && attributes_.size() == 0)
    has_declared_attributes_ = other.has_declared_attributes_;
  if (condition_sources_ || other.condition_sources_) {
    set_condition_sources(merge_condition_sources(*this, other));
  }
  if (!other.origins_.empty()) {
    origins_.resize(statements_.size());
    origins_.append_range(other.origins_);
  }
  feature_trees_.append_range(other.feature_trees_);
  Vocabulary names = attributes_;
  names.add_names(other.attributes_.get_names());
  if (!auxiliaries_.empty()) statements_ = translate_statements(names);
  std::ranges::move(renumber_statements(other, names, names.size() + auxiliaries_.size()),
                    std::back_inserter(statements_));
  attributes_ = std::move(names);
  auxiliaries_.insert(auxiliaries_.end(), other.auxiliaries_.begin(), other.auxiliaries_.end());
  sources_.insert(sources_.end(), other.sources_.begin(), other.sources_.end());
  files_.insert(files_.end(), other.files_.begin(), other.files_.end());
  if (conditions_ || other.conditions_) resolve_conditions();
}

std::vector<Statement> KnowledgeBase::translate_statements(const Vocabulary& names) const {
  return renumber_statements(*this, names, names.size());
}

Vocabulary KnowledgeBase::get_labels(const Vocabulary& reserved_names) const {
  Vocabulary labels = attributes_;
  for (const std::size_t number : auxiliaries_) {
    std::string label = "aux " + std::to_string(number);
    while (labels.find_attribute(label) || reserved_names.find_attribute(label)) label += '\'';
    labels.add_name(label);
  }
  return labels;
}

bool KnowledgeBase::has_auxiliary(const Statement& statement) const {
  if (auxiliaries_.empty()) return false;
  const Attributes used = collect_attributes(statement);
  return !used.empty() && *used.rbegin() >= attributes_.size();
}

std::vector<SourceLocation> KnowledgeBase::get_sources(
    const std::vector<std::size_t>& indices) const {
  std::vector<SourceLocation> selected;
  selected.reserve(indices.size());
  for (const std::size_t index : indices) selected.push_back(sources_.at(index));
  return selected;
}

}  // namespace entail
