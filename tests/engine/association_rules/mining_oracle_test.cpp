// Compares `find_association_rules` with the definitions of its filters, applied to every rule.

#include <bit>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "association_rules/fisher_test.hpp"
#include "association_rules/rule_rank.hpp"
#include "entail/formats/mining.hpp"
#include "entail/formats/scale_file.hpp"
#include "entail/language/make_knowledge_base.hpp"
#include "entail/model/names.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using AttributeMask = std::uint32_t;

/// Returns a table whose columns are noisy functions of two hidden numbers, with missing cells.
std::string generate_noisy_table(test::Random& random) {
  const std::size_t noise_percent = random.generate_integer(25);
  const std::size_t missing_percent = random.generate_bool(50) ? 0 : 8;
  std::string text = "p,q,c,x,y\n";
  for (std::size_t row = 30 + random.generate_integer(250); row > 0; --row) {
    const std::size_t first = random.generate_integer(3);
    const std::size_t second = random.generate_integer(3);
    const auto generate_cell = [&](std::size_t value, const std::vector<std::string>& texts) {
      if (random.generate_bool(missing_percent)) return std::string("?");
      return texts.at(
          random.generate_bool(noise_percent) ? random.generate_integer(texts.size() - 1) : value);
    };
    const std::array cells = {generate_cell(first > 0 && second > 1 ? 1 : 0, {"no", "yes"}),
                              generate_cell(first > 1 ? 1 : 0, {"no", "yes"}),
                              generate_cell((first + second) / 3, {"red", "green", "blue"}),
                              generate_cell(first, {"10", "20", "30", "40"}),
                              generate_cell(second, {"10", "20", "30", "40"})};
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

/// The definitions of the filters, on attribute sets as bit masks.
class MiningOracle {
 public:
  MiningOracle(const MiningData& data, const KnowledgeBase& knowledge, const MiningOptions& options)
      : data_(&data.data), options_(options), attribute_count_(data.get_attributes().size()) {
    for (const AttributeSet& row : data.data.context.get_rows()) {
      rows_.push_back(static_cast<AttributeMask>(row.to_ulong()));
    }
    std::vector<Statement> statements = knowledge.get_statements();
    statements.append_range(data.data.scale_knowledge.get_statements());
    for (AttributeMask mask = 0; mask < (1U << attribute_count_); ++mask) {
      const AttributeSet set(attribute_count_, mask);
      if (std::ranges::all_of(
              statements, [&](const auto& statement) { return is_satisfied_by(statement, set); })) {
        models_.push_back(mask);
      }
      if (std::cmp_less_equal(std::popcount(mask), options.max_length.value())) {
        premises_.push_back(mask);
      }
    }
    for (Attribute attribute = 0; attribute < attribute_count_; ++attribute) {
      if (data.targets.empty() || get_column(attribute).name == data.targets.front()) {
        targets_.push_back(attribute);
      }
    }
    for (const AttributeMask premise : premises_) {
      AttributeMask& closure = closures_[premise] = ~0U;
      for (const AttributeMask model : models_)
        closure &= (model & premise) == premise ? model : ~0U;
    }
  }

  [[nodiscard]] bool is_consistent() const { return !models_.empty(); }

  std::vector<AssociationRule> find_rules() {
    for (const Attribute conclusion : targets_) count_rules(conclusion);
    std::vector<RankedRule> ranked;
    for (const auto& [sides, counts] : counts_) {
      const auto [conclusion, premise] = sides;
      if (premise == 0 || counts.support < options_.min_support ||
          counts.get_confidence() < options_.min_confidence ||
          (!options_.all && !is_accepted(premise, conclusion))) {
        continue;
      }
      ranked.push_back(
          {compute_rank_key(counts, options_.sort), {to_attributes(premise), conclusion, counts}});
    }
    std::ranges::sort(ranked, is_ranked_before);
    std::vector<AssociationRule> shown;
    for (const RankedRule& candidate : ranked) {
      if (options_.top > 0 && shown.size() == options_.top) break;
      if (options_.max_overlap < 1 &&
          std::ranges::any_of(
              shown, [&](const auto& better) { return is_overlapping(better, candidate.rule); })) {
        continue;
      }
      shown.push_back(candidate.rule);
    }
    return shown;
  }

 private:
  [[nodiscard]] const ScaledColumn& get_column(Attribute attribute) const {
    return data_->scaling->get_columns()[data_->scaling->get_column_index(attribute)];
  }

  [[nodiscard]] Attributes to_attributes(AttributeMask mask) const {
    return get_set_bits(AttributeSet(attribute_count_, mask));
  }

  static AttributeMask to_mask(const Attributes& attributes) {
    return static_cast<AttributeMask>(to_set(attributes, 32).to_ulong());
  }

  /// Returns the names of `premise` without the thresholds, and without the values if requested.
  [[nodiscard]] std::set<std::string> get_shape(const Attributes& premise, bool has_values) const {
    std::set<std::string> shape;
    for (const Attribute attribute : premise) {
      const std::string& name = data_->context.get_attributes().get_name(attribute);
      const std::size_t operator_index = name.find_first_of("<>");
      const std::string& nominal_name = has_values ? name : get_column(attribute).name;
      shape.insert(operator_index == std::string::npos ? nominal_name
                                                       : name.substr(0, operator_index + 1));
    }
    return shape;
  }

  void count_rules(Attribute conclusion) {
    const ObjectSet unknown = data_->get_unknown_objects(conclusion);
    for (const AttributeMask premise : premises_) {
      if ((premise & to_mask(get_column(conclusion).attributes)) != 0) continue;
      const Attributes attributes = to_attributes(premise);
      if (get_shape(attributes, false).size() == attributes.size()) {
        ++candidate_counts_[attributes.size()];
      }
      RuleCounts& counts = counts_[{conclusion, premise}];
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (unknown.test(row)) continue;
        const std::uint32_t has_premise = (rows_[row] & premise) == premise ? 1 : 0;
        const std::uint32_t has_conclusion = (rows_[row] >> conclusion) & 1U;
        counts.support += has_premise & has_conclusion;
        counts.premise_support += has_premise;
        counts.conclusion_support += has_conclusion;
        ++counts.object_count;
      }
    }
  }

  [[nodiscard]] bool is_entailed(AttributeMask premise, AttributeMask conclusion) const {
    return (closures_.at(premise) & conclusion) == conclusion;
  }

  [[nodiscard]] bool is_accepted(AttributeMask premise, Attribute conclusion) const {
    return !is_entailed(premise, 1U << conclusion) && is_significant(premise, conclusion) &&
           !is_redundant(premise, conclusion);
  }

  [[nodiscard]] bool is_redundant(AttributeMask premise, Attribute conclusion) const {
    const AttributeMask closure = closures_.at(premise);
    return std::ranges::any_of(premises_, [&](AttributeMask general) {
      if ((general & ~closure) != 0 || std::popcount(general) > std::popcount(premise))
        return false;
      const auto found = counts_.find({conclusion, general});
      if (found == counts_.end() || found->second.support < options_.min_support) return false;
      // NOLINTNEXTLINE(readability-suspicious-call-argument): this tests the converse.
      return is_entailed(general, premise)
                 ? is_shortlex_less(to_attributes(general), to_attributes(premise))
                 : found->second.get_confidence() >=
                       counts_.at({conclusion, premise}).get_confidence();
    });
  }

  [[nodiscard]] bool is_significant(AttributeMask premise, Attribute conclusion) const {
    if (options_.significance == 0) return true;
    const Attributes attributes = to_attributes(premise);
    const double level =
        options_.significance.value() /
        static_cast<double>(options_.max_length.value() * candidate_counts_.at(attributes.size()));
    const RuleCounts& counts = counts_.at({conclusion, premise});
    return std::ranges::all_of(attributes, [&](Attribute attribute) {
      const RuleCounts& rest = counts_.at({conclusion, premise & ~(1U << attribute)});
      const std::size_t other_support = rest.support - counts.support;
      return compute_fisher_p_value(
                 counts.support, counts.premise_support - counts.support, other_support,
                 rest.premise_support - counts.premise_support - other_support) <= level;
    });
  }

  [[nodiscard]] bool is_overlapping(const AssociationRule& left,
                                    const AssociationRule& right) const {
    const auto has_one_conclusion = [&](AttributeMask row) {
      return (((row >> left.conclusion) ^ (row >> right.conclusion)) & 1U) != 0;
    };
    const bool has_copied_conclusion =
        std::ranges::none_of(rows_, has_one_conclusion) &&
        left.counts.object_count == rows_.size() && right.counts.object_count == rows_.size() &&
        right.counts.support <
            std::max(right.counts.premise_support, right.counts.conclusion_support);
    if (left.conclusion != right.conclusion && !has_copied_conclusion) return false;
    if (get_shape(left.premise, true) == get_shape(right.premise, true)) return true;
    const ObjectSet unknown = data_->get_unknown_objects(left.conclusion);
    const AttributeMask both = to_mask(left.premise) | to_mask(right.premise);
    double common_count = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      common_count += !unknown.test(row) && (rows_[row] & both) == both ? 1 : 0;
    }
    return common_count /
               (left.counts.premise_support + right.counts.premise_support - common_count) >=
           options_.max_overlap;
  }

  const Data* data_;
  MiningOptions options_;
  std::size_t attribute_count_;
  std::vector<AttributeMask> rows_;
  std::vector<AttributeMask> models_;
  std::vector<AttributeMask> premises_;
  std::vector<Attribute> targets_;
  std::map<AttributeMask, AttributeMask> closures_;
  std::map<std::pair<Attribute, AttributeMask>, RuleCounts> counts_;
  std::map<std::size_t, std::size_t> candidate_counts_;
};

