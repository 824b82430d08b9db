#include "formats/unsupported_formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "formats/baskets/basket_syntax.hpp"
#include "formats/xml_document.hpp"
#include "support/scanning.hpp"
#include "support/zip_archive.hpp"

namespace entail {
namespace {

using namespace std::string_view_literals;

struct UnsupportedFormat {
  std::string_view description;
  std::string_view advice;
  std::string_view extensions;      ///< Separated by spaces.
  std::string_view signature = {};  ///< The first bytes of a binary file.
  /// Tests decoded content that has no leading whitespace.
  bool (*detect_text)(std::string_view content) = nullptr;
};

/// A line is `object:<TAB>attribute attribute ;`.
bool is_colibri_relation(std::string_view content) {
  std::string_view line = trim_whitespace(get_first_line(content));
  return consume_word(line).ends_with(':') && line.starts_with('\t') && line.ends_with(';');
}

/// SPMF writes a sequence as `1 2 -1 3 -1 -2`, and utilities as `1 2:8:5 3`.
bool is_spmf_extension(std::string_view content) {
  std::string_view line;
  do {
    line = trim_whitespace(consume_line(content));
  } while (line.starts_with('#') || line.starts_with('%') || is_spmf_metadata(line));
  if (line.find_first_not_of("0123456789 -:") != std::string_view::npos) return false;
  if (line.ends_with(" -1 -2")) return true;
  const std::vector<std::string_view> fields = split_fields(line, ":");
  return fields.size() == 3 && parse_count(fields[1]) && fields[0].contains(' ') &&
         std::ranges::count(fields[0], ' ') == std::ranges::count(fields[2], ' ');
}

bool is_sxfm_model(std::string_view content) {
  return get_xml_root_name(content) == "feature_model";
}

bool is_html_page(std::string_view content) {
  const std::string name = to_lower_case(get_xml_root_name(content));
  return name == "html" || name == "table";
}

bool is_matrix_market(std::string_view content) {
  return content.starts_with("%%MatrixMarket");
}

constexpr std::string_view kExportAdvice = "export the table as CSV in UTF-8";
constexpr std::string_view kSaveAdvice = "save it as an unencrypted .xlsx workbook, or as CSV";
constexpr std::string_view kExtractAdvice =
    "extract it first; only gzip and zstd are read directly";
constexpr std::string_view kContextAdvice =
    "convert it to a .cxt context, for example in conexp-clj";
constexpr std::string_view kModelAdvice = "convert it to UVL or DIMACS, for example in FeatureIDE";

constexpr auto kUnsupportedFormats = std::to_array<UnsupportedFormat>({
    {"a Parquet file", kExportAdvice, ".parquet .pq", "PAR1\x15"},
    {"an Arrow or Feather file", kExportAdvice, ".arrow .feather", "ARROW1\0"sv},
    {"an ORC file", kExportAdvice, ".orc"},
    {"an Avro file", kExportAdvice, ".avro", "Obj\x01"},
    {"an HDF5 file", kExportAdvice, ".h5 .hdf5", "\x89HDF"},
    {"a NumPy file", kExportAdvice, ".npy .npz", "\x93NUMPY"},
    {"a Python pickle", kExportAdvice, ".pkl .pickle"},
    {"an R data file", kExportAdvice, ".rds .rda .rdata", "X\n\0\0"sv},
    {"an SPSS file", kExportAdvice, ".sav .zsav", "$FL2@(#)"},
    {"a Stata file", kExportAdvice, ".dta", "<stata_dta>"},
    {"a SAS file", kExportAdvice, ".sas7bdat .xpt"},
    {"an SQLite database", kExportAdvice, ".sqlite .sqlite3", "SQLite format 3\0"sv},
    {"a JSON Lines file", kExportAdvice, ".jsonl .ndjson"},
    {"an .xls or encrypted Excel workbook", kSaveAdvice, ".xls", "\xD0\xCF\x11\xE0"},
    {"an .xlsb Excel workbook", kSaveAdvice, ".xlsb"},
    {"an OpenDocument spreadsheet (.ods)", kSaveAdvice, ".ods .fods"},
    {"a Numbers spreadsheet", kSaveAdvice, ".numbers"},
    {"an office document", kExportAdvice, ".docx .doc .odt .pptx .ppt .odp"},
    {"a PDF document", kExportAdvice, ".pdf", "%PDF-1."},
    {"an image", kExportAdvice, ".png .jpg .jpeg .gif", "\x89PNG"},
    {"a ZIP archive", kExtractAdvice, ".zip", kZipSignature},
    {"a tar archive", kExtractAdvice, ".tar .tgz"},
    {"a 7z archive", kExtractAdvice, ".7z", "7z\xBC\xAF"},
    {"a RAR archive", kExtractAdvice, ".rar", "Rar!\x1A"},
    {"a bzip2 file", kExtractAdvice, ".bz2", "BZh91AY&SY"},
    {"an xz file", kExtractAdvice, ".xz .lzma", "\xFD\x37zXZ"},
    {"an LZ4 file", kExtractAdvice, ".lz4", "\x04\x22\x4D\x18"},
    {"a Colibri relation", kContextAdvice, ".con", {}, is_colibri_relation},
    {"a ConScript file", kContextAdvice, ".csc"},
    {"a Galicia relational context family", "export each context as .slf", ".rcf"},
    {"a Matrix Market file", "write its entries as pairs in CSV", ".mtx", {}, is_matrix_market},
    {"an SPMF sequence or utility database",
     "write only the items of each transaction",
     "",
     {},
     is_spmf_extension},
    {"an RDF graph", "use 'entail axioms', which reads Turtle and N-Triples", ".ttl .nt .rdf .owl"},
    {"an SXFM feature model", kModelAdvice, ".sxfm", {}, is_sxfm_model},
    {"an AFM, Clafer or TVL feature model", kModelAdvice, ".afm .cfr .tvl"},
    {"a WCNF, QDIMACS, OPB or SMT-LIB formula", "encode it as DIMACS CNF",
     ".wcnf .qdimacs .opb .smt2"},
    {"an HTML page", kExportAdvice, "", {}, is_html_page},
});

void reject_first_match(const std::string& file, const auto& is_match) {
  const auto* found = std::ranges::find_if(kUnsupportedFormats, is_match);
  if (found == kUnsupportedFormats.end()) return;
  throw FileError(DiagnosticCode::unsupported_format, {file},
                  fmt::format("cannot read {}", found->description), {std::string(found->advice)});
}

}  // namespace

void reject_unsupported_file(const Text& bytes, std::string_view extension) {
  // The extension is more specific, because many formats are ZIP archives.
  reject_first_match(bytes.name, [&](const UnsupportedFormat& format) {
    return is_listed_extension(format.extensions, extension);
  });
  reject_first_match(bytes.name, [&](const UnsupportedFormat& format) {
    return !format.signature.empty() && bytes.content.starts_with(format.signature);
  });
}

void reject_unsupported_text(const Text& text) {
  const std::string_view content = trim_whitespace(text.content);
  reject_first_match(text.name, [&](const UnsupportedFormat& format) {
    return format.detect_text != nullptr && format.detect_text(content);
  });
}

bool is_listed_extension(std::string_view extensions, std::string_view extension) {
  while (!extensions.empty()) {
    if (consume_word(extensions) == extension) return true;
  }
  return false;
}

}  // namespace entail
