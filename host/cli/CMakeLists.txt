pagecl_library(cli
  devices.cpp
  grants.cpp
  replay.cpp)
target_link_libraries(pagecl_cli PUBLIC CLI11::CLI11 PRIVATE pagecl_supervisor pagecl_settings pagecl_wire pagecl_os)
