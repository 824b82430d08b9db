#include "options/common_options.hpp"

#include <ranges>

#include <fmt/core.h>

#include "entail/support/text.hpp"
#include "formats/registry.hpp"
#include "support/parse_as.hpp"

namespace entail::cli {
namespace {

constexpr const char* kOutputSection = "Output and execution";
constexpr std::size_t kMaxThreads = 1024;

void append_names(Names& names, const std::string& text) {
  for (const auto item : std::views::split(text, ',')) {
    const std::string_view name = trim_whitespace(std::string_view(item));
    if (!name.empty()) names.emplace_back(name);
  }
}

}  // namespace

MinSupport parse_object_count(const std::string& text) {
  if (const std::optional<std::size_t> count = parse_count(text)) return {*count};
  const std::optional<double> percentage =
      text.ends_with('%') ? parse_number<double>(text.substr(0, text.size() - 1)) : std::nullopt;
  if (percentage >= 0 && percentage <= 100) return {0, percentage};
  throw InvalidValueError("an object count, or a percentage from 0% to 100%");
}

Choices<FileFormat> make_format_choices(std::span<const FileFormat> formats) {
  Choices<FileFormat> choices;
  for (const FileFormat format : formats) choices.emplace_back(get_format_name(format), format);
  return choices;
}

void add_output_options(OptionSet& options, WorkflowRequest& request,
                        std::span<const FileFormat> formats) {
  options.begin_section(kOutputSection);
  options.add_option("-o,--output", "FILE", "Write the result to this file, once it is complete",
                     [&request](const std::string& text) {
                       if (text != "-") request.output_path = OptionSet::parse_path(text);
                     });
  options.add_choice("--format", request.format, make_format_choices(formats),
                     std::string("Default: by the extension of the output file") +
                         (formats[0] == FileFormat::text ? ", else text" : ""));
  options.add_flag("-v,--verbose", request.is_verbose, "Print reasons and complete lists");
  options.end_section();
}

void add_run_options(OptionSet& options, RunOptions& run_options) {
  options.begin_section(kOutputSection);
  options.add_flag("-q,--quiet", run_options.is_quiet, "Print no summary, notes or progress bar");
  options.add_flag("--log", run_options.logs_steps, "Print the time and the counters of each step");
  options.add_count("--threads", run_options.thread_count, "Number of threads (default: all cores)",
                    1, kMaxThreads);
  options.add_number("--timeout", "SECONDS", run_options.timeout_seconds,
                     "Cancel after this time, with exit code 3");
}

void add_knowledge_option(OptionSet& options, Paths& paths) {
  options.add_paths("-k,--knowledge", paths, "Background knowledge: .rules, .cnf, .cxt or .json");
}

void add_min_support_option(OptionSet& options, MinSupport& min_support, const std::string& help) {
  options.add_option("--min-support", "N|N%", help, [&min_support](const std::string& text) {
    min_support = parse_object_count(text);
  });
}

void add_names_option(OptionSet& options, const std::string& name, std::optional<Names>& target,
                      const std::string& help) {
  options.add_repeatable(name, "NAME,...", help, [&target](const std::string& text) {
    append_names(target ? *target : target.emplace(), text);
  });
}

void add_names_option(OptionSet& options, const std::string& name, Names& target,
                      const std::string& help) {
  options.add_repeatable(name, "NAME,...", help, std::bind_front(append_names, std::ref(target)));
}

void add_pruning_options(OptionSet& options, PruneOptions& pruning, bool& verifies_result,
                         const std::string& default_preference) {
  options.add_flag("--single-pass", pruning.single_pass,
                   "Remove only rules that follow from earlier rules (Hidayat's method)");
  options.add_choice<PruningPreference>(
      "--prefer", pruning.prefer,
      {{default_preference, PruningPreference::earlier}, {"fewest", PruningPreference::fewest}},
      "Keep rules by " + default_preference + " (default), or try several orders");
  options.add_conflicts("--single-pass", {"--prefer"});
  options.add_flag("--shorten", pruning.shorten, "Remove redundant attributes from each rule");
  options.add_flag("--check", verifies_result,
                   "Verify the result with plain SAT before writing it; much slower");
}

void add_listing_options(OptionSet& options, ConceptListing& listing) {
  options.add_flag("--count", listing.is_count_only, "Print only the number of concepts");
  options.add_flag("--intents", listing.extents, "Print the size of each extent, not its objects",
                   ExtentOutput::counted);
  options.add_count("--max-concepts", listing.max_count,
                    fmt::format("Fail if there are more concepts (default: {})", listing.max_count),
                    1);
}

}  // namespace entail::cli
