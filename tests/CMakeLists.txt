find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

set(ENTAIL_DATA_DIR ${PROJECT_SOURCE_DIR}/../shared/data
  CACHE PATH "Public data with published results; its tests are skipped without it")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(ENTAIL_TEST_PATHS_${CMAKE_BUILD_TYPE})
  list(FILTER sources INCLUDE REGEX "/tests/(${ENTAIL_TEST_PATHS_${CMAKE_BUILD_TYPE}})")
endif()
add_executable(entail_tests ${sources})
entail_configure_target(entail_tests)
entail_enable_unity_build(entail_tests)
entail_precompile_headers(entail_tests <gmock/gmock.h> <gtest/gtest.h>)
# The tests spend their time in the library, so optimising them would only lengthen the build.
target_compile_options(entail_tests PRIVATE $<$<CONFIG:Release>:-O0>)
target_include_directories(entail_tests PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  ENTAIL_DATA_DIR="${ENTAIL_DATA_DIR}"
  ENTAIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(entail_tests PRIVATE entail_static GTest::gmock GTest::gtest_main
  Minizip::Minizip nlohmann_json::nlohmann_json spdlog::spdlog_header_only ZLIB::ZLIB Zstd::Zstd)
add_dependencies(entail_tests entail_cli)
if(TARGET entail_mpi)
  add_dependencies(entail_tests entail_mpi)
endif()
gtest_discover_tests(entail_tests NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)

# The loader selects SIMD code by processor, so older processors are emulated to test the fallbacks.
find_program(ENTAIL_QEMU qemu-x86_64)
if(ENTAIL_QEMU AND ENTAIL_HAS_TARGET_CLONES AND CMAKE_BUILD_TYPE STREQUAL Release)
  foreach(processor Haswell Nehalem)
    add_test(NAME Vectors.${processor} COMMAND ${ENTAIL_QEMU} -cpu ${processor}
      $<TARGET_FILE:entail_tests> --gtest_filter=RowCompleter.*:WideContexts.*)
    set_tests_properties(Vectors.${processor} PROPERTIES
      LABELS extended FAIL_REGULAR_EXPRESSION "Running 0 tests")
  endforeach()
endif()

# The linker does not report two different types with the same name. Compiling all headers in one
# file turns such an ODR violation into an error.
set(header_globs solvers/include encoders/include engine/include engine/src)
list(TRANSFORM header_globs REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.hpp")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${header_globs})
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
target_sources(entail_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)

# Not built here, but listed for clang-tidy.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/library/*.cpp)
add_library(entail_examples OBJECT EXCLUDE_FROM_ALL ${examples})
entail_configure_target(entail_examples)
target_link_libraries(entail_examples PRIVATE entail::entail)

function(add_package_test name mode)
  add_test(NAME Package.${name} COMMAND ${CMAKE_COMMAND}
    -DMODE=${mode}
    -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
    -DBUILD_DIR=${PROJECT_BINARY_DIR}
    -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DFLAGS=${CMAKE_CXX_FLAGS}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/packaging/package_test.cmake)
endfunction()

add_package_test(InstallsAndLinks install)
add_package_test(FetchesAsASharedLibrary fetch)
set_tests_properties(Package.FetchesAsASharedLibrary PROPERTIES LABELS extended)

if(CMAKE_BUILD_TYPE STREQUAL Address)
  file(GLOB checks CONFIGURE_DEPENDS fuzz/*_checks.cpp)
  add_executable(entail_fuzz EXCLUDE_FROM_ALL
    fuzz/main.cpp fuzz/readers.cpp ${checks} support/archives.cpp support/fixtures.cpp)
  entail_configure_target(entail_fuzz)
  target_include_directories(entail_fuzz PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
  target_link_libraries(entail_fuzz PRIVATE entail_static Minizip::Minizip ZLIB::ZLIB Zstd::Zstd)
  target_link_options(entail_fuzz PRIVATE -fsanitize=fuzzer)
endif()
