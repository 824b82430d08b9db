// Baskets, FIMI, pair lists and long tables, and their distinction from tables.

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

#include <fmt/format.h>

#include "engine/formats/data_fixture.hpp"
#include "entail/formats/context_formats.hpp"
#include "support/public_data.hpp"

namespace entail {
namespace {

using Transactions = test::DataFileTest;

constexpr std::string_view kBaskets = "1: ink pad pen | 2: ink pen | 3: glue | 4: glue pad";

TEST_F(Transactions, AllSpellingsOfBasketsAreDetected) {
  for (const char* content : {
           "pen,ink,pad\nink,pen\nglue\npad,glue\n",
           "pen, ink, pad\r\nink, pen,\r\n\r\nglue\r\npad, glue",
           "pen;ink;pad\nink;pen;\nglue;;\n;;\npad;glue;\n",
           "pen\tink\tpad\nink\tpen\nglue\npad\tglue\n",
           "sep=|\npen|ink|pad\nink|pen\nglue\npad|glue\n",
           "pen,ink,pad\nink,pen,NA\nglue,NA,NA\npad,glue,NA\n",
           "\"pen\",\"ink\",\"pad\"\n\"ink\",\"pen\"\n\"glue\"\n\"pad\",\"glue\"\n",
           "\"pen,ink,pad\"\n\"ink,pen\"\nglue\n\"pad,glue\"\n",
           "{pen,ink,pad}\n{ink,pen}\n{glue}\n{pad,glue}\n",
           "['pen', 'ink', 'pad']\n['ink', 'pen']\n['glue']\n['pad', 'glue']\n",
           "# 12\" screens; all\npen,ink,pad\n%ink\nink,pen\nglue\npad,glue\n",
           "pen,ink,pad,pen\nink,pen\nglue\npad,glue\n",
           "Item 1,Item 2,Item 3\npen,ink,pad\nink,pen,\nglue,,\npad,glue,\n",
           "Sales\nitems\npen,ink,pad\nink,pen\nglue\npad,glue\n",
           "0,1,2\npen,ink,pad\nink,pen,\nglue,,\npad,glue,\n",
           "Item(s),Item 1,Item 2,Item 3\n3,pen,ink,pad\n2,ink,pen,\n1,glue,,\n2,pad,glue,\n",
           "id,items\n1,pen,ink,pad\n2,ink,pen\n3,glue\n4,pad,glue\n",
           "pen ink pad\nink  pen\nglue\n\"pad\" glue\n",
           "% a, b\npen ink pad\nink pen\nglue\npad glue\n",
           R"(@CONVERTED_FROM_TEXT
@ITEM=1=pen
@ITEM=2=ink
@ITEM=3=pad
@ITEM=4=glue
@ITEM=-1=|
1 2 3
1 2
4
3 4

)",
       }) {
    EXPECT_EQ(format_content("b.txt", content), kBaskets) << content;
    EXPECT_EQ(format_content("b.txt", content, {.format = FileFormat::baskets}), kBaskets)
        << content;
  }
}

TEST_F(Transactions, FirstEnclosedBasketMayHaveOneItem) {
  for (const char* content : {
           "{glue}\n{pen,ink,pad}\n{ink,pen}\n{pad,glue}\n",
           "['glue']\n['pen', 'ink', 'pad']\n['ink', 'pen']\n['pad', 'glue']\n",
           "('glue',)\n('pen', 'ink', 'pad')\n('ink', 'pen')\n('pad', 'glue')\n",
       }) {
    EXPECT_EQ(format_content("b.txt", content),
              "1: glue | 2: ink pad pen | 3: ink pen | 4: glue pad")
        << content;
  }
}

TEST_F(Transactions, BasketNamesAreSplitFromTheirItems) {
  const std::string expected = "T1: ink pad pen | T2: ink pen | T3: glue | T4: glue pad";
  const char* const prefixed = "T1: pen, ink, pad\nT2: ink, pen\nT3: glue\nT4: pad, glue\n";
  EXPECT_EQ(format_content("b.csv", prefixed), expected);
  for (const char* content : {
           prefixed,
           "T1\tpen,ink,pad\nT2\tink,pen\nT3\tglue\nT4\tpad,glue\n",
           "TID,Items\nT1,\"pen,ink,pad\"\nT2,\"ink,pen\"\nT3,glue\nT4,\"pad,glue\"\n",
       }) {
    EXPECT_EQ(format_content("b.txt", content, {.format = FileFormat::baskets}), expected)
        << content;
  }
}

TEST_F(Transactions, ItemsKeepTheirText) {
  EXPECT_EQ(format_content("b.csv", "red ink,\"pad, A4\"\n\"pad, A4\",NA,red ink\nred ink,NA\n"),
            "1: pad, A4 red ink | 2: NA pad, A4 red ink | 3: NA red ink");
  EXPECT_EQ(format_content("b.txt", "# tags\n#a #b @c\n#b\n@c #a\n"),
            "1: #a #b @c | 2: #b | 3: #a @c");
  EXPECT_EQ(format_content("b.csv", "T10,I1,I2\nT20,I2\nT30,I3,I2,I1\n"),
            "T10: I1 I2 | T20: I2 | T30: I1 I2 I3");
}

TEST_F(Transactions, OptionsOverrideTheBasketLayout) {
  constexpr FileFormat kFormat = FileFormat::baskets;
  EXPECT_EQ(format_content("b.csv", "u,v,\na,b,c\n", {kFormat}), "1: u v | 2: a b c");
  EXPECT_EQ(format_content("b.csv", "u,v\na,b\n", {.format = kFormat, .has_header = true}),
            "1: a b");
  EXPECT_EQ(format_content("b.csv", "item\na\n", {.format = kFormat, .has_header = false}),
            "1: item | 2: a");
  EXPECT_EQ(format_content("b.csv", "t\nAnn,a\nBo\n",
                           {.format = kFormat, .skipped_line_count = 1, .name_column = "1"}),
            "Ann: a | Bo:");
  EXPECT_EQ(format_content("b.dat", "7:10\n\n7\n", {FileFormat::fimi, ':'}), "1: 7 10 | 2: | 3: 7");
}

TEST_F(Transactions, RandomBasketsEqualTheirPaddedAndLongForms) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    std::string items = "abcdefgh";
    std::string expected;
    std::string ragged;
    std::string padded;
    std::string long_form = "day,item,bill\n";
    for (unsigned object = 1; object <= 30; ++object) {
      std::ranges::shuffle(items, random);
      std::string basket = items.substr(0, 1 + (random() % 5));
      ragged += fmt::format("{}\n", fmt::join(basket, ","));
      padded += fmt::format("{}{}\n", fmt::join(basket, ","), std::string(5 - basket.size(), ','));
      for (const char item : basket) long_form += fmt::format("Monday,{},{}\n", item, object);
      std::ranges::sort(basket);
      expected += fmt::format("{}{}: {}", object == 1 ? "" : " | ", object, fmt::join(basket, " "));
    }
    ASSERT_EQ(format_content("b.csv", ragged), expected);
    ASSERT_EQ(format_content("b.csv", padded), expected);
    const Context context =
        read_content("l.csv", long_form, {.object_column = "bill", .item_column = "2"}).context;
    std::ostringstream pairs;
    write_context(pairs, context, FileFormat::pairs);
    ASSERT_EQ(read_content("p.csv", pairs.str()).context, context);
    ASSERT_EQ(context.get_objects().size(), 30U);
    ASSERT_EQ(std::ranges::count(pairs.str(), '\n') + 1, std::ranges::count(long_form, '\n'));
  }
}

