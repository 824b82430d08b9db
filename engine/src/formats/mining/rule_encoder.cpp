#include "formats/mining/rule_encoder.hpp"

#include <array>
#include <charconv>
#include <cstring>

#include <fmt/compile.h>

#include "formats/result_writer.hpp"
#include "language/statement_text.hpp"
#include "support/csv_cell.hpp"
#include "support/json_string.hpp"

namespace entail {
namespace {

constexpr std::size_t kMaxDigitCount = 20;
constexpr std::size_t kBlockSize = 16;

struct ShortNumber {
  std::array<char, 4> digits = {};
  std::uint8_t size = 0;
};

/// Returns the decimal digits of each number below 10,000.
std::span<const ShortNumber> get_short_numbers() {
  static const std::vector<ShortNumber> kNumbers = [] {
    std::vector<ShortNumber> numbers(10'000);
    for (std::size_t value = 0; auto& [digits, size] : numbers) {
      char* const begin = digits.data();
      size = static_cast<std::uint8_t>(std::to_chars(begin, begin + digits.size(), value++).ptr -
                                       begin);
    }
    return numbers;
  }();
  return kNumbers;
}

/// Writes to a buffer that is known to be large enough. `std::string::append` and fmt would take
/// longer than the search for the rules.
class UncheckedWriter {
 public:
  explicit UncheckedWriter(char* buffer) : end_(buffer) {}

  void write_text(std::string_view text) {
    std::memcpy(end_, text.data(), text.size());
    end_ += text.size();
  }
  /// Copies whole blocks, so `text` must be followed by `kBlockSize` readable bytes.
  void write_padded_text(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size(); offset += kBlockSize) {
      std::memcpy(end_ + offset, text.data() + offset, kBlockSize);
    }
    end_ += text.size();
  }
  void write_integer(std::uint64_t value) {
    if (value >= short_numbers_.size()) {
      end_ = std::to_chars(end_, end_ + kMaxDigitCount, value).ptr;
      return;
    }
    const ShortNumber& number = short_numbers_[value];
    std::memcpy(end_, number.digits.data(), number.digits.size());
    end_ += number.size;
  }
  [[nodiscard]] char* get_end() const { return end_; }

 private:
  char* end_;
  std::span<const ShortNumber> short_numbers_ = get_short_numbers();
};

/// Writes `233 of 314, 74%, lift 1.9`. Only a rule without exceptions gets 100%.
void write_rule_counts(UncheckedWriter& writer, const RuleCounts& counts) {
  const auto round_number = [](double value) {
    return (static_cast<std::uint64_t>(static_cast<std::int64_t>(2 * value)) + 1) / 2;
  };
  const double support = counts.support;
  const double premise_support = counts.premise_support;
  writer.write_integer(counts.support);
  writer.write_text(" of ");
  writer.write_integer(counts.premise_support);
  writer.write_text(", ");
  writer.write_integer(support == premise_support
                           ? 100
                           : round_number(std::min(99.0, 100 * support / premise_support)));
  writer.write_text("%, lift ");
  const std::uint64_t tenths = round_number(10 * support * counts.object_count /
                                            (premise_support * counts.conclusion_support));
  writer.write_integer(tenths / 10);
  const std::array fraction = {'.', static_cast<char>('0' + (tenths % 10))};
  writer.write_text({fraction.data(), fraction.size()});
}

}  // namespace

RuleEncoder::RuleEncoder(FileFormat format, const Vocabulary& names) : format_(format) {
  using enum FileFormat;
  if (format != text && format != json && format != csv) throw_missing_writer(format);
  const StatementWriter writer(names);
  for (Attribute attribute = 0; attribute < names.size(); ++attribute) {
    std::string& name = names_.emplace_back();
    if (format == json) {
      name = quote_string(names.get_name(attribute));
    } else {
      writer.append_attributes(name, {attribute});
    }
    name.append(kBlockSize, ' ');
  }
}

std::string_view RuleEncoder::get_name(Attribute attribute) const {
  return {names_[attribute].data(), names_[attribute].size() - kBlockSize};
}

void RuleEncoder::append_rules(std::string& text, std::span<const Attribute> premise,
                               std::span<const CountedConclusion> conclusions) const {
  if (format_ == FileFormat::text) {
    append_text_rules(text, premise, conclusions);
    return;
  }
  std::string premise_text;
  for (const Attribute attribute : premise) {
    premise_text.append(premise_text.empty() ? "" : ", ").append(get_name(attribute));
  }
  for (const auto& [conclusion, counts] : conclusions) {
    if (format_ == FileFormat::json) {
      text += kJsonSeparator;
      text += fmt::format(
          FMT_COMPILE(
              R"({{"premise": [{}], "conclusion": [{}], "support": {}, )"
              R"("premise_support": {}, "confidence": {}, "lift": {}, "p_value": {:.4g}}})"),
          premise_text, get_name(conclusion), counts.support, counts.premise_support,
          counts.get_confidence(), counts.get_lift(), counts.compute_p_value());
      continue;
    }
    append_csv_cell(text, premise_text);
    text += ',';
    append_csv_cell(text, get_name(conclusion));
    text +=
        fmt::format(FMT_COMPILE(",{},{},{},{},{:.4g}\n"), counts.support, counts.premise_support,
                    counts.get_confidence(), counts.get_lift(), counts.compute_p_value());
  }
}

void RuleEncoder::append_text_rules(std::string& text, std::span<const Attribute> premise,
                                    std::span<const CountedConclusion> conclusions) const {
  constexpr std::size_t kMaxOtherSize = 8 * kMaxDigitCount;
  std::size_t premise_size = 0;
  for (const Attribute attribute : premise) premise_size += names_[attribute].size() + 2;
  const std::size_t old_size = text.size();
  std::size_t max_size = old_size + premise_size + kMaxOtherSize;
  for (const CountedConclusion& conclusion : conclusions) {
    max_size += premise_size + names_[conclusion.attribute].size() + kMaxOtherSize;
  }
  text.resize_and_overwrite(max_size, [&](char* buffer, std::size_t /*size*/) {
    UncheckedWriter writer(buffer + old_size);
    std::string_view prefix;
    for (const auto& [conclusion, counts] : conclusions) {
      if (prefix.empty()) {
        for (const Attribute attribute : premise) {
          if (attribute != premise.front()) writer.write_text(", ");
          writer.write_padded_text(get_name(attribute));
        }
        writer.write_text(" -> ");
        prefix = {buffer + old_size, writer.get_end()};
      } else {
        writer.write_padded_text(prefix);
      }
      writer.write_padded_text(get_name(conclusion));
      writer.write_text("  # ");
      write_rule_counts(writer, counts);
      writer.write_text("\n");
    }
    return static_cast<std::size_t>(writer.get_end() - buffer);
  });
}

void RuleEncoder::append_rule(std::string& text, const AssociationRule& rule) const {
  const CountedConclusion conclusion{rule.conclusion, rule.counts};
  append_rules(text, {&*rule.premise.begin(), rule.premise.size()}, {&conclusion, 1});
}

std::string RuleEncoder::format_rule(const AssociationRule& rule) const {
  std::string text;
  append_rule(text, rule);
  return format_ == FileFormat::json ? text.substr(kJsonSeparator.size())
                                     : text.substr(0, text.size() - 1);
}

}  // namespace entail
