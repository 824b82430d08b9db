#include <algorithm>
#include <sstream>

#include "entail/formats/feature_model.hpp"
#include "formats/feature_models/readers.hpp"
#include "fuzz/readers.hpp"

namespace entail::fuzz {
namespace {

constexpr std::size_t kMaxEnumeratedFeatures = 8;

/// Parses `bytes` as a file in a directory that has the model `imported`.
RuleFile parse_feature_model(FileFormat format, std::string_view bytes) {
  static const std::filesystem::path directory =
      write_temporary_file("imported.uvl", "features\n Frame\n  or\n   Steel\nconstraints\n Steel")
          .parent_path();
  Text text = decode_text((directory / "model.uvl").string(), bytes);
  return format == FileFormat::uvl ? parse_uvl(std::move(text))
                                   : parse_feature_ide(std::move(text));
}

void assert_same_configurations(const KnowledgeBase& restored, const KnowledgeBase& knowledge) {
  assert_property(restored.get_attributes() == knowledge.get_attributes(),
                  "the feature names round-trip");
  const std::size_t feature_count = knowledge.get_attributes().size();
  if (feature_count > kMaxEnumeratedFeatures) return;
  for (std::uint64_t mask = 0; mask < std::uint64_t{1} << feature_count; ++mask) {
    const AttributeSet set(feature_count, mask);
    const auto is_satisfied = [&](const Statement& statement) {
      return is_satisfied_by(statement, set);
    };
    assert_property(std::ranges::all_of(restored.get_statements(), is_satisfied) ==
                        std::ranges::all_of(knowledge.get_statements(), is_satisfied),
                    "the configurations round-trip");
  }
}

void check_conversion(const RuleFile& file, FileFormat format) {
  try {
    std::ostringstream out;
    (format == FileFormat::uvl ? write_uvl : write_feature_ide)(out, *file.feature_model);
    assert_same_configurations(parse_feature_model(format, out.view()).knowledge, file.knowledge);
  } catch (const FileError& error) {
    // XML needs more levels of nesting than UVL, and has no cardinalities.
    const DiagnosticCode code = error.get_diagnostic().code;
    if (code != DiagnosticCode::limit_exceeded && code != DiagnosticCode::not_representable) throw;
  }
}

/// Removes the constraints whose index has a 1 in `pattern`, which repeats every 3 bits.
void check_pruning(const RuleFile& file, unsigned pattern) {
  const std::vector<Statement>& statements = file.knowledge.get_statements();
  PruneResult pruned{{statements.begin(), statements.end()}};
  std::vector<Statement> remaining;
  for (std::size_t index = 0; index < statements.size(); ++index) {
    if (file.spans[index].end != 0 && ((pattern >> (index % 3)) & 1U) != 0) {
      pruned.kept[index].reset();
    } else {
      remaining.push_back(statements[index]);
    }
  }
  std::ostringstream out;
  write_pruned_feature_model(out, file, pruned);
  assert_property(
      parse_feature_model(file.feature_model->format, out.view()).knowledge.get_statements() ==
          remaining,
      "pruning writes exactly the kept statements");
}

void check_feature_model(FileFormat format, std::string_view bytes) {
  RuleFile file;
  if (!is_accepted([&] { file = parse_feature_model(format, bytes); })) return;
  check_conversion(file, FileFormat::uvl);
  check_conversion(file, FileFormat::feature_ide);
  for (const unsigned pattern : {0b001U, 0b110U, 0b111U}) check_pruning(file, pattern);
}

}  // namespace

void check_uvl(std::string_view bytes) {
  has_uvl_header(bytes);
  check_feature_model(FileFormat::uvl, bytes);
}

void check_feature_ide(std::string_view bytes) {
  has_feature_ide_header(bytes);
  check_feature_model(FileFormat::feature_ide, bytes);
}

}  // namespace entail::fuzz
