#include <ostream>

#include <fmt/core.h>

#include "entail/formats/diagnosis.hpp"
#include "entail/support/text.hpp"
#include "formats/json/rule_json_writer.hpp"
#include "formats/metadata.hpp"
#include "formats/no_base.hpp"
#include "formats/results/flat_tests.hpp"
#include "language/name_list.hpp"
#include "language/statement_text.hpp"
#include "support/chunked_output.hpp"
#include "support/csv_cell.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxListedObjects = 10;
constexpr std::string_view kDiagnosisContent = "diagnostic tests";

ResultMetadata make_diagnosis_metadata(const Diagnosis& diagnosis) {
  return {.min_support = diagnosis.options.min_support,
          .complete = diagnosis.complete,
          .serialized_scales = diagnosis.serialized_scales};
}

class DiagnosisTextWriter {
 public:
  DiagnosisTextWriter(std::ostream& out, const Context& data, ListDetail detail)
      : out_(&out),
        rules_(data.get_attributes()),
        attributes_(NameList::create_for_text(data.get_attributes().get_names())),
        objects_(NameList::create_for_text(data.get_objects())),
        max_listed_(detail == ListDetail::full ? data.get_objects().size() : kMaxListedObjects) {}

  void write_diagnosis(const Diagnosis& diagnosis) {
    text_ = format_header_comments(make_diagnosis_metadata(diagnosis)) +
            format_no_base_comment(kDiagnosisContent) + rules_.format_declaration() + '\n';
    for (const ClassTests& entry : diagnosis.classes) {
      const Target& target = entry.target;
      text_ += fmt::format("\n# {}: {} of {} covered by {}\n", format_name(target.name),
                           entry.covered_count, format_count(target.positives.count(), "object"),
                           format_count(entry.tests.size(), "good test"));
      if (diagnosis.options.cover) write_inseparable_pairs(entry.inseparable_pairs);
      for (const GoodTest& test : entry.tests) write_test(test, target);
    }
    *out_ << text_ << format_footer_comment();
  }

 private:
  void write_inseparable_pairs(const std::vector<InseparablePair>& pairs) {
    for (const InseparablePair& pair : pairs) {
      text_ +=
          fmt::format("# {} cannot be separated: {}, of another class, has all its attributes\n",
                      objects_.get_name(pair.positive), objects_.get_name(pair.negative));
    }
  }

  void write_test(const GoodTest& test, const Target& target) {
    text_ += '\n';
    write_rule(target.to_rule(test.attributes), test, target);
    const std::size_t listed_count = std::min(max_listed_, test.objects.size());
    objects_.append_names(text_ += "  # covers ", std::span(test.objects).first(listed_count));
    if (listed_count < test.objects.size()) {
      text_.append(" and ")
          .append(std::to_string(test.objects.size() - listed_count))
          .append(" more");
    }
    text_ += '\n';
    if (test.irredundant.empty()) return;
    if (test.essential == test.attributes) {
      text_ += "  # irredundant as it is\n";
      return;
    }
    text_ += test.essential.empty() ? "  # no attribute is essential" : "  # essential: ";
    attributes_.append_names(text_, test.essential);
    text_ += '\n';
    for (const Attributes& subset : test.irredundant) {
      text_ += "  ";
      write_rule(target.to_rule(subset), test, target);
    }
  }

  /// Omits the support if `target.present` is false, because no object supports a rule `-> false`.
  void write_rule(const Implication& rule, const GoodTest& test, const Target& target) {
    rules_.append_clause(text_, ClauseView(rule));
    if (target.present) append_support_comment(text_, test.objects.size());
    text_ += '\n';
    flush_if_full(*out_, text_);
  }

  std::ostream* out_;
  StatementWriter rules_;
  NameList attributes_;
  NameList objects_;
  std::size_t max_listed_;
  std::string text_;
};

