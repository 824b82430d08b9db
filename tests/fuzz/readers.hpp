// Properties that each reader must satisfy for any input. Shared by the fuzzer and the tests.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace entail::fuzz {

/// Throws if reading `bytes` raises anything but a well-formed `FileError`, or if the result does
/// not round-trip through the writers.
using Check = void (*)(std::string_view bytes);

/// Returns the checks, keyed by the name of their seed directory.
const std::map<std::string, Check>& get_reader_checks();

void check_rules(std::string_view bytes);
void check_dimacs(std::string_view bytes);
void check_uvl(std::string_view bytes);
void check_feature_ide(std::string_view bytes);
void check_lists(std::string_view bytes);
void check_journal(std::string_view bytes);
void check_checkpoint(std::string_view bytes);
void check_burmeister(std::string_view bytes);
void check_arff(std::string_view bytes);
void check_baskets(std::string_view bytes);
void check_compression(std::string_view bytes);
void check_slf(std::string_view bytes);
void check_xlsx(std::string_view bytes);
void check_fimi(std::string_view bytes);
void check_table(std::string_view bytes);
void check_scales(std::string_view bytes);

/// Both functions select the format by the file name `name`.
void check_knowledge(const std::string& name, std::string_view bytes);
void check_data(const std::string& name, std::string_view bytes);

/// Writes `bytes` to a temporary file called `name`, replacing any earlier one, and returns its
/// path.
std::filesystem::path write_temporary_file(const std::string& name, std::string_view bytes);

/// Calls `read` and returns false if it throws a `FileError`, whose message must be valid UTF-8.
bool is_accepted(const std::function<void()>& read);

/// Throws a `std::logic_error` that names `property` unless `condition` is true.
void assert_property(bool condition, std::string_view property);

}  // namespace entail::fuzz
