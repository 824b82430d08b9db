#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "entail/model/vocabulary.hpp"
#include "entail/support/errors.hpp"

namespace entail {

/// Streams one JSON object, escaping each attribute name only once. Building a document tree for a
/// million rules would take longer than computing them.
///
/// Each top-level member is on its own line. Commas are inserted automatically.
class JsonWriter {
 public:
  /// `names` resolves the arguments of `write_attribute`.
  explicit JsonWriter(std::ostream& out, const Vocabulary& names = {});

  /// Starts a member of the innermost open object. The next call must write its value.
  JsonWriter& write_key(std::string_view name);

  void write_boolean(bool value) { write_raw_value(value ? "true" : "false"); }
  void write_count(std::size_t value);
  void write_string(std::string_view text);
  void write_strings(const std::vector<std::string>& texts);
  /// Writes `json` without escaping.
  void write_raw_value(std::string_view json) { text_ += json; }

  void write_attribute(Attribute attribute) { text_ += names_.at(attribute); }
  void write_attributes(const Attributes& attributes);

  /// Writes the members `file` and `line` if `source` has them, and `text`.
  void write_source_members(const SourceLocation& source);
  void write_source(const SourceLocation& source);
  void write_sources(const std::vector<SourceLocation>& sources);

  template <class Writer>
  void write_object(const Writer& write_members) {
    open_object();
    write_members();
    close_object();
  }

  template <class Items, class Writer>
  void write_array(const Items& items, const Writer& write_item) {
    text_ += '[';
    bool is_first = true;
    for (const auto& item : items) {
      if (!std::exchange(is_first, false)) text_ += ", ";
      write_item(item);
    }
    text_ += ']';
  }

  /// Writes one line per item. Only for the value of a top-level member.
  template <class Items, class Writer>
  void write_multiline_array(const Items& items, const Writer& write_item) {
    text_ += '[';
    bool is_empty = true;
    for (const auto& item : items) {
      start_line(std::exchange(is_empty, false));
      write_item(item);
    }
    text_ += is_empty ? "]" : "\n  ]";
  }

  /// Closes the top-level object and flushes the buffered text.
  void finish_document();
  /// Writes the member `complete`, and calls `finish_document`.
  void finish_result(bool complete) {
    write_key("complete").write_boolean(complete);
    finish_document();
  }

 private:
  void open_object();
  void close_object();
  void start_line(bool is_first);

  std::ostream* out_;
  std::vector<std::string> names_;
  std::string text_ = "{";
  std::size_t depth_ = 0;
  bool has_member_ = false;
};

}  // namespace entail
