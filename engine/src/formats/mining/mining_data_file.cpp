#include <array>

#include "association_rules/mining_scales.hpp"
#include "entail/formats/mining.hpp"
#include "formats/data_readers.hpp"
#include "formats/option_validation.hpp"
#include "formats/table_scaling.hpp"

namespace entail {

MiningData read_mining_data(const std::filesystem::path& path, const MiningDataOptions& options) {
  DataOptions data_options = options.data;
  DataSource source = parse_sparse_data(read_input(path), get_table_options(data_options));
  validate_data_options(path, std::array{get_input_reading(source)}, data_options);
  std::vector<std::string> targets = options.targets;
  if (auto* table = std::get_if<Table>(&source.content)) {
    const Diagnostics notes =
        select_mining_scales(*table, targets, options.expects_errors, data_options.scales);
    Data data = scale_table(std::move(*table), data_options, std::move(source.diagnostics));
    data.diagnostics.append_range(notes);
    return {std::move(data), std::move(targets)};
  }
  Context context = source.sparse ? Context(source.sparse->attributes)
                                  : std::get<Context>(std::move(source.content));
  return {{.context = std::move(context), .diagnostics = std::move(source.diagnostics)},
          std::move(targets),
          std::move(source.sparse)};
}

}  // namespace entail
