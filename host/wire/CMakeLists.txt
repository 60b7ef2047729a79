pagecl_library(wire
  base64.cpp
  envelope.cpp
  packet.cpp
  rings.cpp
  stream.cpp
  stripes.cpp)
target_link_libraries(pagecl_wire PUBLIC nlohmann_json::nlohmann_json PRIVATE Boost::headers)
