# Gives an unchanged CMake project PageCL's libOpenCL, and makes each of its programs a page:
#   emcmake cmake -B build -DCMAKE_PROJECT_INCLUDE=$PWD/node_modules/pagecl/emscripten/pagecl.cmake
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "pagecl.cmake is for Emscripten. Configure a new build folder with `emcmake cmake`.")
endif()

set(PAGECL_SUFFIX .html CACHE STRING "The suffix of programs: .html for a page, or .js for a page of your own")
set(CMAKE_EXECUTABLE_SUFFIX ${PAGECL_SUFFIX})

# CMake includes this file after each project(), and a subproject inherits the rest.
include_guard(DIRECTORY)

list(APPEND CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}")
include_directories(SYSTEM "${CMAKE_CURRENT_LIST_DIR}/include")
add_link_options("--use-port=${CMAKE_CURRENT_LIST_DIR}/pagecl.py")

# Boost's headers suit any target, but the system's other headers beside them do not. So only a link to Boost is offered.
find_path(PAGECL_BOOST boost/version.hpp PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(PAGECL_BOOST)
  file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/pagecl-boost")
  file(CREATE_LINK "${PAGECL_BOOST}/boost" "${CMAKE_BINARY_DIR}/pagecl-boost/boost" SYMBOLIC)
  set(Boost_INCLUDE_DIR "${CMAKE_BINARY_DIR}/pagecl-boost" CACHE PATH "The folder of Boost's headers")
endif()

# Without this, Emscripten compiles every `catch` away.
option(PAGECL_EXCEPTIONS "Compile and link with -fwasm-exceptions" ON)
if(PAGECL_EXCEPTIONS)
  add_compile_options(-fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()
