find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

# One library a folder. Its dependencies are the only folders that it may include from.
function(pagecl_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(pagecl_${folder} STATIC ${sources})
  target_include_directories(pagecl_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(pagecl_${folder} PUBLIC ${ARGN})
endfunction()

find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
add_compile_definitions(PAGECL_VERSION="${PROJECT_VERSION}")

pagecl_library(wire nlohmann_json::nlohmann_json modpbase64)
pagecl_library(os seccomp Threads::Threads)
target_compile_definitions(pagecl_os PRIVATE PAGECL_SANITIZED=$<BOOL:${PAGECL_SANITIZE}>)
pagecl_library(settings pagecl_os nlohmann_json::nlohmann_json)
pagecl_library(supervisor pagecl_settings pagecl_wire pagecl_os spdlog::spdlog fmt::fmt)
pagecl_library(opencl OpenCL::OpenCL fmt::fmt)
pagecl_library(session pagecl_opencl nlohmann_json::nlohmann_json Threads::Threads)
pagecl_library(worker pagecl_session pagecl_settings pagecl_wire pagecl_os)
add_subdirectory(install)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
find_package(CLI11 REQUIRED)
add_executable(pagecl main.cpp ${commands})
target_link_libraries(pagecl PRIVATE pagecl_supervisor pagecl_worker pagecl_install CLI11::CLI11)
# A package brings its libraries along in lib/.
set_target_properties(pagecl PROPERTIES BUILD_RPATH "$ORIGIN/../lib")
