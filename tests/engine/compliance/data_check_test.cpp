// Compares the checks of data with brute force over all completions of each row.

#include "entail/validation/data_check.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <ranges>
#include <sstream>

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compliance/row_truth.hpp"
#include "entail/checking/check.hpp"
#include "entail/compliance/bind_conditions.hpp"
#include "entail/formats/scale_file.hpp"
#include "entail/reasoning/backbone.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using testing::ElementsAre;
using Indices = std::vector<std::size_t>;

constexpr std::size_t kNoValue = 99;

/// The values of an ordered column ascend, and include one from each segment between `constants`.
struct TestColumn {
  std::string name;
  std::vector<std::string> values;
  Indices constants = {};  ///< The values that conditions use; none for a yes/no column.
  bool is_ordered = false;
};

const std::array<TestColumn, 6>& get_test_columns() {
  static const std::array<TestColumn, 6> columns = {
      {{"mass", {"0.5", "1", "1.5", "2.1", "2.25", "3"}, {1, 4}, true},
       {"age", {"2", "3", "4", "5"}, {0, 1, 2, 3}, true},
       {"due", {"2024-02-27", "2024-02-28", "2024-02-29", "2024-03-01"}, {1, 2}, true},
       {"risk", {"High", "Low", "Medium"}, {0, 1, 2}},
       {"paid", {"no", "yes"}},
       {"sent", {"no", "yes"}}}};
  return columns;
}

constexpr std::string_view kDeclarations =
    "variable age: integer 2..5\nvariable risk: High, Low, Medium\n";

/// An index into the values of each column, or `kNoValue`.
using Valuation = std::array<std::size_t, 6>;

struct TestStatement {
  std::string text;
  std::function<bool(const Valuation&)> is_true_for;
};

TestStatement generate_atom(test::Random& random) {
  const std::size_t index = random.generate_integer(5);
  const TestColumn& column = get_test_columns().at(index);
  if (column.constants.empty()) {
    return {column.name, [=](const Valuation& row) { return row.at(index) == 1; }};
  }
  constexpr std::array kOperators = {"=", "!=", "<", "<=", ">", ">="};
  const std::size_t op = random.generate_integer(column.is_ordered ? 5 : 1);
  const std::size_t constant =
      column.constants[random.generate_integer(column.constants.size() - 1)];
  return {column.name + kOperators.at(op) + column.values[constant], [=](const Valuation& row) {
            const std::size_t value = row.at(index);
            const std::array results = {value == constant, value != constant, value < constant,
                                        value <= constant, constant < value,  value >= constant};
            return value != kNoValue && results.at(op);
          }};
}

TestStatement generate_statement(test::Random& random) {
  std::vector<TestStatement> atoms;
  while (atoms.size() < 3) {
    TestStatement atom = generate_atom(random);
    if (!std::ranges::contains(atoms, atom.text, &TestStatement::text)) atoms.push_back(atom);
  }
  // Bit i of a truth table is the value if the atoms are the binary digits of i.
  constexpr std::array<std::pair<const char*, unsigned>, 7> kForms = {
      {{"{0} -> {1}", 0b11001111},
       {"{0}, {1} -> {2}", 0b10111111},
       {"{0}, {1} -> false", 0b00111111},
       {"{0} -> {1} | {2}", 0b11101111},
       {"at most 2: {0}, {1}, {2}", 0b01111111},
       {"at least 2: {0}, {1}, {2}", 0b11101000},
       {"formula: ({0} <-> {1}) | !{2}", 0b11010111}}};
  const auto [form, truth_table] = kForms.at(random.generate_integer(kForms.size() - 1));
  return {fmt::format(fmt::runtime(form), atoms[0].text, atoms[1].text, atoms[2].text),
          [=](const Valuation& row) {
            unsigned index = 0;
            for (const TestStatement& atom : atoms)
              index = (2 * index) + (atom.is_true_for(row) ? 1 : 0);
            return (truth_table >> index & 1U) != 0;
          }};
}

/// The first row has no missing cell.
std::vector<Valuation> generate_rows(test::Random& random, std::size_t row_count) {
  std::vector<Valuation> rows(row_count);
  for (Valuation& row : rows) {
    for (auto&& [value, column] : std::views::zip(row, get_test_columns())) {
      value = random.generate_integer(column.values.size() - 1);
      if (&row != rows.data() && random.generate_bool(25)) value = kNoValue;
    }
  }
  rows.front().front() = 0;
  return rows;
}

