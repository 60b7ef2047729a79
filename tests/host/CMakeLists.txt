find_package(GTest REQUIRED)

# pagecl_test(NAME SOURCE... LINK LIBRARY...) makes bin/NAME-tests, which `./run test` finds by that ending.
function(pagecl_test name)
  cmake_parse_arguments(TEST "" "" "LINK" ${ARGN})
  add_executable(${name}-tests ${TEST_UNPARSED_ARGUMENTS})
  target_compile_options(${name}-tests PRIVATE -O0)
  target_link_libraries(${name}-tests PRIVATE ${TEST_LINK} GTest::gtest_main GTest::gmock rapidcheck)
endfunction()
pagecl_test(process wire_test.cpp rings_test.cpp settings_test.cpp kernel_cache_test.cpp LINK pagecl_supervisor)
add_executable(without-landlock without_landlock.cpp)
target_link_libraries(without-landlock PRIVATE seccomp)
pagecl_test(session session_test.cpp opencl_test.cpp LINK pagecl_session)
