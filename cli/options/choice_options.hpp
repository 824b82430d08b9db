// The options that select and deselect attributes.
#pragma once

#include <optional>
#include <string>

#include "entail/model/names.hpp"
#include "language/statement_text.hpp"
#include "options/option_set.hpp"

namespace entail::cli {

/// Adds a repeatable option `name` that appends a list of attributes or conditions, written in the
/// rule language, to `target`.
inline void add_choices_option(OptionSet& options, const std::string& name,
                               std::optional<Names>& target, const std::string& help) {
  options.add_repeatable(name, "NAMES", help, [&target](const std::string& text) {
    (target ? *target : target.emplace()).append_range(parse_names(text));
  });
}

}  // namespace entail::cli
