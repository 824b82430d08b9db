// Builds compressed files and workbooks in memory.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace entail::test {

/// Maps the name of each ZIP entry to its content.
using ZipEntries = std::map<std::string, std::string>;

std::string compress_gzip(std::string_view bytes);
std::string compress_zstd(std::string_view bytes);
std::string make_zip(const ZipEntries& entries);

/// Returns the parts of a workbook whose sheets, named `S1`, `S2` and so on, have the `<row>`
/// elements in `sheets`. `strings` has the `<si>` elements, and `styles` is the style sheet.
ZipEntries make_workbook_parts(const std::vector<std::string>& sheets,
                               std::string_view strings = {}, std::string_view styles = {});

}  // namespace entail::test
