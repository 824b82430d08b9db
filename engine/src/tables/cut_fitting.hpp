#pragma once

#include "entail/model/table.hpp"
#include "entail/tables/scale.hpp"

namespace entail {

/// Converts the quantile or equal-width discretization of `scale` to explicit cuts for `column`.
void fit_cuts(const Column& column, Scale& scale, std::size_t default_bin_count);

}  // namespace entail
