#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace entail {

/// Converts `text`, written in a Java date `pattern` such as `dd/MM/yyyy HH:mm`, to ISO form.
/// Returns `std::nullopt` unless `text` matches and has only numeric fields, including a full date.
std::optional<std::string> convert_date(std::string_view text, std::string_view pattern);

}  // namespace entail
