#pragma once

#include <array>
#include <variant>

#include "entail/formats/rule_file.hpp"
#include "workflows/data_input.hpp"

namespace entail {

struct ConvertRequest : WorkflowRequest {
  /// There is no default: `format` or the extension of `output_path` must select one.
  static constexpr std::array kFormats = [] {
    using enum FileFormat;
    return std::array{rules, dimacs, uvl,  feature_ide, conexp_json, scales, scale_rules, csv,
                      cross, pairs,  arff, cxt,         cex,         json,   fimi};
  }();

  Path input_path;  ///< Data or knowledge.
  DataSettings data;
};

using ConvertResponse = WorkflowResponse<std::variant<Data, RuleFile>>;

/// Writes the content of `request.input_path` in another format, and returns that content.
ConvertResponse run_convert(const ConvertRequest& request, WorkflowHost& host);

}  // namespace entail
