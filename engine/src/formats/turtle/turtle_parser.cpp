#include "formats/turtle/turtle_parser.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <serd/serd.h>
#include <utility>

#include <fmt/core.h>

#include "entail/support/errors.hpp"
#include "support/limit_checks.hpp"
#include "support/scanning.hpp"

namespace entail {
namespace {

const std::uint8_t* to_bytes(const char* text) {
  return reinterpret_cast<const std::uint8_t*>(text);
}

std::string_view to_string_view(const SerdNode& node) {
  return {reinterpret_cast<const char*>(node.buf), node.n_bytes};
}

struct OwnedNode {
  explicit OwnedNode(SerdNode owned) : node(owned) {}
  OwnedNode(const OwnedNode&) = delete;
  OwnedNode& operator=(const OwnedNode&) = delete;
  ~OwnedNode() { serd_node_free(&node); }

  SerdNode node;
};

/// Removes the segments `.` and `..` from the path of `iri`, as in section 5.2.4 of RFC 3986.
std::string remove_dot_segments(std::string iri) {
  SerdURI parts;
  serd_uri_parse(to_bytes(iri.c_str()), &parts);
  if (parts.path.len == 0 || parts.path.buf[0] != '/') return iri;
  const auto path_offset = static_cast<std::size_t>(parts.path.buf - to_bytes(iri.c_str()));
  std::string path;
  bool ends_with_dots = false;
  for (const std::string_view segment :
       split_fields(std::string_view(iri).substr(path_offset + 1, parts.path.len - 1), "/")) {
    ends_with_dots = segment == "." || segment == "..";
    if (segment == ".." && !path.empty()) path.resize(path.rfind('/'));
    if (!ends_with_dots) path.append("/").append(segment);
  }
  if (ends_with_dots) path += '/';
  return iri.replace(path_offset, parts.path.len, path);
}

class TurtleParser {
 public:
  TurtleParser(const Text& text, const std::function<void(const Triple&)>& on_triple)
      : text_(&text), on_triple_(&on_triple) {
    std::error_code error;
    const std::filesystem::path path =
        std::filesystem::absolute(text.name, error).lexically_normal();
    if (error) {
      throw FileError(DiagnosticCode::read_failed, {text.name},
                      "cannot determine the absolute path for the base IRI: " + error.message());
    }
    const OwnedNode base(serd_node_new_file_uri(to_bytes(path.c_str()), nullptr, nullptr, true));
    serd_env_set_base_uri(environment_.get(), &base.node);
  }

  Prefixes parse_document() {
    const std::unique_ptr<SerdReader, decltype(&serd_reader_free)> reader(
        serd_reader_new(SERD_TURTLE, this, nullptr, invoke_handler<&TurtleParser::set_base>,
                        invoke_handler<&TurtleParser::set_prefix>,
                        invoke_handler<&TurtleParser::handle_statement>,
                        invoke_handler<&TurtleParser::handle_end>),
        serd_reader_free);
    serd_reader_set_strict(reader.get(), true);
    serd_reader_set_error_sink(reader.get(), invoke_handler<&TurtleParser::handle_error>, this);
    // A page size of 1 keeps `position_` exact, so that errors from handlers have the right line.
    const SerdStatus status = serd_reader_read_source(
        reader.get(), read_byte, [](void* /*stream*/) { return 0; }, this, to_bytes(""), 1);
    if (error_) std::rethrow_exception(error_);
    if (status > SERD_FAILURE || position_ < text_->content.size())
      throw_syntax_error("expected a directive or a triple");
    return std::move(prefixes_);
  }

 private:
  /// Exceptions must not propagate through serd's C code, so the first one is stored in `error_`.
  template <auto Method, class... Arguments>
  static SerdStatus invoke_handler(void* handle, Arguments... arguments) {
    auto& parser = *static_cast<TurtleParser*>(handle);
    try {
      if (!parser.error_) (parser.*Method)(arguments...);
    } catch (...) {
      parser.error_ = std::current_exception();
    }
    return parser.error_ ? SERD_ERR_BAD_SYNTAX : SERD_SUCCESS;
  }

  static std::size_t read_byte(void* buffer, std::size_t /*size*/, std::size_t /*count*/,
                               void* handle) {
    auto& parser = *static_cast<TurtleParser*>(handle);
    if (parser.error_ || parser.position_ == parser.text_->content.size()) return 0;
    *static_cast<char*>(buffer) = parser.text_->content[parser.position_++];
    return 1;
  }

  [[noreturn]] void throw_file_error(DiagnosticCode code, std::string message) const {
    throw FileError(code, {text_->name, get_line_number(text_->content, position_ - 1)},
                    std::move(message));
  }

  [[noreturn]] void throw_syntax_error(std::string_view cause) const {
    throw_file_error(DiagnosticCode::syntax_error,
                     fmt::format("invalid Turtle or N-Triples: {}", cause));
  }