TEST_F(Transactions, TablesAreNotBasketsOrPairs) {
  for (const char* content : {
           "first,second,third\nred,blue,\nblue,green,red\ngreen,,\n",
           "red,red,blue\nblue,red,\nblue,blue,\nred,,\n",
           "ant,X,\nbee,X,X\ncat,,\ndog,,X\n",
           "1.5,2.5,3.5\n2.5,1.5,\n3.5,,\n",
           "Survey\nfrom,to\nRome,Oslo\nOslo,Rome\n",
           "red,small,new\nblue,large,\nred,large,\nblue,,\n",
           "p,q\nr1,u,v\nr2,v,u\n",
           "1,0,\n0,1,\n1,,\n0,,\n0,1,2\n",
           "1,a;b\n2,b;c;a\n3,c;a\n",
           "order,family\nCarnivora,cats\nCarnivora,dogs\nRodentia,mice\n",
           "id,product\n1,pen\n2,ink\n3,pen\n",
           "1,low\n2,high\n1,low\n2,high\n1,high\n",
       }) {
    EXPECT_TRUE(read_content("t.csv", content).scaling) << content;
  }
  constexpr DiagnosticCode kCode = DiagnosticCode::row_length_mismatch;
  expect_errors("t.csv", {{"p,q\nu,v\nu,v,w\nv,u\nu,v\n", kCode, 3, "data_format=baskets"},
                          {"red,1,new\nblue,2,old\nred,2\nblue,1,new\n", kCode, 3}});
}

