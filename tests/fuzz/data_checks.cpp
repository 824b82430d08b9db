#include <algorithm>
#include <array>
#include <sstream>

#include "entail/formats/burmeister.hpp"
#include "entail/formats/context_formats.hpp"
#include "entail/formats/scale_file.hpp"
#include "entail/patterns/from_table.hpp"
#include "fuzz/readers.hpp"
#include "support/archives.hpp"
#include "support/compression.hpp"

namespace entail::fuzz {
namespace {

constexpr std::string_view kTable =
    "name,age,size,smokes,dose\n"
    "Ann,31,S,yes,0.5\n"
    "Bob,45,M,no,\n"
    "Cem,45,L,?,1e3\n"
    "Dee,-2,M,no,0.50\n";

Data read_data_bytes(const std::string& name, std::string_view bytes,
                     const DataOptions& options = {}) {
  return read_data(write_temporary_file(name, bytes), options);
}

/// Checks that `context` round-trips through `format`, unless the writer throws or reports a loss.
void check_writer(const Context& context, FileFormat format) {
  std::ostringstream out;
  try {
    if (!write_context(out, context, format).empty()) return;
  } catch (const Error&) {
    assert_property(out.view().empty(), "a writer that throws has written nothing");
    return;
  }
  assert_property(
      read_data_bytes("round_trip", out.view(), {{.format = format}}).context == context,
      "the context round-trips through\n" + out.str());
}

void check_saved_scales(const Data& data, const std::filesystem::path& path) {
  for (const Statement& scale : data.scale_knowledge.get_statements()) {
    for (const AttributeSet& row : data.context.get_rows()) {
      assert_property(is_satisfied_by(scale, row), "each object satisfies the scales");
    }
  }
  DataOptions options;
  parse_scales({"saved", format_scale_file(data.scaling.value())}, options);
  options.table.has_header = data.scaling->get_layout().has_header;
  if (!data.scaling->get_layout().name_column) options.table.name_column = "";
  assert_property(read_data(path, options).context == data.context,
                  "saved scales give the same context");
}

}  // namespace

void check_data(const std::string& name, std::string_view bytes) {
  using enum FileFormat;
  std::optional<Data> data;
  if (!is_accepted([&] { data = read_data_bytes(name, bytes); })) return;
  // Check one writer per input, so that most fuzzing time is spent in the reader.
  constexpr std::array kFormats = {cxt, cross, arff, cex, json};
  check_writer(data->context, kFormats.at(bytes.size() % kFormats.size()));
}

void check_burmeister(std::string_view bytes) {
  check_data("in.cxt", bytes);
  PartialContext context;
  if (!is_accepted([&] { context = parse_partial_burmeister(decode_text("in.cxt", bytes)); }))
    return;
  // Without attributes, an unnamed object is not representable in this format.
  if (context.attributes.size() == 0) return;
  std::ostringstream out;
  write_burmeister(out, context);
  assert_property(parse_partial_burmeister({"round_trip", out.str()}) == context,
                  "unknown cells round-trip");
}

void check_arff(std::string_view bytes) {
  check_data("in.arff", bytes);
}

void check_fimi(std::string_view bytes) {
  check_data("in.fimi", bytes);
  // The extension .dat makes the reader detect the format from the content.
  check_data("in.dat", bytes);
}

void check_baskets(std::string_view bytes) {
  check_data("in.txt", bytes);
  is_accepted([&] {
    const TableOptions long_options{.object_column = "1", .item_column = "2"};
    const TableOptions options =
        bytes.size() % 3 == 0 ? long_options : TableOptions{FileFormat::baskets};
    check_writer(read_data_bytes("in.txt", bytes, {options}).context, FileFormat::json);
  });
}

void check_compression(std::string_view bytes) {
  using namespace std::string_literals;
  for (const std::string& header : {"\x1f\x8b\x08\0\0\0\0\0\0\3"s, "\x28\xb5\x2f\xfd"s}) {
    is_accepted([&] { decompress_bytes("in", header + std::string(bytes)); });
  }
  for (const std::string& frame : {test::compress_gzip(bytes), test::compress_zstd(bytes)}) {
    assert_property(decompress_bytes("in", frame) == bytes, "compressed data round-trips");
    is_accepted([&] { decompress_bytes("in", frame + std::string(bytes)); });
  }
}

void check_slf(std::string_view bytes) {
  check_data("in.slf", bytes);
}

void check_xlsx(std::string_view bytes) {
  // Checksums reject most mutations of an archive, so the lines of `bytes` are also used as parts.
  std::vector<Line> lines = split_lines(bytes);
  lines.resize(4);
  test::ZipEntries parts =
      test::make_workbook_parts({std::string(lines[0].text)}, lines[1].text, lines[2].text);
  if (!lines[3].text.empty()) parts["xl/workbook.xml"] = lines[3].text;
  std::string archive = test::make_zip(parts);
  check_data("in.xlsx", archive);
  if (bytes.empty()) return;
  archive[std::hash<std::string_view>()(bytes) % archive.size()] = bytes.back();
  check_data("in.xlsx", archive);
}

void check_table(std::string_view bytes) {
  check_data("in.csv", bytes);
  const std::filesystem::path path = write_temporary_file("in.txt", bytes);
  constexpr std::array kFormats = {FileFormat::table, FileFormat::cross, FileFormat::pairs};
  is_accepted([&] {
    const Table table = read_table(path, {.format = kFormats.at(bytes.size() % kFormats.size())});
    to_patterns(table);
    if (table.columns.size() < 3) return;
    to_patterns(table, {.intervals = {table.columns[2].name},
                        .sets = {table.columns[1].name},
                        .sequences = {table.columns[0].name}});
  });
}

void check_scales(std::string_view bytes) {
  static const std::filesystem::path table = write_temporary_file("scaled.csv", kTable);
  DataOptions options;
  if (!is_accepted([&] { parse_scales(decode_text("in.scales", bytes), options); })) return;
  // Skip custom scales, which can read any file, and large bin counts, which are slow.
  if (std::ranges::any_of(options.scales.choices, [](const ScaleChoice& choice) {
        return choice.scale.kind == Scale::Kind::custom || choice.scale.bin_count > 100;
      })) {
    return;
  }
  std::optional<Data> data;
  if (is_accepted([&] { data = read_data(table, options); })) check_saved_scales(*data, table);
  is_accepted([&] { read_data(table, extend_saved_scales(decode_text("saved", bytes), {})); });
  is_accepted([&] { read_data(table, enforce_saved_scales(decode_text("saved", bytes), {})); });
}

}  // namespace entail::fuzz
