// The objects that a page shows for a rule.
#pragma once

#include <algorithm>
#include <optional>

#include "entail/model/sparse_context.hpp"
#include "entail/tables/data.hpp"
#include "formats/html/html_page.hpp"

namespace entail {

inline constexpr std::size_t kMaxExampleCount = 10;

/// Returns the number of objects per sample, at most `max_size`, that keeps a page of `rule_count`
/// rules small.
std::size_t choose_sample_size(std::size_t rule_count, std::size_t max_size);

template <class Index>
HtmlPage::Sample make_sample(std::string title, const std::vector<Index>& objects,
                             std::size_t max_size) {
  const auto first = std::span(objects).first(std::min(objects.size(), max_size));
  return {std::move(title), objects.size(), {first.begin(), first.end()}};
}

/// Formats `count` of `total` with one decimal. Only `total` itself is 100%.
std::string format_percentage(std::size_t count, std::size_t total);

/// Returns the names of the table columns that produce `attributes`.
std::vector<std::string> find_column_names(const Data& data, const Attributes& attributes);

/// Adds the records of the objects in the samples of `page`, which are those of `baskets` if it is
/// set, and else those of `data`.
void add_object_records(HtmlPage& page, const Data& data,
                        const std::optional<SparseContext>& baskets = {});

}  // namespace entail
