#include "entail/formats/mining.hpp"

#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "association_rules/fisher_test.hpp"
#include "association_rules/mdl_cuts.hpp"
#include "entail/model/names.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string describe_sides(const AssociationRule& rule, const Vocabulary& names) {
  return fmt::format("{} -> {}", fmt::join(get_names(rule.premise, names), ", "),
                     names.get_name(rule.conclusion));
}

MiningData read_mining_text(std::string_view text, const MiningDataOptions& options = {}) {
  test::TemporaryDirectory directory;
  return read_mining_data(directory.write_file("table.csv", text), options);
}

TEST(FisherTest, EqualsTheSumOfTheHypergeometricTail) {
  const auto compute_binomial = [](std::size_t total, std::size_t chosen) {
    long double product = 1;
    for (std::size_t index = 0; index < chosen; ++index) {
      product *= static_cast<long double>(total - index) / static_cast<long double>(index + 1);
    }
    return product;
  };
  test::Random random(1);
  for (std::size_t round = 0; round < 1000; ++round) {
    const std::size_t max_count = round % 100 == 0 ? 900 : 6;
    std::array<std::size_t, 4> cells = {};
    for (std::size_t& cell : cells) cell = random.generate_integer(max_count);
    const std::size_t first_size = cells[0] + cells[1];
    const std::size_t second_size = cells[2] + cells[3];
    const std::size_t success_count = cells[0] + cells[2];
    long double sum = 0;
    for (std::size_t count = cells[0]; count <= std::min(first_size, success_count); ++count) {
      sum += compute_binomial(first_size, count) *
             compute_binomial(second_size, success_count - count);
    }
    const auto expected = static_cast<double>(
        std::log(sum / compute_binomial(first_size + second_size, success_count)));
    ASSERT_NEAR(compute_log_fisher_p_value(cells[0], cells[1], cells[2], cells[3]), expected, 1e-8);
  }
}

TEST(MdlDiscretizer, CutsOnlyWhereTheClassChanges) {
  Column column{.values = std::vector<std::string>(100)};
  std::vector<Column::Cell> steps;
  std::vector<Column::Cell> noise;
  test::Random random(1);
  for (Column::Cell object = 0; object < 500; ++object) {
    const Column::Cell value = object % 100;
    column.cells.push_back(object == 7 ? Column::kMissing : value);
    steps.push_back(object == 8 ? Column::kMissing : Column::Cell{value > 39 && value < 90});
    noise.push_back(static_cast<Column::Cell>(random.generate_integer(2)));
  }
  EXPECT_THAT(MdlDiscretizer(steps).find_cuts(column, 8), ElementsAre(39, 89));
  EXPECT_THAT(MdlDiscretizer(steps).find_cuts(column, 1), ElementsAre(39));
  EXPECT_THAT(MdlDiscretizer(noise).find_cuts(column, 8), IsEmpty());
}

TEST(MiningScales, DependOnTheColumnsAndTheTargets) {
  std::string table = "age,day,rooms,sick\n";
  for (std::size_t row = 0; row < 60; ++row) {
    table += fmt::format("{},2024-03-{:02},{},{}\n", 20 + (row % 30), 1 + (row % 30), row / 20,
                         row % 30 > 23 ? "yes" : "no");
  }
  const auto get_scaled_names = [](std::string_view text, const Names& targets) {
    return fmt::to_string(
        fmt::join(read_mining_text(text, {targets}).get_attributes().get_names(), " "));
  };
  EXPECT_EQ(get_scaled_names(table, {}),
            "age<=29 age<=39 age>29 age>39 day<=2024-03-10 day<=2024-03-20 day>2024-03-10 "
            "day>2024-03-20 rooms=0 rooms=1 rooms=2 sick not sick");
  EXPECT_EQ(get_scaled_names(table, {"sick"}),
            "age<=43 age>43 day<=2024-03-24 day>2024-03-24 rooms=0 rooms=1 rooms=2 sick not sick");
  EXPECT_EQ(get_scaled_names(table, {"age >= 25"}),
            "age<=24 age>24 day<=2024-03-05 day>2024-03-05 rooms=0 rooms=1 rooms=2 sick not sick");
  EXPECT_THAT(read_mining_text(table, {{"age >= 25", "age<25"}}).targets,
              ElementsAre("age>24", "age<=24"));
  const std::string cross_table = "milk,tea\nyes,no\nno,yes\nyes,yes\n";
  EXPECT_EQ(get_scaled_names(cross_table, {"tea"}), "milk tea");
  EXPECT_EQ(get_scaled_names(cross_table, {"tea=no"}), "milk tea not tea");
}

