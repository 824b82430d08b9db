// Hides CLI11, which is slow to compile, from the commands.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "workflows/workflow.hpp"

namespace CLI {
class App;
}

namespace entail::cli {

/// Thrown by a `ValueParser`. `what()` describes the expected value, as `a positive number`.
struct InvalidValueError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using ValueParser = std::function<void(const std::string&)>;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Declares the options of one command. Each `target` must stay alive until parsing has finished.
/// `names` is a long name, optionally after a short one, as `-o,--output`.
class OptionSet {
 public:
  explicit OptionSet(CLI::App& command) : command_(&command) {}

  /// Adds a required positional argument.
  void add_argument(const std::string& name, std::string& target, const std::string& help);
  void add_argument(const std::string& name, Path& target, const std::string& help);
  /// Adds one or more trailing positional arguments.
  void add_arguments(const std::string& name, Paths& target, const std::string& help);

  /// Adds a flag that assigns `value` to `target`.
  template <class Target, class Value = bool>
  void add_flag(const std::string& names, Target& target, const std::string& help,
                Value value = true) {
    add_callback_flag(names, help, [&target, value] { target = value; });
  }

  /// Adds an option whose value is passed to `parse_value`. `placeholder` stands for it in help.
  void add_option(const std::string& names, const std::string& placeholder, const std::string& help,
                  const ValueParser& parse_value);
  /// Like `add_option`, but calls `parse_value` for each of any number of occurrences.
  void add_repeatable(const std::string& names, const std::string& placeholder,
                      const std::string& help, const ValueParser& parse_value);

  void add_text(const std::string& names, const std::string& placeholder,
                std::optional<std::string>& target, const std::string& help);
  void add_path(const std::string& names, OptionalPath& target, const std::string& help,
                const std::string& placeholder = "FILE");
  void add_paths(const std::string& names, Paths& target, const std::string& help);

  /// Adds an option that takes an integer from `min_value` to `max_value`.
  template <class Target>
  void add_count(const std::string& names, Target& target, const std::string& help,
                 std::size_t min_value = 0, std::size_t max_value = SIZE_MAX) {
    add_option(names, "N", help, [=, &target](const std::string& text) {
      target = parse_integer(text, min_value, max_value);
    });
  }

  /// Adds an option that takes a positive number.
  void add_number(const std::string& names, const std::string& placeholder,
                  std::optional<double>& target, const std::string& help);

  /// Adds an option that takes one of the keywords in `choices`.
  template <class Value, class Target>
  void add_choice(const std::string& names, Target& target, const Choices<Value>& choices,
                  const std::string& help) {
    std::string keywords;
    for (const auto& choice : choices) keywords += (keywords.empty() ? "" : "|") + choice.first;
    add_option(names, keywords, help, [=, &target](const std::string& text) {
      const auto choice = std::ranges::find(choices, text, &Choices<Value>::value_type::first);
      if (choice == choices.end()) throw InvalidValueError(keywords);
      target = choice->second;
    });
  }

  /// Rejects the option `name` in combination with any of `others`.
  void add_conflicts(const std::string& name, const std::vector<std::string>& others);

  /// Calls `add_options`, and rejects each option that it adds unless the option `name` is given.
  void add_dependents(const std::string& name, const std::function<void()>& add_options);

  /// Lists the options that are added until `end_section` under `heading` in the help.
  void begin_section(const std::string& heading);
  void end_section() { begin_section("Options"); }

  // These parsers throw `InvalidValueError`.
  static std::size_t parse_integer(const std::string& text, std::size_t min_value,
                                   std::size_t max_value = SIZE_MAX);
  static double parse_positive_number(const std::string& text);
  static Path parse_path(const std::string& text);

 private:
  void add_callback_flag(const std::string& names, const std::string& help,
                         const std::function<void()>& callback);

  CLI::App* command_;
};

}  // namespace entail::cli
