#include "entail/exploration/schema.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "exploration/bound_knowledge.hpp"
#include "exploration/example_name.hpp"
#include "language/statement_text.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

using Mismatch = std::optional<std::string>;

Mismatch describe_mismatch(const std::set<std::string>& supplied,
                           const std::set<std::string>& recorded) {
  for (const std::string& item : supplied) {
    if (!recorded.contains(item)) return truncate_text(item) + " is new";
  }
  for (const std::string& item : recorded) {
    if (!supplied.contains(item)) return truncate_text(item) + " is missing";
  }
  return std::nullopt;
}

std::set<std::string> quote_names(const Vocabulary& names) {
  return names.get_names() | std::views::transform(quote_string) | std::ranges::to<std::set>();
}

Mismatch describe_mismatch(const Vocabulary& supplied, const Vocabulary& recorded) {
  if (supplied == recorded) return std::nullopt;
  return describe_mismatch(quote_names(supplied), quote_names(recorded))
      .value_or("the order differs");
}

/// Ignores comments, statement order and file names.
Mismatch describe_mismatch(const KnowledgeBase& supplied, const KnowledgeBase& recorded) {
  const Vocabulary& names = recorded.get_attributes();
  if (Mismatch mismatch =
          describe_mismatch(quote_names(supplied.get_attributes()), quote_names(names))) {
    return "the attribute " + *mismatch;
  }
  const auto format_statements = [&](const KnowledgeBase& knowledge) {
    std::vector<std::size_t> auxiliaries(knowledge.get_auxiliary_count());
    std::ranges::iota(auxiliaries, 1);
    const Vocabulary labels = KnowledgeBase(names, {}, {}, {}, std::move(auxiliaries)).get_labels();
    const StatementWriter writer(labels);
    std::set<std::string> texts;
    for (const Statement& statement : knowledge.translate_statements(names)) {
      texts.insert('\'' + writer.format_statement(statement) + '\'');
    }
    return texts;
  };
  return describe_mismatch(format_statements(supplied), format_statements(recorded));
}

Mismatch describe_mismatch(const Sample& supplied, const Sample& recorded) {
  if (Mismatch mismatch =
          describe_mismatch(supplied.context.attributes, recorded.context.attributes)) {
    return "among its attributes, " + *mismatch;
  }
  const std::vector<Example>& objects = supplied.context.examples;
  const std::vector<Example>& recorded_objects = recorded.context.examples;
  if (objects.size() != recorded_objects.size()) {
    return fmt::format("it has {}, expected {}", format_count(objects.size(), "object"),
                       recorded_objects.size());
  }
  if (const auto mismatch = std::ranges::mismatch(objects, recorded_objects).in1;
      mismatch != objects.end()) {
    return fmt::format("object {} ({}) has changed", mismatch - objects.begin() + 1,
                       quote_string(mismatch->name));
  }
  if (Mismatch mismatch = describe_mismatch(supplied.scales, recorded.scales))
    return "in its scales, " + *mismatch;
  return std::nullopt;
}

/// Maps each sample attribute to its index in `schema.attributes`. Throws `FileError` for an
/// unknown name.
std::vector<Attribute> map_sample_attributes(const Schema& schema) {
  std::vector<Attribute> indices;
  for (const std::string& name : schema.sample.context.attributes.get_names()) {
    indices.push_back(schema.attributes.get_attribute(name, schema.sample.file));
  }
  return indices;
}

}  // namespace

Sample to_sample(const Data& data, std::string file) {
  Sample sample{std::move(file), to_partial_context(data.context), data.scale_knowledge};
  for (Attribute attribute = 0; attribute < data.context.get_attributes().size(); ++attribute) {
    for (const std::size_t object : get_set_bits(data.get_unknown_objects(attribute))) {
      sample.context.examples[object].has.reset(attribute);
      sample.context.examples[object].lacks.reset(attribute);
    }
  }
  return sample;
}

Vocabulary parse_attribute_list(std::string_view text) {
  std::string list = decode_text({}, text).content;
  std::ranges::replace(list, '\n', ',');
  Vocabulary names;
  names.add_names(parse_names(list));
  return names;
}

KnowledgeBase Schema::build_background() const {
  map_sample_attributes(*this);
  KnowledgeBase background = knowledge;
  background.append_knowledge(sample.scales);
  return background;
}

std::vector<Example> Schema::build_sample_examples() const {
  const std::vector<Attribute> indices = map_sample_attributes(*this);
  const auto remap_attributes = [&](const AttributeSet& set) {
    AttributeSet result(attributes.size());
    for (const Attribute attribute : get_set_bits(set)) result.set(indices.at(attribute));
    return result;
  };
  std::vector<Example> examples;
  examples.reserve(sample.context.examples.size());
  for (const Example& object : sample.context.examples) {
    examples.push_back({sanitize_example_name(object.name), remap_attributes(object.has),
                        remap_attributes(object.lacks)});
  }
  return examples;
}

std::optional<Schema> ExplorationInputs::build_schema() const {
  std::optional<Vocabulary> names = attributes;
  if (!names) names = sample ? sample->context.attributes : fallback_attributes;
  if (!names) return std::nullopt;
  Schema schema{std::move(*names), {}, sample.value_or(Sample{})};
  if (knowledge) schema.knowledge = bind_to_schema(*knowledge, schema);
  return schema;
}

Mismatch ExplorationInputs::find_mismatch(const Schema& schema) const {
  if (const Mismatch mismatch =
          attributes ? describe_mismatch(*attributes, schema.attributes) : Mismatch{}) {
    return "the attributes differ from the journal's: " + *mismatch;
  }
  if (const Mismatch mismatch = sample ? describe_mismatch(*sample, schema.sample) : Mismatch{}) {
    return "the data differs from the journal's: " + *mismatch;
  }
  if (!knowledge) return std::nullopt;
  // In a journal of version 0.3.0, every name is opaque.
  KnowledgeBase opaque = *knowledge;
  opaque.resolve_conditions(schema.attributes);
  if (!opaque.has_conditions() && !describe_mismatch(opaque, schema.knowledge)) return std::nullopt;
  if (const Mismatch mismatch =
          describe_mismatch(bind_to_schema(*knowledge, schema), schema.knowledge)) {
    return "the knowledge differs from the journal's: " + *mismatch;
  }
  return std::nullopt;
}

}  // namespace entail
