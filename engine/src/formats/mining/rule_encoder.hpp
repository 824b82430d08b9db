#pragma once

#include <span>
#include <string>
#include <vector>

#include "association_rules/rule_stream.hpp"
#include "entail/model/file_format.hpp"

namespace entail {

/// Formats association rules as text, JSON or CSV, escaping each name only once. Thread-safe.
class RuleEncoder {
 public:
  /// Throws `std::invalid_argument` for any other `format`.
  RuleEncoder(FileFormat format, const Vocabulary& names);

  /// Appends one record for each of `conclusions`: a line, or a JSON object after `kJsonSeparator`.
  void append_rules(std::string& text, std::span<const Attribute> premise,
                    std::span<const CountedConclusion> conclusions) const;
  void append_rule(std::string& text, const AssociationRule& rule) const;

  /// Returns the record of `rule` without its separator or line terminator.
  [[nodiscard]] std::string format_rule(const AssociationRule& rule) const;

  static constexpr std::string_view kJsonSeparator = ",\n    ";
  static constexpr std::string_view kCsvHeader =
      "premise,conclusion,support,premise_support,confidence,lift,p_value";

 private:
  [[nodiscard]] std::string_view get_name(Attribute attribute) const;
  void append_text_rules(std::string& text, std::span<const Attribute> premise,
                         std::span<const CountedConclusion> conclusions) const;

  FileFormat format_;
  std::vector<std::string> names_;  ///< Escaped, and padded for copying in blocks.
};

}  // namespace entail