std::vector<Valuation> list_completions(const Valuation& row) {
  std::vector<Valuation> completions = {row};
  for (std::size_t index = 0; index < row.size(); ++index) {
    if (row.at(index) != kNoValue) continue;
    for (Valuation completion : auto(completions)) {
      for (std::size_t value = 0; value < get_test_columns().at(index).values.size(); ++value) {
        completion.at(index) = value;
        completions.push_back(completion);
      }
    }
  }
  return completions;
}

class DataCheckTest : public testing::Test {
 protected:
  /// Generates the statements, which are on the lines from 1 on.
  KnowledgeBase generate_knowledge(test::Random& random, std::size_t statement_count) {
    statements_.clear();
    text_.clear();
    while (statements_.size() < statement_count) {
      text_ += statements_.emplace_back(generate_statement(random)).text + '\n';
    }
    // These make `mass` and `due` ordered even if the statements compare them only for equality.
    text_.append(kDeclarations).append("variable mass: number\nvariable due: date\n");
    return test::make_knowledge(text_);
  }

  Data read_rows(const std::vector<Valuation>& rows, const std::string& scales) {
    std::string csv = "id,mass,age,due,risk,paid,sent\n";
    for (const auto& [number, row] : std::views::enumerate(rows)) {
      csv += fmt::format("r{}", number);
      for (const auto& [value, column] : std::views::zip(row, get_test_columns())) {
        csv += ',' + (value == kNoValue ? "?" : column.values[value]);
      }
      csv += '\n';
    }
    DataOptions options{.scales = {.scales_only_choices = true}};
    parse_scales({"scales", "id=names; paid=yes-no; sent=yes-no;" + scales}, options);
    return read_data(directory_.write_file("rows.csv", csv), options);
  }

  /// Returns whether some completion of `row` satisfies the statements at `indices`, and whether
  /// all do.
  [[nodiscard]] std::pair<bool, bool> evaluate_completions(const Valuation& row,
                                                           const Indices& indices) const {
    const std::vector<Valuation> completions = list_completions(row);
    const auto count = std::ranges::count_if(completions, [&](const Valuation& completion) {
      return std::ranges::all_of(
          indices, [&](std::size_t index) { return statements_[index].is_true_for(completion); });
    });
    return {count > 0, count == std::ssize(completions)};
  }

  void expect_minimal_conflict(const Valuation& row, const Indices& conflict) const {
    EXPECT_FALSE(evaluate_completions(row, conflict).first);
    for (const std::size_t removed : conflict) {
      Indices others = conflict;
      std::erase(others, removed);
      EXPECT_TRUE(evaluate_completions(row, others).first);
    }
  }

  /// Returns the number of rows that have only a conflict.
  std::size_t verify_report(const DataReport& report, const std::vector<Valuation>& rows) {
    std::vector<std::vector<Indices>> causes(rows.size());
    for (const ViolationGroup& group : report.violations) {
      Indices indices;
      for (const SourceLocation& source : group.statements) indices.push_back(source.line - 1);
      for (const std::size_t row : group.rows) causes[row].push_back(indices);
    }
    const Indices all(std::from_range, std::views::iota(0UZ, statements_.size()));
    Indices undetermined;
    std::size_t violating_count = 0;
    std::size_t conflict_count = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::vector<Indices> expected;
      for (const std::size_t index : all) {
        if (!evaluate_completions(rows[row], {index}).first) expected.push_back({index});
      }
      const auto [has_model, has_only_models] = evaluate_completions(rows[row], all);
      if (has_model && !has_only_models) undetermined.push_back(row);
      if (!has_model) ++violating_count;
      if (!has_model && expected.empty() && causes[row].size() == 1) {
        ++conflict_count;
        expect_minimal_conflict(rows[row], causes[row].front());
      } else {
        EXPECT_EQ(causes[row], expected) << "row " << row;
      }
    }
    EXPECT_EQ(report.undetermined, undetermined);
    EXPECT_EQ(report.violating_row_count, violating_count);
    return conflict_count;
  }

  test::TemporaryDirectory directory_;
  std::vector<TestStatement> statements_;
  std::string text_;
};

TEST_F(DataCheckTest, ThreeValuedRowsMatchBruteForce) {
  std::size_t conflict_count = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    test::Random random(seed);
    const KnowledgeBase knowledge = generate_knowledge(random, 1 + (seed % 6));
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text_));
    const std::vector<Valuation> rows = generate_rows(random, 16);
    // Scales must not change the result.
    const char* scales = seed % 2 == 0 ? "" : "mass=cuts:1,2; age=ordinal cuts:3; risk=nominal";
    conflict_count += verify_report(check_data(knowledge, read_rows(rows, scales)), rows);
  }
  EXPECT_GT(conflict_count, 10U);
}

