#include "options/option_set.hpp"

#include <cmath>
#include <span>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "entail/support/text.hpp"
#include "support/parse_as.hpp"

namespace entail::cli {
namespace {

CLI::callback_t make_callback(const std::string& names, const ValueParser& parse_value) {
  return [name = names.substr(names.find("--")), parse_value](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        parse_value(value);
      } catch (const InvalidValueError& error) {
        throw Error(
            DiagnosticCode::invalid_option,
            fmt::format("invalid value '{}' for {}: expected {}", value, name, error.what()));
      }
    }
    return true;
  };
}

}  // namespace

void OptionSet::add_argument(const std::string& name, std::string& target,
                             const std::string& help) {
  command_->add_option(name, target, help)->type_name("")->required();
}

void OptionSet::add_argument(const std::string& name, Path& target, const std::string& help) {
  const auto assign_path = [&target](const std::string& text) { target = text; };
  command_->add_option_function<std::string>(name, assign_path, help)->type_name("")->required();
}

void OptionSet::add_arguments(const std::string& name, Paths& target, const std::string& help) {
  const auto assign_paths = [&target](const CLI::results_t& values) {
    target.assign(values.begin(), values.end());
    return true;
  };
  command_->add_option(name, assign_paths, help)
      ->type_name("")
      ->expected(1, -1)
      ->allow_extra_args()
      ->required();
}

void OptionSet::add_callback_flag(const std::string& names, const std::string& help,
                                  const std::function<void()>& callback) {
  command_->add_flag_callback(names, callback, help);
}

void OptionSet::add_option(const std::string& names, const std::string& placeholder,
                           const std::string& help, const ValueParser& parse_value) {
  command_->add_option(names, make_callback(names, parse_value), help)->type_name(placeholder);
}

void OptionSet::add_repeatable(const std::string& names, const std::string& placeholder,
                               const std::string& help, const ValueParser& parse_value) {
  command_->add_option(names, make_callback(names, parse_value), help + "; may be repeated")
      ->type_name(placeholder)
      ->take_all();
}

void OptionSet::add_text(const std::string& names, const std::string& placeholder,
                         std::optional<std::string>& target, const std::string& help) {
  add_option(names, placeholder, help, [&target](const std::string& text) { target = text; });
}

void OptionSet::add_path(const std::string& names, OptionalPath& target, const std::string& help,
                         const std::string& placeholder) {
  add_option(names, placeholder, help,
             [&target](const std::string& text) { target = parse_path(text); });
}

void OptionSet::add_paths(const std::string& names, Paths& target, const std::string& help) {
  add_repeatable(names, "FILE", help,
                 [&target](const std::string& text) { target.push_back(parse_path(text)); });
}

void OptionSet::add_number(const std::string& names, const std::string& placeholder,
                           std::optional<double>& target, const std::string& help) {
  add_option(names, placeholder, help,
             [&target](const std::string& text) { target = parse_positive_number(text); });
}

void OptionSet::add_dependents(const std::string& name, const std::function<void()>& add_options) {
  const std::size_t old_count = command_->get_options().size();
  add_options();
  const std::vector<CLI::Option*> options = command_->get_options();
  for (CLI::Option* dependent : std::span(options).subspan(old_count)) dependent->needs(name);
}

void OptionSet::add_conflicts(const std::string& name, const std::vector<std::string>& others) {
  for (const std::string& other : others) command_->get_option(name)->excludes(other);
}

void OptionSet::begin_section(const std::string& heading) {
  command_->option_defaults()->group(heading);
}

std::size_t OptionSet::parse_integer(const std::string& text, std::size_t min_value,
                                     std::size_t max_value) {
  const std::optional<std::size_t> value = parse_count(text);
  if (value && *value >= min_value && *value <= max_value) return *value;
  throw InvalidValueError(max_value == SIZE_MAX
                              ? fmt::format("an integer of at least {}", min_value)
                              : fmt::format("an integer from {} to {}", min_value, max_value));
}

double OptionSet::parse_positive_number(const std::string& text) {
  const double value = parse_number<double>(trim_whitespace(text)).value_or(0);
  if (!std::isfinite(value) || value <= 0) throw InvalidValueError("a positive number");
  return value;
}

Path OptionSet::parse_path(const std::string& text) {
  if (text.empty()) throw InvalidValueError("a path");
  return text;
}

}  // namespace entail::cli
