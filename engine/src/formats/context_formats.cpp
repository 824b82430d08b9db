#include "entail/formats/context_formats.hpp"

#include <algorithm>
#include <array>
#include <ostream>
#include <stdexcept>
#include <unordered_map>

#include <fmt/format.h>

#include "entail/formats/burmeister.hpp"
#include "entail/support/errors.hpp"
#include "formats/context_writers.hpp"
#include "formats/pairs/pair_list.hpp"
#include "support/json_string.hpp"
#include "support/name_lists.hpp"

namespace entail {
namespace {

/// A first pair that would be read as the header needs a real header before it.
std::string add_pair_header(std::string pairs, char separator) {
  Text text{{}, std::move(pairs)};
  if (has_pair_header(
          [&](const RowVisitor& visit_row) { read_csv_rows(text, {separator}, visit_row); })) {
    text.content.insert(0, fmt::format("object{}attribute\n", separator));
  }
  return std::move(text.content);
}

}  // namespace

std::optional<FileFormat> find_context_format(const std::filesystem::path& path) {
  using enum FileFormat;
  const FileFormat format =
      find_output_format(path).or_else([&] { return find_input_format(path); }).value_or(automatic);
  if (format == csv || format == table) return cross;
  const bool is_context = std::ranges::contains(std::array{cxt, cex, json, arff, fimi}, format);
  return is_context ? std::optional(format) : std::nullopt;
}

std::vector<Diagnostic> write_context(std::ostream& out, const Context& context, FileFormat format,
                                      char separator) {
  using enum FileFormat;
  Diagnostics losses;
  const auto format_context = [&] {
    if (format == table || format == cross) return format_cross_table(context, separator);
    if (format == pairs)
      return add_pair_header(format_pairs(context, separator, losses), separator);
    if (format == arff) return format_arff(context);
    if (format == cex) return format_cex(context);
    if (format == json) return format_conexp_context(context, losses);
    if (format == fimi) return format_fimi(context, losses);
    throw std::invalid_argument(fmt::format(
        "write_context: format is {}, expected a context format", get_format_name(format)));
  };
  if (format == cxt) {
    write_burmeister(out, context);
  } else {
    out << format_context();
  }
  return losses;
}

void validate_context_names(const Context& context, std::string_view format_name,
                            const std::function<bool(std::string_view)>& is_representable) {
  for (const auto* names : {&context.get_objects(), &context.get_attributes().get_names()}) {
    for (const std::string& name : *names) {
      if (is_representable(name)) continue;
      throw Error(DiagnosticCode::not_representable,
                  fmt::format("cannot write the name {} in {} format",
                              quote_string(truncate_text(name)), format_name),
                  Hint("use {}, which supports any name", {{"format", "json"}}));
    }
  }
}

std::vector<std::string> make_unique_object_names(const Context& context, Diagnostics& losses) {
  Vocabulary original_names;
  original_names.add_names(context.get_objects());
  std::unordered_map<std::string_view, std::size_t> use_counts;
  std::vector<std::string> names;
  std::vector<std::string> renamed;
  for (const std::string& name : context.get_objects()) {
    std::size_t& count = use_counts[name];
    names.push_back(name);
    if (++count == 1) continue;
    while (original_names.find_attribute(fmt::format("{} ({})", name, count))) ++count;
    names.back() = trim_whitespace(fmt::format("{} ({})", name, count));
    renamed.push_back(names.back());
  }
  add_name_note(losses, DiagnosticCode::information_lost,
                "duplicate object names were numbered, as the format requires", renamed);
  return names;
}

}  // namespace entail
