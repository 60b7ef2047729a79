pagecl_library(os
  driver_variables.cpp
  windows/advice.cpp
  windows/browser.cpp
  windows/capture.cpp
  windows/container.cpp
  windows/drivers.cpp
  windows/files.cpp
  windows/handle.cpp
  windows/handle_channel.cpp
  windows/launch.cpp
  windows/locks.cpp
  windows/memory.cpp
  windows/paths.cpp
  windows/process.cpp
  windows/programs.cpp
  windows/registry.cpp
  windows/sandbox.cpp
  windows/stream.cpp
  windows/win32.cpp
  windows/worker_cache.cpp)
target_link_libraries(pagecl_os PRIVATE advapi32 bcrypt userenv Threads::Threads)

# What is the ICD loader on other systems.
find_path(OpenCL_INCLUDE_DIR CL/cl.h REQUIRED)
add_library(pagecl_opencl_forwarding STATIC windows/opencl.cpp)
target_include_directories(pagecl_opencl_forwarding SYSTEM PUBLIC ${OpenCL_INCLUDE_DIR})
target_link_libraries(pagecl_opencl_forwarding PRIVATE pagecl_os Boost::headers)
add_library(OpenCL::OpenCL ALIAS pagecl_opencl_forwarding)

# Every program that uses this library needs the manifest, which makes its text UTF-8.
target_sources(pagecl_os INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_LIST_DIR}/pagecl.rc>)
if(MINGW)
  target_sources(pagecl_os PRIVATE windows/mingw_utf8.cpp)
  target_link_options(pagecl_os INTERFACE LINKER:--wrap=mbrtowc)
elseif(MSVC)
  # Its linker would add a second manifest, and then refuse the two.
  target_link_options(pagecl_os INTERFACE /MANIFEST:NO)
endif()