TEST(Mining, APlantedRuleComesFirst) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    test::Random random(seed);
    std::string table = "a,b,c,size,fails\n";
    for (std::size_t row = 0; row < 1500; ++row) {
      std::array<std::size_t, 4> cells = {};
      for (std::size_t& cell : cells) cell = random.generate_integer(29);
      const bool is_planted = cells[0] % 3 == 1 && cells[3] > 19;
      table += fmt::format("v{},v{},v{},{},{}\n", cells[0] % 3, cells[1] % 3, cells[2] % 5,
                           cells[3], random.generate_bool(is_planted ? 90 : 3) ? "yes" : "no");
    }
    for (const Names& targets : {Names{"fails"}, Names{}}) {
      const MiningResult result = find_association_rules(read_mining_text(table, {targets}));
      EXPECT_THAT(describe_sides(result.rules.at(0), result.attributes),
                  testing::MatchesRegex("a=v1, size>(18|19|20) -> fails"));
    }
  }
}

TEST(Mining, ACopiedColumnGivesEquivalencesButNoCopiesOfOtherRules) {
  std::string table = "kind,a,b\n";
  for (std::size_t row = 0; row < 200; ++row) {
    table += fmt::format("k{0},{1},{1}\n", row % 2, row % 2 == 0 || row < 100 ? "low" : "high");
  }
  const MiningResult result = find_association_rules(read_mining_text(table, {{"a=low", "b=low"}}));
  std::vector<std::string> rules;
  rules.reserve(result.rules.size());
  for (const AssociationRule& rule : result.rules) {
    rules.push_back(describe_sides(rule, result.attributes));
  }
  EXPECT_THAT(rules, ElementsAre("a=low -> b=low", "b=low -> a=low", "kind=k0 -> a=low"));
}

/// Returns baskets of up to `max_size` items, in which low items are frequent.
MiningData generate_baskets(test::Random& random, std::size_t object_count, std::size_t item_count,
                            std::size_t max_size) {
  SparseContext baskets{test::make_vocabulary(item_count), Names(object_count)};
  for (std::uint32_t object = 0; object < object_count; ++object) {
    for (std::size_t size = random.generate_integer(max_size); size > 0; --size) {
      const std::size_t item =
          random.generate_integer(random.generate_bool(30) ? 7 : item_count - 1);
      baskets.incidences.emplace_back(object, static_cast<Attribute>(item));
    }
  }
  return {{Context(baskets.attributes)}, {}, baskets};
}

/// Returns the rules of `baskets` as `write_all_rules` starts their lines.
std::multiset<std::string> list_rules_by_subsets(const SparseContext& baskets,
                                                 std::size_t min_support) {
  std::vector<Attributes> rows(baskets.objects.size());
  for (const auto& [object, attribute] : baskets.incidences) rows[object].insert(attribute);
  std::map<Attributes, std::size_t> counts;
  for (const Attributes& row : rows) {
    for (std::size_t mask = 1; mask < (1UZ << row.size()); ++mask) {
      Attributes subset;
      for (const Attribute index : get_set_bits(AttributeSet(row.size(), mask))) {
        subset.insert(*row.nth(index));
      }
      ++counts[subset];
    }
  }
  std::multiset<std::string> rules;
  for (const auto& [itemset, count] : counts) {
    if (count < min_support || itemset.size() < 2) continue;
    for (const Attribute conclusion : itemset) {
      Attributes premise = itemset;
      premise.erase(conclusion);
      rules.insert(fmt::format("{}  # {} of {}",
                               describe_sides({premise, conclusion}, baskets.attributes), count,
                               counts.at(premise)));
    }
  }
  return rules;
}

TEST(Mining, StreamsEveryRuleOfSparseAndDenseBasketsInOneOrder) {
  test::Random random(1);
  for (const auto& [object_count, item_count, min_support] :
       {std::tuple(3000UZ, 2500UZ, 1UZ), {3000, 200, 2}, {2000, 12, 3}, {0, 8, 1}}) {
    const MiningData data = generate_baskets(random, object_count, item_count, 5);
    std::array<std::ostringstream, 2> outputs;
    StreamSummary summary;
    for (unsigned index = 0; index < outputs.size(); ++index) {
      summary = write_all_rules(outputs.at(index), FileFormat::text, data,
                                {.min_support = min_support, .all = true}, {1 + (3 * index)});
    }
    EXPECT_TRUE(outputs[0].view() == outputs[1].view());
    std::multiset<std::string> rules;
    for (const Line& line : split_lines(outputs[0].view())) {
      if (!line.text.contains(" -> ")) continue;
      rules.emplace(line.text.substr(0, line.text.find(',', line.text.find('#'))));
    }
    EXPECT_TRUE(rules == list_rules_by_subsets(data.baskets.value(), min_support)) << item_count;
    EXPECT_EQ(summary.rule_count, rules.size());
  }
}

TEST(Mining, AFailedWriteEndsAllThreadsOfAStream) {
  class FailingBuffer : public std::streambuf {
   protected:
    std::streamsize xsputn(const char* /*bytes*/, std::streamsize count) override {
      size_ += count;
      return size_ > 1'000'000 ? 0 : count;
    }
    int_type overflow(int_type byte) override { return byte; }

   private:
    std::streamsize size_ = 0;
  } buffer;
  std::ostream out(&buffer);
  out.exceptions(std::ios::badbit);
  const MiningData data{{test::Random(1).generate_context(50, 60, 90)}};
  EXPECT_THROW(write_all_rules(out, FileFormat::text, data, {.all = true}, {4}), std::exception);
}

