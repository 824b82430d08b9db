#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "entail/formats/data_file.hpp"
#include "support/diagnostics.hpp"
#include "support/fixtures.hpp"

namespace entail::test {

/// A fixture that reads data from strings.
class DataFileTest : public testing::Test {
 protected:
  struct ErrorCase {
    std::string content;
    DiagnosticCode code;
    std::size_t line = 0;
    std::string value = {};
    TableOptions options = {};
  };

  Data read_content(const std::string& name, std::string_view content,
                    const TableOptions& options = {}) {
    return read_data(directory_.write_file(name, content), {options});
  }

  /// Returns the objects with their attributes, as in `1: a b | 2: b`.
  std::string format_content(const std::string& name, std::string_view content,
                             const TableOptions& options = {}) {
    const Context context = read_content(name, content, options).context;
    std::string text;
    for (std::size_t object = 0; object < context.get_rows().size(); ++object) {
      text += (object == 0 ? "" : " | ") + context.get_objects()[object] + ':';
      for (const Attribute attribute : get_set_bits(context.get_rows()[object])) {
        text += ' ' + context.get_attributes().get_name(attribute);
      }
    }
    return text;
  }

  void expect_errors(const std::string& name, const std::vector<ErrorCase>& cases) {
    for (const ErrorCase& test_case : cases) {
      EXPECT_THAT(
          catch_diagnostic([&] { read_content(name, test_case.content, test_case.options); }),
          IsDiagnostic(test_case.code, test_case.line, test_case.value))
          << test_case.content;
    }
  }

  TemporaryDirectory directory_;
};

}  // namespace entail::test
