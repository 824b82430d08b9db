#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "checking/steps.hpp"
#include "entail/compliance/bind_conditions.hpp"

namespace entail {
namespace {

constexpr std::size_t kRulesPerBlock = 256;
constexpr std::size_t kObjectsPerBlock = 4096;

class BaseChecker {
 public:
  BaseChecker(const Base& base, const Context& data, const KnowledgeBase& background,
              BaseOptions options, const ExecutionContext& context)
      : base_(&base),
        data_(&data),
        background_{&data.get_attributes(),
                    data.get_attributes().size() + background.get_auxiliary_count(),
                    background.translate_statements(data.get_attributes())},
        options_(std::move(options)),
        context_(&context) {
    background_.statements.insert(background_.statements.end(), base.scales.begin(),
                                  base.scales.end());
    if (background_.statements.empty()) options_.constrained = false;
    auto implications =
        base.rules | std::views::transform(&Rule::implication) | std::ranges::to<std::vector>();
    if (options_.pruning.single_pass) {
      std::ranges::sort(implications, is_lectically_less, &Implication::premise);
    }
    rules_.assign_range(implications | std::views::as_rvalue);
  }

  [[nodiscard]] OptionalFailure find_failure() const {
    if (auto failure = options_.constrained ? std::nullopt : check_background()) return failure;
    if (auto failure = check_rules()) return failure;
    if (auto failure = check_completeness(rules_, *data_, background_, options_, *context_)) {
      return failure;
    }
    if (is_canonical()) return check_premises();
    return check_irredundancy(rules_, background_, options_.pruning, *context_);
  }

 private:
  [[nodiscard]] bool is_canonical() const {
    return !options_.pruning.shorten && (options_.constrained || background_.statements.empty());
  }

  /// If an object violated the background, the background could mask missing rules.
  [[nodiscard]] OptionalFailure check_background() const {
    if (background_.statements.empty()) return std::nullopt;
    const auto check_block = [&](std::size_t first, std::size_t last) -> OptionalFailure {
      Prover prover(background_, context_->stop);
      for (std::size_t object = first; object < last; ++object) {
        std::vector<sat::Literal> row;
        for (Attribute attribute = 0; attribute < data_->get_attributes().size(); ++attribute) {
          const sat::Literal literal = prover.get_literal(attribute);
          row.push_back(data_->get_rows()[object][attribute] ? literal : ~literal);
        }
        if (prover.has_model(row)) continue;
        return VerificationFailure{
            FailureKind::unsound,
            fmt::format("object \"{}\" violates the knowledge", data_->get_objects()[object])};
      }
      return std::nullopt;
    };
    return find_first_failure("checking the knowledge", data_->get_rows().size(), kObjectsPerBlock,
                              *context_, check_block);
  }

  [[nodiscard]] OptionalFailure check_rules() const {
    const auto check_block = [&](std::size_t first, std::size_t last) -> OptionalFailure {
      std::optional<Prover> constraint;
      if (options_.constrained) constraint.emplace(background_, context_->stop);
      for (std::size_t index = first; index < last; ++index) {
        throw_if_stopped(context_->stop);
        if (auto failure = check_rule(base_->rules[index], constraint)) return failure;
      }
      return std::nullopt;
    };
    return find_first_failure("checking soundness", rules_.size(), kRulesPerBlock, *context_,
                              check_block);
  }

  [[nodiscard]] OptionalFailure check_rule(const Rule& rule,
                                           std::optional<Prover>& constraint) const {
    const Implication& implication = rule.implication;
    const auto make_rule_failure = [&](FailureKind kind, const std::string& description) {
      return make_failure(kind, data_->get_attributes(), implication, description);
    };
    const AttributeSet premise = to_set(implication.premise, data_->get_attributes().size());
    const AttributeSet both_sides = premise | to_set(implication.conclusion, premise.size());
    const AttributeSet closure = constraint
                                     ? compute_joint_closure(*constraint, data_closure_, premise)
                                     : data_closure_(premise);
    const bool has_support = data_closure_.extent(implication.premise).any();
    const auto satisfies_rule = [&, statement = Statement(implication)](const AttributeSet& row) {
      return is_satisfied_by(statement, row);
    };
    // The rules of a constrained base need not hold for objects that violate the background.
    if (constraint && !implication.impossible
            ? !both_sides.is_subset_of(closure)
            : !std::ranges::all_of(data_->get_rows(), satisfies_rule)) {
      return make_rule_failure(FailureKind::unsound, "the rule does not hold in the data");
    }
    const std::size_t support = data_closure_.extent(get_set_bits(both_sides)).count();
    if (support != rule.support || support < options_.min_support) {
      return make_rule_failure(
          FailureKind::wrong_support,
          fmt::format("the support is invalid (stated {}, counted {}, minimum {})", rule.support,
                      support, options_.min_support));
    }
    if (options_.pruning.shorten) return std::nullopt;
    if (!implication.impossible && (!has_support || both_sides != closure)) {
      return make_rule_failure(FailureKind::not_canonical,
                               "the conclusion is not the closure of the premise");
    }
    if (constraint && compute_model_closure(*constraint, premise) != premise) {
      return make_rule_failure(FailureKind::not_canonical,
                               "the premise is not closed under the knowledge");
    }
    return std::nullopt;
  }

  /// A pseudo-intent violates only its own rule, which proves that rule irredundant.
  [[nodiscard]] OptionalFailure check_premises() const {
    const Vocabulary& names = data_->get_attributes();
    const auto check_block = [&](std::size_t first, std::size_t last) -> OptionalFailure {
      for (std::size_t index = first; index < last; ++index) {
        throw_if_stopped(context_->stop);
        const Statement& rule = rules_[index];
        const AttributeSet premise = to_set(get_statement_premise(rule), names.size());
        if (is_satisfied_by(rule, premise)) {
          return make_failure(FailureKind::redundant, names, rule, "the rule is a tautology");
        }
        const auto is_violated_by_premise = [&](const Statement& other) {
          return &other != &rule && !is_satisfied_by(other, premise);
        };
        if (std::ranges::any_of(rules_, is_violated_by_premise)) {
          return make_failure(FailureKind::not_canonical, names, rule,
                              "the premise is not closed under the other rules");
        }
      }
      return std::nullopt;
    };
    return find_first_failure("checking irredundancy", rules_.size(), kRulesPerBlock, *context_,
                              check_block);
  }

  const Base* base_;
  const Context* data_;
  ContextClosure data_closure_{*data_};
  Premises background_;
  BaseOptions options_;
  const ExecutionContext* context_;
  std::vector<Statement> rules_;  ///< In lectic order for `single_pass`, as in pruning.
};

}  // namespace

OptionalFailure check_base(const Base& base, const Context& data, const KnowledgeBase& background,
                           const BaseOptions& options, const Control& control) {
  const ResultMetadata& metadata = base.metadata;
  if (!metadata.complete || metadata.has_partial_support || metadata.is_supremum ||
      base.attributes != data.get_attributes()) {
    throw std::invalid_argument(
        "check_base: base is incomplete, combined or over other attributes, expected a complete "
        "base of data");
  }
  if (options.constrained && options.pruning.shorten) {
    throw std::invalid_argument(
        "check_base: options.constrained and options.pruning.shorten are both set, expected at "
        "most one");
  }
  const ExecutionContext context(control);
  return BaseChecker(base, data, bind_conditions(background, data), options, context)
      .find_failure();
}

}  // namespace entail
