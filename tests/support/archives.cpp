#include "support/archives.hpp"

#include <minizip/zip.h>
#include <zlib.h>
#include <zstd.h>

#include <fmt/core.h>

#include "support/fixtures.hpp"

namespace entail::test {
namespace {

std::string format_relationship(std::string_view id, std::string_view type,
                                std::string_view target) {
  return fmt::format("<Relationship Id='{}' Type='relationships/{}' Target='{}'/>", id, type,
                     target);
}

}  // namespace

std::string compress_gzip(std::string_view bytes) {
  const TemporaryDirectory directory;
  gzFile file = gzopen((directory.get_path() / "file").c_str(), "wb");
  gzfwrite(bytes.data(), 1, bytes.size(), file);
  gzclose(file);
  return directory.read_file("file");
}

std::string compress_zstd(std::string_view bytes) {
  std::string result(ZSTD_compressBound(bytes.size()), '\0');
  result.resize(ZSTD_compress(result.data(), result.size(), bytes.data(), bytes.size(), 1));
  return result;
}

std::string make_zip(const ZipEntries& entries) {
  static const TemporaryDirectory directory;
  zipFile file = zipOpen((directory.get_path() / "file").c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, content] : entries) {
    zipOpenNewFileInZip(file, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                        Z_BEST_SPEED);
    zipWriteInFileInZip(file, content.data(), static_cast<unsigned>(content.size()));
    zipCloseFileInZip(file);
  }
  zipClose(file, nullptr);
  return directory.read_file("file");
}

ZipEntries make_workbook_parts(const std::vector<std::string>& sheets, std::string_view strings,
                               std::string_view styles) {
  ZipEntries parts;
  std::string entries;
  std::string relationships = format_relationship("strings", "sharedStrings", "strings.xml") +
                              format_relationship("styles", "styles", "/xl/styles.xml");
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    const std::string name = fmt::format("S{}", index + 1);
    entries += fmt::format("<sheet name='{0}' r:id='{0}'/>", name);
    relationships += format_relationship(name, "worksheet", name + ".xml");
    parts["xl/" + name + ".xml"] =
        fmt::format("<worksheet><sheetData>{}</sheetData></worksheet>", sheets[index]);
  }
  parts["_rels/.rels"] =
      fmt::format("<Relationships>{}</Relationships>",
                  format_relationship("main", "officeDocument", "xl/workbook.xml"));
  parts["xl/_rels/workbook.xml.rels"] =
      fmt::format("<Relationships>{}</Relationships>", relationships);
  parts["xl/workbook.xml"] = fmt::format("<workbook><sheets>{}</sheets></workbook>", entries);
  parts["xl/strings.xml"] = fmt::format("<sst>{}</sst>", strings);
  parts["xl/styles.xml"] = fmt::format("<styleSheet>{}</styleSheet>", styles);
  return parts;
}

}  // namespace entail::test
