#include "options/command_line.hpp"

#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "entail/model/vocabulary.hpp"
#include "entail/support/errors.hpp"
#include "help/manual.hpp"
#include "options/common_options.hpp"
#include "output/result_output.hpp"

namespace entail::cli {
namespace {

constexpr CommandDescriptor kProgram = {
    .name = "entail",
    .purpose = "Finds the rules that hold in data, and removes those that the knowledge entails.",
    .example = "entail base patients.csv -k known.rules"};

/// Returns the arguments in reverse order, as CLI11 expects them. Rewrites `help COMMAND` as
/// `COMMAND --help`, and prefixes a space to a rule such as `-> a`, which would parse as an option.
std::vector<std::string> normalize_arguments(int argc, const char* const* argv) {
  std::vector<std::string> arguments;
  for (int index = argc - 1; index > 0; --index) {
    const std::string argument = argv[index];
    arguments.push_back(argument.starts_with("->") ? ' ' + argument : argument);
  }
  if (!arguments.empty() && arguments.back() == "help") {
    arguments.pop_back();
    arguments.insert(arguments.begin(), "--help");
  }
  return arguments;
}

/// Omits the conflicts between options, and wraps long descriptions.
class HelpFormatter final : public CLI::Formatter {
 public:
  HelpFormatter() { label("SUBCOMMAND", "COMMAND"); }

  std::string make_option_opts(const CLI::Option* option) const override {
    constexpr std::size_t kMaxWidth = 80;
    std::string text = option->get_type_name();
    if (text.size() > kMaxWidth) text.insert(text.rfind('|', kMaxWidth) + 1, "\n           ");
    return text.empty() ? "" : ' ' + text;
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    constexpr std::size_t kMaxWidth = 70;
    std::string text = option->get_description();
    for (std::size_t start = 0; text.size() - start > kMaxWidth; ++start) {
      start = text.rfind(' ', start + kMaxWidth);
      text.at(start) = '\n';
    }
    return text;
  }
};

CommandHelp collect_help(const CLI::App& app, const CommandDescriptor& descriptor) {
  CommandHelp help{descriptor, "entail " + app.get_name() + " [OPTIONS]", {}};
  for (const CLI::Option* option : app.get_options()) {
    OptionHelp& entry = help.options.emplace_back(
        OptionHelp{{}, option->get_type_name(), option->get_description()});
    for (const std::string& name : option->get_snames()) entry.names.push_back('-' + name);
    for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
    if (!option->get_positional()) continue;
    entry.placeholder = HelpFormatter().make_option_usage(option);
    help.usage += ' ' + entry.placeholder;
  }
  return help;
}

Error make_usage_error(DiagnosticCode code, const std::string& message) {
  return {code, message, {"run with --help for the usage"}};
}

/// Diagnoses the first argument that CLI11 could not match.
Error make_unexpected_argument_error(const CLI::App& app) {
  using enum DiagnosticCode;
  const std::string argument = app.remaining(true).front();
  const bool has_command = !app.get_subcommands().empty();
  if (has_command && !app.remaining().empty()) {
    return make_usage_error(unknown_option,
                            fmt::format("unexpected argument '{}' before the command", argument));
  }
  const bool is_option = argument.starts_with('-') && argument != "-";
  if (has_command && !is_option) {
    return make_usage_error(invalid_option, fmt::format("unexpected argument '{}'", argument));
  }
  Vocabulary candidates;
  if (is_option) {
    for (const CLI::Option* option :
         (has_command ? app.get_subcommands()[0] : &app)->get_options()) {
      for (const std::string& name : option->get_lnames()) candidates.add_name(name);
    }
  } else {
    for (const CommandDescriptor& command : get_commands()) candidates.add_name(command.name);
  }
  const std::string name = argument.substr(0, argument.find('='));
  const DiagnosticCode code = is_option ? unknown_option : unknown_command;
  const std::string message =
      fmt::format("unknown {} '{}'", is_option ? "option" : "command", name);
  // The dashes would make short names look similar.
  const std::optional<std::string> similar_name =
      candidates.find_similar_name(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  if (!similar_name) return make_usage_error(code, message);
  return {
      code, message, {fmt::format("did you mean '{}{}'?", is_option ? "--" : "", *similar_name)}};
}

/// Returns false if `arguments` requested the help or the version, which it has then printed.
bool parse_options(CLI::App& app, std::vector<std::string> arguments) {
  try {
    app.parse(std::move(arguments));
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    flush_standard_output();
    return false;
  } catch (const CLI::ExtrasError&) {
    throw make_unexpected_argument_error(app);
  } catch (const CLI::ExcludesError& error) {
    throw make_usage_error(DiagnosticCode::conflicting_options, error.what());
  } catch (const CLI::RequiredError& error) {
    throw make_usage_error(DiagnosticCode::missing_option, error.what());
  } catch (const CLI::ParseError& error) {
    throw make_usage_error(DiagnosticCode::invalid_option, error.what());
  }
}

}  // namespace

std::optional<Invocation> parse_arguments(int argc, const char* const* argv,
                                          RunOptions& run_options) {
  CLI::App app(kProgram.purpose, kProgram.name);
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "entail " ENTAIL_VERSION, "Print the version");
  app.require_subcommand(0, 1);
  app.footer(
      fmt::format("Example:\n  {}\n\n'entail COMMAND --help' lists the options of a command.",
                  kProgram.example));
  std::string (*generate_text)(const Manual&) = nullptr;
  OptionSet(app).add_choice<decltype(generate_text)>("--generate", generate_text,
                                                     {{"man", generate_man_page},
                                                      {"bash", generate_bash_completion},
                                                      {"zsh", generate_zsh_completion},
                                                      {"fish", generate_fish_completion}},
                                                     "Print the man page or a shell completion");
  const std::vector<std::string> arguments = normalize_arguments(argc, argv);
  const bool starts_with_command = !arguments.empty() && !arguments.back().starts_with('-');
  std::vector<Invocation> invocations;
  for (const CommandDescriptor& command : get_commands()) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.purpose);
    subcommand->group(command.heading)->footer(fmt::format("Example:\n  {}", command.example));
    // Declaring the options of all commands would take a millisecond.
    if (starts_with_command && arguments.back() != command.name) continue;
    OptionSet options(*subcommand);
    invocations.push_back({&command, command.declare_command(options)});
    add_run_options(options, run_options);
  }
  if (!parse_options(app, arguments)) return std::nullopt;
  Manual manual{collect_help(app, kProgram)};
  for (const Invocation& invocation : invocations) {
    const CLI::App& subcommand = *app.get_subcommand(invocation.command->name);
    if (subcommand.parsed()) return invocation;
    manual.commands.push_back(collect_help(subcommand, *invocation.command));
  }
  if (generate_text == nullptr) {
    throw make_usage_error(DiagnosticCode::missing_option,
                           fmt::format("missing command, as in '{}'", kProgram.example));
  }
  std::cout << generate_text(manual);
  flush_standard_output();
  return std::nullopt;
}

}  // namespace entail::cli
