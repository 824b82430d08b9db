#!/bin/sh
# Installs what is missing, builds build/entail and runs it on an example.
#
#   ./setup.sh [CMAKE OPTION]...         only that
#   ./setup.sh test [CMAKE OPTION]...    and then the tests
#   ./setup.sh deb [CMAKE OPTION]...     and then a Debian package, as build/entail_*.deb
#   ./setup.sh lint                      then checks the code with clang-format and clang-tidy
#   ./setup.sh install PACKAGE...        installs those Debian packages that are missing
set -eu
cd "$(dirname "$0")"

dependencies='CaDiCaL 1.5, Boost 1.74 (headers), CLI11, fmt, ICU,
libcsv, libedit, minizip, nlohmann/json, PEGTL 3, pugixml, serd, spdlog, zlib and zstd;
for pictures, Graphviz; for the tests, GoogleTest with GoogleMock'
jobs=$(getconf _NPROCESSORS_ONLN)

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed for you. entail needs $dependencies." >&2
    return
  fi
  missing=
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing$missing" >&2
  as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  $as_root apt-get update -qq >&2
  # shellcheck disable=SC2086
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

# Debian 12's own compiler and CMake are too old, so these two are not installed here.
check_toolchain() {
  gcc_version=$("${CXX:-g++}" -dumpfullversion 2>/dev/null || true)
  cmake_version=$(cmake --version 2>/dev/null | sed -n '1s/^cmake version //p')
  status=0
  check_version GCC 16 "$gcc_version" || status=1
  check_version CMake 4.4 "$cmake_version" || status=1
  [ "$status" = 0 ] || { echo "README.md says how to install them, under Requirements." >&2; exit 1; }
}

# check_version NAME REQUIRED FOUND
check_version() {
  printf '%s\n' "$2" "$3" | sort -C -V && return
  echo "entail requires $1 $2 or later, but found ${3:-none}." >&2
  return 1
}

build_and_run_example() {
  # Unlike Make, Ninja keeps all cores busy across targets. An existing build keeps its generator.
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=Ninja; fi
  cmake -S . -B build "$@" >&2
  cmake --build build --parallel "$jobs" >&2
  echo '$ build/entail base examples/zoo.csv' >&2
  build/entail base examples/zoo.csv
}

packages='ninja-build graphviz libboost-dev libcadical-dev libcli11-dev libcsv-dev libedit-dev
libfmt-dev libicu-dev libminizip-dev libpugixml-dev libserd-dev libspdlog-dev libzstd-dev
nlohmann-json3-dev tao-pegtl-dev zlib1g-dev'

# shellcheck disable=SC2086
case "${1:-}" in
  test)
    shift
    check_toolchain
    install_packages $packages libgtest-dev libgmock-dev
    build_and_run_example -DENTAIL_BUILD_TESTS=ON "$@"
    # One extra job, since many tests mostly wait.
    ctest --test-dir build --parallel "$((jobs + 1))" --output-on-failure --no-tests=error \
      --label-exclude extended
    ;;
  deb)
    shift
    check_toolchain
    install_packages $packages dpkg-dev file
    build_and_run_example "$@"
    cpack --config build/CPackConfig.cmake -B build >&2
    ;;
  lint)
    install_packages git ninja-build clang-22 clang-format-22 clang-tidy-22 libopenmpi-dev
    git ls-files -z '*.cpp' '*.hpp' '*.java' | xargs -0 clang-format-22 --dry-run --Werror
    CXXFLAGS=-DENTAIL_FEW_BIT_WIDTHS cmake -S . -B build/tidy -G Ninja --toolchain cmake/clang.cmake \
      -DENTAIL_BUILD_TESTS=ON >/dev/null
    # Builds only the precompiled headers; as targets, they would depend on the whole library.
    (cd build/tidy && ninja -t commands | grep -e -emit-pch | sh -e)
    run-clang-tidy-22 -p build/tidy -j "$jobs" -quiet -source-filter '.*(?<!pch\.hxx\.cxx)$' \
      -config-file .clang-tidy '^(?!.*/tests/)'
    run-clang-tidy-22 -p build/tidy -j "$jobs" -quiet -source-filter '.*(?<!pch\.hxx\.cxx)$' \
      -config-file .clang-tidy '-checks=-clang-analyzer-*' /tests/
    ;;
  install)
    shift
    install_packages "$@"
    ;;
  '' | -D* | -G*)
    check_toolchain
    install_packages $packages
    build_and_run_example -DENTAIL_BUILD_TESTS=OFF "$@"
    ;;
  *)
    sed -n '2,8s/^# \{0,1\}//p' "$(basename "$0")" >&2
    exit 2
    ;;
esac
