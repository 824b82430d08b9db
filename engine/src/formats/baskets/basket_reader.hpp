#pragma once

#include "formats/baskets/basket_layout.hpp"
#include "formats/data_readers.hpp"

namespace entail {

/// Returns one object per row of `read_rows`, with its items as attributes in natural order.
/// `content` is the text of the file, if any, whose SPMF metadata names the items.
DataSource parse_baskets(const std::string& file, const RowSource& read_rows,
                         const BasketLayout& layout, const TableOptions& options,
                         std::string_view content);

}  // namespace entail
