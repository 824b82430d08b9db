# Sanitizer build types for Clang; all keep assertions. Quick is Address without optimisation, which
# compiles much faster but is too slow for the brute-force tests.

set(CMAKE_CXX_FLAGS_ADDRESS
  "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
set(CMAKE_CXX_FLAGS_QUICK "${CMAKE_CXX_FLAGS_ADDRESS} -DENTAIL_FEW_BIT_WIDTHS")
set(CMAKE_CXX_FLAGS_THREAD "-g1 -fsanitize=thread")

# These build types compile only the tests under the given paths.
set(ENTAIL_TEST_PATHS_Quick "support/|cli/|fault_injection/|fuzz/|engine/(formats|support|tables)/")
set(ENTAIL_TEST_PATHS_Thread
  "support/|fault_injection/|cli/threads_|engine/(bases|concepts|execution|exploration|pruning|validation)/")

# Only the library is optimised, since the tests spend their time there.
function(entail_sanitize_layer layer)
  set(covered ${PROJECT_SOURCE_DIR}/tests/fuzz/coverage.txt)
  target_compile_options(${layer} PRIVATE
    "$<$<CONFIG:Address>:-O1;-fsanitize=fuzzer-no-link;-fsanitize-coverage-allowlist=${covered}>")
endfunction()
