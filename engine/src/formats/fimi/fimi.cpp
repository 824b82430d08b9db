// The FIMI transaction format: one line per object, with space-separated attributes (items).

#include <algorithm>

#include "entail/model/names.hpp"
#include "formats/baskets/basket_reader.hpp"
#include "formats/baskets/basket_syntax.hpp"
#include "formats/context_writers.hpp"
#include "support/graphic.hpp"
#include "support/name_lists.hpp"
#include "support/scanning.hpp"
#include "tables/cell_parser.hpp"

namespace entail {
namespace {

using Items = std::vector<std::string_view>;

/// The `separator` space also matches tabs.
void split_items(std::string_view line, char separator, Items& items) {
  items.clear();
  if (separator != ' ') {
    items = split_fields(line, {&separator, 1});
    std::erase(items, "");
    return;
  }
  for (line = trim_whitespace(line); !line.empty();) {
    std::string_view item = consume_word(line);
    if (!is_graphic(item.front())) item = trim_whitespace(item);
    if (!item.empty()) items.push_back(item);
  }
}

/// Returns whether every transaction ends with `0`, which some tools write as a terminator.
bool has_zero_terminators(std::string_view content, const CommentFilter& filter) {
  bool has_transaction = false;
  for (const Line& line : split_lines(content)) {
    const std::string_view text = trim_whitespace(line.text);
    if (text.empty() || text == "0" || filter.is_comment(text)) continue;
    if (!text.ends_with(" 0")) return false;
    has_transaction = true;
  }
  return has_transaction;
}

bool is_canonical_integer(const std::string& name) {
  const std::optional<std::size_t> count = parse_count(name);
  return count && std::to_string(*count) == name;
}

}  // namespace

bool is_fimi_like(const Text& text) {
  const CommentFilter filter(text.content);
  std::vector<Line> lines = sample_lines(text.content);
  std::erase_if(lines, [&](const Line& line) { return filter.is_comment(line.text); });
  std::string sample;
  for (const Line& line : lines) sample += line.text_with_terminator;
  if (sample.find_first_of(",;|\t\"") != std::string::npos) return false;
  const bool is_terminated = has_zero_terminators(sample, filter);
  std::vector<std::size_t> item_counts;
  bool has_ascending_integers = true;
  Items items;
  for (const Line& line : lines) {
    split_items(line.text, ' ', items);
    if (items.empty()) continue;
    if (is_terminated) items.pop_back();
    item_counts.push_back(items.size());
    has_ascending_integers = has_ascending_integers &&
                             std::ranges::is_sorted(items, {}, parse_count) &&
                             (items.empty() || parse_count(items.front()));
    std::ranges::sort(items);
    if (std::ranges::adjacent_find(items) != items.end()) return false;
    if (std::ranges::any_of(items, [](std::string_view item) {
          return is_number_like(item) && !parse_count(item);
        })) {
      return false;
    }
  }
  if (item_counts.empty()) return false;
  // In a table, at least 80% of the lines have equal length; the rest are titles or errors.
  const auto equal_count = static_cast<std::size_t>(
      std::ranges::count(item_counts, item_counts[item_counts.size() / 2]));
  return has_ascending_integers || 5 * equal_count < 4 * item_counts.size();
}

DataSource parse_fimi(const Text& text, const TableOptions& options) {
  const CommentFilter filter(text.content);
  const bool is_terminated = has_zero_terminators(text.content, filter);
  const bool is_spmf = is_spmf_metadata(get_first_line(trim_whitespace(text.content)));
  std::size_t blank_line_count = 0;
  const auto read_transactions = [&](const RowVisitor& visit_row) {
    Items items;
    for (const Line& line : split_lines(text.content)) {
      if (line.number <= options.skipped_line_count || filter.is_comment(line.text)) continue;
      split_items(line.text, options.separator.value_or(' '), items);
      if (items.empty() && is_spmf) continue;
      if (items.empty()) ++blank_line_count;
      if (is_terminated && !items.empty()) items.pop_back();
      if (!visit_row({items, line.number})) return;
    }
  };
  const bool has_names = !options.name_column.value_or("").empty();
  const BasketLayout layout{options.has_header == true ? 1UZ : 0UZ,
                            has_names ? FirstCellRole::basket_name : FirstCellRole::item};
  DataSource source = parse_baskets(text.name, read_transactions, layout, options, text.content);
  source.format = FileFormat::fimi;
  if (is_terminated) {
    source.diagnostics.push_back(
        make_note(DiagnosticCode::inferred_layout,
                  "the 0 at the end of every line was read as a terminator"));
  }
  if (blank_line_count > 0) {
    source.diagnostics.push_back(
        make_note(DiagnosticCode::inferred_layout,
                  "each blank line was read as an object without attributes (" +
                      format_count(blank_line_count, "line") + ')'));
  }
  return source;
}

std::string format_fimi(const Context& context, Diagnostics& losses) {
  const Vocabulary& names = context.get_attributes();
  const bool has_integer_names = std::ranges::all_of(names.get_names(), is_canonical_integer);
  std::string text;
  AttributeSet used_attributes(names.size());
  bool has_object_names = false;
  std::vector<std::size_t> items;
  for (std::size_t object = 0; object < context.get_rows().size(); ++object) {
    if (context.get_objects()[object] != std::to_string(object + 1)) has_object_names = true;
    used_attributes |= context.get_rows()[object];
    items.clear();
    for (const Attribute attribute : get_set_bits(context.get_rows()[object])) {
      items.push_back(has_integer_names ? std::stoul(names.get_name(attribute)) : attribute + 1UZ);
    }
    std::ranges::sort(items);
    for (const std::size_t item : items) {
      text.append(item == items.front() ? "" : " ").append(std::to_string(item));
    }
    text += '\n';
  }
  constexpr DiagnosticCode kCode = DiagnosticCode::information_lost;
  if (has_object_names) losses.push_back(make_note(kCode, "the FIMI format omits object names"));
  if (!has_integer_names) {
    losses.push_back(
        make_note(kCode, "the FIMI format replaces attribute names with numbers from 1"));
  }
  add_name_note(losses, kCode, "the FIMI format omits attributes that no object has",
                get_names(get_set_bits(~used_attributes), names));
  return text;
}

}  // namespace entail
