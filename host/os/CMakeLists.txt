if(WIN32)
  include(windows/targets.cmake)
  return()
endif()

pagecl_library(os
  driver_variables.cpp
  linux/advice.cpp
  linux/aliases.cpp
  linux/browser.cpp
  linux/driver_access.cpp
  linux/drivers.cpp
  linux/files.cpp
  linux/handle.cpp
  linux/landlock.cpp
  linux/libraries.cpp
  linux/limits.cpp
  linux/paths.cpp
  linux/pocl.cpp
  linux/process.cpp
  linux/programs.cpp
  linux/sandbox.cpp
  linux/seccomp.cpp
  linux/worker_cache.cpp)
target_link_libraries(pagecl_os PRIVATE seccomp Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(pagecl_os PRIVATE PAGECL_SANITIZED=$<BOOL:${PAGECL_SANITIZE}>)
