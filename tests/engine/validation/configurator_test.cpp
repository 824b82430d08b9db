#include "entail/validation/configurator.hpp"

#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/feature_model.hpp"
#include "support/diagnostics.hpp"
#include "support/feature_models.hpp"
#include "support/fixtures.hpp"
#include "support/knowledge.hpp"

namespace entail {
namespace {

using oracle::Mask;

/// Checks a `Configurator` against the list of all models.
class ConfiguratorReferenceModel {
 public:
  ConfiguratorReferenceModel(const KnowledgeBase& knowledge, std::vector<Mask> models)
      : knowledge_(&knowledge), models_(std::move(models)), configurator_(knowledge) {}

  void apply_random_step(test::Random& random) {
    if (random.generate_bool(20)) {
      EXPECT_EQ(configurator_.undo_step(), history_.size() > 1);
      if (history_.size() > 1) history_.pop_back();
      return;
    }
    const auto attribute =
        static_cast<Attribute>(random.generate_integer(knowledge_->get_attributes().size() - 1));
    const std::string& name = knowledge_->get_attributes().get_name(attribute);
    const Mask bit = Mask{1} << attribute;
    Choices choices{history_.back().has & ~bit, history_.back().lacks & ~bit};
    bool is_accepted = ((history_.back().has | history_.back().lacks) & bit) != 0;
    if (random.generate_bool(25)) {
      EXPECT_EQ(configurator_.retract_choice(name), is_accepted);
    } else {
      const bool value = random.generate_bool(60);
      (value ? choices.has : choices.lacks) |= bit;
      is_accepted = !filter_models(choices).empty();
      EXPECT_EQ(
          value ? configurator_.select_attribute(name) : configurator_.deselect_attribute(name),
          is_accepted);
    }
    if (is_accepted) history_.push_back(choices);
  }

  void check_states() const {
    const Consequences consequences = configurator_.get_consequences();
    for (const std::string& name : knowledge_->get_attributes().get_names()) {
      const AttributeState expected = compute_state(name);
      EXPECT_EQ(configurator_.get_state(name), expected) << name;
      EXPECT_EQ(std::ranges::contains(consequences.given, name),
                expected == AttributeState::selected);
      EXPECT_EQ(std::ranges::contains(consequences.lacks, name),
                expected == AttributeState::deselected);
      EXPECT_EQ(std::ranges::contains(consequences.forced, name),
                expected == AttributeState::forced);
      EXPECT_EQ(std::ranges::contains(consequences.ruled_out, name),
                expected == AttributeState::ruled_out);
    }
  }

  void check_explanation(const std::string& name) {
    const AttributeExplanation explanation = configurator_.explain_attribute(name);
    ASSERT_EQ(explanation.state, compute_state(name));
    const Choices choices = history_.back();
    const Mask bit = to_mask({name});
    if (explanation.state == AttributeState::undecided) {
      EXPECT_THAT(filter_models({choices.has | bit, choices.lacks}),
                  testing::Contains(to_mask(explanation.positive_example)));
      EXPECT_THAT(filter_models({choices.has, choices.lacks | bit}),
                  testing::Contains(to_mask(explanation.negative_example)));
    } else if (((choices.has | choices.lacks) & bit) == 0) {
      const KnowledgeBase reason = knowledge_->select_statements(explanation.reason.ids);
      for (const Mask model :
           oracle::enumerate_models(reason.get_statements(), knowledge_->get_attributes().size())) {
        if (!choices.is_true_in(model)) continue;
        ASSERT_EQ((model & bit) != 0, explanation.state == AttributeState::forced);
      }
    }
    EXPECT_THAT(filter_models(choices),
                testing::Contains(to_mask(configurator_.find_completion().example)));
  }

 private:
  struct Choices {
    Mask has = 0;
    Mask lacks = 0;

    [[nodiscard]] bool is_true_in(Mask model) const {
      return (has & ~model) == 0 && (lacks & model) == 0;
    }
  };

  [[nodiscard]] Mask to_mask(const Names& names) const {
    Mask mask = 0;
    for (const std::string& name : names)
      mask |= Mask{1} << knowledge_->get_attributes().get_attribute(name);
    return mask;
  }

  [[nodiscard]] std::vector<Mask> filter_models(Choices choices) const {
    std::vector<Mask> models = models_;
    std::erase_if(models, [&](Mask model) { return !choices.is_true_in(model); });
    return models;
  }

  [[nodiscard]] AttributeState compute_state(const std::string& name) const {
    const auto [has, lacks] = history_.back();
    const Mask bit = to_mask({name});
    if ((has & bit) != 0) return AttributeState::selected;
    if ((lacks & bit) != 0) return AttributeState::deselected;
    if (filter_models({has, lacks | bit}).empty()) return AttributeState::forced;
    return filter_models({has | bit, lacks}).empty() ? AttributeState::ruled_out
                                                     : AttributeState::undecided;
  }

  const KnowledgeBase* knowledge_;
  std::vector<Mask> models_;
  Configurator configurator_;
  std::vector<Choices> history_ = {Choices{}};
};

TEST(Configurator, AgreesWithBruteForceOnRandomFeatureModels) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    test::Random random(seed);
    const KnowledgeBase knowledge =
        parse_uvl({"model.uvl", test::generate_uvl_model(random, 2 + (seed % 10), seed % 4)})
            .knowledge;
    const Names& names = knowledge.get_attributes().get_names();
    std::vector<Mask> models = oracle::enumerate_models(knowledge.get_statements(), names.size());
    if (models.empty()) {
      EXPECT_THROW(Configurator{knowledge}, Contradiction);
      continue;
    }
    ConfiguratorReferenceModel reference(knowledge, std::move(models));
    for (std::size_t step = 0; step < 24; ++step) {
      reference.apply_random_step(random);
      reference.check_states();
      if (step % 6 == 0)
        reference.check_explanation(names[random.generate_integer(names.size() - 1)]);
    }
  }
}

TEST(Configurator, AValueDecidesTheConditionsOnItsVariable) {
  Configurator configurator(test::make_knowledge("age>=18 -> adult\nage>=65 -> retired\n"));
  ASSERT_TRUE(configurator.select_attribute("age = 37"));
  EXPECT_THAT(configurator.get_consequences().forced,
              testing::UnorderedElementsAre("age>=18", "adult"));
  EXPECT_EQ(configurator.get_consequences().ruled_out, Names{"age>=65"});
  EXPECT_EQ(configurator.explain_attribute("adult").state, AttributeState::forced);
  EXPECT_FALSE(configurator.select_attribute("age=70"));
  ASSERT_TRUE(configurator.retract_choice("age=37.0"));
  ASSERT_TRUE(configurator.select_attribute("age=70"));
  EXPECT_EQ(configurator.get_state("retired"), AttributeState::forced);
  EXPECT_EQ(configurator.get_consequences().ruled_out, Names{});
}

TEST(Configurator, AFailedCallChangesNothing) {
  Configurator configurator(test::make_knowledge("wings -> flies\n"));
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(configurator.select_attribute("wings", stop.get_token()), Stopped);
  EXPECT_THAT(test::catch_diagnostic([&] { return configurator.select_attribute("wing"); }),
              test::HasCode(DiagnosticCode::unknown_name));
  EXPECT_FALSE(configurator.undo_step());
  Configurator copy = configurator;
  ASSERT_TRUE(copy.select_attribute("wings"));
  EXPECT_EQ(copy.get_state("flies"), AttributeState::forced);
  EXPECT_EQ(configurator.get_state("flies"), AttributeState::undecided);
}

}  // namespace
}  // namespace entail
