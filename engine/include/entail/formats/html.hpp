// Results as a self-contained HTML page with sortable, filterable tables.
#pragma once

#include <iosfwd>
#include <string_view>

#include "entail/bases/base.hpp"
#include "entail/validation/report.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Writes the rules of `base`, and its removals if it has any. `subject` names the data.
void write_html(std::ostream& out, const Base& base, std::string_view subject);

/// Like the overload above, and adds each support as a percentage of the objects of `data`, from
/// which `base` was computed, and the first of those objects.
void write_html(std::ostream& out, const Base& base, const Data& data, std::string_view subject);

/// Writes the findings of `report`. `subject` names the validated files.
void write_html(std::ostream& out, const Report& report, std::string_view subject);

}  // namespace entail
