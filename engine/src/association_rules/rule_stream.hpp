// Lists all rules within the thresholds in a fixed order, without storing them.
#pragma once

#include "association_rules/item_model.hpp"
#include "association_rules/ordered_output.hpp"
#include "association_rules/search_settings.hpp"

namespace entail {

struct CountedConclusion {
  Attribute attribute = 0;
  RuleCounts counts = {};
};

/// Appends the text of the rules with one premise, whose attributes are ascending. Called from
/// several threads at once.
using RuleFormatter = std::function<void(std::string& text, std::span<const Attribute> premise,
                                         std::span<const CountedConclusion> conclusions)>;

/// Passes the formatted rules to `sink`. Returns false if cancelled.
bool stream_rules(const ItemModel& model, const SearchSettings& settings,
                  const RuleFormatter& format_rules, const OrderedOutput::Sink& sink,
                  const Control& control);

}  // namespace entail
