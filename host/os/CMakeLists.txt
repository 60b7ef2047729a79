pagecl_library(os
  linux/browser.cpp
  linux/drivers.cpp
  linux/files.cpp
  linux/handle.cpp
  linux/landlock.cpp
  linux/limits.cpp
  linux/paths.cpp
  linux/process.cpp
  linux/programs.cpp
  linux/seccomp.cpp)
target_link_libraries(pagecl_os PRIVATE seccomp Threads::Threads)
target_compile_definitions(pagecl_os PRIVATE PAGECL_SANITIZED=$<BOOL:${PAGECL_SANITIZE}>)