MiningOptions generate_mining_options(test::Random& random) {
  MiningOptions options{.min_support = 1 + random.generate_integer(8),
                        .min_confidence = random.generate_bool(30) ? 0.75 : 0,
                        .max_length = 1 + random.generate_integer(3),
                        .top = random.generate_bool(40) ? 0 : 1 + random.generate_integer(15),
                        .sort = static_cast<RuleMeasure>(random.generate_integer(3)),
                        .significance = 0,
                        .max_overlap = 1,
                        .all = random.generate_bool(15)};
  if (options.all) return options;
  if (random.generate_bool(40)) options.significance = 0.5;
  if (random.generate_bool(40)) options.max_overlap = random.generate_bool(50) ? 0.5 : 0.125;
  return options;
}

/// Returns implications, of which some hold in most rows, and sometimes a disjunction.
KnowledgeBase generate_background(test::Random& random, const Vocabulary& names) {
  const auto generate_attribute = [&] {
    return static_cast<Attribute>(random.generate_integer(names.size() - 1));
  };
  const auto make_singleton = [&](std::string_view name) {
    return Attributes{names.get_attribute(name)};
  };
  std::vector<Statement> statements;
  for (const auto& [premise, conclusion] :
       {std::pair("q", "x>20"), std::pair("x>20", "q"), std::pair("p", "y>20")}) {
    if (!random.generate_bool(50)) continue;
    statements.emplace_back(Implication{make_singleton(premise), make_singleton(conclusion)});
  }
  for (std::size_t count = random.generate_integer(2); count > 0; --count) {
    statements.push_back(
        to_statement({{generate_attribute()}, {{generate_attribute()}, {generate_attribute()}}}));
  }
  return make_knowledge_base(names, std::move(statements));
}

