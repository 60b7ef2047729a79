cmake_minimum_required(VERSION 3.25)
project(PageCL VERSION 0.1.0 LANGUAGES CXX)

option(PAGECL_TESTS "Build the host's tests" OFF)
option(PAGECL_SANITIZE "Build with ASan and UBSan, and build the fuzzers (needs Clang)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The JSON, logging and test headers cost more to parse than our sources do, so each target is one translation unit.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(-Wall -Wextra)
if(PAGECL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=address,undefined)
else()
  add_compile_options(-O2)
endif()

add_subdirectory(host)
if(PAGECL_TESTS)
  add_subdirectory(tests/host)
endif()
