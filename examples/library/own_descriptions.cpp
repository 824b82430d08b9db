// A kind of description of one's own: places, each named from the continent down. What two have in
// common is the smallest region that contains both.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include <entail/patterns/intervals.hpp>
#include <entail/patterns/pattern_structure.hpp>
#include <entail/patterns/writers.hpp>

namespace {

struct Places {
  using Description = std::vector<std::string>;

  static Description meet(const Description& left, const Description& right) {
    return {left.begin(), std::ranges::mismatch(left, right).in1};
  }

  static entail::Conditions conditions(const Description& place) {
    if (place.empty()) return {};
    return {"in " + place.back()};
  }
};

static_assert(entail::DescriptionKind<Places>);

}  // namespace

int main() try {
  entail::PatternStructure peaks({"Ben Nevis", "Snowdon", "Matterhorn", "Kilimanjaro"});
  peaks.add_column(Places{}, {{"Europe", "Britain", "Scotland"},
                              {"Europe", "Britain", "Wales"},
                              {"Europe", "the Alps"},
                              {"Africa", "Tanzania"}});
  peaks.add_column(entail::Projected<entail::Intervals>{{"height"}, {entail::on_grid(1000)}},
                   {{1345, 1345}, {1085, 1085}, {4478, 4478}, {5895, 5895}});

  entail::write_text(std::cout, peaks, entail::find_pattern_concepts(peaks));
  entail::write_pattern_implications(std::cout, entail::find_pattern_implications(peaks, 2));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
