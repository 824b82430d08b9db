cmake_minimum_required(VERSION 4.4)
project(entail VERSION 0.3.0 DESCRIPTION "SAT-backed implication reasoning" LANGUAGES CXX)

option(ENTAIL_BUILD_COMMAND "Build the command beside the library" ${PROJECT_IS_TOP_LEVEL})
option(ENTAIL_BUILD_TESTS "Build the tests" OFF)
option(ENTAIL_UNITY_BUILD "Compile several sources at once; faster for a full build" ON)
option(ENTAIL_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(EntailCompilerCheck)
if(entail_compiler_error)
  message(FATAL_ERROR "${entail_compiler_error}")
endif()
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME entail)
include(EntailTargets)

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CaDiCaL REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
find_package(LibCSV REQUIRED)
find_package(Minizip REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pegtl 3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Serd REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Zstd REQUIRED)

add_library(entail)
add_library(entail::entail ALIAS entail)
target_compile_features(entail PUBLIC cxx_std_23)
set_target_properties(entail PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# The programs and tests call internal functions, which a shared library hides.
set(entail_libraries entail)
if(BUILD_SHARED_LIBS)
  target_link_options(entail PRIVATE
    LINKER:--exclude-libs,ALL LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  add_library(entail_static STATIC EXCLUDE_FROM_ALL)
  list(APPEND entail_libraries entail_static)
else()
  add_library(entail_static ALIAS entail)
endif()
foreach(library IN LISTS entail_libraries)
  target_link_libraries(${library}
    PUBLIC Boost::headers Threads::Threads
    PRIVATE CaDiCaL::CaDiCaL fmt::fmt ICU::uc ICU::data LibCSV::LibCSV Minizip::Minizip
      pugixml::pugixml Serd::Serd spdlog::spdlog_header_only ZLIB::ZLIB Zstd::Zstd)
endforeach()

add_subdirectory(solvers)
add_subdirectory(encoders)
add_subdirectory(engine)
if(ENTAIL_BUILD_COMMAND OR ENTAIL_BUILD_TESTS)
  add_subdirectory(cli)
endif()
include(EntailInstall)
if(PROJECT_IS_TOP_LEVEL)
  include(EntailPackage)
endif()

if(ENTAIL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
