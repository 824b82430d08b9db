#include <ostream>

#include <fmt/core.h>

#include "entail/formats/mining.hpp"
#include "entail/model/names.hpp"
#include "formats/json/rule_json_writer.hpp"
#include "formats/metadata.hpp"
#include "formats/mining/rule_encoder.hpp"
#include "language/statement_text.hpp"
#include "support/string_stream.hpp"

namespace entail {
namespace {

/// Writes the text around the records of a `RuleEncoder`.
class MinedRuleFile {
 public:
  /// Writes the header. `used_names` are the attributes that the rules may use. `is_complete` is
  /// false if the search was already cancelled.
  MinedRuleFile(std::ostream& out, FileFormat format, Vocabulary used_names,
                const std::string& serialized_scales, bool is_complete = true)
      : out_(&out),
        format_(format),
        metadata_{.complete = is_complete,
                  .serialized_scales = serialized_scales,
                  .is_approximate = true},
        used_names_(std::move(used_names)) {
    if (format == FileFormat::json) {
      out << "{\n  \"rules\": [";
    } else if (format == FileFormat::csv) {
      out << RuleEncoder::kCsvHeader << '\n';
    } else {
      out << format_header_comments(metadata_) << StatementWriter(used_names_).format_declaration()
          << '\n';
    }
  }

  void write_records(std::string_view records) {
    if (records.empty()) return;
    // The first JSON record needs no comma.
    if (!std::exchange(has_records_, true) && format_ == FileFormat::json) records.remove_prefix(1);
    *out_ << records;
  }

  void write_footer(bool is_complete) {
    const ResultMetadata header_metadata{.complete =
                                             std::exchange(metadata_.complete, is_complete)};
    if (format_ == FileFormat::json) {
      std::ostringstream document = make_string_stream();
      JsonWriter json(document);
      json.write_key("attributes").write_strings(used_names_.get_names());
      write_metadata(json, metadata_);
      json.finish_document();
      // The members continue the object that the header has opened.
      *out_ << (has_records_ ? "\n  ]," : "],") << document.view().substr(1);
    } else if (format_ == FileFormat::text) {
      *out_ << format_metadata_comments({.complete = is_complete}, header_metadata)
            << format_footer_comment();
    }
  }

 private:
  std::ostream* out_;
  FileFormat format_;
  ResultMetadata metadata_;
  Vocabulary used_names_;
  bool has_records_ = false;
};

Vocabulary select_names(const Vocabulary& names, const AttributeSet& attributes) {
  Vocabulary selected;
  selected.add_names(get_names(get_set_bits(attributes), names));
  return selected;
}

void write_mined_rules(std::ostream& out, FileFormat format, const MiningResult& result) {
  constexpr std::size_t kChunkSize = 1UZ << 16U;
  AttributeSet used(result.attributes.size());
  for (const AssociationRule& rule : result.rules) {
    for (const Attribute attribute : rule.premise) used.set(attribute);
    used.set(rule.conclusion);
  }
  const RuleEncoder encoder(format, result.attributes);
  MinedRuleFile file(out, format, select_names(result.attributes, used), result.serialized_scales,
                     result.complete);
  std::string records;
  for (const AssociationRule& rule : result.rules) {
    encoder.append_rule(records, rule);
    if (records.size() < kChunkSize) continue;
    file.write_records(records);
    records.clear();
  }
  file.write_records(records);
  file.write_footer(result.complete);
}

}  // namespace

void write_text(std::ostream& out, const MiningResult& result) {
  write_mined_rules(out, FileFormat::text, result);
}

void write_json(std::ostream& out, const MiningResult& result) {
  write_mined_rules(out, FileFormat::json, result);
}

void write_csv(std::ostream& out, const MiningResult& result) {
  write_mined_rules(out, FileFormat::csv, result);
}

StreamSummary write_all_rules(std::ostream& out, FileFormat format, const MiningData& data,
                              const MiningOptions& options, const Control& control) {
  const SearchSettings settings(options);
  if (settings.has_filters || settings.top > 0) {
    throw std::invalid_argument(
        fmt::format("write_all_rules: options.all is {} and options.top is {}, expected true and 0",
                    options.all, settings.top));
  }
  const Vocabulary& names = data.get_attributes();
  const RuleEncoder encoder(format, names);
  const ItemModel model(data, settings.min_support);
  AttributeSet frequent(names.size());
  for (std::size_t attribute = 0; attribute < names.size(); ++attribute) {
    frequent[attribute] = model.attribute_items[attribute] != kNoItem;
  }
  MinedRuleFile file(out, format, select_names(names, frequent), data.data.serialized_scales);
  StreamSummary summary;
  summary.complete = stream_rules(
      model, settings, std::bind_front(&RuleEncoder::append_rules, &encoder),
      [&](const OutputChunk& chunk) {
        file.write_records(chunk.text);
        summary.rule_count += chunk.record_count;
      },
      control);
  file.write_footer(summary.complete);
  return summary;
}

}  // namespace entail
