#include "formats/html/object_records.hpp"

#include <fmt/format.h>

#include "association_rules/rule_objects.hpp"
#include "entail/model/names.hpp"

namespace entail {
namespace {

/// Returns the objects in the samples of `page`, each with an empty set.
std::map<std::size_t, Attributes> collect_sampled_objects(const HtmlPage& page) {
  std::map<std::size_t, Attributes> objects;
  for (const HtmlPage::Table& table : page.tables) {
    for (const HtmlPage::Detail& detail : table.details) {
      for (const HtmlPage::Sample& sample : detail.samples) {
        for (const std::size_t object : sample.objects) objects.try_emplace(object);
      }
    }
  }
  return objects;
}

}  // namespace

std::size_t choose_sample_size(std::size_t rule_count, std::size_t max_size) {
  constexpr std::size_t kMaxTotalSize = 20'000;
  return std::clamp(kMaxTotalSize / (rule_count + 1), 2UZ, max_size);
}

std::string format_percentage(std::size_t count, std::size_t total) {
  if (count == total) return "100%";
  return fmt::format("{:.1f}%",
                     std::min(99.9, 100 * static_cast<double>(count) / static_cast<double>(total)));
}

std::vector<std::string> find_column_names(const Data& data, const Attributes& attributes) {
  std::vector<std::string> names;
  for (const Attribute attribute : attributes) {
    if (!data.scaling || attribute >= data.scaling->get_attributes().size()) continue;
    names.push_back(data.scaling->get_columns()[data.scaling->get_column_index(attribute)].name);
  }
  return names;
}

void add_object_records(HtmlPage& page, const Data& data,
                        const std::optional<SparseContext>& baskets) {
  std::map<std::size_t, Attributes> objects = collect_sampled_objects(page);
  if (baskets) {
    for (const auto& [object, attribute] : baskets->incidences) {
      if (const auto found = objects.find(object); found != objects.end()) {
        found->second.insert(attribute);
      }
    }
  }
  page.record_columns = {"Line", "Object"};
  if (data.table) {
    for (const Column& column : data.table->columns) page.record_columns.push_back(column.name);
  } else {
    page.record_columns.emplace_back("Attributes");
  }
  for (auto& [object, attributes] : objects) {
    const std::size_t line = get_data_line(data, baskets, object);
    std::vector<std::string>& cells = page.records[object];
    cells = {line > 0 ? std::to_string(line) : "",
             (baskets ? baskets->objects : data.context.get_objects()).at(object)};
    if (data.table) {
      for (const Column& column : data.table->columns) {
        cells.emplace_back(get_cell_text(column, object));
      }
      continue;
    }
    if (!baskets) attributes = get_set_bits(data.context.get_rows()[object]);
    cells.push_back(
        fmt::to_string(fmt::join(get_names(attributes, data.context.get_attributes()), ", ")));
  }
}

}  // namespace entail
