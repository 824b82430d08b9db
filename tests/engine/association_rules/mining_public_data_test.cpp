// Checks the rule counts and the statistical claims of mining on public data.

#include <random>
#include <ranges>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "entail/formats/mining.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"
#include "support/paths.hpp"
#include "support/public_data.hpp"

namespace entail {
namespace {

using MiningPublicData = test::PublicData;

TEST_F(MiningPublicData, RuleCountsEqualThoseOfFpGrowthAndArules) {
  for (const Row& row : read_expected_results("mining")) {
    SCOPED_TRACE(row[0] + ' ' + row[1]);
    const MiningData data = read_mining_data(test::get_data_directory() / row[0]);
    MiningOptions options{std::stoul(row[1]), std::stod(row[2]) / 100, 0, 0};
    options.significance = 0;
    EXPECT_EQ(find_association_rules(data, {}, options).rules.size(), std::stoul(row[4]));
    options.all = true;
    std::ostream discarded(nullptr);
    EXPECT_EQ(write_all_rules(discarded, FileFormat::text, data, options).rule_count,
              std::stoul(row[3]));
  }
}

/// Returns `table` as CSV, with each column shuffled on its own.
std::string shuffle_columns(Table table, unsigned seed) {
  std::mt19937 engine(seed);
  for (Column& column : table.columns) std::ranges::shuffle(column.cells, engine);
  std::string text =
      fmt::format("{}\n", fmt::join(table.columns | std::views::transform(&Column::name), ","));
  for (std::size_t object = 0; object < table.objects.size(); ++object) {
    for (const Column& column : table.columns) {
      text.append(column.is_missing(object) ? "?" : column.get_text(object)).push_back(',');
    }
    text.back() = '\n';
  }
  return text;
}

TEST_F(MiningPublicData, ShuffledColumnsHaveNoRule) {
  test::TemporaryDirectory directory;
  for (const auto& [file, targets] : {std::pair("churn.csv", std::vector<std::string>{"Churn"}),
                                      std::pair("titanic.csv", std::vector<std::string>{})}) {
    const Table table = read_table(get_directory("mining") / file);
    std::size_t empty_count = 0;
    for (unsigned seed = 0; seed < 20; ++seed) {
      const MiningData data =
          read_mining_data(directory.write_file(file, shuffle_columns(table, seed)), {targets});
      empty_count += find_association_rules(data).rules.empty() ? 1UZ : 0UZ;
    }
    EXPECT_GE(empty_count, 18U) << file;
  }
}

TEST_F(MiningPublicData, ExceptionsFindTheErrorsOfADirtyTable) {
  // No cell of these files has a comma.
  const auto read_cells = [](const char* file) {
    const Text text = read_text(get_directory("mining") / file);
    std::vector<Row> rows;
    for (const Line& line : split_lines(text.content)) {
      rows.push_back(std::views::split(line.text, ',') | std::ranges::to<Row>());
    }
    return rows;
  };
  const std::vector<Row> dirty = read_cells("hospital-dirty.csv");
  const std::vector<Row> clean = read_cells("hospital-clean.csv");
  std::size_t error_count = 0;
  for (std::size_t line = 1; line < dirty.size(); ++line) {
    ASSERT_EQ(dirty[line].size(), dirty[0].size());
    for (std::size_t column = 0; column < dirty[0].size(); ++column) {
      error_count += dirty[line][column] != clean[line].at(column) ? 1UZ : 0UZ;
    }
  }
  const MiningData data =
      read_mining_data(get_directory("mining") / "hospital-dirty.csv", {.expects_errors = true});
  const CellExceptions exceptions = find_cell_exceptions(
      data, find_association_rules(data, {}, {.min_confidence = 0.9, .top = 0}));
  std::size_t found_count = 0;
  for (const CellException& cell : exceptions.cells) {
    const std::size_t column = data.data.table->get_column(cell.column).position - 1;
    EXPECT_EQ(dirty.at(cell.data_line - 1).at(column), cell.found);
    found_count += clean.at(cell.data_line - 1).at(column) != cell.found ? 1UZ : 0UZ;
  }
  EXPECT_GE(100 * found_count, 90 * exceptions.cells.size());
  EXPECT_GE(100 * found_count, 60 * error_count);
}

}  // namespace
}  // namespace entail
