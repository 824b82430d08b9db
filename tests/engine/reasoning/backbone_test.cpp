#include "entail/reasoning/backbone.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

#include <gtest/gtest.h>

#include "reasoning/backbone_finder.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using oracle::Mask;
using oracle::Statements;

constexpr std::size_t kBackboneAttributeCount = 9;

/// Returns short statements, so that many pairs of attributes share none and witnesses are reused.
Statements generate_sparse_theory(test::Random& random) {
  Statements statements;
  for (std::size_t remaining = random.generate_integer(8); remaining > 0; --remaining) {
    const Statement local = random.generate_bool(30) ? Statement(random.generate_cardinality(4))
                                                     : random.generate_statement(4);
    const std::size_t offset = random.generate_integer(kBackboneAttributeCount - 1);
    statements.push_back(renumber_attributes(local, [&](Attribute attribute) {
      return static_cast<Attribute>(((2UZ * attribute) + offset) % kBackboneAttributeCount);
    }));
    if (oracle::enumerate_models(statements, kBackboneAttributeCount).size() < 8 &&
        random.generate_bool(95)) {
      statements.pop_back();
    }
  }
  return statements;
}

/// Compares `find_backbone(given, on_model)` with brute force on a series of random descriptions.
void check_backbones(test::Random& random, const Statements& statements,
                     const auto& find_backbone) {
  const std::vector<Mask> all_models =
      oracle::enumerate_models(statements, kBackboneAttributeCount);
  for (int step = 0; step < 12; ++step) {
    const PartialDescription given{random.generate_attributes(kBackboneAttributeCount, 12),
                                   random.generate_attributes(kBackboneAttributeCount, 8)};
    std::vector<Mask> models = all_models;
    std::erase_if(models, [&](Mask model) {
      return (oracle::to_mask(given.has) & ~model) != 0 ||
             (oracle::to_mask(given.lacks) & model) != 0;
    });
    std::optional<Mask> first_model;
    Mask flipped = 0;
    const ModelCallback check_model = [&](const Attributes& changes) {
      EXPECT_TRUE(
          std::ranges::contains(models, first_model.value_or(0) ^ oracle::to_mask(changes)));
      if (first_model) flipped |= oracle::to_mask(changes);
      first_model = first_model.value_or(oracle::to_mask(changes));
    };
    const bool reports_models = random.generate_bool(15);
    const std::optional<PartialDescription> fixed =
        find_backbone(given, reports_models ? check_model : ModelCallback());
    ASSERT_EQ(fixed.has_value(), !models.empty());
    if (!fixed) continue;
    constexpr Mask kAllAttributes = (Mask{1} << kBackboneAttributeCount) - 1;
    Mask always_true = kAllAttributes;
    Mask always_false = kAllAttributes;
    for (const Mask model : models) {
      always_true &= model;
      always_false &= ~model;
    }
    EXPECT_EQ(oracle::to_mask(fixed->has), always_true);
    EXPECT_EQ(oracle::to_mask(fixed->lacks), always_false);
    EXPECT_EQ(flipped, reports_models ? kAllAttributes & ~always_true & ~always_false : 0);
  }
}

TEST(Backbone, AgreesWithBruteForceUnderAdditionsAndWithdrawals) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    Statements statements = generate_sparse_theory(random);
    Reasoner reasoner(kBackboneAttributeCount, statements);
    // Tautologies make the theory dense, which selects one query per attribute.
    while (seed % 4 == 0 && reasoner.size() < 300) reasoner.add_statement(Implication{{0}, {0}});
    const auto find_backbone = [&](const PartialDescription& given, const ModelCallback& on_model) {
      return backbone(reasoner, given, on_model);
    };
    check_backbones(random, statements, find_backbone);
    statements.emplace_back(random.generate_implication(kBackboneAttributeCount));
    const StatementId added = reasoner.add_statement(statements.back());
    check_backbones(random, statements, find_backbone);
    reasoner.withdraw_statement(added);
    statements.pop_back();
    check_backbones(random, statements, find_backbone);
  }
}

TEST(Backbone, SatSolverAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    Theory theory{.attribute_count = kBackboneAttributeCount,
                  .statements = generate_sparse_theory(random)};
    theory.active.assign(theory.statements.size(), true);
    DecisionCounters counters(nullptr);
    SatOracle sat_oracle(theory, SatOracle::SelectorMode::windowed);
    ModelRepairer repairer(theory, sat_oracle);
    // An empty `TheorySize` leaves no work budget for probing.
    BackboneFinder finder(theory, {}, repairer, counters);
    check_backbones(random, theory.statements,
                    std::bind_front(&BackboneFinder::find_backbone, &finder));
  }
}

TEST(Backbone, DecidesAttributesThatLocalRepairCannot) {
  // Each pigeon needs a hole only if `kGuard` is true, so `kGuard` is dead by the pigeonhole
  // principle.
  constexpr Attribute kHoleCount = 7;
  constexpr Attribute kGuard = kHoleCount * (kHoleCount + 1);
  Reasoner reasoner(kGuard + 1);
  std::vector<Attributes> holes(kHoleCount);
  for (Attribute pigeon = 0; pigeon <= kHoleCount; ++pigeon) {
    Attributes choices;
    for (Attribute hole = 0; hole < kHoleCount; ++hole) {
      choices.insert((pigeon * kHoleCount) + hole);
      holes[hole].insert((pigeon * kHoleCount) + hole);
    }
    reasoner.add_statement(Cardinality{Cardinality::Bound::at_least_one, choices, {kGuard}});
  }
  for (const Attributes& hole : holes)
    reasoner.add_statement(Cardinality{Cardinality::Bound::at_most_one, hole});
  EXPECT_EQ(backbone(reasoner), PartialDescription{.lacks = {kGuard}});
  EXPECT_EQ(backbone(reasoner, {.has = {kGuard}}), std::nullopt);
}

TEST(Backbone, RejectsAnOutOfRangeAttributeAndRecoversFromCancellation) {
  Reasoner reasoner(2, Statements{Implication{{0}, {1}}});
  EXPECT_THROW(backbone(reasoner, {.lacks = {2}}), std::invalid_argument);
  const std::stop_source stop;
  stop.request_stop();
  reasoner.set_stop_token(stop.get_token());
  EXPECT_THROW(backbone(reasoner), Stopped);
  reasoner.set_stop_token({});
  EXPECT_EQ(backbone(reasoner, {.has = {0}}), (PartialDescription{.has = {0, 1}}));
}

}  // namespace
}  // namespace entail
