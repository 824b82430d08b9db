#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "entail/formats/diagnosis.hpp"
#include "entail/support/text.hpp"
#include "formats/results/flat_tests.hpp"
#include "language/name_list.hpp"
#include "support/chunked_output.hpp"
#include "support/csv_cell.hpp"

namespace entail {
namespace {

std::string_view get_verdict_name(ClassVerdict verdict) {
  return kClassVerdictNames.at(static_cast<std::size_t>(verdict));
}

/// Formats the classes and tests that match an object.
class MatchFormatter {
 public:
  MatchFormatter(const ClassificationView& view, ListDetail detail)
      : view_(&view),
        detail_(detail),
        tests_(flatten_tests(*view.diagnosis)),
        attributes_(NameList::create_for_text(view.objects->get_attributes().get_names())) {}

  [[nodiscard]] std::string format_classes(std::size_t object) const {
    std::string text;
    for (const std::size_t class_index : view_->results[object].classes) {
      if (!text.empty()) text += ", ";
      text += format_name(view_->diagnosis->classes[class_index].target.name);
    }
    return text;
  }

  [[nodiscard]] std::vector<std::string> format_matches(std::size_t object) const {
    std::vector<std::string> lines;
    const Target* previous_target = nullptr;
    for (const std::size_t number : view_->results[object].tests) {
      const auto [target, test] = tests_[number];
      if (std::exchange(previous_target, target) == target && detail_ == ListDetail::brief)
        continue;
      lines.push_back(
          fmt::format("{} by {} (support {})", format_name(target->name),
                      attributes_.enclose_names('{', find_matching_subset(*test, object), '}'),
                      test->objects.size()));
    }
    return lines;
  }

 private:
  [[nodiscard]] const Attributes& find_matching_subset(const GoodTest& test,
                                                       std::size_t object) const {
    const auto subset = std::ranges::find_if(test.irredundant, [&](const Attributes& entry) {
      return has_all_attributes(view_->objects->get_rows()[object], entry);
    });
    return subset == test.irredundant.end() ? test.attributes : *subset;
  }

  const ClassificationView* view_;
  ListDetail detail_;
  std::vector<TargetedTest> tests_;
  NameList attributes_;
};

}  // namespace

void write_text(std::ostream& out, const ClassificationView& view, ListDetail detail) {
  const MatchFormatter formatter(view, detail);
  std::string text;
  for (std::size_t object = 0; object < view.results.size(); ++object) {
    const ClassifiedObject& result = view.results[object];
    text += fmt::format("{}: {}{}\n", format_name(view.objects->get_objects()[object]),
                        get_verdict_name(result.verdict),
                        result.is_correct == false ? " (incorrect)" : "");
    const std::vector<std::string> matches = formatter.format_matches(object);
    for (const std::string& line : matches) text += fmt::format("  {}\n", line);
    if (matches.size() < result.tests.size()) {
      text += fmt::format("  and {}\n",
                          format_count(result.tests.size() - matches.size(), "more test"));
    }
    flush_if_full(out, text);
  }
  out << text;
}

void write_json(std::ostream& out, const ClassificationView& view) {
  JsonWriter json(out, view.objects->get_attributes());
  json.write_key("tests").write_multiline_array(
      flatten_tests(*view.diagnosis), [&](const TargetedTest& entry) {
        json.write_object([&] { write_test_fields(json, entry); });
      });
  std::size_t object = 0;
  json.write_key("objects").write_multiline_array(
      view.results, [&](const ClassifiedObject& result) {
        json.write_object([&] {
          json.write_key("name").write_string(view.objects->get_objects()[object++]);
          json.write_key("verdict").write_string(get_verdict_name(result.verdict));
          json.write_key("classes").write_array(result.classes, [&](std::size_t class_index) {
            json.write_string(view.diagnosis->classes[class_index].target.name);
          });
          if (result.is_correct) json.write_key("right").write_boolean(*result.is_correct);
          json.write_key("fired").write_array(
              result.tests, [&](std::size_t number) { json.write_count(number); });
        });
      });
  json.finish_result(true);
}

void write_csv(std::ostream& out, const ClassificationView& view, ListDetail detail) {
  const MatchFormatter formatter(view, detail);
  std::string text = "object,verdict,classes,right,fired,tests\n";
  for (std::size_t object = 0; object < view.results.size(); ++object) {
    const ClassifiedObject& result = view.results[object];
    append_csv_cell(text, view.objects->get_objects()[object]);
    text += fmt::format(",{},", get_verdict_name(result.verdict));
    append_csv_cell(text, formatter.format_classes(object));
    text += ',';
    if (result.is_correct) text += *result.is_correct ? "yes" : "no";
    text += fmt::format(",{},", result.tests.size());
    std::string cell;
    for (const std::string& line : formatter.format_matches(object))
      cell += (cell.empty() ? "" : "; ") + line;
    append_csv_cell(text, cell);
    text += '\n';
    flush_if_full(out, text);
  }
  out << text;
}

}  // namespace entail