void write_test_classes(JsonWriter& json, const Context& data, const Diagnosis& diagnosis) {
  json.write_key("classes").write_multiline_array(diagnosis.classes, [&](const ClassTests& entry) {
    json.write_object([&] {
      json.write_key("target").write_string(entry.target.name);
      json.write_key("positives").write_count(entry.target.positives.count());
      json.write_key("negatives").write_count(entry.target.negatives.count());
      json.write_key("covered").write_count(entry.covered_count);
      json.write_key("uncoverable")
          .write_array(entry.inseparable_pairs, [&](const InseparablePair& pair) {
            json.write_object([&] {
              json.write_key("object").write_string(data.get_objects()[pair.positive]);
              json.write_key("negative").write_string(data.get_objects()[pair.negative]);
            });
          });
    });
  });
}

/// Writes `tests` as rules. The irredundant tests replace their good test, which they entail.
void write_test_implications(JsonWriter& json, const std::vector<TargetedTest>& tests) {
  std::vector<std::pair<const TargetedTest*, const Attributes*>> premises;
  for (const TargetedTest& entry : tests) {
    if (entry.test->irredundant.empty()) premises.emplace_back(&entry, &entry.test->attributes);
    for (const Attributes& subset : entry.test->irredundant) premises.emplace_back(&entry, &subset);
  }
  json.write_key("implications").write_multiline_array(premises, [&](const auto& premise) {
    const Implication rule = premise.first->target->to_rule(*premise.second);
    write_implication(json, rule, rule.impossible ? 0 : premise.first->test->objects.size());
  });
}

}  // namespace

void write_rules(std::ostream& out, const Context& data, const Diagnosis& diagnosis,
                 ListDetail detail) {
  DiagnosisTextWriter(out, data, detail).write_diagnosis(diagnosis);
}

void write_json(std::ostream& out, const Context& data, const Diagnosis& diagnosis) {
  const NameList objects = NameList::create_for_json(data.get_objects());
  const std::vector<TargetedTest> tests = flatten_tests(diagnosis);
  JsonWriter json(out, data.get_attributes());
  json.write_key("attributes").write_strings(data.get_attributes().get_names());
  write_test_classes(json, data, diagnosis);
  json.write_key("tests").write_multiline_array(tests, [&](const TargetedTest& entry) {
    json.write_object([&] {
      write_test_fields(json, entry);
      json.write_key("objects").write_raw_value(
          objects.enclose_names('[', entry.test->objects, ']'));
    });
  });
  write_test_implications(json, tests);
  json.write_key(kNoBaseKey).write_string(kDiagnosisContent);
  write_metadata(json, make_diagnosis_metadata(diagnosis));
  json.finish_document();
}

void write_csv(std::ostream& out, const Context& data, const Diagnosis& diagnosis) {
  const NameList attributes = NameList::create_for_text(data.get_attributes().get_names());
  const NameList objects = NameList::create_for_text(data.get_objects());
  std::string text = "test,target,kind,support,attributes,essential,objects\n";
  std::size_t number = 0;
  for (const TargetedTest& entry : flatten_tests(diagnosis)) {
    const GoodTest& test = *entry.test;
    std::string row_prefix = std::to_string(++number) + ',';
    append_csv_cell(row_prefix, entry.target->name);
    text += fmt::format("{},good,{},", row_prefix, test.objects.size());
    append_csv_cell(text, attributes.join_names(test.attributes));
    append_csv_cell(text += ',', attributes.join_names(test.essential));
    append_csv_cell(text += ',', objects.join_names(test.objects));
    text += '\n';
    for (const Attributes& subset : test.irredundant) {
      text += fmt::format("{},irredundant,{},", row_prefix, test.objects.size());
      append_csv_cell(text, attributes.join_names(subset));
      text += ",,\n";
    }
    flush_if_full(out, text);
  }
  out << text << format_metadata_comments({.complete = diagnosis.complete});
}

}  // namespace entail