TEST_F(DataCheckTest, BlocksOfRowsAreIndependent) {
  test::Random random(5);
  const KnowledgeBase knowledge = generate_knowledge(random, 4);
  const std::vector<Valuation> rows = generate_rows(random, kBlockRowCount + 70);
  const Data data = read_rows(rows, "");
  const DataReport report = check_data(knowledge, data);
  verify_report(report, rows);

  const DataReport limited = check_data(knowledge, data, {}, 2);
  ASSERT_EQ(limited.violations.size(), report.violations.size());
  for (const auto& [group, full] : std::views::zip(limited.violations, report.violations)) {
    EXPECT_EQ(group.row_count, full.rows.size());
    EXPECT_EQ(group.rows, Indices(std::from_range, full.rows | std::views::take(2)));
  }
}

TEST_F(DataCheckTest, EvidenceHasTheExceptionsOfEachStatement) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    test::Random random(seed);
    const KnowledgeBase knowledge = generate_knowledge(random, 3);
    const std::vector<Valuation> rows = generate_rows(random, 16);
    const std::vector<RuleEvidence> evidence = find_evidence(knowledge, read_rows(rows, ""));
    ASSERT_EQ(evidence.size(), 3U);
    for (std::size_t index = 0; index < evidence.size(); ++index) {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto [has_model, has_only_models] = evaluate_completions(rows[row], {index});
        EXPECT_EQ(std::ranges::contains(evidence[index].exceptions, row), !has_model) << text_;
        EXPECT_TRUE(has_only_models || !std::ranges::contains(evidence[index].examples, row));
      }
    }
  }
}

TEST_F(DataCheckTest, TableNeverViolatesItsSavedBase) {
  constexpr std::array kScales = {
      "mass=cuts:1,2; age=nominal; risk=nominal", "mass=interordinal; due=ordinal; risk=nominal",
      "mass=ordinal quantiles:3; age=interordinal cuts:3,4; paid=dichotomic; due=quantiles:2"};
  for (unsigned seed = 0; seed < 24; ++seed) {
    test::Random random(seed);
    const Data data = read_rows(generate_rows(random, 2 + (seed % 9)), kScales.at(seed % 3));
    std::ostringstream saved;
    write_rules(saved, find_base(data));
    const RuleFile file = read_rules(directory_.write_file("base.rules", saved.str()));
    const Data reread =
        read_data(directory_.get_path() / "rows.csv",
                  enforce_saved_scales({"base.rules", file.metadata.serialized_scales}, {}));
    EXPECT_EQ(check_data(file.knowledge, reread).violating_row_count, 0U) << saved.str();
  }
}

TEST_F(DataCheckTest, BaseWithConditionsIsCompleteAndChecksTheCells) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    test::Random random(seed);
    const KnowledgeBase knowledge = generate_knowledge(random, 2);
    SCOPED_TRACE(text_);
    const auto violates_knowledge = [&](const Valuation& row) {
      return !statements_[0].is_true_for(row) || !statements_[1].is_true_for(row);
    };
    const std::string scales = "mass=cuts:1,2; age=ordinal cuts:3; risk=nominal";
    std::vector<Valuation> rows = generate_rows(random, 80);
    const Base constrained = find_base(read_rows(rows, scales), knowledge, {.constrained = true});
    EXPECT_EQ(std::ssize(constrained.violations), std::ranges::count_if(rows, violates_knowledge));
    if (violates_knowledge(rows.front())) continue;
    std::erase_if(rows, violates_knowledge);
    const Data data = read_rows(rows, scales);
    const Base base = find_base(data, knowledge);
    const auto failure = check_base(base, data.context, bind_conditions(knowledge, data));
    EXPECT_FALSE(failure) << failure.value().message;
  }
}

TEST_F(DataCheckTest, BoundKnowledgeAllowsExactlyTheScaledModels) {
  Valuation empty_row{};
  empty_row.fill(kNoValue);
  const std::vector<Valuation> rows = list_completions(empty_row);
  const Data data = read_rows(rows, "mass=cuts:1,2; age=ordinal cuts:3; risk=nominal");
  for (unsigned seed = 0; seed < 40; ++seed) {
    test::Random random(seed);
    const KnowledgeBase knowledge = generate_knowledge(random, 1 + (seed % 6));
    std::map<AttributeSet, bool> has_model;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      has_model[data.context.get_rows()[row]] |= std::ranges::all_of(
          statements_,
          [&](const TestStatement& statement) { return statement.is_true_for(rows[row]); });
    }
    Reasoner reasoner(bind_conditions(knowledge, data), data.context.get_attributes());
    for (const auto& [intent, expected] : has_model) {
      const Statement exclusion =
          make_exclusion_clause({get_set_bits(intent), get_set_bits(~intent)});
      ASSERT_EQ(!reasoner.entails(exclusion), expected) << intent << '\n' << text_;
    }
  }
}

