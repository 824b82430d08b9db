#include "workflows/mine.hpp"

#include "commands/command.hpp"
#include "options/common_options.hpp"
#include "options/data_options.hpp"
#include "support/parse_as.hpp"

namespace entail::cli {
namespace {

/// Parses `80%` or `0.8`. A bare `80` is invalid, because `1` would then be ambiguous.
std::optional<double> parse_fraction(std::string_view text) {
  const bool is_percentage = text.ends_with('%');
  const double scale = is_percentage ? 100 : 1;
  const auto value = parse_number<double>(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
  return value >= 0 && value <= scale ? std::optional(*value / scale) : std::nullopt;
}

void add_percentage_option(OptionSet& options, const std::string& name,
                           std::optional<double>& target, const std::string& help) {
  options.add_option(name, "P%", help, [&target](const std::string& text) {
    target = parse_fraction(text);
    if (!target) throw InvalidValueError("a percentage from 0% to 100%, or a number from 0 to 1");
  });
}

double parse_significance(const std::string& text) {
  if (text == "none") return 0;
  const std::optional<double> alpha = parse_fraction(text);
  if (alpha > 0) return *alpha;
  throw InvalidValueError("a probability above 0, such as 0.05, or 'none'");
}

}  // namespace

CommandRunner declare_mine_command(OptionSet& options) {
  const auto request = std::make_shared<MineRequest>();
  MiningOptions& mining = request->options;
  options.add_argument("DATA", request->input_path, kDataHelp);
  options.add_repeatable("--target", "NAME",
                         "Only rules that conclude this attribute, or a value of this column",
                         [=](const std::string& text) { request->targets.push_back(text); });
  add_knowledge_option(options, request->knowledge_paths);
  add_output_options(options, *request, MineRequest::kFormats);
  options.add_count("--top", mining.top, "Number of rules (default: 30); 0 for all");
  options.add_choice<RuleMeasure>("--sort", request->sort,
                                  {{"score", RuleMeasure::score},
                                   {"confidence", RuleMeasure::confidence},
                                   {"lift", RuleMeasure::lift},
                                   {"support", RuleMeasure::support}},
                                  "The ranking; the default score weighs confidence and support");
  add_min_support_option(options, request->min_support,
                         "Minimum number of objects with both sides (default: 2)");
  add_percentage_option(options, "--min-confidence", request->min_confidence,
                        "Minimum share of the premise's objects that have the conclusion");
  options.add_count("--max-length", mining.max_length,
                    "Maximum number of attributes in a premise (default: 3); 0 for no limit");
  options.add_option(
      "--significance", "ALPHA|none",
      "Probability of any rule that is due to chance (default: 0.05)",
      [&mining](const std::string& text) { mining.significance = parse_significance(text); });
  add_percentage_option(
      options, "--max-overlap", mining.max_overlap,
      "Drop a rule whose objects are this similar to a better one's (default: 70%)");
  options.add_flag("--all", mining.all,
                   "Every rule within the thresholds, with no filter, top or length limit");
  options.add_flag("--exceptions", request->lists_exceptions,
                   "List the cells that contradict the rules of at least 90% confidence");
  add_data_options(options, request->data);
  return bind_workflow(run_mine, request);
}

}  // namespace entail::cli