  void handle_error(const SerdError* error) {
    if (position_ == text_->content.size())
      throw_syntax_error("the last statement is truncated or malformed");
    std::array<char, 200> message = {};
    std::vsnprintf(message.data(), message.size(), error->fmt, *error->args);
    // serd quotes single bytes, which can be incomplete UTF-8 sequences.
    std::string cause(trim_whitespace(message.data()));
    std::ranges::replace_if(cause, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    throw_syntax_error(cause);
  }

  void set_base(const SerdNode* iri) {
    const std::string resolved = make_term(*iri).name;
    const SerdNode node = serd_node_from_string(SERD_URI, to_bytes(resolved.c_str()));
    serd_env_set_base_uri(environment_.get(), &node);
  }

  void set_prefix(const SerdNode* name, const SerdNode* iri) {
    const std::string resolved = make_term(*iri).name;
    serd_env_set_prefix_from_strings(environment_.get(), name->buf, to_bytes(resolved.c_str()));
    prefixes_.emplace(to_string_view(*name), resolved);
  }

  void handle_statement(SerdStatementFlags flags, const SerdNode* graph, const SerdNode* subject,
                        const SerdNode* predicate, const SerdNode* object,
                        const SerdNode* /*datatype*/, const SerdNode* /*language*/) {
    if (graph != nullptr) throw_syntax_error("named graphs are not supported");
    const Triple triple{make_term(*subject), make_term(*predicate), make_term(*object)};
    for (const SerdStatementFlags begin :
         {SERD_ANON_S_BEGIN, SERD_ANON_O_BEGIN, SERD_LIST_S_BEGIN, SERD_LIST_O_BEGIN}) {
      if ((flags & begin) != 0) ++nesting_depth_;
    }
    // serd emits a list's final triple at the closing parenthesis. Checking that character
    // distinguishes it from an explicit `rdf:rest rdf:nil` triple.
    if (text_->content[position_ - 1] == ')' &&
        is_term(triple.predicate.name, kRdfNamespace, "rest") &&
        is_term(triple.object.name, kRdfNamespace, "nil")) {
      handle_end(object);
    }
    try {
      // serd recurses on each bracket, so unbounded nesting would overflow the stack.
      check_nesting({}, 0, nesting_depth_);
      (*on_triple_)(triple);
    } catch (const Error& error) {
      throw_file_error(error.get_diagnostic().code, error.get_diagnostic().message);
    }
  }

  void handle_end(const SerdNode* /*node*/) {
    nesting_depth_ -= std::min<std::size_t>(nesting_depth_, 1);
  }

  [[nodiscard]] Term make_term(const SerdNode& node) const {
    if (node.type == SERD_LITERAL) return {};
    if (node.type == SERD_BLANK) return {Term::Kind::blank, std::string(to_string_view(node))};
    const OwnedNode iri(serd_env_expand_node(environment_.get(), &node));
    if (iri.node.buf == nullptr) {
      throw_file_error(
          DiagnosticCode::unknown_name,
          fmt::format("undeclared prefix in \"{}\"", truncate_text(to_string_view(node))));
    }
    std::string name(to_string_view(iri.node));
    // serd resolves only the leading dot segments of a relative reference.
    const bool is_relative = node.type == SERD_URI && !serd_uri_string_has_scheme(node.buf);
    return {Term::Kind::iri, is_relative ? remove_dot_segments(std::move(name)) : std::move(name)};
  }

  const Text* text_;
  const std::function<void(const Triple&)>* on_triple_;
  std::unique_ptr<SerdEnv, decltype(&serd_env_free)> environment_{serd_env_new(nullptr),
                                                                  serd_env_free};
  Prefixes prefixes_;
  std::size_t position_ = 0;
  std::size_t nesting_depth_ = 0;
  std::exception_ptr error_;
};

/// Throws `FileError` if `text` has labels of both forms `_:b1` and `_:B1`. serd renames the first
/// to the second to avoid its generated labels, and would merge the two nodes.
void validate_blank_labels(const Text& text) {
  const std::string_view content = text.content;
  const auto find_label = [&](std::string_view start) {
    std::size_t offset = content.find(start);
    while (offset != std::string_view::npos && !parse_count(content.substr(offset + 3, 1))) {
      offset = content.find(start, offset + 1);
    }
    return offset;
  };
  const std::size_t conflict_offset = std::max(find_label("_:b"), find_label("_:B"));
  if (conflict_offset == std::string_view::npos) return;
  throw FileError(DiagnosticCode::ambiguous_name,
                  {text.name, get_line_number(content, conflict_offset)},
                  "cannot distinguish blank node labels of the forms _:b1 and _:B1",
                  Hint("rename the labels of one form"));
}

}  // namespace

Prefixes parse_turtle(const Text& text, const std::function<void(const Triple&)>& on_triple) {
  validate_blank_labels(text);
  return TurtleParser(text, on_triple).parse_document();
}

}  // namespace entail
