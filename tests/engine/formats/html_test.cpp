// Tests the HTML pages in Chromium. Skipped if it is not installed.

#include "entail/formats/html.hpp"

#include <sstream>
#include <unistd.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/program.hpp"
#include "support/random.hpp"

namespace entail {
namespace {

class Browser : public test::ProgramTest {
 protected:
  void SetUp() override {
    if (run_script("command -v chromium").exit_code != 0)
      GTEST_SKIP() << "chromium is not installed";
  }

  /// Runs `script` on `page`, and returns the lines that it passes to `logLine`.
  std::string run_in_browser(const std::string& page, const std::string& script) {
    directory_.write_file("page.html", page + R"(<script>
      const lines = [], logLine = (text) => lines.push(text);
      const findAll = (selector) => [...document.querySelectorAll(selector)];
      const logFirstRow = () => logLine(findAll("tbody tr:first-child td").map((cell) => cell.textContent).join(" / "));
      const setFilter = (text) => { findAll("input")[0].value = text; findAll("input")[0].dispatchEvent(new Event("input")); };
      )" + script + R"(
      document.documentElement.textContent = lines.join("\n");</script>)");
    const std::string dom =
        run_script(
            std::string(
                "timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "
                "--disable-background-networking --disable-component-update --disable-sync "
                "--user-data-dir=profile --dump-dom ") +
            (geteuid() == 0 ? "--no-sandbox " : "") + "page.html")
            .out;
    constexpr std::string_view kStart = "<html lang=\"en\">";
    const std::size_t begin = dom.find(kStart) + kStart.size();
    return dom.substr(begin, dom.rfind("</html>") - begin);
  }
};

TEST_F(Browser, TwentyThousandRulesCanBeSortedAndFiltered) {
  Base base{test::make_vocabulary(200)};
  for (Attribute index = 0; index < 20000; ++index) {
    base.rules.push_back({{{index % 100}, {index / 100}}, 20000 - index});
  }
  base.removed_count = 1;
  base.removals = {{{.text = "removed"}, std::vector<SourceLocation>{{"k.rules", 3, "reason"}}}};
  std::ostringstream page;
  write_html(page, base, "data.csv");
  EXPECT_EQ(
      run_in_browser(page.str(), R"(
      logLine(document.title); logLine(findAll("#summary")[0].textContent); logLine(findAll("#count")[0].textContent);
      findAll("#more")[0].click(); logLine(findAll("tbody tr").length);
      findAll("th")[2].click(); logFirstRow();
      setFilter("A199 a98"); logLine(findAll("#count")[0].textContent); logFirstRow();
      setFilter("a199 -a1 "); logLine(findAll("#count")[0].textContent);
      setFilter(""); findAll("nav button")[1].click(); logFirstRow();)"),
      "Rules in data.csv\n20000 rules over 200 attributes; 1 removed\n200 of 20000 shown\n400\n"
      "a99 / a199 / 1\n1 of 1 shown\na98 / a199 / 2\n0 of 0 shown\nremoved / k.rules:3: reason");
}

TEST_F(Browser, NamesAreNotInterpretedAsMarkup) {
  directory_.write_file("k.rules", R"(-> "</script><img src=x onerror=document.title='run'><!--")"
                                   "\na -> b\na -> b\n");
  const Result result = run_script("entail validate k.rules -o report.html; cat report.html");
  EXPECT_THAT(result.out, testing::Not(testing::ContainsRegex("https?:")));
  EXPECT_EQ(run_in_browser(result.out, R"(
      logLine(document.title); logLine(findAll("img").length); logFirstRow(); findAll("nav button")[1].click(); logFirstRow();)"),
            "Findings in k.rules\n0\n"
            "core / \"&lt;/script&gt;&lt;img src=x onerror=document.title='run'&gt;&lt;!--\" / "
            "k.rules:1\n"
            "a -&gt; b / k.rules:2 / redundant / k.rules:3: a -&gt; b");
}

TEST_F(Browser, MinedRulesHaveBarsAPlotFiltersAndExceptions) {
  std::string table = "<b>kind</b>,</script><img src=x>\n";
  for (std::size_t row = 0; row < 100; ++row) {
    table += row < 39 ? "<i>,a&amp;\n" : "plain,";
    if (row >= 39) table += row == 39 ? "<img src=y>\n" : "b\n";
  }
  directory_.write_file("t.csv", table);
  const Result result = run_script("entail mine t.csv --header --format html");
  EXPECT_THAT(result.out, testing::Not(testing::ContainsRegex("https?:")));
  EXPECT_EQ(run_in_browser(result.out, R"(
      const logCounts = () => logLine(["tbody > tr", "circle", "img, b, i"].map((selector) => findAll(selector).length).join());
      logCounts();
      const minSupport = findAll("#minimums input")[0];
      minSupport.value = 60; minSupport.dispatchEvent(new Event("input")); logCounts();
      setFilter("98.4%");
      logLine(findAll("td.percentage, td.bar").map((cell) => cell.textContent + " " + parseInt(cell.style.getPropertyValue("--share"))).join());
      findAll("circle")[0].dispatchEvent(new Event("click"));
      logLine(findAll("caption").map((caption) => caption.textContent.replace(/\D+/g, " ")).join());
      logLine(findAll(".detail table:first-child td").map((cell) => cell.textContent).join());
      logLine(findAll("img, b, i").length);
      findAll("tbody > tr")[0].click(); logCounts();)"),
            "4,4,0\n2,2,0\n98.4% 98,1.64 64\n 1, 60 10 \n41,40,&lt;img src=y&gt;,plain\n0\n1,1,0");
}

TEST_F(Browser, ABaseShowsSharesAndExampleRows) {
  directory_.write_file("t.csv",
                        "name,kind,legs\n<b>,bird,2\nowl,bird,2\nape,mammal,2\ncat,mammal,4\n");
  EXPECT_EQ(run_in_browser(run_script("entail base t.csv --format html").out, R"(
      logFirstRow(); findAll("tbody > tr")[0].click();
      logLine(findAll(".detail table td").map((cell) => cell.textContent).join());)"),
            "kind=bird / legs=2 / 2 / 50.0%\n2,&lt;b&gt;,bird,2,3,owl,bird,2");
}

}  // namespace
}  // namespace entail
