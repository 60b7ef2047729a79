add_library(pagecl_driver STATIC
  api/commands.cpp
  api/device.cpp
  api/heap.cpp
  api/kernels.cpp
  api/memory.cpp
  api/pixels.cpp
  api/platforms.cpp
  api/programs.cpp
  api/queues.cpp
  api/scheduler.cpp
  compiler/printed.cpp
  cpu/device.cpp
  webgpu/device.cpp)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include/driver SYMBOLIC)
target_include_directories(pagecl_driver PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(pagecl_driver PUBLIC pagecl_opencl nlohmann_json::nlohmann_json)
