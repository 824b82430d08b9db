#include "tables/cut_fitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "support/dates.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

/// Each cut is the value whose cumulative frequency is nearest to the quantile, so equal values
/// stay in one bin.
std::vector<double> compute_quantile_cuts(const Column& column, std::size_t bin_count) {
  std::vector<std::size_t> cumulative = column.compute_frequencies();
  std::partial_sum(cumulative.begin(), cumulative.end(), cumulative.begin());
  const std::size_t total = cumulative.back();
  cumulative.pop_back();
  std::vector<double> cuts;
  for (std::size_t bin = 1; bin < bin_count; ++bin) {
    // Frequencies are multiplied by `bin_count` to stay in integer arithmetic.
    const std::size_t quantile = total * bin;
    auto cut = std::ranges::lower_bound(cumulative, quantile, {},
                                        [&](std::size_t count) { return count * bin_count; });
    if (cut == cumulative.end() ||
        (cut != cumulative.begin() && 2 * quantile < (cut[-1] + *cut) * bin_count)) {
      --cut;
    }
    cuts.push_back(column.numbers[static_cast<std::size_t>(cut - cumulative.begin())]);
  }
  return cuts;
}

/// Cuts are rounded by at most 1% of the bin width, to keep attribute names short.
std::vector<double> compute_equal_width_cuts(const Column& column, std::size_t bin_count) {
  const double minimum = column.numbers.front();
  const auto count = static_cast<double>(bin_count);
  const double width = (column.numbers.back() / count) - (minimum / count);
  const int precision = std::max(0, 2 - static_cast<int>(std::floor(std::log10(width))));
  std::vector<double> cuts;
  for (std::size_t bin = 1; bin < bin_count; ++bin) {
    const double cut = minimum + (width * static_cast<double>(bin));
    cuts.push_back(
        parse_quantity(fmt::format("{:.{}f}", cut, precision)).value_or(Quantity{cut}).number);
  }
  return cuts;
}

}  // namespace

void fit_cuts(const Column& column, Scale& scale, std::size_t default_bin_count) {
  const std::size_t bin_count = scale.bin_count > 0 ? scale.bin_count : default_bin_count;
  std::vector<double> cuts;
  if (column.numbers.size() > 1) {
    cuts = scale.discretization == Scale::Discretization::width
               ? compute_equal_width_cuts(column, bin_count)
               : compute_quantile_cuts(column, bin_count);
  }
  if (cuts.empty() && !column.numbers.empty()) cuts.push_back(column.numbers.back());
  const bool has_dates = column.kind == Column::Kind::date;
  for (double& cut : cuts) cut = has_dates ? std::floor(cut) : cut;
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
  scale.values.clear();
  for (const double cut : cuts) {
    scale.values.push_back(has_dates ? format_iso_date(static_cast<int>(cut))
                                     : format_shortest_number(cut));
  }
  scale.discretization = Scale::Discretization::cuts;
  scale.bin_count = 0;
}

}  // namespace entail
