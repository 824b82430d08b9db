// The PEG of UVL. Indentation decides the kind of a line, so `UvlBuilder` selects the rule for each
// line. No alternative fails after an action that adds to the document.

#include <algorithm>
#include <array>
#include <tao/pegtl.hpp>

#include "formats/feature_models/readers.hpp"
#include "formats/uvl/uvl_builder.hpp"

namespace entail::uvl_grammar {
namespace {

using namespace tao::pegtl;

/// A string literal as a template argument.
template <std::size_t Size>
struct Label {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): the type of a string literal.
  consteval Label(const char (&text)[Size]) { std::ranges::copy(text, characters.begin()); }
  [[nodiscard]] constexpr std::string_view to_view() const { return {characters.data(), Size - 1}; }

  std::array<char, Size> characters = {};
};

template <Label Spelling>
struct Literal : success {
  static bool match(auto& input) {
    const std::string_view spelling = Spelling.to_view();
    if (!std::string_view(input.current(), input.size()).starts_with(spelling)) return false;
    input.bump(spelling.size());
    return true;
  }
};

/// Calls `Method` of the builder with the text that `Rule` matches.
template <class Rule, auto Method>
struct On : seq<Rule> {};
/// Matches the empty text if `Predicate` of the builder is true.
template <auto Predicate>
struct If : success {};
template <Label Expected>
struct SyntaxError : success {};
/// Throws if `Rule`, a construct of the language level `Level`, matches.
template <class Rule, Label Level>
struct Unsupported : seq<Rule> {};
template <class Rule, Label Expected>
using Require = sor<Rule, seq<SyntaxError<Expected>, failure>>;

template <class Rule>
struct Action : nothing<Rule> {};
template <class Rule, auto Method>
struct Action<On<Rule, Method>> {
  static void apply(const auto& input, UvlBuilder& builder) {
    (builder.*Method)(input.string_view());
  }
};
template <auto Predicate>
struct Action<If<Predicate>> {
  static bool apply0(const UvlBuilder& builder) { return (builder.*Predicate)(); }
};
template <Label Expected>
struct Action<SyntaxError<Expected>> {
  static void apply(const auto& input, const UvlBuilder& builder) {
    builder.throw_syntax_error(input.string_view(), Expected.to_view());
  }
};
template <class Rule, Label Level>
struct Action<Unsupported<Rule, Level>> {
  static void apply(const auto& input, const UvlBuilder& builder) {
    builder.throw_unsupported(input.string_view(), Level.to_view());
  }
};

// Whitespace and comments.
struct Newline : sor<Literal<"\r\n">, one<'\n', '\r'>> {};
struct LineComment : seq<Literal<"//">, star<not_one<'\r', '\n'>>> {};
struct BlockComment
    : seq<Literal<"/*">, Require<until<Literal<"*/">>, "a comment that ends with '*/'">> {};
struct InlineSpace : sor<blank, On<sor<LineComment, BlockComment>, &UvlBuilder::record_comment>> {};
struct Padding : star<sor<InlineSpace, seq<If<&UvlBuilder::has_open_bracket>, Newline>>> {};
struct BlankLines : seq<star<star<InlineSpace>, Newline>, opt<star<InlineSpace>, eof>> {};
struct LineStart : seq<On<star<blank>, &UvlBuilder::begin_line>, Padding> {};
template <Label Expected>
using LineEnd = seq<Padding, Require<On<sor<Newline, eof>, &UvlBuilder::end_line>, Expected>>;

// Names and values.
struct NameCharacter : sor<identifier_other, one<'#', '%', '?', '\\', '\'', ';'>,
                           utf8::one<U'§', U'ä', U'ü', U'ö', U'ß'>> {};
template <Label Spelling>
using Word = seq<Literal<Spelling>, not_at<NameCharacter>>;
struct QuotedName : seq<one<'"'>, Require<plus<not_one<'"', '.', '\r', '\n'>>, "a name">,
                        Require<one<'"'>, "'\"' (a quoted name cannot contain '.')">> {};
struct PlainName : seq<identifier_first, star<NameCharacter>> {};
struct Name : sor<PlainName, QuotedName> {};
struct Reference : list<Name, one<'.'>> {};
struct Number : seq<opt<one<'-'>>, sor<seq<star<digit>, one<'.'>, plus<digit>>, plus<digit>>,
                    not_at<NameCharacter>> {};
template <char Quote>
using Quoted =
    seq<one<Quote>, star<not_one<Quote, '\r', '\n'>>, Require<one<Quote>, "a closing quote">>;

// Constraints.
template <Label Function>
using Call = seq<Literal<Function>, star<blank>, one<'('>>;
struct ArithmeticOperator
    : sor<Literal<"==">, Literal<"!=">, Literal<"<=">, Literal<">=">, one<'>', '+', '*', '/'>,
          seq<one<'-'>, not_at<one<'>'>>>, seq<one<'<'>, not_at<Literal<"->">>>> {};
struct UnsupportedOperator : sor<Unsupported<seq<ArithmeticOperator, star<blank>, Quoted<'\''>>,
                                             "Type.string-constraints">,
                                 Unsupported<ArithmeticOperator, "Arithmetic">> {};
struct UnsupportedOperand
    : sor<Unsupported<sor<Call<"sum">, Call<"avg">>, "Arithmetic.aggregate-function">,
          Unsupported<sor<Call<"len">, Quoted<'\''>>, "Type.string-constraints">,
          Unsupported<sor<Call<"floor">, Call<"ceil">, Number>, "Arithmetic">> {};
template <class Rule>
using Operator = On<Rule, &UvlBuilder::add_operator>;
using IfInParentheses = If<&UvlBuilder::has_open_parenthesis>;
struct Operand : seq<star<Operator<one<'!', '('>>, Padding>,
                     Require<sor<UnsupportedOperand, On<Reference, &UvlBuilder::add_reference>>,
                             "a feature, '!' or '('">,
                     star<IfInParentheses, Padding, Operator<one<')'>>>> {};
struct Connective
    : sor<Operator<sor<one<'&', '|'>, Literal<"=>">, Literal<"<=>">>>, UnsupportedOperator> {};
struct Constraint : seq<On<seq<On<success, &UvlBuilder::begin_formula>, Operand,
                               star<Padding, Connective, Padding, Operand>,
                               opt<IfInParentheses, SyntaxError<"')' or an operator">>>,
                           &UvlBuilder::add_constraint>> {};

// Attributes.
struct Separator : seq<On<seq<Padding, one<','>, Padding>, &UvlBuilder::record_separator>> {};
template <char Open, class Item, char Close, Label Expected>
using List = seq<On<one<Open>, &UvlBuilder::open_bracket>, Padding,
                 opt<not_at<one<Close>>, list<Item, Separator>>, Padding,
                 Require<On<one<Close>, &UvlBuilder::close_bracket>, Expected>>;
struct NestedAttribute;
struct RequiredValue;
// Earlier versions of UVL enclose strings in double quotes.
struct Value : sor<Word<"true">, Word<"false">, Number, Quoted<'\''>, Quoted<'"'>,
                   List<'{', NestedAttribute, '}', "a value, ',' or '}'">,
                   List<'[', RequiredValue, ']', "',' or ']'">> {};
struct RequiredValue : Require<Value, "a value"> {};
struct NestedAttribute : seq<Require<Name, "an attribute">, opt<Padding, Value>> {};
template <class Rule>
using ListItem = On<Rule, &UvlBuilder::record_list_item>;
struct TopLevelAttribute
    : sor<seq<Word<"constraints">, Padding,
              Require<List<'[', ListItem<Constraint>, ']', "an operator, ',' or ']'">, "'['">>,
          ListItem<seq<Word<"constraint">, Padding, Constraint>>,
          seq<Require<On<Name, &UvlBuilder::add_attribute>, "an attribute">,
              opt<Padding, On<Value, &UvlBuilder::set_attribute_value>>>> {};

// Lines.
struct SectionLine : seq<Require<On<PlainName, &UvlBuilder::begin_section>,
                                 "an indented line, or a section such as 'features'">,
                         opt<If<&UvlBuilder::is_namespace_line>, Padding,
                             Require<On<Reference, &UvlBuilder::set_namespace>, "a name">>,
                         LineEnd<"the end of the line">> {};
struct LevelLine : seq<On<star<sor<alpha, one<'.', '-', '*'>>>, &UvlBuilder::check_language_level>,
                       LineEnd<"the end of the line">> {};
struct ImportLine
    : seq<Require<On<Reference, &UvlBuilder::add_import>, "the name of a model">, Padding,
          opt<Word<"as">, Padding,
              Require<On<Reference, &UvlBuilder::set_import_alias>, "an alias">>,
          LineEnd<"'as' or the end of the line">> {};
template <Label Spelling>
using Type = seq<Literal<Spelling>, at<plus<blank>, sor<identifier_first, one<'"'>>>>;
struct FeatureLine
    : seq<opt<sor<Type<"Boolean">,
                  Unsupported<sor<Type<"Integer">, Type<"Real">, Type<"String">>, "Type">>,
              Padding>,
          Require<On<Reference, &UvlBuilder::add_feature>,
                  "a feature name that starts with a letter or is quoted">,
          Padding, opt<Unsupported<Word<"cardinality">, "Arithmetic.feature-cardinality">>,
          opt<List<'{', TopLevelAttribute, '}', "',' or '}'">>,
          LineEnd<"'{' or the end of the line (quote a name that has other characters)">> {};
struct Bounds : seq<one<'['>, pad<plus<digit>, blank>,
                    opt<Literal<"..">, pad<sor<plus<digit>, one<'*'>>, blank>>, one<']'>> {};
struct GroupKeyword
    : sor<Word<"mandatory">, Word<"optional">, Word<"or">, Word<"alternative">, Bounds> {};
struct GroupLine : seq<Require<On<GroupKeyword, &UvlBuilder::add_group>,
                               "mandatory, optional, or, alternative or [n..m]">,
                       LineEnd<"the end of the line">> {};
struct ConstraintLine : seq<Constraint, LineEnd<"'&', '|', '=>', '<=>' or the end of the line">> {};

struct NumberText : seq<Number, eof> {};
struct Header
    : seq<BlankLines,
          opt<Word<"namespace">, plus<blank>, Reference, star<InlineSpace>, Newline, BlankLines>,
          sor<Word<"features">, Word<"imports">, Word<"include">>, star<InlineSpace>, Newline,
          BlankLines, plus<blank>, Name> {};

using Input = memory_input<tracking_mode::lazy, eol::lf, const char*>;

Input make_input(std::string_view content) {
  return {content.data(), content.size(), ""};
}

template <class Rule>
void parse_rule(Input& input, UvlBuilder& builder) {
  parse<Rule, Action>(input, builder);
}

UvlDocument parse_lines(const Text& text) {
  // In the order of `UvlBuilder::LineKind`. Each of these rules matches or throws.
  constexpr std::array kLineParsers = {parse_rule<SectionLine>, parse_rule<LevelLine>,
                                       parse_rule<ImportLine>,  parse_rule<FeatureLine>,
                                       parse_rule<GroupLine>,   parse_rule<ConstraintLine>};
  UvlBuilder builder(text);
  Input input = make_input(text.content);
  for (parse_rule<BlankLines>(input, builder); !input.empty();
       parse_rule<BlankLines>(input, builder)) {
    parse_rule<LineStart>(input, builder);
    kLineParsers.at(std::to_underlying(builder.get_line_kind()))(input, builder);
  }
  return std::move(builder).build_document();
}

}  // namespace
}  // namespace entail::uvl_grammar

namespace entail {

bool has_uvl_header(std::string_view content) {
  return tao::pegtl::parse<uvl_grammar::Header>(uvl_grammar::make_input(content));
}

bool is_uvl_number(std::string_view text) {
  return tao::pegtl::parse<uvl_grammar::NumberText>(uvl_grammar::make_input(text));
}

UvlDocument parse_uvl_document(const Text& text) {
  return uvl_grammar::parse_lines(text);
}

}  // namespace entail
