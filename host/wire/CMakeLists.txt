pagecl_library(wire
  envelope.cpp
  packet.cpp
  rings.cpp
  stream.cpp stripes.cpp)
target_link_libraries(pagecl_wire PUBLIC nlohmann_json::nlohmann_json)
# modp_b64 is the faster, but nobody packages it for Windows.
if(WIN32)
  target_sources(pagecl_wire PRIVATE base64_boost.cpp)
  target_link_libraries(pagecl_wire PRIVATE Boost::headers)
else()
  target_sources(pagecl_wire PRIVATE base64.cpp)
  target_link_libraries(pagecl_wire PRIVATE modpbase64)
endif()
