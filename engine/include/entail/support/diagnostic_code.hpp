#pragma once

#include <cstdint>
#include <string>

// clang-format off
#define ENTAIL_DIAGNOSTIC_CODES(X) \
  /* Files and processes */ \
  X(read_failed) X(write_failed) X(path_conflict) X(concurrent_modification) \
  X(child_process_failed) \
  /* Any input */ \
  X(invalid_input) X(invalid_encoding) X(limit_exceeded) X(syntax_error) X(truncated_input) \
  X(empty_input) X(unknown_format) X(wrong_content) X(unsupported_version) X(corrupt_file) \
  X(invalid_value) X(duplicate_name) X(unknown_name) X(ambiguous_name) X(unsupported_construct) \
  X(import_cycle) \
  /* Options */ \
  X(invalid_option) X(missing_option) X(conflicting_options) X(unknown_option) \
  X(unknown_command) X(unsupported_format) \
  /* Tables and scales */ \
  X(row_length_mismatch) X(ambiguous_table) X(unknown_column) X(column_mismatch) \
  X(invalid_scale) X(scale_mismatch) X(missing_value) X(invalid_target) \
  /* Knowledge and saved results */ \
  X(contradiction) X(violation) X(not_representable) X(incomplete_input) X(unusable_base) \
  X(missing_knowledge) X(modified_knowledge) X(input_mismatch) X(verification_failed) \
  X(type_mismatch) X(empty_range) X(approximate_rules) \
  /* Exploration */ \
  X(invalid_answer) X(expert_failed) X(unsolicited_output) X(file_locked) \
  /* Execution */ \
  X(cancelled) X(resource_exhausted) X(rank_failed) X(internal_error) \
  /* Notes and warnings */ \
  X(inferred_layout) X(inferred_type) X(inferred_scale) X(ignored_data) X(merged_values) \
  X(suspicious_data) X(information_lost) X(auxiliary_variables) X(partial_result) \
  X(recovered_state) X(slow_computation) X(status)
// clang-format on

namespace [[gnu::visibility("default")]] entail {

/// Identifies the kind of a `Diagnostic` independently of its wording.
enum class DiagnosticCode : std::uint8_t {
#define ENTAIL_ENUMERATOR(name) name,
  ENTAIL_DIAGNOSTIC_CODES(ENTAIL_ENUMERATOR)
#undef ENTAIL_ENUMERATOR
};

/// Returns the name of `code` with hyphens, as `syntax-error`.
std::string to_string(DiagnosticCode code);

}  // namespace entail
