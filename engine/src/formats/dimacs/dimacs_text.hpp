// DIMACS syntax that the reader and the writers share.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "entail/solvers/cnf.hpp"

namespace entail {

/// Prefixes each line of `text` with `c `.
std::string format_dimacs_comments(std::string_view text);

/// Writes `formula`, with `names` as the names of its first variables.
void write_cnf(std::ostream& out, const sat::Cnf& formula, const std::vector<std::string>& names);

}  // namespace entail
