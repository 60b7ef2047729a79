find_package(GTest REQUIRED)

# pagecl_test(NAME SOURCE... LINK LIBRARY...) makes bin/NAME-tests and the CTest test NAME.
function(pagecl_test name)
  cmake_parse_arguments(TEST "" "" "LINK" ${ARGN})
  add_executable(${name}-tests ${TEST_UNPARSED_ARGUMENTS})
  # Optimising the test macros takes far longer than running them.
  target_compile_options(${name}-tests PRIVATE -O0)
  target_link_libraries(${name}-tests PRIVATE ${TEST_LINK} GTest::gtest_main GTest::gmock rapidcheck)
  add_test(NAME ${name} COMMAND ${name}-tests)
  set_property(TEST ${name} PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 max_success=500"
    POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/test-kernels LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver-leaks.txt)
endfunction()
pagecl_test(process wire_test.cpp rings_test.cpp settings_test.cpp kernel_cache_test.cpp LINK pagecl_supervisor)
add_executable(without-landlock without_landlock.cpp)
target_link_libraries(without-landlock PRIVATE seccomp)
pagecl_test(session session_test.cpp opencl_test.cpp LINK pagecl_session)
