// Classifies a column by the words of its header.
#pragma once

#include <cstdint>
#include <string_view>

namespace entail {

enum class ColumnRole : std::uint8_t {
  unknown,
  identifier,  ///< `id`, `name`, `user_id`, `InvoiceNo`
  entity,      ///< `patient`, `row`: an identifier if its numbers are consecutive.
  code,        ///< `zip`, `area code`: its numbers are not quantities.
  version,     ///< `version`, `section`: `3.10` differs from `3.1`.
};

ColumnRole classify_column_name(std::string_view name);

}  // namespace entail
