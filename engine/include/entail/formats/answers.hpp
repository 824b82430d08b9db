// Writers for answers and certificates.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "entail/validation/advisor.hpp"

namespace [[gnu::visibility("default")]] entail {

/// Each writes its result to `out` as human-readable text.
void write_text(std::ostream& out, const Answer& answer);
void write_text(std::ostream& out, const std::vector<Answer>& answers);
void write_text(std::ostream& out, const Completion& completion);
void write_text(std::ostream& out, const Consequences& consequences);
void write_text(std::ostream& out, const AttributeExplanation& explanation);

/// Each writes its result to `out` as one JSON object.
void write_json(std::ostream& out, const Answer& answer);
void write_json(std::ostream& out, const std::vector<Answer>& answers);
void write_json(std::ostream& out, const Completion& completion);
void write_json(std::ostream& out, const Consequences& consequences);
void write_json(std::ostream& out, const AttributeExplanation& explanation);

/// A proof that the statements of a reason and the negated question are unsatisfiable.
struct Certificate {
  std::string cnf;    ///< The formula in DIMACS format.
  std::string proof;  ///< Its refutation in textual DRAT format.
};

/// Returns the certificate of `answer`, which `advisor` gave. Throws `std::invalid_argument` if its
/// reason does not entail its question, and `Stopped` if `stop` is requested.
Certificate make_certificate(const Advisor& advisor, const Answer& answer,
                             const std::stop_token& stop = {});

/// Writes the certificate of each `yes` in `answers` to `directory`: as `question.cnf` and
/// `question.drat` for a single answer, and as `question-N.*` otherwise. Removes the existing files
/// of each `no`. Throws `FileError`, and `Stopped` if `stop` is requested.
void write_certificates(const std::filesystem::path& directory, const Advisor& advisor,
                        std::span<const Answer> answers, const std::stop_token& stop = {});

/// Returns `unknown` if any of `answers` is unknown, else `no` if any is no, else `yes`.
QueryResult combine_results(const std::vector<Answer>& answers);

}  // namespace entail
