# pagecl_library(FOLDER SOURCE...) makes the library pagecl_FOLDER. Its include directory holds only a link to its own
# folder, so `#include "FOLDER/file.hpp"` compiles only in a target that links the library.
function(pagecl_library folder)
  add_library(pagecl_${folder} STATIC ${ARGN})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include/${folder} SYMBOLIC)
  target_include_directories(pagecl_${folder} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
endfunction()

if(EMSCRIPTEN)
  include(browser/libraries.cmake)
  foreach(folder opencl session browser)
    add_subdirectory(${folder})
  endforeach()
  return()
endif()

if(PAGECL_HEADERS)
  include(${PROJECT_SOURCE_DIR}/packaging/header-only.cmake)
else()
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  find_package(spdlog REQUIRED)
endif()
if(NOT WIN32)
  find_package(OpenCL REQUIRED)
endif()
find_package(Threads REQUIRED)
string(TOLOWER ${CMAKE_SYSTEM_NAME} PAGECL_SYSTEM)

foreach(folder wire os settings supervisor opencl session worker install cli)
  add_subdirectory(${folder})
endforeach()

add_executable(pagecl main.cpp)
target_link_libraries(pagecl PRIVATE pagecl_cli pagecl_install pagecl_os pagecl_supervisor pagecl_worker fmt::fmt)
if(WIN32)
  set_target_properties(pagecl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
# The tarball brings its libraries along in lib/. A separate path for the build tree would be padded with an empty
# entry, which makes the loader search the working directory.
set_target_properties(pagecl PROPERTIES INSTALL_RPATH "$ORIGIN/../lib" BUILD_WITH_INSTALL_RPATH ON)
