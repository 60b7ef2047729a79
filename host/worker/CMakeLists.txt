pagecl_library(worker
  capture.cpp
  lanes.cpp
  loop.cpp
  port.cpp
  worker.cpp)
target_link_libraries(pagecl_worker PRIVATE pagecl_session pagecl_settings pagecl_wire pagecl_os)
