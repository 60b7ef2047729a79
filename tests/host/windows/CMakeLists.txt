# Debian ships GoogleTest's source for other toolchains.
set(googletest /usr/src/googletest)
add_library(gtest STATIC ${googletest}/googletest/src/gtest-all.cc ${googletest}/googlemock/src/gmock-all.cc
  ${googletest}/googletest/src/gtest_main.cc)
target_include_directories(gtest SYSTEM PUBLIC ${googletest}/googletest/include ${googletest}/googlemock/include
  PRIVATE ${googletest}/googletest ${googletest}/googlemock)
add_library(GTest::gtest_main ALIAS gtest)
add_library(GTest::gmock ALIAS gtest)

add_library(rapidcheck INTERFACE)
target_include_directories(rapidcheck INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(parrot parrot.cpp)

# The bridge passes every function that it does not define itself on to Wine's OpenCL.dll.
file(STRINGS ${OpenCL_INCLUDE_DIR}/CL/cl.h declarations REGEX "^cl[A-Za-z0-9]+\\(")
file(READ wine_bridge.cpp bridge)
set(exports "EXPORTS\n")
string(REGEX MATCHALL "cl[A-Z][A-Za-z0-9]+" functions "${declarations}")
foreach(function IN LISTS functions)
  if(bridge MATCHES " ${function}\\(")
    string(APPEND exports "${function}\n")
  else()
    string(APPEND exports "${function} = OpenCL.${function}\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT wine_bridge.def CONTENT "${exports}")
add_library(wine-bridge SHARED wine_bridge.cpp ${CMAKE_CURRENT_BINARY_DIR}/wine_bridge.def)
target_include_directories(wine-bridge SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
set_target_properties(wine-bridge PROPERTIES PREFIX "")
