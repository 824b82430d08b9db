// Random rules with conditions, and their meaning by brute force over the values of the variables.
// The evaluation reads only the attribute names, and uses none of the engine's code for conditions.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "entail/model/knowledge_base.hpp"
#include "support/oracle.hpp"
#include "support/random.hpp"

namespace entail::test {

/// The value of each variable that has one, and an empty value for each true plain attribute.
using Valuation = std::map<std::string, std::string>;

struct SampleVariable {
  std::string name;
  std::string declaration;             ///< A line of the rule language, with its terminator.
  std::vector<std::string> constants;  ///< Ascending if `is_ordered` is set.
  /// Values of the domain, at least one from each region that the constants distinguish.
  std::vector<std::string> values;
  bool is_ordered = true;
  bool is_optional = false;
};

/// Generates rules over the plain attributes `p` and `q` and over some of the variables `x` (real),
/// `n` (integer), `d` (date), `e` (text) and `k` (listed numbers), with random declarations.
class ConditionGenerator {
 public:
  /// `random` must outlive the generator. `variable_count` is at most 5.
  ConditionGenerator(Random& random, std::size_t variable_count);

  [[nodiscard]] const std::vector<SampleVariable>& get_variables() const { return variables_; }

  std::string generate_condition();
  std::string generate_statement();
  /// Returns the declarations and `statement_count` statements, one per line.
  std::string generate_rules(std::size_t statement_count);

  [[nodiscard]] std::string format_declarations() const;
  [[nodiscard]] std::vector<Valuation> enumerate_valuations() const;

 private:
  std::string generate_name();

  Random* random_;
  std::vector<SampleVariable> variables_;
};

/// Returns the attributes of `names` that are true in `valuation`. Each name is a plain attribute,
/// or a condition without spaces on a variable of one letter.
oracle::Mask evaluate_names(const Vocabulary& names, const Valuation& valuation);

/// Returns whether `valuation` satisfies all statements of `knowledge` that are not derived.
bool is_model_of(const Valuation& valuation, const KnowledgeBase& knowledge);

/// Converts the result of `KnowledgeBase::describe_model`, such as `p` and `x=1.5`. Omits `!=`.
Valuation parse_valuation(const std::vector<std::string>& names);

}  // namespace entail::test
