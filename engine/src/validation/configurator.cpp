#include "entail/validation/configurator.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "entail/reasoning/backbone.hpp"
#include "entail/validation/advisor.hpp"
#include "validation/choices.hpp"

namespace entail {
namespace {

/// Removes the choice for `attribute` from `choices`. Returns false if there is none.
bool erase_choice(PartialDescription& choices, Attribute attribute) {
  return choices.has.erase(attribute) + choices.lacks.erase(attribute) > 0;
}

}  // namespace

struct Configurator::Impl {
  struct Configuration {
    PartialDescription choices;
    PartialDescription fixed;  ///< The backbone under `choices`.
  };

  Impl(KnowledgeBase initial_knowledge, const Control& control)
      : advisor(initial_knowledge),
        knowledge(std::move(initial_knowledge)),
        reasoner(knowledge, knowledge.get_attributes(), control) {
    if (const auto conflict = reasoner.find_conflict())
      throw Contradiction(knowledge.get_sources(*conflict));
    push_configuration({}, {}, control.stop);
    // A second call builds the index for reusing models, which would delay the first step.
    backbone(reasoner, history.front().fixed);
  }

  /// Returns false, with no change, if no model agrees with `choices`. `implied` has values that
  /// are known to follow from them.
  bool push_configuration(PartialDescription choices, PartialDescription implied,
                          const std::stop_token& stop) {
    if (reasoner.get_attribute_count() < knowledge.get_attributes().size()) {
      reasoner = Reasoner(knowledge, knowledge.get_attributes());
    }
    reasoner.set_stop_token(stop);
    implied.has.insert(choices.has.begin(), choices.has.end());
    implied.lacks.insert(choices.lacks.begin(), choices.lacks.end());
    std::optional<PartialDescription> fixed = backbone(reasoner, implied);
    if (fixed) history.push_back({std::move(choices), std::move(*fixed)});
    return fixed.has_value();
  }

  bool choose_value(std::string_view name, bool value, const std::stop_token& stop) {
    const Attribute attribute = knowledge.import_names(Names{std::string(name)}).front();
    PartialDescription choices = history.back().choices;
    const bool is_revised = erase_choice(choices, attribute);
    (value ? choices.has : choices.lacks).insert(attribute);
    return push_configuration(std::move(choices),
                              (is_revised ? history.front() : history.back()).fixed, stop);
  }

  /// Returns the attribute of `name`. Throws `FileError` if there is none.
  [[nodiscard]] Attribute get_attribute(std::string_view name) const {
    const std::optional<Attribute> attribute = knowledge.find_attribute(name);
    return attribute ? *attribute : knowledge.get_attributes().get_attribute(name);
  }
  [[nodiscard]] Names get_selected_names() const {
    return get_names(history.back().choices.has, knowledge.get_attributes());
  }
  [[nodiscard]] Names get_deselected_names() const {
    return get_names(history.back().choices.lacks, knowledge.get_attributes());
  }

  Advisor advisor;          ///< Has the original knowledge.
  KnowledgeBase knowledge;  ///< Extended by the conditions of all choices so far.
  Reasoner reasoner;
  std::vector<Configuration> history;  ///< Starts with the configuration that has no choices.
};

Configurator::Configurator(KnowledgeBase knowledge, const Control& control)
    : impl_(std::make_unique<Impl>(std::move(knowledge), control)) {}
Configurator::Configurator(const Configurator& other)
    : impl_(std::make_unique<Impl>(*other.impl_)) {}
Configurator::Configurator(Configurator&& other) noexcept = default;
Configurator& Configurator::operator=(Configurator&& other) noexcept = default;
Configurator::~Configurator() = default;

bool Configurator::select_attribute(std::string_view name, const std::stop_token& stop) {
  return impl_->choose_value(name, true, stop);
}

bool Configurator::deselect_attribute(std::string_view name, const std::stop_token& stop) {
  return impl_->choose_value(name, false, stop);
}

bool Configurator::retract_choice(std::string_view name, const std::stop_token& stop) {
  PartialDescription choices = impl_->history.back().choices;
  return erase_choice(choices, impl_->get_attribute(name)) &&
         impl_->push_configuration(std::move(choices), impl_->history.front().fixed, stop);
}

bool Configurator::undo_step() {
  if (impl_->history.size() == 1) return false;
  impl_->history.pop_back();
  return true;
}

AttributeState Configurator::get_state(std::string_view name) const {
  const auto& [choices, fixed] = impl_->history.back();
  const Attribute attribute = impl_->get_attribute(name);
  if (choices.has.contains(attribute)) return AttributeState::selected;
  if (choices.lacks.contains(attribute)) return AttributeState::deselected;
  // A condition of a reverted choice may be newer than `fixed`.
  const Vocabulary& original_names = impl_->advisor.get_knowledge().get_attributes();
  if (attribute >= original_names.size()) {
    throw FileError(DiagnosticCode::unknown_name, {}, original_names.format_unknown_name(name));
  }
  if (fixed.has.contains(attribute)) return AttributeState::forced;
  return fixed.lacks.contains(attribute) ? AttributeState::ruled_out : AttributeState::undecided;
}

Consequences Configurator::get_consequences() const {
  const auto& [choices, fixed] = impl_->history.back();
  const KnowledgeBase& original = impl_->advisor.get_knowledge();
  return {.given = impl_->get_selected_names(),
          .possible = QueryResult::yes,
          .forced = get_implied_names(original, fixed.has, choices.has),
          .ruled_out = get_implied_names(original, fixed.lacks, choices.lacks),
          .lacks = impl_->get_deselected_names()};
}

AttributeExplanation Configurator::explain_attribute(std::string_view name,
                                                     const std::stop_token& stop) {
  return impl_->advisor.explain_attribute(name, impl_->get_selected_names(),
                                          impl_->get_deselected_names(), stop);
}

Completion Configurator::find_completion(const std::stop_token& stop) {
  return impl_->advisor.find_completion(impl_->get_selected_names(), impl_->get_deselected_names(),
                                        stop);
}

}  // namespace entail
