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