std::vector<std::string> describe_rules(const std::vector<AssociationRule>& rules,
                                        const Vocabulary& names) {
  std::vector<std::string> texts;
  texts.reserve(rules.size());
  for (const auto& [premise, conclusion, counts] : rules) {
    texts.push_back(fmt::format("{} -> {}: {} {} {} {}", fmt::join(get_names(premise, names), ", "),
                                names.get_name(conclusion), counts.support, counts.premise_support,
                                counts.conclusion_support, counts.object_count));
  }
  return texts;
}

TEST(MiningProperties, FiltersAndTopMatchTheirDefinitions) {
  test::TemporaryDirectory directory;
  MiningDataOptions data_options;
  parse_scales({"scales", "x = interordinal cuts: 10, 20; y = ordinal cuts: 10, 20"},
               data_options.data);
  DroppedCounts total;
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    data_options.targets.assign(random.generate_integer(1), random.generate_bool(50) ? "p" : "c");
    const MiningData data = read_mining_data(
        directory.write_file("table.csv", generate_noisy_table(random)), data_options);
    const Vocabulary& names = data.get_attributes();
    const MiningOptions options = generate_mining_options(random);
    const KnowledgeBase knowledge = !options.all && random.generate_bool(60)
                                        ? generate_background(random, names)
                                        : KnowledgeBase();
    MiningOracle oracle(data, knowledge, options);
    if (!oracle.is_consistent()) continue;
    const MiningResult result = find_association_rules(data, knowledge, options, {.threads = 1});
    ASSERT_EQ(describe_rules(result.rules, names), describe_rules(oracle.find_rules(), names));

    const MiningResult parallel = find_association_rules(data, knowledge, options, {.threads = 3});
    ASSERT_EQ(parallel.rules, result.rules);
    ASSERT_EQ(parallel.dropped, result.dropped);
    total = {total.known + result.dropped.known, total.redundant + result.dropped.redundant,
             total.chance + result.dropped.chance, total.overlap + result.dropped.overlap};
  }
  EXPECT_GT(std::min({total.known, total.redundant, total.chance, total.overlap}), 50U);
}

}  // namespace
}  // namespace entail
