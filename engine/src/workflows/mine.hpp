#pragma once

#include <array>
#include <variant>

#include "entail/formats/mining.hpp"
#include "workflows/data_input.hpp"

namespace entail {

struct MineRequest : WorkflowRequest {
  static constexpr std::array kFormats = {FileFormat::text, FileFormat::json, FileFormat::csv,
                                          FileFormat::html};

  Path input_path;
  Paths knowledge_paths;
  DataSettings data;
  std::vector<std::string> targets;
  MinSupport min_support = {2};
  std::optional<double> min_confidence;  ///< 0.9 with `lists_exceptions`, and else 0.
  /// If unset, a list of all rules is streamed in search order, and others are sorted by score.
  std::optional<RuleMeasure> sort;
  MiningOptions
      options;  ///< The workflow sets `min_support`, `min_confidence`, `sort` and `explain`.
  bool lists_exceptions = false;  ///< Also makes 0 the default of `options.top`.
};

struct MineResult {
  MiningData data;
  std::variant<MiningResult, CellExceptions, StreamSummary> output;
};

using MineResponse = WorkflowResponse<MineResult>;

/// Finds the association rules of `request.input_path`, or the cells that contradict them.
MineResponse run_mine(const MineRequest& request, WorkflowHost& host);

}  // namespace entail
