// DIMACS CNF, with comments of the form `c 12 name` that name the variables.
#pragma once

#include <iosfwd>

#include "entail/formats/rule_file.hpp"
#include "entail/support/limits.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Returns one statement per clause of `text`, with the negative literals as its premise. If any
/// variable is named, those with no name or a generated one are auxiliary; else the numbers are the
/// names. Throws `FileError`.
RuleFile parse_dimacs(Text text);

/// Writes `metadata` as comments, and `knowledge` as clauses. The attributes are the first
/// variables; those that the encoding adds are unnamed.
void write_dimacs(std::ostream& out, const KnowledgeBase& knowledge,
                  const ResultMetadata& metadata = {});

}  // namespace entail
