# Only the search kernels, the reasoner and validation gain from -O3; the rest compiles faster at -O2.
file(GLOB kernel_sources CONFIGURE_DEPENDS src/reasoning/*.cpp src/enumeration/cube.cpp
  src/enumeration/depth_first_generator.cpp src/concepts/concept_search.cpp
  src/diagnostics/depth_first_tests.cpp src/patterns/chain_search.cpp src/validation/*.cpp
  src/compliance/*.cpp src/association_rules/*.cpp src/enumeration/transaction_database.cpp)
file(GLOB_RECURSE other_sources CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM other_sources ${kernel_sources})
entail_add_layer(entail_kernels ${kernel_sources})
entail_add_layer(entail_engine ${other_sources})
target_compile_options(entail_engine PRIVATE $<$<CONFIG:Release>:-O2>)
# Without alignment, the speed of the hot loops varies with unrelated changes.
target_compile_options(entail_kernels PRIVATE
  "$<$<CONFIG:Release>:-falign-functions=64;-falign-loops=32>")
foreach(target entail_kernels entail_engine)
  entail_precompile_headers(${target} <fmt/core.h>)
  target_link_libraries(${target}
    PUBLIC entail_encoders
    PRIVATE fmt::fmt ICU::uc LibCSV::LibCSV Minizip::Minizip nlohmann_json::nlohmann_json
      pugixml::pugixml Serd::Serd spdlog::spdlog_header_only taocpp::pegtl ZLIB::ZLIB Zstd::Zstd)
endforeach()

# Run-time dispatch needs x86-64 and the GNU loader, and runs before ThreadSanitizer starts.
# Clang 22 does not emit the constructors that a cloned function calls, so linking fails.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([=[
  [[gnu::target_clones("avx512f", "avx2", "default")]] int zero() { return 0; }
  int main() { return zero(); }]=] ENTAIL_HAS_TARGET_CLONES)
if(ENTAIL_HAS_TARGET_CLONES AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
    AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  set_property(SOURCE src/enumeration/cube.cpp src/reasoning/rule_matrix.cpp
    PROPERTY COMPILE_DEFINITIONS ENTAIL_HAS_TARGET_CLONES)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/formats/html/page.html)
file(READ src/formats/html/page.html page)
file(CONFIGURE OUTPUT generated/page_template.hpp @ONLY CONTENT [[
#include <string_view>
inline constexpr std::string_view kPageTemplate = R"page(@page@)page";
]])
target_include_directories(entail_engine SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
