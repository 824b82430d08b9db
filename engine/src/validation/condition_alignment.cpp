#include "validation/condition_alignment.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "entail/model/condition.hpp"

namespace entail {
namespace {

using Constants = std::set<Constant>;

bool have_same_values(const VariableDomain& first, const VariableDomain& second) {
  const auto get_members = [](const VariableDomain& variable) {
    return std::tie(variable.type, variable.min, variable.max, variable.values,
                    variable.is_optional);
  };
  return get_members(first) == get_members(second);
}

/// Adds the constants of the conditions and the ranges of `knowledge` to those of each variable.
void collect_constants(const KnowledgeBase& knowledge,
                       std::map<std::string, Constants>& constants) {
  for (Attribute attribute = 0; attribute < knowledge.get_attributes().size(); ++attribute) {
    const Condition* condition = knowledge.find_condition(attribute);
    if (condition == nullptr) continue;
    constants[condition->variable].insert(condition->comparison.constant);
    if (condition->upper_bound)
      constants[condition->variable].insert(condition->upper_bound->constant);
  }
  for (const VariableDomain& variable : knowledge.get_variables()) {
    if (variable.min) constants[variable.name].insert(*variable.min);
    if (variable.max) constants[variable.name].insert(*variable.max);
  }
}

/// Returns a number that is no integer from each open interval between consecutive `numbers`, and
/// from both unbounded intervals.
std::vector<Constant> select_fractions(Constants numbers) {
  std::size_t decimal_count = 0;
  for (const Constant& number : numbers) {
    const std::string& text = number.get_text();
    if (!number.is_integer())
      decimal_count = std::max(decimal_count, text.size() - text.find('.') - 1);
  }
  numbers.insert(numbers.begin()->get_predecessor());
  std::vector<Constant> fractions;
  for (const Constant& number : numbers)
    fractions.push_back(number.get_successor(decimal_count + 1));
  return fractions;
}

/// Returns comparisons that are valid for `own` and separate its values from those of `other`,
/// which is null if the other side lacks the variable.
std::vector<Comparison> select_separating_comparisons(const VariableDomain& own,
                                                      const VariableDomain* other,
                                                      Constants constants) {
  using enum Operator;
  using enum VariableDomain::Type;
  std::vector<Comparison> comparisons;
  if (own.min) comparisons.push_back({greater_equal, *own.min});
  if (own.max) comparisons.push_back({less_equal, *own.max});
  for (const Constant& value : own.values) comparisons.push_back({equal, value});

  const bool is_numeric =
      own.type == number || own.type == integer || (own.type == nominal && own.values.empty());
  std::erase_if(constants, [&](const Constant& constant) {
    return is_numeric ? constant.get_kind() != Constant::Kind::number : !own.has_value(constant);
  });
  if (constants.empty())
    constants.insert(Constant::parse_any(own.type == date ? "1970-01-01" : "0"));
  // Both conditions of such a pair are false only if the variable has no value.
  const Constant& pivot = own.values.empty() ? *constants.begin() : own.values.front();
  comparisons.push_back({own.is_ordered() ? greater_equal : equal, pivot});
  comparisons.push_back({own.is_ordered() ? less : not_equal, pivot});

  const bool has_fractions = is_numeric && own.type != integer && own.values.empty();
  if (has_fractions && other != nullptr && other->type == integer) {
    for (const Constant& fraction : select_fractions(constants))
      comparisons.push_back({equal, fraction});
  }
  return comparisons;
}

/// Returns whether it added a condition to `own`.
bool add_separating_conditions(KnowledgeBase& own, const KnowledgeBase& other) {
  std::map<std::string, Constants> constants;
  collect_constants(own, constants);
  collect_constants(other, constants);
  std::vector<std::string> names;
  for (const VariableDomain& variable : own.get_variables()) {
    const VariableDomain* other_variable = other.find_variable(variable.name);
    if (other_variable != nullptr && have_same_values(variable, *other_variable)) continue;
    const bool is_declared =
        variable.is_declared || (other_variable != nullptr && other_variable->is_declared);
    if (!is_declared) continue;
    for (const Comparison& comparison :
         select_separating_comparisons(variable, other_variable, constants[variable.name])) {
      names.push_back(format_condition({variable.name, comparison}));
    }
  }
  const std::size_t old_count = own.get_attributes().size();
  own.import_names(names);
  return own.get_attributes().size() != old_count;
}

}  // namespace

void align_conditions(KnowledgeBase& first, KnowledgeBase& second) {
  first.share_conditions(second);
  // A variable that only `second` declares reaches `first` in the second step.
  for (const auto& [own, other] :
       {std::pair(&first, &second), std::pair(&second, &first), std::pair(&first, &second)}) {
    if (add_separating_conditions(*own, *other)) first.share_conditions(second);
  }
}

}  // namespace entail
