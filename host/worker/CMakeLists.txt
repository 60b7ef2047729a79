pagecl_library(worker
  capture.cpp
  lanes.cpp
  loop.cpp
  parallel_copy.cpp
  port.cpp
  thread_builder.cpp
  worker.cpp)
target_link_libraries(pagecl_worker PUBLIC pagecl_session Threads::Threads PRIVATE pagecl_settings pagecl_wire pagecl_os)
