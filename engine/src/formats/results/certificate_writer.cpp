// A DRAT proof that is traced under assumptions does not refute the formula. So the reason is
// solved again in a new solver, with the negated question as clauses.

#include <sstream>
#include <stdexcept>
#include <utility>

#include "entail/encoders/encoder.hpp"
#include "entail/formats/answers.hpp"
#include "formats/dimacs/dimacs_text.hpp"
#include "reasoning/satisfiable.hpp"
#include "reasoning/subproblem.hpp"
#include "support/file_access_guard.hpp"
#include "support/files.hpp"
#include "support/json_string.hpp"
#include "support/string_stream.hpp"

namespace entail {

Certificate make_certificate(const Advisor& advisor, const Answer& answer,
                             const std::stop_token& stop) {
  const KnowledgeBase& knowledge =
      answer.extended_knowledge ? *answer.extended_knowledge : advisor.get_knowledge();
  const Subproblem subproblem(knowledge.get_statements(), answer.reason.ids,
                              answer.question.statement);
  sat::Cnf formula;
  Encoder encoder(formula, subproblem.attributes.size());
  std::ostringstream cnf = make_string_stream();
  auto write_origin = [&, first_clause = std::size_t{1}](const char* prefix,
                                                         const SourceLocation& source) mutable {
    cnf << "c from clause " << std::exchange(first_clause, formula.size() + 1) << ": " << prefix
        << quote_string(to_string(source)) << '\n';
  };
  for (std::size_t index = 0; index < subproblem.statements.size(); ++index) {
    encoder.encode_statement(subproblem.statements[index]);
    write_origin("", knowledge.get_sources().at(answer.reason.ids[index]));
  }
  encoder.encode_negation(subproblem.goal);
  write_origin("not ", answer.question.source);

  Attributes named_attributes = subproblem.attributes;
  named_attributes.erase(
      named_attributes.lower_bound(static_cast<Attribute>(knowledge.get_attributes().size())),
      named_attributes.end());
  write_cnf(cnf, formula, get_names(named_attributes, knowledge.get_attributes()));
  std::optional<std::string> proof =
      translate_solver_errors([&] { return sat::find_drat_proof(formula, stop); });
  if (!proof && stop.stop_requested()) throw Stopped();
  if (!proof) {
    throw std::invalid_argument("make_certificate: answer.reason does not entail answer.question");
  }
  return {std::move(cnf).str(), std::move(*proof)};
}

void write_certificates(const std::filesystem::path& directory, const Advisor& advisor,
                        std::span<const Answer> answers, const std::stop_token& stop) {
  const auto get_path = [&](std::size_t index, const char* extension) {
    return directory /
           ((answers.size() == 1 ? "question" : "question-" + std::to_string(index + 1)) +
            extension);
  };
  if (FileAccessGuard* guard = FileAccessGuard::get_current()) {
    for (std::size_t index = 0; index < answers.size(); ++index) {
      guard->add_output(get_path(index, ".cnf"), "certificate");
      guard->add_output(get_path(index, ".drat"), "certificate");
    }
  }
  std::error_code error;
  std::filesystem::create_directories(directory, error);
  if (error) {
    throw FileError(DiagnosticCode::write_failed, {directory.string()},
                    "cannot create the directory: " + error.message());
  }
  for (std::size_t index = 0; index < answers.size(); ++index) {
    const std::filesystem::path cnf = get_path(index, ".cnf");
    const std::filesystem::path drat = get_path(index, ".drat");
    if (answers[index].follows == QueryResult::no) {
      for (const std::filesystem::path& path : {drat, cnf}) {
        if (std::filesystem::remove(path, error) || !error) continue;
        throw FileError(DiagnosticCode::write_failed, {path.string()},
                        "cannot remove the outdated certificate: " + error.message());
      }
    }
    if (answers[index].follows != QueryResult::yes) continue;
    const Certificate certificate = make_certificate(advisor, answers[index], stop);
    // Write both files before renaming either, so that a full disk leaves the old pair intact.
    replace_file(cnf, [&](std::ostream& out) {
      if (!(out << certificate.cnf << std::flush)) return;
      replace_file(drat, [&](std::ostream& proof_out) { proof_out << certificate.proof; });
    });
  }
}

}  // namespace entail
