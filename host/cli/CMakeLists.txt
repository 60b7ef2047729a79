pagecl_library(cli
  devices.cpp
  fixture.cpp
  grants.cpp
  machines.cpp
  replay.cpp
  set.cpp)
target_link_libraries(pagecl_cli PUBLIC CLI11::CLI11 pagecl_supervisor PRIVATE pagecl_settings pagecl_wire pagecl_os)