TEST_F(DataCheckTest, AuxiliaryVariablesAreExistential) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    test::Random random(seed);
    const std::string dimacs = test::generate_dimacs(random, 3, 2, 6);
    const KnowledgeBase knowledge = read_rules(directory_.write_file("k.cnf", dimacs)).knowledge;
    const std::vector<oracle::Mask> models = test::find_projected_models(knowledge);
    std::string csv = "id,a0,a1,a2\n";
    std::vector<int> expected;  // 0 for a violation, 1 if undetermined, and 2 for a model.
    for (unsigned row = 0; row < 27; ++row) {
      constexpr std::array kCells = {",no", ",yes", ",?"};
      const std::array digits = {row % 3, row / 3 % 3, row / 9};
      csv += fmt::format("r{}{}{}{}\n", row, kCells.at(digits[0]), kCells.at(digits[1]),
                         kCells.at(digits[2]));
      const auto model_count = std::ranges::count_if(models, [&](oracle::Mask model) {
        return std::ranges::all_of(std::views::iota(0U, 3U), [&](unsigned bit) {
          return digits.at(bit) == 2 || digits.at(bit) == (model >> bit & 1U);
        });
      });
      const bool has_only_models = model_count == 1L << std::ranges::count(digits, 2U);
      expected.push_back((model_count > 0 ? 1 : 0) + (has_only_models ? 1 : 0));
    }
    const DataOptions options{.scales = {.choices = {{"*", {Scale::Kind::yes_no}}}}};
    const DataReport report =
        check_data(knowledge, read_data(directory_.write_file("t.csv", csv), options));
    std::vector<int> actual(27, 2);
    for (const std::size_t row : report.undetermined) actual[row] = 1;
    for (const ViolationGroup& group : report.violations) {
      for (const std::size_t row : group.rows) actual[row] = 0;
    }
    EXPECT_EQ(actual, expected) << dimacs;
  }
}

TEST(RowTruth, MatchesTheEvaluationOfStatements) {
  constexpr std::size_t kAttributeCount = 6;
  std::vector<RowTruth> values(kAttributeCount);
  for (std::size_t row = 0; row < 1U << kAttributeCount; ++row) {
    for (std::size_t bit = 0; bit < kAttributeCount; ++bit) {
      values[bit].is_true[row] = values[bit].may_be_true[row] = (row >> bit & 1U) != 0;
    }
  }
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::Random random(seed);
    const Statement statement = seed % 3 == 0 ? random.generate_cardinality(kAttributeCount)
                                              : random.generate_statement(kAttributeCount);
    const RowTruth truth = evaluate_statement(statement, values);
    EXPECT_EQ(truth.is_true, truth.may_be_true);
    for (std::size_t row = 0; row < 1U << kAttributeCount; ++row) {
      ASSERT_EQ(truth.is_true[row], is_satisfied_by(statement, AttributeSet(kAttributeCount, row)))
          << seed;
    }
  }
}

TEST_F(DataCheckTest, ApproximateRulesNeedALargeAndSignificantDecline) {
  Context context({"p", "q"});
  for (unsigned row = 0; row < 1000; ++row)
    context.add_object("", AttributeSet(2, row < 700 ? 3 : 1));
  const auto find_declines = [&](const std::vector<SupportCounts>& saved) {
    KnowledgeBase rules(context.get_attributes(), {}, {});
    for (const auto& [support, premise_support] : saved) {
      rules.add_statement(Implication{{0}, {1}}, {},
                          {StatementRole::approximate, support, premise_support});
    }
    return check_data(rules, {context}).comparisons |
           std::views::transform(&RuleComparison::has_declined) | std::ranges::to<std::vector>();
  };
  // The current confidence is 70%.
  EXPECT_THAT(find_declines({{7500, 10000}, {7490, 10000}, {9, 10}, {600, 1000}}),
              ElementsAre(true, false, false, false));
  // The p-value of 750 of 1,000 is 0.007, so it is significant only as the last of Holm's steps.
  EXPECT_THAT(find_declines({{750, 1000}, {900, 1000}}), ElementsAre(true, true));
  EXPECT_THAT(find_declines({{750, 1000}, {700, 1000}}), ElementsAre(false, false));
}

}  // namespace
}  // namespace entail