TEST_F(Transactions, AmbiguousTableProducesNoteWithOption) {
  for (const auto& [content, option] : std::vector<std::array<const char*, 2>>{
           {"a,b,c\nb,c,a\nc,d,a\n", "data_format=baskets"},
           {"order,count,item\n1,2,pen\n1,1,ink\n", "object_column=order"}}) {
    EXPECT_THAT(read_content("t.csv", content).diagnostics,
                testing::Contains(test::IsDiagnostic(DiagnosticCode::inferred_layout, 0, option)));
  }
}

TEST_F(Transactions, AllSpellingsOfPairsAreDetected) {
  for (const char* content : {
           "7,pen\n7,ink\n8,ink\n",
           "7,pen\n7,ink\n7,ink\n8,ink\n",
           "Order ID;Product Name\n7;pen\n8;ink\n7;ink\n7;pen\n",
           "item,InvoiceNo\npen,7\nink,7\nink,8\n",
           "Sales,\nreceipt,goods\n7,pen\n7,ink\n8,ink\n",
       }) {
    EXPECT_EQ(format_content("p.csv", content), "7: pen ink | 8: ink") << content;
    EXPECT_EQ(format_content("p.csv", content, {FileFormat::pairs}), "7: pen ink | 8: ink")
        << content;
  }
}

TEST_F(Transactions, ItemListsUnderAPairHeaderAreSets) {
  for (const char* content : {
           "TID,Items\n7,\"ink,pen\"\n8,pen\n9,\"pad,ink\"\n",
           "Transaction,Items\n7,ink;pen\n8,pen\n9,pad;ink\n",
       }) {
    EXPECT_EQ(format_content("t.csv", content),
              "7: Items=ink Items=pen | 8: Items=pen | 9: Items=ink Items=pad")
        << content;
  }
}

TEST_F(Transactions, FirstRowOfSetsIsNoHeader) {
  EXPECT_EQ(format_content("t.tsv", "T1\tink,pen\nT2\tpen\nT3\tpad,pen\n"),
            "T1: column 2=ink column 2=pen | T2: column 2=pen | T3: column 2=pad column 2=pen");
}

TEST_F(Transactions, LongTableKeepsObjectsWithoutItems) {
  TableOptions options{.object_column = "bill", .item_column = "item"};
  const std::string content = "bill,price,item\n7,1,pen\n8,0,\n7,2,NA\n9,0,none\n";
  EXPECT_EQ(format_content("l.csv", content, options), "7: pen NA | 8: | 9: none");
  EXPECT_THAT(read_table(directory_.get_path() / "l.csv", options).line_numbers,
              testing::ElementsAre(2, 3, 5));
  EXPECT_EQ(
      format_content("l.arff",
                     "@relation r\n@attribute bill real\n@attribute item {pen}\n@data\n7,pen\n8,?",
                     options),
      "7: pen | 8:");
  options.missing_markers = {"none"};
  EXPECT_EQ(format_content("l.csv", content, options), "7: pen NA | 8: | 9:");
}

TEST_F(Transactions, InvalidInputReportsCodeLineAndValue) {
  using enum DiagnosticCode;
  const std::string table = "a,b,c\n1,u,v\n,w,v\n";
  expect_errors(
      "t.csv",
      {{table, missing_value, 3, "column 1", {.object_column = "a", .item_column = "b"}},
       {table, unknown_column, 0, "\"d\"", {.object_column = "a", .item_column = "d"}},
       {table, missing_option, 0, "item_column", {.object_column = "a"}},
       {table, conflicting_options, 0, "column 2", {.object_column = "2", .item_column = "b"}},
       {table, row_length_mismatch, 2, "object_column", {FileFormat::pairs, ',', {}, true}},
       {table, unknown_column, 0, "\"2\"", {.format = FileFormat::baskets, .name_column = "2"}},
       {"order,item\n1,\n2,\n", empty_input, 0, "column 2"},
       {"a,b\nc,\"d\n", syntax_error, 2, "quote", {FileFormat::baskets}},
       {"@ITEM=1=a\n@ITEM=2=a\n1 2\n", duplicate_name, 0, "\"a\""}});
}

using PublicTransactions = test::PublicData;

TEST_F(PublicTransactions, HaveThePublishedShape) {
  const Context groceries = read_data(get_directory("mining") / "groceries.csv").context;
  EXPECT_EQ(groceries.get_rows().size(), 9835U);
  EXPECT_EQ(groceries.get_attributes().size(), 169U);
  const Context bakery = read_data(get_directory("mining") / "bakery.csv",
                                   {{.object_column = "Transaction", .item_column = "Item"}})
                             .context;
  EXPECT_EQ(bakery.get_rows().size(), 9531U);
  EXPECT_EQ(bakery.get_attributes().size(), 96U);
}

}  // namespace
}  // namespace entail