TEST(Mining, CancellationKeepsTheBestRulesSoFar) {
  const MiningData data{{test::Random(1).generate_context(400, 90, 85)}};
  std::stop_source source;
  const Control control{2, source.get_token(), [&](const Progress&) { source.request_stop(); }};
  const MiningResult result = find_association_rules(
      data, {}, {.max_length = 0, .top = 5, .significance = 0, .max_overlap = 1}, control);
  EXPECT_FALSE(result.complete);
  EXPECT_EQ(result.rules.size(), 5U);
  EXPECT_TRUE(std::ranges::is_sorted(result.rules, std::greater(), [](const AssociationRule& rule) {
    return rule.counts.get_score();
  }));
}

TEST(Mining, ReportsKnownRulesWithTheirReasonsAndViolations) {
  SparseContext baskets{{"tea", "milk", "cup", "salt"}, Names(60)};
  for (std::uint32_t object = 0; object < 30; ++object) {
    for (Attribute item = 0; item < (object == 0 ? 1U : 3U); ++item) {
      baskets.incidences.emplace_back(object, item);
    }
  }
  const MiningData data{{Context(baskets.attributes)}, {"cup"}, baskets};
  const MiningResult result = find_association_rules(
      data, test::make_knowledge("tea -> milk\nsalt -> tea\nmilk -> cup\n"), {.explain = true});
  EXPECT_THAT(result.rules, IsEmpty());
  EXPECT_EQ(result.violations.size(), 1U);
  ASSERT_EQ(result.known_rules.size(), 2U);
  EXPECT_EQ(describe_sides(result.known_rules[1].rule, result.attributes), "tea -> cup");
  EXPECT_THAT(result.known_rules[1].reason, ElementsAre(testing::Field(&SourceLocation::line, 1),
                                                        testing::Field(&SourceLocation::line, 3)));

  const auto get_error_code = [&](const std::string& rules, const MiningOptions& options) {
    return test::catch_diagnostic(
               [&] { return find_association_rules(data, test::make_knowledge(rules), options); })
        .code;
  };
  EXPECT_EQ(get_error_code("-> tea\ntea -> false\n", {}), DiagnosticCode::contradiction);
  EXPECT_EQ(get_error_code("tea -> sugar\n", {}), DiagnosticCode::unknown_name);
  EXPECT_EQ(get_error_code("tea -> milk\n", {.all = true}), DiagnosticCode::conflicting_options);
  EXPECT_EQ(get_error_code("", {.min_confidence = 80}), DiagnosticCode::invalid_option);
}

TEST(Mining, ExceptionsAreTheCellsThatContradictARule) {
  std::string table = "branch,city,open\n";
  for (std::size_t row = 0; row < 120; ++row) {
    const std::size_t branch = row % 3;
    std::string city = std::array{"Avon", "Brill", "Corfe"}.at(branch);
    if (row == 30) city = "Avno";
    if (row == 31) city = "?";
    table += fmt::format("b{},{},{}\n", branch, city, branch == 2 || row == 61 ? "N" : "Y");
  }
  const MiningData data = read_mining_text(table);
  const CellExceptions exceptions = find_cell_exceptions(
      data, find_association_rules(data, {}, {.min_confidence = 0.9, .top = 0}));
  std::vector<std::string> cells;
  cells.reserve(exceptions.cells.size());
  for (const CellException& cell : exceptions.cells) {
    cells.push_back(
        fmt::format("{} {} {} {}", cell.data_line, cell.column, cell.found, cell.expected));
  }
  EXPECT_THAT(cells, ElementsAre("32 city Avno Avon", "63 open N Y"));
  EXPECT_EQ(describe_sides(exceptions.cells.at(0).rule, exceptions.attributes),
            "branch=b0 -> city=Avon");
}

TEST(Mining, ACellThatAMoreConfidentRulePredictsIsNoException) {
  std::string table = "county,zip,city\n";
  for (std::size_t row = 0; row < 400; ++row) {
    const bool is_village = row < 15;
    table += row < 200 ? "c1," : "c2,";
    table += is_village ? "z0,Dale\n"
                        : fmt::format("z{0},{1}\n", 1 + (row / 200), row < 200 ? "Avon" : "Brill");
  }
  const MiningData data = read_mining_text(table, {{"city"}});
  MiningResult result = find_association_rules(data, {}, {.min_confidence = 0.9, .top = 0});
  EXPECT_THAT(find_cell_exceptions(data, result).cells, IsEmpty());
  std::erase_if(result.rules, [](const auto& rule) { return rule.counts.support == 15; });
  EXPECT_EQ(find_cell_exceptions(data, result).cells.size(), 15U);
}

}  // namespace
}  // namespace entail
