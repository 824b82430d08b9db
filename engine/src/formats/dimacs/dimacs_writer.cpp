#include <ostream>

#include <fmt/core.h>

#include "entail/encoders/encoder.hpp"
#include "entail/formats/dimacs.hpp"
#include "formats/dimacs/dimacs_names.hpp"
#include "formats/dimacs/dimacs_text.hpp"
#include "formats/metadata.hpp"
#include "support/chunked_output.hpp"

namespace entail {

std::string format_dimacs_comments(std::string_view text) {
  std::string comments;
  for (const Line& line : split_lines(text))
    comments.append("c ").append(line.text_with_terminator);
  return comments;
}

void write_cnf(std::ostream& out, const sat::Cnf& formula, const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    text += fmt::format("c {} {}\n", index + 1, format_dimacs_name(names[index], names.size()));
  }
  text += fmt::format("p cnf {} {}\n", formula.get_variable_count(), formula.size());
  for (std::size_t clause = 0; clause < formula.size(); ++clause) {
    for (const sat::Literal literal : formula[clause]) {
      text.append(std::to_string(sat::to_dimacs(literal))).push_back(' ');
    }
    text += "0\n";
    flush_if_full(out, text);
  }
  out << text;
}

void write_dimacs(std::ostream& out, const KnowledgeBase& knowledge,
                  const ResultMetadata& metadata) {
  sat::Cnf formula;
  Encoder encoder(formula, knowledge.get_attributes().size() + knowledge.get_auxiliary_count());
  for (const Statement& statement : knowledge.get_statements()) encoder.encode_statement(statement);
  out << format_dimacs_comments(format_metadata_comments(metadata));
  write_cnf(out, formula, knowledge.get_attributes().get_names());
}

}  // namespace entail
